# Fits with hundreds of coefficients.

wide_rows <- function(n, columns = 510) {
  x <- matrix(rnorm(n * columns), n)
  colnames(x) <- paste0("x", seq_len(columns))
  list(x = x, y = drop(x %*% rnorm(columns, sd = 0.1)) + rnorm(n))
}

test_that("a wide fit gives the direct normal formula", {
  set.seed(1)
  for (n in c(60, 600)) {
    rows <- wide_rows(n)
    x <- cbind(1, rows$x)
    direct <- direct_regression(x, rows$y, 0.8, diag(0.04, ncol(x)))
    fit <- bayes_lm(rows$x, rows$y, 0.8, 0.2)
    expect_regression(fit, direct)
    expect_identical(bayes_lm(rows$x, rows$y, 0.8, 0.2, threads = 1), fit)
    expect_equal(dimnames(vcov(fit)), rep(list(names(coef(fit))), 2))
    sd <- sqrt(diag(direct$cov, names = FALSE))
    expect_equal(unname(summary(fit)$coefficients[, "sd"]), sd)
    expect_equal(tidy(fit$posterior)$sd, sd)
    expect_equal(
      unname(confint(fit)[, 2]), unname(direct$mean) + qnorm(0.975) * sd
    )
    divergence <- kl_divergence(fit$posterior, fit$prior)
    expect_equal(as.double(divergence), fit$divergence)
  }
})

test_that("a wide fit takes the sigma and slope_sd of highest evidence", {
  set.seed(2)
  for (n in c(300, 600)) {
    rows <- wide_rows(n)
    fit <- bayes_lm(rows$x, rows$y)
    axes <- eigen(tcrossprod(scale(rows$x)) * n / (n - 1), symmetric = TRUE)
    along <- drop(crossprod(axes$vectors, rows$y - mean(rows$y)))
    least <- sd(rows$y) * sqrt(n) / (2 * ncol(rows$x))
    best <- lapply(least * 10^(0:16 / 8), function(slope_sd) {
      evidence <- function(sigma) {
        sd <- sqrt(sigma^2 + slope_sd^2 * axes$values)
        intercept <- log1p(n * 100 * var(rows$y) / sigma^2) / 2
        sum(dnorm(along, sd = sd, log = TRUE)) - intercept
      }
      peak <- optimize(evidence, c(0.01, 10), maximum = TRUE, tol = 1e-8)
      c(evidence = peak$objective, sigma = peak$maximum, slope_sd = slope_sd)
    })
    best <- best[[which.max(vapply(best, `[[`, 0, "evidence"))]]
    expect_gt(fit$slope_sd, least)
    expect_equal(fit$log_evidence, best[["evidence"]])
    expect_equal(fit$slope_sd, best[["slope_sd"]])
    expect_equal(fit$sigma, best[["sigma"]], tolerance = 1e-5)
  }
})

test_that("a wide formula with a factor gives lm(), whole or in chunks", {
  set.seed(3)
  rows <- with(wide_rows(700), data.frame(x, y, g = gl(3, 1, 700)))
  fit <- bayes_lm(y ~ . + x1:g, rows, 1, 1e6)
  peer <- lm(y ~ . + x1:g, rows)
  expect_equal(coef(fit), coef(peer))
  expect_equal(vcov(fit), vcov(peer) / sigma(peer)^2)
  expect_equal(unname(predict(fit, rows[1:5, ])), unname(fitted(peer)[1:5]))
  first <- bayes_lm(y ~ . + x1:g, rows[1:100, ], 1, 0.5)
  second <- bayes_lm(y ~ . + x1:g, rows[-(1:100), ], prior = first)
  whole <- bayes_lm(y ~ . + x1:g, rows, 1, 0.5)
  expect_equal(coef(second), coef(whole))
  expect_equal(second$total[evidence_fields], whole[evidence_fields])
})

test_that("a wide fit saves five square matrices and little else", {
  set.seed(4)
  rows <- with(wide_rows(600), data.frame(x, y))
  fit <- bayes_lm(y ~ ., rows)
  expect_lt(length(serialize(fit, NULL)), 5.2 * 8 * 511^2)
})

test_that("a prior copied from the rows is noticed despite a repeated column", {
  set.seed(7)
  x <- matrix(rnorm(18), 6)[, c(1:3, rep(1, 3))]
  x <- rbind(x, 2 * x)
  y <- rnorm(12)
  copied <- coef(bayes_lm(x, y, 1, 1e4))
  fit <- bayes_lm(x, y, 1, prior = gaussian_distribution(copied, 1))
  expect_true(is_centred_on_rows(fit))
  fit <- bayes_lm(x, y, 1, prior = gaussian_distribution(rnorm(7), 1))
  expect_false(is_centred_on_rows(fit))
})
