test_that("the default prior is that of the standardised columns", {
  set.seed(1)
  rows <- regression_rows(60)
  x <- model.matrix(~ a * g, rows)
  left <- function(j, lower) {
    rest <- lm.fit(x[, lower, drop = FALSE], x[, j])$residuals
    rest / sqrt(mean(rest^2))
  }
  standard <- cbind(
    1, left(2, 1), left(3, 1), left(4, c(1, 3)), left(5, 1:4), left(6, 1:5)
  )
  from_standard <- qr.solve(x, standard)
  fit <- bayes_lm(y ~ a * g + offset(b), rows)
  variances <- c(100 * var(rows$y), rep(fit$slope_sd^2, 5))
  cov <- from_standard %*% diag(variances) %*% t(from_standard)
  target <- rows$y - rows$b
  mean <- c(mean(target), numeric(5))
  expect_regression(fit, direct_regression(x, target, fit$sigma, cov, mean))
  expect_equal(fit$slope_sd, sd(target) * sqrt(60) / 10)
  expect_equal(fit$prior$cov, cov, ignore_attr = TRUE)
  expect_equal(fit$prior_sd, sqrt(max(mean^2 + diag(cov))))

  bare <- bayes_lm(y ~ a + b - 1, rows)
  x <- cbind(rows$a, rows$b)
  cov <- diag(bare$slope_sd^2 / colMeans(x^2))
  expect_regression(bare, direct_regression(x, rows$y, bare$sigma, cov))
})

test_that("units and origins do not change which model wins", {
  set.seed(2)
  rows <- data.frame(matrix(rnorm(1200), 200), g = gl(2, 100), flat = 3)
  rows$h <- factor(sample(3, 200, TRUE), 1:4)
  rows$y <- rowSums(rows[1:5]) + rnorm(200)
  true <- y ~ X1 + X2 + X3 + X4 + X5
  formulas <- list(
    true, y ~ ., y ~ X1 + X2 + X3 + X4, y ~ 1, y ~ X1 + flat, y ~ X3 * X4 * g,
    y ~ X3 + I(X3^2) + I(X3^3), y ~ poly(X4, 2, raw = TRUE) * h + flat:h
  )
  gains <- function(rows, ...) {
    fits <- suppressMessages(lapply(formulas, bayes_lm, rows, ...))
    evidence <- compare_evidence(fits)$log_evidence
    evidence[-1] - evidence[1]
  }
  plain <- gains(rows)
  expect_lt(max(plain), -3)
  moved <- list(
    transform(rows, y = y + 37), transform(rows, y = 1e4 - y / 1000),
    transform(rows, y = y * 1e20, X1 = X1 / 1e20, flat = 0),
    transform(rows, X2 = 1e7 - 1000 * X2, X6 = X6 + 1e5, flat = 0.1),
    transform(rows, X3 = 200 - X3, X4 = 2010 + 5 * X4, h = relevel(h, "3"))
  )
  for (other in moved) expect_lt(max(abs(gains(other) - plain)), 1e-6)
  expect_equal(gains(moved[[1]], sigma = 1), gains(rows, sigma = 1))
  seconds <- transform(rows, X1 = 1.7e9 + X1)
  expect_equal(gains(seconds), plain, tolerance = 1e-5)
})

test_that("default intervals cover on any scale, for weak and lone effects", {
  set.seed(3)
  units <- 10^c(-3, -1, 0, 1, 3)
  for (slopes in list(rep(1, 5), c(0.15, 0, 0, 0, 0), c(0, 0, 0, 0, 1))) {
    truth <- c(37, slopes / units)
    covered <- replicate(150, {
      x <- matrix(rnorm(500), 100) %*% diag(units)
      ends <- confint(bayes_lm(x, drop(cbind(1, x) %*% truth) + rnorm(100)))
      ends[, 1] < truth & truth < ends[, 2]
    })
    expect_gte(min(rowSums(covered)), qbinom(1e-4, 150, 0.95))
  }
})

test_that("a default fit continues as one fit under its prior", {
  set.seed(4)
  rows <- regression_rows(200)
  first <- bayes_lm(y ~ a + g, rows[1:100, ])
  second <- bayes_lm(y ~ a + g, rows[101:200, ], prior = first)
  whole <- bayes_lm(y ~ a + g, rows, first$sigma, prior = first$prior)
  expect_equal(second$total$log_evidence, whole$log_evidence)
  expect_output(print(second), "default prior")
  expect_equal(compare_evidence(second, whole)$probability, c(0.5, 0.5))
})

test_that("no certificate rests on a default prior", {
  set.seed(5)
  rows <- regression_rows(500)
  terms <- c("bound", "divergence", "risk", "n")
  check <- function(fit, ...) certify(fit, data = rows, tolerance = 2.5, ...)
  for (formula in c(y ~ g + a, y ~ a + offset(b) - 1, y ~ a:g + b)) {
    fit <- bayes_lm(formula, rows)
    twin <- lm(formula, rows)
    twin$coefficients <- coef(fit)
    twin$fitted.values <- fitted(fit)
    twin$residuals <- residuals(fit)
    expect_equal(check(fit)[terms], check(twin)[terms])
    expect_equal(predict(check(fit), rows), fitted(fit))
    handed_on <- bayes_lm(formula, rows, fit$sigma, prior = fit$prior)
    expect_equal(check(handed_on)[terms], check(fit)[terms])
    drawn <- lapply(list(fit, twin), check, target = "gibbs")
    expect_equal(drawn[[1]][terms], drawn[[2]][terms])
    draws <- lapply(drawn, function(x) withr::with_seed(1, predict(x, rows)))
    expect_equal(draws[[1]], draws[[2]])
  }
  more <- bayes_lm(formula, regression_rows(50), 1, prior = fit$prior)
  expect_equal(check(bayes_lm(formula, rows, prior = more))$n, 425)
  loss <- function(theta) as.double(theta[, 1] > 0)
  sampled <- gibbs_posterior(loss, 1, fit$prior, particles = 50)
  expect_refusal(certify(sampled, n = 1), "fitted to rows")

  saved <- readRDS(test_path("fixtures", "saved", "format-6.rds"))
  old <- saved$objects$bayes_lm
  again <- bayes_lm(size ~ a + log1p(b) + g, saved$train, prior = old$prior)
  for (fit in list(old, again)) {
    found <- certify(fit, data = saved$train, tolerance = 1)
    expect_equal(found$n, 0.85 * nrow(saved$train))
  }
})
