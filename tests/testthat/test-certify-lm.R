heavy <- function(n) rt(n, df = 1.5) / 2

# Each row's chance that a draw from `gaussian` comes within `margin` of its
# standard deviations of missing by `tolerance`.
tails <- function(x, y, gaussian, tolerance, margin = 0) {
  error <- y - drop(x %*% gaussian$mean)
  sd <- sqrt(rowSums(x %*% gaussian$cov * x))
  limit <- pmax(tolerance - margin * sd, 0)
  pnorm(-limit, error, sd) + pnorm(limit, error, sd, lower.tail = FALSE)
}

one_sided_bound <- function(risk, divergence, n, delta) {
  lambda <- learned_budget(n, delta, Inf)$lambda
  pac_bound(risk, divergence, n, delta, comparator("kl", TRUE), lambda = lambda)
}

test_that("the Gibbs certificate is the theorem at the fit's posterior", {
  set.seed(1)
  rows <- regression_rows(800, heavy)
  fit <- bayes_lm(y ~ a + b, rows, prior_sd = 2)
  check <- function(fit, ...) {
    certify(fit, data = rows[800:1, ], tolerance = 3, target = "gibbs", ...)
  }
  risk <- mean(tails(model.matrix(~ a + b, rows), rows$y, fit$posterior, 3))
  paid <- check(fit)
  expect_equal(paid$risk, risk)
  expect_equal(paid$divergence, fit$divergence)
  expect_equal(paid$bound, one_sided_bound(risk, paid$divergence, 800, 0.05))
  expect_lt(paid$bound, bound_seeger(risk, paid$divergence, 800))
  expect_equal(paid$posterior, fit$posterior)
  expect_equal(check(fit, tries = 10)$bound, check(fit, delta = 0.005)$bound)

  draws <- predict(paid, rows[rep(1, 1e4), ])
  ends <- predict(fit, rows[1, ], "credible", level = 0.8)[, -1]
  expect_equal(mean(draws > ends[1] & draws < ends[2]), 0.8, tolerance = 0.02)
})

test_that("the mean's certificate is the lesser of its two arguments", {
  set.seed(2)
  rows <- regression_rows(2000, heavy)
  x <- model.matrix(~ a + b, rows)
  fit <- bayes_lm(y ~ a + b, rows, prior_sd = 4)
  result <- certify(fit, data = rows, tolerance = 2)
  expect_equal(result$method, "margin")
  expect_equal(result$posterior$mean, coef(fit))
  expect_equal(log2(4 / sqrt(result$posterior$cov[1, 1])) %% 1, 0)
  share <- 1 - 1 / (2 * sqrt(2000))
  risk <- mean(tails(x, rows$y, result$posterior, 2, qnorm(share)))
  divergence <- kl_divergence(result$posterior, fit$prior) + log(40)
  expect_equal(
    result$bound, one_sided_bound(risk, divergence, 2000, 0.025) / share
  )
  halved <- certify(
    fit,
    data = rows, tolerance = 2, target = "gibbs", delta = 0.025
  )
  expect_lte(result$candidates[["first_order"]], 2 * halved$bound)
  expect_lt(result$bound, 0.7 * 2 * halved$bound)
  expect_equal(result$miss_rate, mean(abs(residuals(fit)) > 2))
  expect_equal(predict(result, rows), fitted(fit))
  expect_output(print(result), "95% confidence.*mean.*misses by more than 2 on")
  expect_draws(autoplot(result))
})

test_that("the first-order argument wins where the prior has the wrong shape", {
  set.seed(7)
  x <- matrix(rnorm(2e4), 2000) %*% diag(c(1e6, rep(1, 9)))
  y <- x[, 2] + rnorm(2000)
  fit <- bayes_lm(x, y, prior_sd = 1, intercept = FALSE)
  result <- certify(fit, data = x, truth = y, tolerance = 9)
  expect_equal(result$method, "first_order")
  expect_equal(result$posterior$mean, coef(fit))
  risk <- mean(tails(x, y, result$posterior, 9))
  divergence <- kl_divergence(result$posterior, fit$prior)
  expect_lt(divergence, fit$divergence)
  expect_equal(result$bound, 2 * one_sided_bound(risk, divergence, 2000, 0.025))
})

test_that("levels that the rows revealed are paid for", {
  set.seed(3)
  rows <- regression_rows(600)
  check <- function(fit, rows) {
    certify(fit, data = rows, tolerance = 3, target = "gibbs")
  }
  fit <- bayes_lm(y ~ a + g, rows, 1, 2)
  result <- check(fit, rows)
  price <- sum(log(600 / table(rows$g))) + log(4 * 5)
  expect_equal(result$divergence, fit$divergence + price)
  expect_equal(
    result$bound,
    one_sided_bound(result$risk * 600 / 597, result$divergence, 597, 0.05)
  )
  rows$g <- as.character(rows$g)
  expect_equal(check(bayes_lm(y ~ a + g, rows, 1, 2), rows)$bound, result$bound)
  more <- regression_rows(600)
  later <- bayes_lm(y ~ a + g, more, prior = fit)
  expect_equal(check(later, more)$divergence, later$divergence)
  each <- data.frame(g = letters, y = rnorm(26))
  expect_equal(check(bayes_lm(y ~ g, each, 1, 1), each)$bound, 1)
})

test_that("new rows get the test-set bound, with NA as a miss", {
  set.seed(5)
  fit <- bayes_lm(y ~ poly(a, 2) + g, regression_rows(100))
  test <- regression_rows(300)
  errors <- abs(test$y - predict(fit, test)) > 2
  check <- function(rows, ...) certify(fit, newdata = rows, tolerance = 2, ...)
  expect_equal(check(test)$bound, bound_test_set(sum(errors), 300))
  expect_equal(check(test, tries = 5)$bound, check(test, delta = 0.01)$bound)
  expect_equal(
    check(test, groups = rep(1:50, 6))$bound,
    race_limit(rowMeans(matrix(errors, 50)))
  )
  ends <- predict(fit, test, "credible", level = 2 * pnorm(1) - 1)
  risk <- mean(
    pnorm(test$y - 2, ends[, 1], ends[, 3] - ends[, 1]) +
      pnorm(test$y + 2, ends[, 1], ends[, 3] - ends[, 1], lower.tail = FALSE)
  )
  expect_equal(
    check(test, target = "gibbs")$bound, kl_inverse(risk, log(20) / 300)
  )
  test$y[1] <- test$a[2] <- NA
  test$g <- replace(as.character(test$g), 3, "new")
  expect_message(holed <- check(test), "Dropped 1")
  expect_equal(holed$bound, bound_test_set(sum(errors[-(1:3)]) + 2, 299))
  expect_output(print(holed), "1 incomplete row dropped")
  test$a <- NA
  expect_equal(check(test[-1, ], target = "gibbs")$bound, 1)
})

test_that("dropped training rows are in the sentence", {
  fit <- suppressMessages(bayes_lm(Ozone ~ Wind + Solar.R, airquality, 20, 99))
  result <- certify(fit, data = airquality, tolerance = 60)
  expect_equal(result$n, 111)
  expect_output(print(result), "42 incomplete rows dropped")
  expect_equal(certify(fit, data = na.omit(airquality), tolerance = 60), result)
})

test_that("whatever was learned from the rows is refused", {
  set.seed(6)
  rows <- regression_rows(200)
  more <- regression_rows(200)
  check <- function(formula, rows, ...) {
    certify(bayes_lm(formula, rows, ...), data = rows, tolerance = 3)
  }
  bases <- list(y ~ poly(a, 2), y ~ scale(a), y ~ splines::bs(a), scale(y) ~ a)
  for (formula in bases) {
    expect_refusal(check(formula, rows), "was learned")
    expect_refusal(check(formula, rows, prior_sd = 1), "was learned")
  }
  expect_lt(check(y ~ poly(a, 2, raw = TRUE), rows)$bound, 1)
  expect_refusal(check(y ~ as.numeric(factor(a)), rows), "other rows|learned")
  centred <- bayes_lm(y ~ I(a - mean(a)), rows)
  expect_refusal(certify(centred, newdata = more, tolerance = 3), "other rows")

  first <- bayes_lm(y ~ a, rows)
  mixed <- rbind(rows[1:50, ], more)
  expect_refusal(check(y ~ a, rows, prior = first), "same rows")
  expect_refusal(check(y ~ a, mixed, prior = first), "same rows")
  expect_refusal(check(y ~ b, rows, prior = first$posterior), "same rows")
  copied <- gaussian_distribution(coef(lm(y ~ a, rows)), 0.01)
  expect_refusal(check(y ~ a, rows, prior = copied), "same rows")
  expect_refusal(check(y ~ a, mixed[-(1:45), ], prior = first), "same rows")
  expect_lt(check(y ~ a, more, prior = first)$bound, check(y ~ a, more)$bound)
  basis <- bayes_lm(y ~ poly(a, 2), rows)
  expect_lt(check(y ~ poly(a, 2), more, prior = basis)$bound, 1)

  second <- bayes_lm(y ~ a, more, prior = first)
  for (seen in list(rows, more, mixed[1:100, ])) {
    expect_refusal(certify(second, newdata = seen, tolerance = 3), "trained on")
  }
  expect_refusal(certify(basis, newdata = rows, tolerance = 3), "trained on")
  expect_refusal(certify(second, data = rows, tolerance = 3), "last chunk")
  expect_refusal(certify(first, data = rows[-1, ], tolerance = 3), "other rows")
})

test_that("a request that cannot be met says why", {
  fit <- bayes_lm(dist ~ speed, cars, prior_sd = 9)
  check <- function(...) certify(fit, data = cars, ...)
  expect_refusal(check(), "tolerance")
  expect_refusal(check(tolerance = -1), "tolerance")
  expect_refusal(check(tolerence = 1), "tolerance =")
  expect_refusal(check(tolerance = 9, target = "best"), "target")
  expect_refusal(check(tolerance = 9, posterior = "tandem"), "posterior")
  expect_refusal(check(tolerance = 9, groups = "speed"), "groups")
  expect_refusal(certify(fit, cars, tolerance = 9), "named")
  expect_refusal(certify(fit, tolerance = 9), "data")
  expect_refusal(
    certify(bayes_lm(cars[1], cars$dist), data = cars, tolerance = 9), "truth"
  )
})

test_that("a prior centred on a fit's own coefficients is refused", {
  set.seed(20)
  x <- matrix(rnorm(60 * 30), 60)
  rows <- data.frame(x, y = x[, 1] + rnorm(60))
  centred <- function(mean) {
    bayes_lm(y ~ ., rows, sigma = 1, prior = gaussian_distribution(mean, 1e-6))
  }
  copied <- centred(unname(coef(bayes_lm(y ~ ., rows))))
  expect_refusal(certify(copied, data = rows, tolerance = 1), "same rows")
  truth <- centred(c(0, 1, numeric(29)))
  expect_lt(certify(truth, data = rows, tolerance = 3)$bound, 1)
})

test_that("repeated cases are refused, and a replicated design is not", {
  set.seed(21)
  rows <- data.frame(x = rep(rnorm(100), 5), y = rnorm(500))
  fit <- bayes_lm(y ~ x, rows)
  expect_silent(certify(fit, data = rows, tolerance = 2))
  copies <- data.frame(x = rep(rnorm(100), 5), y = rnorm(100))
  expect_refusal(certify(fit, newdata = copies, tolerance = 2), "independent")
  expect_refusal(
    certify(bayes_lm(y ~ x, copies), data = copies, tolerance = 2),
    "independent"
  )
})
