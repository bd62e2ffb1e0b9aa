# From a request to its certificate, for every verb.

run_request <- function(request) {
  adapter <- request$adapter
  route <- pick_route(adapter, request)
  check_route(route, adapter, request)
  run <- function() {
    new_certificate(request, once_per_cause(run_parts(route, request)))
  }
  if (route$is_drawn) {
    return(run())
  }
  # A model may draw random numbers as it predicts.
  rows <- request$newdata %||% request$unlabelled
  with_own_stream(run(), if (is.null(rows)) 1 else hash_sample(rows))
}

pick_route <- function(adapter, request) {
  serving <- Filter(
    function(route) request$verb %in% route$verbs,
    lapply(routes, function(make) make())
  )
  is_last <- vapply(serving, function(route) is.null(route$applies), TRUE)
  applying <- Filter(function(x) x$applies(adapter, request), serving[!is_last])
  stopifnot(length(applying) <= 1)
  c(applying, serving[is_last])[[1]]
}

# Why most routes refuse an argument.
common_reasons <- c(
  baseline = "Only a model as it is can be compared, and only on `newdata`.",
  by = "The groups of `newdata` would each get a limit, which this call cannot
    give. Use `dplyr::ungroup()` to pool them, or one group's rows alone.",
  side = "Only a model as it is has a choice of sides, and only on `newdata`.",
  predictor = "It is for a single model on `newdata`.",
  groups = "For clustered rows, use `cross_vote(groups = )`, or `newdata`.",
  prior_share = "It is for an `lm()` or a `glm()` on the rows that it was fitted
    to.",
  unlabelled = "They help only a forest's out-of-bag certificate, and
    `cross_vote()`. Labelled `newdata` needs no help from them."
)

# Refuses what the route needs and lacks, or does not take.
check_route <- function(route, adapter, request) {
  reasons <- as.list(squish(c(route$reasons, common_reasons)))
  reasons[sampling_arguments] <- "It is for a model as it is, on `newdata`."
  for (name in setdiff(route$needs, request$given)) {
    stop_pacbayes(c(
      "{paste0('`', union(name, 'newdata'), '`', collapse = ' or ')} is needed
       to certify {describe(adapter$object)}.",
      i = reasons[[name]],
      i = if (!is.null(adapter$rows_hint)) "{squish(adapter$rows_hint)}",
      i = if (name == "data") data_hint, i = newdata_hint(request$verb),
      i = if (name == "newdata") cross_vote_hint
    ))
  }
  for (name in setdiff(request$given, route$takes)) {
    stop_pacbayes(c("{.arg {name}} cannot be used here.", i = reasons[[name]]))
  }
  if (!request$target %in% route$targets) {
    targets <- quote_labels(setdiff(route$targets, "refit"))
    expected <- paste(targets, collapse = " or ")
    stop_argument("target", expected, request$target, reasons[["target"]])
  }
  for (metric in request$metrics) {
    if (route$metrics == "rates") check_is_rate(metric)
    if (is.null(request$predictor)) check_type(adapter, metric)
  }
}

data_hint <- "For the rows it was trained on: `certify(fit, data = train)`."

check_is_rate <- function(metric) {
  rows <- metric_entry(metric)$vote_rows
  has_stray_event <- !is.null(metric$event) && isTRUE(rows)
  if (is.null(rows) || !is.null(metric$threshold) || has_stray_event) {
    stop_pacbayes(c(
      "The {.arg metric} {metric_label(metric)} needs {.arg newdata}, and the
       default {.arg target} and weights.",
      i = if (metric$input == "numeric") {
        "Otherwise {.arg tolerance} is needed: how large an error counts as a
         miss? For example, `certify(fit, tolerance = 2)`."
      } else {
        "Votes and training rows give the error, accuracy, sensitivity and
         specificity, without a threshold."
      }
    ))
  }
}
