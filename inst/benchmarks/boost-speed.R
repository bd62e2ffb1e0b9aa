# Time to fit 100 rounds from a matrix, on two threads, binning included. The
# targets are 3 times as fast as the faster of xgboost and lightgbm on every
# shape, and 100 times as fast as adabag on three small sets.
#
#   Rscript inst/benchmarks/boost-speed.R [widest wide deep tall spam letter
#                                          alphabet mushroom adabag]
#
# Needs xgboost, lightgbm, kernlab and mlbench, and adabag for its part. The
# gradient boosters use a learning rate of 0.3, and their defaults otherwise.
# They fit every row, as our plain fit does. Our calibrated fit has the default
# validation: it holds out 15% of 300 rows or more, and calibrates every round.
# The boosters take turns, so that a busy moment slows all of them.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
shared <- new.env()
sys.source(file.path(dirname(script), "boost-data.R"), shared)

# Each is fitted to a matrix and labels from 0 up, and returns a function that
# predicts such labels.
boosters <- list(
  calibrated = function(x, y, depth) {
    fit <- adaboost(x, y, rounds = 100, depth = depth, threads = 2)
    function(x) as.integer(predict(fit, x)) - 1
  },
  plain = function(x, y, depth) {
    fit <- shared$fit_plain(x, y, depth = depth, threads = 2)
    function(x) as.integer(predict(fit, x)) - 1
  },
  xgboost = function(x, y, depth) {
    settings <- c(
      shared$objective_for(y, "binary:logistic", "multi:softprob"),
      tree_method = "hist", max_depth = depth, eta = 0.3, nthread = 2
    )
    rows <- xgboost::xgb.DMatrix(x, label = y, nthread = 2)
    fit <- xgboost::xgb.train(settings, rows, nrounds = 100, verbose = 0)
    function(x) most_probable(predict(fit, x))
  },
  lightgbm = function(x, y, depth) {
    settings <- c(
      shared$objective_for(y, "binary", "multiclass"),
      max_depth = depth, num_leaves = 2^depth, learning_rate = 0.3,
      num_threads = 2, verbosity = -1
    )
    rows <- lightgbm::lgb.Dataset(x, label = y)
    fit <- lightgbm::lgb.train(settings, rows, nrounds = 100, verbose = -1)
    function(x) most_probable(predict(fit, x))
  },
  adabag = function(x, y, depth) {
    fit <- shared$fit_adabag(data.frame(x, class = factor(y)))
    function(x) as.integer(predict(fit, data.frame(x))$class)
  }
)

most_probable <- function(prob) {
  if (is.matrix(prob)) max.col(prob, "first") - 1 else as.integer(prob > 0.5)
}

# Training and test rows, as matrices with labels from 0 up.
simulated <- function(rows, columns, depth = 3) {
  list(
    train = shared$gaussian_set(rows, columns),
    test = shared$gaussian_set(2000, columns), depth = depth
  )
}

real <- function(name) {
  data <- shared$load_set(name)
  rows <- shared$training_rows(data)
  x <- data.matrix(data[names(data) != "class"]) + 0
  y <- as.integer(data$class) - 1
  list(
    train = list(x = x[rows, ], y = y[rows]),
    test = list(x = x[-rows, ], y = y[-rows]), depth = 3
  )
}

shape <- function(name) {
  set.seed(1)
  switch(name,
    widest = simulated(200, 10000),
    wide = simulated(2000, 1000),
    deep = simulated(50000, 30, depth = 8),
    tall = simulated(300000, 30),
    real(name)
  )
}

ours <- c("plain", "calibrated")

# One line: the median seconds and test error of `ours` and each of `peers`.
race <- function(name, peers, repeats, target) {
  set <- shape(name)
  x <- set$train$x
  y <- as.integer(set$train$y)
  runs <- replicate(repeats, simplify = FALSE, {
    lapply(boosters[c(ours, peers)], function(booster) {
      Sys.sleep(0.05) # The last one's idle threads spin for a while.
      shared$timed(function() booster(x, y, set$depth))
    })
  })
  seconds <- apply(sapply(runs, sapply, `[[`, "seconds"), 1, median)
  errors <- sapply(runs[[1]], function(run) {
    mean(run$value(set$test$x) != set$test$y)
  })
  ratio <- min(seconds[peers]) / seconds[ours]
  data.frame(
    data = name, size = paste(dim(x), collapse = " x "), depth = set$depth,
    as.list(signif(seconds, 3)), ratio = as.list(round(ratio, 1)),
    met = all(ratio >= target),
    test_errors = paste(sprintf("%.1f%%", 100 * errors), collapse = " ")
  )
}

report <- function(lines, peers) {
  print(do.call(rbind, lines), row.names = FALSE, width = 160)
  for (package in c("pacbayes", peers)) {
    cat(package, format(utils::packageVersion(package)), "\n")
  }
}

small <- c("mushroom", "spam", "letter")
large <- c("alphabet", "widest", "wide", "deep", "tall")
chosen <- shared$chosen_sets(c(small, large, "adabag"))
peers <- c("xgboost", "lightgbm")
if (any(chosen != "adabag")) {
  report(lapply(setdiff(chosen, "adabag"), function(name) {
    race(name, peers, repeats = if (name %in% small) 21 else 5, target = 3)
  }), peers)
}
if ("adabag" %in% chosen) {
  report(lapply(small, race, "adabag", repeats = 3, target = 100), "adabag")
}
