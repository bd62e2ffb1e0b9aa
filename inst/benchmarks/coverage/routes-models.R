# Routes through certify(). See study.R for what a route is.

# A certificate's bound, and the true error of the predictor that it runs.
judge_model <- function(certificate, rows, truth = rows$class) {
  c(certificate$bound, mean(predict(certificate, rows) != truth))
}

# The same for a voter drawn from the certificate's weights.
judge_draw <- function(certificate, true_risk) {
  c(certificate$bound, sum(certificate$posterior * true_risk))
}

route_votes <- function(case) {
  population <- voter_population(case)
  predictions <- population$predictions
  storage.mode(predictions) <- "integer"
  true_risk <- colMeans(population$errors)
  each_sample(function() {
    drawn <- draw_indices(nrow(predictions), case$n)
    tallied <- votes(predictions[drawn, ], population$truth[drawn])
    certified <- function(...) certify(tallied, ..., delta = case$delta)
    vote <- function(...) {
      judge_model(certified(...), predictions, population$truth)
    }
    best <- certified(target = "best")
    list(
      "best of many" = judge_draw(best, true_risk),
      "votes, fixed weights" = vote(),
      "votes, tandem weights" = if (case$voters <= 100) {
        vote(posterior = "tandem")
      },
      "votes, learned weights, drawn voter" = judge_draw(
        certified(target = "gibbs", posterior = "first_order"), true_risk
      ),
      "LEAK: best of many as if it were the only one" = if (!case$signal) {
        errors <- round(best$risk * case$n)
        c(bound_test_set(errors, case$n, case$delta), true_risk[best$voter])
      }
    )
  })
}

route_adaboost <- function(case) {
  rows <- class_population(case)
  pool <- tree_voters(
    class ~ ., draw_rows(rows, 200),
    size = case$voters, depth = 2, sample_size = 30
  )
  true_risk <- colMeans(predict(pool, rows) != as.character(rows$class))
  grown <- adaboost(class ~ ., draw_rows(rows, 200), rounds = 10)
  each_sample(function() {
    train <- draw_rows(rows, case$n)
    fit <- adaboost(class ~ ., train, rounds = 10, voters = pool)
    pooled <- function(...) certify(fit, ..., data = train, delta = case$delta)
    list(
      "pool AdaBoost" = judge_model(pooled(), rows),
      "pool AdaBoost, drawn voter" = judge_draw(
        pooled(target = "gibbs"), true_risk
      ),
      "test set" = if (case$voters <= 100) {
        judge_model(certify(grown, newdata = train, delta = case$delta), rows)
      },
      "LEAK: trees judged on the rows that grew them" = if (
        case$name == "noise"
      ) {
        own <- adaboost(class ~ ., train, 30, 3, validation = NULL)
        wrong <- function(rows) predict(own, rows) != rows$class
        bound <- bound_test_set(sum(wrong(train)), case$n, case$delta)
        c(bound, mean(wrong(rows)))
      }
    )
  })
}

route_out_of_bag <- function(case) {
  rows <- class_population(case)
  labels <- as.integer(rows$class)
  each_sample(function() {
    drawn <- draw_indices(nrow(rows), case$n)
    train <- rows[drawn, ]
    forest <- ranger::ranger(
      class ~ ., train,
      num.trees = 11, keep.inbag = TRUE, num.threads = 1
    )
    trees <- predict(forest, rows, predict.all = TRUE, num.threads = 1)
    true_risk <- colMeans(trees$predictions != labels)
    bagged <- function(...) {
      certify(forest, ..., data = train, delta = case$delta)
    }
    list(
      "out of bag, fixed weights" = judge_model(bagged(), rows),
      "out of bag, tandem weights" = if (case$n > 20) {
        judge_model(bagged(posterior = "tandem"), rows)
      },
      "out of bag, fixed weights, drawn tree" = judge_draw(
        bagged(target = "gibbs"), true_risk
      ),
      "out of bag, learned weights, drawn tree" = judge_draw(
        bagged(target = "gibbs", posterior = "first_order"), true_risk
      ),
      "LEAK: in-bag rows counted as valid" = if (case$name == "noise") {
        all_rows <- votes(trees$predictions[drawn, ], labels[drawn])
        judge_draw(certify(all_rows, target = "gibbs"), true_risk)
      }
    )
  })
}

# The vote of a cross_vote() fit, and one of its models drawn at random. Errors
# are averaged over `rows` with `weights`.
judge_folds <- function(fit, rows, weights, delta, route) {
  risk <- function(model) sum(weights * (predict(model, rows) != rows$class))
  drawn <- certify(fit, target = "gibbs", delta = delta)
  results <- list(
    c(certify(fit, delta = delta)$bound, risk(fit)),
    judge_draw(drawn, vapply(fit$models, risk, 0))
  )
  stats::setNames(results, paste0(route, c("", ", drawn model")))
}

route_cross_vote <- function(case) {
  rows <- class_population(case)
  each_sample(function() {
    fit <- cross_vote(class ~ ., draw_rows(rows, case$n), rounds = 5)
    judge_folds(fit, rows, 1 / nrow(rows), case$delta, "cross_vote()")
  })
}

# Here `n` counts groups, and the truth is about a random row of a random group.
route_groups <- function(case) {
  population <- group_population(case)
  sizes <- lengths(population$members)
  weights <- rep(1 / sizes, sizes) / length(sizes)
  each_sample(function() {
    members <- population$members[draw_indices(length(sizes), case$n)]
    train <- population$rows[unlist(members), ]
    # Exact repeats would give the groups away, and be refused.
    blurred <- train
    blurred$V1 <- train$V1 + 1e-9 * seq_along(train$V1)
    judged <- function(groups, route) {
      fit <- cross_vote(
        class ~ ., if (is.null(groups)) blurred else train,
        rounds = 5, depth = 8, validation = NULL, groups = groups
      )
      judge_folds(fit, population$rows, weights, case$delta, route)
    }
    groups <- rep(seq_along(members), lengths(members))
    c(
      judged(groups, "cross_vote(groups = )"),
      if (case$name == "noise") judged(NULL, "LEAK: groups ignored")[1]
    )
  })
}

route_regression <- function(case) {
  rows <- regression_population(case)
  design <- stats::model.matrix(y ~ ., rows)
  wide <- regression_population(case, columns = 15)
  each_sample(function() {
    train <- draw_rows(rows, case$n)
    fit <- bayes_lm(y ~ ., train, prior_sd = 2)
    bound <- function(...) {
      certify(fit, ..., data = train, tolerance = 2, delta = case$delta)$bound
    }
    residual <- rows$y - drop(design %*% stats::coef(fit))
    spread <- sqrt(rowSums((design %*% stats::vcov(fit)) * design))
    misses <- stats::pnorm((residual - 2) / spread) +
      stats::pnorm((-residual - 2) / spread)
    list(
      "regression, posterior mean" = c(bound(), mean(abs(residual) > 2)),
      "regression, drawn" = c(bound(target = "gibbs"), mean(misses)),
      "LEAK: training residuals as a test set" = if (case$name == "small") {
        own <- stats::lm(y ~ ., draw_rows(wide, case$n))
        errors <- sum(abs(stats::residuals(own)) > 2)
        truth <- mean(abs(wide$y - predict(own, wide)) > 2)
        c(bound_test_set(errors, case$n, case$delta), truth)
      }
    )
  })
}
