#' Certify a parsnip fit, a workflow or a last fit
#'
#' How [certify()] treats the fits of tidymodels. Give the rows as you would to
#' `fit()` and `predict()`, before any preprocessing. A result of
#' `tune::last_fit()` needs no rows: its workflow is judged on its test set.
#'
#' On `newdata`, every engine and recipe can have any [metric()]. The engines
#' `"ranger"`, `"randomForest"` and `"pacbayes"` also have all the certificates
#' of [certify_forest] and [certify_adaboost]. For out-of-bag rows, use
#' `parsnip::set_engine("ranger", keep.inbag = TRUE)`. The engines `"glm"` and
#' `"lm"` have those of [certify_linear].
#'
#' The outcomes are read from your rows, and a logarithm or a root of them is
#' undone: see [certify_scale]. If any other step of the recipe may change them,
#' give `truth`, as the model should predict it. A recipe that reorders new
#' rows, as `step_arrange()` does, is refused. With a `last_fit()`, a
#' `predictor` is handed its workflow.
#'
#' @section Recipes that learn:
#' A recipe is part of the model. If it learned from the training rows, as
#' `step_normalize()` and the imputation steps do, then no tree is independent
#' of any of them, and `data` is refused. The same goes for `poly()` or
#' `scale()` in a formula. Use `newdata`, or fit the whole workflow inside
#' [cross_vote()].
#'
#' These steps are known to learn nothing: `r toString(rowwise_steps)`. So are
#' `step_dummy()` on factors, and `step_mutate()` with plain arithmetic. Any
#' other step, and any with `skip = TRUE`, is taken to learn. So is the encoding
#' of a column in which some label occurs just once.
#'
#' `data` is also refused if a step or a term turned a complete row into one
#' with `NA`, as a logarithm does with a negative number, and the engine left
#' that row out.
#'
#' @inheritSection certify Assumptions
#' @seealso [parsnip_engine]
#' @examplesIf rlang::is_installed(c("parsnip", "workflows", "recipes"))
#' set.seed(1)
#' is_train <- runif(150) < 0.6
#' recipe <- recipes::recipe(Species ~ ., iris) |>
#'   recipes::step_normalize(recipes::all_predictors())
#' model <- parsnip::boost_tree("classification", "pacbayes", trees = 20)
#' fit <- parsnip::fit(workflows::workflow(recipe, model), iris[is_train, ])
#' certify(fit, newdata = iris[!is_train, ])
#' @name certify_tidymodels
NULL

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
  if (!inherits(formula, "formula")) {
    return(character())
  }
  terms <- stats::terms(formula, allowDotAsName = TRUE)
  variables <- term_variables(terms)
  is_learned <- !vapply(variables, is_rowwise, TRUE, list())
  vapply(variables[is_learned], deparse1, "")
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
