# Whether labels make sense as classes, for training and for judging.

# The training labels without unused levels, if there are classes to separate.
# `kind` is the column_kind() that they came as.
check_classes <- function(y, kind, name) {
  is_used <- tabulate(y, nlevels(y)) > 0
  classes <- levels(y)[is_used]
  if (length(classes) < 2) {
    stop_pacbayes(
      "{.val {name}} must have at least two classes, but it has only
       {.val {classes}}."
    )
  }
  if (kind %in% c("numeric", "character")) {
    check_not_continuous(classes, length(y), kind, name)
  }
  check_limit(length(classes), "classes", name)
  warn_similar_labels(classes, name)
  warn_missing_marks(classes, name)
  if (all(is_used)) y else factor(y, levels = classes)
}

# Whole numbers, or numbers read as text, can be measurements as well as labels.
check_not_continuous <- function(classes, rows, kind, name) {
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
    i = "Use `factor()` for classes. For regression, use `bayes_lm()`, or
         `as.numeric()` in the formula of `cross_vote()`."
  )
  if (is_numeral && count > rows / 2) stop_pacbayes(message)
  if (is_numeral && count > 30) {
    warn_pacbayes(message, cause = paste("many classes in", name))
  }
}

# Predictions that are coded otherwise than the truth would all count as errors,
# or worse, some would count as right by accident.
check_label_overlap <- function(predicted, actual) {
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
    stop_pacbayes(c(
      "The predictions and {.arg truth} have no label in common.", shown,
      i = "A model fitted to class codes needs {.arg truth} in those codes."
    ))
  }
  warn_pacbayes(c(
    "The predictions and {.arg truth} may be coded differently. They are matched
     by label.",
    shown
  ))
}

# Warns of a test set that has one class, or lacks one of the model's `levels`.
warn_absent_classes <- function(truth, levels) {
  present <- levels(truth)[tabulate(truth, nlevels(truth)) > 0]
  absent <- setdiff(levels, present)
  if (length(absent) > 0 || length(present) == 1) {
    warn_pacbayes(c(
      if (length(present) == 1) {
        "All these rows have the one class {.val {present}}."
      } else {
        "These rows lack {cli::qty(absent)}the class{?es} {.val {absent}}."
      },
      i = "The certificate says nothing of how the model does on a class that
           they lack, and holds only if they are a random sample."
    ), class = "pacbayes_absent_class", cause = "absent class")
  }
}
