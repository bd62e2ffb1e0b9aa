# Routes for the margin bound. See study.R for what a route is.

# A vote's bound, and its margin bound whether or not that was the least. The
# `truth` is the vote's true error.
judge_margin <- function(certificate, truth, route) {
  stats::setNames(
    list(
      c(certificate$bound, truth),
      c(certificate$candidates[["margin"]], truth)
    ),
    paste0(route, c("", ", margin bound alone"))
  )
}

# Weights for the columns of `errors`, from rounds that each pick the best voter
# and then favour the rows that it got wrong.
boosted_weights <- function(errors, rounds = 15) {
  shares <- rep(1, nrow(errors))
  picked <- integer(rounds)
  for (round in seq_len(rounds)) {
    picked[round] <- which.min(shares %*% errors)
    shares <- shares * (1 + 2 * errors[, picked[round]])
  }
  tabulate(picked, ncol(errors)) / rounds
}

# Two votes whose weights come from the `drawn` rows of a population's
# `predictions`. Those that minimise the bound may keep few voters, and boosted
# ones keep many. The population's rows count by their `shares`.
judge_weights <- function(predictions, truth, drawn, route, ...,
                          shares = 1 / length(truth)) {
  tallied <- votes(predictions[drawn, ], truth[drawn])
  judged <- function(posterior, name) {
    found <- certify(tallied, posterior = posterior, ...)
    risk <- sum(shares * (predict(found, predictions) != truth))
    judge_margin(found, risk, paste0(route, ", ", name, " weights"))
  }
  boosted <- boosted_weights(predictions[drawn, ] != truth[drawn])
  c(judged("margin", "learned"), judged(boosted, "boosted"))
}

# The pool is grown on another table, and so knows nothing of this one's noise.
route_margin_pool <- function(case) {
  rows <- class_population(case, table_size(case))
  pool <- tree_voters(
    class ~ ., class_population(case, 200),
    size = case$voters, depth = 2, sample_size = 30
  )
  each_sample(function() {
    train <- draw_rows(rows, case$n)
    fit <- adaboost(class ~ ., train, rounds = 20, voters = pool)
    judged <- function(route, ...) {
      found <- certify(fit, ..., data = train, delta = case$delta)
      judge_margin(found, judge_model(found, rows)[2], route)
    }
    c(
      judged("pool AdaBoost"),
      if (case$name %in% c("signal", "useless")) {
        judged("pool, learned weights", posterior = "margin")
      }
    )
  })
}

route_margin_stack <- function(case) {
  rows <- class_population(case, table_size(case))
  predictions <- stacked_models(rows)
  each_sample(function() {
    judge_weights(
      predictions, as.character(rows$class), draw_indices(nrow(rows), case$n),
      "stack",
      delta = case$delta
    )
  })
}

route_margin_prior <- function(case) {
  population <- voter_population(case, 1000)
  prior <- prop.table(1 / seq_len(case$voters))
  each_sample(function() {
    judge_weights(
      population$predictions, population$truth, draw_indices(1000, case$n),
      "uneven prior",
      prior = prior, delta = case$delta
    )
  })
}

route_margin_groups <- function(case) {
  rows <- uneven_population(case)
  members <- split(seq_len(nrow(rows)), rows$group)
  predictions <- blurred_voters(rows$x, 15)
  each_sample(function() {
    drawn <- draw_groups(members, case$n)
    judge_weights(
      predictions, as.character(rows$class), drawn$rows, "groups",
      groups = drawn$groups, delta = case$delta, shares = rows$weight
    )
  })
}

# The voters that boosting picked, passed off as the whole pool.
route_choice_leak <- function(case) {
  population <- voter_population(case, 1000)
  each_sample(function() {
    drawn <- draw_indices(1000, case$n)
    weights <- boosted_weights(population$errors[drawn, ])
    chosen <- population$predictions[, weights > 0]
    found <- certify(
      votes(chosen[drawn, ], population$truth[drawn]),
      posterior = weights[weights > 0], delta = case$delta
    )
    list("LEAK: margin bound with no price for choosing the voters" = c(
      found$candidates[["margin"]],
      mean(predict(found, chosen) != population$truth)
    ))
  })
}

# votes() cannot know where its voters came from.
route_pool_leak <- function(case) {
  rows <- class_population(case, table_size(case))
  each_sample(function() {
    train <- draw_rows(rows, case$n)
    pool <- tree_voters(
      class ~ ., train,
      size = case$voters, depth = 12, sample_size = case$n
    )
    found <- certify(
      votes(predict(pool, train), train$class),
      posterior = "margin", delta = case$delta
    )
    list("LEAK: margin bound of a pool grown on the judged rows" = c(
      found$candidates[["margin"]],
      mean(predict(found, predict(pool, rows)) != rows$class)
    ))
  })
}
