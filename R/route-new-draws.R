# A regression whose prediction is drawn from a Gaussian, on new rows. It misses
# each row with a known chance, and the mean of those gets Hoeffding's bound.

routes$new_draws <- function() {
  new_route(
    "a `bayes_lm()` fit to draw from, and new rows", "certify_training",
    function(adapter, request) {
      has_structure(adapter, "draws") && request$target == "gibbs" &&
        !is.null(request$newdata)
    },
    run_new_draws,
    needs = "newdata", targets = "gibbs",
    takes = c("data", "truth", "groups", "metric", "strata")
  )
}

run_new_draws <- function(adapter, request) {
  check_model_scale(adapter, "leave `target` out")
  scored <- score_rows(adapter, request)
  model <- scored$answers[[1]][[1]]
  metric <- request$metrics[[1]]
  sd <- suppressWarnings(adapter$structure$spread(scored$rows))
  losses <- unit_means(
    miss_losses(scored$truth - model$predicted, sd, metric$tolerance),
    scored$units
  )
  risk <- min(1, mean(losses))
  find <- function(delta) {
    list(
      candidates = c(hoeffding = hoeffding_limit(risk, length(losses), delta)),
      delta = delta, n = length(losses), risk = risk, observed = risk,
      unit = unit_name(scored$units), unanswered = sum(is.na(model$predicted)),
      outcomes = scored[c("truth", "units")]
    )
  }
  strata <- plain_strata(scored, metric)
  found <- find_in_strata(find, strata, request$delta_per_try)
  new_finding(
    list(new_limit(metric, found, drawn_subject)),
    replace(model$predictor, "type", "draw"), "numeric", scored$dropped,
    scored$assumptions, scored$is_checked, model$posterior
  )
}

drawn_subject <- "a prediction drawn from this model's posterior"
