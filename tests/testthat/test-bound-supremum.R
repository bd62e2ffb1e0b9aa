expect_just_above <- function(value, exact, above = 1e-6, below = 1e-8) {
  testthat::expect_gte(value - exact, -below)
  testthat::expect_lte(value - exact, above)
}

test_that("binomial_sup() meets the reference", {
  table <- read_fixture("binomial_sup")
  for (row in split(table, seq_len(nrow(table)))) {
    found <- binomial_sup(row$n, row_comparator(row), row$alpha, row$lambda)
    expect_just_above(found$log_value, row$log_value)
    expect_identical(found$is_proved, row$comparator != "hellinger")
    # The reference is a sum of doubles too.
    noise <- 1e-11 + 1e-14 * (row$n + abs(row$log_value))
    expect_gte(found$log_value, row$log_value - noise)
    expect_lte(found$log_value - found$log_lower, 1e-6)
    # For the one-sided linear comparator it is not always on the highest crest.
    if (found$log_lower > row$log_value + noise) {
      fun <- function(q, p) pmax(p - q, 0)
      reached <- plain_log_moment(found$argmax, row$n, fun, row$alpha)
      expect_just_above(reached, found$log_lower, 1e-9, 1e-13)
    }
  }
})

test_that("it agrees with full sums on a dense grid, for random settings", {
  set.seed(1)
  for (i in 1:40) {
    n <- round(exp(runif(1, 0, log(150))))
    type <- sample(c("kl", "quadratic", "linear", "catoni"), 1)
    one_sided <- type != "catoni" && runif(1) < 0.5
    alpha <- sample(c(1, 1, 1, 1.1, 1.7, 4, Inf), 1)
    lambda <- n * if (type == "kl") runif(1) else exp(runif(1, 0, 2))
    fun <- function(q, p) {
      plain_comparators[[type]](q, p) * (!one_sided | p > q)
    }
    exact <- plain_supremum(n, fun, alpha, lambda)
    for (given in list(type, plain_comparators[[type]])) {
      found <- binomial_sup(n, comparator(given, one_sided), alpha, lambda)
      expect_just_above(found$log_value, exact, 1e-7, 1e-11)
    }
  }
})

test_that("a cap holds over its whole interval, however coarse its cells", {
  set.seed(1)
  for (i in 1:400) {
    n <- round(exp(runif(1, 0, log(3e4))))
    type <- sample(c("kl", "kl", "quadratic", "linear", "catoni"), 1)
    one_sided <- type != "catoni" && runif(1) < 0.5
    alpha <- sample(c(1, 1, 1, 1.02, 1.5, Inf), 1)
    lambda <- n * sample(c(0.01, 0.6, 0.99, if (type != "kl") c(1, 2)), 1)
    fun <- function(q, p) {
      plain_comparators[[type]](q, p) * (!one_sided | p > q)
    }
    ends <- rnorm(1, sd = 2) + c(0, 10^runif(1, -3, 0))
    rates <- plogis(seq(ends[1], ends[2], length.out = 9))
    exact <- max(vapply(rates, plain_log_moment, 0, n, fun, alpha, lambda))
    cap <- cpp_moment_cap(
      comparator_spec(comparator(type, one_sided)), n, alpha, lambda, ends,
      exact + sample(c(0, 0.01, 1), 1)
    )
    expect_gte(cap, exact - 1e-12 * n)
    if (diff(ends) < 0.01) expect_lt(cap, exact + 1.1)
  }
})

test_that("the settings of certificates are proved closely at any size", {
  kl <- comparator("kl", one_sided = TRUE)
  for (n in c(30, 1e5, 2e9)) {
    found <- c(
      lapply(c(1.25, 3, 64), function(a) binomial_sup(n, kl, a / (a - 1))),
      lapply(2^-c(1, 4, 7), function(s) binomial_sup(n, kl, 1, n * (1 - s)))
    )
    for (x in found) {
      expect_true(x$is_proved)
      expect_just_above(x$log_value, x$log_lower, 1e-7, 0)
    }
  }
})

test_that("the linear closed form agrees with the search", {
  for (lambda in c(1e-3, 30, 500, 1e5)) {
    found <- binomial_sup(500, "linear", lambda = lambda)
    own <- binomial_sup(500, plain_comparators$linear, lambda = lambda)
    expect_just_above(own$log_value, found$log_value)
    at <- plain_log_moment(found$argmax, 500, function(q, p) p - q, 1, lambda)
    expect_just_above(at, found$log_lower, below = 1e-12)
  }
})

test_that("catoni's peak is found however near 1 a large C puts it", {
  # ln M(r) by the binomial theorem, at the logit x.
  plain <- function(x, n, lambda, size) {
    log_rest <- function(y) log1p(exp(-abs(x - y))) + pmax(x - y, 0)
    n * log_rest(size * lambda / n) - lambda * log_rest(size) +
      (lambda - n) * log_rest(0)
  }
  for (size in c(0.01, 1, 30, 800)) {
    for (lambda in c(100.001, 101, 200)) {
      best <- max(plain(seq(-5, size + 10, 0.001), 100, lambda, size))
      found <- binomial_sup(100, comparator("catoni", C = size), 1, lambda)
      expect_just_above(found$log_value, best, 1e-4, 1e-9)
      reached <- plain(found$logit, 100, lambda, size)
      expect_just_above(reached, found$log_lower, 1e-7, 1e-9)
    }
  }
})

test_that("extreme settings give a bound, and never NaN", {
  for (lambda in c(5e-324, 1e-100, 2 + 1e-15, 1e100, 1.7e308)) {
    sizes <- lapply(c(1e-300, 1e300), function(x) comparator("catoni", C = x))
    for (type in c(sizes, "kl", "quadratic", "linear")) {
      found <- binomial_sup(2, type, lambda = lambda)
      expect_gte(found$log_value, max(found$log_lower, 0))
      expect_false(is.na(found$logit))
    }
  }
})

test_that("a supremum of the last release is not called proved", {
  old <- readRDS(test_path("fixtures/saved/format-6.rds"))$objects$supremum
  expect_output(print(old), "by search")
  expect_false(upgrade(old, "binomial_sup")$is_proved)
})

test_that("it finds the highest crest of a ripple", {
  # The mean absolute deviation of a binomial has a crest between each two
  # counts, and de Moivre's formula gives their heights.
  for (n in c(327, 5000, 40001)) {
    k <- seq_len(n)
    r <- k / (n + 1)
    crests <- 2 * k * (1 - r) * dbinom(k, n, r) / n
    found <- binomial_sup(n, "linear", alpha = Inf)
    expect_just_above(log(max(crests)), found$log_lower, 1e-7, 1e-12)
    expect_just_above(found$log_value, log(max(crests)), below = 1e-12)
  }
})

test_that("it finds the highest crest when a kink lies off the diagonal", {
  hinge <- function(q, p) pmax(p - 1.09 * q, 0)
  at <- function(count) plain_log_moment(count / 1000, 1000, hinge, Inf)
  counts <- seq(20, 90, 0.02)
  found <- binomial_sup(1000, hinge, alpha = Inf)
  expect_just_above(found$log_value, max(vapply(counts, at, 0)), 1e-6, 0)
})

test_that("a supremum that is only approached at an end is reached", {
  # The term of k = 0 tends to exp(n D(0, 1)) (1 - r)^n = exp(2 n), slowly.
  both <- function(q, p) {
    plain_comparators$kl(q, p) + plain_comparators$hellinger(q, p)
  }
  k <- 0:100
  limit <- dbinom(k, 100, k / 100) * exp(200 * (1 - sqrt(k / 100)))
  expect_just_above(binomial_sup(100, both)$log_value, log(sum(limit)))
})

test_that("rounding in a custom function is not taken for growth", {
  own <- function(q, p) -log(1 - p * (1 - exp(-0.1))) - 0.1 * q
  exact <- binomial_sup(1e5, comparator("catoni", C = 0.1), Inf)$log_lower
  expect_just_above(binomial_sup(1e5, own, Inf)$log_value, exact)
})

test_that("the search reproduces the closed forms", {
  n <- 3000
  xi <- log(sum(dbinom(0:n, n, 0:n / n)))
  expect_just_above(binomial_sup(n)$log_value, xi, 1e-12, 0)
  kl <- plain_comparators$kl
  expect_just_above(binomial_sup(n, kl)$log_value, xi)
  expect_just_above(binomial_sup(n, comparator(kl, TRUE))$log_value, xi)
  expect_just_above(binomial_sup(n, plain_comparators$catoni)$log_value, 0)
  linear <- binomial_sup(n, plain_comparators$linear, alpha = 2)
  expect_just_above(linear$log_value, -log(4 * n))
  expect_equal(linear$argmax, 0.5, tolerance = 1e-3)
  # xi(n) changes method at a million, and its steps must not show that.
  steps <- diff(vapply(1e6 + -1:2, function(n) binomial_sup(n)$log_value, 0))
  expect_equal(steps, rep(steps[1], 3), tolerance = 1e-3)
})

test_that("a supremum without a bound is Inf, however slowly it grows", {
  pearson <- function(q, p) (q - p)^2 / (p * (1 - p))
  expect_equal(binomial_sup(100, lambda = 100.001)$log_value, Inf)
  expect_equal(binomial_sup(100, kl_bernoulli, lambda = 100.001)$log_value, Inf)
  expect_equal(binomial_sup(100, pearson, lambda = 1e-3)$log_value, Inf)
  expect_equal(binomial_sup(100, pearson, alpha = 1e4)$log_value, Inf)
  expect_just_above(binomial_sup(100, pearson, Inf)$log_value, -log(100))
  expect_equal(pac_bound(0.1, 1, 100, lambda = 101), 1)
})

test_that("peaks closer to an end than any double are found", {
  # The full sum as a function of t = -ln(1 - r), for the one-sided kl.
  plain <- function(t, n, a) {
    k <- 0:(n - 1)
    log_terms <- k * log1p(-exp(-t)) - (n - k) * t
    kl <- (dbinom(k, n, k / n, log = TRUE) - lchoose(n, k) - log_terms) / n
    terms <- lchoose(n, k) + log_terms + a * log(kl)
    max(terms) + log(sum(exp(terms - max(terms))))
  }
  for (alpha in c(1.01, 1.001)) {
    a <- alpha / (alpha - 1)
    for (n in c(1, 10)) {
      t <- a / n * exp(seq(-0.5, 3, 0.005))
      ends <- t[which.max(vapply(t, plain, 0, n, a)) + c(-1, 1)]
      exact <- optimize(plain, ends, n, a, maximum = TRUE, tol = 1e-8)
      for (type in list("kl", plain_comparators$kl)) {
        found <- binomial_sup(n, comparator(type, TRUE), alpha)
        expect_just_above(found$log_value, exact$objective)
      }
    }
  }
})

test_that("large samples reach the limits of the normal and Poisson laws", {
  poisson <- optimize(function(m) {
    k <- 0:100
    log(sum(dpois(k, m) * (ifelse(k == 0, 0, k * log(k / m)) + m - k)^3))
  }, c(2, 6), maximum = TRUE)$objective
  large <- function(...) binomial_sup(1e9, ...)$log_value
  expect_just_above(large("kl", alpha = 1.5), poisson - 27 * log(10))
  expect_just_above(large("quadratic", alpha = 1.5), log(15 / 8 * 1e-27))
  expect_just_above(large("linear", lambda = 1e3), 1e6 / 8e9)
})

test_that("a supremum prints, plots and refuses bad settings", {
  found <- binomial_sup(200, comparator("kl", TRUE), alpha = 1.5)
  expect_output(print(found), "one-sided kl comparator, n = 200, alpha = 1.5")
  expect_draws(autoplot(found))
  expect_draws(autoplot(binomial_sup(20, lambda = 30)))
  expect_refusal(binomial_sup(10.5), "`n`")
  expect_refusal(binomial_sup(1e13), "limit")
  expect_refusal(binomial_sup(10, alpha = 0.9), "`alpha`")
  expect_refusal(binomial_sup(10, lambda = 0), "`lambda`")
})
