#' Certificates
#'
#' The result of [certify()]. It prints one sentence that can be quoted, and
#' then what that sentence assumes. The printed bound is rounded up and the
#' confidence down.
#'
#' @section Fields:
#' * `bound`: the true risk is at most this, with probability `1 - delta`.
#' * `delta`, `tries`, `target`: as given to [certify()].
#' * `n`: the rows, or groups, behind the bound. Where voters were judged on
#'   different rows, it is the fewest that any of them had.
#' * `risk`: the empirical risk that went into the bound. For a bound on a vote
#'   that is the voters' mean error, not the error of the vote.
#' * `divergence`: the Kullback-Leibler divergence paid for learned weights.
#' * `posterior`: the voters' weights, or `NULL` for a single model.
#' * `method`: the name of the bound reported.
#' * `candidates`: a named vector of all the bounds that hold together.
#' * `dropped`: how many incomplete rows were left out.
#' * `unanswered`: how many predictions were `NA`, and so counted as errors.
#' * `is_overlap_checked`: `TRUE` if `newdata` was compared with every training
#'   row, and `FALSE` if not, which is then printed under the claim. It is `NA`
#'   where there was no `newdata`.
#' * `tolerance`, `miss_rate`: for a regression, what counts as a miss, and the
#'   share of the rows that the certified predictor missed.
#' * `assumptions`: the printed assumptions, as strings.
#'
#' @param x,object A certificate.
#' @param newdata A data frame or matrix of rows to predict. For a certificate
#'   of [votes()], the voters' predictions, rows by voters.
#' @param ... Must be empty.
#' @return `predict()` runs the very predictor that is certified, and gives one
#'   value per row: for a classifier, a factor with the training levels.
#'   `augment()` adds them to `newdata` as `.pred_class`, or `.pred` for
#'   numbers. `tidy()` gives a data frame with a row per candidate bound, and
#'   `glance()` one row of the fields above. `autoplot()` gives a ggplot of the
#'   empirical risk and the candidates, which `plot()` draws.
#' @examples
#' set.seed(1)
#' rows <- data.frame(x = rnorm(600))
#' rows$sick <- rows$x + rnorm(600, sd = 0.3) > 0
#' fit <- glm(sick ~ x, binomial, rows[1:300, ])
#' certificate <- certify(fit, newdata = rows[301:600, ])
#' glance(certificate)
#' predict(certificate, data.frame(x = c(-1, 1)))
#' plot(certificate)
#' @name certificate
NULL

# `found` is what a route found: `candidates`, a named vector of bounds that
# hold together at the request's `delta_per_try`, of which the least is reported
# under its name; `n`, and the `unit` that it counts, "row" or "group"; `risk`,
# `risk_name`, `divergence`, `posterior` and `dropped`; and perhaps `unanswered`
# and a named list of further `details`. `predictor` comes from new_predictor(),
# and `subject` names it. `assumptions` are plain sentences; those that the
# request implies are added here.
new_certificate <- function(request, found, predictor, subject, assumptions) {
  candidates <- pmin(found$candidates, 1)
  stopifnot(!anyNA(candidates), candidates >= 0)
  least <- which.min(candidates)
  tolerance <- request$tolerance
  fields <- list(
    bound = candidates[[least]], delta = request$delta, n = as.double(found$n),
    risk = found$risk, divergence = as.double(found$divergence),
    method = names(candidates)[least], target = request$target,
    posterior = found$posterior, tries = request$tries, candidates = candidates,
    dropped = as.double(found$dropped), unit = found$unit,
    unanswered = as.double(found$unanswered %||% 0), is_overlap_checked = NA,
    claim = loss_claim(subject, tolerance), risk_name = found$risk_name,
    assumptions = squish(c(
      sampling_assumption(found$unit),
      if (!is.null(tolerance)) {
        "The tolerance was fixed without looking at these rows."
      },
      assumptions, tries_assumption(request$tries)
    )),
    predictor = predictor
  )
  details <- c(list(tolerance = tolerance), found$details)
  new_object(c(fields, Filter(Negate(is.null), details)), "certificate")
}

sampling_assumption <- function(unit) {
  paste0(
    "The ", unit, "s are independent draws from the population that new ",
    if (unit == "group") "groups" else "cases", " will come from."
  )
}

tries_assumption <- function(tries) {
  compared <- if (tries == 1) {
    "No other model or setting was tried on these rows."
  } else {
    paste(
      "At most", format_count(tries),
      "models or settings were compared on these rows."
    )
  }
  paste(compared, "Each look at a growing test set counts in `tries` too.")
}

#' @rdname certificate
#' @export
predict.pacbayes_certificate <- function(object, newdata, ...) {
  check_dots(...)
  object <- upgrade(object, "certificate")
  check_given(newdata)
  run_predictor(object[["predictor"]], newdata, rlang::current_env())
}
