#' @export
model_adapter.nnet <- function(object, ...) { # nolint
  outputs <- object$fitted.values
  # A fit to `x, y` has the columns of `y` as classes, or else 0 and 1.
  is_coded <- object$softmax || object$entropy
  classes <- object[["lev"]] %||% if (NCOL(outputs) == 1) {
    if (is_coded) c("0", "1")
  } else {
    colnames(outputs)
  }
  terms <- model_terms(object)
  ask <- function(newdata, type) {
    predict(object, model_rows(newdata, terms, object$xlevels, NULL), type)
  }
  raw <- if (inherits(object, "multinom")) "probs" else "raw"
  adapter_fields(
    class = if (!is.null(object[["lev"]])) {
      function(newdata) factor(ask(newdata, "class"), classes)
    },
    prob = chances_of(function(newdata) ask(newdata, raw), classes),
    numeric = if (is.null(classes)) function(newdata) ask(newdata, raw),
    levels = classes, n = NROW(outputs),
    fields = formula_fields(terms, object[["model"]])
  )
}

package_learners$nnet <- list(response = "factor")
