#' @export
model_adapter.Learner <- function(object, ...) { # nolint
  # The older package mlr gives its untrained learners this class too.
  if (!is.environment(object)) {
    return(NextMethod())
  }
  loadNamespace("mlr3")
  task <- object$state$train_task
  if (is.null(task)) stop_pacbayes("The mlr3 learner must be trained first.")
  target <- task$target_names
  is_classifier <- object$task_type == "classif"
  ask <- function(newdata) {
    rows <- row_frame(newdata)
    object$predict_newdata(rows[setdiff(names(rows), target)])
  }
  respond <- function(newdata) ask(newdata)$response
  adapter_fields(
    class = if (is_classifier) respond, numeric = if (!is_classifier) respond,
    prob = if (object$predict_type == "prob") function(rows) ask(rows)$prob,
    response = if (length(target) == 1) as.name(target),
    levels = if (is_classifier) task$levels(target)[[1]],
    inputs = task$feature_names,
    obstacle = if (object$task_type == "surv") "censored",
    has_case_weights = any(c("weights", "weights_learner") %in% task$properties)
  )
}

#' @export
learner_adapter.Learner <- function(learner, arguments) { # nolint
  check_learner_arguments(arguments, "weights")
  is_classifier <- learner$task_type == "classif"
  fit <- function(formula, data, weights = NULL) {
    frame <- data[formula_columns(formula, data)]
    role <- utils::tail(make.unique(c(names(frame), "weights")), 1)
    frame[[role]] <- weights
    as_task <- if (is_classifier) mlr3::as_task_classif else mlr3::as_task_regr
    task <- as_task(frame, target = names(frame)[1])
    if (!is.null(weights)) task$set_col_roles(role, "weights_learner")
    learner$clone(deep = TRUE)$train(task)
  }
  list(fit = fit, response = if (is_classifier) "factor", wants_factors = TRUE)
}

# The names of the response and the predictors. A task cannot compute a term
# from the rows that it is asked about.
formula_columns <- function(formula, data) {
  variables <- term_variables(used_terms(formula, data))
  computed <- vapply(Filter(is.call, variables), deparse1, "")
  if (length(computed) > 0) {
    stop_pacbayes(c(
      "An mlr3 learner takes plain columns, not {.code {computed}}.",
      i = "Compute each term as a column of {.arg data}."
    ))
  }
  vapply(variables, as.character, "")
}
