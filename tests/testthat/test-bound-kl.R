test_that("kl_inverse() meets the reference, on the safe side", {
  table <- read_fixture("kl_inverse")
  for (side in c("upper", "lower")) {
    exact <- table[[side]]
    outward <- (kl_inverse(table$q, table$budget, side) - exact) *
      if (side == "upper") 1 else -1
    expect_true(all(outward <= 1e-12 * exact + 1e-300))
    expect_true(all(outward >= -1e-15 * exact))
  }
})

test_that("kl_bernoulli() agrees with its definition and its limits", {
  set.seed(1)
  q <- c(0, 1, runif(500))
  p <- runif(502)
  plain <- plain_comparators$kl(q, p)
  expect_equal(kl_bernoulli(q, p), plain, tolerance = 1e-12)
  expect_equal(kl_bernoulli(0, 0.001), 0.0010005003, tolerance = 1e-7)
  expect_equal(kl_bernoulli(0:1, 0:1), c(0, 0))
  expect_equal(kl_bernoulli(0.5, 0:1), c(Inf, Inf))
  # The plain formula has no correct digit here.
  close <- kl_bernoulli(0.25, 0.25 + 2^-40)
  expect_equal(close * 2^80, 8 / 3, tolerance = 1e-10)
})

test_that("kl_inverse() brackets the root at every scale", {
  set.seed(2)
  q <- plogis(runif(2e4, -35, 35))
  budget <- 10^runif(2e4, -25, 2)
  upper <- kl_inverse(q, budget)
  lower <- kl_inverse(q, budget, "lower")
  expect_true(all(lower <= q & q <= upper))
  expect_true(all(upper == 1 | kl_bernoulli(q, upper) >= budget))
  expect_true(all(kl_bernoulli(q, lower) >= budget))
  inside <- pmax(q, upper * (1 - 1e-14))
  expect_true(all(kl_bernoulli(q, inside) <= budget))
  inside <- pmin(q, lower * (1 + 1e-12) + 1e-300)
  expect_true(all(kl_bernoulli(q, inside) <= budget))
})

test_that("kl_inverse() is monotone, and never crosses the risk", {
  expect_equal(kl_inverse(0.1, 0.05), 0.2200786011, tolerance = 1e-9)
  q <- seq(0, 1, 0.001)
  expect_false(is.unsorted(kl_inverse(q, 0.02)))
  expect_false(is.unsorted(kl_inverse(0.3, q)))
  expect_false(is.unsorted(rev(kl_inverse(0.3, q, "lower"))))
  q <- c(0, 5e-324, 1e-300, 1 - 10^-(5:16), 1)
  for (budget in c(0, 5e-324, 1e-13, 1e300, Inf)) {
    expect_true(all(kl_inverse(q, budget) >= q))
    expect_true(all(kl_inverse(q, budget, "lower") <= q))
  }
  expect_equal(kl_inverse(q, Inf), rep(1, length(q)))
  expect_identical(kl_inverse(q, 0), q)
})

test_that("arguments recycle from length 1 only, and NA gives NA", {
  expect_identical(is.na(kl_inverse(c(0.1, NA), 1)), c(FALSE, TRUE))
  expect_identical(kl_bernoulli(NA, 0.5), NA_real_)
  expect_identical(kl_inverse(numeric(), 1), numeric())
  expect_refusal(kl_inverse(c(0.1, 0.2), 1:4), "same length")
  expect_refusal(kl_inverse(0.1, -1), "`budget`")
  expect_refusal(kl_inverse(0.1, 1, "both"), "`side`")
  expect_refusal(kl_bernoulli("0.1", 0.2), "`q`")
})
