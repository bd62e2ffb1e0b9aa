set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(150)

test_that("lm() and glm() give their own predictions", {
  fit <- lm(size ~ poly(a, 2) + b + g, train)
  expect_regressor(fit, test, predict(fit, test), test$size)
  fit <- glm(exp(size) ~ a + g + offset(b / 2), Gamma("log"), train)
  expect_regressor(fit, test, predict(fit, test, "response"), exp(test$size))
  for (formula in c(y ~ a + g, code ~ a + g, y == "no" ~ scale(a) + g)) {
    fit <- glm(formula, binomial("probit"), train)
    p <- predict(fit, test, type = "response")
    actual <- eval(formula[[2]], test)
    expect_classifier(fit, test, sort(unique(actual))[1 + (p > 0.5)], actual, p)
  }
  expect_learner(glm, family = binomial)
})

test_that("a fit with a redundant column predicts as before without its rows", {
  fit <- lm(size ~ a + I(2 * a) + g, train)
  suppressWarnings({
    certificate <- certify(fit, newdata = test, tolerance = 1)
    expect_equal(predict(certificate, test), unname(predict(fit, test)))
  })
})

test_that("a certificate saves neither the rows nor the variables beside it", {
  make <- function(n, model = TRUE) {
    ballast <- runif(1e5)
    rows <- model_rows_of(n)
    power <- 2
    fit <- glm(y ~ a + I(b^power), binomial("probit"), rows, model = model)
    certify(fit, newdata = test)
  }
  expect_lt(length(serialize(make(2e4), NULL)), 3e4)
  expect_lt(length(serialize(make(2e4, FALSE), NULL)), 3e4)
})

test_that("the rows that `subset` left out are new", {
  rows <- rbind(train, test)
  fit <- glm(y ~ log(a + 9), binomial, rows, subset = 1:300)
  expect_true(certify(fit, newdata = test)$is_overlap_checked)
  expect_refusal(certify(fit, newdata = rows[251:450, ]), "trained on")
  fit <- lm(size ~ log(a + 9) + b, rows, subset = 1:300)
  expect_true(certify(fit, newdata = test, tolerance = 1)$is_overlap_checked)
  expect_refusal(certify(fit, newdata = train, tolerance = 1), "very rows")
})

test_that("the request must suit what the model predicts", {
  error <- function(fit) certify(fit, newdata = test, metric = "error")
  expect_refusal(error(lm(size ~ a, train)), "predicts numbers")
  expect_refusal(error(glm(code ~ a, data = train)), "binom")
  expect_refusal(
    certify(adaboost(y ~ a, train, 2), newdata = test, tolerance = 1), "classes"
  )
})
