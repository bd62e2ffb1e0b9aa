# Rows that a model has never seen are scored once. Every verb works from that.

# The rows of request_rows(), with their `units` (see group_units()), their
# `overlap` with the training rows, the `assumptions`, and the `answers`. Those
# have, for each metric, a list of what answer_rows() gives for the model and
# for any baseline. Metrics that need the same predictions share them.
score_rows <- function(adapter, request) {
  judged <- request_rows(adapter, request, "newdata")
  models <- list(score_model(adapter, request$predictor, judged, request))
  if (!is.null(request$baseline)) {
    models[[2]] <- score_baseline(judged, request, models[[1]])
  }
  field <- function(name) lapply(models, `[[`, name)
  c(judged, list(
    units = group_units(judged$groups),
    answers = do.call(Map, c(list, field("answers"))),
    overlap = list(is_checked = all(unlist(field("is_checked")))),
    assumptions = unlist(field("assumptions"))
  ))
}

# `own` is the user's `predictor`. If that gives one column of probabilities,
# they are those of the event that it is asked for.
score_model <- function(adapter, own, judged, request) {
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
    assumptions = c(field("assumptions"), checked$assumptions)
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
  model$predicted <- suppressWarnings(
    run_predictor(live, judged$rows),
    classes = "pacbayes_missing_prediction"
  )
  if (is.null(model$predictor)) {
    model$predictor <- keep_predictor(live, judged$rows, model$predicted)
  } else if (is.null(model$voters) && !isTRUE(adapter$is_rowwise)) {
    check_batches(live, judged$rows, model$predicted)
  }
  in_labels_of(judged$truth, model)
}

live_predictor <- function(adapter, own, judged, metric) {
  live <- model_predictor(adapter, own, judged$truth, metric$input)
  if (metric$input == "prob" && !is.null(metric$event)) {
    labels <- union(live$levels, levels(judged$truth))
    live$event <- find_event(metric, labels)
  }
  live
}

# R counts FALSE and TRUE as the codes 0 and 1.
meets_codes <- function(truth, levels) {
  is.factor(truth) && all(levels(truth) %in% c("FALSE", "TRUE")) &&
    identical(levels, c("0", "1"))
}

# The `model`'s answers, in labels that can be matched with the `truth`.
in_labels_of <- function(truth, model) {
  predicted <- model$predicted
  answers <- model$columns <- colnames(predicted) %||% levels(predicted)
  if (meets_codes(truth, model$levels) && all(answers %in% model$levels)) {
    model$levels <- c("FALSE", "TRUE")
    rename <- if (is.matrix(predicted)) `colnames<-` else `levels<-`
    model$predicted <- predicted <- rename(predicted, paste(answers == "1"))
  }
  if (is.factor(truth)) {
    answers <- colnames(predicted) %||% as.character(unique(predicted))
    # A lone probability is completed by a column for all the other classes.
    answers <- setdiff(answers, paste("not", answers[1]))
    check_label_overlap(union(model$levels, answers), levels(truth))
    warn_absent_classes(truth, model$levels)
  }
  model
}

# Refuses `judged` rows that are not new, and warns of what they show to be in
# doubt. Gives whether that `is_checked` in full, and what remains to assume.
check_judged_rows <- function(adapter, judged, request, coded, own = NULL) {
  overlap <- check_new_rows(request_seen(adapter, request), judged, "newdata")
  columns <- input_columns(judged$rows, adapter$inputs)
  is_table <- has_structure(adapter, "table")
  # Equal predictions do not show that the rows behind them are equal.
  if (is.null(judged$groups) && !(is_table && length(adapter$inputs) == 0)) {
    warn_repeated_rows(columns, if (request$type == "numeric") judged$truth)
  }
  # This package's own models treat a new label as they treat a missing one.
  is_foreign <- !is.null(own) || !is_table && !isTRUE(engine_of(adapter)$is_own)
  is_coded <- vapply(columns, is.factor, TRUE) | names(columns) %in% coded
  list(is_checked = overlap$is_checked, assumptions = c(
    standing_assumptions[c("unseen", "rowwise")],
    if (is.null(own)) adapter$assumptions,
    if (is_foreign) level_assumption(columns[is_coded], judged),
    if (is.null(judged$groups)) group_assumption(adapter$seen$groups),
    overlap$assumption
  ))
}

group_assumption <- function(groups) {
  if (!is.null(groups)) {
    warn_pacbayes(
      "The training rows came in groups. If those of {.arg newdata} do too, give
       {.arg groups}, or the certificate may be false."
    )
    "No two of these rows belong to one group."
  }
}
