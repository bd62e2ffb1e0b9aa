test_that("every popcount kernel gives the tallies of crossprod()", {
  set.seed(1)
  kernels <- cpp_popcount_kernels()
  expect_identical(kernels[length(kernels)], "portable")
  for (rows in c(63, 64, 65, 256, 511, 513, 1100)) {
    x <- noisy_voters(rows, runif(19), 0.8)
    weights <- prop.table(runif(19))
    rates <- plain_pair_rates(x$wrong, x$valid)
    for (kernel in kernels) {
      tally <- new_tally(x$votes, kernel = kernel)
      pairs <- tally_pairs(tally, weights, keep_rates = TRUE)
      expect_identical(pairs$rates, rates)
      expect_identical(pairs$n, min(crossprod(x$valid)))
      expect_identical(tally$risks, diag(rates))
      expect_equal(pairs$risk, sum(weights * rates %*% weights))
    }
  }
})

test_that("the rows give the tandem risk that the pairs do", {
  set.seed(2)
  x <- noisy_voters(130, runif(7))
  weights <- prop.table(runif(7))
  expect_equal(
    tally_pairs(new_tally(x$votes), weights)$risk,
    mean((x$wrong %*% weights)^2)
  )
})

test_that("results do not depend on the number of threads", {
  set.seed(3)
  x <- noisy_voters(6000, runif(130, 0.1, 0.3), 0.4)
  run <- function(threads) {
    withr::local_options(pacbayes.threads = threads)
    list(
      certify(votes(x$predictions, x$truth, x$valid)),
      certify(votes(x$predictions, x$truth))
    )
  }
  expect_identical(run(1), run(2))
})

test_that("labels of any type are matched by label", {
  set.seed(4)
  x <- noisy_voters(5000, c(0.1, 0.2, 0.3))
  risks <- function(...) tidy(votes(...))$risk
  expected <- colMeans(x$wrong)
  words <- matrix(c("no", "yes")[x$predictions + 1], 5000)
  truth <- factor(c("no", "yes")[x$truth + 1], c("unused", "yes", "no"))
  frame <- data.frame(
    a = factor(words[, 1]), b = factor(words[, 2], c("yes", "no")),
    c = words[, 3]
  )
  expect_equal(risks(words, truth), expected)
  expect_equal(risks(frame, as.character(truth)), expected)
  expect_equal(risks(x$predictions == 1, x$truth == 1), expected)
  expect_equal(risks(2 * x$predictions - 1, 2L * x$truth - 1L), expected)
  expect_equal(risks(100000L * x$predictions, 1e5 * x$truth), expected)
  expect_equal(risks(x$predictions, factor(x$truth, 1:0)), expected)
  expect_equal(risks(frame$b, truth), expected[2])
  sorted <- order(words[, 1])
  late <- c(rep("no", 5000), words[sorted, 1])
  expect_equal(risks(late, c(late[1:5000], words[sorted, 1])), 0)
})

test_that("a missing prediction is an error, and a missing label is dropped", {
  predictions <- cbind(c("a", NA, "b", "b"), c("a", "b", "b", NA))
  expect_message(
    tallied <- votes(predictions, c("a", "b", NA, "b")), "Dropped 1 row"
  )
  expect_equal(tidy(tallied)$risk, c(1, 1) / 3)
  expect_identical(certify(tallied)$n, 3)
  expect_match(printed(certify(tallied)), "1 incomplete row dropped")
})

test_that("shards join into the tally of all their rows", {
  set.seed(5)
  x <- noisy_voters(300, runif(5), 0.6)
  groups <- c(sample(10, 70, replace = TRUE), sample(11:40, 230, TRUE))
  x$valid[1:10, ] <- TRUE
  x$valid <- x$valid[groups, ]
  shards <- split(1:300, rep(1:4, c(70, 58, 64, 108)))
  for (valid in list(NULL, x$valid)) {
    part <- function(i) {
      votes(x$predictions[i, ], x$truth[i], valid[i, ], groups[i])
    }
    expect_identical(do.call(rbind, lapply(shards, part)), part(1:300))
  }
  expect_identical(rbind(NULL, x$votes), x$votes)
  expect_refusal(
    rbind(x$votes, votes(x$predictions[, -1], x$truth)), "same voters"
  )
  expect_refusal(rbind(x$votes, part(1:9)), "groups")
  i <- 71:80
  flipped <- votes(x$predictions[i, ], x$truth[i], !x$valid[i, ], groups[i])
  expect_refusal(rbind(part(1:300), flipped), "whole groups")
  expect_refusal(rbind(x$votes, 1), "pacbayes_votes")
  expect_refusal(rbind(x$votes, x$votes), "twice")
})

test_that("the tally is a tenth of the size of the predictions or less", {
  set.seed(6)
  x <- noisy_voters(5000, runif(50), 0.4)
  expect_lt(object.size(x$votes), object.size(x$predictions) / 10)
  expect_match(printed(x$votes), "50 voters on 5,000 rows")
})

test_that("bad input to votes() is refused", {
  codes <- matrix(1:2, 4, 3)
  expect_refusal(votes(codes, 1:3), "truth")
  expect_refusal(votes(codes / 3, c(1, 2, 1, 2)), "probabilities")
  expect_refusal(votes(codes, c("a", "b", "a", "b")), "no label in common")
  expect_refusal(votes(codes, c(0, 1, 0, 1)), "counts from 0")
  expect_warning(votes(codes, c(1, 5, 1, 5)), "coded differently")
  expect_refusal(votes(codes, codes[, 1], valid = codes), "counts == 0")
  expect_refusal(votes(codes, codes[, 1], valid = codes > NA), "not NA")
  expect_refusal(votes(codes, codes[, 1], groups = c(1, 1, NA, 2)), "groups")
  expect_refusal(votes(codes[0, ], integer()), "no rows")
  expect_refusal(votes(list(1, 2), 1:2), "predictions")
  expect_refusal(votes(1:2000, 1:2000), "too large")
})
