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
  way <- formula_ways(object)
  raw <- way(if (inherits(object, "multinom")) "probs" else "raw")
  label <- way("class", then = function(labels) factor(labels, classes))
  adapter_fields(
    class = if (!is.null(object[["lev"]])) label,
    prob = chances_of(raw, classes), numeric = if (is.null(classes)) raw,
    levels = classes, n = NROW(outputs),
    fields = formula_fields(model_terms(object), object[["model"]])
  )
}

package_learners$nnet <- list(response = "factor")
