skip_if_not_installed("parsnip")

set.seed(1)
train <- noisy_rows(300, 3)
test <- noisy_rows(40, 3)
booster <- function(...) parsnip::boost_tree("classification", "pacbayes", ...)
fit_seeded <- function(model) {
  withr::with_seed(2, parsnip::fit(model, y ~ ., train))
}

test_that("`stop_iter` is the patience, with validation rows by default", {
  own <- function(...) withr::with_seed(2, adaboost(y ~ ., train, ...))
  expect_engine <- function(model, own) {
    fields <- c("weights", "validation")
    expect_identical(fit_seeded(model)$fit[fields], own[fields])
  }
  model <- booster(stop_iter = 4)
  expect_engine(model, own(validation = 0.15, patience = 4))
  expect_engine(
    parsnip::set_engine(model, "pacbayes", validation = 0.4),
    own(validation = 0.4, patience = 4)
  )
  expect_engine(
    parsnip::set_engine(booster(), "pacbayes", validation = test),
    own(validation = test)
  )
  expect_engine(booster(), own())
})

test_that("an argument that AdaBoost lacks is an error", {
  for (name in c("min_n", "mtry", "sample_size", "loss_reduction")) {
    model <- do.call(booster, rlang::set_names(list(1), name))
    expect_refusal(fit_seeded(model), paste0("not support `", name))
  }
})

test_that("multi_predict() gives what smaller fits predict", {
  for (patience in list(NULL, 3)) {
    grow <- function(k) fit_seeded(booster(trees = !!k, stop_iter = !!patience))
    fit <- grow(30)
    for (type in c("class", "prob")) {
      all <- parsnip::multi_predict(fit, test, type, trees = c(30, 1, 6))
      expect_identical(dim(all), c(40L, 1L))
      expect_identical(all$.pred[[7]]$trees, c(1L, 6L, 30L))
      long <- do.call(rbind, all$.pred)
      for (k in c(1, 6, 30)) {
        expect_identical(
          long[long$trees == k, -1], predict(grow(k), test, type = type)
        )
      }
    }
  }
  expect_identical(parsnip::multi_predict(fit, test[1, ])$.pred[[1]]$trees, 30L)
  expect_identical(nrow(parsnip::multi_predict(fit, test[0, ])), 0L)
  for (trees in list(0, 31, 1.5, NA, "a", numeric())) {
    expect_refusal(parsnip::multi_predict(fit, test, trees = trees), "`trees`")
  }
  expect_refusal(parsnip::multi_predict(fit, test, "raw"), "`type`")
})

test_that("tune's grids have no failures, and its submodels are exact", {
  for (name in c("dials", "rsample", "tune", "yardstick")) {
    skip_if_not_installed(name)
  }
  folds <- rsample::vfold_cv(train, 2)
  metrics <- yardstick::metric_set(yardstick::accuracy, yardstick::roc_auc)
  scores <- function(model, grid) {
    tuned <- tune::tune_grid(
      model, y ~ ., folds,
      grid = grid, metrics = metrics
    )
    expect_identical(nrow(tune::collect_notes(tuned)), 0L)
    tune::collect_metrics(tuned)
  }
  open <- quote(tune::tune())
  model <- booster(trees = 10, learn_rate = !!open, stop_iter = !!open)
  expect_true(all(scores(model, 4)$learn_rate >= 0.01))
  rates <- dials::grid_regular(dials::learn_rate(), levels = 2)
  found <- scores(booster(trees = 10, learn_rate = !!open), rates)
  expect_true(all(found$n == 2))

  model <- booster(trees = !!open)
  grid <- data.frame(trees = c(2, 9))
  expect_identical(nrow(tune::min_grid(model, grid)), 1L)
  found <- scores(model, grid)
  alone <- scores(model, grid[1, , drop = FALSE])
  expect_identical(found$mean[found$trees == 2], alone$mean)
})

test_that("a workflow's certificates know of its validation rows", {
  skip_if_not_installed("workflows")
  grow <- function(...) {
    model <- parsnip::set_engine(booster(trees = 5), "pacbayes", ...)
    flow <- workflows::workflow(workflows::workflow_variables(y, size), model)
    parsnip::fit(flow, train)
  }
  fit <- grow(validation = 0.3)
  certificate <- certify(fit, newdata = test)
  expect_identical(predict(certificate, test), predict(fit, test)$.pred_class)
  prior <- rep(1, workflows::extract_fit_engine(fit)$rounds)
  expect_refusal(certify(fit, newdata = test, prior = prior), "calibrated")
  expect_true(certificate$is_overlap_checked)
  expect_refusal(grow(validation = test), "which column")
  apart <- grow(validation = list(x = test, y = test$y))
  expect_false(certify(apart, newdata = noisy_rows(50, 3))$is_overlap_checked)
})

test_that("a recipe does not hide the validation rows of its engine", {
  skip_if_not_installed("workflows")
  skip_if_not_installed("recipes")
  steps <- recipes::step_normalize(recipes::recipe(y ~ size, train), size)
  model <- parsnip::set_engine(
    booster(trees = 5), "pacbayes",
    validation = list(x = test, y = test$y)
  )
  fit <- parsnip::fit(workflows::workflow(steps, model), train)
  expect_refusal(certify(fit, newdata = test), "trained on")
})

test_that("`rounds` holds for a wrapper's probabilities too", {
  skip_if_not_installed("workflows")
  model <- booster(trees = 20)
  flow <- workflows::workflow(workflows::workflow_variables(y, size), model)
  small <- adaboost(y ~ size, train, rounds = 2)
  chances <- predict(small, test, "prob")
  labels <- outer(test$y, colnames(chances), `==`)
  losses <- rowSums((chances - labels)^2) / 2
  fits <- list(parsnip::fit(model, y ~ size, train), parsnip::fit(flow, train))
  for (fit in fits) {
    certificate <- certify(fit, newdata = test, metric = "brier", rounds = 2)
    expect_equal(predict(certificate, test), chances)
    expect_equal(certificate$estimate, mean(losses))
  }
})
