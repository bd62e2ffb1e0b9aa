set.seed(1)
rows <- model_rows_of(600)
new <- model_rows_of(100)
medians <- function(fit, rows) {
  unname(apply(sapply(fit$models, predict, rows), 1, median, na.rm = TRUE))
}

test_that("regressions predict by their median, and are bounded as a vote", {
  for (folds in 2:4) {
    fit <- suppressMessages(cross_vote(size ~ a + b, rows, lm, folds = folds))
    valid <- outer(fit$fold, seq_len(folds), `==`)
    errors <- abs(sapply(fit$models, predict, rows) - rows$size)
    as_vote <- certify(votes(errors > 1, logical(600), valid))
    certificate <- certify(fit, tolerance = 1)
    expect_identical(certificate$bound, as_vote$bound)
    expect_equal(certificate$estimate, mean(errors[valid] > 1))
    expect_equal(tidy(fit)$risk, colSums(errors * valid) / colSums(valid))
    expect_equal(predict(fit, new), medians(fit, new))
    expect_identical(predict(certificate, new), predict(fit, new))
  }
  expect_match(format(certificate), "median of these 4 models misses by more")
})

test_that("a model without an answer misses, and leaves the median", {
  rows$g <- factor(replace(as.character(rows$g), 1, "lone"))
  fit <- cross_vote(size ~ a + g, rows, lm)
  expect_identical(certify(fit, tolerance = 1)$unanswered, 1)
  others <- vapply(fit$models[-fit$fold[1]], predict, 0, rows[1, ])
  expect_equal(predict(fit, rows[1, ]), mean(others))
  expect_identical(predict(fit, replace(rows[1, ], "a", NA_real_)), NA_real_)
})

test_that("it needs a tolerance, or else new rows", {
  fit <- cross_vote(size ~ a + b, rows, bayes_lm, groups = rep(1:200, 3))
  expect_identical(certify(fit, tolerance = 1)$n, 66)
  expect_refusal(certify(fit), "`newdata`.*`tolerance`")
  expect_refusal(certify(fit, metric = metric("mae", cap = 3)), "`newdata`")
  expect_refusal(certify(fit, tolerance = 1, target = "gibbs"), "`target`")
  errors <- abs(new$size - predict(fit, new))
  on_new <- certify(fit, newdata = new, groups = 201:300, tolerance = 1)
  expect_equal(on_new$bound, bound_test_set(sum(errors > 1), 100))
  expect_refusal(certify(fit, newdata = rows), "trained on")
  expect_refusal(cross_vote(size ~ a, rows), "continuous")
  expect_refusal(cross_vote(scale(size) ~ a, rows, lm), "other rows")
  leaky <- function(formula, data) lm(formula, rows)
  expect_refusal(cross_vote(size ~ a, rows, leaky), "other rows")
})

test_that("whole numbers are labels, unless the learner predicts numbers", {
  skip_if_not_installed("rpart")
  rows$count <- round(exp(rows$size / 2))
  is_median <- function(...) is.double(predict(cross_vote(...), new))
  expect_true(is_median(count ~ a, rows, lm))
  expect_true(is_median(count ~ a, rows, glm, family = poisson))
  expect_false(is_median(count ~ a, rows, rpart::rpart))
  expect_true(is_median(as.numeric(count) ~ a, rows, rpart::rpart))
  rows$count <- round(20 * rows$size)
  expect_silent(cross_vote(count ~ a, rows, lm))
  expect_refusal(cross_vote(code ~ a, rows, glm), "binomial")
})

learners <- alist(
  ranger = ranger::ranger, randomForest = randomForest::randomForest,
  e1071 = e1071::svm, glmnet = glmnet::cv.glmnet, xgboost = xgboost::xgboost,
  parsnip = parsnip::linear_reg(), mlr3 = mlr3::lrn("regr.rpart")
)
for (package in names(learners)) {
  test_that(paste("a regression of", package, "can be cross-voted"), {
    skip_if_not_installed(package)
    fit <- cross_vote(
      size ~ a + b + g, rows[1:300, ], eval(learners[[package]])
    )
    certificate <- certify(fit, tolerance = 2)
    expect_lt(certificate$bound, 0.2)
    expect_lt(mean(abs(predict(certificate, new) - new$size)), 0.8)
  })
}
