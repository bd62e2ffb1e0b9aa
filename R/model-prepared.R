# A step in front of the `inner` predictor: the preprocessing of the wrapper
# `model`.
prepared_predictor <- function(model, inner) {
  new_predictor("prepared", model = model, inner = inner)
}

#' @export
run_predictor.pacbayes_run_prepared <- function(predictor, newdata, call) { # nolint
  rows <- check_rows(newdata, "newdata", call)
  prepared <- prepare_rows(held_adapter(predictor, call), rows, call)
  run_predictor(predictor$inner, prepared, call)
}

# The rows as the engine of a wrapper gets them.
prepare_rows <- function(adapter, rows, call) {
  prepared <- with_context(
    check_rows(adapter$prepare(rows)), "The rows could not be preprocessed.",
    call
  )
  if (nrow(prepared) != nrow(rows)) {
    stop_pacbayes(
      "The preprocessing must keep every new row, but it turns {nrow(rows)} into
       {nrow(prepared)}.",
      call = call
    )
  }
  prepared
}
