# A wrapper on its own rows: its engine takes the route, on the preprocessed
# rows.

certify_wrapped_rows <- function(route, adapter, request) {
  call <- request$call
  raw <- request$data
  adapter$check_training(raw, call)
  check_wrapped_classes(adapter, call)
  request[c("truth", "groups", "data", "object")] <- list(
    request_truth(adapter, request, "data")$values,
    read_groups(request$groups, raw, call = call),
    prepare_rows(adapter, raw, call), adapter$engine$model
  )
  if (!is.null(request$help)) {
    request$help$rows <- prepare_rows(adapter, request$help$rows, call)
  }
  certificate <- route(adapter$engine, request)
  check_wrapped_gaps(adapter, raw, request)
  certificate$predictor <- prepared_predictor(
    keep_values(adapter$model, colnames(raw)), certificate$predictor
  )
  certificate$assumptions <- c(
    certificate$assumptions, rowwise_assumption,
    encoding_assumption(adapter, raw, request$data)
  )
  certificate
}

# An engine that leaves out incomplete rows cannot tell which of them were
# complete as `raw` rows. Trees that kept such rows are judged on them.
check_wrapped_gaps <- function(adapter, raw, request) {
  engine <- adapter$engine
  has_label <- !is.na(request$truth)
  if (engine$n < sum(has_label)) {
    is_lost <- has_label & !is_complete_row(request$data, engine$inputs)
    check_answered(is_lost, raw, adapter$inputs, request$call)
  }
}

# parsnip names a glm()'s two classes by the first two levels, used or not.
check_wrapped_classes <- function(adapter, call) {
  engine <- adapter$engine
  is_other <- !identical(adapter$levels[1:2], engine$levels[1:2])
  if (!is.null(engine$linear) && is_other) {
    stop_pacbayes(
      c(
        "The model's labels are not those of the `glm()` inside it.",
        i = "Drop the outcome's unused levels with `droplevels()`, and fit it
             again."
      ),
      call = call
    )
  }
}

# A linear model pays for the levels of its own factors, but cannot see those
# behind indicator columns.
encoding_assumption <- function(adapter, raw, prepared) {
  hidden <- encoded_labels(hashable_columns(raw, adapter$inputs), prepared)
  if (!is.null(adapter$engine$linear) && length(hidden) > 0) {
    paste("The levels of", toString(hidden), "were not read from these rows.")
  }
}
