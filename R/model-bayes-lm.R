# Our regressions.

# Besides "numeric", it predicts the type "draw": the prediction of coefficients
# drawn from the posterior anew for each row. Its structure has the `fit`, its
# `posterior`, each row's `spread` under that, and what its `prior` has seen. If
# the prior was itself fitted, only the linear score can be certified.
#' @export
model_adapter.pacbayes_bayes_lm <- function(object, ...) { # nolint
  object <- upgrade(object, "bayes_lm")
  predict <- function(newdata, type = "numeric") {
    is_drawn <- identical(type, "draw")
    if (!is_drawn) check_choice(type, "numeric")
    at <- predict_lm(object, newdata, is_drawn)
    if (is_drawn) at$mean + at$sd * stats::rnorm(length(at$mean)) else at$mean
  }
  fields <- regression_fields(object)
  is_fitted <- "prior_sd" %in% object$chosen ||
    !is.null(object$prior[["fitted_at"]])
  prior <- new_seen(regression_traces(
    object$blueprint, object$prior[["learned_from"]],
    "the prior was learned from"
  ))
  c(fields, list(
    predict = predict, types = "numeric",
    structure = new_structure(
      c(if (is_fitted) "linear" else "gaussian", "draws"),
      fit = object, posterior = object$posterior, prior = prior,
      spread = function(rows) predict_lm(object, rows, TRUE)$sd,
      !!!regression_score(object, "identity", fields$seen)
    ),
    subject = "this model's prediction (the posterior mean)"
  ))
}

#' @export
model_adapter.pacbayes_bayes_glm <- function(object, ...) { # nolint
  object <- upgrade(object, "bayes_glm")
  way <- predict_ways(object)
  classes <- glm_classes(object)
  has_trials <- object$blueprint$task == "shares"
  fields <- regression_fields(object)
  score <- if (!has_trials) regression_score(object, object$link, fields$seen)
  adapter_fields(
    class = if (!is.null(classes)) way("class"),
    prob = chances_of(way("response"), classes), numeric = way("response"),
    levels = classes, is_ordered = object$blueprint$response_kind == "ordered",
    hint = "A Poisson model predicts counts: give a `tolerance`.",
    rows_hint = if (has_trials) "To be certified on its training rows, the fit
      needs a row for each trial.",
    structure = if (!has_trials) new_structure("linear", !!!score),
    fields = fields
  )
}

regression_fields <- function(fit) {
  traces <- c(
    regression_traces(fit$blueprint, list(rows = fit$fingerprint)),
    regression_traces(fit$blueprint, fit_record(fit))
  )
  c(blueprint_fields(fit$blueprint), list(
    n = (fit[["total"]] %||% fit)[["n"]], seen = new_seen(traces),
    model = without_rows(fit, 1, c("fitted", "residuals", "scores"))
  ))
}

# The fields of a linear structure, which model-stats-scores.R describes.
regression_score <- function(fit, link, seen) {
  blueprint <- fit$blueprint
  has_offset <- !is.null(attr(blueprint[["terms"]], "offset"))
  widen <- widener(fit$design$intercept, has_offset)
  list(
    link = link, coefficients = widen(coef(fit), 0, 1, c),
    design = function(rows, arg) {
      rows <- hide_unseen_levels(bridge_replay(blueprint, rows, arg), fit)
      parts <- design_parts(fit$design, blueprint, rows$predictors)
      x <- design_matrix(parts, nrow(rows$predictors))
      labels <- if (is.data.frame(rows$predictors)) rows$predictors
      list(
        x = widen(x, 1, rows$offset, cbind),
        labels = new_data_frame(Filter(is.factor, as.list(labels)), nrow(x))
      )
    },
    check_fit = function(own) {
      learned <- blueprint[["learned"]]
      if (length(learned) > 0) stop_learned_basis(learned)
      judged <- list(rows = own$rows, truth = own$truth()$values)
      check_same_rows(seen, judged, NULL)
      list(inputs = blueprint[["inputs"]])
    },
    is_fitted_to = function(scores, outcomes) TRUE
  )
}

# The traces of a `record` from record_rows(). A fit leaves out incomplete rows.
# Equal responses alone are a sign only where most are distinct: two honest sets
# of counts may be equal.
regression_traces <- function(blueprint, record,
                              made = "the model was trained on") {
  complete <- function(judged) {
    if (blueprint$task == "shares") judged <- join_trials(blueprint, judged)
    rows <- bridge_replay(blueprint, judged$rows, "data")
    rows[c("response", "dropped")] <- list(judged$truth, 0)
    is_kept <- stats::complete.cases(rows$predictors, rows$offset, judged$truth)
    rows <- keep_rows(rows, is_kept)
    c(rows, list(rows = rows$predictors, truth = rows$response, kept = is_kept))
  }
  trace <- function(...) {
    new_trace(..., process = complete, form = "bridged", made = made)
  }
  responses <- record$responses
  has_responses <- function(rows, y) is_seen(compare_rows(responses, NULL, y))
  is_distinct <- isTRUE(mean(as.double(responses$counts)) <= 2)
  list(
    if (!is.null(record$rows)) {
      trace(fingerprint = record$rows, checksums = record$chunks)
    },
    if (is_distinct) trace(recognises = has_responses)
  )
}

# A row of successes and failures is judged as a row for each. This gives it
# once again, with its share of successes.
join_trials <- function(blueprint, judged) {
  shares <- bridge_truth(blueprint, judged$rows)
  is_success <- if (is.null(judged$truth)) shares > 0 else judged$truth == 1
  kept <- which(is_success == (shares > 0))
  list(rows = slice_rows(judged$rows, kept), truth = shares[kept])
}
