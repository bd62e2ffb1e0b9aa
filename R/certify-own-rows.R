# The routes that judge a model on the rows that made it.

certify_own_rows <- function(adapter, request) {
  engine <- adapter$engine %||% adapter
  is_wrapper <- !is.null(adapter$prepare)
  has_route <- !is.null(engine$route) && is.null(request$predictor)
  if (!has_route) stop_needs_newdata(adapter, request)
  check_error_rate(request)
  check_type(adapter, request)
  if (is.null(request$data) && (is_wrapper || engine$route != "folds")) {
    stop_needs_rows(request$call)
  }
  route <- switch(engine$route,
    out_of_bag = certify_out_of_bag, pool = certify_pool,
    gaussian = certify_gaussian, folds = certify_folds
  )
  certificate <- if (is_wrapper) {
    certify_wrapped_rows(route, adapter, request)
  } else {
    route(adapter, request)
  }
  # Imported trees need no test, and cross_vote() has tested its own models.
  if (is_wrapper || !is.null(adapter$compare) && !adapter$is_rowwise) {
    rows <- slice_rows(request$data, spaced_rows(nrow(request$data), 2000))
    own <- model_predictor(request$object, adapter, NULL, NULL, request$type)
    check_batches(own, adapter, rows, NULL, request$call)
  }
  certificate
}

certify_wrapped_rows <- function(route, adapter, request) {
  call <- request$call
  raw <- request$data
  adapter$check_training(raw, call)
  request[c("truth", "groups", "data", "object")] <- list(
    request_truth(adapter, request, "data")$values,
    read_groups(request$groups, raw, call = call),
    prepare_rows(adapter, raw, call), adapter$engine$model
  )
  certificate <- route(adapter$engine, request)
  certificate$predictor <- prepared_predictor(
    keep_values(adapter$model, colnames(raw)), certificate$predictor
  )
  certificate$assumptions <- c(certificate$assumptions, rowwise_assumption)
  certificate
}

stop_needs_newdata <- function(adapter, request) {
  stop_pacbayes(
    c(
      "{.arg newdata} is needed to certify {describe(request$object)}.",
      i = if (!is.null(adapter$rows_hint)) "{squish(adapter$rows_hint)}",
      i = "Call `{request$fun}(fit, newdata = test)` with rows it has never
           seen.",
      i = "`cross_vote()` uses every row both to train and to certify."
    ),
    call = request$call
  )
}

stop_needs_rows <- function(call) {
  stop_pacbayes(
    c(
      "{.arg data} or {.arg newdata} is needed.",
      i = "For the rows it was trained on: `certify(fit, data = train)`.",
      i = "For rows it has never seen: `certify(fit, newdata = test)`."
    ),
    call = call
  )
}

stop_other_data <- function(call) {
  stop_pacbayes(
    c(
      "{.arg data} must be the rows that the model was trained on.",
      i = "Rows that it has never seen go in {.arg newdata}."
    ),
    class = "pacbayes_other_rows", call = call
  )
}
