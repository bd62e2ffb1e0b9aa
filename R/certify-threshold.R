#' Pick a threshold with a guarantee
#'
#' Picks the most generous threshold on new rows at which the rate that you ask
#' for is sure to hold, and certifies what else you get there. Both are true
#' together with probability `1 - delta`.
#'
#' | give | to guarantee | and get a lower limit on |
#' |---|---|---|
#' | `sensitivity` | the share of the events found | the specificity |
#' | `specificity` | the share of the others cleared | the sensitivity |
#' | `precision` | the share of events among cases called | the cases called |
#' | `npv` | the share of non-events among cases cleared | the cases cleared |
#' | `error` | the error among the cases decided | the cases decided |
#'
#' The label is `event` where its probability is at least the threshold. Scores
#' in other units do as well: see [certify_data]. With `error`, there may be
#' any number of classes. A case gets its likeliest class where that has a
#' probability of at least the threshold, and is otherwise left undecided, as
#' `NA`. Of clustered rows, keep one at random from each group.
#'
#' @section Sensitivity and specificity:
#' For a sensitivity \eqn{s}, the threshold is the \eqn{k}-th smallest
#' probability among the \eqn{n} events, for the largest \eqn{k} with
#' \eqn{\Pr(\mathrm{Binomial}(n, 1 - s) < k) \le \delta / 2}{Pr(Binomial(n,
#' 1 - s) < k) <= delta / 2}. The other rows had no part in it, so the
#' specificity gets [bound_test_set()] at `delta / 2`. For a specificity the
#' roles are swapped, and the threshold lies just above the chosen probability,
#' so that the rows tied there are cleared. The sentence rounds it towards
#' the rate that you asked for, and never across a probability in `newdata`.
#'
#' A rate of 0.9 needs 36 rows of its class, and one of 0.99 needs 368. With
#' fewer, the error says how many would do.
#'
#' @section Precision, NPV and error:
#' These need not improve as the threshold gets stricter, and the one that looks
#' best misses its target about half the time. So thresholds are tested in turn
#' with [bound_test_set()], from a strict start on, until one fails. `summary()`
#' calls this method `"walk"`.
#'
#' A twentieth of the rows are set aside to place the starts, by their scores
#' alone: the first just past the fewest rows that could pass, and each further
#' one at twice as many. A hash of the rows picks them, and is taken to be
#' random, which is checked by simulation and not proved. The starts share nine
#' tenths of `delta`, and a run of tests that reaches the next start hands its
#' share on. The rest is for the share of cases, whose limit holds at every
#' threshold.
#'
#' An error of 1% takes some 500 decided rows, if none is wrong. Where no
#' threshold passes, the error has the class `pacbayes_no_threshold`, and says
#' what could be certified and about how many rows would do.
#'
#' @inheritSection certify Assumptions
#' @inheritParams certify_metrics
#' @inheritParams certify
#' @param ... Named settings that the model takes, as in [certify()].
#' @param event One class's label. It stands against all the others. With
#'   `error`, it only says which class a table's one column of probabilities is
#'   about.
#' @param sensitivity,specificity,precision,npv,error One number in (0, 1): the
#'   rate that must hold. Give just one of them.
#' @param counts,prevalence,strata How the rows of `newdata` were sampled, if
#'   not plainly at random: see [certify_data].
#' @return A [certificate], whose `predict()` applies the threshold. It has the
#'   `threshold`, and the `bounds` and `estimates` of both rates by name; that
#'   of the cases is `"share"`. Its `metric`, `bound` and `estimate` are those
#'   of the rate that you did not give. `trade_off` is a data frame of both
#'   observed rates at about 100 thresholds, which `plot()` draws.
#' @source The tests in turn follow Angelopoulos and others (2021), Learn then
#'   Test.
#' @seealso `vignette("production")`, and [risk_monitor()] to watch the rate.
#' @examples
#' set.seed(1)
#' rows <- data.frame(x = rnorm(4000))
#' rows$loan <- factor(ifelse(2 * rows$x + rnorm(4000) > 3, "bad", "good"))
#' fit <- glm(loan ~ x, binomial, rows[1:2000, ])
#' picked <- certify_threshold(
#'   fit,
#'   newdata = rows[2001:4000, ], event = "bad", sensitivity = 0.9
#' )
#' picked
#' plot(picked)
#' predict(picked, data.frame(x = c(0, 1)))
#'
#' certify_threshold(fit, newdata = rows[2001:4000, ], error = 0.02)
#' @export
certify_threshold <- function(object, ..., newdata = NULL, event = NULL,
                              sensitivity = NULL, specificity = NULL,
                              precision = NULL, npv = NULL, error = NULL,
                              data = NULL, truth = NULL, delta = 0.05,
                              tries = 1, predictor = NULL, estimate = NULL,
                              counts = NULL, prevalence = NULL, strata = NULL) {
  rates <- list(
    sensitivity = sensitivity, specificity = specificity,
    precision = precision, npv = npv, error = error
  )
  run_request(new_request(
    "certify_threshold", object, list(asked_metric(rates, event)),
    rate = as.double(unlist(rates))
  ))
}

# Any threshold makes it a metric of probabilities. The real one comes later.
asked_metric <- function(rates, event) {
  rate <- without_nulls(rates)
  if (length(rate) != 1) {
    stop_pacbayes("Give just one of {.arg {names(rates)}}.")
  }
  check_number(rate[[1]], 0, 1, c(TRUE, TRUE), arg = names(rate))
  if (names(rate) != "error") {
    return(new_metric(names(rate), list(event = event, threshold = 0)))
  }
  event <- if (!is.null(event)) setting_checks$event(event)
  list(type = "decided_error", input = "prob", event = event)
}
