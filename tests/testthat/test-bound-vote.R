test_that("the four bounds meet the reference table", {
  x <- read_fixture("bound_vote")
  for (method in c("first_order", "tandem", "cantelli", "c_bound")) {
    bound <- bound_vote(
      x$gibbs_risk, x$tandem_risk, x$divergence, x$n, x$n, x$delta, method
    )
    expect_lt(max(abs(bound - x[[method]])), 1e-8)
  }
})

test_that("Cantelli's closed form is the minimum over mu", {
  set.seed(1)
  mu <- c(-exp(seq(8, -8, length.out = 2e4)), seq(0, 0.49999, length.out = 2e4))
  for (i in 1:25) {
    gibbs <- runif(1, 0, 0.55)
    tandem <- gibbs^2 + runif(1)^3 * (gibbs - gibbs^2)
    budget <- (1 + log(2 * sqrt(5000) / 0.025)) / 5000
    limit <- ifelse(
      mu > 0, kl_inverse(gibbs, budget, "lower"), kl_inverse(gibbs, budget)
    )
    upper <- kl_inverse(tandem, (2 + log(2 * sqrt(3000) / 0.025)) / 3000)
    expect_equal(
      bound_vote(gibbs, tandem, 1, 5000, 3000, method = "cantelli"),
      min(1, (upper - 2 * mu * limit + mu^2) / (0.5 - mu)^2),
      tolerance = 1e-5
    )
  }
})

test_that("the C-bound is the maximum over a grid, at the edges too", {
  grid <- expand.grid(t = 1:600 / 1200, u = 1:599 / 1200)
  grid <- grid[grid$u <= 2 * (sqrt(grid$t) - grid$t), ]
  term <- function(q, p) if (q == 0) 0 else q * log(q / p)
  n <- 150
  xi <- sum(dbinom(0:n, n, 0:n / n))
  cases <- list(c(0, 0), c(0.1, 0.1), c(0.2, 0.04), c(0.3, 0.15), c(0.45, 0.3))
  for (case in cases) {
    d <- 2 * (case[1] - case[2])
    kl <- term(case[2], grid$t) + term(d, grid$u) +
      term(1 - case[2] - d, 1 - grid$t - grid$u)
    region <- grid[kl <= log((xi + n) / 0.05) / n, ]
    margin <- pmax(0, 1 - 2 * region$t - region$u)
    searched <- max(1 - margin^2 / (1 - 2 * region$u))
    bound <- bound_vote(case[1], case[2], 0, n, n, method = "c_bound")
    expect_gte(bound, searched)
    expect_lt(bound, searched + 0.005)
  }
})

test_that("NA gives NA, and an infinite divergence 1", {
  for (method in c("first_order", "tandem", "cantelli", "c_bound")) {
    expect_identical(
      bound_vote(0.1, 0.05, c(NA, Inf), 100, 100, method = method), c(NA, 1)
    )
    expect_identical(
      bound_vote(numeric(), 0.05, 0, 100, 100, method = method), numeric()
    )
  }
})

test_that("requests without a valid bound are refused", {
  expect_refusal(
    bound_vote(0.2, 0.05, 0, 100, 50, method = "c_bound"), "n_pair"
  )
  expect_refusal(
    bound_vote(0.2, 0.3, 0, 99, 99, method = "c_bound"), "impossible"
  )
  expect_refusal(
    bound_vote(0.2, 0.01, 0, 99, 99, method = "c_bound"), "impossible"
  )
  expect_refusal(bound_vote(0.2, 0.05, 0, 100, 0), "share no row")
  expect_refusal(bound_vote(0.2, 0.05, 0, 100, 200), "at most")
  expect_refusal(bound_vote(0.2, 0.05, 0, 100), "n_pair")
  expect_refusal(bound_vote(12, 0.05, 0, 100, 100), "gibbs_risk")
  expect_refusal(bound_vote(0.2, 0.05, chi2_divergence(1:2), 99, 99), "KL")
  expect_lt(bound_vote(0.1, divergence = 0, n = 500, method = "first_order"), 1)
})
