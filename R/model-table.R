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
  for (name in names(Filter(Negate(is_numbers), columns))) {
    stop_not_numeric(columns[[name]], "prediction", name)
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
  # caret names no resample where each row was left out in turn.
  is_left_out <- all(c("obs", "rowIndex") %in% names(rows)) &&
    !"Resample" %in% names(rows)
  signs <- c(
    Filter(function(name) NROW(unique(rows[[name]])) > 1, marks),
    Filter(function(name) anyDuplicated(rows[[name]]) > 0, numbers),
    if (all(is_tuned) && !"id" %in% names(rows)) ".config",
    if (is_left_out) "rowIndex"
  )
  for (sign in signs) stop_pooled(paste("The column", quote_labels(sign)))
}

pooling_marks <- c(".config", "wflow_id", ".iter", "Resample")

stop_pooled <- function(sign) {
  stop_pacbayes(c(
    "{sign} shows that these predictions are pooled from several resamples or
     configurations, so no one model made them.",
    i = "Give one model's predictions of a test set, as from `last_fit()`.",
    i = "`cross_vote()` certifies by cross-validation."
  ))
}
