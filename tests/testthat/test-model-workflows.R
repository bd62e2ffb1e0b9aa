skip_if_not_installed("workflows")
skip_if_not_installed("recipes")
skip_if_not_installed("rpart")
set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(150)

tree <- parsnip::decision_tree("classification")
plain <- recipes::recipe(y ~ a + b + g, train)
fit_workflow <- function(preprocessor, model = tree) {
  parsnip::fit(workflows::workflow(preprocessor, model), train)
}

test_that("fits and workflows give their own predictions", {
  variables <- workflows::workflow_variables(y, c(a, g))
  fits <- list(
    parsnip::fit(tree, y ~ a + g, train), fit_workflow(plain),
    fit_workflow(y ~ log(a + 9) + g), fit_workflow(variables)
  )
  for (fit in fits) {
    prob <- predict(fit, test, type = "prob")
    expect_classifier(fit, test, predict(fit, test)[[1]], test$y, prob)
  }
  line <- parsnip::linear_reg()
  fits <- list(
    parsnip::fit(line, size ~ a + g, train), fit_workflow(size ~ a + g, line)
  )
  for (fit in fits) {
    expect_regressor(fit, test, predict(fit, test)$.pred, test$size)
  }
  expect_learner(tree)
})

test_that("a workflow is a learner of cross_vote()", {
  fit <- cross_vote(y ~ a + b + g, train, workflows::workflow(plain, tree))
  expect_lt(mean(predict(fit, test) != test$y), 0.3)
})

test_that("a recipe that sorts the rows is refused", {
  skip_if_not_installed("ranger")
  sorting <- recipes::step_arrange(plain, b)
  forest <- parsnip::rand_forest("classification", trees = 10)
  for (model in list(tree, forest)) {
    expect_error(
      certify(fit_workflow(sorting, model), newdata = test), "other rows",
      class = "pacbayes_batch_dependent"
    )
  }
  skipped <- fit_workflow(recipes::step_arrange(plain, b, skip = TRUE))
  expect_lt(certify(skipped, newdata = test)$risk, 0.3)
})

test_that("a step that may change the outcome asks for `truth`", {
  changing <- list(
    recipes::step_mutate(plain, y = factor(y == "no" | b > 1), skip = TRUE),
    recipes::step_mutate_at(plain, y, fn = rev, skip = TRUE),
    recipes::step_mutate(plain, y = factor(y, labels = 2:1), skip = TRUE)
  )
  for (recipe in changing) {
    expect_refusal(certify(fit_workflow(recipe), newdata = test), "`truth`")
  }
  truth <- test$y == "no" | test$b > 1
  fit <- fit_workflow(changing[[1]])
  expect_equal(
    certify(fit, newdata = test, truth = truth)$risk,
    mean(predict(fit, test)[[1]] != truth)
  )
  keeping <- list(
    recipes::step_mutate(plain, y = factor(y), c = a + b),
    recipes::step_relevel(plain, y, ref_level = "no", skip = TRUE),
    recipes::step_filter(plain, y == "no" | a > -1)
  )
  for (recipe in keeping) {
    expect_identical(model_adapter(fit_workflow(recipe))$response, quote(y))
  }
})

test_that("a true class that training lacked counts as an error", {
  fit <- fit_workflow(y ~ a)
  test$y <- factor(replace(as.character(test$y), 1:40, "new"))
  certificate <- certify(fit, newdata = test)
  expect_identical(certificate$n, 150)
  wrong <- as.character(predict(fit, test)[[1]]) != test$y
  expect_equal(certificate$risk, mean(wrong))
})

test_that("rows that a recipe dropped leave the overlap unchecked", {
  fit <- fit_workflow(recipes::step_filter(plain, a > -1))
  expect_false(certify(fit, newdata = test)$is_overlap_checked)
  expect_true(certify(fit, newdata = test, data = train)$is_overlap_checked)
  expect_true(certify(fit_workflow(plain), newdata = test)$is_overlap_checked)
  noisy <- recipes::step_mutate(plain, a = a + rnorm(length(a)), skip = TRUE)
  expect_false(certify(fit_workflow(noisy), newdata = test)$is_overlap_checked)
  fit <- parsnip::fit(tree, y ~ a, train)
  part <- certify(fit, newdata = test, data = train[1:99, ])
  expect_false(part$is_overlap_checked)
})

test_that("sparse dummies reach an engine that takes them", {
  skip_if_not_installed("recipes", "1.2.0")
  skip_if_not_installed("glmnet")
  skip_if_not_installed("ranger")
  sparse <- recipes::step_dummy(plain, g, sparse = "yes")
  models <- list(
    parsnip::logistic_reg(engine = "glmnet", penalty = 0.01),
    parsnip::rand_forest("classification", trees = 11)
  )
  for (model in models) {
    fit <- fit_workflow(sparse, model)
    expect_classifier(fit, test, predict(fit, test)[[1]], test$y)
    expect_refusal(certify(fit, newdata = train), "trained on")
  }
})

test_that("a last fit is judged on its own test set", {
  skip_if_not_installed("tune")
  split <- rsample::initial_split(train)
  last <- tune::last_fit(workflows::workflow(plain, tree), split)
  certificate <- certify(last)
  predictions <- tune::collect_predictions(last)
  errors <- sum(predictions$.pred_class != predictions$y)
  expect_identical(certificate$bound, bound_test_set(errors, 75))
  expect_true(certificate$is_overlap_checked)
  expect_identical(
    predict(certificate, test), predict(tune::extract_workflow(last), test)[[1]]
  )
  expect_refusal(certify(last, newdata = train), "trained on")
})

test_that("cross_vote() of a workflow is the same in worker processes", {
  flow <- workflows::workflow(recipes::step_normalize(plain, "a"), tree)
  run <- function() {
    fit <- withr::with_seed(1, cross_vote(y ~ a + b + g, train, flow))
    list(fit$votes, predict(fit, test))
  }
  expected <- run()
  local_workers()
  expect_identical(run(), expected)
})
