#' @export
model_adapter.svm <- function(object, ...) { # nolint
  terms <- model_terms(object)
  inputs <- colnames(object$SV)
  ask <- function(newdata, ...) {
    rows <- model_rows(newdata, terms, object$xlevels, inputs)
    predict(object, rows, ..., na.action = stats::na.exclude)
  }
  # Types 3 and 4 are the regressions.
  is_classifier <- object$type < 3
  adapter_fields(
    class = if (is_classifier) ask,
    prob = if (is_classifier && object$compprob) {
      function(newdata) {
        values <- attr(ask(newdata, probability = TRUE), "probabilities")
        values[, intersect(object$levels, colnames(values)), drop = FALSE]
      }
    },
    numeric = if (!is_classifier) ask,
    levels = if (object$type < 2) label_text(object$levels),
    n = if (length(object$fitted) > 0) length(object$fitted),
    fields = c(formula_fields(terms), list(inputs = inputs))
  )
}

#' @export
model_adapter.naiveBayes <- function(object, ...) { # nolint
  adapter_fields(
    class = function(newdata) predict(object, newdata),
    prob = function(newdata) predict(object, newdata, type = "raw"),
    levels = as.character(object$levels %||% names(object$apriori)),
    inputs = names(object$tables), n = sum(object$apriori)
  )
}

package_learners$e1071 <- list(response = "factor")
