#' Certify several metrics at once, overall or by subgroup
#'
#' Gives a table of limits that are all true together, with probability
#' `1 - delta`. Each gets an equal share of `delta`, so you may read the whole
#' table and then quote any part of it.
#'
#' With `by`, there is a row for each metric in each subgroup that occurs. Rows
#' where it is missing form the subgroup `"(missing)"`. A subgroup with too few
#' rows for a metric gets the limit that says nothing, with a warning.
#'
#' `by` and `groups` differ. Subgroups are the parts of the population that you
#' want to hear about, such as regions. Groups are clusters of rows that are not
#' independent, such as one customer's loans.
#'
#' @section Gaps between subgroups:
#' Two limits that differ do not show that two subgroups do. With a `reference`,
#' each other subgroup gets an interval for its metric less the reference's, and
#' is shown to be higher, lower or neither. The gap in the `"selection_rate"` is
#' demographic parity, and those in `"sensitivity"` and `"specificity"` are
#' equalised odds. An interval around 0 does not show that there is no gap, but
#' it does cap it.
#'
#' A mean or a rate of independent rows gets the limit for two samples of
#' [certify_data], which is little wider than Wald's approximation. Any
#' other gap is the difference of the two subgroups' own intervals, and is wider
#' by half or more. That is so for F1, the AUC or a quantile, with `groups` or
#' `weights`, and where strata or a `prevalence` bear on the metric.
#'
#' @section Decision curves:
#' `metrics = "net_benefit"` with several values of `threshold` gives a limit at
#' each. The table and the plot set them beside the observed benefit of treating
#' everyone. That of treating no one is 0.
#'
#' @inheritSection certify Assumptions
#' @inheritParams certify
#' @param object A fitted model, or a table of predictions (see
#'   [certify_data]).
#' @param metrics A character vector, a `metric_set()` of yardstick's, or a list
#'   of such sets and of what `metric` in [certify()] takes. The list's names,
#'   if any, label the rows. An empty list gives the default of [certify()].
#' @param by `NULL`, or a column's name or a vector that gives each row's
#'   subgroup.
#' @param reference `NULL`, or the label of one subgroup in `by`, to get the
#'   others' gaps from it. `side` is then `"both"` by default.
#' @param ... Named settings, as in [certify()]. A metric's setting goes to each
#'   metric that takes it and has none of its own.
#' @return A [certificate], whose `subgroup` (`"all"` without `by`), `metric`,
#'   `estimate`, `lower`, `upper` and `n` have a value for each limit.
#' @seealso `vignette("validation-report")`.
#' @examples
#' set.seed(1)
#' rows <- data.frame(x = rnorm(4000), region = c("north", "south"))
#' rows$loan <- factor(ifelse(rows$x + rnorm(4000) > 1, "bad", "good"))
#' fit <- glm(loan ~ x, binomial, rows[1:2000, ])
#' limits <- certify_metrics(
#'   fit,
#'   newdata = rows[2001:4000, ], by = "region",
#'   metrics = c("accuracy", "brier", "recall"), event = "bad"
#' )
#' limits
#' plot(limits)
#' limits[limits$subgroup == "north", ]
#'
#' certify_metrics(
#'   fit,
#'   newdata = rows[2001:4000, ], by = "region", reference = "north",
#'   metrics = c("selection_rate", "sensitivity", "specificity"), event = "bad"
#' )
#' @export
certify_metrics <- function(object, ..., newdata = NULL, metrics = list(),
                            by = NULL, data = NULL, truth = NULL, delta = 0.05,
                            baseline = NULL, groups = NULL, tries = 1,
                            predictor = NULL, estimate = NULL, scale = NULL,
                            counts = NULL, weights = NULL, max_weight = NULL,
                            prevalence = NULL, strata = NULL, side = NULL,
                            reference = NULL, proxy = NULL) {
  if (is.character(metrics)) metrics <- as.list(metrics)
  if (!rlang::is_bare_list(metrics)) metrics <- list(metrics)
  metrics <- unpack_metric_sets(metrics)
  if (length(metrics) == 0) metrics <- list(NULL)
  run_request(new_request("certify_metrics", object, metrics))
}
