# A model with preprocessing in front of it. Its adapter's field `wrapper` has:
#
#   engine    the adapter of the model inside
#   prepare   function(rows): raw rows as that model gets them
#   learned   function(rows): the steps that may have learned from those
#             training rows, by name

# The fields of an adapter that follow from those. `own` is a trace of the rows
# as the wrapper keeps them. They are `is_partial` if some may be absent or
# altered. After a postprocessor, the engine's predictions are not the user's.
wrapper_fields <- function(engine, prepare, learned, own = NULL,
                           is_partial = FALSE, has_postprocessor = FALSE) {
  # The empty trace has the form of the rows that a stored engine has lost.
  inner <- lapply(c(engine$seen$traces, list(new_trace())), function(trace) {
    trace$process <- by_rows(function(x) check_rows(prepare(x)), trace$process)
    replace(trace, "form", paste("engine", trace$form))
  })
  traces <- lapply(c(if (!is.null(own)) list(own), inner), function(trace) {
    if (is_partial && trace$role == "training") trace$role <- "hint"
    trace
  })
  # Rows that were handed to the engine itself may have missed the preparation.
  traces <- c(traces, lapply(
    traces_of(engine$seen, "apart"), replace, c("role", "form"),
    list("hint", "unprepared")
  ))
  c(
    list(seen = new_seen(traces, if (is_partial) 0)),
    engine[c("n", "has_case_weights", "obstacle", "caveats")],
    if (!has_postprocessor) {
      list(
        wrapper = list(engine = engine, prepare = prepare, learned = learned),
        structure = engine$structure,
        settings = if (!is.null(engine$structure)) engine$settings
      )
    }
  )
}

engine_of <- function(adapter) adapter$wrapper$engine %||% adapter

# The rows as the engine gets them.
engine_rows <- function(adapter, rows) {
  if (is.null(adapter$wrapper) || is.null(rows)) {
    return(rows)
  }
  prepared <- with_context(
    check_rows(adapter$wrapper$prepare(rows)),
    "The rows could not be preprocessed."
  )
  if (nrow(prepared) != nrow(rows)) {
    stop_pacbayes(
      "The preprocessing must keep every new row, but it turns {nrow(rows)} into
       {nrow(prepared)}."
    )
  }
  prepared
}

# The predictor `inner` of the engine, behind any preprocessing. That is tested
# on the `rows`.
wrap_predictor <- function(adapter, inner, rows, type) {
  if (is.null(adapter$wrapper)) {
    return(inner)
  }
  model <- fixed_predictor(adapter, rows, type)$model
  new_predictor("prepared", model = model, inner = inner)
}

#' @export
run_predictor.pacbayes_run_prepared <- function(predictor, newdata) { # nolint
  rows <- check_rows(newdata, "newdata")
  prepared <- engine_rows(held_adapter(predictor), rows)
  run_predictor(predictor$inner, prepared)
}
