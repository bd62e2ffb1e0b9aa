#' @export
model_adapter.ksvm <- function(object, ...) { # nolint
  x <- kernlab::xmatrix(object)
  inputs <- colnames(if (is.list(x)) x[[1]] else x)
  way <- formula_ways(object, inputs, NULL, generic = kernlab::predict)
  is_classifier <- endsWith(kernlab::type(object), "svc")
  has_chances <- is_classifier && !is.null(kernlab::prob.model(object)[[1]])
  classes <- if (is_classifier) kernlab::lev(object)
  adapter_fields(
    class = if (is_classifier) way(), numeric = if (!is_classifier) way(),
    prob = if (has_chances) way(type = "probabilities"),
    levels = if (length(classes) > 1) label_text(classes),
    n = NROW(kernlab::ymatrix(object)),
    fields = formula_fields(model_terms(object), columns = inputs)
  )
}

package_learners$kernlab <- list(response = "factor", wants_factors = TRUE)
