# A model of a transformed response, such as log(price), judged in price.
#
# An adapter's `scale` has that `response`. If it can be undone, it also has the
# `outcome` inside it, and two calls in `.`: `undo` takes a prediction to the
# outcome's units, and `redo` takes an outcome to the model's.

# The scale of a `response`, or NULL if that is a plain column.
read_scale <- function(response) {
  wrappers <- c("(", "I", "as.numeric", "as.double")
  inner <- response
  undo <- quote(.)
  while (is.call(inner) && !rlang::is_call(inner, c("$", "[[", "cbind"))) {
    is_swapped <- rlang::is_call(inner, "+", 2) && is_number(inner[[2]])
    if (is_swapped) inner[2:3] <- inner[3:2]
    if (!rlang::is_call(inner, wrappers)) undo <- undo_step(inner, undo)
    if (is.null(undo)) {
      return(list(response = response))
    }
    inner <- inner[[2]]
  }
  if (is.call(undo)) {
    redo <- replace_code(response, inner, quote(.))
    list(response = response, outcome = inner, undo = undo, redo = redo)
  }
}

# The code that gives the first argument of the call `step` from its `value`, or
# NULL. None of these decreases, so each keeps a median in its place.
undo_step <- function(step, value) {
  name <- sub("^base::", "", deparse1(step[[1]]))
  if (length(step) == 2) {
    return(switch(name,
      log = call("exp", value), log1p = call("expm1", value),
      log2 = call("^", 2, value), log10 = call("^", 10, value),
      sqrt = call("^", call("pmax", value, 0), 2)
    ))
  }
  constant <- if (length(step) == 3 && !"x" %in% names(step)[3]) step[[3]]
  if (is_number(constant)) {
    switch(name,
      log = if (constant > 1) call("^", constant, value),
      "+" = if (is.call(value)) call("-", value, constant)
    )
  }
}

replace_code <- function(code, old, new) {
  if (identical(code, old)) {
    return(new)
  }
  if (is.call(code)) code[-1] <- lapply(code[-1], replace_code, old, new)
  code
}

# The adapter of a regression, on the `scale` that the user chose. Where the
# user gives a `truth`, training rows are compared by that: see request_seen().
on_scale <- function(adapter, scale = NULL, truth = NULL) {
  own <- read_scale(adapter$response)
  if (!is.null(own)) adapter$scale <- own
  if (is.null(own$undo) || identical(scale, "model")) {
    return(adapter)
  }
  traces <- adapter$seen$traces
  is_own <- is.null(truth) | !vapply(traces, has_rows, TRUE)
  adapter$seen$traces <- c(with_redo(traces[is_own], own), traces[!is_own])
  replace(adapter, c("response", "undo", "predictor"), list(
    own$outcome, own$undo, with_undo(adapter$predictor, own$undo)
  ))
}

# The `traces`, for judged outcomes that are not yet on the model's `scale`.
# The empty one has the form of the raw rows that a stored model has lost.
with_redo <- function(traces, scale) {
  lapply(c(traces, list(new_trace())), function(trace) {
    inner <- trace$process %||% identity
    trace$process <- function(judged) {
      inner(replace(judged, "truth", list(rescale(judged$truth, scale$redo))))
    }
    if (trace$form == "") trace$form <- "rescaled"
    replace(trace, "undo", list(scale$undo))
  })
}

# A trace's outcomes in the units that are judged. Rounding restores their ties.
trace_outcomes <- function(trace) {
  if (is.null(trace$undo) || !is.numeric(trace$truth)) {
    return(trace$truth)
  }
  signif(rescale(trace$truth, trace$undo), 12)
}

# Any `predictor` of numbers, followed by the call `undo`. Either may be NULL.
with_undo <- function(predictor, undo) {
  if (!is.null(predictor) && !is.null(undo)) {
    predictor$undo <- undo
    class(predictor) <- c("pacbayes_run_undone", class(predictor))
  }
  predictor
}

#' @export
run_predictor.pacbayes_run_undone <- function(predictor, newdata) { # nolint
  rescale(NextMethod(), predictor$undo)
}

# The numbers `x` through `code`, which is a call in `.`, or NULL for no change.
rescale <- function(x, code) {
  if (is.null(code) || !is.numeric(x)) {
    return(x)
  }
  as.double(suppressWarnings(eval(code, list(. = x), baseenv())))
}

# Whether the `predicted` numbers lie at the edge of the `truth` or beyond, and
# would lie amid it on the other side of the `scale`. Where that has no other
# side, each one's middle must lie beyond all of the other.
is_off_scale <- function(predicted, truth, scale) {
  if (is.null(scale$undo)) {
    return(lies_beyond(predicted, truth) && lies_beyond(truth, predicted))
  }
  off <- function(code) {
    centre <- rescale(stats::median(predicted, na.rm = TRUE), code)
    abs(mean(sign(truth - centre)))
  }
  isTRUE(off(NULL) > 0.8 && (off(scale$undo) < 0.6 || off(scale$redo) < 0.6))
}

lies_beyond <- function(x, others) {
  sides <- sign(stats::na.omit(others - stats::median(x, na.rm = TRUE)))
  length(sides) >= 20 && abs(mean(sides)) == 1 && length(unique(others)) > 2
}
