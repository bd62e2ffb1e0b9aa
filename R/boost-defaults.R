# What adaboost() chooses for the arguments that were left to it.

# The `settings` with the missing ones added, and the `validation` and
# `patience` to run with. A patience of 0 keeps every round. `y` is the labels,
# and `weights` those of case_weights().
plan_boosting <- function(settings, validation, patience, y, weights,
                          has_pool) {
  if (!is.null(weights)) y <- y[weights > 0]
  counts <- tabulate(y)
  bits <- ceiling(log2(sum(counts > 0)))
  settings$effective_n <- if (!is.null(weights)) 1 / sum(weights^2)
  n <- round(settings$effective_n %||% length(y))
  # A pool stays a plain vote, which its training rows can certify.
  can_spare <- all(
    !has_pool, n >= 100 * (bits + 2), sum(counts) - max(counts) >= 10
  )
  if (identical(validation, "auto")) {
    validation <- if (can_spare || !is.null(patience)) 0.15
    if (!is.null(settings$max_rounds)) patience <- patience %||% 0
  }
  is_open <- !is.null(validation) && is.null(settings$max_rounds)
  # Without validation, cautious_scale() charges for every split.
  depth <- floor(log2(length(y))) - if (is.null(validation)) 7 - bits else 3
  depth <- max(bits + 1, min(bits + 6, depth))
  defaults <- list(
    max_rounds = if (is_open) 500L else 100L, depth = as.integer(depth),
    learning_rate = if (is_open) 0.5 else 1
  )
  list(
    settings = utils::modifyList(defaults, settings),
    validation = validation, patience = patience %||% 50,
    is_depth_free = is.null(settings$depth)
  )
}

# A perfect tree ends the boosting and decides alone, where a vote of smaller
# trees mostly does better. This gives the best of `boosted` and the shallower
# fits of `run(depth)`, down to the first without such a tree. They are judged
# on the validation rows, or else by their mistakes on the boosted `rows`.
lower_depth <- function(boosted, run, rows, threads) {
  loss <- function(fit) {
    rounds <- fit$rounds
    losses <- fit$validation$log_loss %||% with_core(cpp_boost_errors(
      rounds$trees, nlevels(rows$y), rounds$chosen, rounds$weights, NULL,
      rows$x, rows$y, threads, progress_reporter("Predicting")
    ))
    losses[length(rounds$chosen)]
  }
  last <- boosted
  while (last$rounds$stopped == "perfect" && last$depth > 1) {
    last <- run(last$depth - 1L)
    if (length(last$rounds$chosen) > 0 && loss(last) <= loss(boosted)) {
      boosted <- last
    }
  }
  boosted
}
