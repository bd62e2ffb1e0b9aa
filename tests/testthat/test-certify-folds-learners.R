set.seed(1)
train <- coin_rows(300)
test <- coin_rows(100)

test_that("a learner that ignores its rows is refused", {
  skip_if_not_installed("ranger")
  skip_if_not_installed("rpart")
  learners <- list(
    function(formula, data) grow_ranger(train, trees = 5),
    function(formula, data) rpart::rpart(formula, rbind(train, test)),
    function(formula, data) rpart::rpart(formula, train[names(data)]),
    function(formula, data) glm(formula, binomial, rbind(data, train[1:90, ])),
    function(formula, data) adaboost(formula, rbind(data, train), 2)
  )
  for (learner in learners) {
    expect_error(
      cross_vote(y ~ x, train, learner),
      class = "pacbayes_seen_rows"
    )
  }
})

test_that("a learner may resample its own rows", {
  skip_if_not_installed("rpart")
  for (size in c(100, 240, 600)) {
    draw <- function(data) data[sample(nrow(data), size, TRUE), ]
    learners <- list(
      function(formula, data) rpart::rpart(formula, draw(data)),
      function(formula, data) glm(formula, binomial, draw(data))
    )
    for (learner in learners) {
      expect_lt(suppressWarnings(cross_vote(y ~ x, train, learner))$error, 0.3)
    }
  }
})

test_that("a learner of x and y gets a matrix with indicators", {
  train$f <- factor(rep(c("u", "v", "w"), 100))
  learn <- function(x, y) list(x = x, y = y)
  rule <- function(model, newdata) c("a", "b")[1 + (newdata[, "x"] > 0)]
  for (formula in c(y ~ ., y ~ x * f)) {
    fit <- cross_vote(formula, train, learn, predictor = rule)
    rows <- train[fit$fold != 1, ]
    expected <- model.matrix(formula, rows)[, -1]
    expect_equal(unname(fit$models[[1]]$x), unname(expected))
    expect_identical(colnames(fit$models[[1]]$x), colnames(expected))
    expect_identical(fit$models[[1]]$y, rows$y)
    expect_identical(predict(fit, train) == "b", train$x > 0)
  }
})

test_that("weights are split with the folds, as a vector or a column", {
  train$w <- rpois(300, 2) + 1
  train$y[1:3] <- NA
  each <- train$w
  run <- function(...) {
    set.seed(2)
    suppressMessages(cross_vote(y ~ x, train, glm, family = binomial, ...))
  }
  fits <- list(run(weights = each), run(weights = w), run(weights = "w"))
  rows <- train[-(1:3), ][fits[[1]]$fold != 2, ]
  expected <- coef(glm(y ~ x, binomial, rows, w))
  for (fit in fits) expect_equal(coef(fit$models[[2]]), expected)
  boosted <- suppressMessages(cross_vote(y ~ x, train, rounds = 3, weights = w))
  rows <- train[-(1:3), ][boosted$fold != 1, ]
  expect_equal(
    boosted$models[[1]]$weights, adaboost(y ~ x, rows, 3, weights = w)$weights
  )
})

test_that("`y ~ .` works on 20,000 columns", {
  rows <- as.data.frame(matrix(rnorm(30 * 2e4), 30))
  rows$y <- rep(c("a", "b"), 15)
  fit <- cross_vote(y ~ ., rows, rounds = 1, depth = 1)
  expect_length(fit$inputs, 2e4)
  expect_length(predict(certify(fit), rows[1:2, ]), 2)
})

test_that("one cause gives one message, with the user's column", {
  rows <- data.frame(dose = c("n/a", 1:299 %% 9), status = train$y, x = train$x)
  warnings <- capture_warnings(cross_vote(status ~ ., rows, rounds = 2))
  expect_length(warnings, 1)
  expect_match(warnings, "dose(.|\n)*n/a")
  noisy <- function(formula, data) {
    warning("It did not converge on ", nrow(data), " rows.")
    glm(formula, binomial, data)
  }
  expect_length(capture_warnings(cross_vote(y ~ x, train[-1, ], noisy)), 1)
  rows$status[1:4] <- NA
  messages <- capture_messages(fit <- cross_vote(status ~ x, rows, rounds = 2))
  expect_length(messages, 1)
  expect_match(messages, "4 rows where \"status\"")
  rows <- data.frame(x = test$x, status = replace(test$y, 1, NA))
  expect_message(certify(fit, newdata = rows), "where \"status\"")
  rows$size <- c("n/a", round(test$x[-1], 3))
  expect_refusal(bayes_lm(size ~ x, rows), "size(.|\n)*n/a")
  expect_refusal(cross_vote(size ~ x, rows), "size(.|\n)*n/a")
})

test_that("workers have the caller's options", {
  train$f <- factor(rep(c("u", "v", "w"), 100))
  local_workers()
  withr::local_options(
    contrasts = c("contr.sum", "contr.poly"), pacbayes.threads = 1
  )
  learn <- function(formula, data) {
    fit <- glm(formula, binomial, data)
    fit$threads <- getOption("pacbayes.threads")
    fit
  }
  model <- cross_vote(y ~ x + f, train, learn)$models[[1]]
  expect_named(coef(model), c("(Intercept)", "x", "f1", "f2"))
  expect_identical(model$threads, 1)
})

test_that("a learner that reads no rows is refused, whatever it returns", {
  rule <- function(model, newdata) c("a", "b")[1 + (newdata$x > 0)]
  expect_refusal(
    cross_vote(y ~ x, train, function(formula, data) list(), predictor = rule),
    "never read"
  )
  fixed <- certify(NULL, newdata = train, truth = "y", predictor = rule)
  expect_equal(fixed$risk, mean(rule(NULL, train) != train$y))
})

test_that("a column of groups is hidden in prediction as it was in judging", {
  rows <- cbind(clinic = rep(1:100, each = 3), train[c("x", "y")])
  by_position <- function(model, newdata) c("a", "b")[1 + (newdata[[1]] > 0)]
  fit <- cross_vote(
    y ~ ., rows, function(formula, data) nrow(data),
    predictor = by_position, groups = "clinic"
  )
  new <- cbind(clinic = 101:200, test[c("x", "y")])
  expect_identical(predict(certify(fit), new) == "b", new$x > 0)
  expect_identical(predict(fit, new[-1]), predict(fit, new))
})

test_that("an offset belongs in the formula", {
  train$o <- rnorm(300, sd = 0.1)
  expect_refusal(
    cross_vote(y ~ x, train, glm, family = binomial, offset = o), "formula"
  )
  fit <- cross_vote(y ~ x + offset(o), train, glm, family = binomial)
  expect_lt(fit$error, 0.3)
})

test_that("rows that were oversampled beforehand are refused", {
  rows <- flipped_rows(500)
  expect_refusal(
    cross_vote(y ~ ., rows[c(1:500, 1:75), ], rounds = 2), "oversampled"
  )
  expect_silent(cross_vote(y ~ ., rows[c(1:500, 1:10), ], rounds = 2))
})
