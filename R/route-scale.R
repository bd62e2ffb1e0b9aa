# The `request` with its adapter on the scale that is judged, and with the
# `units` that the sentence names in each metric.
scale_request <- function(request) {
  scale <- request_scale(request)
  if (is.null(scale)) {
    return(request)
  }
  is_users <- check_users_scale(scale, request)
  # The outcome's own column says no more than the response does.
  if (!is_users && identical(request$truth, variable_names(scale$response))) {
    request["truth"] <- list(NULL)
  }
  adapter <- replace(request$adapter, "response", list(scale$response))
  adapter <- on_scale(adapter, request$scale, request$truth)
  if (is_users && is.null(scale$undo) && rlang::is_string(request$truth)) {
    adapter$response <- as.name(request$truth)
  }
  units <- truth_name(if (is_users) request$truth, adapter$response)
  if (units == "truth") units <- "the units of truth"
  request$metrics <- lapply(request$metrics, replace, "units", units)
  replace(request, "adapter", list(adapter))
}

# The scale of the model's response, or NULL if that has no bearing.
request_scale <- function(request) {
  check_choice(request$scale %||% "outcome", c("outcome", "model"), "scale")
  adapter <- request$adapter
  if (request$type == "numeric") {
    read_scale(adapter$response %||% if (!is.null(adapter$find_response)) {
      adapter$find_response(request$newdata, request$home)
    })
  }
}

# Whether the user's `truth` sets the scale: with a `predictor`, or where there
# is no way to bring the model to it.
check_users_scale <- function(scale, request) {
  has_both <- !is.null(request$truth) && !is.null(request$predictor)
  if (identical(request$scale, "outcome") && is.null(scale$undo) && !has_both) {
    stop_pacbayes(c(
      "The response {.code {deparse1(scale$response)}} cannot be undone.",
      i = "Give {.arg newdata}, the outcome as {.arg truth}, and a
           {.arg predictor} that predicts it. Or use `scale = \"model\"`."
    ))
  }
  has_truth <- !is.null(request$truth) && !is.null(request$newdata)
  (has_both || has_truth && is.null(scale$undo)) &&
    !identical(request$scale, "model")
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
  # A table's two columns are judged as they stand.
  truth_arg <- if (!has_structure(request$adapter, "table")) "truth"
  is_supplied <- any(c(truth_arg, "predictor", "baseline") %in% request$given)
  is_checked <- is_supplied && request$type == "numeric"
  if (is_checked && is_off_scale(predicted, truth, scale)) {
    stop_pacbayes(c(
      "The predictions and the outcomes seem to be on different scales.",
      i = if (is.null(scale$undo)) {
        "For a model of a transformed outcome, give {.arg truth} transformed
         alike. Or give the outcome as {.arg truth}, and a {.arg predictor} that
         undoes the transformation."
      } else {
        "By default, {.arg truth} and the answers of a {.arg predictor} or a
         table must be in the units of {.code {deparse1(scale$outcome)}}. With
         `scale = \"model\"`, they must be in those of
         {.code {deparse1(scale$response)}}."
      }
    ))
  }
  if (is.null(own)) undo_assumption(adapter)
}

undo_assumption <- function(adapter) {
  if (!is.null(adapter$undo)) {
    say("A prediction p of {deparse1(adapter$scale$response)} is used as
         {deparse1(replace_code(adapter$undo, quote(.), quote(p)))}.")
  }
}
