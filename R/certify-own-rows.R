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
    gaussian = certify_gaussian, linear = certify_fitted_scores,
    folds = certify_folds
  )
  unlabelled <- if (!is.null(request$unlabelled)) {
    read_unlabelled(adapter, engine$route, request)
  }
  request$help <- unlabelled$help
  certificate <- if (is_wrapper) {
    certify_wrapped_rows(route, adapter, request)
  } else {
    route(adapter, request)
  }
  check_own_batches(adapter, request)
  if (!is.null(unlabelled)) {
    certificate$is_overlap_checked <- unlabelled$overlap$is_checked
    certificate$assumptions <- append(
      certificate$assumptions,
      squish(c(unlabelled_assumption, unlabelled$overlap$assumption)), 1
    )
  }
  certificate
}

# Imported trees need no test, and cross_vote() has tested its own models.
check_own_batches <- function(adapter, request) {
  is_open <- !is.null(adapter$prepare %||% adapter$linear) ||
    !is.null(adapter$compare) && !adapter$is_rowwise
  if (is_open) {
    rows <- slice_rows(request$data, spaced_rows(nrow(request$data), 2000))
    own <- model_predictor(request$object, adapter, NULL, NULL, request$type)
    check_batches(own, adapter, rows, NULL, request$call)
  }
}

# A row may be left out for a missing input, but not for what a formula or a
# recipe makes of it, as log() does of a negative number.
check_answered <- function(is_unanswered, data, inputs, call) {
  if (!any(is_unanswered)) {
    return(invisible())
  }
  count <- sum(is_complete_row(slice_rows(data, which(is_unanswered)), inputs))
  if (count > 0) {
    stop_pacbayes(
      c(
        "The model has no prediction for {count} row{?s} of {.arg data} without
         a missing value, and was fitted to the others.",
        i = "A term or step such as `log()` or `cut()` gives `NA` there, or a
             label was left out of the fit.",
        i = "Mend that, or use {.arg newdata}, where such rows count as errors."
      ),
      call = call
    )
  }
}

# The `request` with the arguments that only some routes on a model's own rows
# take. `has_share` says whether `prior_share` was given.
with_own_row_arguments <- function(request, adapter, unlabelled, prior_share,
                                   has_share) {
  call <- request$call
  if (!is.null(unlabelled)) {
    request$unlabelled <- check_rows(unlabelled, "unlabelled", call)
    check_has_rows(request$unlabelled, "unlabelled", call)
  }
  request$prior_share <- check_number(
    prior_share, 0, 1,
    open = c(TRUE, TRUE), call = call
  )
  is_own <- is.null(request$newdata)
  if (!is_own) {
    refuse_arguments(
      request, "unlabelled", "Labelled `newdata` needs no help from them."
    )
  }
  is_linear <- !is.null((adapter$engine %||% adapter)$linear)
  if (has_share && !(is_own && is_linear)) {
    refuse_arguments(
      request, "prior_share",
      "It is for an `lm()` or a `glm()` on the rows that it was fitted to."
    )
  }
  request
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

stop_other_data <- function(call, hint = NULL) {
  stop_pacbayes(
    c(
      "{.arg data} must be the rows that the model was trained on.",
      i = hint,
      i = "Rows that it has never seen go in {.arg newdata}."
    ),
    class = "pacbayes_other_rows", call = call
  )
}
