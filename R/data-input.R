# The shape of what the user gave, for the bridge.

# A plain data frame, or a numeric matrix where `keep_matrix` allows it.
check_data <- function(data, keep_matrix = FALSE, arg = caller_arg(data)) {
  check_given(data, arg)
  force(arg)
  if (is.matrix(data) && is.atomic(data)) {
    if (keep_matrix && is.numeric(data)) {
      return(data)
    }
    data <- as.data.frame(data, stringsAsFactors = FALSE)
  }
  if (!is.data.frame(data)) stop_argument(arg, "a data frame or a matrix", data)
  check_limit(nrow(data), "rows", arg)
  new_data_frame(as.list(data), nrow(data))
}

check_has_rows <- function(data, arg) {
  if (nrow(data) == 0) stop_pacbayes("{.arg {arg}} has no rows.")
  invisible(data)
}

check_unique_names <- function(names, used, arg) {
  twice <- intersect(names[duplicated(names)], used)
  if (length(twice) > 0) {
    stop_pacbayes(
      "{.arg {arg}} has more than one column called {.val {twice}}."
    )
  }
}

# The columns that the model needs: by name, or by position if training gave
# them none.
select_inputs <- function(data, blueprint, arg) {
  inputs <- blueprint[["inputs"]]
  if (is.null(inputs)) {
    width <- length(blueprint$columns$name)
    if (ncol(data) != width) {
      stop_pacbayes(
        "{.arg {arg}} must have {width} column{?s}, not {ncol(data)}."
      )
    }
    return(data)
  }
  if (identical(colnames(data), inputs)) {
    return(data)
  }
  lost <- setdiff(inputs, colnames(data))
  if (length(lost) > 0) stop_lost_columns(lost, colnames(data), arg)
  check_unique_names(colnames(data), inputs, arg)
  data[, match(inputs, colnames(data)), drop = FALSE]
}

# A bare vector as rows of `width` columns: one column, or else the one row that
# `x[i, ]` leaves of a matrix. Anything else is returned as it is.
as_rows <- function(x, width = 1, name = "x1") {
  if (is.null(x) || !is.atomic(x) || !is.null(dim(x))) {
    return(x)
  }
  if (width == 1) {
    return(new_data_frame(stats::setNames(list(x), name), length(x)))
  }
  if (length(x) == width && is.numeric(x)) t(x) else x
}

check_formula <- function(formula) {
  check_given(formula)
  if (!inherits(formula, "formula") || !is.call(formula) ||
    length(formula) != 3) {
    stop_argument("formula", "a formula like `y ~ x`", formula)
  }
}

check_y <- function(y, rows) {
  check_given(y)
  if (is.data.frame(y) && ncol(y) == 1) y <- y[[1]]
  check_one_per_row(y, rows, "y")
  y
}

check_one_per_row <- function(y, rows, name) {
  if (NROW(y) != rows) {
    stop_pacbayes(
      "The response {.val {name}} must have one value for each of the {rows}
       row{?s}, not {NROW(y)}."
    )
  }
}

stop_lost_columns <- function(lost, names, arg) {
  stop_pacbayes(c(
    "{.arg {arg}} lacks {cli::qty(lost)}the column{?s} {.val {lost}}.",
    i = if (length(names) > 0) "{column_hint(lost, names)}"
  ))
}

# A plain sentence on what a table with these `names` has in place of `lost`.
column_hint <- function(lost, names) {
  listed <- function(x) toString(quote_labels(x))
  near <- names[label_keys(names) %in% label_keys(lost)]
  if (length(near) > 0) {
    return(paste0("It has ", listed(near), "."))
  }
  if (length(names) != 1) {
    return(paste0(
      "Its first columns are ", listed(utils::head(names, 4)), ".",
      # What read.csv() and readr call the empty cells beside a title.
      if (isTRUE(printable(names[2]) %in% c("X", "...2", ""))) {
        " If a title stands above the header, see `skip` in `?read.csv`."
      }
    ))
  }
  paste0(
    "Its only column is ", listed(names), ".",
    if (grepl(".+[.;\t|].+", printable(names))) {
      " If it was read from a file, see `sep` and `skip` in `?read.csv`."
    }
  )
}
