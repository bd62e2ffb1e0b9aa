# Which metric a request is about, and whether the model and the route have it.

# The `request` for the given `metric`, or for the default if that is NULL. Its
# `type` is then what the model must predict.
with_metric <- function(request, metric, adapter = NULL, arg = "metric") {
  gives_numbers <- function() {
    !is.null(adapter) && predicts_numbers(adapter, request)
  }
  metric <- metric %||% if (!is.null(request$tolerance)) {
    "miss_rate"
  } else if (gives_numbers()) {
    "error_quantile"
  } else {
    "error"
  }
  metric <- as_metric(metric, request$tolerance, arg, request$call)
  if (!is.null(request$baseline)) {
    check_has_difference(metric, request)
    metric$is_compared <- TRUE
  }
  type <- metric_input(metric) %||% if (gives_numbers()) "numeric" else "class"
  request[c("metric", "type", "tolerance")] <- list(
    metric, type, metric$tolerance
  )
  request
}

# Where the adapter cannot say, the outcomes and some predictions show it.
predicts_numbers <- function(adapter, request) {
  if (is.null(request$predictor) && !is.null(adapter$types)) {
    return(!any(c("class", "prob") %in% adapter$types))
  }
  rows <- request$newdata
  outcomes <- quietly(outcome_values(
    request$truth, adapter$response, rows, adapter$home, "newdata", NULL
  ))
  if (is.null(rows) || !may_be_measured(outcomes)) {
    return(FALSE)
  }
  withr::local_preserve_seed()
  predictor <- model_predictor(
    request$object, adapter, request$predictor, NULL, "numeric",
    request$settings
  )
  some <- slice_rows(rows, spaced_rows(nrow(rows), 200))
  has_fractions(plain_column(outcomes)) ||
    has_fractions(quietly(run_predictor(predictor, some, NULL)))
}

check_has_difference <- function(metric, request) {
  entry <- metric_entry(metric)
  if (is.null(entry$compared)) {
    refuse_arguments(request, "baseline", paste(
      "A difference in", entry$noun, "has no limit, since it is no mean over",
      "the same rows. Compare a metric such as",
      if (entry$input == "numeric") {
        "`metric(\"mae\", cap = )` or the miss rate."
      } else {
        "the sensitivity, the specificity or a cost."
      }
    ))
  }
}

type_words <- c(class = "classes", prob = "probabilities", numeric = "numbers")

# Without a `predictor`, the model must predict what the request is about.
check_type <- function(adapter, request) {
  types <- adapter$types %||% request$type
  if (!is.null(request$predictor) || request$type %in% types) {
    return(invisible())
  }
  stop_pacbayes(
    c(
      "This `{if (is.null(request$tolerance)) 'metric' else 'tolerance'}` needs
       {type_words[[request$type]]}, but the model predicts
       {type_words[names(type_words) %in% types]}.",
      i = "{squish(adapter$hint %||% 'Give a `predictor`, or see `?metric`.')}"
    ),
    call = request$call
  )
}

# Only a fixed predictor on new rows has every metric. The other routes bound an
# error rate, on all the rows or on those of one class.
check_error_rate <- function(request) {
  metric <- request$metric
  entry <- metric_entry(metric)
  refuse_arguments(
    request, "baseline",
    "Only a model as it is can be compared, and only on `newdata`."
  )
  has_stray_event <- !is.null(metric$event) && isTRUE(entry$vote_rows)
  if (!is.null(entry$vote_rows) && is.null(metric$threshold) &&
    !has_stray_event) {
    return(invisible())
  }
  stop_pacbayes(
    c(
      "The {.arg metric} {metric_label(metric)} needs {.arg newdata}, and the
       default {.arg target} and weights.",
      i = if (request$type == "numeric") {
        "Otherwise {.arg tolerance} is needed: how large an error counts as a
         miss? For example, `certify(fit, tolerance = 2)`."
      } else {
        "Votes and training rows give the error, accuracy, sensitivity and
         specificity, without a threshold."
      }
    ),
    call = request$call
  )
}
