#' Certify prediction intervals, or sets of classes
#'
#' Widens a model's predictions until they are sure to hold the outcome of at
#' least a `share` of new cases, or of each subgroup's. A regression gets
#' intervals, and a classifier sets of classes, which are larger where it is
#' unsure. `predict()` on the result gives them.
#'
#' Each row gets a score: its absolute error over its `spread`, or how low the
#' probability of its true class is. The cutoff is the \eqn{k}-th smallest of
#' the \eqn{n} scores, for the least \eqn{k} with \eqn{\Pr(\mathrm{Binomial}(n,
#' share) \ge k) \le \delta}{Pr(Binomial(n, share) >= k) <= delta}. So the
#' coverage holds with probability `1 - delta` for this very test set, where
#' that of split conformal prediction holds only on average over test sets. It
#' is a share of cases, and no promise for any one.
#'
#' A model of a transformed response, such as `log(price)`, gets intervals that
#' are symmetric on that scale and given in price: see [certify()].
#'
#' A set may be empty. A case without a prediction gets `NA`, and counts as a
#' miss. So does a class that the model does not know. A subgroup with too few
#' rows, or that `newdata` lacks, gets every outcome and no limit. Of clustered
#' rows, keep one at random from each group.
#'
#' @inheritSection certify Assumptions
#' @inheritParams certify_threshold
#' @inheritParams certify
#' @param share One number in (0, 1): the share of outcomes to hold.
#' @param by `NULL`, or the name of a column. Each of its subgroups gets a
#'   cutoff of its own, and an equal share of `delta`. If it is the outcome, the
#'   share holds within each class; otherwise `predict()` needs the column too.
#' @param spread `NULL`, or a `function(newdata)` that gives one positive number
#'   for each row, such as a second model's prediction of the error's size. The
#'   intervals' widths are in proportion to it, on the model's own scale. It
#'   must not have been fitted to `newdata`.
#' @param event For a table with one column of probabilities, the label of the
#'   class that they are about.
#' @return A [certificate] with a limit on the coverage in each subgroup. Its
#'   `mean_size`, also in `tidy()`, is the observed mean number of classes or
#'   width. `predict()` gives a data frame with `.pred_lower` and `.pred_upper`,
#'   or with the list of labels `.pred_set`.
#' @source Vovk (2012), Conditional validity of inductive conformal predictors.
#' @seealso `vignette("production")`.
#' @examples
#' set.seed(1)
#' homes <- data.frame(size = rnorm(2000))
#' homes$price <- exp(12 + homes$size / 2 + rnorm(2000, sd = 0.2))
#' fit <- lm(log(price) ~ size, homes[1:1000, ])
#' ranges <- certify_sets(fit, newdata = homes[1001:2000, ])
#' ranges
#' predict(ranges, data.frame(size = 0:1))
#'
#' homes$tier <- cut(homes$price, c(0, 1.3e5, 2e5, Inf), c("low", "mid", "top"))
#' fit <- adaboost(tier ~ size, homes[1:1000, ])
#' certify_sets(fit, newdata = homes[1001:2000, ], by = tier)
#' @export
certify_sets <- function(object, ..., newdata = NULL, share = 0.9, by = NULL,
                         spread = NULL, data = NULL, truth = NULL, delta = 0.05,
                         tries = 1, predictor = NULL, estimate = NULL,
                         event = NULL, scale = NULL, counts = NULL,
                         prevalence = NULL, strata = NULL) {
  share <- setting_checks$share(share)
  event <- if (!is.null(event)) setting_checks$event(event)
  metric <- list(type = "coverage", input = NULL, share = share, event = event)
  run_request(new_request("certify_sets", object, list(metric), rate = share))
}
