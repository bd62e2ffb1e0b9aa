#' @export
model_adapter.train <- function(object, ...) { # nolint
  is_classifier <- object$modelType == "Classification"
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
  if (is.name(fields$response) && any(is_outcome)) {
    colnames(rows)[is_outcome] <- as.character(fields$response)
  }
  way <- function(type) function(newdata) predict(object, newdata, type = type)
  new_adapter(
    class = if (is_classifier) way("raw"),
    prob = if (is_classifier && !is.null(object$modelInfo$prob)) {
      function(newdata) as.matrix(way("prob")(newdata))
    },
    numeric = if (!is_classifier) way("raw"),
    levels = if (is_classifier) as.character(object$levels),
    is_ordered = attr(object$levels, "ordered"),
    training_rows = rows, n = nrow(rows),
    fields = c(fields, list(inputs = inputs))
  )
}

#' @export
package_learner.caret <- function(package, names, arguments) { # nolint
  list(response = "factor", wants_factors = TRUE)
}
