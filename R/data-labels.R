# Responses and labels, for the bridge.

# A classifier's response as a factor, or a regression's as doubles.
read_response <- function(y, task, name, call) {
  if (task == "classification") {
    return(drop_blank_labels(as_labels(y, name, call)))
  }
  if (!(is.numeric(y) || is.logical(y)) || NCOL(y) != 1) {
    is_text <- is.character(y) || is.factor(y)
    stop_pacbayes(
      c(
        "The response {.val {name}} must be one numeric column, not
         {describe(y)}.",
        i = if (is_text) "It has values such as {.val {odd_value(unique(y))}}.",
        i = if (is_text) reading_hint
      ),
      call = call
    )
  }
  y <- as.double(plain_column(y))
  check_finite(y, name, call)
  y
}

# Factors, strings, logicals or whole numbers as an unordered factor.
as_labels <- function(y, name, call = caller_env()) {
  if (column_kind(y) == "unusable" || NCOL(y) != 1) {
    stop_pacbayes(
      "{.val {name}} must be one column of class labels, not {describe(y)}.",
      call = call
    )
  }
  if (is.factor(y)) {
    if (anyNA(levels(y))) y <- factor(y, levels = levels(y))
    return(structure(as.integer(y), levels = levels(y), class = "factor"))
  }
  y <- as.vector(plain_column(y))
  values <- sort_labels(unique(y))
  if (is.double(y) && !all(is.finite(values) & values == round(values))) {
    stop_pacbayes(
      c(
        "{.val {name}} must hold class labels, but it is continuous or
         infinite.",
        i = "Use `bayes_lm()` for regression, or `factor()` for classes."
      ),
      call = call
    )
  }
  structure(match(y, values), levels = label_text(values), class = "factor")
}

# As sort(), which can fail on strings that are not valid in their encoding.
sort_labels <- function(x) {
  if (is.character(x)) x[order(printable(x), na.last = NA)] else sort(x)
}

# read.csv() gives an empty cell in a column of text as "", not as `NA`.
is_blank <- function(labels) grepl("^[ \t]*$", labels, useBytes = TRUE)

drop_blank_labels <- function(y) {
  are_blank <- is_blank(levels(y))
  if (any(are_blank)) factor(y, levels(y)[!are_blank]) else y
}

# Someone else's model may have learned the blank as a class, so its rows stay.
warn_blank_labels <- function(y) {
  blanks <- sum(tabulate(y, nlevels(y))[is_blank(levels(y))])
  if (blanks > 0) {
    warn_pacbayes(c(
      "{blanks} label{?s} {?is/are} blank, which counts as a class of its own.",
      i = "If blank means missing, see `na.strings` in `?read.csv`."
    ))
  }
}

# Labels as strings, with 100000 written alike as an integer and as a double.
label_text <- function(x) {
  if (is.integer(x) && !is.object(x)) x <- as.double(x)
  as.character(x)
}

# The position of each label of `x` in the strings `levels`, or `NA`.
match_labels <- function(x, levels) {
  if (is.factor(x)) {
    if (identical(levels(x), levels)) {
      return(as.integer(x))
    }
    return(match(levels(x), levels)[as.integer(x)])
  }
  values <- unique(as.vector(x))
  found <- match(label_text(values), levels)
  if (!is.character(values) && anyNA(found[!is.na(values)])) {
    found[is.na(found)] <- match_parsed(values[is.na(found)], levels)
  }
  found[match(x, values)]
}

# A file with few rows can have labels such as "F" or "01" read as FALSE or 1.
# They match the one level that would be read so.
match_parsed <- function(values, levels) {
  parsed <- suppressWarnings(as.vector(printable(levels), mode(values)))
  match(values, parsed, incomparables = c(NA, parsed[duplicated(parsed)]))
}

# The rows that have a response, or NULL where all do.
rows_with_response <- function(y, name, call = caller_env()) {
  if (!has_missing(y)) {
    return(NULL)
  }
  kept <- which(!is.na(y))
  if (length(kept) == 0) {
    stop_pacbayes("{.val {name}} is missing in every row.", call = call)
  }
  inform_pacbayes(
    "Dropped {length(y) - length(kept)} row{?s} where {.val {name}} is missing,
     which leaves {length(kept)}."
  )
  kept
}

# The training labels without unused levels, if there are classes to separate.
# `kind` is the column_kind() that they came as.
check_classes <- function(y, kind, name, call) {
  is_used <- tabulate(y, nlevels(y)) > 0
  classes <- levels(y)[is_used]
  if (length(classes) < 2) {
    stop_pacbayes(
      "{.val {name}} must have at least two classes, but it has only
       {.val {classes}}.",
      call = call
    )
  }
  if (kind %in% c("numeric", "character")) {
    check_not_continuous(classes, length(y), kind, name, call)
  }
  check_limit(length(classes), "classes", name, call)
  warn_similar_labels(classes, name)
  warn_missing_marks(classes, name)
  if (all(is_used)) y else factor(y, levels = classes)
}

# Whole numbers, or numbers read as text, can be measurements as well as labels.
check_not_continuous <- function(classes, rows, kind, name, call) {
  count <- length(classes)
  if (count <= 10) {
    return(invisible())
  }
  is_numeral <- kind == "numeric" ||
    mean(grepl(numeral_pattern, label_keys(classes), perl = TRUE)) >= 0.8
  message <- c(
    "{.val {name}} must hold class labels, but it looks continuous: it has
     {count} different numbers in {rows} rows.",
    i = if (kind == "character") {
      "It is text, with values such as {.val {odd_value(classes)}}."
    },
    i = "Use `bayes_lm()` for regression, or `factor()` for classes."
  )
  if (is_numeral && count > rows / 2) stop_pacbayes(message, call = call)
  if (is_numeral && count > 30) {
    warn_pacbayes(message, cause = paste("many classes in", name))
  }
}

# Predictions that are coded otherwise than the truth would all count as errors,
# or worse, some would count as right by accident.
check_label_overlap <- function(predicted, actual, call) {
  predicted <- predicted[!is.na(predicted)]
  stray <- setdiff(predicted, actual)
  missed <- setdiff(actual, predicted)
  if (length(stray) == 0 || length(missed) == 0) {
    return(invisible())
  }
  shown <- c(
    i = "Predicted: {.val {utils::head(predicted, 8)}}.",
    i = "True: {.val {utils::head(actual, 8)}}."
  )
  if (length(actual) > 1 && length(missed) == length(actual)) {
    stop_pacbayes(
      c(
        "The predictions and {.arg truth} have no label in common.", shown,
        i = "A model fitted to class codes needs {.arg truth} in those codes."
      ),
      call = call
    )
  }
  warn_pacbayes(c(
    "The predictions and {.arg truth} may be coded differently. They are matched
     by label.",
    shown
  ))
}

# Strings as a factor of `levels`, followed by any others among them.
label_factor <- function(labels, levels, is_ordered = FALSE) {
  factor(
    labels, unique(c(levels, sort(setdiff(labels, levels)))),
    ordered = isTRUE(is_ordered)
  )
}

# For each column of labels, how many rows are the only one with their label.
count_lone_labels <- function(columns) {
  vapply(columns, function(x) {
    sum(tabulate(match(x, unique(x), incomparables = NA)) == 1)
  }, 0)
}
