#' @export
model_adapter.train <- function(object, ...) { # nolint
  is_classifier <- object$modelType == "Classification"
  has_chances <- is_classifier && !is.null(object$modelInfo$prob)
  recipe <- object[["recipe"]]
  fields <- if (is.null(recipe)) {
    formula_fields(object[["terms"]])
  } else {
    list(response = recipe_response(recipe))
  }
  # It keeps the rows that `subset` left out too.
  rows <- if (is.null(object$call$subset)) object[["trainingData"]]
  is_outcome <- colnames(rows) == ".outcome"
  inputs <- if (any(is_outcome)) colnames(rows)[!is_outcome]
  # The column is as it came, before any transformation.
  outcome <- if (is.name(fields$response)) fields$response
  outcome <- outcome %||% read_scale(fields$response)$outcome
  if (is.name(outcome) && any(is_outcome)) {
    colnames(rows)[is_outcome] <- as.character(outcome)
  }
  way <- predict_ways(object)
  adapter_fields(
    class = if (is_classifier) way(type = "raw"),
    prob = if (has_chances) way(type = "prob", then = as.matrix),
    numeric = if (!is_classifier) way(type = "raw"),
    levels = if (is_classifier) as.character(object$levels),
    is_ordered = attr(object$levels, "ordered"),
    training_rows = rows, n = nrow(rows), model = caret_without_rows(object),
    fields = c(fields, list(inputs = inputs))
  )
}

caret_without_rows <- function(object) {
  n <- max(NROW(object[["trainingData"]]), 2)
  if (is.list(object$finalModel)) {
    object$finalModel <- without_rows(object$finalModel, n)
    if (inherits(object$finalModel, "gbm")) object$finalModel$data <- NULL
  }
  if (!is.null(object[["recipe"]])) {
    object$recipe <- without_rows(object$recipe, 1, "template")
  }
  without_rows(object, 1, c("trainingData", "pred"))
}

#' @export
model_adapter.knn3 <- function(object, ...) { # nolint
  inputs <- colnames(object$learn$X)
  way <- formula_ways(object, inputs)
  adapter_fields(
    class = way("class"), prob = way("prob"), levels = levels(object$learn$y),
    n = length(object$learn$y), model = object,
    fields = formula_fields(model_terms(object), columns = inputs)
  )
}

package_learners$caret <- list(response = "factor", wants_factors = TRUE)
