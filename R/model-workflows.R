#' @export
model_adapter.workflow <- function(object, ...) { # nolint
  fit <- workflows::extract_fit_parsnip(object)
  inner <- model_adapter(fit, ...)$wrapper
  mold <- workflows::extract_mold(object)
  recipe <- mold$blueprint[["recipe"]]
  if (!is.null(recipe)) loadNamespace("recipes")
  preprocessor <- workflows::extract_preprocessor(object)
  own <- object$fit$actions$model$formula[[2]]
  response <- workflow_response(preprocessor, mold, own)
  inputs <- setdiff(
    names(mold$blueprint$ptypes$predictors), removed_columns(recipe)
  )
  forge <- function(rows) {
    hardhat::forge(row_frame(rows), mold$blueprint)$predictors
  }
  learned <- function(rows) {
    c(
      learning_steps(recipe, rows), learning_terms(preprocessor),
      inner$learned(rows)
    )
  }
  truth <- if (!is.null(response)) {
    rescale(mold$outcomes[[1]], read_scale(own)$redo)
  }
  wrapped <- wrapper_fields(
    inner$engine, function(rows) inner$prepare(forge(rows)), learned,
    processed_trace(mold$predictors, truth, forge), may_hide_rows(recipe),
    has_postprocessor = length(object$post$actions) > 0
  )
  if (!is.null(object$pre$actions$case_weights)) {
    wrapped$has_case_weights <- TRUE
  }
  if (needs_outcome(recipe)) wrapped$obstacle <- "unskipped"
  home <- if (inherits(preprocessor, "formula")) environment(preprocessor)
  tidymodel_fields(
    object, fit, wrapped, workflow_without_rows(object, inner$engine),
    list(response = response, inputs = inputs, home = home)
  )
}

workflow_without_rows <- function(object, engine) {
  object$fit$fit$fit <- lean_model(engine)
  pre <- without_rows(object$pre, 1, "case_weights")
  pre$mold <- without_rows(pre$mold, 1, c("predictors", "outcomes"))
  pre$mold["extras"] <- list(NULL)
  if (!is.null(pre$actions[["recipe"]])) {
    recipe <- pre$actions$recipe$recipe
    pre$actions$recipe$recipe <- without_rows(recipe, 1, "template")
  }
  replace(object, "pre", list(pre))
}

# `own` is the left side of the model's own formula, if it has one.
workflow_response <- function(preprocessor, mold, own) {
  outcomes <- names(mold$blueprint$ptypes$outcomes)
  response <- if (inherits(preprocessor, "formula")) {
    preprocessor[[2]]
  } else if (inherits(preprocessor, "recipe")) {
    recipe_response(mold$blueprint$recipe)
  } else if (length(outcomes) == 1) {
    as.name(outcomes)
  }
  inner <- read_scale(own)$outcome
  if (!is.call(own)) {
    response
  } else if (!is.null(response) && identical(deparse1(inner), outcomes)) {
    replace_code(own, inner, response)
  }
}

#' @export
learner_adapter.workflow <- function(learner, arguments) { # nolint
  check_learner_arguments(arguments, character())
  loadNamespace("workflows")
  list(
    fit = function(formula, data) parsnip::fit(learner, data),
    packages = c("workflows", quietly(generics::required_pkgs(learner)))
  )
}
