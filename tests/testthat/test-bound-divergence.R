test_that("divergences agree with their definitions and rise with the order", {
  set.seed(1)
  for (i in 1:30) {
    q <- prop.table(c(0, random_weights(7)))
    p <- random_weights(8)
    orders <- c(1.001, 1.1, 2, 7)
    renyi <- vapply(orders, function(a) renyi_divergence(q, p, a), 0)
    plain <- vapply(orders, function(a) log(sum(p * (q / p)^a)) / (a - 1), 0)
    expect_equal(renyi, plain, tolerance = 1e-10)
    expect_equal(+kl_divergence(q, p), sum((q * log(q / p))[-1]))
    expect_equal(+chi2_divergence(q, p), sum(q^2 / p) - 1)
    expect_false(is.unsorted(c(kl_divergence(q, p), renyi, log(max(q / p)))))
  }
})

test_that("the Renyi divergence has its limits, without cancellation", {
  q <- c(0.6, 0.3, 0.1, 0)
  kl <- sum(q[1:3] * log(4 * q[1:3]))
  order <- function(alpha) +renyi_divergence(q, alpha = alpha)
  expect_equal(order(1), kl, tolerance = 1e-14)
  expect_equal(order(1 + 1e-12), kl, tolerance = 1e-11)
  expect_equal(c(order(1e300), order(Inf)), rep(log(2.4), 2), tolerance = 1e-14)
})

test_that("mass outside the prior costs Inf, and the prior itself nothing", {
  for (divergence in list(kl_divergence, renyi_divergence, chi2_divergence)) {
    expect_equal(+divergence(c(1, 1), c(1, 0)), Inf)
    expect_equal(+divergence(c(2, 1, 0), c(4, 2, 0)), 0)
  }
  expect_equal(+kl_divergence(c(1, 0), c(1e-310, 1)), -log(1e-310))
})

test_that("a divergence is a number in arithmetic and in data frames", {
  kl <- kl_divergence(c(1, 0))
  expect_identical(2 * kl + kl, 3 * log(2))
  expect_equal(exp(kl), 2)
  expect_identical(data.frame(kl = kl)$kl, +kl)
  expect_output(print(kl), "KL divergence: 0.69")
})

test_that("a bound converts a divergence or refuses it", {
  q <- c(0.6, 0.3, 0.1)
  kl <- kl_divergence(q)
  expect_refusal(pac_bound(0.1, kl, 100, alpha = 2), "renyi_divergence")
  several <- c(kl, NA, kl)
  several[2] <- kl
  expect_refusal(pac_bound(0.1, several[[2]], 100, alpha = 2), "renyi_div")
  several[2] <- chi2_divergence(q)
  expect_identical(class(several), "numeric")
  expect_refusal(pac_bound(0.1, rep(kl, 2), 100, alpha = 1:2), "renyi_div")
  expect_refusal(bound_chi2(0.1, kl, 100), "chi2_divergence")
  expect_refusal(bound_seeger(0.1, chi2_divergence(q), 100), "kl_divergence")
  expect_refusal(pac_bound(0.1, renyi_divergence(q), 100, alpha = 3), "order 3")
  expect_equal(
    bound_chi2(0.1, renyi_divergence(q), 100),
    pac_bound(0.1, chi2_divergence(q), 100, comparator = "linear", alpha = 2)
  )
})

test_that("bad weights are refused by name", {
  expect_refusal(kl_divergence(c(1, -1)), "`posterior`")
  expect_refusal(kl_divergence(c(1, 1), c(0, 0)), "`prior`")
  expect_refusal(kl_divergence(c(1, 1), 1:3), "`prior`")
  expect_refusal(chi2_divergence(c(1, NA)), "`posterior`")
  expect_refusal(renyi_divergence(1:2, alpha = 0.5), "`alpha`")
})

test_that("a change of measure holds, with equality at the tilted prior", {
  set.seed(2)
  for (alpha in rep(c(1, 1.01, 1.5, 2, 10, Inf), 5)) {
    phi <- rnorm(6, sd = 2)
    prior <- random_weights(6)
    posterior <- random_weights(6)
    a <- 1 / (1 - 1 / alpha)
    sides <- change_of_measure(phi, posterior, prior, alpha)
    expect_lt(sides$lhs, sides$rhs)
    expect_equal(sides$lhs, if (alpha == 1) {
      sum(posterior * phi)
    } else {
      a * log(sum(posterior * abs(phi)))
    })
    tilt <- if (alpha == 1) exp(phi) else abs(phi)^(a - 1)
    sides <- change_of_measure(phi, prior * tilt, prior, alpha)
    expect_equal(sides$lhs, sides$rhs, tolerance = 1e-10)
  }
  expect_equal(change_of_measure(c(1e4, 0), c(1, 0))$rhs, 1e4)
  expect_output(print(sides), "<=")
})
