#' Certify a calibration curve
#'
#' Do the model's probabilities mean what they say? This sorts new rows into
#' bins by their predicted probability, and limits the event's true rate in each
#' bin from both sides. All the limits hold together, with probability
#' `1 - delta`. `plot()` draws the curve with its band.
#'
#' Where a bin's limits leave out the probabilities that the model gives there,
#' it is off. Limits that include them do not prove it right: they say how far
#' off it can be. For one number, see the `"calibration_error"` and the `"bias"`
#' in [metric()].
#'
#' The default bins are evenly spaced in log odds, so rare events get bins of
#' their own. For \eqn{n} rows, the edges are \eqn{3 n^{-1/6}}{3 / n^(1/6)}
#' apart, but at least a quarter, and reach a probability of about
#' \eqn{10 / n}. A bin without a row is left out.
#'
#' Each bin of at least 10 rows gets an equal share of `delta`, and
#' [bound_test_set()] from both sides. A smaller bin keeps its row, with the
#' limit that says nothing. With `groups`, `prevalence` or a stratified split,
#' a share is one over the number of all bins, and the limits are those of
#' [certify_data].
#'
#' @inheritSection certify Assumptions
#' @inheritParams certify_threshold
#' @inheritParams certify
#' @param breaks `NULL`, or increasing numbers in \[0, 1\]: the edges of the
#'   bins, to which 0 and 1 are added. A bin includes its upper edge. Choose
#'   them without looking at the rows, so not as quantiles of their predictions.
#' @param counts,weights,max_weight,prevalence,strata How the rows of `newdata`
#'   were sampled, if not plainly at random: see [certify_data].
#' @param event One class's label. It stands against all the others.
#' @return A [certificate] with a limit for each bin, which is its `subgroup`.
#'   `tidy()` also has the bin's edges, `from` and `to`, and the mean
#'   probability that was `predicted` in it.
#' @seealso `vignette("validation-report")`.
#' @examples
#' set.seed(1)
#' rows <- data.frame(x = rnorm(4000))
#' rows$loan <- factor(ifelse(rows$x + rnorm(4000) > 1, "bad", "good"))
#' fit <- glm(loan ~ x, binomial, rows[1:2000, ])
#' curve <- certify_calibration(fit, newdata = rows[2001:4000, ], event = "bad")
#' curve
#' plot(curve)
#' @export
certify_calibration <- function(object, ..., newdata = NULL, event = NULL,
                                breaks = NULL, data = NULL, truth = NULL,
                                delta = 0.05, groups = NULL, tries = 1,
                                predictor = NULL, estimate = NULL,
                                counts = NULL, weights = NULL,
                                max_weight = NULL, prevalence = NULL,
                                strata = NULL, proxy = NULL) {
  settings <- list(event = event, breaks = breaks)
  metric <- new_metric("calibration_error", settings)
  run_request(new_request("certify_calibration", object, list(metric)))
}
