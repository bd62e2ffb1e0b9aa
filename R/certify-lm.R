#' Certify a regression's misses
#'
#' For a [bayes_lm()] fit, `certify()` bounds the share of new cases on which
#' the prediction misses by more than `tolerance`. It assumes nothing about the
#' noise, nor that the linear model is true. Fix `tolerance` before you look at
#' the residuals, or count each value in `tries`.
#'
#' With `target = "model"` the prediction is the posterior mean, as from
#' `predict(fit)`. With `"gibbs"` it is that of coefficients drawn from the
#' fit's posterior, anew for each case. `predict()` on the certificate runs
#' whichever it is. A prediction of `NA` counts as a miss.
#'
#' @section On new rows:
#' The posterior mean gets the test-set bound, [bound_test_set()]. A draw misses
#' each row with a known chance, two normal tails. Their mean \eqn{q} is no
#' count of errors, so it gets Hoeffding's bound: the largest \eqn{p} with
#' \eqn{kl(q, p) \le \ln(1 / \delta) / n}. So does a mean over `groups`.
#'
#' @section On the training rows:
#' The PAC-Bayes theorem for the one-sided kl comparator bounds the miss rate of
#' a draw from any Gaussian \eqn{Q}, from its rate on the rows and its
#' divergence from the fit's prior. For `"gibbs"`, \eqn{Q} is the fit's
#' posterior. For the posterior mean \eqn{w}, two arguments get half of `delta`
#' each, and the smaller bound is reported:
#'
#' * `first_order`. Where the mean misses, so do at least half of the draws
#'   around it, so it misses at most twice as often. \eqn{Q} is the posterior,
#'   widened or narrowed by whatever factor gives the least bound.
#' * `margin`. \eqn{Q} is the prior, moved to \eqn{w} and narrowed by
#'   \eqn{2^{-j}}, for one of 40 values of \eqn{j}. A draw counts as a miss once
#'   it comes within \eqn{k} of its own standard deviations of the tolerance.
#'   Where the mean misses, a share \eqn{\Phi(k)} of the draws then does, so the
#'   factor is \eqn{1 / \Phi(k)} in place of 2. It is set to
#'   \eqn{1 / (1 - 1 / (2 \sqrt{n}))}, so this bound approaches the true miss
#'   rate as rows are added.
#'
#' The certificate's `posterior` and `risk` are those of the reported bound's
#' \eqn{Q}, and `miss_rate` is the certified predictor's own, on these rows. Its
#' `divergence` is the KL of \eqn{Q} plus the price of each choice that the rows
#' made:
#'
#' | choice | price |
#' |---|---|
#' | `sigma`, `lambda`, the factor in `first_order` | none: they only shape Q |
#' | `prior_sd` from its grid | ln(161) |
#' | `j` in `margin` | ln(40) |
#' | `m` factor levels that these rows were first to show | see below |
#'
#' The levels decide which coefficients exist and which rows get `NA`. One row
#' of each level would settle that, so the bound sets \eqn{m} rows aside, and
#' pays \eqn{\ln((m + 1)(m + 2))} and \eqn{\ln(n / n_l)} for each level with
#' \eqn{n_l} rows.
#'
#' @section What is refused:
#' On the training rows: a `poly()`, `scale()` or spline basis that was learned
#' from them; a prior that is a fit or a posterior from the same rows, or that
#' is centred on their least-squares or (from two coefficients) ridge solution;
#' and `data` that is not the rows of the fit (for a continued fit, its latest
#' chunk). On new rows: rows that any chunk had. On either: a term such as
#' `I(x - mean(x))`, whose value in one row depends on the others.
#'
#' What you did by hand cannot be seen, so it stays an assumption: a `prior_sd`
#' or prior typed in after a look at the rows, or columns scaled beforehand.
#' Overlap is judged from a sample of 512 rows, so a small one can pass unseen.
#'
#' @param object A [bayes_lm()] fit.
#' @param tolerance One positive number: the largest error that is not a miss,
#'   in the units of the formula's response.
#' @param truth The response, as a column's name or a vector. It is needed for a
#'   fit from `x, y`.
#' @param target A string: `"model"` or `"gibbs"`.
#' @param posterior,prior Must be `NULL`: the fit has its own.
#' @param groups For clustered rows in `newdata`, a column's name or a vector
#'   that gives each row's group.
#' @inheritParams certify
#' @return A [certificate], with the further fields `tolerance` and `miss_rate`.
#' @references `r cite_sources("begin2016", "germain2016")`
#' @name certify_bayes_lm
#' @examples
#' set.seed(1)
#' rows <- data.frame(x = runif(3000))
#' rows$y <- 1 + 2 * rows$x + 0.3 * rt(3000, df = 2)
#' fit <- bayes_lm(y ~ x, rows[1:2000, ])
#' certify(fit, data = rows[1:2000, ], tolerance = 1.5)
#' certify(fit, newdata = rows[2001:3000, ], tolerance = 1.5)$bound
#' @export
certify.pacbayes_bayes_lm <- function(object, ..., tolerance, data = NULL, # nolint
                                      newdata = NULL, truth = NULL,
                                      delta = 0.05, target = "model",
                                      posterior = NULL, prior = NULL,
                                      groups = NULL, tries = 1) {
  check_certify_dots(...)
  check_bayes_lm(object)
  request <- new_request(
    data, newdata, truth, delta, target, posterior, prior, groups, tries
  )
  check_choice(target, c("model", "gibbs"))
  refuse_arguments(
    request, c("posterior", "prior"), "A regression has its own."
  )
  if (missing(tolerance)) {
    stop_pacbayes(c(
      "{.arg tolerance} is missing: how large an error counts as a miss?",
      i = "For example: `certify(fit, data = train, tolerance = 2)`."
    ))
  }
  request$tolerance <- check_positive(tolerance)
  found <- if (is.null(newdata)) {
    bound_lm_on_training(object, request)
  } else {
    bound_lm_on_new_rows(object, request)
  }
  lm_certificate(object, request, found)
}

lm_certificate <- function(fit, request, found) {
  subject <- c(
    model = "this model's prediction (the posterior mean)",
    gibbs = "a prediction drawn from this model's posterior"
  )[[request$target]]
  shown <- format(request$tolerance, digits = 15)
  new_certificate(
    request, found$candidates, found$n, found$risk,
    predictor = new_predictor(
      "lm",
      model = unclass(fit)[c("blueprint", "design", "posterior")],
      is_drawn = request$target == "gibbs"
    ),
    claim = paste(
      subject, "misses by more than", shown, "on at most {bound} of new cases"
    ),
    divergence = found$divergence, posterior = found$posterior,
    assumptions = c(
      "The tolerance was fixed without looking at these rows.",
      found$assumptions
    ),
    dropped = found$dropped, unit = found$unit, risk_name = found$risk_name,
    details = list(tolerance = request$tolerance, miss_rate = found$miss_rate)
  )
}

#' @export
run_predictor.pacbayes_run_lm <- function(predictor, newdata, call) { # nolint
  model <- predictor[["model"]]
  is_drawn <- predictor[["is_drawn"]]
  is_sound <- is.list(model) && rlang::is_bool(is_drawn) &&
    is_lm_blueprint(model[["blueprint"]])
  if (!is_sound) stop_damaged("predictor", call = call)
  size <- length(check_gaussian(model[["posterior"]], "object", call)$mean)
  if (!is_design(model[["design"]], model$blueprint$columns, size)) {
    stop_damaged("predictor", call = call)
  }
  moments <- predict_lm(model, newdata, is_drawn, call)
  if (!is_drawn) {
    return(moments$mean)
  }
  moments$mean + moments$sd * stats::rnorm(length(moments$mean))
}

bound_lm_on_new_rows <- function(fit, request) {
  call <- request$call
  rows <- certified_rows(fit, request, "newdata")
  groups <- read_groups(request$groups, request$newdata, call = call)
  kept <- rows_with_response(rows$response, fit$blueprint$response_name, call)
  if (!is.null(kept)) {
    groups <- groups[kept]
    rows <- keep_rows(rows, !is.na(rows$response))
  }
  is_drawn <- request$target == "gibbs"
  spread <- if (is_drawn) fit$posterior
  moments <- lm_moments(fit, rows, spread, call)
  seen <- relate_rows(
    fit$posterior$learned_from, keep_rows(rows, !is.na(moments$mean))
  )
  refuse_seen_rows(seen, call)
  if (is.null(groups)) warn_repeated_cases(rows)
  misses <- row_misses(rows$response - moments$mean, moments$sd, request)
  losses <- if (is.null(groups)) misses else tapply(misses, groups, mean)
  n <- length(losses)
  candidates <- if (is_drawn || !is.null(groups)) {
    budget <- budget_value(independent_budget(n, request$level))
    c(hoeffding = invert_misses(mean(losses), budget))
  } else {
    c(test_set = binomial_limit(
      list(errors = sum(misses), n = n, delta = request$level)
    ))
  }
  list(
    candidates = candidates, n = n, risk = mean(losses), divergence = 0,
    posterior = fit$posterior, miss_rate = mean(losses), dropped = rows$dropped,
    unit = if (is.null(groups)) "row" else "group",
    risk_name = if (is_drawn) "miss rate of draws" else "observed miss rate",
    assumptions = "These rows had no part in making the model or its prior."
  )
}

# Each row's chance of a miss, where predictions have standard deviation `sd`,
# or none if that is NULL.
row_misses <- function(residual, sd, request) {
  misses <- as.double(abs(residual) > request$tolerance)
  varies <- which(sd > 0)
  beyond <- function(sign) {
    stats::pnorm((sign * residual[varies] - request$tolerance) / sd[varies])
  }
  misses[varies] <- beyond(1) + beyond(-1)
  pmin(misses, 1, na.rm = TRUE)
}

# The margins are far above the rounding in a mean of normal tails or in a KL.
invert_misses <- function(risk, budget) {
  kl_inverse(pmin(risk * (1 + 1e-12), 1), budget * (1 + 1e-9))
}
