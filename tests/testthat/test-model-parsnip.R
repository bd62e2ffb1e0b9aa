skip_if_not_installed("parsnip")
skip_if_not_installed("workflows")
skip_if_not_installed("recipes")
skip_if_not_installed("ranger")

set.seed(1)
rows <- data.frame(
  a = rexp(600), b = rnorm(600), kind = factor(sample(letters[1:3], 600, TRUE))
)
rows$class <- factor(ifelse(rows$a + rows$b + rnorm(600, 0, 0.7) > 1, "y", "n"))
train <- rows[1:400, ]
test <- rows[401:600, ]
booster <- parsnip::boost_tree(
  "classification", "pacbayes",
  trees = 12, tree_depth = 2, learn_rate = 0.5
)
forest <- parsnip::set_engine(
  parsnip::rand_forest("classification", trees = 30), "ranger",
  keep.inbag = TRUE
)
plain <- recipes::recipe(class ~ ., train)
scaled <- recipes::step_normalize(plain, a, b)
fit_workflow <- function(preprocessor, model, data = train) {
  parsnip::fit(workflows::workflow(preprocessor, model), data)
}

test_that("the engine gives the fit of adaboost()", {
  seeded <- function(code) withr::with_seed(1, code)
  own <- seeded(adaboost(class ~ ., train, 12, 2, 0.5))
  fits <- list(
    seeded(parsnip::fit(booster, class ~ ., train)),
    seeded(fit_workflow(plain, booster)),
    seeded(parsnip::fit_xy(booster, train[1:3], train$class))
  )
  for (fit in fits) {
    expect_identical(predict(fit, test)$.pred_class, predict(own, test))
    expect_equal(
      predict(fit, test, type = "prob")$.pred_y,
      predict(own, test, type = "prob")[, "y"]
    )
  }
})

test_that("the engine takes case weights, missing values and unused levels", {
  train$a[1:20] <- NA
  levels(train$class) <- c("n", "y", "never")
  weights <- runif(400)
  set.seed(1)
  fit <- parsnip::fit(
    booster, class ~ ., train,
    case_weights = hardhat::importance_weights(weights)
  )
  set.seed(1)
  own <- adaboost(class ~ ., train, 12, 2, 0.5, weights = weights)
  expect_equal(fit$fit$weights, own$weights)
  expect_equal(predict(fit, test, type = "prob")$.pred_never, rep(0, 200))
})

test_that("any engine and recipe gets the test-set bound of its predictions", {
  models <- list(booster, forest, parsnip::logistic_reg())
  for (model in models) {
    fits <- list(
      parsnip::fit(model, class ~ log(a) + b + kind, train),
      fit_workflow(scaled, model), fit_workflow(class ~ ., model)
    )
    for (fit in fits) {
      predicted <- predict(fit, test)$.pred_class
      certificate <- certify(fit, newdata = test, tries = 2)
      errors <- sum(predicted != test$class)
      expect_equal(certificate$bound, bound_test_set(errors, 200, 0.025))
      expect_identical(predict(certificate, test[1:3]), predicted)
      expect_refusal(certify(fit, newdata = train), "trained on")
      expect_refusal(certify(certificate, newdata = train), "trained on")
    }
  }
})

test_that("training rows certify a forest unless something learned from them", {
  fit <- parsnip::fit(forest, class ~ ., train)
  own <- certify(fit$fit, data = train, truth = "class")
  expect_equal(certify(fit, data = train)$bound, own$bound)
  harmless <- plain |>
    recipes::step_log(a) |>
    recipes::step_mutate(c = 2 * b) |>
    recipes::step_dummy(kind)
  fit <- fit_workflow(harmless, forest)
  certificate <- certify(fit, data = train, posterior = "tandem")
  expect_lt(certificate$bound, 1)
  expect_lt(mean(predict(certificate, test) != test$class), certificate$bound)

  refused <- function(fit, why) expect_refusal(certify(fit, data = train), why)
  refused(fit_workflow(scaled, forest), "step_normalize")
  centred <- recipes::step_mutate(plain, c = b - mean(b))
  refused(fit_workflow(centred, forest), "step_mutate")
  refused(fit_workflow(class ~ poly(a, 2) + b, forest), "poly")
  refused(parsnip::fit(forest, class ~ rank(a) + b, train), "rank")
  refused(fit_workflow(plain, booster), "cross_vote")
  tree <- parsnip::decision_tree("classification")
  refused(fit_workflow(plain, tree), "newdata")
  weights <- hardhat::importance_weights(runif(400, 0.9, 1))
  refused(parsnip::fit(forest, class ~ ., train, weights), "case weights")
})

test_that("randomForest and pools of voters are certified as on their own", {
  skip_if_not_installed("randomForest")
  model <- parsnip::set_engine(forest, "randomForest", keep.inbag = TRUE)
  fit <- fit_workflow(plain, model)
  engine <- workflows::extract_fit_engine(fit)
  expect_equal(
    certify(fit, data = train)$bound, certify(engine, data = train)$bound
  )
  pool <- stump_voters(class ~ ., test)
  model <- parsnip::set_engine(booster, "pacbayes", voters = pool)
  own <- adaboost(class ~ ., train, 12, learning_rate = 0.5, voters = pool)
  expect_equal(
    certify(fit_workflow(plain, model), data = train, rounds = 3)$bound,
    certify(own, data = train, rounds = 3)$bound
  )
})

test_that("a workflow can be the learner of cross_vote()", {
  bound <- function(learner) {
    set.seed(2)
    certify(cross_vote(class ~ ., train, learner))$bound
  }
  expect_equal(
    bound(function(formula, data) fit_workflow(plain, booster, data)),
    bound(function(formula, data) adaboost(formula, data, 12, 2, 0.5))
  )
})

test_that("what cannot be certified is refused", {
  regression <- parsnip::fit(parsnip::linear_reg(), a ~ b, train)
  expect_refusal(certify(regression, newdata = test, metric = "auc"), "numbers")
  unfitted <- workflows::workflow(plain, booster)
  expect_refusal(certify(unfitted, newdata = test), "fitted")
  fit <- fit_workflow(plain, forest)
  expect_refusal(certify(fit, test), "named")
  expect_refusal(certify(fit, new_data = test), "newdata")
  expect_refusal(certify(fit, newdata = test[1:3]), "outcome")
  dropping <- recipes::step_filter(plain, b > 0, skip = FALSE)
  expect_refusal(certify(fit_workflow(dropping, booster), newdata = test))
})

test_that("indicators of a label that occurs once were learned from its row", {
  train$kind <- factor(replace(as.character(train$kind), 1, "lone"))
  recipe <- recipes::recipe(class ~ ., train)
  coded <- fit_workflow(recipes::step_dummy(recipe, kind), forest, train)
  expect_refusal(certify(coded, data = train), "just once")
  for (recipe in list(recipe, recipes::step_rm(recipe, kind))) {
    fit <- fit_workflow(recipe, forest, train)
    expect_lt(certify(fit, data = train)$bound, 1)
  }
})

test_that("cross_vote() gives a model weights, and takes a rare string", {
  rows <- model_rows_of(300)
  rows$g <- replace(as.character(rows$g), 1, "rare")
  rows$w <- rpois(300, 2) + 1
  model <- parsnip::logistic_reg()
  fit <- cross_vote(y ~ a + g, rows, model, weights = w)
  own <- glm(y ~ a + g, binomial, rows[fit$fold != 1, ], weights = w)
  expect_equal(coef(fit$models[[1]]$fit), coef(own))
  expect_identical(certify(fit)$unanswered, 1)
  expect_refusal(cross_vote(y ~ a, rows, model, penalty = 1), "penalty")
})
