test_that("convex comparators are accepted, and leave the seed alone", {
  set.seed(1)
  seed <- .Random.seed
  for (fun in c(plain_comparators, kl_bernoulli, function(q, p) abs(p - q)^3)) {
    expect_s3_class(comparator(fun), "pacbayes_comparator")
  }
  expect_identical(.Random.seed, seed)
})

test_that("a function that breaks a condition is refused, with the reason", {
  bound <- function(fun) pac_bound(0.1, 1, 100, comparator = fun)
  expect_refusal(bound(function(q, p) sqrt(abs(p - q))), "`comparator`.*convex")
  expect_refusal(bound(function(q, p) -(p - q)^2), "convex")
  # Convex in each argument, but not in both together.
  expect_refusal(bound(function(q, p) (p - q)^2 * (1 + p)), "convex")
  expect_refusal(bound(function(q, p) p^2 - q^2), "convex")
  expect_refusal(bound(function(q, p) (p - q)^2 + 0.01), "D\\(q, q\\) <= 0")
  expect_refusal(bound(function(q, p) max(0, p - q)), "pmax")
  expect_refusal(bound(function(q, p) p - max(q)), "one at a time")
  expect_refusal(bound(function(q, p) if (p > q) p - q else 0), "failed")
  expect_refusal(bound(function(q, p) rep("a", length(q))), "one number")
  expect_refusal(
    bound(function(q, p) q * log(q / p) + (1 - q) * log((1 - q) / (1 - p))),
    "ifelse\\(q == 0"
  )
})

test_that("arguments called p and q are matched by name", {
  bound <- function(fun) pac_bound(0.1, 1, 1000, comparator = fun)
  expect_equal(
    bound(function(p, q) 2 * pmax(p - q, 0)^2),
    bound(comparator("quadratic", one_sided = TRUE))
  )
})

test_that("a one-sided form must itself be convex", {
  expect_refusal(comparator("catoni", one_sided = TRUE), "`one_sided`")
  expect_refusal(comparator(plain_comparators$catoni, TRUE), "convex")
})

test_that("a comparator prints, plots and checks its arguments", {
  expect_output(print(comparator("catoni", C = 2)), "catoni \\(C = 2\\)")
  expect_draws(autoplot(comparator(plain_comparators$hellinger)))
  expect_refusal(comparator("hinge"), "`type`")
  expect_refusal(comparator("kl", C = 2), "`C`")
  expect_refusal(comparator("catoni", C = 0), "`C`")
})
