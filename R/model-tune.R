#' @export
model_adapter.last_fit <- function(object, ...) { # nolint
  split <- object$splits[[1]]
  workflow <- object$.workflow[[1]]
  fields <- model_adapter(workflow, ...)
  rows <- rsample::analysis(split)
  for (name in attr(split, "group")) {
    fields$seen$groups <- record_groups(name, rows[[name]])
  }
  replace(
    fields, c("newdata", "training_rows", "object"), list(split, rows, workflow)
  )
}

#' @export
model_adapter.tune_results <- function(object, ...) { # nolint
  stop_pacbayes(c(
    "{.arg object} holds the results of resampling, and no one fitted model.",
    i = "Certify `tune::fit_best(object)` on {.arg newdata}. That needs
         `save_workflow = TRUE` in the `control` of the tuning.",
    i = "Or certify the result of `tune::last_fit()`."
  ))
}
