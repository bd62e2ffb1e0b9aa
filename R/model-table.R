#' Certify predictions that were made elsewhere
#'
#' `certify(table, truth = )` judges a data frame of predictions, such as one
#' from `augment()` or from another language. So do [certify_metrics()] and
#' [certify_threshold()], and a table can be a `baseline`.
#'
#' The columns are named as in tidymodels: `.pred_class` for labels,
#' `.pred_<class>` for each class's probability, and `.pred` for numbers. Of two
#' classes, one probability is enough. Without `.pred_class`, the label is the
#' likeliest class.
#'
#' The rows must be one model's predictions of cases that it never saw.
#' Predictions pooled over resamples or configurations are not, and are refused
#' where the columns `id`, `.config`, `wflow_id`, `.iter` or `.row` show it. The
#' `augment()` of a tuning result is pooled too, but has no such column, and
#' would give a false certificate. Use [cross_vote()] for those. If the table
#' has the predictors too, `data` is checked for overlap with it.
#'
#' The certificate keeps none of the rows. Its `predict()` reads another such
#' table, and applies the threshold if there is one.
#'
#' @inheritSection certify Assumptions
#' @examples
#' set.seed(1)
#' table <- data.frame(.pred_bad = rbeta(2000, 1, 6))
#' table$loan <- ifelse(runif(2000) < table$.pred_bad, "bad", "good")
#' certify(table, truth = "loan", metric = "brier")
#' certify_threshold(table, truth = "loan", event = "bad", sensitivity = 0.8)
#' @name certify_table
NULL

#' @export
model_adapter.data.frame <- function(object, ...) { # nolint
  names <- grep("^[.]pred(_|$)", names(object), value = TRUE, useBytes = TRUE)
  if (length(names) == 0) {
    adapter <- NextMethod()
    adapter$rows_hint <- paste(
      "A table of predictions needs the column `.pred_class`, `.pred_<class>`
       or `.pred`.", column_hint(c(".pred_class", ".pred"), names(object))
    )
    return(adapter)
  }
  table <- check_data(object)
  is_numeric <- ".pred" %in% names
  chances <- if (!is_numeric) setdiff(names, ".pred_class")
  way <- function(columns) function(newdata) table_columns(newdata, columns)
  adapter_fields(
    class = if (".pred_class" %in% names) way(".pred_class"),
    prob = if (length(chances) > 0) {
      function(newdata) strip_pred(as.matrix(way(chances)(newdata)))
    },
    numeric = if (is_numeric) way(".pred"),
    levels = levels(table[[".pred_class"]]) %||%
      if (length(chances) > 1) sub("^[.]pred_", "", chances),
    inputs = grep("^[.]", names(table), value = TRUE, invert = TRUE),
    newdata = table, model = table[0, names, drop = FALSE],
    structure = new_structure("table"), is_rowwise = TRUE,
    hint = "Labels go in the column `.pred_class`, probabilities in
      `.pred_<class>`, and numbers in `.pred`.",
    assumptions = "One fixed model made all these predictions.",
    # One probability does not tell which class is the likeliest.
    fields = if (identical(names, chances) && length(names) == 1) {
      list(types = "prob")
    }
  )
}

table_columns <- function(rows, names) {
  rows <- row_frame(rows)
  check_one_model(rows)
  columns <- select_inputs(rows, list(inputs = names), "newdata")
  for (name in setdiff(names, ".pred_class")) {
    if (!is_numbers(columns[[name]])) {
      stop_not_numeric(columns[[name]], "prediction", name)
    }
  }
  columns
}

# A column `id` may also be the user's own, so its values must look like
# rsample's unless tune's other columns are there. tune's averages over
# resamples have those columns, but no `id`.
check_one_model <- function(rows) {
  is_tuned <- c(".row", ".config") %in% names(rows)
  pattern <- "^(Fold|Bootstrap|Resample|Repeat|Slice)[0-9]+$"
  is_resample <- function(name) {
    all(is_tuned) || any(grepl(pattern, printable(unique(rows[[name]]))))
  }
  marks <- c(
    ".config", "wflow_id", ".iter", Filter(is_resample, c("id", "id2"))
  )
  signs <- c(
    Filter(function(name) NROW(unique(rows[[name]])) > 1, marks),
    if (anyDuplicated(rows[[".row"]]) > 0) ".row",
    if (all(is_tuned) && !"id" %in% names(rows)) ".config"
  )
  if (length(signs) > 0) {
    stop_pacbayes(c(
      "The column {.val {signs[1]}} shows that these predictions are pooled
       from several resamples or configurations, so no one model made them.",
      i = "Give one model's predictions of a test set, as from `last_fit()`.",
      i = "`cross_vote()` certifies by cross-validation."
    ))
  }
}
