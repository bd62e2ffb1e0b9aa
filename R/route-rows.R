# What the routes share in reading a request: see new_request().

# Refuses those of the arguments `names` that were given. `reason` is a plain
# sentence that says why, or what to do instead.
refuse_arguments <- function(request, names, reason) {
  given <- names[!vapply(request[names], is.null, TRUE)]
  if (length(given) > 0) {
    stop_pacbayes(
      c("{.arg {given}} cannot be used here.", i = "{squish(reason)}")
    )
  }
}

# Whether the certificate is about the model's vote with its own weights, or
# its refit. A `prior` changes the bound, but not that vote.
has_own_weights <- function(request) {
  request$target %in% c("model", "refit") && is.null(request$posterior)
}

# The outcomes of the rows in the argument `arg`, with `NA`s kept, as `values`
# and their `name`. A response that the model only hints at must be confirmed by
# the variables in `home`, unless that is NULL.
request_truth <- function(adapter, request, arg, home = request$home) {
  rows <- request[[arg]]
  response <- adapter$response
  if (is.null(request$truth %||% response) && !is.null(adapter$find_response)) {
    response <- adapter$find_response(rows, home)
  }
  values <- read_truth(
    request$truth, response, rows, adapter$home, request$type, arg
  )
  if (isTRUE(adapter$is_own) && is.factor(values)) {
    values <- drop_blank_labels(values)
  }
  if (is.factor(values) && length(request$classes) > 0) {
    values <- factor(values, with_classes(levels(values), request$classes))
  }
  list(values = values, name = truth_name(request$truth, response))
}

# The rows in the argument `arg` that have an outcome: see judged_rows().
request_rows <- function(adapter, request, arg) {
  truth <- request_truth(adapter, request, arg)
  proxy <- if (!is.null(request$proxy)) with_proxy(truth$values, request)
  judged <- judged_rows(
    request[[arg]], proxy$truth %||% truth$values, request$groups, truth$name,
    request$cases
  )
  warn_few_groups(judged$groups)
  group_name <- group_column(request$groups, request[[arg]])
  c(judged, proxy[-1], list(group_name = group_name))
}

# The adapter's `seen` with the request's `data`, and with the outcomes of each
# set read as those of the judged rows are. A vector of `truth` is about those
# rows alone, and may be coded in another way. `newdata` counts if the predictor
# `is_fitted` to it. Against unlabelled rows, only labelled rows of `data` do.
request_seen <- function(adapter, request, is_fitted = FALSE) {
  data <- request$data
  has_truth <- is.null(request$truth) || is_column_name(request$truth, data)
  truth <- if (has_truth && !is.null(data)) {
    quietly(request_truth(adapter, request, "data")$values)
  }
  if (!is.null(request$unlabelled) && anyNA(truth)) {
    data <- slice_rows(data, which(!is.na(truth)))
    truth <- truth[!is.na(truth)]
  }
  traces <- lapply(adapter$seen$traces, function(trace) {
    values <- if (is.null(request$truth)) {
      trace$truth
    } else if (is_column_name(request$truth, trace$rows)) {
      row_frame(trace$rows, request$truth)[[1]]
    }
    with_outcomes(trace, values, request$type)
  })
  given <- if (NROW(data) > 0) {
    inputs <- compared_inputs(adapter, request)
    is_bare <- has_structure(adapter, "table") && length(inputs) == 0
    new_trace(if (!is_bare) data, truth, inputs, role = "given")
  }
  fitted <- if (is_fitted) {
    new_trace(request$newdata, inputs = adapter$inputs, role = "apart")
  }
  new_seen(c(traces, list(given, fitted)), adapter$seen$n, adapter$seen$groups)
}

# The `trace` with these `values` as outcomes of that `type`, or else with none.
with_outcomes <- function(trace, values, type) {
  truth <- if (!is.null(values)) quietly(read_outcome(values, type, "truth"))
  replace(trace, "truth", list(truth))
}

# A table of predictions can be compared with `data` only by that data's
# columns. With none but outcomes and strata, it just tells of the split.
compared_inputs <- function(adapter, request) {
  if (!has_structure(adapter, "table")) {
    return(adapter$inputs)
  }
  named <- Filter(rlang::is_string, request[c("truth", "strata", "counts")])
  inputs <- setdiff(colnames(request$data), unlist(named))
  if (!all(inputs %in% colnames(request$newdata))) {
    refuse_arguments(request, "data", "To be checked for overlap, the table of
      predictions must have the predictors of `data`, as after `augment()`.
      To allow for a stratified split, its column of outcomes is enough.")
  }
  inputs
}
