test_that("the evidence bound is Catoni's for the Gibbs posterior", {
  set.seed(1)
  for (range in list(c(0, 1), c(-2, 3), c(1, 4))) {
    risk <- range[1] + diff(range) * runif(40, 0.1, 0.6)
    fit <- gibbs_posterior(risk, 90, runif(40))
    direct <- bound_catoni(
      fit$risk, fit$divergence, 500, 0.01,
      C = 90 * diff(range) / 500, range = range
    )
    expect_equal(bound_evidence(fit, 500, delta = 0.01, range = range), direct)
    expect_equal(bound_evidence(fit$log_evidence, 500, 90, 0.01, range), direct)
  }
  expect_equal(
    bound_evidence(c(-20, NA, -100), 100, 100),
    c((1 - (0.05 * exp(-20))^0.01) / (1 - exp(-1)), NA, 1)
  )
  expect_equal(bound_evidence(numeric(), 10, 1), numeric())
})

test_that("the evidence bound holds to its lambda and its range", {
  fit <- gibbs_posterior(c(0.37, 0.5), 50)
  expect_equal(bound_evidence(fit, 1000, 50), bound_evidence(fit, 1000))
  expect_refusal(bound_evidence(fit, 1000, 1000), "posterior's own, 50")
  expect_refusal(bound_evidence(-3, 1000), "lambda")
  expect_refusal(bound_evidence(0.5, 100, 100), "log_evidence.*-100, 0")
  expect_refusal(bound_evidence(-200, 100, 100), "log_evidence")
  expect_refusal(bound_evidence(gibbs_posterior(c(0.1, 12), 5), 10), "range")
  expect_refusal(bound_evidence(bayes_lm(dist ~ speed, cars), 50), "certify")
  expect_refusal(bound_evidence(-3, 10.5, 10), "`n`")
  expect_refusal(bound_evidence(-3, 10, 10, delta = 95), "delta")
  expect_refusal(bound_evidence(-3, 10, 10, range = 1:0), "range")
})

test_that("the sub-gamma bound is its formula", {
  expect_equal(
    bound_subgamma(-1.5, 4, 100, variance = 2, scale = 0.5, 0.1, lambda = 30),
    -1.5 + (4 + log(10)) / 30 + 30 * 2 / (2 * (100 - 15))
  )
  expect_equal(
    bound_subgamma(c(1, NA, 1), c(0, 0, Inf), 10, 0.25),
    c(1 + log(20) / 10 + 0.125, NA, Inf)
  )
  expect_refusal(bound_subgamma(1, 1, 100, 1, scale = 1), "lambda.*below")
  expect_refusal(bound_subgamma(1, 1, 100, -1), "variance")
  expect_refusal(bound_subgamma(1, renyi_divergence(1:2), 9, 1), "needs the")
  expect_refusal(bound_subgamma(1:2, 1:3, 100, 1), "length")
})
