set.seed(1)
loans <- loan_table(600)
picked <- function(table, ...) {
  certify_threshold(table, truth = "loan", event = "bad", ...)
}
scores <- function(table, class) table$.pred_bad[table$loan == class]
most_misses <- function(n, rate) sum(pbinom(0:n, n, 1 - rate) <= 0.025)

test_that("the threshold is an order statistic, and the other rate a count", {
  bad <- scores(loans, "bad")
  good <- scores(loans, "good")
  found <- picked(loans, sensitivity = 0.9)
  expect_identical(found$threshold, sort(bad)[most_misses(length(bad), 0.9)])
  cleared <- lower_limit(sum(good < found$threshold), length(good), 0.025)
  expect_equal(found$bounds, c(sensitivity = 0.9, specificity = cleared))
  expect_identical(
    predict(found, loans) == "bad", loans$.pred_bad >= found$threshold
  )
  expect_match(format(found), "finds at least 90% .* \"bad\" and clears")
  expect_equal(as.data.frame(found)$n, c(length(bad), length(good)))

  mirrored <- picked(loans, specificity = 0.8)
  edge <- sort(good, TRUE)[most_misses(length(good), 0.8)]
  expect_gt(mirrored$threshold, edge)
  expect_equal(mirrored$threshold, edge)
  expect_equal(mirrored$bounds, c(
    sensitivity = lower_limit(sum(bad > edge), length(bad), 0.025),
    specificity = 0.8
  ))
  expect_equal(
    picked(loans, sensitivity = 0.9, tries = 5)$bounds,
    picked(loans, sensitivity = 0.9, delta = 0.01)$bounds
  )
})

test_that("tied scores fall on the side of the rate that was asked for", {
  tied <- loan_table(600, digits = 0)
  found <- picked(tied, sensitivity = 0.9)
  expect_identical(found$threshold, 0)
  expect_identical(found$estimates, c(sensitivity = 1, specificity = 0))
  cleared <- picked(tied, specificity = 0.7)
  expect_identical(predict(cleared, tied) == "bad", tied$.pred_bad > 0)
  expect_match(format(cleared), "above 0[.]$")
  strict <- picked(tied, specificity = 0.98)
  expect_identical(strict$estimates, c(sensitivity = 0, specificity = 1))
})

test_that("the quoted threshold labels tied rows as the exact one does", {
  loans$.pred_bad <- round(loans$.pred_bad * 7) / 7
  withr::local_options(OutDec = ",", digits = 2)
  for (rate in list(list(sensitivity = 0.7), list(specificity = 0.8))) {
    found <- do.call(picked, c(list(loans[c(1, 3)]), rate))
    quoted <- as.double(sub(".*about (.*) or more.", "\\1", format(found)))
    expect_identical(predict(found, loans) == "bad", loans$.pred_bad >= quoted)
  }
})

test_that("rows without a probability count against the rate", {
  bad <- scores(loans, "bad")
  rank <- most_misses(length(bad), 0.8)
  highest <- which(loans$loan == "bad")[order(-bad)]
  loans[highest[1:3], -1] <- NA
  expect_identical(
    picked(loans, sensitivity = 0.8)$threshold, sort(bad)[rank - 3]
  )
  loans[highest[1:rank], -1] <- NA
  expect_refusal(picked(loans, sensitivity = 0.8), "no finite score")
})

test_that("what cannot be guaranteed is refused, with what would do", {
  expect_refusal(picked(loans, sensitivity = 0.99), "at least 368 rows")
  expect_refusal(picked(loans), "just one")
  expect_refusal(
    picked(loans, sensitivity = 0.9, specificity = 0.9), "just one"
  )
  expect_refusal(picked(loans, sensitivity = 90), "`sensitivity`")
  expect_refusal(picked(loans, sensitivity = 0.9, groups = 1:600), "clustered")
  expect_refusal(
    certify_threshold(loans, truth = "loan", sensitivity = 0.9), "labels are"
  )
})

test_that("the rows that picked a threshold are no longer new", {
  test <- model_rows_of(200)
  fit <- glm(y ~ a + b, binomial, model_rows_of(200))
  found <- certify_threshold(
    fit, newdata = test, event = "no", sensitivity = 0.8
  )
  expect_refusal(certify(found, newdata = test), "trained on")
  expect_lt(certify(found, newdata = model_rows_of(200))$bound, 0.5)
  expect_refusal(
    certify_threshold(fit, test), "certify_threshold\\(fit, newdata"
  )
})
