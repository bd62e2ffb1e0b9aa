#' @export
model_adapter.pacbayes_adaboost <- function(object, ..., rounds = NULL) { # nolint
  object <- upgrade(object, "adaboost")
  blueprint <- object$blueprint
  way <- function(type) function(newdata) predict(object, newdata, type, rounds)
  is_ordered <- blueprint$response_kind == "ordered"
  posterior <- boost_posterior(object, rounds, NULL)
  kept <- first_rounds(object, rounds, NULL)
  apart <- rows_given_apart(object)
  new_adapter(
    class = way("class"), prob = way("prob"),
    levels = blueprint$levels, is_ordered = is_ordered, n = object$n - apart,
    n_earlier = earlier_rows(object, apart),
    outside_records = outside_records(object),
    is_calibrated = !is.null(object[["validation"]]),
    model = object, settings = "rounds", route = "pool",
    drops_blanks = TRUE, takes_new_labels = TRUE, posterior = posterior,
    rounds = list(voters = object$chosen[kept], weights = object$weights[kept]),
    voters = new_voters(
      "boost", length(posterior), blueprint$levels,
      is_ordered = is_ordered, fit = object
    ),
    compare = function(rows, truth, call) {
      x <- bridge_replay(blueprint, rows, call = call)$predictors
      check_pool_rows(object[["voters"]], x, truth, call)
      compare_fit_rows(object, x, truth)
    },
    assumptions = c(unseen_assumption, learned_assumption(blueprint)),
    fields = blueprint_fields(blueprint)
  )
}

# The fields of an adapter that follow from the bridge's `blueprint`.
blueprint_fields <- function(blueprint) {
  variables <- term_variables(blueprint[["terms"]])
  list(
    response = blueprint[["response"]], home = formula_home(blueprint),
    inputs = blueprint[["inputs"]],
    is_rowwise = all(vapply(variables, is.name, TRUE))
  )
}

learned_assumption <- function(blueprint) {
  if (length(blueprint[["learned"]]) > 0) {
    paste(
      "In prediction, each row's value of", toString(blueprint$learned),
      "does not depend on the other rows."
    )
  }
}

# Validation rows that were no part of the data, so that neither a wrapper nor
# the user's `data` need hold them.
rows_given_apart <- function(fit) {
  validation <- fit[["validation"]]
  if (is.null(validation) || !is.null(validation$rows)) 0L else validation$n
}

# Rows without a label count too, or they could pass for those given `apart`.
earlier_rows <- function(fit, apart) {
  pool <- sampled_pool_rows(fit)
  if (apart > 0) sum(pool, apart, fit$dropped) else pool
}

# A pool's record matches rows only where its formula leaves them as they are.
outside_records <- function(fit) {
  record <- function(fields, has_truth) {
    list(c(fields, list(is_processed = FALSE, has_truth = has_truth)))
  }
  inputs <- fit[["validation"]][["inputs"]]
  pool <- fit[["voters"]]
  c(
    if (!is.null(inputs)) record(inputs, FALSE),
    if (isTRUE(pool$uses_rows)) {
      columns <- pool$blueprint$columns$name
      record(list(columns = columns, fingerprint = pool$fingerprint), TRUE)
    }
  )
}

# A sample of all the training rows may miss a small validation set, which is
# the likeliest to be mistaken for new rows.
compare_fit_rows <- function(fit, x, truth) {
  relation <- compare_rows(fit$fingerprint, x, truth)
  if (is_seen(relation) || is.null(fit[["validation"]])) {
    return(relation)
  }
  held <- compare_rows(fit$validation$fingerprint, x, truth)
  if (is_seen(held)) {
    return("shared")
  }
  if (relation == "unrelated") held else relation
}

sampled_pool_rows <- function(fit) {
  pool <- fit[["voters"]]
  is_hidden <- isTRUE(pool$uses_rows) && is_sample(pool$fingerprint) &&
    !same_fingerprint(pool$fingerprint, fit$fingerprint)
  if (is_hidden) pool$fingerprint$n
}

# Stumps on declared levels owe nothing to the rows that they were shown.
check_pool_rows <- function(pool, x, truth, call) {
  if (is.null(pool)) {
    return(invisible())
  }
  relation <- compare_rows(pool$fingerprint, x, truth)
  if (pool$uses_rows) warn_if_doubtful(relation)
  if (relation == "same" || (relation == "shared" && pool$uses_rows)) {
    stop_pacbayes(
      c(
        "The pool of voters was made from some of these rows, so they cannot
         judge it.",
        i = "Make the pool from other rows, certify on {.arg newdata} that
             neither has seen, or use `cross_vote()`."
      ),
      class = "pacbayes_seen_rows", call = call
    )
  }
}
