routes$gaussian <- function() {
  own <- "A regression has its own."
  new_route(
    "a `bayes_lm()` with a prior of your own", "certify_training",
    without_newdata("gaussian"), on_training_rows(run_gaussian),
    needs = "data", takes = c("truth", "metric"), targets = c("model", "gibbs"),
    reasons = c(posterior = own, prior = own)
  )
}

run_gaussian <- function(adapter, own, request) {
  fit <- adapter$structure$fit
  # The basis of a continued fit was learned from its first chunk, which is
  # among the rows of its prior.
  learned <- fit$blueprint[["learned"]]
  is_continued <- fit$total$n > fit$n
  if (length(learned) > 0 && !is_continued) stop_learned_basis(learned)
  judged <- list(rows = own$rows, truth = own$truth()$values)
  rows <- check_same_rows(
    adapter$seen, judged,
    if (is_continued) "For a continued fit, that is its last chunk."
  )
  is_lost <- !rows$kept & !is.na(judged$truth)
  check_answered(is_lost, own$rows, adapter$inputs)
  doubt <- check_new_rows(adapter$structure$prior, judged, "data")
  assumed <- check_fitted_prior(fit)
  check_repeats(rows$predictors, rows$response, ungrouped_hint)
  found <- bound_lm_on_training(fit, rows, request)
  fixed <- fixed_predictor(adapter, own$rows, "numeric")
  is_drawn <- request$target == "gibbs"
  subject <- if (is_drawn) drawn_subject else adapter$subject
  new_finding(
    list(new_limit(request$metrics[[1]], found, subject)),
    if (is_drawn) replace(fixed, "type", "draw") else fixed, "numeric",
    max(fit$dropped, rows$dropped),
    c(linear_assumptions, assumed, doubt$assumption),
    posterior = found$posterior
  )
}
