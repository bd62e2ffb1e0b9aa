# Besides "numeric", it predicts the type "draw": the prediction of coefficients
# drawn from the posterior anew for each row. Its structure has the `fit`, its
# `posterior`, each row's `spread` under that, and what its `prior` has seen.

#' @export
model_adapter.pacbayes_bayes_lm <- function(object, ...) { # nolint
  object <- upgrade(object, "bayes_lm")
  moments <- function(newdata, with_sd) predict_lm(object, newdata, with_sd)
  predict <- function(newdata, type = "numeric") {
    if (identical(type, "draw")) {
      drawn <- moments(newdata, TRUE)
      return(drawn$mean + drawn$sd * stats::rnorm(length(drawn$mean)))
    }
    check_choice(type, "numeric")
    moments(newdata, FALSE)$mean
  }
  traces <- function(gaussian, ...) {
    regression_traces(object$blueprint, gaussian[["learned_from"]], ...)
  }
  last <- regression_traces(object$blueprint, list(rows = object$fingerprint))
  c(blueprint_fields(object$blueprint), list(
    predict = predict, types = "numeric", n = object$total$n,
    model = without_rows(object, 1, c("fitted", "residuals")),
    seen = new_seen(c(last, traces(object$posterior))),
    structure = new_structure(
      "gaussian",
      fit = object, posterior = object$posterior,
      spread = function(rows) moments(rows, TRUE)$sd,
      prior = new_seen(traces(object$prior, "the prior was learned from"))
    ),
    subject = "this model's prediction (the posterior mean)"
  ))
}

# The traces of a `record` from record_rows(). A fit leaves out incomplete rows.
# Equal responses alone are a sign only where most are distinct: two honest sets
# of counts may be equal.
regression_traces <- function(blueprint, record,
                              made = "the model was trained on") {
  complete <- function(judged) {
    rows <- bridge_replay(blueprint, judged$rows, "data")
    rows[c("response", "dropped")] <- list(judged$truth, 0)
    is_kept <- stats::complete.cases(rows$predictors, rows$offset, judged$truth)
    rows <- keep_rows(rows, is_kept)
    c(rows, list(rows = rows$predictors, truth = rows$response, kept = is_kept))
  }
  list(
    if (!is.null(record$rows)) {
      new_trace(
        fingerprint = record$rows, checksums = record$chunks,
        process = complete, form = "bridged", made = made
      )
    },
    if (isTRUE(mean(as.double(record$responses$counts)) <= 2)) {
      new_trace(
        recognises = function(rows, truth) {
          is_seen(compare_rows(record$responses, NULL, truth))
        },
        process = complete, form = "bridged", made = made
      )
    }
  )
}
