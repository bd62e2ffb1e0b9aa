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
#' @inheritSection certify Assumptions
#' @inheritParams certify
#' @param object A fitted model, or a table of predictions (see
#'   [certify_table]).
#' @param metrics A list of names or results of [metric()], or a character
#'   vector. The list's names, if any, label the rows. An empty list gives the
#'   default of [certify()].
#' @param by `NULL`, or a column's name or a vector that gives each row's
#'   subgroup.
#' @param ... Named settings, as in [certify()]. A metric's setting goes to each
#'   metric that takes it and has none of its own.
#' @return A [certificate], whose `subgroup` (`"all"` without `by`), `metric`,
#'   `estimate`, `bound`, `side` and `n` have a value for each limit.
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
#' @export
certify_metrics <- function(object, ..., newdata = NULL, metrics = list(),
                            by = NULL, data = NULL, truth = NULL, delta = 0.05,
                            baseline = NULL, groups = NULL, tries = 1,
                            predictor = NULL, estimate = NULL, scale = NULL,
                            counts = NULL, weights = NULL, max_weight = NULL,
                            prevalence = NULL, strata = NULL, side = NULL,
                            reference = NULL) {
  if (is.character(metrics)) metrics <- as.list(metrics)
  if (!rlang::is_bare_list(metrics)) metrics <- list(metrics)
  if (length(metrics) == 0) metrics <- list(NULL)
  run_request(new_request("certify_metrics", object, metrics))
}
