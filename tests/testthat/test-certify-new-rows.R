set.seed(1)
train <- coin_rows(200)
test <- coin_rows(300)
fit <- glm(y ~ x, binomial, train)
wrong <- (predict(fit, test) > 0) != (test$y == "b")

test_that("any model gets the test-set bound on new rows", {
  certificate <- certify(fit, newdata = test)
  expect_equal(certificate$bound, qbeta(0.95, sum(wrong) + 1, sum(!wrong)))
  expect_identical(predict(certificate, test) != test$y, unname(wrong))
  expect_identical(levels(predict(certificate, test[1, ])), c("a", "b"))
  expect_identical(predict(certificate, test[0, ]), test$y[0])
  reordered <- transform(test, y = factor(y, c("b", "a")))
  expect_identical(certify(fit, newdata = reordered)$bound, certificate$bound)
  expect_identical(
    certify(fit, newdata = test, tries = 10)$bound,
    certify(fit, newdata = test, delta = 0.005)$bound
  )
})

test_that("a predictor and a truth stand in for what a model lacks", {
  rule <- function(model, newdata) ifelse(newdata$x > model, "b", "a")
  errors <- sum(rule(0, test) != test$y)
  for (truth in list("y", test$y)) {
    certificate <- certify(0, newdata = test, truth = truth, predictor = rule)
    expect_identical(certificate$bound, bound_test_set(errors, 300))
  }
  expect_refusal(certify(0, newdata = test, predictor = rule), "truth")
  expect_refusal(certify(fit, newdata = test["x"]), "lacks the response")
  scores <- function(model, newdata) predict(model, newdata)
  expect_refusal(
    certify(fit, newdata = test, predictor = scores), "class label"
  )
  expect_refusal(
    certify(lm(x ~ 1, train), newdata = test, metric = "error"), "numbers"
  )
  expect_refusal(
    certify(glm(x > median(x) ~ y, binomial, train), newdata = test),
    "other rows"
  )
})

test_that("an NA prediction is an error, and an NA label is dropped", {
  test$x[1:10] <- NA
  test$y[11:13] <- NA
  expect_message(certificate <- certify(fit, newdata = test), "Dropped 3")
  expect_identical(
    certificate$bound, bound_test_set(10 + sum(wrong[-(1:13)]), 297)
  )
  expect_match(printed(certificate), "3 incomplete rows dropped")
})

test_that("a level that a glm never saw costs that row only", {
  train$f <- rep(c("u", "v"), 100)
  test$f <- c("new", rep("u", 299))
  certificate <- certify(glm(y ~ x + f, binomial, train), newdata = test)
  expect_identical(which(is.na(predict(certificate, test))), 1L)
})

test_that("groups of new rows count once each", {
  test$site <- rep(1:50, 6)
  certificate <- certify(fit, newdata = test, groups = "site")
  expect_equal(certificate$bound, race_limit(rowMeans(matrix(wrong, 50))))
  train$site <- 50:249
  expect_refusal(
    certify(fit, data = train, newdata = test, groups = "site"), "has groups"
  )
})

test_that("a wrong call is shown the right one", {
  expect_refusal(certify(fit, test), "certify\\(fit, newdata = test\\)")
  expect_refusal(certify(fit, new_data = test), "certify\\(fit, newdata = ")
  expect_refusal(
    certify(fit, newdata = test, detla = 0.1), "certify\\(fit, delta = "
  )
  other <- structure(fit, class = c("other", class(fit)))
  expect_refusal(certify(other, data = train), "cross_vote")
  expect_refusal(certify(fit, newdata = test, target = "best"), "votes")
  expect_refusal(certify(fit, newdata = test[0, ]), "no rows")
  expect_refusal(certify(), "object")
})

test_that("training rows are detected wherever the model can tell", {
  expect_refusal(certify(fit, newdata = train[200:1, ]), "very rows")
  expect_refusal(
    certify(fit, newdata = rbind(test, train[1:60, ])), "trained on"
  )
  bare <- glm(y ~ x, binomial, train, model = FALSE)
  expect_refusal(certify(bare, newdata = train), "trained on")
  rule <- function(model, newdata) rep("a", nrow(newdata))
  expect_refusal(
    certify(NULL, data = train, newdata = train, truth = "y", predictor = rule),
    "very rows"
  )
})

test_that("equal rows in discrete data are no leak", {
  draw <- function() transform(coin_rows(300), x = round(x))
  fit <- glm(y ~ x, binomial, draw())
  expect_silent(certify(fit, newdata = draw()))
})

test_that("a blank outcome is a class only if the model has it", {
  rows <- data.frame(x = 1:10, y = rep(c("a", ""), c(8, 2)))
  judge <- function(labels) {
    certify(transform(rows, .pred_class = labels), truth = "y")
  }
  expect_refusal(judge("a"), "blank in rows 9 and 10")
  result <- judge(factor("a", c("a", "")))
  expect_equal(result$risk, 0.2)
})
