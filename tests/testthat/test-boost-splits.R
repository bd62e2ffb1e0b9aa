# The short cuts in the search for a split, none of which may change a tree.

# The masses of a node's rows by lane, line and class.
lane_masses <- function(codes, y, w, height) {
  cells <- list(col(codes), factor(codes, seq_len(height)), rep(y, 8))
  tapply(rep(w, 8), cells, sum, default = 0)
}

# Whole weights whose sums are exact, and which span twelve powers of ten.
random_node <- function(classes, height, scale) {
  list(
    codes = matrix(sample(height, 8 * 30, TRUE), 30),
    y = factor(rep_len(seq_len(classes), 30)),
    w = scale * ceiling(2^stats::runif(30, 0, 40))
  )
}

test_that("every kernel gives the best gain of each lane, within its error", {
  set.seed(1)
  cases <- expand.grid(
    classes = c(2, 5), has_missing = c(FALSE, TRUE), scale = 2^c(0, 17)
  )
  for (case in split(cases, seq_len(nrow(cases)))) {
    node <- random_node(case$classes, 11 + case$has_missing, case$scale)
    masses <- lane_masses(node$codes, node$y, node$w, 12)
    found <- cpp_lane_gains(matrix(masses, 8 * 12), case$has_missing, FALSE)
    plain <- apply(node$codes, 2, plain_best_gain, node$y, node$w, missing = 12)
    expect_true("portable" %in% names(found$gains))
    for (gains in found$gains) expect_lt(max(abs(gains - plain)), found$error)
  }
})

test_that("every kernel subtracts masses exactly, in whole lines or not", {
  set.seed(1)
  for (size in c(0, 2, 6, 8, 20, 2048)) {
    part <- floor(2^stats::runif(size, 0, 52))
    rest <- floor(2^stats::runif(size, -1, 52))
    found <- cpp_subtract_masses(part + rest, part)
    expect_true("portable" %in% names(found))
    for (each in found) expect_identical(each, rest)
  }
})

test_that("pooled bins never hide a gain", {
  set.seed(2)
  for (scale in 2^c(0, 8, 17)) {
    node <- random_node(2, 24, scale)
    masses <- lane_masses((node$codes + 3) %/% 4, node$y, node$w, 6)
    found <- cpp_lane_gains(matrix(masses, 8 * 6), FALSE, TRUE)
    plain <- apply(node$codes, 2, plain_best_gain, node$y, node$w)
    for (gains in found$gains) expect_true(all(gains + found$error > plain))
  }
})

test_that("small nodes and tied columns are split as in plain R", {
  set.seed(3)
  rows <- function(n, classes, missing) {
    x <- matrix(stats::rnorm(n * 6), n)
    y <- cut(rank(x[, 1] * x[, 2] + x[, 3]), classes, LETTERS[1:classes])
    x[stats::runif(n * 6) < missing] <- NA
    data.frame(x, mirror = -x[, 1:3], y)
  }
  expect_plain_fit(rows(50, 2, 0), rows(100, 2, 0.1), depth = 3)
  expect_plain_fit(rows(40, 3, 0.1), rows(100, 3, 0.1), depth = 3)
})

test_that("numbers that differ only in their last bits are put in order", {
  set.seed(4)
  for (n in c(200, 2000)) {
    x <- sample(c(-1, 1, 1e300), n, TRUE) * (1 + sample(n) * 2^-50)
    cut <- sort(x)[if (n < 255) 30 else 8]
    fit <- boost_all(x, x > cut, depth = 3)
    expect_identical(fit$errors, 0)
    expect_identical(x > fit$trees$threshold[1], x > cut)
  }
})

test_that("every shape keeps its released trees, on one thread or two", {
  # The last round's error depends on all the trees before it.
  shapes <- utils::read.csv(test_path("fixtures", "boost-shapes.csv"))
  for (shape in split(shapes, seq_len(nrow(shapes)))) {
    set.seed(5)
    x <- matrix(stats::rnorm(shape$rows * shape$columns), shape$rows)
    y <- cut(rank(rowSums(x[, 1:5]^2)), shape$classes)
    x[x < shape$zero_below] <- 0
    x[stats::runif(length(x)) < shape$missing] <- NA
    fit <- boost_all(x, y, rounds = 12, depth = shape$depth, threads = 1)
    expect_equal(fit$errors[12], shape$error, tolerance = 1e-12)
    expect_length(fit$trees$threshold, shape$nodes)
    expect_identical(
      boost_all(x, y, rounds = 12, depth = shape$depth, threads = 2), fit
    )
  }
})

test_that("threads that take whole branches grow the same deep trees", {
  set.seed(6)
  for (classes in 2:3) {
    rows <- noisy_rows(20000, classes, missing = 0.05)
    one <- boost_all(y ~ ., rows, rounds = 6, depth = 10, threads = 1)
    two <- boost_all(y ~ ., rows, rounds = 6, depth = 10, threads = 2)
    expect_gt(length(one$trees$threshold), 2000)
    expect_identical(fit_core(two), fit_core(one))
  }
})

test_that("rows that are zero in all columns are counted as in plain R", {
  set.seed(7)
  rows <- function(n) {
    x <- matrix(stats::rpois(n * 3, 0.3), n)
    data.frame(x, y = factor(x[, 1] + x[, 2] + stats::rnorm(n) > 0.5))
  }
  expect_plain_fit(rows(1500), rows(100), depth = 2)
})
