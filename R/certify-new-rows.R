# The one route for rows that a model has never seen.

certify_new_rows <- function(adapter, request) {
  check_metric_groups(request)
  if (!is_own_model(request)) check_error_rate(request)
  check_type(adapter, request)
  judged <- request_rows(adapter, request, "newdata")
  models <- run_models(adapter, judged, request)
  model <- models[[1]]
  certificate <- if (is_reweighted(model, request)) {
    certify_new_votes(model, judged, request)
  } else if (request$target == "gibbs") {
    certify_draws(model, judged, request)
  } else {
    certify_predictions(models, judged, request)[[1]]
  }
  certificate$is_overlap_checked <- is_overlap_checked(models)
  certificate
}

is_reweighted <- function(model, request) {
  !is.null(model$voters) && !is_own_model(request)
}

is_overlap_checked <- function(models) {
  all(vapply(models, function(model) model$overlap$is_checked, TRUE))
}

check_metric_groups <- function(request) {
  entry <- metric_entry(request$metric)
  if (!entry$takes_groups) {
    refuse_arguments(request, "groups", paste(
      "The", entry$noun, "has no limit for clustered rows. Keep one random row",
      "of each group, or use a metric that is a mean or a rate, such as the",
      if (request$type == "numeric") "miss rate." else "Brier score.",
      subgroup_hint
    ))
  }
}

# The model, and its baseline if it has one, as run_model() gives them.
# `earlier` is that result for another type of prediction, or NULL.
run_models <- function(adapter, judged, request, earlier = NULL) {
  models <- list(run_model(adapter, judged, request, earlier[[1]]$overlap))
  if (!is.null(request$baseline)) {
    models[[2]] <- run_baseline(judged, request, earlier[[2]]$overlap)
  }
  models
}

# The deployed model (see deploy()) after every check on the `judged` rows, with
# what it `predicted`, the `truth` to match that with and whether that
# `is_recoded`, its `overlap` with them and all its `assumptions`. `overlap` is
# given if it is known already.
run_model <- function(adapter, judged, request, overlap = NULL) {
  call <- request$call
  model <- deploy(adapter, judged, request)
  check_single_model(model, request)
  predicted <- if (!is_reweighted(model, request)) {
    suppressWarnings(
      run_predictor(model$live %||% model$predictor, judged$rows, call),
      classes = "pacbayes_missing_prediction"
    )
  }
  if (!isTRUE(model$is_rowwise)) {
    check_batches(model$predictor, adapter, judged$rows, predicted, call)
  }
  # Reuse the forest if it has been imported.
  if (!is.null(adapter$forest)) adapter$forest <- model$forest
  model$overlap <- overlap %||% check_overlap(adapter, judged, request)
  model$truth <- align_truth(judged$truth, model$levels, predicted, call)
  model$is_recoded <- !identical(levels(model$truth), levels(judged$truth))
  model$predicted <- predicted
  model$assumptions <- c(
    model$assumptions, new_row_assumptions(adapter, model, judged, request),
    model$overlap$assumption
  )
  model
}

check_single_model <- function(model, request) {
  if (is.null(model$voters)) {
    hint <- "A single model has no voters. To compare or combine several, see
      `votes()`."
    refuse_arguments(request, c("posterior", "prior"), squish(hint))
    targets <- c("model", if (!is.null(model$spread)) "gibbs")
    if (!request$target %in% c(targets, "refit")) {
      expected <- paste(quote_labels(targets), collapse = " or ")
      stop_argument("target", expected, request$target, hint, request$call)
    }
  }
}

# The `truth` as it is to be matched with the labels of a model that has the
# given `levels`. R counts FALSE and TRUE as the codes 0 and 1.
align_truth <- function(truth, levels, predicted, call) {
  if (!is.factor(truth)) {
    return(truth)
  }
  answers <- colnames(predicted) %||% as.character(unique(predicted))
  # A lone probability is completed by a column for all the other classes.
  labels <- union(levels, setdiff(answers, paste("not", answers[1])))
  is_logical <- all(levels(truth) %in% c("FALSE", "TRUE"))
  if (is_logical && identical(levels, c("0", "1"))) {
    if (all(labels %in% c(levels, NA))) {
      levels(truth) <- as.integer(as.logical(levels(truth)))
    }
  }
  check_label_overlap(labels, levels(truth), call)
  warn_absent_classes(truth, levels)
  truth
}

# Warns of what the rows show to be in doubt, and gives what remains to assume.
new_row_assumptions <- function(adapter, model, judged, request) {
  columns <- input_columns(judged$rows, adapter$inputs)
  # Equal predictions do not show that the rows behind them are equal.
  is_bare <- isTRUE(adapter$is_table) && length(adapter$inputs) == 0
  if (is.null(judged$groups) && !is_bare) {
    warn_repeated_rows(columns, if (request$type == "numeric") judged$truth)
  }
  # This package's own models treat a new label as they treat a missing one.
  is_foreign <- is.null(adapter$assumptions) || !is.null(request$predictor)
  is_coded <- vapply(columns, is.factor, TRUE) |
    names(columns) %in% model$coded_columns
  c(
    if (is.null(model$assumptions)) c(unseen_assumption, rowwise_assumption),
    if (is_foreign) level_assumption(columns[is_coded], judged),
    group_assumption(adapter, judged)
  )
}
