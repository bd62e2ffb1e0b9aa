# Responses and labels, for the bridge.

# A classifier's response as a factor, or a regression's as doubles.
read_response <- function(y, task, name, call) {
  if (task == "classification") {
    return(as_labels(y, name, call))
  }
  if (!(is.numeric(y) || is.logical(y)) || NCOL(y) != 1) {
    stop_pacbayes(
      c(
        "The response {.val {name}} must be one numeric column, not
         {describe(y)}.",
        i = if (is.character(y) || is.factor(y)) reading_hint
      ),
      call = call
    )
  }
  y <- as.double(y)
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
  y <- as.vector(y)
  values <- sort(unique(y))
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

# Labels as strings, with 100000 written alike as an integer and as a double.
label_text <- function(x) {
  if (is.integer(x) && !is.object(x)) x <- as.double(x)
  as.character(x)
}

# The position of each label of `x` in the strings `levels`, or `NA`.
match_labels <- function(x, levels) {
  if (is.factor(x)) {
    return(match(levels(x), levels)[as.integer(x)])
  }
  values <- unique(as.vector(x))
  found <- match(label_text(values), levels)
  found[is.na(found)] <- match(as.character(values), levels)[is.na(found)]
  found[match(x, values)]
}

# The rows that have a response, or NULL where all do.
rows_with_response <- function(y, name, call = caller_env()) {
  if (!anyNA(y)) {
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
check_classes <- function(y, name, call) {
  is_used <- tabulate(y, nlevels(y)) > 0
  classes <- levels(y)[is_used]
  if (length(classes) < 2) {
    stop_pacbayes(
      "{.val {name}} must have at least two classes, but it has only
       {.val {classes}}.",
      call = call
    )
  }
  check_limit(length(classes), "classes", name, call)
  warn_similar_labels(classes, name)
  if (all(is_used)) y else factor(y, levels = classes)
}

reading_hint <- "If it holds numbers that were read as text, see `dec` and
  `na.strings` in `?read.csv`."

# Warns of a column of labels that are mostly numbers. A factor of clean
# numbers is taken to be meant.
warn_numbers_as_text <- function(x, name, is_factor) {
  labels <- clean_text(levels(x))
  is_clean <- !is.na(suppressWarnings(as.double(labels)))
  is_numeral <- is_clean | grepl("^[-+(]?\\W?[0-9][0-9., ']*[%)]?$", labels)
  if (!any(is_numeral) || (is_factor && all(is_clean))) {
    return(invisible())
  }
  counts <- tabulate(x, length(labels))
  is_mostly <- sum(counts[is_numeral]) >= 0.8 * sum(counts) ||
    mean(is_numeral) >= 0.8
  if (!is_mostly || sum(is_numeral) < 3) {
    return(invisible())
  }
  example <- c(levels(x)[!is_clean], levels(x))[1]
  warn_pacbayes(c(
    paste(
      "Column {.val {name}} looks like numbers read as text, with values such",
      "as", escape_braces(encodeString(example, quote = "\"")),
      "in it. It is used as a factor."
    ),
    i = reading_hint
  ))
}

warn_similar_labels <- function(labels, name) {
  keys <- gsub("[[:space:]\u00a0]+", "", clean_text(labels))
  keys <- tolower(keys)
  twin <- anyDuplicated(keys)
  if (twin > 0) {
    warn_pacbayes(c(
      "Column {.val {name}} has labels that differ only by case or spaces:
       {.val {labels[keys %in% keys[twin]]}}.",
      i = "They count as different. `trimws()` and `tolower()` merge them."
    ))
  }
}

# Text that is safe to match against, whatever bytes it held.
clean_text <- function(x) {
  trimws(iconv(enc2utf8(x), "UTF-8", "UTF-8", sub = "byte"))
}

escape_braces <- function(x) gsub("([{}])", "\\1\\1", x)
