# Responses and labels, for the bridge.

# A classifier's response as a factor, or a regression's as doubles.
read_response <- function(y, task, name) {
  if (task == "classification") {
    return(drop_blank_labels(as_labels(y, name)))
  }
  if (task == "shares") {
    y <- check_counted(as.matrix(y), name)
    return(unname(y[, 1] / rowSums(y)))
  }
  if (!(is.numeric(y) || is.logical(y)) || NCOL(y) != 1) {
    stop_not_numeric(y, "response", name)
  }
  check_finite(as.double(plain_column(y)), name)
}

check_counted <- function(y, name) {
  if (!is.numeric(y)) stop_not_numeric(y, "response", name)
  odd <- y[which(y < 0 | y > 2^53 | y != round(y))]
  if (length(odd) > 0) {
    stop_pacbayes(
      "The response {.val {name}} must hold counts, which are whole numbers from
       0 up, but it has {format(odd[1], digits = 16)}."
    )
  }
  y
}

stop_not_numeric <- function(y, role, name) {
  is_text <- is.character(y) || is.factor(y)
  stop_pacbayes(c(
    "The {role} {.val {name}} must be one numeric column, not {describe(y)}.",
    i = if (is_text) "It has values such as {.val {odd_value(unique(y))}}.",
    i = if (is_text) reading_hint
  ))
}

# Factors, strings, logicals or whole numbers as an unordered factor.
as_labels <- function(y, name) {
  if (column_kind(y) == "unusable" || NCOL(y) != 1) {
    stop_pacbayes(
      "{.val {name}} must be one column of class labels, not {describe(y)}."
    )
  }
  if (is.factor(y)) {
    if (anyNA(levels(y))) y <- factor(y, levels = levels(y))
    return(structure(as.integer(y), levels = levels(y), class = "factor"))
  }
  y <- as.vector(plain_column(y))
  values <- sort_labels(unique(y))
  if (is.double(y) && !all(is.finite(values) & values == round(values))) {
    stop_pacbayes(c(
      "{.val {name}} must hold class labels, but it is continuous or infinite.",
      i = "Use `bayes_lm()` for regression, or `factor()` for classes."
    ))
  }
  structure(match(y, values), levels = label_text(values), class = "factor")
}

# Whether `y` is numbers that could be a regression's outcomes.
may_be_measured <- function(y) {
  is.numeric(y) && NCOL(y) == 1 &&
    (has_fractions(plain_column(y)) || length(unique(y[!is.na(y)])) > 2)
}

are_class_names <- function(x) length(x) > 0 && !anyNA(x) && !anyDuplicated(x)

has_fractions <- function(x) is.double(x) && any(x != round(x), na.rm = TRUE)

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

# Labels as strings, with 100000 written alike as an integer and as a double.
label_text <- function(x) {
  if (is.integer(x) && !is.object(x)) x <- as.double(x)
  as.character(x)
}

# Labels as the codes that they stand for. R and Python count false and true as
# 0 and 1, and a column with a gap is written as 0.0 and 1.0.
label_codes <- function(labels) {
  codes <- sub("^(-?[0-9]+)[.]0+$", "\\1", printable(labels))
  flag <- match(tolower(codes), c("false", "true"))
  replace(codes, !is.na(flag), flag[!is.na(flag)] - 1)
}

# The distinct `labels` as `levels` spells them, if they have no class in common
# but stand for the same codes.
respell <- function(labels, levels) {
  if (!all(is_missing_mark(intersect(labels, levels)))) {
    return(labels)
  }
  own <- label_codes(labels)
  codes <- label_codes(levels)
  unclear <- c(NA, own[duplicated(own)], codes[duplicated(codes)])
  at <- match(own, codes, incomparables = unclear)
  replace(labels, !is.na(at), levels[at[!is.na(at)]])
}

# The `labels` of a batch, with the `classes` of earlier ones if it lacks any.
with_classes <- function(labels, classes) {
  classes <- vapply(classes, respell, "", labels, USE.NAMES = FALSE)
  if (all(classes %in% labels)) labels else union(classes, labels)
}

# The names of the columns with the `classes`' probabilities, as in tidymodels.
# `.pred_class` holds the labels, so a class of that name gains an underscore.
pred_names <- function(classes) {
  paste0(".pred_", sub("^(class_*)$", "\\1_", classes))
}

pred_classes <- function(names) {
  sub("^[.]pred_", "", sub("^([.]pred_class_*)_$", "\\1", names))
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
rows_with_response <- function(y, name, cases = NULL) {
  if (!has_missing(y)) {
    return(NULL)
  }
  kept <- which(!is.na(y))
  if (length(kept) == 0) stop_pacbayes("{.val {name}} is missing in every row.")
  inform_pacbayes(
    "Dropped {count_of(sum_cases(is.na(y), cases), 'row')} where {.val {name}}
     is missing, which leaves {format_count(sum_cases(!is.na(y), cases))}."
  )
  kept
}

sum_cases <- function(flags, cases) sum(cases[flags] %||% flags)

used_levels <- function(x) levels(x)[tabulate(x, nlevels(x)) > 0]

# Labels as a factor of `levels`, followed by any others among them.
label_factor <- function(labels, levels, is_ordered = FALSE) {
  if (is.factor(labels)) {
    used <- replace(levels(labels), tabulate(labels, nlevels(labels)) == 0, NA)
    return(label_factor(used, levels, is_ordered)[labels])
  }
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
