#' @export
model_adapter.rpart <- function(object, ...) { # nolint
  classes <- attr(object, "ylevels")
  # Surrogate splits route a row whose label is blanked.
  way <- formula_ways(object, levels = attr(object, "xlevels"))
  is_classifier <- !is.null(classes)
  adapter_fields(
    class = if (is_classifier) way(type = "class"),
    prob = if (is_classifier) way(type = "prob"),
    numeric = if (!is_classifier) way(type = "vector"),
    obstacle = first_obstacle(
      censored = object$method == "exp", offset = has_offset(object)
    ),
    levels = classes, n = length(object$where), takes_new_labels = TRUE,
    outcomes = if (is_classifier) classes[object[["y"]]],
    is_ordered = attr(object$terms, "dataClasses")[[1]] == "ordered",
    fields = formula_fields(object$terms, object[["model"]])
  )
}

package_learners$rpart <- list(response = "factor", is_strict = TRUE)
