#' Bayesian linear regression, with its evidence
#'
#' Fits a linear model with Gaussian noise and a Gaussian prior, in closed form.
#' It reports the log evidence (marginal likelihood), split into the two terms
#' of a PAC-Bayes bound: how well the posterior fits, and how far it has moved
#' from the prior.
#'
#' @details
#' With noise standard deviation \eqn{\sigma} and the prior
#' \eqn{N(0, s^2 I)} on all coefficients, the intercept included, the posterior
#' is \eqn{Q = N(w, A^{-1})}, where
#' \deqn{A = X'X / \sigma^2 + I / s^2, \quad w = A^{-1} X'y / \sigma^2.}
#' Its `risk` is the negative log-likelihood, averaged over rows and over
#' \eqn{Q}:
#' \deqn{q = \frac{\ln(2 \pi \sigma^2)}{2} +
#'   \frac{|y - Xw|^2 + tr(X'X A^{-1})}{2 n \sigma^2},}
#' and the evidence \eqn{Z} meets \eqn{-\ln Z = n q + KL(Q \| P)}. The
#' intervals and the evidence assume independent Gaussian noise of one size;
#' [certify_bayes_lm] gives a guarantee that does not.
#'
#' @section Choosing by evidence:
#' Where `sigma` or `prior_sd` is `NULL`, it takes the value of highest
#' evidence. `prior_sd` is chosen from a fixed grid of 161 values,
#' `10^seq(-10, 10, by = 1 / 8)`. The results treat the chosen values as known.
#'
#' One `prior_sd` suits columns of similar scale. If their root mean squares
#' differ more than 500-fold, a warning says that the evidence depends on their
#' units.
#'
#' @section Data in chunks:
#' Give an earlier fit as `prior`, with the same formula, to continue it on new
#' rows. The posterior is that of one fit to all the rows, at the first chunk's
#' `sigma` and `prior_sd`, and the object does not grow with their number.
#'
#' `log_evidence`, `risk`, `divergence`, `n`, `fitted()` and `residuals()` are
#' about the **latest chunk alone**, given those before it. So the chunks' log
#' evidences add up to that of the whole, which `total$log_evidence` holds.
#'
#' The first chunk fixes any `poly()` or spline basis, and the levels of each
#' factor. Declare them all in it, with `factor(x, levels = )`.
#'
#' @section Differences from `lm()`:
#' Offsets, contrasts and coefficient names are those of [lm()], and rows with
#' missing values are dropped, with a message. No column is ever dropped, since
#' the prior settles what the data do not. That includes the column of a
#' declared level that no row has, which a later chunk may bring; until one
#' does, such a level is predicted as `NA`.
#'
#' @section Accuracy:
#' The rows are reduced to a triangle by Householder QR, a block at a time, and
#' \eqn{X'X} is never formed. For raw polynomials up to degree 13 on 15 points,
#' the log evidence, risk and divergence are within 1e-6 of values computed at
#' 500 bits. Columns of plain numbers are read where they lie, unless incomplete
#' rows must be dropped. Results do not depend on `threads`. The processor's
#' vector instructions are used, so the last digits may differ between machines.
#'
#' @section Wide data:
#' For \eqn{p} coefficients, a fit holds five matrices of about \eqn{p^2}
#' numbers: two each for the posterior and the prior, and one that sums up the
#' rows for a later chunk. That is 160 MB at 2000 coefficients. Most of the
#' numbers are zeros, so [saveRDS()] writes about 60 MB.
#'
#' The posterior covers every coefficient, however few the rows are. With far
#' fewer rows than columns, a fit is therefore larger than its data, and slower
#' than [lm()], which estimates no more coefficients than there are rows.
#'
#' @param formula A formula such as `y ~ a + b`. A matrix or data frame in its
#'   place is taken as `x`, and the next argument as `y`.
#' @param data A data frame.
#' @param sigma One positive number, the standard deviation of the noise, or
#'   `NULL` to choose it.
#' @param prior_sd The prior standard deviation of the coefficients: one
#'   positive number, one for each (matched by name if named), or `NULL` to
#'   choose one.
#' @param prior In place of `prior_sd`: a [gaussian_distribution()] with one
#'   dimension per coefficient, or an earlier fit to continue.
#' @param lambda One positive number, the weight of the risk, as in
#'   [gibbs_posterior()]. `NULL` means the number of rows, which gives the
#'   Bayesian posterior. With another value, \eqn{-\ln Z = \lambda q + KL}.
#' @param ... Must be empty.
#' @param x,y In place of `formula` and `data`: a matrix or data frame of
#'   predictors, and a numeric vector. The fit is that of `y ~ .`.
#' @param intercept For `x, y`: `TRUE` or `FALSE`, whether to add an intercept.
#'   `NULL` adds one unless `x` has a column called `"(Intercept)"`.
#' @param threads A whole number: the most threads to use.
#' @return A `pacbayes_bayes_lm`: a list with
#' * `log_evidence`, `risk` and `divergence`, as above;
#' * `posterior` and `prior`, each a [gaussian_distribution()];
#' * `sigma`, `prior_sd` and `lambda`, and `chosen`, the names of those that
#'   were chosen by evidence;
#' * `n` and `dropped`, the rows used and left out;
#' * `total`, with the `n`, `lambda`, `log_evidence`, `risk` and `divergence` of
#'   all chunks together.
#' @references `r cite_sources("germain2016")`
#' @seealso [bayes_lm_methods], [predict.pacbayes_bayes_lm()],
#'   [compare_evidence()], and `vignette("regression-evidence")`.
#' @export
#' @examples
#' fit <- bayes_lm(mpg ~ wt + hp, mtcars)
#' fit
#' predict(fit, data.frame(wt = 3, hp = 120), interval = "prediction")
#'
#' # Two chunks give the evidence of the whole
#' first <- bayes_lm(mpg ~ wt, mtcars[1:16, ], sigma = 3, prior_sd = 20)
#' second <- bayes_lm(mpg ~ wt, mtcars[17:32, ], prior = first)
#' first$log_evidence + second$log_evidence
#' bayes_lm(mpg ~ wt, mtcars, sigma = 3, prior_sd = 20)$log_evidence
bayes_lm <- function(formula, data, sigma = NULL, prior_sd = NULL, prior = NULL,
                     lambda = NULL, ..., x = NULL, y = NULL, intercept = NULL,
                     threads = getOption("pacbayes.threads", 2)) {
  check_dots(...)
  input <- lm_input(
    if (!missing(formula)) formula, if (!missing(data)) data, x, y, intercept
  )
  if (!is.null(sigma)) sigma <- check_positive(sigma)
  if (!is.null(lambda)) lambda <- check_positive(lambda)
  threads <- check_threads(threads)
  if (inherits(prior, "pacbayes_bayes_lm")) {
    earlier <- upgrade(prior, "bayes_lm")
    rows <- read_next_chunk(input, earlier)
    model <- continue_lm_model(sigma, prior_sd, earlier)
  } else {
    earlier <- NULL
    rows <- read_first_chunk(input)
    model <- new_lm_model(sigma, prior_sd, prior, rows$design$names)
  }
  model$lambda <- lambda %||% as.double(length(rows$response))
  fit_bayes_lm(rows, model, earlier, threads)
}

# The arguments as list(formula, data) or list(x, y, intercept).
lm_input <- function(formula, data, x, y, intercept) {
  if (!is.null(intercept)) check_flag(intercept)
  given <- !vapply(list(formula, data, x, y), is.null, TRUE)
  if (inherits(formula, "formula") && !any(given[3:4])) {
    if (is.null(intercept)) {
      return(list(formula = formula, data = data))
    }
    stop_pacbayes(
      "{.arg intercept} is for `x, y`. To drop it from a formula, add `- 1`."
    )
  }
  check_interface(given)
  list(
    x = as_predictors(x %||% formula, given[1]), y = y %||% data,
    intercept = intercept
  )
}

as_predictors <- function(x, is_first) {
  if (is.numeric(x) && is.null(dim(x))) {
    return(matrix(x))
  }
  if (is_first && !is.matrix(x) && !is.data.frame(x)) {
    expected <- "a formula like `y ~ x`, or a matrix of predictors"
    stop_argument("formula", expected, x)
  }
  x
}

read_first_chunk <- function(input) {
  rows <- if (is.null(input$formula)) {
    bridge_xy(input$x, input$y, "regression")
  } else {
    bridge_formula(input$formula, input$data, "regression")
  }
  rows <- complete_rows(rows)
  intercept <- input$intercept %||% !"(Intercept)" %in% colnames(input$x)
  rows$design <- learn_design(rows, intercept)
  note_unused_levels(rows$predictors)
  rows
}

fit_bayes_lm <- function(rows, model, earlier, threads) {
  n <- length(rows$response)
  design <- note_seen_levels(rows$design, rows$predictors)
  parts <- design_parts(design, rows$blueprint, rows$predictors)
  target <- rows$response
  if (!is.null(rows$offset)) target <- target - rows$offset
  with_target <- replace(parts, length(parts) + 1, list(target))
  triangle <- sqrt(model$lambda / n) * with_core(cpp_reduce_rows(
    with_target, n, threads, progress_reporter("Fitting")
  ))
  squares <- colSums(triangle^2)
  check_computable(squares)
  if (is.null(earlier)) {
    warn_unequal_scales(sqrt(squares / model$lambda), model, design)
    model <- choose_lm_model(model, triangle, design$names, threads)
  }
  solution <- solve_lm(
    triangle, model$prior, model$sigma, model$lambda, threads
  )
  fitted <- with_core(cpp_linear_predictor(parts, n, solution$mean))
  if (!is.null(rows$offset)) fitted <- fitted + rows$offset
  fingerprint <- fingerprint_rows(rows$predictors, rows$response)
  posterior <- new_gaussian(
    stats::setNames(solution$mean, design$names), solution$root,
    covariance_of(solution$root, threads),
    learned_from = record_rows(model$prior, fingerprint, rows$response)
  )
  check_computable(posterior$cov)
  own <- c(solution[evidence_fields], list(lambda = model$lambda, n = n))
  new_object(c(own, list(
    posterior = posterior, prior = model$prior, sigma = model$sigma,
    prior_sd = model$prior_sd, chosen = model$chosen, dropped = rows$dropped,
    total = lm_total(own, triangle, model, earlier, threads),
    fitted = fitted, residuals = rows$response - fitted,
    design = design, blueprint = rows$blueprint, fingerprint = fingerprint
  )), "bayes_lm")
}

evidence_fields <- c("log_evidence", "risk", "divergence")

# `triangle` is the triangular factor of sqrt(lambda / n) [X y].
solve_lm <- function(triangle, prior, sigma, lambda, threads) {
  solution <- with_core(cpp_solve_regression(
    triangle, prior$mean, prior$precision_root, sigma, lambda, threads
  ))
  for (values in solution) check_computable(values)
  solution
}

check_computable <- function(values) {
  if (!all(is.finite(values))) {
    stop_pacbayes(c(
      "The fit overflows double precision.",
      i = "Rescale the data, or bring {.arg sigma}, {.arg prior_sd} and
           {.arg lambda} nearer to its size."
    ))
  }
}
