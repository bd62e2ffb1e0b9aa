# cross_vote() on many columns.

set.seed(1)
x <- matrix(rnorm(36 * 2e4), 36, dimnames = list(NULL, paste0("x", 1:2e4)))
rows <- data.frame(id = 1:36, x, y = gl(2, 1, 36, c("a", "b")))

test_that("glmnet's folds on 20,000 columns are its plain fits", {
  skip_if_not_installed("glmnet")
  set.seed(2)
  fit <- cross_vote(
    y ~ . - id, rows, glmnet::glmnet,
    family = "binomial", lambda = 0.1
  )
  answers <- vapply(1:3, function(k) {
    is_kept <- fit$fold != k
    plain <- glmnet::glmnet(
      x[is_kept, ], rows$y[is_kept], "binomial",
      lambda = 0.1
    )
    expect_equal(coef(fit$models[[k]]), coef(plain))
    predict(plain, x, type = "class")[, 1]
  }, character(36))
  expect_equal(fit$error, mean(answers[cbind(1:36, fit$fold)] != rows$y))
  expect_equal(
    predict(certify(fit), rows[-1]) == "a", unname(rowSums(answers == "a") > 1)
  )
})

test_that("ranger's folds on 20,000 columns are its plain fits", {
  skip_if_not_installed("ranger")
  set.seed(3)
  fit <- expect_no_warning(cross_vote(
    y ~ . - id, rows, ranger::ranger,
    num.trees = 3, seed = 1, num.threads = 1
  ))
  plain <- ranger::ranger(
    x = x[fit$fold != 1, ], y = rows$y[fit$fold != 1],
    num.trees = 3, seed = 1, num.threads = 1
  )
  expect_equal(ranger::treeInfo(fit$models[[1]]), ranger::treeInfo(plain))
})

test_that("ranger's refit is the forest of its formula, and knows it", {
  skip_if_not_installed("ranger")
  set.seed(4)
  train <- model_rows_of(200)[c("a", "g", "b", "code")]
  settings <- list(num.trees = 5, seed = 1, keep.inbag = TRUE, num.threads = 1)
  formula <- factor(code) ~ . - b
  plain <- do.call(ranger::ranger, c(list(formula, train), settings))
  refit <- do.call(cross_vote, c(
    list(formula, train, ranger::ranger, refit = TRUE), settings
  ))$refit
  fields <- setdiff(names(plain), "call")
  expect_equal(refit[fields], plain[fields])
  expect_equal(
    certify(refit, data = train)$bound, certify(plain, data = train)$bound
  )
})

test_that("a column of groups is hidden from a wide formula", {
  rows <- rows[c(1:250, ncol(rows))]
  set.seed(5)
  named <- cross_vote(y ~ . - id, rows, rounds = 1, groups = "id")
  set.seed(5)
  plain <- cross_vote(y ~ ., rows[-1], rounds = 1, groups = rows$id)
  expect_identical(predict(named, rows), predict(plain, rows))
})
