test_that("a fingerprint ignores the order of rows and of levels", {
  print <- fingerprint_rows(iris[1:4], iris$Species)
  other <- iris[150:1, ]
  other$Species <- factor(other$Species, rev(levels(iris$Species)))
  expect_identical(fingerprint_rows(other[1:4], other$Species), print)
  expect_identical(fingerprint_rows(as.matrix(iris[1:4]), iris$Species), print)
})

test_that("shared rows are told from new ones", {
  set.seed(1)
  x <- matrix(rnorm(3e4), ncol = 3)
  y <- rnorm(1e4)
  print <- fingerprint_rows(x[1:8000, ], y[1:8000])
  relation <- function(rows) compare_rows(print, x[rows, ], y[rows])
  expect_equal(relation(8000:1), "same")
  expect_equal(relation(1:500), "shared")
  expect_equal(relation(1:1e4), "shared")
  expect_equal(relation(8001:1e4), "unrelated")
})

test_that("equal rows that chance explains are no leak", {
  set.seed(2)
  for (values in c(5, 50, 500, 5000)) {
    relations <- replicate(100, {
      old <- sample.int(values, 600, TRUE, prob = 1 / seq_len(values))
      new <- sample.int(values, 300, TRUE, prob = 1 / seq_len(values))
      compare_rows(fingerprint_rows(NULL, old), NULL, new)
    })
    expect_equal(unique(relations), "unrelated")
  }
})

test_that("fingerprints of chunks join to that of the whole", {
  set.seed(3)
  y <- sample.int(3000, 5000, TRUE)
  chunks <- lapply(split(y, 1:2), fingerprint_rows, predictors = NULL)
  expect_identical(
    join_fingerprints(chunks[[1]], chunks[[2]]), fingerprint_rows(NULL, y)
  )
})
