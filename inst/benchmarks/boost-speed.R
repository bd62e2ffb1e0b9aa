# Time to fit 100 rounds at depth 3 from a matrix, on two threads, binning
# included. The targets are 1.5 times as fast as the faster of xgboost and
# lightgbm, and 100 times as fast as adabag on the three small sets.
#
#   Rscript inst/benchmarks/boost-speed.R [mushroom spam letter gaussian]
#
# Needs xgboost, lightgbm, adabag, kernlab and mlbench. The gradient boosters
# use a learning rate of 0.3, and their defaults otherwise.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
source(file.path(dirname(script), "boost-data.R"))

# Each is fitted to a matrix and 0/1 labels, and predicts whether a label is 1.
boosters <- list(
  pacbayes = list(
    fit = function(x, y) adaboost(x, y, rounds = 100, depth = 3, threads = 2),
    predict = function(fit, x) predict(fit, x) == "1"
  ),
  xgboost = list(
    fit = function(x, y) {
      settings <- list(
        objective = "binary:logistic", tree_method = "hist", max_depth = 3,
        eta = 0.3, nthread = 2
      )
      rows <- xgboost::xgb.DMatrix(x, label = y, nthread = 2)
      xgboost::xgb.train(settings, rows, nrounds = 100, verbose = 0)
    },
    predict = function(fit, x) predict(fit, x) > 0.5
  ),
  lightgbm = list(
    fit = function(x, y) {
      settings <- list(
        objective = "binary", max_depth = 3, num_leaves = 8,
        learning_rate = 0.3, num_threads = 2, verbosity = -1
      )
      rows <- lightgbm::lgb.Dataset(x, label = y)
      lightgbm::lgb.train(settings, rows, nrounds = 100, verbose = -1)
    },
    predict = function(fit, x) predict(fit, x) > 0.5
  ),
  adabag = list(
    fit = function(x, y) fit_adabag(data.frame(x, class = factor(y))),
    predict = function(fit, x) predict(fit, data.frame(x))$class == "1"
  )
)

results <- NULL
for (name in chosen_sets(c("mushroom", "spam", "letter", "gaussian"))) {
  set.seed(1)
  data <- load_set(name)
  rows <- training_rows(data)
  x <- data.matrix(data[names(data) != "class"]) + 0
  y <- as.integer(data$class) - 1
  x_train <- x[rows, ]
  repeats <- if (name == "gaussian") c(5, 5, 5, 0) else c(21, 21, 21, 3)
  table <- NULL
  for (i in which(repeats > 0)) {
    runs <- replicate(repeats[i], simplify = FALSE, {
      timed(function() boosters[[i]]$fit(x_train, y[rows]))
    })
    predicted <- boosters[[i]]$predict(runs[[1]]$value, x[-rows, ])
    table <- rbind(table, data.frame(
      data = name, size = paste(dim(x_train), collapse = " x "),
      booster = names(boosters)[i],
      seconds = median(vapply(runs, `[[`, 0, "seconds")),
      test_error = sprintf("%.2f%%", 100 * mean(predicted != y[-rows]))
    ))
  }
  table$ratio <- table$seconds / table$seconds[1]
  target <- c(NA, 1.5, 1.5, 100)[repeats > 0]
  table$met <- ifelse(is.na(target), "", table$ratio >= target)
  results <- rbind(results, table)
}
results$seconds <- sprintf("%.4f", results$seconds)
results$ratio <- round(results$ratio, 1)
print(results, row.names = FALSE)
for (package in names(boosters)) {
  cat(package, format(utils::packageVersion(package)), "\n")
}
