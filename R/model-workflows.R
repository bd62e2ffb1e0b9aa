#' @export
model_adapter.workflow <- function(object, ...) { # nolint
  loadNamespace("workflows")
  fit <- workflows::extract_fit_parsnip(object)
  inner <- model_adapter(fit, ...)
  mold <- workflows::extract_mold(object)
  recipe <- mold$blueprint[["recipe"]]
  if (!is.null(recipe)) loadNamespace("recipes")
  preprocessor <- workflows::extract_preprocessor(object)
  response <- workflow_response(object, preprocessor, mold)
  inputs <- setdiff(
    names(mold$blueprint$ptypes$predictors), removed_columns(recipe)
  )
  forge <- function(rows) {
    hardhat::forge(row_frame(rows), mold$blueprint)$predictors
  }
  tidymodel_adapter(
    object, fit,
    # After a postprocessor, the engine's predictions are not the user's.
    engine = if (length(object$post$actions) == 0) inner$engine,
    has_settings = ...length() > 0, response = response, inputs = inputs,
    # Rows that were given to the engine have missed the preprocessing.
    records = inner$engine$outside_records,
    home = if (inherits(preprocessor, "formula")) environment(preprocessor),
    processed = list(
      rows = mold$predictors, truth = if (!is.null(response)) mold$outcomes[[1]]
    ),
    process = forge, is_partial = may_hide_rows(recipe),
    prepare = function(rows) inner$prepare(forge(rows)),
    check_training = function(rows, call) {
      learned <- c(
        learning_steps(recipe, rows), learning_terms(preprocessor),
        learning_terms(fit$preproc$terms)
      )
      check_preprocessing(object, learned, inputs, rows, call)
    }
  )
}

workflow_response <- function(object, preprocessor, mold) {
  # The model's own formula may transform the outcome once more.
  own <- object$fit$actions$model$formula
  outcomes <- names(mold$blueprint$ptypes$outcomes)
  if (!is.null(own) && !is.name(own[[2]])) {
    NULL
  } else if (inherits(preprocessor, "formula")) {
    preprocessor[[2]]
  } else if (inherits(preprocessor, "recipe")) {
    recipe_response(mold$blueprint$recipe)
  } else if (length(outcomes) == 1) {
    as.name(outcomes)
  }
}

#' @export
learner_adapter.workflow <- function(learner, arguments, call) { # nolint
  check_learner_arguments(arguments, character(), call)
  list(fit = function(formula, data) parsnip::fit(learner, data))
}
