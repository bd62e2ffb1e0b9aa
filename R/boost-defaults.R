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
  is_auto <- identical(validation, "auto")
  if (is_auto) {
    validation <- if (can_spare || !is.null(patience)) 0.15
    if (!is.null(settings$max_rounds)) patience <- patience %||% 0
  }
  pace <- if (!is.null(validation) && is.null(settings$max_rounds)) {
    list(max_rounds = 500L, learning_rate = 0.5, patience = 150)
  } else {
    list(max_rounds = 100L, learning_rate = 1, patience = 50)
  }
  depth <- default_depth(length(y), bits, !is.null(validation))
  defaults <- c(pace["max_rounds"], depth = depth, pace["learning_rate"])
  list(
    settings = replace(defaults, names(settings), settings),
    validation = validation, patience = patience %||% pace$patience,
    is_depth_free = is.null(settings$depth),
    is_cross_validated = all(
      is_auto, is.null(c(validation, settings$max_rounds)), !has_pool, n >= 50
    )
  )
}

# For `n` rows, and classes that take so many `bits` to name. Without validation
# the trees are smaller, since cautious_scale() charges for every split.
default_depth <- function(n, bits, is_validated) {
  depth <- floor(log2(n)) - if (is_validated) 3 else 7 - bits
  as.integer(max(bits + 1, min(bits + 6, depth)))
}

# A perfect tree ends the boosting and decides alone, where a vote of smaller
# trees mostly does better. This gives the best of `boosted` and the shallower
# fits of `run(depth)`, down to the first without such a tree. They are judged
# by their mistakes on `rows`, and a tie goes to the shallower.
lower_depth <- function(boosted, run, rows, threads) {
  loss <- function(fit) {
    rounds <- fit$rounds
    with_core(cpp_boost_errors(
      rounds$trees, nlevels(rows$y), rounds$chosen, rounds$weights,
      fit$validation, rows$x, rows$y, threads, progress_reporter("Predicting")
    ))[length(rounds$chosen)]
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
