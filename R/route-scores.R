# Rows that a model has never seen are scored once. Every verb works from that.

# The rows of request_rows(), with the fields of read_sampling(), whether their
# overlap with the training rows `is_checked`, the `assumptions`, and the
# `answers`. Those have, for each metric, a list of what answer_rows() gives for
# the model and for any baseline. Metrics that need the same predictions share
# them.
score_rows <- function(adapter, request) {
  judged <- request_rows(adapter, request, "newdata")
  models <- list(score_model(adapter, request$predictor, judged, request))
  if (!is.null(request$baseline)) {
    models[[2]] <- score_baseline(judged, request, models[[1]])
  }
  field <- function(name) lapply(models, `[[`, name)
  sampling <- read_sampling(adapter, request, judged)
  if (!is.null(sampling$strata)) {
    unknown <- lapply(models[[1]]$answers, `[[`, "unknown")
    sampling$strata$unknown <- unlist(unknown)
  }
  scored <- c(judged, sampling, list(
    answers = do.call(Map, c(list, field("answers"))),
    is_checked = all(unlist(field("is_checked"))),
    assumptions = c(unlist(field("assumptions")), sampling$assumed)
  ))
  if (!is.null(request$proxy)) check_proxy(scored)
  scored
}

# `own` is the user's `predictor`. If that gives one column of probabilities,
# they are those of the event that it is asked for.
score_model <- function(adapter, own, judged, request) {
  if (is.null(own)) adapter <- name_classes(adapter, judged)
  kinds <- vapply(request$metrics, function(metric) {
    toString(c(metric$input, if (!is.null(own)) metric$event))
  }, "")
  answers <- lapply(request$metrics[!duplicated(kinds)], function(metric) {
    answer_rows(adapter, own, judged, metric, request)
  })
  field <- function(name) unlist(lapply(answers, `[[`, name))
  checked <- check_judged_rows(adapter, judged, request, field("coded"), own)
  list(
    answers = answers[match(kinds, unique(kinds))],
    is_checked = checked$is_checked,
    assumptions = c(field("assumptions"), checked$assumptions, adapter$caveats)
  )
}

# What the model `predicted` for a metric's kind of input, the `predictor` that
# does so, its `levels` and its `subject`. Probabilities always come from the
# model's own predict(), and so do labels where a forest's gives `NA`.
answer_rows <- function(adapter, own, judged, metric, request) {
  is_stored <- is.null(own) && metric$input != "prob"
  model <- if (is_stored && is_bare_forest(adapter)) {
    open_forest(adapter, judged, request$data)
  }
  if (is.null(model) || model$has_gaps) {
    model <- list(subject = "this model")
    if (is.null(own)) {
      model <- c(adapter["subject"], adapter$structure["posterior"])
    }
    model$predictor <- if (is_stored) adapter$predictor
  }
  live <- model$predictor %||% live_predictor(adapter, own, judged, metric)
  model$levels <- model$levels %||% known_levels(adapter, own, judged$truth)
  model <- with_answers(model, live, judged$rows)
  if (is.null(model$predictor)) {
    model$predictor <- keep_predictor(live, judged$rows, model$predicted)
  } else if (is.null(model$voters) && !isTRUE(adapter$is_rowwise)) {
    check_batches(live, judged$rows, model$predicted)
  }
  model$assumptions <- c(
    model$assumptions,
    check_scored_scale(adapter, own, model$predicted, judged$truth, request)
  )
  model$is_rounded <- request$is_rounded
  model$measured <- request$measured[judged$kept %||% TRUE]
  model$cheap <- judged$cheap
  in_labels_of(judged, model)
}

live_predictor <- function(adapter, own, judged, metric) {
  live <- model_predictor(adapter, own, judged$truth, metric$input)
  if (metric$input == "prob" && !is.null(metric$event)) {
    labels <- union(live$levels, levels(judged$truth))
    live$event <- find_event(metric, labels)
  }
  live
}
