# Besides "numeric", it predicts the type "draw": the prediction of coefficients
# drawn from the posterior anew for each row.

#' @export
model_adapter.pacbayes_bayes_lm <- function(object, ...) { # nolint
  object <- upgrade(object, "bayes_lm")
  moments <- function(newdata, with_sd) {
    predict_lm(object, newdata, with_sd, NULL)
  }
  predict <- function(newdata, type = "numeric") {
    if (identical(type, "draw")) {
      drawn <- moments(newdata, TRUE)
      return(drawn$mean + drawn$sd * stats::rnorm(length(drawn$mean)))
    }
    check_choice(type, "numeric")
    moments(newdata, FALSE)$mean
  }
  kept <- c("blueprint", "design", "posterior")
  seen <- object$posterior$learned_from$rows
  c(blueprint_fields(object$blueprint), list(
    predict = predict, types = "numeric", n = object$total$n,
    n_earlier = if (isTRUE(is_sample(seen))) seen$n - sum(object$total$n),
    route = "gaussian",
    model = new_object(unclass(object)[kept], "bayes_lm"),
    posterior = object$posterior,
    spread = function(rows) moments(rows, TRUE)$sd,
    compare = function(rows, truth, call) {
      rows <- bridge_replay(object$blueprint, rows, call = call)
      rows[c("response", "dropped")] <- list(truth, 0)
      is_complete <- !is.na(lm_moments(object, rows, NULL, call)$mean)
      rows <- keep_rows(rows, is_complete)
      compare_record(object$posterior$learned_from, rows)
    },
    subject = c(
      model = "this model's prediction (the posterior mean)",
      gibbs = "a prediction drawn from this model's posterior"
    ),
    assumptions = "These rows had no part in making the model or its prior."
  ))
}
