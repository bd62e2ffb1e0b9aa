#' @export
model_adapter.last_fit <- function(object, ...) { # nolint
  split <- object$splits[[1]]
  replace(
    model_adapter(object$.workflow[[1]], ...), c("newdata", "training_rows"),
    list(split, rsample::analysis(split))
  )
}
