test_that("the reference evidences are met up to degree 13", {
  rows <- read_fixture("evidence_data")
  cases <- read_fixture("evidence")
  for (i in seq_len(nrow(cases))) {
    degree <- cases$degree[i]
    fit <- bayes_lm(
      y ~ poly(x, degree, raw = TRUE), rows, cases$sigma[i], cases$prior_sd[i]
    )
    fields <- c("log_evidence", "risk", "divergence")
    expect_lt(max(abs(unlist(fit[fields]) - unlist(cases[i, fields]))), 1e-6)
    expect_lt(abs(15 * fit$risk + fit$divergence + fit$log_evidence), 1e-6)
    divergence <- kl_divergence(fit$posterior, fit$prior)
    expect_lt(abs(divergence - cases$divergence[i]), 1e-6)
  }
})

test_that("any Gaussian prior gives the direct normal formula", {
  set.seed(1)
  rows <- regression_rows(40)
  x <- model.matrix(~ a + b, rows)
  cov <- crossprod(matrix(rnorm(15), 5))
  expect_regression(
    bayes_lm(y ~ a + b, rows, 0.8, prior = gaussian_distribution(1:3, cov)),
    direct_regression(x, rows$y, 0.8, cov, 1:3)
  )
  expect_regression(
    bayes_lm(y ~ a + b, rows, 0.8, c(b = 3, "(Intercept)" = 1, a = 2)),
    direct_regression(x, rows$y, 0.8, diag((1:3)^2))
  )
})

test_that("a duplicated column and more columns than rows are no trouble", {
  set.seed(2)
  wide <- matrix(rnorm(200), 10)
  for (x in list(wide, wide[, c(1, 2, 2)], wide[1, , drop = FALSE])) {
    y <- rnorm(nrow(x))
    expect_regression(
      bayes_lm(x, y, sigma = 0.5, prior_sd = 2),
      direct_regression(cbind(1, x), y, 0.5, diag(4, ncol(x) + 1))
    )
  }
})

test_that("lambda tempers the posterior", {
  fit <- bayes_lm(dist ~ speed, cars, 15, 10, lambda = 12.5)
  expect_equal(fit$posterior$cov, vcov(bayes_lm(dist ~ speed, cars, 30, 10)))
  expect_equal(12.5 * fit$risk + fit$divergence, -fit$log_evidence)
  x <- cbind(1, cars$speed)
  squares <- mean(residuals(fit)^2 + rowSums(x %*% vcov(fit) * x))
  expect_equal(fit$risk, (log(2 * pi * 225) + squares / 225) / 2)
})

test_that("sigma is that of highest evidence", {
  evidence <- function(...) bayes_lm(mpg ~ wt + hp, mtcars, ...)$log_evidence
  best <- function(...) {
    optimize(evidence, c(1, 20), ..., maximum = TRUE, tol = 1e-6)
  }
  fit <- expect_silent(bayes_lm(mpg ~ wt + hp, mtcars, prior_sd = 20))
  expect_equal(fit$sigma, best(20)$maximum, tolerance = 1e-5)
  prior <- gaussian_distribution(c(30, 0, 0), c(100, 4, 1))
  expect_equal(
    evidence(prior = prior, lambda = 9),
    best(prior = prior, lambda = 9)$objective
  )
  for (lambda in c(0.5, 32)) {
    fit <- bayes_lm(mpg ~ wt + hp, mtcars, lambda = lambda)
    again <- bayes_lm(mpg ~ wt + hp, mtcars, prior = fit$prior, lambda = lambda)
    expect_equal(fit$sigma, again$sigma, tolerance = 1e-5)
  }
  expect_warning(bayes_lm(1:9, 2 * (1:9) + 1), "no noise")
})

test_that("where the evidence is flat in sigma, the fit keeps its digits", {
  set.seed(8)
  x <- matrix(rnorm(3000), 30)
  y <- x[, 1]
  for (order in list(1:30, 30:1)) {
    expect_warning(
      fit <- bayes_lm(x[order, ], y[order], prior_sd = 5), "no noise"
    )
    expect_gt(fit$sigma, 1e-7)
    direct <- direct_regression(cbind(1, x), y, 0, diag(25, 101))
    expect_regression(fit, direct)
  }
})

test_that("a flat prior gives lm(), with its offsets and contrasts", {
  set.seed(4)
  rows <- regression_rows(80)
  rows$`two words` <- rnorm(80)
  rows$text <- sample(c("a,b", "\u00e9"), 80, TRUE)
  rows$flag <- rows$b > 0.5
  rows$rank <- ordered(sample(3, 80, TRUE))
  rows$day <- as.Date("1970-01-01") + sample(80)
  rows$sums <- C(rows$g, sum)
  formulas <- list(
    y ~ 1, y ~ a * g + offset(3 * b), y ~ offset(b) + a - 1, y ~ g - 1,
    y ~ `two words` + text + flag + rank + day, y ~ sums + a:b, y ~ b:a + g:a,
    y ~ poly(a, 3) + scale(b), log(abs(y)) ~ splines::ns(a, 3), y ~ offset(a),
    y ~ a + b - a + a, y ~ g + offset(a) + offset(b), y ~ a + g + b - 1,
    y ~ flag + poly(a, 2) + g + b + b:g + day:text
  )
  for (formula in formulas) {
    fit <- bayes_lm(formula, rows, 1, 1e6)
    peer <- lm(formula, rows)
    expect_equal(coef(fit), coef(peer))
    expect_equal(fitted(fit), unname(fitted(peer)))
    expect_equal(residuals(fit), unname(residuals(peer)))
    expect_equal(predict(fit, rev(rows[9:5, ])), fitted(fit)[9:5])
    expect_equal(predict(fit, rows[7, ]), fitted(fit)[7])
  }
  fit <- withr::with_options(
    list(contrasts = c("contr.helmert", "contr.poly")), bayes_lm(y ~ g, rows)
  )
  expect_equal(predict(fit, rows), fitted(fit))
})

test_that("x, y is the fit of y ~ ., in any container", {
  set.seed(5)
  rows <- regression_rows(60)
  rows$b <- sample(60)
  fields <- c("log_evidence", "posterior", "fitted")
  expect_same <- function(a, b) expect_equal(a[fields], b[fields])
  expect_same(bayes_lm(rows[1:3], rows$y), bayes_lm(y ~ ., rows))
  x <- as.matrix(rows[1:2])
  plain <- bayes_lm(y ~ a + b, rows)
  expect_same(bayes_lm(x = x, y = rows$y), plain)
  expect_same(bayes_lm(y ~ ., cbind(x, y = rows$y)), plain)
  expect_equal(coef(bayes_lm(model.matrix(~ a + b, rows), rows$y)), coef(plain))
  expect_same(
    bayes_lm(x, rows$y, intercept = FALSE), bayes_lm(y ~ a + b - 1, rows)
  )
  expect_equal(predict(bayes_lm(x, rows$y), rev(rows)), fitted(plain))
  expect_equal(predict(bayes_lm(rows[1:2], rows$y), x[, 2:1]), fitted(plain))
  skip_if_not_installed("tibble")
  expect_same(bayes_lm(y ~ a + b, tibble::as_tibble(rows)), plain)
})

test_that("incomplete rows are dropped and counted, and never shift", {
  set.seed(6)
  rows <- regression_rows(50)
  holed <- rows
  holed$y[1] <- holed$a[2] <- holed$g[3] <- holed$b[4] <- NA
  expect_message(
    expect_message(fit <- bayes_lm(y ~ a + g + offset(b), holed), "Dropped 1"),
    "Dropped 3.*46"
  )
  expect_equal(c(nobs(fit), fit$dropped), c(46, 4))
  expect_equal(coef(fit), coef(bayes_lm(y ~ a + g + offset(b), rows[-(1:4), ])))
  holed$g <- replace(as.character(holed$g), 5, "new")
  expect_warning(
    predicted <- predict(fit, holed[1:6, ], interval = "credible"), "4 rows"
  )
  expect_equal(rowSums(is.na(predicted)), c(0, 3, 3, 3, 3, 0))
  expect_equal(predicted[c(1, 6), "fit"], predict(fit, rows[c(1, 6), ]))
  expect_equal(predict(fit, rows[0, ]), numeric())
  expect_refusal(predict(fit, rows[-1]), "lacks the column \"a\"")
})

test_that("a million rows give a finite evidence, on any number of threads", {
  set.seed(7)
  x <- matrix(rnorm(2e6), ncol = 2)
  y <- x[, 1] + rnorm(1e6)
  fit <- bayes_lm(x, y, threads = 2)
  expect_identical(bayes_lm(x, y, threads = 1), fit)
  peer <- .lm.fit(cbind(1, x), y)
  expect_equal(unname(coef(fit)), peer$coefficients, tolerance = 1e-5)
  expect_equal(1e6 * fit$risk + fit$divergence, -fit$log_evidence)
  table <- compare_evidence(fit, bayes_lm(x[, 2], y, prior_sd = 1))
  expect_equal(table$probability, c(1, 0))
})

test_that("impossible fits are refused", {
  rows <- data.frame(x = c(1, 2, 4), y = c(1, 3, 4), one = "a")
  expect_refusal(bayes_lm(), "either")
  expect_refusal(bayes_lm("y ~ x", rows), "formula")
  expect_refusal(bayes_lm(y ~ x, rows[0, ]), "no rows")
  expect_refusal(bayes_lm(y ~ 0, rows), "at least one coefficient")
  expect_refusal(bayes_lm(y ~ one, rows), "two levels")
  expect_refusal(bayes_lm(y ~ x + y, rows), "response")
  expect_refusal(bayes_lm(one ~ x, rows), "numeric")
  expect_refusal(bayes_lm(y ~ log(x - 1), rows), "Inf")
  expect_refusal(bayes_lm(y ~ offset(log(x - 1)), rows), "offset")
  expect_refusal(bayes_lm(y ~ I(x * NA), rows), "no values in")
  expect_refusal(bayes_lm(y ~ I(x * 1e200), rows), "overflows")
  expect_refusal(bayes_lm(y ~ x, rows, sigma = 0), "sigma")
  expect_refusal(bayes_lm(y ~ x, rows, prior_sd = 1:3), "prior_sd")
  expect_refusal(bayes_lm(y ~ x, rows, prior = 3), "prior")
  expect_refusal(bayes_lm(y ~ x, rows, weights = 1:3), "weights")
  expect_refusal(bayes_lm(y ~ x, rows, intercept = FALSE), "- 1")
  prior <- gaussian_distribution(c(x = 0, z = 0), 1)
  expect_refusal(bayes_lm(y ~ x, rows, prior = prior), "order")
  expect_refusal(bayes_lm(y ~ 1, rows, prior = prior), "dimension")
  expect_refusal(bayes_lm(y ~ x, rows, 1, 1, prior), "not both")
  many <- data.frame(id = factor(1:6000), y = 1)
  expect_refusal(bayes_lm(y ~ id, many), "limit")
})
