skip_if_not_installed("partykit")
set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(150)

test_that("trees and forests, whose `[[` is their own, work", {
  fits <- list(
    partykit::ctree(kind ~ a + b + g, train),
    partykit::cforest(kind ~ a + b + g, train, ntree = 5)
  )
  for (fit in fits) {
    prob <- predict(fit, test, type = "prob")
    expect_classifier(fit, test, predict(fit, test), test$kind, prob)
    expect_refusal(certify(fit, newdata = train), "very rows")
  }
  fit <- partykit::ctree(size ~ a + b + g, train)
  expect_regressor(fit, test, predict(fit, test), test$size)
  fit <- partykit::lmtree(size ~ a | g, train)
  expect_regressor(fit, test, predict(fit, test), test$size, truth = "size")
  expect_learner(partykit::ctree)
})
