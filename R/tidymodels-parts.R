# What is inside a parsnip fit or a workflow, and how rows get to its engine.

# A new R process must load these to find the object's methods.
load_tidymodels <- function(object) {
  is_workflow <- inherits(object, "workflow")
  has_recipe <- is_workflow && "recipe" %in% names(object$pre$actions)
  loadNamespace("parsnip")
  if (is_workflow) loadNamespace("workflows")
  if (has_recipe) loadNamespace("recipes")
}

# The parsnip `fit`, its `engine`'s fit, and whether that engine `is_open`: one
# that certify() knows, with nothing between it and the user's predictions.
tidymodel_parts <- function(object, call) {
  with_context(
    {
      load_tidymodels(object)
      is_workflow <- inherits(object, "workflow")
      fit <- if (is_workflow) workflows::extract_fit_parsnip(object) else object
      mode <- fit$spec$mode
      is_postprocessed <- is_workflow && length(object$post$actions) > 0
    },
    "`object` must be a fitted parsnip model or workflow.",
    call
  )
  if (!identical(mode, "classification")) {
    stop_pacbayes(
      c(
        "{.arg object} must be a classifier, but its mode is {describe(mode)}.",
        i = "For regression, see `bayes_lm()`."
      ),
      call = call
    )
  }
  known <- c("ranger", "randomForest", "pacbayes_adaboost")
  list(
    fit = fit, engine = fit$fit,
    is_open = inherits(fit$fit, known) && !is_postprocessed
  )
}

forge_rows <- function(workflow, rows, outcomes = FALSE) {
  blueprint <- workflows::extract_mold(workflow)$blueprint
  hardhat::forge(rows, blueprint, outcomes = outcomes)
}

# The columns that preprocessing starts from, except those that it only removes.
predictor_names <- function(object) {
  if (!inherits(object, "workflow")) {
    return(variable_names(object$preproc$terms[[3]]))
  }
  blueprint <- workflows::extract_mold(object)$blueprint
  removed <- lapply(blueprint$recipe$steps, function(step) {
    if (inherits(step, "step_rm")) step$removals
  })
  setdiff(names(blueprint$ptypes$predictors), unlist(removed))
}

# The rows as the engine gets them.
engine_rows <- function(object, rows, call) {
  fit <- tidymodel_parts(object, call)$fit
  prepared <- with_context(
    {
      is_workflow <- inherits(object, "workflow")
      forged <- if (is_workflow) forge_rows(object, rows)$predictors else rows
      parsnip::prepare_data(fit, forged)
    },
    "The rows could not be preprocessed.",
    call
  )
  check_row_count(prepared, rows, call)
  prepared
}

check_row_count <- function(prepared, rows, call) {
  if (nrow(prepared) != nrow(rows)) {
    stop_pacbayes(
      "The preprocessing must keep every new row, but it turns {nrow(rows)} into
       {nrow(prepared)}.",
      call = call
    )
  }
}

rowwise_steps <- paste0("step_", c(
  "hyperbolic", "indicate_na", "interact", "inverse", "invlogit", "log",
  "logit", "ratio", "relu", "rename", "rm", "select", "sqrt"
))

# The names of the steps and terms that may have learned from the training rows.
learning_steps <- function(object, fit, rows) {
  preprocessor <- if (inherits(object, "workflow")) {
    workflows::extract_preprocessor(object)
  }
  steps <- if (inherits(preprocessor, "recipe")) preprocessor$steps
  has_text <- any(vapply(rows, is.character, TRUE))
  is_learning <- !vapply(steps, is_rowwise_step, TRUE, has_text)
  c(
    vapply(steps[is_learning], function(step) paste0(class(step)[1], "()"), ""),
    learning_terms(preprocessor), learning_terms(fit$preproc$terms)
  )
}

is_rowwise_step <- function(step, has_text) {
  is_plain <- function(input) is_rowwise(rlang::quo_squash(input), list())
  inherits(step, "check") || !isTRUE(step$skip) && switch(class(step)[1],
    step_dummy = !has_text,
    step_mutate = all(vapply(step$inputs, is_plain, TRUE)),
    class(step)[1] %in% rowwise_steps
  )
}

learning_terms <- function(formula) {
  if (!inherits(formula, "formula")) {
    return(character())
  }
  terms <- stats::terms(formula, allowDotAsName = TRUE)
  variables <- as.list(attr(terms, "variables"))[-1]
  is_learned <- !vapply(variables, is_rowwise, TRUE, list())
  vapply(variables[is_learned], deparse1, "")
}
