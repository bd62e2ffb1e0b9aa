# A model's labels beside those of the truth.

# The `model` with its answers spelled as the outcomes of the `judged` rows are.
# It gains the `columns` that it gave, and the outcomes `unknown` to it.
in_labels_of <- function(judged, model) {
  truth <- judged$truth
  if (!is.factor(truth)) {
    return(model)
  }
  model$columns <- colnames(model$predicted)
  model <- respell_model(model, levels(truth))
  answers <- given_labels(model$predicted)
  # A lone score is completed by a column for all the other classes.
  is_open <- is.matrix(model$predicted) && startsWith(answers[2], "not ") &&
    !answers[2] %in% c(levels(truth), model$levels)
  if (is_open) answers <- answers[1]
  model$unknown <- unknown_outcomes(
    judged, model$levels, answers, is_open && is.null(model$levels)
  )
  warn_absent_classes(truth, model$levels)
  model$assumptions <- c(
    model$assumptions, unknown_assumption(model$unknown, judged)
  )
  model
}

given_labels <- function(answers) colnames(answers) %||% used_levels(answers)

# An answer that marks a missing value, and is no class, becomes `NA`.
respell_model <- function(model, classes) {
  own <- union(model$levels, given_labels(model$predicted))
  check_limit(length(own), "classes", "object")
  spelled <- respell(own, classes)
  spell <- function(labels) c(spelled, labels)[match(labels, c(own, labels))]
  if (is.matrix(model$predicted)) {
    colnames(model$predicted) <- spell(colnames(model$predicted))
  } else {
    labels <- spell(levels(model$predicted))
    is_gap <- is_missing_mark(labels) & !labels %in% c(classes, model$levels)
    levels(model$predicted) <- replace(labels, is_gap, NA)
    # The predictor answers in its own spelling.
    if (!identical(spelled, own)) {
      model$predictor$levels <- respell(model$predictor$levels, own)
    }
  }
  if (!is.null(model$levels)) model$levels <- spell(model$levels)
  model
}

unknown_assumption <- function(unknown, judged) {
  if (length(unknown) > 0) {
    shown <- c(quote_typed(utils::head(unknown, 3)), "..."[length(unknown) > 3])
    paste0(
      "The model knows no class ", toString(shown), ", so such outcomes count ",
      "as errors, or with an `event` against each limit (",
      count_of(sum_cases(judged$truth %in% unknown, judged$cases), "row"), ")."
    )
  }
}
