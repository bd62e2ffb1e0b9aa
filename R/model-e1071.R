#' @export
model_adapter.svm <- function(object, ...) { # nolint
  inputs <- colnames(object$SV)
  way <- formula_ways(object, inputs)
  answer <- way(na.action = stats::na.exclude)
  chances <- function(labels) {
    values <- attr(labels, "probabilities")
    values[, intersect(object$levels, colnames(values)), drop = FALSE]
  }
  # Types 3 and 4 are the regressions.
  is_classifier <- object$type < 3
  adapter_fields(
    class = if (is_classifier) answer, numeric = if (!is_classifier) answer,
    prob = if (is_classifier && object$compprob) {
      way(probability = TRUE, na.action = stats::na.exclude, then = chances)
    },
    levels = if (object$type < 2) label_text(object$levels),
    n = if (length(object$fitted) > 0) length(object$fitted),
    fields = formula_fields(model_terms(object), columns = inputs)
  )
}

#' @export
model_adapter.naiveBayes <- function(object, ...) { # nolint
  way <- predict_ways(object)
  adapter_fields(
    class = way(), prob = way(type = "raw"),
    levels = as.character(object$levels %||% names(object$apriori)),
    inputs = names(object$tables), n = sum(object$apriori)
  )
}

package_learners$e1071 <- list(response = "factor")
