# Which metrics a request is about.

# The `metrics`, which have the verb's `settings` or are NULL. Each gets the
# `input` that the model must predict, a `name` for its rows, the `side` that is
# claimed, any `reference` subgroup, and whether it `is_compared` with a
# baseline. `optional` has the verb's other arguments.
read_metrics <- function(metrics, settings, adapter, optional) {
  delayedAssign("input", with_own_stream(model_input(adapter, optional)))
  metrics <- lapply(metrics, function(metric) {
    metric <- with_input(metric, input)
    metric$is_compared <- !is.null(optional$baseline)
    if (!is.null(optional$reference)) {
      refuse_arguments(optional, "baseline", "A gap between subgroups is about
        one model. Compare the models `by` subgroup, without a `reference`.")
      metric$reference <- label_text(optional$reference)
    }
    if (metric$is_compared) check_has_difference(metric)
    replace(metric, "side", optional$side %||% default_side(metric))
  })
  check_settings_used(settings, metrics)
  inputs <- vapply(metrics, `[[`, "", "input")
  if (length(unique(inputs == "numeric")) > 1) {
    stop_pacbayes(
      "{.arg metrics} must all be about classes, or all about numbers."
    )
  }
  metrics <- each_threshold(metrics)
  types <- vapply(metrics, metric_name, "")
  is_repeated <- types %in% types[duplicated(types)]
  names <- ifelse(is_repeated, vapply(metrics, metric_label, ""), types)
  names <- ifelse(nzchar(rlang::names2(metrics)), names(metrics), names)
  unname(Map(replace, metrics, "name", make.unique(names)))
}

# The `metric`, or the default one, for a model that predicts that `input`.
with_input <- function(metric, input) {
  metric <- metric %||%
    as_metric(if (input == "numeric") "error_quantile" else "error")
  metric$input <- metric_input(metric) %||%
    if (input == "class") metric_entry(metric)$class_input else input
  metric
}

check_settings_used <- function(settings, metrics) {
  for (name in names(settings)) {
    value <- setting_checks[[name]](settings[[name]])
    if (!any(vapply(metrics, function(x) identical(x[[name]], value), TRUE))) {
      stop_pacbayes(
        "{.arg {name}} goes with a metric that takes one and has none of its
         own: see `?metric`."
      )
    }
  }
}

# The metric that the `settings` alone imply, or NULL.
default_metric <- function(settings) {
  implied <- c(
    tolerance = "miss_rate", share = "error_quantile", event = "error",
    threshold = "error"
  )
  Find(nzchar, implied[names(implied) %in% names(settings)])
}

# Whether the model predicts "numeric" or "class". Where the adapter cannot say,
# the outcomes and some predictions show it.
model_input <- function(adapter, optional) {
  rows <- optional$newdata
  is_numeric <- if (is.null(optional$predictor) && !is.null(adapter$types)) {
    !any(c("class", "prob") %in% adapter$types)
  } else if (!is.null(rows)) {
    outcomes <- quietly(outcome_values(
      optional$truth, adapter$response, rows, adapter$home, "newdata"
    ))
    live <- model_predictor(adapter, optional$predictor, NULL, "numeric")
    may_be_measured(outcomes) && (has_fractions(plain_column(outcomes)) ||
      has_fractions(quietly(run_predictor(live, some_rows(rows, 200)))))
  }
  if (isTRUE(is_numeric)) "numeric" else "class"
}

check_has_difference <- function(metric) {
  entry <- metric_entry(metric)
  if (!entry$is_paired) {
    stop_pacbayes(c(
      "{.arg baseline} cannot be used here: a difference in {entry$noun} has
       no limit, since it is no mean over the same rows.",
      i = if (metric$input == "numeric") {
        "Compare `metric(\"mae\", cap = )`, or the miss rate."
      } else {
        "Compare the AUC, the Brier score, the sensitivity or a cost."
      }
    ))
  }
}
