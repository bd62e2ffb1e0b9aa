#' @export
model_adapter.ksvm <- function(object, ...) { # nolint
  terms <- model_terms(object)
  x <- kernlab::xmatrix(object)
  inputs <- colnames(if (is.list(x)) x[[1]] else x)
  ask <- function(newdata, ...) {
    kernlab::predict(object, model_rows(newdata, terms, NULL, inputs), ...)
  }
  is_classifier <- endsWith(kernlab::type(object), "svc")
  classes <- if (is_classifier) kernlab::lev(object)
  adapter_fields(
    class = if (is_classifier) ask,
    prob = if (is_classifier && !is.null(kernlab::prob.model(object)[[1]])) {
      function(newdata) ask(newdata, type = "probabilities")
    },
    numeric = if (!is_classifier) ask,
    levels = if (length(classes) > 1) label_text(classes),
    n = NROW(kernlab::ymatrix(object)),
    fields = c(formula_fields(terms), list(inputs = inputs))
  )
}

package_learners$kernlab <- list(response = "factor", wants_factors = TRUE)
