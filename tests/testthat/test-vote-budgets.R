# ln of the supremum by full sums, on a grid that is dense near both ends.
plain_one_sided_sup <- function(n, transform) {
  k <- 0:n
  log(max(vapply(plogis(seq(-12, 12, by = 0.01)), function(r) {
    kl <- ifelse(k / n < r, kl_bernoulli(k / n, r), 0)
    sum(exp(dbinom(k, n, r, log = TRUE) + transform(kl)))
  }, 0)))
}

test_that("budgets come from the exact supremum", {
  fixed <- fixed_budget(40, 0.05)
  log_sup <- plain_one_sided_sup(40, function(kl) 3 * log(kl))
  expect_equal(
    budget_value(fixed), (exp(log_sup) / 0.05)^(1 / 3), tolerance = 1e-4
  )
  learned <- learned_budget(40, 0.05, log(100))
  log_sup <- plain_one_sided_sup(40, function(kl) learned$lambda * kl)
  expect_equal(learned$constant, log_sup - log(0.05), tolerance = 1e-4)
  expect_equal(fixed_budget(1000, 0.05)$constant, 3.12, tolerance = 1e-3)
})

test_that("budgets beat the textbook's at any n and delta", {
  for (n in c(1, 20, 1000, 1e6)) {
    for (delta in c(0.5, 0.05, 1e-4, 1e-30)) {
      textbook <- log(2 * sqrt(n)) - log(delta)
      expect_lte(fixed_budget(n, delta)$constant, textbook)
      expect_gte(fixed_budget(n, delta)$constant, -log(delta))
      learned <- learned_budget(n, delta, 10)
      expect_lte(budget_value(learned, 5), (5 + textbook) / n)
    }
  }
})

test_that("a fixed budget fails no more often than delta, at any true risk", {
  for (delta in c(0.5, 0.05)) {
    upper <- kl_inverse(0:20 / 20, budget_value(fixed_budget(20, delta)))
    failure <- vapply(pmin(upper + 1e-9, 1), function(risk) {
      sum(dbinom(0:20, 20, risk)[upper < risk])
    }, 0)
    expect_lte(max(failure), delta)
  }
})
