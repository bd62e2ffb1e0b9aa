# Whether labels make sense as classes, for training and for judging.

# The training labels without unused levels, if there are classes to separate.
# `kind` is the column_kind() that they came as.
check_classes <- function(y, kind, name) {
  classes <- used_levels(y)
  if (length(classes) < 2) {
    stop_pacbayes(
      "{.val {name}} must have at least two classes, but it has only
       {.val {classes}}."
    )
  }
  if (kind %in% c("numeric", "character") && length(classes) > 10) {
    check_not_continuous(classes, length(y), kind, name)
  }
  check_limit(length(classes), "classes", name)
  warn_similar_labels(classes, name)
  warn_missing_marks(classes, name)
  if (length(classes) == nlevels(y)) y else factor(y, levels = classes)
}

# Whole numbers, or numbers read as text, can be measurements as well as labels.
check_not_continuous <- function(classes, rows, kind, name) {
  count <- length(classes)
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
  is_apart <- length(actual) > 1 && length(missed) == length(actual)
  if (is_apart || are_shifted(predicted, actual)) {
    stop_pacbayes(c(
      if (is_apart) {
        "The predictions and {.arg truth} have no label in common."
      } else {
        "Of the predictions and {.arg truth}, one counts from 0 and one from 1."
      },
      shown,
      i = "A model fitted to class codes needs {.arg truth} in those codes."
    ))
  }
  warn_pacbayes(c(
    "The predictions and {.arg truth} may be coded differently. They are matched
     by label.",
    shown
  ))
}

# Whether one side has the codes from 0 on, and the other those from 1 on.
are_shifted <- function(predicted, actual) {
  codes <- suppressWarnings(lapply(list(predicted, actual), function(labels) {
    as.double(printable(labels[!is_missing_mark(labels)]))
  }))
  if (anyNA(unlist(codes)) || any(lengths(codes) < 2)) {
    return(FALSE)
  }
  setequal(vapply(codes, min, 0), 0:1) &&
    diff(vapply(codes, max, 0)) == diff(vapply(codes, min, 0))
}

# The outcomes of the `judged` rows that a model does not know. It has the
# classes `levels`, and gave the `answers`. Of those, it may know only that all
# but the first are "the rest", and is then `is_open` to any class.
unknown_outcomes <- function(judged, levels, answers, is_open = FALSE) {
  truth <- judged$truth
  present <- used_levels(truth)
  known <- union(levels, setdiff(answers, export_marks))
  unknown <- setdiff(present, known)
  marks <- unknown[is_missing_mark(unknown)]
  if (length(marks) > 0) stop_missing_mark(marks[1], judged)
  check_spelling(present, known, setdiff(answers, present))
  check_label_overlap(known, levels(truth))
  if (!is_open) unknown
}

stop_missing_mark <- function(mark, judged) {
  rows <- (judged$kept %||% seq_along(judged$truth))[judged$truth == mark]
  more <- if (length(rows) > 3) paste(format_count(length(rows) - 3), "more")
  rows <- c(utils::head(rows, 3), more)
  # Rows that a database has counted have no numbers.
  where <- if (is.null(judged$cases)) "row{?s} {rows}" else "rows of the table"
  stop_pacbayes(c(
    paste0(
      "The outcome is {if (is_blank(mark)) 'blank' else quote_typed(mark)} in
       {cli::qty(length(rows))}", where, ". That is no class of the model."
    ),
    i = "If it is missing, make it `NA`, as with {.code read.csv(file,
         na.strings = c(\"NA\", {quote_labels(mark)}))}.",
    i = "If it is a class, give it another name."
  ))
}

# A label in another case would pass for another class. `stray` are the answers
# that no row has. Where rows and model both tell two such labels apart, as "a"
# from "A", they are meant.
check_spelling <- function(present, known, stray) {
  labels <- union(present, known)
  keys <- label_codes(label_keys(labels))
  if (anyDuplicated(keys[labels %in% intersect(present, known)])) {
    return(warn_similar_labels(present, "truth"))
  }
  twins <- labels[keys %in% keys[duplicated(keys)]]
  for (label in intersect(c(stray, setdiff(present, known)), twins)) {
    stop_pacbayes(c(
      "The {if (label %in% stray) 'prediction' else 'outcome'}
       {quote_labels(label)} is {quote_labels(setdiff(labels[keys ==
       keys[match(label, labels)]], label)[1])} but for case or spaces.",
      i = "Spell them alike, as with `tolower()` and `trimws()`. If they are two
           classes, give them names that differ by more."
    ))
  }
}

# A model that lacks the `event`, and has a `stray` label that no row has, may
# call the event by that name.
check_event_spelling <- function(event, unknown, stray) {
  if (isTRUE(event %in% unknown) && length(stray) > 0) {
    stop_pacbayes(c(
      "The model never answers {.val {event}}, but it has {.val {stray}}, which
       no row has.",
      i = "Spell the predictions as the outcomes are. If these are classes of
           their own, make the predictions a factor with every class."
    ))
  }
}

# Warns of a test set that has one class, or lacks one of the model's `levels`.
warn_absent_classes <- function(truth, levels) {
  present <- used_levels(truth)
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
