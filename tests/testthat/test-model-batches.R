set.seed(1)
test <- coin_rows(400)
check <- function(rule, rows = test, ...) {
  predictor <- function(model, newdata) c("a", "b")[1 + rule(newdata$x)]
  certify(NULL, newdata = rows, truth = "y", predictor = predictor, ...)
}
expect_batch_refusal <- function(object) {
  testthat::expect_error({{ object }}, class = "pacbayes_batch_dependent")
}

test_that("answers that depend on the batch are refused", {
  rules <- list(
    function(x) x > mean(x), function(x) x > median(x), function(x) sort(x) > 0,
    function(x) rank(-x) <= 10, function(x) x > quantile(x, 0.98),
    function(x) drop(scale(x)) > 0, function(x) c(0, x[-length(x)]) > 0,
    function(x) x / max(abs(x)) > 0.1, function(x) test$x > 0,
    # Noise does not hide it.
    function(x) xor(sort(x) > 0, runif(length(x)) < 0.1)
  )
  for (rule in rules) expect_batch_refusal(check(rule))
  centred <- function(model, newdata) newdata$x - mean(newdata$x)
  expect_batch_refusal(certify(
    NULL,
    newdata = test, truth = "x", tolerance = 1, predictor = centred
  ))
})

test_that("a model that is merely random is not refused", {
  rules <- list(
    function(x) runif(length(x)) < plogis(3 * x),
    function(x) runif(length(x)) < 0.5,
    # One toss settles all the ties of a call, as in ranger.
    function(x) ifelse(abs(x) < 0.3, runif(1) < 0.5, x > 0)
  )
  for (rule in rules) {
    for (i in 1:15) expect_s3_class(check(rule), "pacbayes_certificate")
  }
  jittered <- function(model, newdata) jitter(newdata$x, amount = 0.5)
  certificate <- certify(
    NULL,
    newdata = test, truth = "x", tolerance = 1, predictor = jittered
  )
  expect_identical(certificate$risk, 0)
})

test_that("a predictor that cannot take a single row is not refused for it", {
  rule <- function(x) if (length(x) > 1) x > 0 else stop("too few")
  expect_equal(check(rule)$risk, mean((test$x > 0) != (test$y == "b")))
})

test_that("a dependence too weak to change a label shows in probabilities", {
  train <- transform(coin_rows(400), z = rnorm(400))
  fit <- glm(y ~ x + I(z - mean(z)), binomial, train)
  fit$coefficients[3] <- 1e-3
  expect_batch_refusal(certify(fit, newdata = transform(test, z = rnorm(400))))
})

test_that("a response that depends on the batch asks for `truth`", {
  fit <- lm(I(x - mean(x)) ~ y, coin_rows(100))
  expect_refusal(certify(fit, newdata = test, tolerance = 1), "other rows")
})
