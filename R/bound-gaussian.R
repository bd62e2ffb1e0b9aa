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
#'   inverse of `cov`. To change one, make a new distribution.
#' @export
#' @source The formulas integrate the definitions in [kl_divergence()] over one
#'   coordinate at a time.
#' @examples
#' gaussian_distribution(c(intercept = 0, slope = 0), cov = 4)
#' gaussian_distribution(c(1, 2), cov = matrix(c(2, 1, 1, 2), 2))
gaussian_distribution <- function(mean, cov) {
  centre <- check_finite_numbers(mean)
  spread <- check_finite_numbers(cov)
  if (length(centre) == 0) stop_argument("mean", "at least one number", mean)
  size <- if (length(centre) == 1) max(NROW(cov), 1) else length(centre)
  check_limit(size, "coefficients", "mean")
  labels <- if (length(centre) == size) names(mean)
  if (is.matrix(cov) && length(cov) > 1) {
    labels <- labels %||% colnames(cov)
    cov <- check_covariance(matrix(spread, nrow(cov)), size)
    root <- precision_root(cov)
  } else {
    if (!length(spread) %in% c(1, size)) stop_covariance_size(cov, size)
    check_numbers(spread, 0, Inf, open = c(TRUE, TRUE), arg = "cov")
    cov <- diag(spread, size)
    root <- diag(1 / sqrt(spread), size)
  }
  new_gaussian(stats::setNames(rep_len(centre, size), labels), root, cov)
}

# `learned_from` records the rows behind a fitted posterior, so that it cannot
# pass for a prior that is independent of them. See record_rows().
new_gaussian <- function(mean, root, cov = chol2inv(root),
                         learned_from = NULL) {
  if (!is.null(names(mean))) dimnames(cov) <- list(names(mean), names(mean))
  new_object(
    list(
      mean = mean, cov = cov, precision_root = root,
      learned_from = learned_from
    ),
    "gaussian"
  )
}

check_finite_numbers <- function(x, arg = caller_arg(x), call = caller_env()) {
  check_numbers(
    x,
    open = c(TRUE, TRUE), allow_na = FALSE, arg = arg, call = call
  )
}

check_covariance <- function(cov, size, call = caller_env()) {
  if (any(dim(cov) != size)) stop_covariance_size(cov, size, call)
  scale <- sqrt(abs(diag(cov)))
  if (any(abs(cov - t(cov)) > 1e-8 * outer(scale, scale))) {
    stop_pacbayes("{.arg cov} must be a symmetric matrix.", call = call)
  }
  cov / 2 + t(cov) / 2
}

stop_covariance_size <- function(cov, size, call = caller_env()) {
  expected <- sprintf(
    "one variance, %d variances or a %d x %d matrix", size, size, size
  )
  stop_argument("cov", expected, cov, call = call)
}

# Cholesky's method from the last row up gives cov = U U' with U upper
# triangular, so the inverse of U is the root of the precision.
precision_root <- function(cov, call = caller_env()) {
  back <- rev(seq_len(nrow(cov)))
  factor <- tryCatch(chol(cov[back, back]), error = function(error) NULL)
  root <- if (!is.null(factor)) {
    backsolve(t(factor)[back, back], diag(nrow(cov)))
  }
  if (is.null(root) || !all(is.finite(root), diag(root) > 0)) {
    stop_pacbayes("{.arg cov} must be positive definite.", call = call)
  }
  root
}

# D_alpha between two Gaussians, as a bare number: KL at `alpha = 1`.
gaussian_divergence <- function(posterior, prior, alpha = 1,
                                call = caller_env()) {
  posterior <- upgrade(posterior, "gaussian", call = call)
  prior <- upgrade(prior, "gaussian", call = call)
  if (length(posterior$mean) != length(prior$mean)) {
    stop_pacbayes(
      "{.arg posterior} and {.arg prior} must have the same dimension, not
       {length(posterior$mean)} and {length(prior$mean)}.",
      call = call
    )
  }
  parts <- whiten_gaussian(posterior, prior)
  if (!all(is.finite(parts$spread), is.finite(parts$shift))) {
    return(Inf)
  }
  if (alpha == 1) {
    return(whitened_kl(parts))
  }
  axes <- svd(parts$spread, nv = 0)
  shift <- drop(crossprod(axes$u, parts$shift))
  gap <- (1 - axes$d) * (1 + axes$d)
  max(renyi_terms(shift, gap, alpha) / 2 + parts$log_ratio, 0)
}

# The posterior where the prior is standard normal: its mean `shift`, a factor
# `spread` of its covariance, and minus the log determinant of that factor.
whiten_gaussian <- function(posterior, prior) {
  own <- posterior$precision_root
  other <- prior$precision_root
  list(
    shift = drop(other %*% (posterior$mean - prior$mean)),
    spread = t(backsolve(own, t(other), transpose = TRUE)),
    log_ratio = sum(log(diag(own)) - log(diag(other)))
  )
}

# KL after the posterior's standard deviations are multiplied by `scale`, and
# the prior's by `prior_scale`.
whitened_kl <- function(parts, scale = 1, prior_scale = 1) {
  size <- length(parts$shift)
  scale <- scale / prior_scale
  squares <- sum(parts$shift^2) / prior_scale^2 +
    (scale^2 * sum(parts$spread^2) - size)
  pmax(squares / 2 + parts$log_ratio - size * log(scale), 0)
}

# `gap` is 1 minus the posterior's variance along each of its axes.
renyi_terms <- function(shift, gap, alpha) {
  if (is.finite(alpha)) {
    excess <- (alpha - 1) * gap
    if (any(excess <= -1)) {
      return(Inf)
    }
    return(sum(shift^2 * (alpha / (1 + excess)) - log1p(excess) / (alpha - 1)))
  }
  noise <- 8 * length(gap) * .Machine$double.eps
  is_equal <- abs(gap) <= noise & abs(shift) <= noise * max(abs(shift))
  if (any(gap[!is_equal] <= 0)) Inf else sum((shift^2 / gap)[!is_equal])
}

#' @export
print.pacbayes_gaussian <- function(x, ...) {
  table <- tidy(x)
  cat("Gaussian distribution of dimension ", nrow(table), "\n", sep = "")
  print_rows(table)
  if (any(x$cov[upper.tri(x$cov)] != 0)) cat("Correlated: see $cov.\n")
  invisible(x)
}

#' @export
tidy.pacbayes_gaussian <- function(x, ...) {
  x <- upgrade(x, "gaussian")
  check_dots(...)
  data.frame(
    term = names(x$mean) %||% as.character(seq_along(x$mean)),
    mean = unname(x$mean), sd = sqrt(unname(diag(x$cov)))
  )
}

# Prints the first `most` rows of a plain data frame.
print_rows <- function(table, most = 20) {
  print(utils::head(table, most), digits = 4, row.names = FALSE)
  if (nrow(table) > most) cat("... and", nrow(table) - most, "more\n")
}
