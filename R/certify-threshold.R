#' Pick a threshold with a guaranteed sensitivity or specificity
#'
#' Picks the threshold on new rows so that the rate you ask for holds, and
#' certifies the other rate at that threshold. Both are true together with
#' probability `1 - delta`. The label is `event` where its probability is at
#' least the threshold. Scores in other units do as well: see [certify_table].
#'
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
#' fewer, the error says how many would do. The rows must be independent: of
#' clustered rows, keep one at random from each group.
#'
#' @inheritSection certify Assumptions
#' @inheritParams certify_metrics
#' @inheritParams certify
#' @param ... Named settings that the model takes, as in [certify()].
#' @param event One class's label. It stands against all the others.
#' @param sensitivity,specificity One number in (0, 1): the rate that must hold.
#'   Give just one of the two.
#' @param counts,prevalence,strata How the rows of `newdata` were sampled, if
#'   not plainly at random: see [certify_sampling].
#' @return A [certificate], whose `predict()` applies the threshold. It has the
#'   `threshold`, and the `bounds` and `estimates` of both rates by name. Its
#'   `metric`, `bound` and `estimate` are those of the rate that you did not
#'   give. `trade_off` is a data frame of both observed rates at about 100
#'   thresholds, which `plot()` draws.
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
