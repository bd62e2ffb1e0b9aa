# The object that adaboost() returns. A fit over a pool has no `trees` of its
# own: `chosen` then counts in those of its `voters`.

new_adaboost <- function(boosted, voters, settings, bridged) {
  size <- voters$size %||% length(boosted$chosen)
  fields <- list(
    posterior = sum_by_voter(boosted$weights, boosted$chosen, size),
    rounds = length(boosted$chosen), voters = voters
  )
  new_object(
    c(fields, boosted, settings, training_record(bridged)), "adaboost"
  )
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

check_adaboost <- function(x, arg = caller_arg(x), call = caller_env()) {
  check_object(x, "adaboost", list(
    rounds = function(rounds) is_number(rounds) && rounds >= 1,
    max_rounds = function(most) is_number(most) && most >= x[["rounds"]],
    stopped = function(why) rlang::is_string(why, names(stop_reasons)),
    depth = is_number, learning_rate = is_number,
    blueprint = is_tree_blueprint, fingerprint = is_fingerprint,
    n = is_number, dropped = is_number
  ), arg, call)
  pool <- x[["voters"]]
  if (is.null(pool)) {
    if (!is_trees(x[["trees"]])) stop_damaged("trees", arg, call)
  } else {
    check_pool(pool, paste0(arg, "$voters"), call)
  }
  size <- count_trees(fit_trees(x))
  rounds <- x[["rounds"]]
  check_object(x, "adaboost", list(
    chosen = function(v) is.integer(v) && is_within(v, rounds, 1, size),
    weights = function(v) is_within(v, rounds, 1e-300, 1e300),
    errors = function(v) is_within(v, rounds, 0, 1),
    posterior = function(v) is_within(v, size, 0, 1) && abs(sum(v) - 1) < 1e-8
  ), arg, call)
}

# Whether `x` is a bare vector of `size` numbers in [min, max].
is_within <- function(x, size, min, max) {
  is.numeric(x) && is.null(attributes(x)) && length(x) == size &&
    isTRUE(all(x >= min & x <= max))
}

# The indices of the first `rounds` rounds, or of all for NULL. A fit that
# stopped early stands for any number up to the one that was asked for.
first_rounds <- function(object, rounds, call) {
  if (!is.null(rounds)) {
    rounds <- check_number(
      rounds, 1, object$max_rounds,
      whole = TRUE, hint = "For more rounds, fit the model again.", call = call
    )
  }
  seq_len(min(rounds, object$rounds))
}

# The posterior as it stood after `rounds` rounds, as long as `$posterior`.
boost_posterior <- function(object, rounds = NULL, call = caller_env()) {
  check_adaboost(object, call = call)
  kept <- first_rounds(object, rounds, call)
  sum_by_voter(
    object$weights[kept], object$chosen[kept], length(object$posterior)
  )
}

stop_reasons <- c(
  rounds = NA, perfect = "the last voter makes no mistake on these rows",
  chance = "no further voter does better than chance"
)

#' @export
print.pacbayes_adaboost <- function(x, ...) {
  check_adaboost(x)
  voters <- if (is.null(x[["voters"]])) {
    paste("trees of depth up to", x$depth)
  } else {
    paste(sum(x$posterior > 0), "from a pool of", describe_pool(x$voters))
  }
  cat(
    paste0(
      "AdaBoost: ", count_of(x$rounds, "round"), " at learning rate ",
      format(x$learning_rate)
    ),
    paste("Voters:", voters),
    describe_training(x),
    if (x$stopped != "rounds") {
      paste0("Stopped early: ", stop_reasons[[x$stopped]], ".")
    },
    sep = "\n"
  )
  invisible(x)
}
