set.seed(1)
tallied <- noisy_voters(900, rep(0.1, 5), 0.7)$votes
small_certificate <- function(...) certify(tallied, ...)

test_that("the bound rounds up and the confidence down", {
  bounds <- c(0.06001, 0.0609999, 0.001231, 0.99991, 1, 0.1, 1e-20)
  expect_identical(
    vapply(bounds, percent_up, ""),
    c("6.1%", "6.1%", "0.13%", "100%", "100%", "10%", "0.000000000001%")
  )
  deltas <- c(0.05, 0.07, 0.001, 0.05001, 1 / 3, 0.5, 1e-30)
  expect_identical(
    vapply(deltas, percent_confidence, ""),
    c("95%", "93%", "99.9%", "94.9%", "66.6%", "50%", "99.9999999999%")
  )
})

test_that("a certificate prints its sentence, then its assumptions", {
  certificate <- small_certificate()
  lines <- capture.output(print(certificate))
  expect_match(
    lines[1], "^With 95% confidence, .* at most [0-9.]+% of new cases.$"
  )
  shown <- as.double(sub(".*at most ([0-9.]+)%.*", "\\1", lines[1])) / 100
  expect_gte(shown, certificate$bound)
  expect_lt(shown, certificate$bound + 0.001)
  expect_match(printed(certificate), "It assumes: .*mask was drawn")
  expect_no_match(printed(certificate), "independent draws|tandem")
  expect_match(printed(summary(certificate)), "tandem.*independent draws")
})

test_that("tidy(), glance() and augment() give plain data frames", {
  certificate <- small_certificate()
  expect_named(certificate$candidates, c("first_order", "tandem", "cantelli"))
  expect_identical(tidy(certificate)$upper, min(certificate$candidates))
  expect_identical(class(glance(certificate)), "data.frame")
  expect_identical(glance(certificate)$bound, certificate$bound)
  rows <- as.data.frame(matrix(c(0, 1), 2, 5))
  expect_identical(augment(certificate, rows)$.pred_class, factor(0:1))
})

test_that("a certificate draws", {
  expect_draws(autoplot(small_certificate()))
  expect_draws(autoplot(small_certificate(target = "best")))
})

test_that("a lost mask is not taken for no mask", {
  set.seed(3)
  tallied <- noisy_voters(70, rep(0.1, 3), 0.5)$votes
  tallied$valid <- NULL
  expect_refusal(certify(tallied), "damaged")
})
