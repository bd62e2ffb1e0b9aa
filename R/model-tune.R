#' @export
model_adapter.last_fit <- function(object, ...) { # nolint
  workflow <- object$.workflow[[1]]
  split <- object$splits[[1]]
  adapter <- model_adapter(workflow, ...)
  adapter[c("model", "newdata", "training_rows", "is_partial")] <- list(
    workflow, rsample::assessment(split), rsample::analysis(split), FALSE
  )
  adapter
}
