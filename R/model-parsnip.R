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
#' The outcomes are read from your rows. If a step of the recipe may change
#' them, give `truth`, as the model should predict it. A recipe that reorders
#' new rows, as `step_arrange()` does, is refused.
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
  loadNamespace("parsnip")
  engine <- read_adapter(object$fit, list(...), NULL)
  terms <- object$preproc$terms
  fields <- c(formula_fields(terms), engine[c("response", "home", "inputs")])
  tidymodel_adapter(
    object, object,
    engine = engine, has_settings = ...length() > 0, fields = fields,
    prepare = function(rows) parsnip::prepare_data(object, rows),
    check_training = function(rows, call) {
      learned <- learning_terms(terms)
      check_preprocessing(object, learned, fields$inputs, rows, call)
    }
  )
}

# The adapter of an `object` that predicts as parsnip does, by its parsnip
# `fit`. That knows nothing of the settings that the `engine` may have been read
# at. `...` are further fields.
tidymodel_adapter <- function(object, fit, engine, has_settings, prepare,
                              ...) {
  mode <- fit$spec$mode
  is_classifier <- mode == "classification"
  way <- function(type) function(newdata) predict(object, newdata, type = type)
  new_adapter(
    class = if (is_classifier) way("class"),
    prob = if (has_settings && !is.null(engine$route)) {
      function(newdata) engine$predict(prepare(newdata), "prob")
    } else if (is_classifier && !is.null(fit$spec$method$pred$prob)) {
      function(newdata) strip_pred(as.matrix(way("prob")(newdata)))
    },
    numeric = if (!is_classifier) way("numeric"),
    levels = fit[["lvl"]], is_ordered = fit[["ordered"]], engine = engine,
    settings = if (!is.null(engine$route)) engine$settings, n = engine$n,
    n_earlier = engine$n_earlier, prepare = prepare, ...
  )
}

# Refuses training `rows` as judges of the engine if what comes before it may
# have learned from them. `learned` names the steps and terms that may have, and
# `inputs` the columns that they start from.
check_preprocessing <- function(object, learned, inputs, rows, call) {
  if (length(learned) > 0) {
    stop_pacbayes(
      c(
        "The preprocessing may have learned from the training rows, in
         {.code {learned}}, so those rows cannot judge the model.",
        i = "Use `certify(fit, newdata = )` on rows it has never seen, or fit
             the whole workflow inside `cross_vote()`."
      ),
      class = "pacbayes_seen_rows", call = call
    )
  }
  adapter <- read_adapter(object, call = call)
  prepared <- prepare_rows(adapter, rows, call)
  check_encoded_labels(hashable_columns(rows, inputs), prepared, call)
  # parsnip names these only if it was given case weights.
  given <- names(call_arguments(adapter$engine$model))
  is_weighted <- any(c("case.weights", "weights") %in% given)
  if (is_weighted && is.null(adapter$engine$linear)) {
    refuse_out_of_bag("its bags were drawn by case weights", call)
  }
}

# A forest pays for its own rare labels, but cannot see those behind indicator
# columns or a recipe's coding.
check_encoded_labels <- function(columns, prepared, call) {
  hidden <- encoded_labels(columns, prepared)
  lone <- hidden[count_lone_labels(columns[hidden]) > 0]
  if (length(lone) > 0) {
    stop_pacbayes(
      c(
        "Some labels of {.val {lone}} occur just once, so the preprocessing has
         learned its coding from the rows that would judge the model.",
        i = "Give the engine the factor itself, merge its rare labels, or use
             `certify(fit, newdata = )`."
      ),
      class = "pacbayes_seen_rows", call = call
    )
  }
}

# The names of the `columns` of labels that are no longer such when `prepared`.
encoded_labels <- function(columns, prepared) {
  label_names <- function(rows) {
    is_labels <- function(x) is.factor(x) || is.character(x)
    if (is.data.frame(rows)) names(Filter(is_labels, rows))
  }
  setdiff(label_names(columns), label_names(prepared))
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
learner_adapter.model_spec <- function(learner, arguments, call) { # nolint
  check_learner_arguments(arguments, c("weights", "case_weights"), call)
  fit <- function(formula, data, weights = NULL, case_weights = weights) {
    if (!is.null(case_weights) && !hardhat::is_case_weights(case_weights)) {
      case_weights <- hardhat::importance_weights(case_weights)
    }
    parsnip::fit(learner, formula, data, case_weights = case_weights)
  }
  list(
    fit = fit, wants_factors = TRUE,
    response = if (learner$mode != "regression") "factor"
  )
}
