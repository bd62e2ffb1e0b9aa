routes$linear <- function() {
  new_route(
    "an `lm()`, `glm()`, `bayes_lm()` or `bayes_glm()`", "certify_training",
    without_newdata("linear"), on_training_rows(run_linear),
    needs = "data", targets = c("model", "gibbs"),
    takes = c("truth", "metric", "posterior", "prior_share"),
    reasons = c(prior = "It is learned from a `prior_share`.")
  )
}

run_linear <- function(adapter, own, request) {
  metric <- request$metrics[[1]]
  is_drawn <- request$target == "gibbs"
  if (!is_drawn || !identical(request$posterior, "first_order")) {
    refuse_arguments(request, "posterior", "A linear model has no voters. To
      learn the best Gaussian to draw it from, use
      `target = \"gibbs\", posterior = \"first_order\"`.")
  }
  if (request$type != score_type(adapter$structure)) {
    stop_pacbayes(
      "On its training rows, a classifier is certified by its labels, and takes
       no {.arg tolerance}."
    )
  }
  rows <- read_linear_rows(adapter, own, request)
  is_counted <- counted_rows(rows$truth, adapter, request)
  is_prior <- draw_prior_rows(nrow(rows$x), request$prior_share %||% 0.15)
  found <- bound_linear(
    adapter$structure, rows, is_prior, is_counted & !is_prior, request
  )
  found[c("unit", "delta")] <- list("row", request$delta_per_try)
  found$outcomes <- rows["truth"]
  found <- c(found, if (is_drawn) {
    list(observed = found$risk)
  } else {
    linear_estimate(rows, is_counted, metric$tolerance)
  })
  report_shortage(metric, found)
  fixed <- fixed_predictor(adapter, own$rows, request$type)
  subject <- adapter$subject
  if (is_drawn) subject <- "a model drawn from this certificate's posterior"
  new_finding(
    list(new_limit(metric, found, subject)),
    if (is_drawn) drawn_predictor(fixed, found$posterior) else fixed,
    request$type, rows$dropped,
    c(linear_assumptions, rows$assumptions, weight_assumptions(request)),
    posterior = found$posterior
  )
}

linear_assumptions <- c(
  "The formula and the columns were made without looking at these rows.",
  "New cases have no missing values."
)

# The bound from the rows that `is_judged` marks, with the prior from those that
# `is_prior` marks.
bound_linear <- function(linear, rows, is_prior, is_judged, request) {
  coefficients <- linear$coefficients
  tolerance <- request$metrics[[1]]$tolerance %||% 0
  part <- function(is_kept) {
    lapply(rows[c("x", "outcomes", "residual")], slice_rows, is_kept)
  }
  learned <- learn_linear_prior(part(is_prior), tolerance, linear$link)
  prior <- learned$prior
  # The record keeps the posterior from serving bayes_lm() as a prior here.
  record <- if (tolerance > 0) {
    record_rows(NULL, fingerprint_rows(rows$x, rows$outcomes), rows$outcomes)
  }
  centred <- new_gaussian(coefficients, learned$root, learned_from = record)
  judged <- part(is_judged)
  n <- sum(is_judged)
  method <- if (request$target == "gibbs") "gibbs" else "margin"
  if (n == 0) {
    return(list(
      candidates = stats::setNames(1, method), n = 0, risk = NA_real_,
      posterior = centred
    ))
  }
  setting <- level_choices(new_label_counts(rows$labels, is_judged), n)
  setting$budget <- learned_budget(setting$n, request$delta_per_try, Inf)
  setting$tolerance <- if (linear$link == "log") 1 else tolerance
  if (linear$link == "log") judged <- log_rows(judged, coefficients, tolerance)
  family <- new_family(
    centred, linear_sd(judged$x, centred), linear_scales,
    stretches = if (tolerance > 0) 1 else linear_stretches(coefficients, prior),
    prior_scales = linear_prior_scales
  )
  if (method == "margin") family <- with_margin(family, setting$n)
  found <- best_in_family(family, judged$residual, prior, setting)
  if (!is.null(request$posterior)) {
    found <- learn_drawn(found, family, judged, prior, setting)
  }
  # The model's own predict() rounds a score otherwise than we do.
  bound <- found$bound * (1 + 1e-6)
  c(found, list(candidates = stats::setNames(bound, method), n = n))
}

# The exponential of a score is within `tolerance` of a count where the score
# lies in an interval. These are the rows of a regression that misses by more
# than 1 just where it leaves that. Cutting an interval short only adds misses.
log_rows <- function(rows, coefficients, tolerance) {
  upper <- log(rows$outcomes + tolerance)
  reach <- pmin(upper - log(pmax(rows$outcomes - tolerance, 0)), 100) / 2
  rows <- list(x = rows$x / reach, outcomes = upper / reach - 1)
  c(rows, list(residual = rows$outcomes - linear_scores(rows$x, coefficients)))
}

# The fields of `found` that tell of the model's own loss on the rows. A
# classifier has no `tolerance`.
linear_estimate <- function(rows, is_counted, tolerance) {
  residual <- rows$residual[is_counted]
  observed <- mean(if (is.null(tolerance)) {
    # A score of 0 gives the first class.
    residual < 0 | residual == 0 & rows$outcomes[is_counted] > 0
  } else {
    miss_losses(residual, NULL, tolerance)
  })
  list(observed = observed, sample = count_of(length(residual), "training row"))
}
