#' Certificates
#'
#' The result of [certify()]. It prints one sentence that can be quoted, and
#' then what that sentence assumes. The printed bound is rounded away from the
#' estimate, and the confidence down. In R Markdown and Quarto, a certificate in
#' inline code becomes its sentence, and one in a chunk a block quotation.
#'
#' @section Fields:
#' * `metric`: the `type` of the [metric()], or `"custom"` for a function. Its
#'   `event`, `threshold`, `tolerance`, `share` and `cap` are fields too, where
#'   it has them.
#' * `bound`, `side`: with probability `1 - delta`, the true metric is at most
#'   (`"upper"`) or at least (`"lower"`) this, in its own units.
#' * `estimate`: the metric on the rows in hand. For a forest that is its
#'   out-of-bag estimate, and for [cross_vote()] the cross-validated one. It is
#'   `NA` where there is none.
#' * `delta`, `tries`, `target`: as given to [certify()].
#' * `n`: the rows, or groups, behind the bound: for a rate, those in its
#'   denominator. Where voters were judged on different rows, it is the fewest
#'   that any of them had.
#' * `risk`: the empirical loss that went into the bound, which for a mean is
#'   rescaled to \[0, 1\]. For a bound on a vote that is the voters' mean error,
#'   not the error of the vote.
#' * `divergence`: the Kullback-Leibler divergence paid for learned weights. A
#'   vote's margin bound has a risk and a divergence of its own, in `margin`.
#' * `posterior`: the weights of the voters or draws, the Gaussian of a linear
#'   model, or `NULL` for any other single model.
#' * `parameters`: the certified draw from a [gibbs_posterior()].
#' * `method`: the name of the bound reported.
#' * `candidates`: a named vector of all the bounds that hold together.
#' * `dropped`: how many incomplete rows were left out.
#' * `unanswered`: how many predictions were `NA`, and so took the worst loss.
#' * `is_overlap_checked`: `TRUE` if `newdata` or `unlabelled` was compared with
#'   every training row, and `FALSE` if not, which is then printed under the
#'   claim. It is `NA` where there was neither.
#' * `miss_rate`: the `estimate` again, where there is a `tolerance`.
#' * `notes`, `assumptions`: the printed remarks and assumptions, as strings.
#'
#' @param x,object A certificate.
#' @param newdata A data frame or matrix of rows to predict. For a certificate
#'   of [votes()], the voters' predictions, rows by voters.
#' @param ... Ignored by `print()`, `format()` and `as.data.frame()`. Otherwise
#'   it must be empty.
#' @return `predict()` runs the very predictor that is certified. It gives a
#'   factor with the training levels, a vector of numbers, or for a metric of
#'   probabilities a matrix of them; for a Gibbs posterior, whatever its
#'   `predictor` does. `augment()` adds that to `newdata` as `.pred_class`,
#'   `.pred` or `.pred_<class>`.
#'
#'   `format()` gives the sentence as a string. `as.data.frame()` gives a row
#'   for each limit, with `metric`, `estimate`, `bound`, `side`, `n`, `delta`
#'   and `sentence`. `tidy()` gives a row for each candidate bound, and
#'   `glance()` one row about the method.
#'
#'   `autoplot()` gives a ggplot of the estimate and the candidates, which
#'   `plot()` draws. A candidate that is true of any model is left out.
#' @examples
#' set.seed(1)
#' rows <- data.frame(x = rnorm(600))
#' rows$sick <- rows$x + rnorm(600, sd = 0.3) > 0
#' fit <- glm(sick ~ x, binomial, rows[1:300, ])
#' certificate <- certify(fit, newdata = rows[301:600, ])
#' format(certificate)
#' glance(certificate)
#' predict(certificate, data.frame(x = c(-1, 1)))
#' plot(certificate)
#' @name certificate
NULL

# `found` is what a route found: `candidates`, a named vector of bounds on the
# metric's loss that hold together at the request's `delta_per_try`, of which
# the least is reported under its name; `n`, and the `unit` that it counts,
# "row" or "group"; `risk`, `divergence`, `posterior` and `dropped`. It may have
# the predictor's own `observed` loss, the names `estimate_name` and `risk_name`
# for that and the risk, `unanswered`, `leaves_out`, `is_restricted`, a
# `proviso` to end the claim, `notes`, and a named list of further `details`.
# `predictor` comes from new_predictor(), and `subject` names it. `assumptions`
# are plain sentences; those that the request implies are added here.
new_certificate <- function(request, found, predictor, subject, assumptions) {
  metric <- request$metric
  entry <- metric_entry(metric)
  stopifnot(!anyNA(found$candidates), found$candidates >= 0)
  least <- which.min(pmin(found$candidates, entry$worst))
  candidates <- metric_limits(metric, found$candidates)
  estimate <- metric_value(metric, found$observed %||% NA_real_)
  is_compared <- isTRUE(metric$is_compared)
  estimate_name <- found$estimate_name %||%
    paste("observed", if (is_compared) "difference" else entry$noun)
  claim <- metric_claim(metric, candidates[[least]], subject, found$leaves_out)
  fields <- list(
    bound = candidates[[least]], metric = metric$type, side = entry$side,
    estimate = estimate, delta = request$delta, n = as.double(found$n),
    risk = found$risk, divergence = as.double(found$divergence),
    method = names(candidates)[least], target = request$target,
    posterior = found$posterior, tries = request$tries, candidates = candidates,
    dropped = as.double(found$dropped), unit = found$unit,
    unanswered = as.double(found$unanswered %||% 0), is_overlap_checked = NA,
    claim = paste0(claim, group_clause(found, claim), found$proviso),
    label = metric_label(metric), scale = metric_scale(metric),
    worst = metric_value(metric, entry$worst), is_compared = is_compared,
    estimate_name = estimate_name,
    risk_name = found$risk_name %||% estimate_name,
    notes = as.character(found$notes),
    assumptions = squish(c(
      sampling_assumption(found$unit), setting_assumptions(metric),
      assumptions, tries_assumption(request$tries)
    )),
    prediction = if (is.null(metric$threshold)) request$type else "class",
    predictor = predictor
  )
  details <- c(
    unclass(metric)[c("event", "threshold", "tolerance", "share", "cap")],
    list(
      miss_rate = if (metric$type == "miss_rate" && !is_compared) estimate,
      leaves_out = found$leaves_out
    ),
    found$details
  )
  new_object(c(fields, details[lengths(details) > 0]), "certificate")
}

group_clause <- function(found, claim) {
  if (found$unit != "group") {
    return(NULL)
  }
  if (isTRUE(found$is_restricted)) {
    ", each a random such row of a new group that has any"
  } else if (endsWith(claim, "cases")) {
    ", each a random row of a new group"
  } else {
    ", where a case is a random row of a new group"
  }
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
      "models or settings were compared on these rows, or as many statements",
      "made."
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
