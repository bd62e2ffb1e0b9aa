# From a model's answers on new rows to certificates. For `models`, see
# run_models().

# A list with the certificate of one fixed predictor for each of the named
# `subgroups`, which are lists of rows, or else for all the rows.
certify_predictions <- function(models, judged, request, subgroups = NULL) {
  metric <- request$metric
  runs <- lapply(models, read_run, metric, request$call)
  scores <- score_runs(runs, metric)
  units <- group_units(judged$groups)
  model <- models[[1]]
  predictor <- model$predictor
  if (!is.null(metric$threshold)) {
    predictor$event <- find_event(metric, colnames(model$predicted), NULL)
    predictor$threshold <- metric$threshold
  }
  assumptions <- c(
    model$assumptions, unlist(lapply(models[-1], baseline_assumptions, model))
  )
  proviso <- unlist(lapply(runs[-1], baseline_gaps, metric))
  certify_rows <- function(within, name) {
    found <- bound_metric(metric, scores, request$delta_per_try, units, within)
    report_gaps(metric, found, name, request$call)
    found[c("posterior", "dropped", "proviso")] <- list(
      model$posterior, judged$dropped, proviso
    )
    if (is.null(within)) {
      found$notes <- c(
        constant_note(metric, found$observed, judged$truth, units),
        cap_note(metric, scores[[1]])
      )
    }
    new_certificate(
      request, found, predictor, model_subject(model, request), assumptions
    )
  }
  if (is.null(subgroups)) {
    return(list(certify_rows(NULL, NULL)))
  }
  Map(certify_rows, subgroups, quote_typed(names(subgroups)))
}

model_subject <- function(model, request) {
  subject <- model$subject %||% "this model"
  if (length(subject) > 1) subject[[request$target]] else subject
}

# A prediction that is drawn from a Gaussian misses each row with a known
# chance.
certify_draws <- function(model, judged, request) {
  sd <- suppressWarnings(model$spread(judged$rows))
  units <- group_units(judged$groups)
  losses <- unit_means(
    miss_losses(judged$truth - model$predicted, sd, request$tolerance), units
  )
  risk <- min(1, mean(losses))
  found <- list(
    candidates = c(
      hoeffding = hoeffding_limit(risk, length(losses), request$delta_per_try)
    ),
    n = length(losses), unit = if (is.null(units)) "row" else "group",
    risk = risk, observed = risk, estimate_name = "miss rate of draws",
    divergence = 0, posterior = model$posterior, dropped = judged$dropped,
    unanswered = sum(is.na(model$predicted))
  )
  model$predictor$type <- "draw"
  new_certificate(
    request, found, model$predictor, model_subject(model, request),
    model$assumptions
  )
}

# The certificate of the model's voters, with other weights than their own.
certify_new_votes <- function(model, judged, request) {
  refuse_calibrated(model, request)
  judged[c("rows", "truth")] <- list(
    model$prepared %||% judged$rows, model$truth
  )
  certificate <- certify_vote(
    cast_votes(model$voters, judged, request$call), model$voters, request,
    own = model$posterior,
    subject = model$vote_subject %||% model$subject %||% "this model",
    noun = model$noun %||% "voter", assumptions = model$assumptions,
    rounds = model$rounds
  )
  # With only a `prior`, the vote is still the model's own, ties and all.
  if (has_own_weights(request) && !is.null(model$compare)) {
    certificate$predictor <- model$predictor
    return(certificate)
  }
  certificate$predictor <- (model$wrap %||% identity)(certificate$predictor)
  certificate
}
