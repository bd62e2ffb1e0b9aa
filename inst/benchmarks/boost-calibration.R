# The probabilities of adaboost(), in three parts.
#
#   Rscript inst/benchmarks/boost-calibration.R [defaults further cautious]
#
# defaults  adaboost() against lightgbm, both with no settings, over five 80/20
#           splits of eight sets. The targets are 1.15 times lightgbm's log loss
#           and 1.1 times its error, in geometric mean, and on no split a log
#           loss 2% above a constant's.
# further   The same on small, rare and random classes.
# cautious  Fits without validation rows, over many sizes and settings: how far
#           the mean probability of the predicted class is above the accuracy.
#
# Needs kernlab, lightgbm, mlbench and modeldata.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
shared <- new.env()
sys.source(file.path(dirname(script), "boost-data.R"), shared)
options(cli.progress_show_after = Inf, width = 120)

# `chances` has a column for each class. A chance of 0 counts as 1e-15.
judge <- function(chances, truth) {
  of_truth <- chances[cbind(seq_along(truth), truth)]
  error <- mean(max.col(chances, "first") != as.integer(truth))
  c(
    loss = -mean(log(pmax(of_truth, 1e-15))), error = error,
    excess = mean(apply(chances, 1, max)) - (1 - error)
  )
}

lightgbm_chances <- function(train, test) {
  inputs <- setdiff(names(train), "class")
  rows <- lightgbm::lgb.Dataset(
    data.matrix(train[inputs]),
    label = as.integer(train$class) - 1,
    categorical_feature = names(Filter(is.factor, train[inputs]))
  )
  settings <- shared$objective_for(
    as.integer(train$class) - 1, "binary", "multiclass"
  )
  threads <- getOption("pacbayes.threads", 2)
  fit <- lightgbm::lgb.train(
    c(settings, num_threads = threads), rows,
    verbose = -1
  )
  chances <- predict(fit, data.matrix(test[inputs]))
  if (is.matrix(chances)) chances else cbind(1 - chances, chances)
}

judge_split <- function(seed, data) {
  set.seed(seed)
  rows <- shared$training_rows(data)
  train <- data[rows, ]
  test <- data[-rows, ]
  shares <- proportions(table(train$class))
  constant <- matrix(shares, nrow(test), length(shares), byrow = TRUE)
  fit <- adaboost(class ~ ., train)
  c(
    judge(predict(fit, test, "prob"), test$class),
    lightgbm = judge(lightgbm_chances(train, test), test$class)[1:2],
    constant = judge(constant, test$class)[[1]],
    rounds = fit$rounds, depth = fit$depth
  )
}

compare <- function(names) {
  results <- do.call(rbind, lapply(names, function(name) {
    set.seed(1)
    splits <- sapply(101:105, judge_split, shared$load_set(name))
    worst <- max(splits["loss", ] / splits["constant", ])
    data.frame(data = name, t(rowMeans(splits)), worst_to_constant = worst)
  }))
  print(results, digits = 3, row.names = FALSE)
  ratios <- results[c("loss", "error")] /
    results[c("lightgbm.loss", "lightgbm.error")]
  cat("Geometric means of the ratios to lightgbm:\n")
  print(round(exp(colMeans(log(ratios))), 3))
}

# A fit to `size` rows, judged after 1, 10 and 100 rounds. Depth 0 is a pool.
judge_cautious <- function(data, size, depth, rate) {
  rows <- sample(nrow(data))
  train <- droplevels(data[rows[seq_len(size)], ])
  if (nlevels(train$class) < 2) {
    return(NULL)
  }
  test <- data[rows[size + 1:1000], ]
  test$class <- factor(test$class, levels(train$class))
  test <- test[!is.na(test$class), ]
  pool <- if (depth == 0) tree_voters(class ~ ., train, size = 100)
  fit <- adaboost(
    class ~ ., train, 100, max(depth, 1), rate, pool,
    validation = NULL
  )
  t(sapply(c(1, 10, 100), function(rounds) {
    scores <- predict(fit, test, "score", rounds)
    odds <- exp(scores - apply(scores, 1, max))
    c(
      cautious = judge(predict(fit, test, "prob", rounds), test$class)[[3]],
      softmax = judge(odds / rowSums(odds), test$class)[[3]]
    )
  }))
}

sweep_cautious <- function(names) {
  grid <- expand.grid(
    size = c(10, 50, 250, 1000), depth = c(0, 1, 3, 8), rate = c(0.3, 1)
  )
  set.seed(1)
  excess <- do.call(rbind, lapply(names, function(name) {
    judged <- suppressWarnings(Map(
      judge_cautious, list(shared$load_set(name)), grid$size, grid$depth,
      grid$rate
    ))
    do.call(rbind, judged)
  }))
  cat("Probability of the predicted class less accuracy,", nrow(excess), "fits")
  cat("\n")
  print(rbind(
    mean = colMeans(excess), most = apply(excess, 2, max),
    "share above 0.05" = colMeans(excess > 0.05)
  ), digits = 2)
}

eight <- c(
  "spam", "credit", "churn", "lending", "cells", "dna", "satellite", "alphabet"
)
parts <- shared$chosen_sets(c("defaults", "further", "cautious"))
if ("defaults" %in% parts) compare(eight)
if ("further" %in% parts) {
  compare(c(
    "iris", "penguins", "soybean", "attrition", "jobs", "caravan", "noise"
  ))
}
if ("cautious" %in% parts) sweep_cautious(c(eight, "jobs", "noise"))
