priced <- function(n) {
  rows <- data.frame(x = rnorm(n), z = rnorm(n))
  cbind(rows, price = exp(12 + rows$x / 2 + rnorm(n, sd = 0.3)))
}

set.seed(1)
train <- priced(200)
test <- priced(300)
fit <- lm(log(price) ~ ., train)
logs <- unname(predict(fit, test))
undoing <- function(model, newdata) exp(predict(model, newdata))

# The certificate of `fit` is about these `prices` for the test rows.
expect_in_price <- function(fit, prices, ..., rows = test) {
  certificate <- testthat::expect_silent(
    certify(fit, newdata = rows, tolerance = 30000, ...)
  )
  misses <- sum(abs(prices - test$price) > 30000)
  testthat::expect_equal(certificate$bound, bound_test_set(misses, 300))
  saved <- unserialize(serialize(certificate, NULL))
  testthat::expect_equal(predict(saved, test[c("x", "z")]), as.vector(prices))
  testthat::expect_match(format(certificate), "measured in price[.]$")
  certificate
}

expect_training_refused <- function(fit, ...) {
  testthat::expect_error(certify(fit, newdata = train, ...), "trained on")
}

test_that("logarithms and roots of the outcome are undone", {
  undone <- list(
    "log(price)" = exp, "log1p(price)" = expm1,
    "log2(price)" = function(p) 2^p, "log10(price)" = function(p) 10^p,
    "sqrt(price)" = function(p) p^2, "I(log(price, base = 3))" = \(p) 3^p,
    "log(1000 + price)" = function(p) exp(p) - 1000,
    "sqrt(log(price))" = function(p) exp(p^2)
  )
  for (response in names(undone)) {
    fit <- lm(as.formula(paste(response, "~ x")), train)
    expect_in_price(fit, undone[[response]](predict(fit, test)))
    expect_training_refused(fit)
  }
})

test_that("the model's own scale is named", {
  own <- certify(fit, newdata = test, tolerance = 0.3, scale = "model")
  expect_equal(own$estimate, mean(abs(logs - log(test$price)) > 0.3))
  expect_equal(predict(own, test), logs)
  expect_match(format(own), "measured in log(price).", fixed = TRUE)
  table <- certify_metrics(
    fit,
    newdata = test, metrics = c("mae", "rmse"), cap = 1, scale = "model"
  )
  expect_output(print(table), "mae (cap 1, in log(price))", fixed = TRUE)
  expect_refusal(certify(fit, newdata = test, scale = "log"), "`scale`")
  plain <- lm(I(price) ~ x, train)
  expect_match(format(certify(plain, newdata = test)), "new cases[.]$")
})

test_that("what cannot be undone is named, or is undone by the user", {
  fit <- lm(I(price^0.2) ~ x, train)
  judge <- function(...) certify(fit, newdata = test, tolerance = 1, ...)
  expect_refusal(judge(truth = "price"), "different scales")
  expect_refusal(judge(truth = test$price), "different scales")
  expect_refusal(judge(predictor = \(m, x) predict(m, x)^5), "different scales")
  expect_equal(judge(truth = test$price^0.2)$bound, judge()$bound)
  for (own in list(judge(), judge(truth = "price", scale = "model"))) {
    expect_match(format(own), "in I(price^0.2).", fixed = TRUE)
    errors <- abs(predict(fit, test) - test$price^0.2)
    expect_equal(own$estimate, mean(errors > 1))
  }
  expect_refusal(certify(fit, newdata = test, scale = "outcome"), "`predictor`")
  own <- expect_in_price(
    fit, predict(fit, test)^5,
    scale = "outcome", truth = "price",
    predictor = function(model, newdata) predict(model, newdata)^5
  )
  expect_equal(certify(own, newdata = test, tolerance = 3e4)$bound, own$bound)
})

test_that("a model of a capped outcome is judged against the user's `truth`", {
  fit <- lm(pmin(price, 2e5) ~ x, train)
  expect_in_price(fit, predict(fit, test), truth = "price")
})

test_that("`truth` and `predictor` are in the units that are judged", {
  expect_in_price(fit, exp(logs), truth = "price")
  expect_in_price(fit, exp(logs), truth = test$price)
  expect_in_price(fit, exp(logs), predictor = undoing)
  expect_in_price(fit, exp(logs), predictor = undoing, truth = "price")
  expect_training_refused(fit, predictor = undoing)
  expect_training_refused(fit, truth = train$price)
  test$logged <- log(test$price)
  judge <- function(...) certify(fit, newdata = test, tolerance = 0.3, ...)
  expect_refusal(judge(truth = "logged"), "different scales")
  expect_refusal(judge(predictor = predict), "different scales")
  expect_refusal(judge(predictor = undoing, scale = "model"), "different")
  in_logs <- list(
    judge(truth = "logged", scale = "model"),
    judge(truth = "price", scale = "model"),
    judge(predictor = predict, scale = "model"),
    judge(truth = "logged", predictor = predict)
  )
  for (certificate in in_logs) {
    expect_equal(certificate$estimate, mean(abs(logs - test$logged) > 0.3))
    expect_match(format(certificate), "measured in log")
  }
})

test_that("a split by strata of price shows in a model of its logarithm", {
  rows <- priced(2000)
  rows <- rows[order(rows$price), ]
  is_new <- seq_len(2000) %% 4 == 0
  judge <- function(...) {
    fit <- lm(log(price) ~ ., rows[!is_new, ])
    certify(fit, newdata = rows[is_new, ], tolerance = 6e4, ...)$bound
  }
  expect_equal(judge(), judge(data = rows[!is_new, ]))
  expect_gt(judge(), judge(strata = FALSE))
})

test_that("a price without a logarithm is judged too", {
  test$price[1:2] <- c(0, -5)
  certificate <- expect_silent(certify(fit, newdata = test, tolerance = 3e4))
  expect_equal(certificate$estimate, mean(abs(exp(logs) - test$price) > 3e4))
})

test_that("a certificate is undone once, and still knows the training rows", {
  for (fit in list(fit, bayes_lm(log(price) ~ ., train))) {
    prices <- as.vector(exp(predict(fit, test)))
    first <- certify(fit, newdata = test, data = train)
    expect_true(first$is_overlap_checked)
    logged <- certify(fit, newdata = test, scale = "model")
    own <- certify(fit, newdata = test, predictor = undoing)
    for (certificate in list(first, own, certify(logged, newdata = test))) {
      again <- certify(certificate, newdata = test, data = train)
      expect_equal(again$bound, first$bound)
      expect_equal(predict(again, test), prices)
      expect_true(again$is_overlap_checked)
      expect_training_refused(certificate)
      expect_training_refused(again)
    }
  }
})

test_that("a baseline is judged on the model's scale, or refused", {
  plain <- lm(price ~ ., train)
  gain <- mean(abs(exp(logs) - test$price) > 3e4) -
    mean(abs(predict(plain, test) - test$price) > 3e4)
  compare <- function(model, baseline, ...) {
    certify(model, newdata = test, baseline = baseline, tolerance = 3e4, ...)
  }
  expect_equal(compare(fit, plain)$estimate, gain)
  expect_equal(compare(plain, fit)$estimate, -gain)
  expect_equal(compare(fit, certify(fit, newdata = test))$estimate, 0)
  expect_equal(compare(fit, data.frame(.pred = exp(logs)))$estimate, 0)
  expect_refusal(compare(fit, data.frame(.pred = logs)), "different scales")
  expect_refusal(compare(fit, plain, scale = "model"), "differ")
  other <- lm(I(price / 1000) ~ x, train)
  expect_refusal(compare(plain, other, truth = "price"), "differ")
})

test_that("proofs that need the model's scale ask for it, and name it", {
  bayes <- bayes_lm(log(price) ~ ., train)
  calls <- list(
    list(fit, data = train), list(fit, data = train, target = "gibbs"),
    list(bayes, data = train), list(bayes, newdata = test, target = "gibbs")
  )
  for (call in calls) {
    expect_refusal(do.call(certify, c(call, tolerance = 3e4)), "\"model\"")
    certificate <- do.call(certify, c(call, tolerance = 0.5, scale = "model"))
    expect_match(format(certificate), "in log(price)", fixed = TRUE)
    expect_equal(predict(certificate, test), logs, tolerance = 0.05)
  }
})

test_that("the folds' median is judged in price", {
  miss_rate <- function(fold) {
    mean(vapply(1:3, function(k) {
      prices <- exp(predict(lm(log(price) ~ ., train[fold != k, ]), train))
      mean((abs(prices - train$price) > 6e4)[fold == k])
    }, 0))
  }
  folds <- cross_vote(log(price) ~ ., train, lm, refit = TRUE)
  certificate <- certify(folds, tolerance = 6e4, data = train)
  expect_equal(certificate$risk, miss_rate(folds$fold))
  prices <- exp(predict(folds, test))
  expect_equal(predict(certificate, test), prices)
  expect_training_refused(certificate)
  expect_in_price(folds, prices)
  expect_in_price(folds, exp(logs), target = "refit")
  inside <- cross_vote(price ~ ., train, \(f, data) lm(log(price) ~ ., data))
  expect_equal(certify(inside, tolerance = 6e4)$risk, miss_rate(inside$fold))
  expect_equal(predict(inside, test), prices, tolerance = 0.05)
  expect_refusal(
    cross_vote(log(price) ~ ., train, lm, predictor = undoing), "scale"
  )
  folds$outcome_residuals <- NULL
  expect_refusal(certify(folds, tolerance = 6e4), "again")
})

test_that("other packages' formulas are undone", {
  for (name in c("caret", "mgcv", "ranger", "rpart")) {
    skip_if_not_installed(name)
  }
  once <- caret::trainControl("none")
  fits <- list(
    glm(log(price) ~ ., data = train), rpart::rpart(log(price) ~ ., train),
    mgcv::gam(log(price) ~ s(x), data = train),
    caret::train(log(price) ~ ., train, method = "lm", trControl = once)
  )
  for (fit in fits) expect_in_price(fit, exp(predict(fit, test)))
  for (fit in fits[-2]) expect_training_refused(fit)
  fit <- ranger::ranger(log(price) ~ ., train, num.trees = 5)
  expect_in_price(fit, exp(predict(fit, test)$predictions))
  formula <- log(price) ~ .
  fit <- ranger::ranger(formula, train, num.trees = 5)
  expect_equal(
    predict(certify(fit, newdata = test, truth = "price"), test),
    exp(predict(fit, test)$predictions)
  )
})

test_that("tidymodels' formulas and steps are undone", {
  skip_if_not_installed("tune")
  model <- parsnip::linear_reg()
  recipe <- recipes::recipe(price ~ ., train)
  flow <- function(...) workflows::workflow(..., spec = model)
  flows <- list(
    flow(log(price) ~ .), flow(recipes::step_log(recipe, price, skip = TRUE)),
    flow(recipes::step_log(recipe, price, base = 10, skip = TRUE)),
    flow(recipes::step_mutate(recipe, price = log2(price), skip = TRUE)),
    workflows::update_model(flow(recipe), model, formula = log(price) ~ .)
  )
  fits <- lapply(flows, parsnip::fit, train)
  for (fit in c(fits, list(parsnip::fit(model, log(price) ~ ., train)))) {
    expect_in_price(fit, exp(logs))
    expect_training_refused(fit)
  }
  rooted <- recipes::step_sqrt(recipe, price, skip = TRUE)
  fit <- parsnip::fit(flow(rooted), train)
  expect_in_price(fit, predict(fit, test)$.pred^2)
  normal <- flow(recipes::step_normalize(recipe, price, skip = TRUE))
  fit <- parsnip::fit(normal, train)
  expect_refusal(certify(fit, newdata = test), "`truth`")
  expect_refusal(certify(fit, newdata = test, truth = "price"), "undoes")
  expect_refusal(cross_vote(price ~ ., train, normal), "not on the scale")
  split <- rsample::make_splits(train, test)
  expect_in_price(tune::last_fit(flows[[1]], split), exp(logs), rows = NULL)
  last <- tune::last_fit(flow(recipes::step_log(recipe, price)), split)
  expect_error(predict(tune::extract_workflow(last), test), "price")
  expect_refusal(certify(last), "skip = TRUE")
})
