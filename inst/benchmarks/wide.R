# Time on many columns, and memory on many classes. It needs glmnet, ranger,
# Linux and about five minutes.
#
#   Rscript inst/benchmarks/wide.R
#
# Times are processor seconds on one thread. Memory is the rise in the peak
# resident size of a new process.

library(pacbayes)
options(cli.progress_show_after = Inf, pacbayes.threads = 1)
script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
source(file.path(dirname(script), "peak-memory.R"))

file <- commandArgs(trailingOnly = TRUE)
if (length(file) > 0) {
  saved <- readRDS(file)
  predict(saved$object, utils::head(saved$rows))
  cat(peak_bytes(predict(saved$object, saved$rows)), "\n")
  quit()
}

simulate <- function(columns, n = 200) {
  x <- as.data.frame(matrix(stats::rnorm(n * columns), n))
  cbind(id = seq_len(n), x, y = factor(x$V1 + x$V2 > 0))
}

predictors <- function(rows) as.matrix(rows[!names(rows) %in% c("id", "y")])

# The tasks take turns, so that a change in the machine's speed hits them alike.
seconds <- function(tasks, times = 3) {
  once <- function(task) sum(system.time(task())[1:2])
  apply(replicate(times, vapply(tasks, once, 0)), 1, stats::median)
}

learners <- list(
  glmnet = list(glmnet::glmnet, family = "binomial", lambda = 0.05),
  ranger = list(ranger::ranger, num.threads = 1, verbose = FALSE),
  adaboost = list(adaboost, rounds = 10)
)

# The peers are the learner's three fits with no prediction, from the same data
# `frame` and from a `matrix` that is ready.
measure_folds <- function(name, rows) {
  x <- predictors(rows)
  fold <- rep_len(1:3, nrow(x))
  learner <- learners[[name]]
  bare <- function(x) {
    for (k in 1:3) {
      y <- rows$y[fold != k]
      fit <- function(...) learner[[1]](x = x[fold != k, ], y = y, ...)
      do.call(fit, learner[-1])
    }
  }
  cross <- function(...) cross_vote(y ~ . - id, rows, ...)
  times <- seconds(list(
    seconds = function() certify(do.call(cross, learner)),
    frame = function() bare(predictors(rows)), matrix = function() bare(x)
  ))
  data.frame(
    learner = name, columns = ncol(x), seconds = times[[1]],
    over = as.list(times[[1]] / times[-1])
  )
}

# The peer is the same fit and certificate from a matrix.
measure_formula <- function(name, columns, ...) {
  rows <- simulate(columns, 400)
  if (name == "bayes_lm") rows$y <- rows$V1 + stats::rnorm(400)
  train <- rows[1:200, ]
  test <- rows[201:400, ]
  x <- predictors(train)
  new <- predictors(test)
  learner <- get(name)
  settings <- list(...)
  fit <- function(first, second) {
    do.call(learner, c(alist(first, second), settings))
  }
  times <- seconds(list(
    x_y = function() certify(fit(x, train$y), newdata = new, truth = test$y),
    formula = function() certify(fit(y ~ . - id, train), newdata = test)
  ))
  data.frame(
    learner = name, columns, seconds = times[["formula"]],
    over.matrix = times[["formula"]] / times[["x_y"]]
  )
}

# The peer is the size of a score for each row and class.
measure_labels <- function(n = 4e5, classes = 1000) {
  draw <- function(n) {
    y <- gl(classes, 1, n)
    data.frame(a = as.integer(y) + stats::runif(n), b = stats::runif(n), y)
  }
  train <- draw(5000)
  new <- draw(n)
  forest <- function(...) {
    fit <- ranger::ranger(y ~ ., train, num.trees = 2, num.threads = 1, ...)
    certify(fit, newdata = draw(2000))
  }
  objects <- list(
    "adaboost()" = adaboost(y ~ ., train, rounds = 5, depth = 10),
    "cross_vote()" = cross_vote(y ~ ., train, rounds = 5, depth = 10),
    "forest" = forest(), "probability forest" = forest(probability = TRUE)
  )
  bytes <- vapply(objects, function(object) {
    file <- withr::local_tempfile()
    saveRDS(list(object = object, rows = new), file, compress = FALSE)
    script_numbers(script, file) # nolint: object_usage_linter.
  }, 0)
  data.frame(
    predictor = names(objects), megabytes = bytes / 1e6,
    share_of_scores = bytes / (8 * n * classes)
  )
}

# `growth` is the time over that for half as many columns.
report <- function(title, tables) {
  table <- do.call(rbind, tables)
  if (!is.null(table$columns)) {
    half <- match(
      paste(table$learner, table$columns / 2),
      paste(table$learner, table$columns)
    )
    table$growth <- table$seconds / table$seconds[half]
  }
  cat("\n", title, "\n", sep = "")
  print(table, digits = 3, row.names = FALSE)
}

set.seed(1)
widths <- c(5000, 1e4, 2e4)
report("cross_vote(y ~ . - id) and certify(), on 200 rows", Map(
  measure_folds, rep(names(learners), each = 3), lapply(widths, simulate)
))
report("A fit of y ~ . - id to 200 rows, and certify() on 200 more", c(
  lapply(widths, measure_formula, name = "adaboost", rounds = 10),
  lapply(
    c(1249, 2498, 4996), measure_formula,
    name = "bayes_lm", sigma = 1, prior_sd = 1
  )
))
report("predict() of 1000 classes on 4e5 rows", list(measure_labels()))
