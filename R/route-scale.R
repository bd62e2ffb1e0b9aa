# The scale on which a request judges a regression: see model-scale.R.

# The `request` with its adapter on that scale, and with the `units` that the
# sentence names in each metric.
scale_request <- function(request) {
  choice <- request$scale
  if (!is.null(choice)) check_choice(choice, c("outcome", "model"), "scale")
  scale <- read_scale(request$adapter$response)
  if (request$type != "numeric" || is.null(scale)) {
    return(request)
  }
  is_users <- check_users_scale(scale, request)
  # The outcome's own column says no more than the response does.
  if (!is_users && identical(request$truth, variable_names(scale$response))) {
    request["truth"] <- list(NULL)
  }
  adapter <- on_scale(request$adapter, choice, request$truth)
  units <- truth_name(if (is_users) request$truth, adapter$response)
  request$metrics <- lapply(request$metrics, replace, "units", units)
  replace(request, "adapter", list(adapter))
}

# Whether the user's `truth` and `predictor` set the scale between them.
check_users_scale <- function(scale, request) {
  has_both <- !is.null(request$truth) && !is.null(request$predictor)
  if (identical(request$scale, "outcome") && is.null(scale$undo) && !has_both) {
    stop_pacbayes(c(
      "The response {.code {deparse1(scale$response)}} cannot be undone.",
      i = "Give {.arg newdata}, the outcome as {.arg truth}, and a
           {.arg predictor} that predicts it. Or use `scale = \"model\"`."
    ))
  }
  has_both && !identical(request$scale, "model")
}

# For a bound whose proof needs the errors on the model's own scale.
check_model_scale <- function(adapter, instead) {
  if (!is.null(adapter$undo)) {
    stop_pacbayes(c(
      "This certificate can only be about errors in
       {.code {deparse1(adapter$scale$response)}}.",
      i = "Use `scale = \"model\"`, with a {.arg tolerance} in those units.",
      i = "For errors in {.code {deparse1(adapter$response)}}, {instead}."
    ))
  }
}

# Refuses the numbers that a model `predicted` if they are plainly in other
# units than the `truth`, which can come only from what the user supplied. Gives
# what remains to assume. `own` is the user's predictor.
check_scored_scale <- function(adapter, own, predicted, truth, request) {
  scale <- adapter$scale %||% request$adapter$scale
  is_supplied <- any(c("truth", "predictor", "baseline") %in% request$given)
  if (is_supplied && is.double(truth) && is_off_scale(predicted, truth, scale)) {
    stop_pacbayes(c(
      "The predictions and the outcomes seem to be on different scales.",
      i = "By default, {.arg truth} and the answers of a {.arg predictor} or a
           table must be in the units of {.code {deparse1(scale$outcome)}}.",
      i = "With `scale = \"model\"`, they must be in those of
           {.code {deparse1(scale$response)}}."
    ))
  }
  if (is.null(own)) undo_assumption(adapter)
}

undo_assumption <- function(adapter) {
  if (!is.null(adapter$undo)) {
    code <- deparse1(replace_code(adapter$undo, quote(.), quote(p)))
    say("A prediction p of {deparse1(adapter$scale$response)} is used as
         {code}.")
  }
}
