# Routes for unlabelled rows. See study.R for what a route is.

draw_unlabelled <- function(rows, n) draw_rows(rows, n)[names(rows) != "class"]

route_unlabelled_forest <- function(case) {
  rows <- class_population(case, table_size(case))
  each_sample(function() {
    train <- draw_rows(rows, case$n)
    forest <- ranger::ranger(
      class ~ ., train,
      num.trees = 11, keep.inbag = TRUE, num.threads = 1
    )
    found <- certify(
      forest,
      data = train, unlabelled = draw_unlabelled(rows, 1000), delta = case$delta
    )
    list("forest, unlabelled rows" = judge_model(found, rows))
  })
}

# A fifth of the rows have a missing value. The forest is grown on the others,
# and its certificate is about those.
route_unlabelled_gaps <- function(case) {
  rows <- class_population(case, table_size(case))
  rows$V1[seq_len(nrow(rows) / 5)] <- NA
  each_sample(function() {
    train <- draw_rows(rows, case$n)
    forest <- randomForest::randomForest(
      class ~ ., train,
      ntree = 11, keep.inbag = TRUE, na.action = stats::na.omit
    )
    found <- suppressMessages(certify(
      forest,
      data = train, unlabelled = draw_unlabelled(rows, 1000), delta = case$delta
    ))
    list(
      "forest, unlabelled rows with gaps" =
        judge_model(found, stats::na.omit(rows))
    )
  })
}

route_unlabelled_folds <- function(case) {
  rows <- class_population(case, table_size(case))
  each_sample(function() {
    train <- draw_rows(rows, case$n)
    fit <- cross_vote(class ~ ., train, rounds = 5, refit = TRUE)
    unlabelled <- draw_unlabelled(rows, 1000)
    judged <- function(target, model) {
      found <- certify(
        fit,
        unlabelled = unlabelled, target = target, delta = case$delta
      )
      c(found$bound, mean(predict(model, rows) != rows$class))
    }
    list(
      "cross_vote(), unlabelled rows" = judged("model", fit),
      "refit, unlabelled rows" = judged("refit", fit$refit)
    )
  })
}

# Makes a route for the refit of memorise(), whose unlabelled rows come from
# `pick(rows, train)`.
route_memoriser <- function(route, pick) {
  function(case) {
    rows <- class_population(case, table_size(case))
    each_sample(function() {
      train <- draw_rows(rows, case$n)
      fit <- cross_vote(
        class ~ ., train, memorise,
        n = case$n, predictor = recall, refit = TRUE
      )
      found <- certify(
        fit,
        unlabelled = pick(rows, train), target = "refit", delta = case$delta
      )
      truth <- mean(recall(fit$refit, rows) != rows$class)
      stats::setNames(list(c(found$bound, truth)), route)
    })
  }
}

route_unlabelled_memoriser <- route_memoriser(
  "refit that memorises, unlabelled rows",
  function(rows, train) draw_unlabelled(rows, 1000)
)

# The training rows pass for new ones once a column that the learner ignores has
# other values.
route_unlabelled_leak <- route_memoriser(
  "LEAK: training rows as the unlabelled rows",
  function(rows, train) data.frame(train[1:3], V4 = stats::rnorm(nrow(train)))
)
