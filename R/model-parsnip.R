#' @export
model_adapter.model_fit <- function(object, ...) { # nolint
  engine <- read_adapter(object$fit, list(...))
  terms <- object$preproc$terms
  tidymodel_fields(
    object, object,
    wrapper_fields(
      engine, function(rows) parsnip::prepare_data(object, rows),
      function(rows) learning_terms(terms)
    ),
    model = replace(object, "fit", list(lean_model(engine))),
    formula_fields(terms), engine[c("response", "home", "inputs")]
  )
}

# The fields of an `object` that predicts as parsnip does, by its parsnip `fit`.
# That knows nothing of the settings that the engine was read at. `wrapped` is
# from wrapper_fields(), and `...` are lists of further fields.
tidymodel_fields <- function(object, fit, wrapped, model, ...) {
  is_classifier <- fit$spec$mode == "classification"
  if (fit$spec$mode == "censored regression") wrapped$obstacle <- "censored"
  wrapper <- wrapped$wrapper
  way <- function(type) {
    if (length(wrapper$engine$arguments) > 0) {
      return(function(x) wrapper$engine$predict(wrapper$prepare(x), type))
    }
    function(newdata) predict(object, newdata, type = type)
  }
  adapter_fields(
    class = if (is_classifier) way("class"),
    prob = if (is_classifier && !is.null(fit$spec$method$pred$prob)) {
      function(newdata) strip_pred(as.matrix(way("prob")(newdata)))
    },
    numeric = if (!is_classifier) way("numeric"), model = model,
    levels = fit[["lvl"]], is_ordered = fit[["ordered"]],
    fields = c(wrapped, ...)
  )
}

learning_terms <- function(formula) {
  variables <- if (inherits(formula, "formula")) {
    term_variables(stats::terms(formula, allowDotAsName = TRUE))
  }
  vapply(Filter(\(x) !is_rowwise(x, list()), variables), deparse1, "")
}

#' @export
learner_adapter.model_spec <- function(learner, arguments) { # nolint
  check_learner_arguments(arguments, c("weights", "case_weights"))
  fit <- function(formula, data, weights = NULL, case_weights = weights) {
    if (!is.null(case_weights) && !hardhat::is_case_weights(case_weights)) {
      case_weights <- hardhat::importance_weights(case_weights)
    }
    parsnip::fit(learner, formula, data, case_weights = case_weights)
  }
  list(
    fit = fit, wants_factors = TRUE,
    packages = quietly(generics::required_pkgs(learner)),
    response = if (learner$mode != "regression") "factor"
  )
}
