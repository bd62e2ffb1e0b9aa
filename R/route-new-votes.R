# A model's voters on new rows, with other weights than their own.

routes$new_votes <- function() {
  new_route(
    "a forest or another vote to reweigh, and new rows", "certify_training",
    function(adapter, request) {
      has_voters <- has_structure(adapter, "forest") ||
        !is.null(adapter$structure$voters) && !has_structure(adapter, "refit")
      is_own <- has_own_weights(request) && is.null(request$prior)
      has_voters && !is_own && !is.null(request$newdata)
    },
    run_new_votes,
    needs = "newdata", targets = vote_targets,
    takes = c(
      "data", "truth", "groups", "metric", "posterior", "prior", "strata"
    )
  )
}

run_new_votes <- function(adapter, request) {
  raw <- request_rows(adapter, request, "newdata")
  judged <- replace(raw, "rows", list(engine_rows(adapter, raw$rows)))
  engine <- engine_of(adapter)
  is_forest <- has_structure(adapter, "forest")
  vote <- if (is_forest) {
    open_forest(engine, judged, engine_rows(adapter, request$data))
  } else {
    engine$structure
  }
  refuse_calibrated(vote, request)
  own <- if (!is_forest) {
    engine$predictor %||% fixed_predictor(engine, judged$rows, "class")
  }
  checked <- check_judged_rows(adapter, raw, request, vote$coded)
  levels <- vote$voters$levels
  levels(judged$truth) <- respell(levels(judged$truth), levels)
  unknown <- unknown_outcomes(judged, levels, NULL)
  warn_absent_classes(judged$truth, levels)
  sampling <- read_sampling(adapter, request, raw)
  assumed <- c(sampling$assumed, unknown_assumption(unknown, judged))
  found <- vote_finding(
    cast_votes(vote$voters, judged), vote, request, "", own,
    if (is_forest) "the trees' hard vote" else adapter$subject,
    c(checked$assumptions, vote$assumptions, assumed), checked$is_checked,
    strata = plain_strata(sampling, request$metrics[[1]])
  )
  found$predictor <- wrap_predictor(adapter, found$predictor, raw$rows, "class")
  found
}
