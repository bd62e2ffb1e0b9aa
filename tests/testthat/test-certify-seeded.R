test_that("every route gives the results that it was released with", {
  skip_if_not_installed("randomForest")
  skip_if_not_installed("rpart")
  expect_equal(seeded_results(), read_fixture("seeded"), tolerance = 1e-7)
})
