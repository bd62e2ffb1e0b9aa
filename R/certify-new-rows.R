# The one route for rows that a model has never seen.

certify_new_rows <- function(adapter, request) {
  call <- request$call
  judged <- request_rows(adapter, request, "newdata")
  model <- deploy(adapter, judged, request)
  check_single_model(model, request)
  predict_all <- function() {
    suppressWarnings(
      run_predictor(model$live %||% model$predictor, judged$rows, call),
      classes = "pacbayes_missing_prediction"
    )
  }
  is_vote <- !is.null(model$voters) && !is_own_model(request)
  predicted <- if (!is_vote) predict_all()
  if (!isTRUE(model$is_rowwise)) {
    check_batches(model$predictor, adapter, judged$rows, predicted, call)
  }
  # Reuse the forest if it has been imported.
  if (!is.null(adapter$forest)) adapter$forest <- model$forest
  overlap <- check_overlap(adapter, judged, request)
  judged$truth <- align_truth(judged$truth, model$levels, predicted, call)
  model$assumptions <- c(
    model$assumptions, new_row_assumptions(adapter, model, judged, request),
    overlap$assumption
  )
  certificate <- if (is_vote) {
    certify_new_votes(model, judged, request)
  } else {
    certify_predictions(model, predicted, judged, request)
  }
  certificate$is_overlap_checked <- overlap$is_checked
  certificate
}

check_single_model <- function(model, request) {
  if (!is.null(model$voters)) {
    return(invisible())
  }
  hint <- "A single model has no voters. To compare or combine several, see
    `votes()`."
  refuse_arguments(request, c("posterior", "prior"), squish(hint))
  targets <- c("model", if (!is.null(model$spread)) "gibbs")
  if (!request$target %in% targets) {
    expected <- paste(quote_labels(targets), collapse = " or ")
    stop_argument("target", expected, request$target, hint, request$call)
  }
}

# The `truth` as it is to be matched with the labels of a model that has the
# given `levels`. R counts FALSE and TRUE as the codes 0 and 1.
align_truth <- function(truth, levels, predicted, call) {
  if (!is.factor(truth)) {
    return(truth)
  }
  labels <- union(levels, as.character(unique(predicted)))
  is_logical <- all(levels(truth) %in% c("FALSE", "TRUE"))
  if (is_logical && identical(levels, c("0", "1"))) {
    if (all(labels %in% c(levels, NA))) {
      levels(truth) <- as.integer(as.logical(levels(truth)))
    }
  }
  check_label_overlap(labels, levels(truth), call)
  truth
}

# Warns of what the rows show to be in doubt, and gives what remains to assume.
new_row_assumptions <- function(adapter, model, judged, request) {
  columns <- input_columns(judged$rows, adapter$inputs)
  if (is.null(judged$groups)) {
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

# The certificate of one fixed predictor, from what it `predicted`.
certify_predictions <- function(model, predicted, judged, request) {
  is_drawn <- request$target == "gibbs"
  losses <- if (request$type == "class") {
    label_losses(predicted, judged$truth)
  } else {
    sd <- if (is_drawn) suppressWarnings(model$spread(judged$rows))
    miss_losses(judged$truth - predicted, sd, request$tolerance)
  }
  if (is_drawn) model$predictor$type <- "draw"
  group <- match(judged$groups, unique(judged$groups))
  has_groups <- length(group) > 0
  found <- bound_fixed_predictor(
    losses, if (has_groups) max(group) else length(losses),
    if (has_groups) 1 / tabulate(group)[group], request$delta_per_try, !is_drawn
  )
  found[c("posterior", "unanswered", "dropped", "unit")] <- list(
    model$posterior, sum(is.na(predicted)), judged$dropped,
    if (has_groups) "group" else "row"
  )
  if (request$type == "numeric") {
    found$risk_name <- "observed miss rate"
    if (is_drawn) found$risk_name <- "miss rate of draws"
    found$details <- list(miss_rate = found$risk)
  }
  subject <- model$subject %||% "this model"
  new_certificate(
    request, found, model$predictor,
    if (length(subject) > 1) subject[[request$target]] else subject,
    model$assumptions
  )
}

# The certificate of the model's voters, with other weights than their own.
certify_new_votes <- function(model, judged, request) {
  judged$rows <- model$prepared %||% judged$rows
  certificate <- certify_vote(
    cast_votes(model$voters, judged, request$call), model$voters, request,
    own = model$posterior,
    subject = model$vote_subject %||% model$subject %||% "this model",
    noun = model$noun %||% "voter", assumptions = model$assumptions
  )
  # With only a `prior`, the vote is still the model's own, ties and all.
  if (has_own_weights(request) && !is.null(model$compare)) {
    certificate$predictor <- model$predictor
    return(certificate)
  }
  certificate$predictor <- (model$wrap %||% identity)(certificate$predictor)
  certificate
}
