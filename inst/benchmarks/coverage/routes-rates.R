# Routes to a vote's rates, with no rows held out. See routes-metrics.R.

# The sensitivity and specificity of a `model` that has these `labels` for the
# population's rows. `...` goes to certify().
judge_rates <- function(model, labels, class, label, ...) {
  truths <- c(
    sensitivity = mean(labels[class == "a"] == "a"),
    specificity = mean(labels[class == "b"] == "b")
  )
  results <- lapply(names(truths), function(name) {
    found <- certify(model, metric = metric(name, event = "a"), ...)
    judge_metric(found, truths[[name]])
  })
  stats::setNames(results, sprintf(label, names(truths)))
}

route_vote_rates <- function(case) {
  rows <- scored_population(case)
  predictions <- blurred_voters(rows$x, 9)
  labels <- ifelse(rowMeans(predictions == "a") > 0.5, "a", "b")
  each_sample(function() {
    drawn <- draw_indices(nrow(rows), case$n)
    tallied <- votes(predictions[drawn, ], rows$class[drawn])
    judge_rates(tallied, labels, rows$class, "%s, votes()", delta = case$delta)
  })
}

# For a vote's sensitivity, each group that has an event counts the same.
route_uneven_votes <- function(case) {
  rows <- uneven_population(case)
  members <- split(seq_len(nrow(rows)), rows$group)
  predictions <- blurred_voters(rows$x, 15)
  true_risk <- colSums(rows$weight * (predictions != as.character(rows$class)))
  is_event <- rows$class == "a"
  is_found <- rowMeans(predictions[is_event, ] == "a") > 0.5
  sensitivity <- mean(tapply(is_found, rows$group[is_event], mean))
  each_sample(function() {
    drawn <- draw_groups(members, case$n)
    tallied <- votes(predictions[drawn$rows, ], rows$class[drawn$rows])
    certified <- function(...) {
      certify(tallied, ..., groups = drawn$groups, delta = case$delta)
    }
    list(
      "best of many, groups" = judge_draw(
        certified(target = "best"), true_risk
      ),
      "sensitivity, votes(), groups" = judge_metric(
        certified(metric = metric("sensitivity", event = "a")), sensitivity
      )
    )
  })
}

route_fold_rates <- function(case) {
  rows <- scored_population(case, 1000)[c("x", "z", "class")]
  each_sample(function() {
    fit <- cross_vote(class ~ ., draw_rows(rows, case$n), rounds = 5)
    judge_rates(
      fit, predict(fit, rows), rows$class, "%s, cross_vote()",
      delta = case$delta
    )
  })
}

# Eleven trees cannot tie.
route_forest_rates <- function(case) {
  rows <- scored_population(case, 1000)[c("x", "z", "class")]
  each_sample(function() {
    train <- draw_rows(rows, case$n)
    forest <- ranger::ranger(
      class ~ ., train,
      num.trees = 11, keep.inbag = TRUE, num.threads = 1
    )
    labels <- predict(forest, rows, num.threads = 1)$predictions
    judge_rates(
      forest, labels, rows$class, "%s, out of bag",
      data = train, delta = case$delta
    )
  })
}

route_median <- function(case) {
  rows <- number_population(case)[c("x", "y")]
  each_sample(function() {
    fit <- cross_vote(y ~ x, draw_rows(rows, case$n), bayes_lm)
    list("miss_rate, median of cross_vote()" = c(
      certify(fit, tolerance = 1, delta = case$delta)$bound,
      mean(abs(rows$y - predict(fit, rows)) > 1)
    ))
  })
}
