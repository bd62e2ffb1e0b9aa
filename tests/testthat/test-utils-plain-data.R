# Results are saved as plain data. Format 6 packed its large matrices instead,
# which src/r_packed.cpp opens.

format_6 <- test_path("fixtures", "saved", "format-6.rds")

is_packed <- function(bytes) length(grepRaw("packed_", bytes, fixed = TRUE)) > 0

test_that("the packed matrices of format 6 open with their values", {
  saved <- readRDS(format_6)
  fit <- saved$objects$wide
  expect_equal(vcov(fit)[1:3, 1:3], saved$answers$wide[[2]])
  rows <- widen(saved$train)
  x <- model.matrix(size ~ ., rows)
  precision <- crossprod(x) + diag(ncol(x))
  expect_equal(fit$posterior$cov, solve(precision))
  expect_equal(fit$posterior$precision_root, unname(chol(precision)))
  expect_identical(fit$prior$precision_root, diag(ncol(x)))
  expect_identical(fit$prior$cov, `dimnames<-`(diag(502), dimnames(precision)))
  expect_equal(
    crossprod(fit$total$triangle), unname(crossprod(cbind(x, rows$size)))
  )
  expect_identical(
    attr(fit$blueprint$terms, "factors"),
    attr(delete.response(terms(size ~ ., data = rows)), "factors")
  )
  expect_false(is_packed(serialize(saved, NULL)))
})

test_that("a damaged packed matrix is an error", {
  bytes <- memDecompress(readBin(format_6, "raw", file.size(format_6)), "xz")
  expect_true(is_packed(bytes))
  as_bytes <- function(x) writeBin(x, raw(), endian = "big")
  at <- function(part) grepRaw(part, bytes, fixed = TRUE) + seq_along(part) - 1
  # Those of the terms' integers, and of the posterior's doubles.
  for (size in c(501, 502)^2) {
    for (wrong in c(4, -1, NaN, 1e300)) {
      damaged <- replace(bytes, at(as_bytes(size)), as_bytes(wrong))
      expect_error(unserialize(damaged), "damaged")
    }
  }
  not_square <- replace(bytes, at(as_bytes(502^2)), as_bytes(502^2 + 1))
  expect_error(unserialize(not_square), "damaged")
  renamed <- replace(bytes, at(charToRaw("is_inverse")), charToRaw("x"))
  expect_error(unserialize(renamed), "is_inverse")
})

test_that("a wide fit is whole where the package is absent", {
  skip_on_cran()
  set.seed(1)
  rows <- data.frame(matrix(rnorm(50 * 510), 50), y = rnorm(50))
  fit <- bayes_lm(y ~ ., rows, 1, 1)
  results <- list(fit, vcov(fit), readRDS(format_6)$objects$wide)
  file <- withr::local_tempfile(fileext = ".rds")
  saveRDS(results, file)
  # Version 2 cannot name a class of vectors, so it holds the numbers as read.
  script <- withr::local_tempfile(fileext = ".R", lines = c(
    ".libPaths(character(), include.site = FALSE)",
    "file <- commandArgs(TRUE)", "results <- readRDS(file)",
    "saveRDS(results, file, version = 2)",
    "cat(requireNamespace('pacbayes', quietly = TRUE))"
  ))
  withr::local_envvar(R_TESTS = "")
  rscript <- file.path(R.home("bin"), "Rscript")
  said <- system2(rscript, shQuote(c(script, file)), TRUE, TRUE)
  skip_if(identical(said, "TRUE"), "pacbayes is in R's own library")
  expect_identical(said, "FALSE")
  expect_identical(readRDS(file), results)
})
