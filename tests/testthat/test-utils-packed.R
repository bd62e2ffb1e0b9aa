test_that("a packed matrix comes back as it was", {
  set.seed(1)
  size <- most_plain_columns + 1
  full <- matrix(rnorm(3 * size), 3, dimnames = list(letters[1:3], NULL))
  cases <- list(
    full, full * (full > 0), replace(full, 2:5, c(NA, 0, NaN, Inf)),
    matrix(0, 2, size), matrix(0:2, 2, 3 * size), matrix(0, 0, size)
  )
  for (x in cases) {
    expect_true(is_packed(pack(x)))
    expect_identical(pack(x), x)
    expect_identical(unserialize(serialize(pack(x), NULL)), x)
    expect_identical(unserialize(serialize(pack(x), NULL, version = 2)), x)
    expect_length(cpp_packed_state(pack(x))$runs$values, sum(!x %in% 0))
  }
  expect_identical(pack_diagonal(2, size), diag(2, size))
})

test_that("small matrices and other values stay as they are", {
  for (x in list(diag(most_plain_columns), numeric(1000), integer(), NULL)) {
    expect_identical(pack(x), x)
    expect_false(is_packed(pack(x)))
  }
})

test_that("a formula of many columns still reaches every learner", {
  set.seed(2)
  rows <- data.frame(matrix(rnorm(40 * (most_plain_columns + 1)), 40))
  y <- factor(rows$X7 > 0)
  fit <- adaboost(reformulate(names(rows), "y"), cbind(rows, y), rounds = 2)
  expect_true(is_packed(attr(fit$blueprint$terms, "factors")))
  expect_equal(predict(fit, rows), y)
  predictors <- bridge_replay(fit$blueprint, rows, "data", NULL)$predictors
  expect_equal(
    unname(predictor_matrix(fit$blueprint, predictors, NULL)),
    unname(as.matrix(rows))
  )
})

test_that("a change to a packed matrix is kept, and reaches no other", {
  size <- most_plain_columns + 1
  resaved <- function(x) unserialize(serialize(x, NULL))
  changed <- replace(diag(2, size), 2, 7)
  for (make in list(identity, resaved)) {
    x <- make(pack_diagonal(2, size))
    x[2] <- 7
    expect_identical(resaved(x), changed)
    expect_identical(resaved(make(pack_diagonal(2, size)) / 2), diag(size))
    held <- make(gaussian_distribution(numeric(size), 2))
    named <- held$cov
    rownames(named) <- seq_len(size)
    named[2] <- 7
    expect_identical(unname(resaved(named)), changed)
    expect_identical(held$cov, diag(2, size))
    held$cov[2] <- 7
    expect_identical(resaved(held)$cov, changed)
  }
})

test_that("a large Gaussian is a plain list of matrices, saved once", {
  set.seed(1)
  size <- most_plain_columns + 1
  mean <- setNames(rnorm(size), paste0("w", seq_len(size)))
  root <- chol(crossprod(matrix(rnorm(2 * size^2), ncol = size)))
  cov <- `dimnames<-`(chol2inv(root), list(names(mean), names(mean)))
  x <- new_gaussian(mean, root)
  expect_equal(unclass(x)$cov, cov)
  expect_identical(c(x)$precision_root, root)
  expect_lt(length(serialize(x, NULL)), 0.55 * 8 * size^2)
  x <- unserialize(serialize(x, NULL))
  x$precision_root <- NULL
  expect_equal(x$cov, cov)
})

test_that("runs that do not fit their matrix are an error", {
  runs <- list(start = 4L, length = 2L, values = c(1, 2))
  expect_error(sum(new_packed(runs, list(dim = c(2L, 2L)))), "damaged")
})

test_that("a packed matrix opens before the package is loaded", {
  skip_on_cran()
  skip_unless_installed_copy()
  file <- withr::local_tempfile(fileext = ".rds")
  saveRDS(gaussian_distribution(numeric(most_plain_columns + 1), 4), file)
  withr::local_envvar(
    R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep), R_TESTS = ""
  )
  code <- "cat(readRDS(commandArgs(TRUE))$cov[1, 1:2])"
  script <- withr::local_tempfile(fileext = ".R", lines = code)
  rscript <- file.path(R.home("bin"), "Rscript")
  expect_equal(system2(rscript, shQuote(c(script, file)), stdout = TRUE), "4 0")
})
