# The object that adaboost() returns. A fit over a pool has no `trees` of its
# own: `chosen` then counts in those of its `voters`.

new_adaboost <- function(boosted, voters, settings, record) {
  rounds <- boosted$rounds
  size <- voters$size %||% length(rounds$chosen)
  fields <- list(
    posterior = sum_by_voter(rounds$weights, rounds$chosen, size),
    rounds = length(rounds$chosen), voters = voters,
    validation = boosted$validation, calibration = boosted$calibration
  )
  new_object(c(fields, rounds, settings, record), "adaboost")
}

# Each voter's share of the `weights` of all rounds.
sum_by_voter <- function(weights, chosen, size) {
  sums <- sum_by(weights, chosen, size)
  sums / sum(sums)
}

# The sum of `x` in each `group` from 1 to `size`.
sum_by <- function(x, group, size) {
  replace(numeric(size), unique(group), rowsum(x, group, reorder = FALSE))
}

fit_trees <- function(object) (object[["voters"]] %||% object)[["trees"]]

# The indices of the rounds that a fit of at most `rounds` would have kept, or
# of all for NULL. A fit that stopped early stands for any number up to the one
# that was asked for.
first_rounds <- function(object, rounds) {
  if (!is.null(rounds)) {
    rounds <- check_number(
      rounds, 1, object$max_rounds,
      whole = TRUE, hint = "For more rounds, fit the model again."
    )
  }
  seq_len(best_rounds(object)[min(rounds, object$rounds)])
}

# How many rounds the fit would have kept, had it ended after each of its own.
best_rounds <- function(object) {
  object[["validation"]]$best %||% seq_len(object$rounds)
}

# The posterior as it stood after `rounds` rounds, as long as `$posterior`.
boost_posterior <- function(object, rounds = NULL) {
  kept <- first_rounds(object, rounds)
  sum_by_voter(
    object$weights[kept], object$chosen[kept], length(object$posterior)
  )
}

stop_reason <- function(fit) {
  validation <- fit[["validation"]]
  if (fit$stopped == "validation") {
    paste("no improvement in", count_of(validation$patience, "round"))
  } else if (fit$stopped == "chance") {
    "no further voter does better than chance"
  } else if (is.null(validation)) {
    "the last voter makes no mistake on these rows"
  } else {
    "a voter makes no mistake on the rows that were boosted on"
  }
}

#' @export
print.pacbayes_adaboost <- function(x, ...) {
  x <- upgrade(x, "adaboost")
  voters <- if (is.null(x[["voters"]])) {
    paste("trees of depth up to", x$depth)
  } else {
    paste(sum(x$posterior > 0), "from a pool of", describe_pool(x$voters))
  }
  cat(
    say("AdaBoost: {count_of(x$rounds, 'round')} at learning rate
         {format(x$learning_rate)}"),
    paste("Voters:", voters),
    describe_training(x),
    describe_validation(x),
    if (x$stopped != "rounds") paste0("Stopped early: ", stop_reason(x), "."),
    sep = "\n"
  )
  invisible(x)
}
