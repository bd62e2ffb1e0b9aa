#' A Gaussian prior or posterior
#'
#' A multivariate normal distribution over a model's parameters. Use it as the
#' `prior` of [bayes_lm()] or [gibbs_posterior()], or measure the divergence
#' between two of them with [kl_divergence()], [renyi_divergence()] or
#' [chi2_divergence()].
#'
#' @details
#' Take coordinates in which the prior is standard normal and the posterior has
#' independent components, with means \eqn{z_i} and variances \eqn{v_i}. With
#' \eqn{c_i = \alpha + (1 - \alpha) v_i},
#' \deqn{KL = \frac{1}{2} \sum_i (z_i^2 + v_i - 1 - \ln v_i),}
#' \deqn{D_\alpha = \frac{1}{2} \sum_i \left(\frac{\alpha z_i^2}{c_i} -
#'   \frac{\ln c_i}{\alpha - 1} - \ln v_i\right).}
#' \eqn{D_\alpha} is infinite unless every \eqn{c_i} is positive, that is,
#' unless the posterior is not much wider than the prior in any direction.
#'
#' @section Size:
#' A diagonal covariance, given as one variance or a vector of them, may have up
#' to 1e7 parameters, such as all the weights of a network. The divergence
#' between two such Gaussians is a sum over the parameters, and takes linear
#' time. A covariance matrix, and the prior of [bayes_lm()] or
#' [gibbs_posterior()], may have 5000.
#'
#' @section Accuracy:
#' Divergences come from triangular factors, never from an inverted covariance,
#' so they hold for posteriors whose covariance is too ill-conditioned to
#' factorise again. Orders near 1 suffer no cancellation. At order `Inf`, a
#' variance within rounding error of the prior's counts as equal to it.
#'
#' @param mean A numeric vector, one value per parameter. Its names name the
#'   parameters. One number is repeated to the size of `cov`.
#' @param cov The covariance: one variance for every parameter, a vector of
#'   variances, or a symmetric positive definite matrix. These are variances,
#'   not standard deviations.
#' @return A `pacbayes_gaussian`: a list with `mean`, the matrix `cov`, and
#'   `precision_root`, the upper triangular matrix whose cross-product is the
#'   inverse of `cov`. Above 5000 parameters, both are vectors that hold just
#'   the diagonal. To change one, make a new distribution.
#' @export
#' @source The formulas integrate the definitions in [kl_divergence()] over one
#'   coordinate at a time.
#' @examples
#' gaussian_distribution(c(intercept = 0, slope = 0), cov = 4)
#' gaussian_distribution(c(1, 2), cov = matrix(c(2, 1, 1, 2), 2))
#'
#' weights <- rnorm(1e5, sd = 0.001)
#' kl_divergence(
#'   gaussian_distribution(weights, cov = 0.0099),
#'   gaussian_distribution(numeric(1e5), cov = 0.01)
#' )
gaussian_distribution <- function(mean, cov) {
  centre <- check_finite_numbers(mean)
  spread <- check_finite_numbers(cov)
  if (length(centre) == 0) stop_argument("mean", "at least one number", mean)
  size <- if (length(centre) == 1) max(NROW(cov), 1) else length(centre)
  check_limit(size, "parameters", if (length(centre) == 1) "cov" else "mean")
  labels <- if (length(centre) == size) names(mean)
  if (is.matrix(cov) && length(cov) > 1) {
    check_limit(nrow(cov), "coefficients", "cov")
    labels <- labels %||% colnames(cov)
    cov <- check_covariance(matrix(spread, nrow(cov)), size)
    root <- precision_root(cov)
  } else {
    if (!length(spread) %in% c(1, size)) stop_covariance_size(cov, size)
    check_numbers(spread, 0, Inf, open = c(TRUE, TRUE), arg = "cov")
    widen <- if (size > limits$coefficients) rep_len else diag
    cov <- widen(spread, size)
    root <- widen(1 / sqrt(spread), size)
  }
  new_gaussian(stats::setNames(rep_len(centre, size), labels), root, cov)
}

# `learned_from` records the rows behind a fitted posterior, so that it cannot
# pass for a prior that is independent of them. See record_rows().
new_gaussian <- function(mean, root, cov = covariance_of(root, threads),
                         learned_from = NULL, threads = 1) {
  if (is.matrix(cov) && !is.null(names(mean))) {
    dimnames(cov) <- list(names(mean), names(mean))
  }
  fields <- list(
    mean = mean, cov = cov, precision_root = root, learned_from = learned_from
  )
  new_object(fields, "gaussian")
}

# An argument that must be a Gaussian here, in today's format. `expected` says
# all that the argument may be.
check_gaussian <- function(x, expected, arg = caller_arg(x)) {
  if (!inherits(x, "pacbayes_gaussian")) stop_argument(arg, expected, x)
  upgrade(x, "gaussian", arg)
}

# As chol2inv(root), but many times as fast with R's own BLAS.
covariance_of <- function(root, threads = 1) {
  with_core(cpp_covariance(root, nrow(root), threads))
}

# Beyond the limit for a matrix, a Gaussian's fields hold just their diagonals.
diagonal_of <- function(x) if (is.matrix(x)) diag(x, names = FALSE) else x

is_diagonal <- function(gaussian) {
  root <- gaussian$precision_root
  !is.matrix(root) || sum(root != 0) == nrow(root)
}

check_covariance <- function(cov, size) {
  if (any(dim(cov) != size)) stop_covariance_size(cov, size)
  scale <- sqrt(abs(diag(cov)))
  if (any(abs(cov - t(cov)) > 1e-8 * outer(scale, scale))) {
    stop_pacbayes("{.arg cov} must be a symmetric matrix.")
  }
  cov / 2 + t(cov) / 2
}

stop_covariance_size <- function(cov, size) {
  expected <- if (size > limits$coefficients) {
    sprintf("one variance or a vector of %d", size)
  } else {
    sprintf("one variance, %d variances or a %d x %d matrix", size, size, size)
  }
  stop_argument("cov", expected, cov)
}

# Cholesky's method from the last row up gives cov = U U' with U upper
# triangular, so the inverse of U is the root of the precision.
precision_root <- function(cov) {
  back <- rev(seq_len(nrow(cov)))
  factor <- quietly(t(chol(cov[back, back]))[back, back])
  root <- if (!is.null(factor)) backsolve(factor, diag(nrow(cov)))
  if (is.null(root) || !all(is.finite(root), diag(root) > 0)) {
    stop_pacbayes("{.arg cov} must be positive definite.")
  }
  root
}

#' @export
print.pacbayes_gaussian <- function(x, ...) {
  table <- tidy(x)
  cat("Gaussian distribution of dimension ", nrow(table), "\n", sep = "")
  print_rows(table)
  if (!is_diagonal(x)) cat("Correlated: see $cov.\n")
  invisible(x)
}

#' @export
tidy.pacbayes_gaussian <- function(x, ...) {
  x <- upgrade(x, "gaussian")
  check_dots(...)
  data.frame(
    term = names(x$mean) %||% as.character(seq_along(x$mean)),
    mean = unname(x$mean), sd = sqrt(diagonal_of(x$cov))
  )
}

# Prints the first `most` rows of a plain data frame.
print_rows <- function(table, most = 20) {
  print_plain_table(utils::head(table, most))
  if (nrow(table) > most) cat("... and", nrow(table) - most, "more\n")
}
