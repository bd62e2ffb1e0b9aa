#' Bayesian linear regression, with its evidence
#'
#' Fits a linear model with Gaussian noise and a Gaussian prior, in closed form.
#' It reports the log evidence (marginal likelihood), split into the two terms
#' of a PAC-Bayes bound: how well the posterior fits, and how far it has moved
#' from the prior.
#'
#' @details
#' With noise standard deviation \eqn{\sigma} and the prior
#' \eqn{P = N(m, S)}, the posterior is \eqn{Q = N(w, A^{-1})}, where
#' \deqn{A = X'X / \sigma^2 + S^{-1}, \quad
#'   w = A^{-1} (X'y / \sigma^2 + S^{-1} m).}
#' Its `risk` is the negative log-likelihood, averaged over rows and over
#' \eqn{Q}:
#' \deqn{q = \frac{\ln(2 \pi \sigma^2)}{2} +
#'   \frac{|y - Xw|^2 + tr(X'X A^{-1})}{2 n \sigma^2},}
#' and the evidence \eqn{Z} meets \eqn{-\ln Z = n q + KL(Q \| P)}. The
#' intervals and the evidence assume independent Gaussian noise of one size;
#' [certify_training] gives a guarantee that does not.
#'
#' @section The default prior:
#' It is stated for columns that are centred and scaled to unit spread, so
#' neither their units and origins nor those of the response change which model
#' wins. To that end, the columns of a factor are made orthogonal to each other,
#' and those of a term such as `x:g` or `I(x^2)` to the earlier terms in its
#' variables. Coefficients are still reported in the columns' own units.
#'
#' * The intercept, the prediction at the columns' means, lies around the mean
#'   response less any offset, with 10 times the response's standard deviation.
#' * The \eqn{p} slopes lie around 0, with one standard deviation, `slope_sd`.
#'   It is chosen by evidence, in steps of a factor \eqn{10^{1/8}}. So that the
#'   intervals keep their coverage, it is at least the standard deviation of the
#'   response less any offset, times \eqn{\sqrt{n} / (2 p)} if that is below 1.
#'
#' Without an intercept nothing is centred, and root mean squares serve as the
#' spreads. The results treat `slope_sd`, and a `sigma` that was chosen, as
#' known. With fewer than about ten rows for each slope, the shrinkage can leave
#' a lone strong effect outside its interval. To use this prior for another fit,
#' give `prior = fit$prior`.
#'
#' @section Data in chunks:
#' Give an earlier fit as `prior`, with the same formula, to continue it on new
#' rows. The posterior is that of one fit to all the rows, at the first chunk's
#' `sigma` and prior, and the object does not grow with their number.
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
#'   `NULL` for the value of highest evidence.
#' @param prior_sd One positive number, or one for each coefficient (matched by
#'   name if named): the standard deviation of a prior around 0, on the columns
#'   as they are and on the intercept too. `NULL` gives the default prior.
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
#'   were chosen by evidence. The default prior has a `slope_sd`, and its
#'   `prior_sd` is the largest root mean square that it gives a coefficient;
#' * `n` and `dropped`, the rows used and left out;
#' * `total`, with the `n`, `lambda`, `log_evidence`, `risk` and `divergence` of
#'   all chunks together.
#' @references `r cite_sources("germain2016")`
#' @seealso [bayes_lm_methods], [predict.pacbayes_bayes_lm()],
#'   [compare_evidence()], [bayes_glm()] and `vignette("regression-evidence")`.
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
    rows <- read_regression(input)
    model <- new_lm_model(sigma, prior_sd, prior, rows$design$names)
  }
  model$lambda <- lambda %||% as.double(length(rows$response))
  fit_bayes_lm(rows_to_fit(rows), model, earlier, threads)
}

fit_bayes_lm <- function(rows, model, earlier, threads) {
  n <- length(rows$response)
  triangle <- sqrt(model$lambda / n) * reduce_rows(
    rows$parts, n, lm_target(rows), threads, progress_reporter("Fitting")
  )
  # A prior that was fitted elsewhere has left no record of its rows.
  mark <- model[["prior"]][["fitted_at"]]
  model <- choose_lm_model(model, triangle, rows, threads)
  solution <- solve_lm(
    triangle, model$prior, model$sigma, model$lambda, threads
  )
  fitted <- design_scores(rows$parts, n, solution$mean, rows$offset)
  posterior <- new_gaussian(
    stats::setNames(solution$mean, rows$design$names), solution$root,
    learned_from = record_rows(model$prior, rows$fingerprint, rows$response),
    threads = threads
  )
  posterior$fitted_at <- mark
  check_computable(posterior$cov)
  own <- c(solution[evidence_fields], list(lambda = model$lambda, n = n))
  new_object(c(own, list(
    posterior = posterior, prior = model$prior, sigma = model$sigma,
    prior_sd = model$prior_sd, slope_sd = model$slope_sd,
    chosen = model$chosen, dropped = rows$dropped,
    total = lm_total(own, triangle, model, earlier, threads),
    fitted = fitted, residuals = rows$response - fitted
  ), rows[c("design", "blueprint", "fingerprint")]), "bayes_lm")
}

evidence_fields <- c("log_evidence", "risk", "divergence")

lm_target <- function(rows) {
  if (is.null(rows$offset)) rows$response else rows$response - rows$offset
}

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
      i = "Rescale the data, or bring the fit's settings nearer to its size."
    ))
  }
}
