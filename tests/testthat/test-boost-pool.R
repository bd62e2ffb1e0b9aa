stumps <- stump_voters(class ~ ., mushroom)

test_that("mushroom has 440 stumps, on evenly spaced level codes", {
  rows <- mushroom[seq(1, 8124, by = 7), ]
  expected <- lapply(rows[-1], function(x) {
    cuts <- 1 + (nlevels(x) - 1) * (1:10) / 11
    codes <- replace(as.integer(x), is.na(x), 0)
    above <- outer(codes, rep(cuts, each = 2), ">")
    ifelse(xor(above, col(above) %% 2 == 0), "poisonous", "edible")
  })
  expect_identical(stumps$size, 440L)
  expect_identical(predict(stumps, rows), do.call(cbind, unname(expected)))
  expect_output(print(stumps), "440 stumps")
})

test_that("stumps on numbers span the range of the pool's own rows", {
  data <- data.frame(x = c(0, 8, NA), y = c("a", "b", "a"))
  pool <- stump_voters(y ~ x, data, thresholds = 3)
  expect_identical(unique(stats::na.omit(pool$trees$threshold)), c(2, 4, 6))
  expect_identical(
    predict(pool, data.frame(x = c(4, 100, NA)))[, 3], c("a", "b", "a")
  )
  for (x in list(c(-1e308, 1e308), 1 + c(1, 2) * 2^-52)) {
    data <- data.frame(x, y = c("a", "b"))
    expect_equal(voter_risks(stump_voters(y ~ x, data), data), rep(0:1, 10))
  }
  expect_identical(stump_voters(am ~ poly(wt, 2) + hp, mtcars, 5)$size, 30L)
})

test_that("a pool knows whether its voters depend on rows", {
  few <- mushroom[1:10, ]
  expect_false(stumps$uses_rows)
  expect_identical(stump_voters(class ~ ., few)$trees, stumps$trees)
  expect_false(stump_voters(class ~ odor + bruises, few)$uses_rows)
  expect_true(stump_voters(class ~ factor(odor), few)$uses_rows)
  expect_true(stump_voters(factor(class) ~ odor, few)$uses_rows)
  expect_true(stump_voters(class ~ ., cbind(few, x = 1:10))$uses_rows)
  expect_true(stump_voters(class ~ ., cbind(few, x = c("u", "v")))$uses_rows)
  expect_true(tree_voters(class ~ ., few, 2)$uses_rows)
  levels(few$class)[3] <- "unknown"
  expect_true(stump_voters(class ~ ., few)$uses_rows)
})

test_that("tree pools follow the seed, whatever the threads", {
  grow <- function(seed, ...) {
    withr::with_seed(seed, tree_voters(class ~ ., mushroom, 150, ...))
  }
  pool <- grow(1, threads = 1)
  expect_identical(grow(1, threads = 2), pool)
  expect_false(identical(grow(2)$trees, pool$trees))
  expect_identical(max(tabulate(pool$trees$tree)), 15L)
  risk <- function(...) mean(voter_risks(grow(1, ...), mushroom))
  expect_gt(risk(mtry = 2), 2 * risk(depth = 6, mtry = 5))
  expect_gt(risk(mtry = 2), risk(mtry = 2, subsets = TRUE))
  expect_equal(
    voter_risks(pool, mushroom),
    colMeans(predict(pool, mushroom) != as.character(mushroom$class))
  )
})

test_that("trees draw their rows and columns evenly", {
  set.seed(2)
  data <- data.frame(a = 1:40, b = 1:40, same = 1, y = 1:40 > 10)
  leaves <- tree_voters(y ~ ., data, 2000, sample_size = 1)$trees$label
  expect_gt(stats::binom.test(sum(leaves == 1), 2000, 0.25)$p.value, 0.001)
  columns <- tabulate(tree_voters(y ~ ., data, 2000, mtry = 1)$trees$column, 3)
  expect_identical(sum(columns[1:2]), 2000L)
  expect_gt(stats::binom.test(columns[1], 2000)$p.value, 0.001)
})

test_that("boosting over a pool equals plain R", {
  set.seed(3)
  for (n in c(61, 2500)) {
    pool <- tree_voters(y ~ ., noisy_rows(200, 3), 200, 2, subsets = TRUE)
    data <- noisy_rows(n, 3, missing = 0.1)
    w <- stats::rexp(n)
    fit <- adaboost(y ~ ., data, 30, 3, 0.8, pool, w)
    alone <- adaboost(y ~ ., data, 30, 3, 0.8, pool, w, threads = 1)
    expect_identical(alone, fit)
    wrong <- predict(pool, data) != as.character(data$y)
    sums <- numeric(200)
    for (round in 1:30) {
      errors <- colSums(w * wrong) / sum(w)
      best <- which.min(errors)
      weight <- 0.8 * log(2 * (1 - errors[best]) / errors[best])
      sums[best] <- sums[best] + weight
      w <- w * exp(weight * wrong[, best])
    }
    expect_equal(fit$posterior, sums / sum(sums))
    expect_equal(
      unname(predict(fit, data, "score")),
      plain_scores(voter_predictions(fit, data), sums, 3)
    )
  }
})

test_that("rows are read through the pool, and classes matched by label", {
  set.seed(4)
  rows <- mushroom[sample(8124, 200), ]
  fit <- adaboost(class ~ ., rows, 20, voters = stumps)
  turned <- lapply(rev(rows), function(x) factor(x, rev(levels(droplevels(x)))))
  turned <- as.data.frame(turned)
  names(turned)[23] <- "label"
  other <- adaboost(label ~ ., turned, 20, voters = stumps)
  expect_identical(other$posterior, fit$posterior)
  expect_identical(other$fingerprint, fit$fingerprint)
  expect_identical(boost_errors(other, turned), boost_errors(fit, rows))
  from_xy <- adaboost(rows[-1], rows$class, 20, voters = stumps)
  expect_identical(from_xy$posterior, fit$posterior)
  expect_equal(
    boost_posterior(fit, 7),
    adaboost(class ~ ., rows, 7, voters = stumps)$posterior
  )
  expect_output(print(fit), "from a pool of 440 stumps")
})

test_that("a sample may lack a class but not add one", {
  rows <- droplevels(mushroom[mushroom$class == "poisonous", ][1:30, ])
  fit <- adaboost(class ~ ., rows, voters = stumps)
  expect_identical(
    predict(fit, rows), factor(rep("poisonous", 30), levels(mushroom$class))
  )
  rows$class <- "deadly"
  expect_refusal(adaboost(class ~ ., rows, voters = stumps), "deadly")
})

test_that("bad requests for pools are refused", {
  expect_refusal(stump_voters(Species ~ ., iris), "two classes")
  expect_refusal(stump_voters(class ~ ., mushroom, 0), "thresholds")
  expect_refusal(stump_voters(class ~ ., mushroom, 1e5), "limit")
  expect_refusal(tree_voters(Species ~ ., iris, mtry = 5), "mtry")
  expect_refusal(tree_voters(Species ~ ., iris, size = 1e7), "size.*limit")
  expect_refusal(tree_voters(class ~ ., mushroom, 1e6, 30, 2, 1e4), "nodes")
  expect_refusal(adaboost(class ~ odor, mushroom, voters = stumps), "leaves")
  expect_refusal(adaboost(class ~ ., mushroom[1:5], voters = stumps), "lacks")
  stumps$trees$column[1] <- 99L
  expect_refusal(predict(stumps, mushroom), "damaged")
})
