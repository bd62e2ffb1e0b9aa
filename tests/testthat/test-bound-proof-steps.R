test_that("proof_steps() meets the reference", {
  pool <- read_fixture("proof_steps_pool")
  table <- read_fixture("proof_steps")
  for (rows in split(table, table[c("comparator", "alpha")])) {
    steps <- proof_steps(
      pool$empirical, pool$true, pool$posterior, rows$n[1], pool$prior,
      rows$delta[1], rows$comparator[1], rows$alpha[1]
    )
    expect_identical(steps$step, rows$step)
    expect_lt(max(abs(steps$value - rows$value)), 1e-7)
    expect_lt(max(abs(steps$bound - rows$bound)), 1e-7)
  }
})

test_that("the steps that always hold do, and the last is pac_bound()", {
  set.seed(1)
  for (i in 1:60) {
    n <- sample(c(5, 60, 900), 1)
    true_risk <- c(0, 1, runif(10))
    risk <- rbinom(12, n, true_risk) / n
    posterior <- random_weights(12)
    prior <- random_weights(12)
    type <- sample(names(plain_comparators), 1)
    given <- row_comparator(list(comparator = type))
    alpha <- sample(c(1, 1, 1.05, 2, Inf), 1)
    steps <- proof_steps(
      risk, true_risk, posterior, n, prior, 0.1, given, alpha
    )
    q <- sum(posterior * risk)
    p <- sum(posterior * true_risk)
    expect_lte(plain_comparators[[type]](q, p), steps$value[1] + 1e-14)
    expect_lte(steps$value[1], steps$value[2])
    expect_lte(steps$value[3], steps$value[4])
    expect_gte(steps$bound[1], p - 1e-12)
    divergence <- renyi_divergence(posterior, prior, alpha)
    expect_equal(steps$bound[4], pac_bound(q, divergence, n, 0.1, given, alpha))
  }
})

test_that("an unlucky sample shows as steps out of order", {
  steps <- proof_steps(0.1, 0.5, 1, n = 200)
  expect_gt(steps$value[2], steps$value[3])
})

test_that("a voter that is never or always wrong has M = 1", {
  steps <- proof_steps(c(0, 1), c(0, 1), c(1, 1), n = 50)
  expect_equal(steps$value[1:3], c(0, 0, log(20) / 50))
  expect_draws(autoplot(steps))
})

test_that("proof_steps() plots, and refuses voters that do not line up", {
  expect_draws(autoplot(proof_steps(c(0.1, 0.3), c(0.15, 0.3), 2:1, 100)))
  expect_refusal(proof_steps(c(0.1, 0.2), 0.1, c(1, 1), 100), "`true_risk`")
  expect_refusal(proof_steps(0.1, 0.1, c(1, 1), 100), "`posterior`")
})

test_that("budgets and risks that coincide do not cover each other", {
  steps <- proof_steps(c(0.1, 0.3), c(0.1, 0.3), c(1, 1), 100)
  expect_equal(steps$value[3], steps$value[4], tolerance = 1e-6)
  layers <- ggplot2::ggplot_build(autoplot(steps))$data
  budgets <- layers[[2]]
  expect_equal(budgets$yintercept, steps$value[c(3, 1, 4, 2)])
  expect_equal(budgets$linetype, c("solid", "62", "44", "26"))
  expect_equal(layers[[5]]$shape, c(0, 1, 5, 2))
  risks <- layers[[1]]
  expect_equal(risks$xintercept, c(0.2, 0.2))
  expect_gt(risks$linewidth[1], 3 * risks$linewidth[2])
  expect_lt(risks$alpha[1], risks$alpha[2])
})

test_that("the legend gives the bound of each step in the table", {
  steps <- proof_steps(c(0.1, 0.3), c(0.15, 0.3), 2:1, 100, lambda = 150)
  expect_equal(steps$value[4], Inf)
  figure <- autoplot(steps[c(1, 4), ])
  scale <- ggplot2::ggplot_build(figure)$plot$scales$get_scales("colour")
  expect_equal(scale$get_labels(), c("Jensen: 0.215", "Supremum: 1"))
  expect_draws(figure)
  expect_draws(autoplot(steps[4, ]))
})
