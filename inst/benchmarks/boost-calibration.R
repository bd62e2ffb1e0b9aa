# Test log loss of adaboost() with validation rows against lightgbm (depth 3,
# 100 rounds), the mean over five 80/20 splits. The target is at most 1.1 times
# lightgbm's in geometric mean, and below a constant's on every split. `plain`
# is adaboost() with its defaults, so without validation.
#
#   Rscript inst/benchmarks/boost-calibration.R [spam credit churn lending]
#
# Needs kernlab, lightgbm and modeldata.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
source(file.path(dirname(script), "boost-data.R"))

# `chances` has a column for each class. A chance of 0 counts as 1e-15.
log_loss <- function(chances, truth) {
  -mean(log(pmax(chances[cbind(seq_along(truth), truth)], 1e-15)))
}

lightgbm_chances <- function(train, test) {
  inputs <- setdiff(names(train), "class")
  rows <- lightgbm::lgb.Dataset(
    data.matrix(train[inputs]),
    label = as.integer(train$class) - 1,
    categorical_feature = names(Filter(is.factor, train[inputs]))
  )
  settings <- list(objective = "binary", max_depth = 3, num_threads = 2)
  fit <- lightgbm::lgb.train(settings, rows, nrounds = 100, verbose = -1)
  second <- predict(fit, data.matrix(test[inputs]))
  cbind(1 - second, second)
}

judge_split <- function(train, test) {
  fit <- adaboost(
    class ~ ., train,
    rounds = 300, learning_rate = 0.3, validation = 0.2
  )
  shares <- proportions(table(train$class))
  chances <- list(
    pacbayes = predict(fit, test, "prob"),
    lightgbm = lightgbm_chances(train, test),
    constant = matrix(shares, nrow(test), 2, byrow = TRUE),
    plain = predict(adaboost(class ~ ., train), test, "prob")
  )
  c(vapply(chances, log_loss, 0, test$class), rounds = fit$rounds)
}

results <- NULL
for (name in chosen_sets(c("spam", "credit", "churn", "lending"))) {
  data <- load_set(name)
  splits <- NULL
  for (split in 1:5) {
    set.seed(split)
    rows <- training_rows(data)
    splits <- cbind(splits, judge_split(data[rows, ], data[-rows, ]))
  }
  means <- rowMeans(splits)
  results <- rbind(results, data.frame(
    data = name, t(means), ratio = means[["pacbayes"]] / means[["lightgbm"]],
    beats_constant = all(splits["pacbayes", ] < splits["constant", ])
  ))
}
ratio <- exp(mean(log(results$ratio)))
cat("Mean test log loss\n")
print(results, digits = 3, row.names = FALSE)
cat(sprintf(
  "Geometric mean of the ratios: %.3f. Met: %s\n",
  ratio, ratio <= 1.1 && all(results$beats_constant)
))
