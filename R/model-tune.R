#' @export
model_adapter.last_fit <- function(object, ...) { # nolint
  split <- object$splits[[1]]
  workflow <- object$.workflow[[1]]
  replace(
    model_adapter(workflow, ...), c("newdata", "training_rows", "object"),
    list(split, rsample::analysis(split), workflow)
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
