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
#' @param x A result of `certify_metrics()`.
#' @param ... For `certify_metrics()`, named settings that the model takes, as
#'   in [certify()]. For the methods, it must be empty.
#' @return A data frame of class `pacbayes_metrics`, with the columns `subgroup`
#'   (`"all"` without `by`), `metric`, `estimate`, `bound`, `side` (`"upper"` or
#'   `"lower"`) and `n`, as in a [certificate]. It prints and knits with each
#'   limit rounded outwards. `autoplot()` gives a ggplot of the estimates and
#'   their limits, which `plot()` draws.
#' @seealso `vignette("validation-report")`.
#' @examples
#' set.seed(1)
#' rows <- data.frame(x = rnorm(4000), region = c("north", "south"))
#' rows$loan <- factor(ifelse(rows$x + rnorm(4000) > 1, "bad", "good"))
#' fit <- glm(loan ~ x, binomial, rows[1:2000, ])
#' limits <- certify_metrics(
#'   fit,
#'   newdata = rows[2001:4000, ], by = "region",
#'   metrics = list("accuracy", "brier", metric("recall", event = "bad"))
#' )
#' limits
#' plot(limits)
#' @export
certify_metrics <- function(object, ..., newdata = NULL, metrics = list(),
                            by = NULL, data = NULL, truth = NULL, delta = 0.05,
                            baseline = NULL, groups = NULL, tries = 1,
                            predictor = NULL) {
  opened <- open_model(object, "certify_metrics", parent.frame())
  adapter <- opened$adapter
  request <- new_request(
    data, newdata %||% adapter$newdata, truth, delta,
    groups = groups, tries = tries, predictor = predictor, baseline = baseline,
    about = opened$about
  )
  if (is.null(request$newdata)) stop_needs_newdata(adapter, request)
  adapter <- with_table_data(adapter, request)
  requests <- metric_requests(metrics, adapter, request)
  once_per_cause({
    judged <- request_rows(adapter, requests[[1]], "newdata")
    subgroups <- read_subgroups(by, judged, request)
    share <- 1 / (length(requests) * max(1, length(subgroups)))
    runs <- list()
    cells <- lapply(requests, function(request) {
      # A `predictor` of one column is about the event that it is asked for.
      kind <- toString(c(request$type, if (!is.null(predictor)) {
        request$metric$event
      }))
      runs[[kind]] <<- runs[[kind]] %||%
        run_models(adapter, judged, request, if (length(runs) > 0) runs[[1]])
      request$delta_per_try <- request$delta_per_try * share
      certify_predictions(runs[[kind]], judged, request, subgroups)
    })
  })
  new_metrics(cells, list(
    is_overlap_checked = is_overlap_checked(runs[[1]]),
    by = if (is_column_name(by, request$newdata)) by,
    assumptions = c(
      "The metrics and subgroups were chosen without looking at these rows.",
      if (!is.null(by) && !is.null(groups)) "New cases have no other subgroups."
    )
  ))
}

# A request for each of the `metrics`, under the label for its rows.
metric_requests <- function(metrics, adapter, request) {
  if (is.character(metrics)) metrics <- as.list(metrics)
  if (!rlang::is_bare_list(metrics)) metrics <- list(metrics)
  if (length(metrics) == 0) metrics <- list(NULL)
  requests <- lapply(metrics, function(metric) {
    with_metric(request, metric, adapter, "metrics")
  })
  for (one in requests) {
    check_metric_groups(one)
    check_type(adapter, one)
  }
  is_numeric <- vapply(requests, `[[`, "", "type") == "numeric"
  if (any(is_numeric) && !all(is_numeric)) {
    stop_pacbayes(
      "{.arg metrics} must all be about classes, or all about numbers.",
      call = request$call
    )
  }
  metrics <- lapply(requests, `[[`, "metric")
  types <- vapply(metrics, `[[`, "", "type")
  is_repeated <- types %in% types[duplicated(types)]
  labels <- ifelse(is_repeated, vapply(metrics, metric_label, ""), types)
  given <- rlang::names2(metrics)
  stats::setNames(requests, make.unique(ifelse(nzchar(given), given, labels)))
}

# The named list of each subgroup's rows among those `judged`, or NULL.
read_subgroups <- function(by, judged, request) {
  if (is.null(by)) {
    return(NULL)
  }
  rows <- request$newdata
  values <- column_or_vector(by, rows, nrow(rows), "by", request$call)
  values <- values[judged$kept %||% TRUE]
  if (is.numeric(values) && has_fractions(plain_column(values))) {
    stop_pacbayes(
      "{.arg by} must hold labels, but it is continuous. Cut it at points that
       you choose beforehand, with `cut()`.",
      call = request$call
    )
  }
  seen <- sort_labels(unique(values[!is.na(values)]))
  check_limit(length(seen), "subgroups", "by", request$call)
  names <- make.unique(c(label_text(seen), "(missing)"))
  warn_similar_labels(names, if (rlang::is_string(by)) by else "by")
  at <- match(values, seen, nomatch = length(names))
  split(seq_along(at), factor(at, seq_along(names), names), drop = TRUE)
}

# `cells` has, for each metric, a certificate for each subgroup. `about` is
# what they do not show of the table's attribute of that name.
new_metrics <- function(cells, about) {
  firsts <- lapply(cells, `[[`, 1)
  subgroups <- names(cells[[1]]) %||% "all"
  certificates <- unlist(unname(cells), recursive = FALSE, use.names = FALSE)
  field <- function(name, x = certificates) unlist(lapply(x, `[[`, name))
  table <- data.frame(
    subgroup = subgroups, metric = rep(names(cells), each = length(subgroups)),
    estimate = field("estimate"), bound = field("bound"), side = field("side"),
    n = field("n")
  )
  notes <- Map(function(parts, name) {
    unanswered <- sum(field("unanswered", parts))
    left_out <- unique(field("leaves_out", parts))
    sprintf("%s: %s", name, c(
      parts[[1]]$notes, unanswered_note(parts[[1]]$metric, unanswered),
      if (length(left_out) > 0) {
        paste0("Where they have no rows, it leaves out ", toString(
          quote_typed(left_out)
        ), ".")
      }
    ))
  }, cells, names(cells))
  about$assumptions <- unique(c(
    field("assumptions", unname(firsts)), about$assumptions
  ))
  new_table(
    table[order(match(table$subgroup, subgroups)), ], "metrics",
    about = c(about, list(
      heading = metrics_heading(firsts[[1]]), scales = field("scale", firsts),
      worst = field("worst", firsts), labels = field("label", firsts),
      notes = unlist(notes, use.names = FALSE), keys = row_keys(table)
    ))
  )
}
