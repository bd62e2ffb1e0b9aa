#' Certify predictions that were made elsewhere
#'
#' `certify(table, truth = , estimate = )` judges a data frame of predictions,
#' such as one from Python, a database, a spreadsheet or `augment()`, or mlr3's
#' prediction object. So do the other `certify_*()` functions, and a
#' [risk_monitor()]. The table may stay in its database.
#'
#' @section Columns:
#' Name them bare or as strings.
#'
#' | `estimate` | holds |
#' |---|---|
#' | `y_pred` | labels, or numbers for a regression |
#' | `y_score` | scores for the `event`, or without one for 1 beside 0 |
#' | `c(bad = p0, good = p1)` | each class's probability |
#' | `c(bad, good)` | the same, where the columns are named for the classes |
#' | `NULL` | `.pred_class`, `.pred_<class>` and `.pred`, or mlr3's columns |
#'
#' A higher score stands for the event. The AUC and thresholds take scores in
#' their own units, such as a marker from 20 to 90. The Brier score and log loss
#' need probabilities. Without a column of labels or a `threshold`, the label is
#' the likeliest class. A column of 0 and 1, or of probabilities for such
#' outcomes, is about classes unless the metric is one of numbers.
#'
#' The groups of a table from `dplyr::group_by()` each get their own limit, as
#' with `by` in [certify_metrics()]. A `baseline` may be a second table of the
#' same cases in the same order, and is read by `estimate` if it has those
#' columns.
#'
#' The certificate keeps none of the rows. Its `predict()` reads the same
#' columns of another table, and applies the threshold if there is one.
#'
#' @section Labels:
#' `True`, `TRUE`, `1` and `1.0` match each other, and so do their opposites.
#' Labels that differ only by case or spaces are refused, and so is an outcome
#' such as `None`, `NULL`, `nan`, `\N` or a blank that the model does not have
#' as a class. Make those `NA`, and their rows are dropped. Any other outcome
#' that the model does not know counts against it: see [metric()]. A table knows
#' the labels that it predicts, so make that column a factor if there are more.
#' With an `event`, a predicted label that no row has, such as `ERROR`, counts
#' as no answer unless it is a level of such a factor.
#'
#' @section Tables in a database:
#' A lazy dplyr table, as from dbplyr or sparklyr, is counted where it lives. R
#' reads its first 1000 rows to see the columns, and then only counts. Give
#' columns by name. dbplyr writes the SQL, and no label is ever part of it. It
#' is tested on DuckDB, and was run on Spark 3.5.
#'
#' Labels, and scores at a threshold, get the limits that they would in R.
#' Otherwise the database rounds each score or error to a cell, 0.4% wide in its
#' size or between 0 and 1 in its odds. A limit takes the end of the cell that
#' is worse for it, and so does the estimate. That costs about 0.0002 of an AUC.
#' Scores that differ only far below their size, such as 1e6 plus a fraction,
#' need centring first.
#'
#' Most reports take one pass over the table. With more than two classes, or
#' with relative and absolute errors, each kind of score takes its own. Every
#' value of `groups` or `weights` comes back as a count of its own, up to the
#' limit in [pacbayes_limits].
#'
#' A `baseline`, a `predictor`, a `spread` and your own loss of scores or
#' numbers need `dplyr::collect()`. So does a `proxy` for a regression, or for
#' the Brier score or log loss of more than two classes, whose sets have no
#' `mean_size` here.
#'
#' @section One model:
#' The rows must be one model's predictions of cases that it never saw.
#' Predictions pooled over resamples or configurations are not. They are refused
#' where the columns of tune, caret or mlr3 show it, and in a call such as
#' `certify(augment(tuned))`. Once that table is stored, nothing tells it from
#' one model's, and its certificate would be false. The same goes for a table
#' made from the `$prediction()` of mlr3's `resample()`. Use [cross_vote()].
#'
#' If the table has the predictors too, `data` is checked for overlap with it.
#'
#' @inheritSection certify Assumptions
#' @examples
#' set.seed(1)
#' table <- data.frame(y_true = rbinom(2000, 1, 0.2))
#' table$marker <- round(rnorm(2000, 45 + 15 * table$y_true, 8))
#' table$y_pred <- table$marker >= 55
#' certify(table, truth = y_true, estimate = y_pred)
#' certify(table, truth = y_true, estimate = marker, metric = "auc")
#' certify_threshold(
#'   table,
#'   truth = y_true, estimate = marker, event = 1, sensitivity = 0.8
#' )
#' @name certify_table
NULL

#' @export
model_adapter.data.frame <- function(object, ..., columns = NULL) { # nolint
  columns <- Filter(length, columns %||% named_columns(object))
  if (length(columns) == 0) {
    return(model_adapter.default(object, ...))
  }
  table <- check_data(object)
  labels <- columns[["labels"]]
  columns$labels <- NULL
  used <- unique(unlist(columns, use.names = FALSE))
  check_unique_names(names(table), used, "object")
  check_no_totals(table, used)
  ways <- Map(function(names, type) {
    function(newdata) table_columns(newdata, names, type)
  }, columns, names(columns))
  is_lone <- identical(names(columns), "prob") && length(used) == 1
  adapter_fields(
    class = ways$class %||% if (!is.null(labels)) {
      function(newdata) labels[2 - (ways$prob(newdata) >= 0.5)]
    },
    prob = ways$prob, numeric = ways$numeric,
    has_case_weights = any(vapply(table, inherits, NA, "hardhat_case_weights")),
    levels = union(
      if (!is.null(columns$class)) levels(table[[columns$class]]),
      if (length(columns$prob) > 1) names(columns$prob)
    ),
    response = if (is_mlr3_table(table)) quote(truth),
    inputs = case_columns(table, columns), newdata = table,
    model = table[0, used, drop = FALSE],
    structure = new_structure("table"), is_rowwise = TRUE,
    hint = if (is_lone) {
      "To get labels from scores, give an `event` and a `threshold`. The AUC
       needs none."
    } else {
      "Name the column of labels, scores or numbers as `estimate`."
    },
    assumptions = c(
      "One fixed model made all these predictions.",
      if (!is.null(labels)) {
        say("{quote_typed(used)} is the probability of {quote_typed(labels[1])},
             which is the label from 0.5 on unless a threshold is given.")
      }
    ),
    # One score does not tell which class is the likeliest.
    fields = if (is_lone && is.null(labels)) list(types = "prob")
  )
}

# The predictions of one `type`, from the columns `names` of the `rows`.
table_columns <- function(rows, names, type) {
  rows <- row_frame(rows)
  check_one_model(rows)
  columns <- select_inputs(rows, list(inputs = unname(names)), "newdata")
  if (type == "class") {
    return(columns)
  }
  for (name in names) {
    if (!is_numbers(columns[[name]])) {
      stop_not_numeric(columns[[name]], "prediction", name)
    }
  }
  values <- vapply(columns, plain_column, numeric(nrow(columns)))
  dim(values) <- dim(columns)
  `dimnames<-`(values, list(NULL, names(names)))
}

# A spreadsheet's last row may sum up the others, and is then no case. `names`
# are the columns of predictions.
check_no_totals <- function(table, names) {
  ending <- utils::tail(seq_len(nrow(table)), 5)
  is_label <- function(x) is.character(x) || is.factor(x)
  pattern <- "^((grand)?totals?|sum|mean|average):?$"
  worded <- lapply(Filter(is_label, table), function(x) {
    rows <- ending[grepl(pattern, label_keys(x[ending]))]
    Filter(function(row) sum(x %in% x[row]) == 1, rows)
  })
  summed <- lapply(Filter(is.numeric, table[names]), function(x) {
    x <- as.double(x)
    row <- ending[which.max(abs(x[ending]))]
    is_sum <- isTRUE(abs(sum(x, na.rm = TRUE) / x[row] - 2) < 1e-6)
    row[is_sum && sum(x != 0, na.rm = TRUE) > 10 &&
      sum(abs(x) >= abs(x[row]), na.rm = TRUE) == 1]
  })
  for (row in unlist(c(worded, summed))) {
    stop_pacbayes(c(
      "Row {row} of the table sums up the other rows.",
      i = "Leave it out: each row must be one case."
    ))
  }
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
  marks <- c(pooling_marks, Filter(is_resample, c("id", "id2")))
  numbers <- c(".row", "rowIndex", "row_ids")
  signs <- c(
    Filter(function(name) NROW(unique(rows[[name]])) > 1, marks),
    Filter(function(name) anyDuplicated(rows[[name]]) > 0, numbers),
    if (all(is_tuned) && !"id" %in% names(rows)) ".config",
    # caret names no resample where each row was left out in turn.
    if (identical(caret_columns %in% names(rows), c(TRUE, TRUE, FALSE))) {
      "rowIndex"
    }
  )
  for (sign in signs) stop_pooled(paste("The column", quote_labels(sign)))
}

pooling_marks <- c(".config", "wflow_id", ".iter", "Resample")

caret_columns <- c("obs", "rowIndex", "Resample")

stop_pooled <- function(sign) {
  stop_pacbayes(c(
    "{sign} shows that these predictions are pooled from several resamples or
     configurations, so no one model made them.",
    i = "Give one model's predictions of a test set, as from `last_fit()`.",
    i = "`cross_vote()` certifies by cross-validation."
  ))
}
