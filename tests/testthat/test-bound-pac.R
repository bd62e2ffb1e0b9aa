test_that("pac_bound() meets the reference", {
  table <- read_fixture("pac_bound")
  for (row in split(table, seq_len(nrow(table)))) {
    bound <- pac_bound(
      row$risk, row$divergence, row$n, row$delta, row_comparator(row),
      row$alpha, row$lambda
    )
    expect_lt(abs(bound - row$bound), 1e-7)
    expect_gt(bound - row$bound, -1e-12)
  }
})

test_that("every bound is monotone in each argument", {
  set.seed(1)
  general <- function(...) {
    function(q, d, n, delta) pac_bound(q, d, n, delta, ...)
  }
  bounds <- list(
    bound_seeger, bound_mcallester, bound_chi2, bound_catoni, general(),
    general("quadratic", 1.5), general(comparator("kl", TRUE), 1.2),
    general(plain_comparators$hellinger)
  )
  for (bound in rep(bounds, 3)) {
    q <- runif(1, 0, 0.6)
    d <- rexp(1)
    n <- sample(20:2000, 1)
    expect_false(is.unsorted(bound(sort(runif(8)), d, n, 0.05)))
    expect_false(is.unsorted(bound(q, c(sort(rexp(8)), Inf), n, 0.05)))
    expect_false(is.unsorted(bound(q, d, n * c(9, 3, 1), 0.05)))
    expect_false(is.unsorted(bound(q, d, n, 10^-(1:8))))
    risks <- c(0, 1 - 1e-5, 1 - 1e-12, 1)
    expect_true(all(bound(risks, 0, n, 0.5) >= risks))
  }
})

test_that("named bounds agree with their formulas and the general theorem", {
  set.seed(2)
  q <- runif(50, 0, 0.5)
  d <- rexp(50)
  n <- sample(c(100, 1e4), 50, TRUE)
  budget <- (d + log(2 * sqrt(n) / 0.05)) / n
  expect_equal(plain_comparators$kl(q, bound_seeger(q, d, n)), budget)
  expect_equal(bound_mcallester(q, d, n), q + sqrt(budget / 2))
  expect_equal(bound_chi2(q, d, n), pmin(1, q + sqrt((d + 1) / (0.2 * n))))
  x <- 0.5 * q + (d + log(20)) / n
  catoni <- bound_catoni(q, d, n, C = 0.5)
  expect_equal(catoni, (1 - exp(-x)) / (1 - exp(-0.5)))
  expect_equal(pac_bound(q, d, n, 0.05, comparator("catoni", C = 0.5)), catoni)
  scaled <- bound_catoni(3 * q - 1, d, n, C = 0.5, range = c(-1, 2))
  expect_equal(scaled, 3 * catoni - 1)
  expect_equal(
    bound_catoni(q, d, n, C = 0.5, linearized = TRUE),
    pmin(1, x / (1 - exp(-0.5)))
  )
  expect_true(all(pac_bound(q, d, n) < bound_seeger(q, d, n)))
  expect_true(all(bound_seeger(q, d, n) <= bound_mcallester(q, d, n)))
})

test_that("a vector of bounds searches once for each distinct setting", {
  calls <- 0
  counted <- comparator(function(q, p) {
    calls <<- calls + 1
    2 * (q - p)^2
  })
  count_calls <- function(...) {
    calls <<- 0
    pac_bound(..., comparator = counted)
    calls
  }
  expect_equal(count_calls(1:500 / 1000, 1, 50), count_calls(0.1, 1, 50))
  n <- c(50, 80, 50, 80)
  alpha <- c(2, 1, 1, 1)
  expect_equal(
    pac_bound(0.1, 1, n, alpha = alpha),
    mapply(function(n, alpha) pac_bound(0.1, 1, n, alpha = alpha), n, alpha)
  )
})

test_that("the test-set bound is Clopper and Pearson's, rounded up", {
  for (n in c(1, 7, 400, 1e6)) {
    errors <- unique(round(n * c(0, 0.01, 0.4, 1)))
    for (delta in c(0.5, 0.05, 1e-9)) {
      bound <- bound_test_set(errors, n, delta)
      tail <- pbinom(errors, n, bound)
      expect_true(all(bound == 1 | tail <= delta))
      expect_true(all(pbinom(errors, n, bound * (1 - 1e-10)) >= delta))
    }
  }
  expect_equal(
    bound_test_set(12, 400),
    binom.test(12, 400, alternative = "less")$conf.int[2]
  )
  expect_refusal(bound_test_set(0.1, 100), "`errors`")
  expect_refusal(bound_test_set(101, 100), "`errors`")
})

test_that("bad arguments are refused by name, and NA gives NA", {
  bounds <- list(
    pac_bound, bound_seeger, bound_mcallester, bound_chi2, bound_catoni
  )
  for (bound in bounds) {
    expect_refusal(bound(0.1, 1, 100, delta = 95), "`delta`")
    expect_refusal(bound(12, 1, 100), "`risk`")
    expect_refusal(bound(0.1, 1, 100.5), "`n`")
    expect_refusal(bound(0.1, -1, 100), "`divergence`")
    expect_refusal(bound(c(0.1, 0.2), 1:3, 100), "same length")
    expect_warning(bound(0.1, 1, 100, delta = 0.95), "delta = 0.05")
    expect_identical(
      is.na(bound(c(NA, 0.1, 0.1, 0.1), c(1, NA, 1, 1), c(9, 9, NA, 9))),
      c(TRUE, TRUE, TRUE, FALSE)
    )
    expect_identical(bound(numeric(), 1, 100), numeric())
  }
  expect_refusal(bound_catoni(0.1, 1, 100, range = c(1, 0)), "`range`")
})
