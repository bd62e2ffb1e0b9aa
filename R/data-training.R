# What our own learners share in taking their rows, on top of the bridge.

# `given` flags which of `formula`, `data`, `x` and `y` came, in that order. An
# unnamed `x` arrives as `formula`, and an unnamed `y` as `data`.
check_interface <- function(given) {
  if (given[1] == given[3] || given[2] == given[4]) {
    stop_pacbayes(
      "Give either {.arg formula} and {.arg data}, or {.arg x} and {.arg y}."
    )
  }
}

# The rows that have a `response`, which is called `name`, with `kept` and
# `dropped` as the bridge gives them.
drop_unlabelled <- function(predictors, response, name) {
  kept <- rows_with_response(response, name)
  dropped <- length(response) - length(kept %||% response)
  if (dropped > 0) {
    predictors <- predictors[kept, , drop = FALSE]
    response <- response[kept]
  }
  list(
    predictors = predictors, response = response, kept = kept, dropped = dropped
  )
}
