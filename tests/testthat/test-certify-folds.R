set.seed(1)
train <- coin_rows(301)
test <- coin_rows(200)

test_that("each model is judged on the one fold that it never saw", {
  fit <- cross_vote(y ~ x, train, glm, family = binomial)
  expect_identical(sort(tabulate(fit$fold)), c(100L, 100L, 101L))
  says_b <- function(k, rows) {
    predict(glm(y ~ x, binomial, train[fit$fold != k, ]), rows) > 0
  }
  risks <- vapply(1:3, function(k) {
    held_out <- train[fit$fold == k, ]
    mean(says_b(k, held_out) != (held_out$y == "b"))
  }, 0)
  expect_equal(tidy(fit)$risk, risks)
  certificate <- certify(fit)
  expect_equal(certificate$bound, 1.5 * pac_bound(
    mean(risks), 0, 100,
    comparator = comparator("kl", one_sided = TRUE), alpha = 1.5
  ))
  vote <- factor(rowSums(sapply(1:3, says_b, test)) >= 2, labels = c("a", "b"))
  expect_identical(predict(fit, test), unname(vote))
  expect_identical(predict(certificate, test), unname(vote))
  expect_identical(augment(fit, test)$.pred_class, unname(vote))
  expect_identical(
    certify(fit, newdata = test)$bound, bound_test_set(sum(vote != test$y), 200)
  )
  expect_match(printed(fit), "refit on all rows is not covered")
  expect_match(printed(certificate), "refit on all the rows.*not covered")
})

test_that("folds ignore the data", {
  fold <- function(rows) {
    force(rows)
    set.seed(2)
    cross_vote(y ~ x, rows, rounds = 1)$fold
  }
  expect_identical(fold(train), fold(coin_rows(301)))
})

test_that("an even or large number of folds is said to loosen the bound", {
  run <- function(folds) cross_vote(y ~ x, train, rounds = 2, folds = folds)
  factor_of <- function(fit) {
    certify(fit)$bound / certify(fit, target = "gibbs")$bound
  }
  expect_message(even <- run(4), "even")
  expect_equal(factor_of(even), 2)
  expect_message(run(9), "smaller")
  expect_equal(factor_of(expect_silent(run(5))), 5 / 3)
  expect_refusal(run(1), "folds")
  expect_refusal(run(400), "number of rows")
})

test_that("groups are folded whole, counted once and hidden from the learner", {
  train$site <- sample(40, 301, replace = TRUE)
  for (formula in list(y ~ ., y ~ . - site)) {
    fit <- cross_vote(formula, train, glm, family = binomial, groups = "site")
    expect_named(coef(fit$models[[1]]), c("(Intercept)", "x"))
  }
  expect_true(all(tapply(fit$fold, train$site, var) == 0, na.rm = TRUE))
  expect_identical(certify(fit)$n, 13)
  rows <- train[fit$fold == 1, ]
  wrong <- (predict(fit$models[[1]], rows) > 0) != (rows$y == "b")
  expect_equal(tidy(fit)$risk[1], mean(tapply(wrong, rows$site, mean)))
  expect_length(predict(fit, test), 200)
  expect_refusal(certify(fit, newdata = test), "needs `groups`")
  test$site <- 100 + rep(1:50, 4)
  expect_refusal(certify(fit, newdata = test), "groups = \"site\"")
  expect_equal(certify(fit, newdata = test, groups = "site")$n, 50)
  expect_equal(certify(fit, newdata = test[1:50, ])$n, 50)
  expect_refusal(cross_vote(y ~ site, train, groups = "site"), "must not use")
  expect_refusal(certify(fit, groups = train$site), "cross_vote")
})

test_that("the tree packages work as they are, with any kind of label", {
  skip_if_not_installed("ranger")
  skip_if_not_installed("randomForest")
  skip_if_not_installed("rpart")
  for (labels in list(c("no", "yes"), 0:1, c(FALSE, TRUE))) {
    rows <- transform(train, y = labels[y])
    fits <- list(
      cross_vote(y ~ ., rows, ranger::ranger, num.trees = 9, num.threads = 1),
      cross_vote(y ~ ., rows, randomForest::randomForest, ntree = 9),
      cross_vote(y ~ ., rows, rpart::rpart),
      cross_vote(y ~ ., rows, glm, family = binomial),
      cross_vote(y ~ ., rows, rounds = 5)
    )
    for (fit in fits) {
      expect_lt(fit$error, 0.3)
      expect_identical(levels(predict(fit, test[1, ])), as.character(labels))
      expect_gt(mean(predict(fit, test) == labels[test$y]), 0.7)
    }
  }
})

test_that("a learner that memorises noise earns no certificate", {
  noise <- transform(train, y = sample(y))
  nearest <- function(model, newdata) {
    model$y[vapply(newdata$x, function(x) which.min(abs(model$x - x)), 1L)]
  }
  fit <- cross_vote(
    y ~ x, noise, function(formula, data) data, predictor = nearest
  )
  expect_gt(certify(fit)$bound, 0.5)
})

test_that("a pool made from the folded rows is refused", {
  run <- function(rows) {
    pool <- tree_voters(y ~ x, rows, size = 5)
    cross_vote(y ~ x, train, voters = pool, rounds = 2)
  }
  expect_refusal(run(train), "pool")
  expect_lt(run(test)$error, 0.3)
})

test_that("rows are checked against those of the fit", {
  train$y[1:4] <- NA
  expect_message(fit <- cross_vote(y ~ x, train, rounds = 2), "Dropped 4")
  expect_match(printed(certify(fit)), "4 incomplete rows dropped")
  complete <- train[301:5, ]
  expect_identical(certify(fit, data = complete)$bound, certify(fit)$bound)
  expect_refusal(certify(fit, data = test), "trained on")
  expect_refusal(certify(fit, newdata = complete), "very rows")
  expect_refusal(certify(fit, posterior = "tandem"), "first_order")
  expect_refusal(cross_vote(y ~ x, test[rep(1:50, 5), ], rounds = 1), "groups")
})

test_that("bad input and failing learners give errors of ours", {
  outside <- train$x
  expect_refusal(cross_vote(y ~ outside, train), "lacks the column")
  expect_refusal(cross_vote(x ~ y, train), "continuous")
  expect_refusal(cross_vote(y ~ x, train, "glm"), "learner")
  expect_refusal(cross_vote(y ~ x, train, function(...) stop("no")), "fold 1")
  expect_refusal(cross_vote(y == "a" ~ x, train, glm), "binomial")
  expect_refusal(cross_vote(y ~ x, train[train$y == "a", ]), "two classes")
})

test_that("blank labels are dropped, and an unsplit file is pointed out", {
  padded <- train[c(1, 1, seq_len(nrow(train))), ]
  padded$y <- c("", " ", as.character(train$y))
  set.seed(9)
  expect_message(fit <- cross_vote(y ~ x, padded, rounds = 3), "Dropped 2 rows")
  set.seed(9)
  plain <- certify(cross_vote(y ~ x, train, rounds = 3))
  expect_message(certificate <- certify(fit, data = padded), "Dropped 2 rows")
  expect_identical(certificate$bound, plain$bound)
  expect_refusal(cross_vote(y ~ x, data.frame(x.y = "1;a")), "`sep`")
})

test_that("two worker processes give the result of none", {
  skip_if_not_installed("future.apply")
  skip_if_not_installed("rpart")
  withr::local_package("rpart")
  helpers <- evalq(list(
    vote_test_shift = 0.1,
    vote_test_bend = function(x) x + vote_test_shift,
    vote_test_half = function(rows) rows[runif(nrow(rows)) < 0.5, ],
    vote_test_size = 5,
    predict.vote_test = function(object, newdata) {
      predict(object$tree, newdata, type = "class")
    }
  ), globalenv())
  list2env(helpers, globalenv())
  withr::defer(rm(list = names(helpers), envir = globalenv()))
  arguments <- evalq(list(
    formula = y ~ vote_test_bend(x), size = function() vote_test_size,
    learner = function(formula, data, size) {
      tree <- rpart(formula, vote_test_half(data), minbucket = size())
      structure(list(tree = tree), class = "vote_test")
    }
  ), globalenv())
  run <- function() {
    set.seed(3)
    fit <- do.call(cross_vote, c(arguments, list(data = train)))
    list(fit$votes, predict(fit, test), runif(1))
  }
  expected <- run()
  local_workers()
  expect_identical(run(), expected)
  pids <- cross_vote(
    y ~ x, train, function(formula, data) Sys.getpid() + 0L * nrow(data),
    predictor = function(model, newdata) newdata$y
  )$models
  expect_false(Sys.getpid() %in% pids)
})
