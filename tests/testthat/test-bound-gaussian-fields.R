test_that("every reader gives a large Gaussian's matrices whole", {
  set.seed(1)
  size <- most_plain_columns + 1
  mean <- setNames(rnorm(size), paste0("w", seq_len(size)))
  root <- chol(crossprod(matrix(rnorm(2 * size^2), ncol = size)))
  cov <- chol2inv(root)
  spread <- runif(size)
  cases <- list(
    list(new_gaussian(mean, root), cov),
    list(gaussian_distribution(mean, cov), cov),
    list(gaussian_distribution(mean, spread), diag(spread))
  )
  for (case in cases) {
    x <- case[[1]]
    whole <- `dimnames<-`(case[[2]], list(names(mean), names(mean)))
    expect_equal(x$cov, whole)
    expect_equal(x[["cov"]], whole)
    expect_equal(x[c("mean", "cov")], list(mean = mean, cov = whole))
    expect_equal(with(x, cov), whole)
    expect_equal(lapply(x, identity)$cov, whole)
    expect_equal(chol2inv(x$precision_root), case[[2]])
    expect_equal(tidy(x)$sd, sqrt(diag(case[[2]])))
    expect_identical(is_diagonal(x), case[[2]][1, 2] == 0)
    expect_true(all.equal(x, as.list(x)))
    expect_false(isTRUE(all.equal(x, gaussian_distribution(mean, 1))))
  }
})

test_that("packed diagonals give the sum of their divergences", {
  spread <- seq(0.5, 2, length.out = most_plain_columns + 1)
  expect_equal(
    as.double(kl_divergence(
      gaussian_distribution(1, spread), gaussian_distribution(0 * spread, 1)
    )),
    sum(spread - log(spread)) / 2
  )
})

test_that("reading a large Gaussian from a file brings its methods", {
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
