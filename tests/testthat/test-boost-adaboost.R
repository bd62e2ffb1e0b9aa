test_that("rounds, weights and predictions equal those of plain R", {
  set.seed(1)
  for (classes in c(2, 4)) {
    for (depth in 1:3) {
      new <- noisy_rows(200, classes, missing = 0.1)
      expect_plain_fit(noisy_rows(60, classes), new, depth)
      expect_plain_fit(
        noisy_rows(60, classes, missing = 0.15), new, depth,
        rate = 0.6, w = stats::rexp(60)
      )
    }
  }
})

test_that("the first tree is the one that rpart grows", {
  skip_if_not_installed("rpart")
  set.seed(2)
  data <- noisy_rows(600)
  w <- stats::rexp(600)
  theirs <- rpart::rpart(
    y ~ ., data, w,
    maxdepth = 3, cp = -1, minsplit = 2, minbucket = 1, xval = 0
  )
  ours <- boost_all(y ~ ., data, rounds = 1, depth = 3, weights = w)
  expect_equal(predict(ours, data), unname(predict(theirs, data, "class")))
})

test_that("weights stay right over many rounds and many blocks of rows", {
  set.seed(3)
  data <- noisy_rows(30000, 3, missing = 0.05)
  fit <- boost_all(y ~ ., data, 40, 3)
  wrong <- voter_predictions(fit, data) != as.integer(data$y)
  w <- rep(1, nrow(data))
  errors <- numeric(40)
  for (round in 1:40) {
    errors[round] <- sum(w[wrong[, round]]) / sum(w)
    if (round == 40) last <- boost_all(y ~ ., data, 1, 3, weights = w)
    w <- w * exp(fit$weights[round] * wrong[, round])
  }
  expect_equal(fit$errors, errors, tolerance = 1e-10)
  expect_equal(last$errors, errors[40], tolerance = 1e-10)
})

test_that("a separable column takes one stump with a finite weight", {
  fit <- adaboost(x = 1:10, y = 1:10 > 4)
  expect_identical(fit$trees$threshold, c(4.5, NA, NA))
  expect_equal(fit$weights, log(1e10))
  expect_identical(fit$posterior, 1)
  expect_identical(predict(fit, c(4.5, 4.6)), factor(c(FALSE, TRUE)))
  expect_output(print(fit), "1 round .*no mistake")
})

test_that("a perfect tree in a later round decides the vote", {
  data <- data.frame(x = 1:8, y = c(0, 0, 0, 1, 0, 1, 1, 0))
  data <- data[rep(1:8, c(5, 5, 5, 1, 1, 5, 5, 1)), ]
  fit <- adaboost(y ~ x, data, depth = 3)
  expect_gt(fit$rounds, 1)
  expect_identical(fit$stopped, "perfect")
  expect_gt(fit$posterior[fit$rounds], 0.5)
})

test_that("a large learning rate gives no NaN", {
  pool <- withr::with_seed(1, tree_voters(Species ~ ., iris, 20, depth = 1))
  for (rate in c(3, 100)) {
    for (voters in list(NULL, pool)) {
      fit <- adaboost(Species ~ ., iris, 1000, 3, rate, voters)
      expect_true(all(is.finite(fit$weights)))
      expect_equal(sum(fit$posterior), 1)
      expect_equal(rowSums(predict(fit, iris, "prob")), rep(1, 150))
    }
  }
})

test_that("a threshold separates two adjacent doubles", {
  big <- .Machine$double.xmax
  pairs <- list(
    1 + c(0, 1) * 2^-52, 1 + c(1, 2) * 2^-52, c(0, 5e-324), c(-5e-324, 0),
    c(-big, big), big * c(1 - 2^-53, 1)
  )
  for (x in pairs) {
    expect_identical(predict(adaboost(x, c("a", "b")), x), factor(c("a", "b")))
  }
})

test_that("with ten classes the predicted one is the most probable", {
  set.seed(4)
  data <- noisy_rows(500, 10)
  fit <- adaboost(y ~ ., data, rounds = 30, validation = 0.2)
  prob <- predict(fit, data, "prob")
  odds <- exp(predict(fit, data, "score"))
  expect_equal(prob, odds / rowSums(odds))
  expect_identical(
    as.character(predict(fit, data)), colnames(prob)[apply(prob, 1, which.max)]
  )
})

test_that("boosting stops at chance, with an error in the first round", {
  xor <- data.frame(a = c(0, 0, 1, 1), b = c(0, 1, 0, 1), y = c(0, 1, 1, 0))
  expect_refusal(adaboost(y ~ ., xor, depth = 1), "chance")
  expect_refusal(adaboost(rep(1, 6), rep(1:3, 2)), "chance")
  expect_equal(predict(adaboost(y ~ ., xor, depth = 2), xor), factor(xor$y))
  fit <- adaboost(rep(1, 4), c(0, 1, 1, 1))
  expect_identical(fit$stopped, "chance")
  expect_equal(fit$weights, log(3))
  expect_identical(fit$trees$label, 2L)
})

test_that("whole case weights act as repeated rows, and 0 as no row", {
  set.seed(5)
  data <- noisy_rows(100, 3, missing = 0.1)
  times <- sample(0:3, 100, TRUE)
  repeated <- fit_core(adaboost(y ~ ., data[rep(1:100, times), ], 10))
  expect_equal(fit_core(adaboost(y ~ ., data, 10, weights = times)), repeated)
  data$k <- times * 1e300
  expect_equal(fit_core(adaboost(y ~ . - k, data, 10, weights = k)), repeated)
  data$y[times == 0] <- NA
  expect_message(fit <- adaboost(y ~ . - k, data, 10, weights = k), "Dropped")
  expect_equal(fit_core(fit), repeated)
})

test_that("factors split by any subset, however many levels they have", {
  set.seed(6)
  for (count in c(7, 8, 255, 256, 3000)) {
    x <- factor(paste0("level", sample(rep(seq_len(count), 3))))
    x[x == levels(x)[1]] <- NA
    y <- factor(x %in% c(NA, sample(levels(x), count / 2)))
    data <- data.frame(noise = stats::runif(3 * count), x)
    expect_identical(predict(boost_all(data, y, 1, depth = 1), data), y)
  }
})

test_that("missing values go the way that was learned", {
  x <- c(1:6, NA, NA)
  for (y in list(x %in% c(1:2, NA), x %in% c(5:6, NA), is.na(x))) {
    expect_identical(predict(adaboost(x, y, 1, depth = 1), x), factor(y))
  }
  expect_equal(as.character(predict(adaboost(1:9, 1:9 > 2), NA)), "TRUE")
  expect_equal(as.character(predict(adaboost(1:9, 1:9 > 7), NA)), "FALSE")
})

test_that("columns with many values are binned as documented", {
  plain_bins <- function(values) {
    runs <- rle(sort(values))
    cuts <- NULL
    left <- length(values)
    held <- 0
    for (i in seq_along(runs$values)) {
      bins <- 255 - length(cuts)
      if (held > 0 && bins > 1 && max(held, runs$lengths[i]) >= left / bins) {
        cuts <- c(cuts, mean(runs$values[i - 1:0]))
        left <- left - held
        held <- 0
      }
      held <- held + runs$lengths[i]
    }
    cuts
  }
  set.seed(7)
  for (n in c(2000, 50000)) {
    x <- stats::rnorm(n) * (stats::runif(n) < 0.4)
    rows <- 1 + floor(n * ((0:19999 * (sqrt(5) - 1) / 2) %% 1))
    cuts <- plain_bins(if (n > 20000) c(unique(x)[1:256], x[rows]) else x)
    expect_gt(length(cuts), 200)
    for (cut in cuts[c(1, 60, 150, length(cuts))]) {
      expect_equal(boost_all(x, x > cut)$trees$threshold, c(cut, NA, NA))
    }
  }
})

test_that("threads change nothing, in this process or a forked one", {
  set.seed(8)
  x <- matrix(stats::rnorm(40000 * 15), ncol = 15)
  y <- rowSums(x[, 1:3]^2) %/% 2 %% 3
  one <- boost_all(x, y, rounds = 15, threads = 1)
  expect_identical(boost_all(x, y, rounds = 15, threads = 2), one)
  expect_identical(
    predict(one, x, "score", threads = 2), predict(one, x, "score", threads = 1)
  )
  skip_on_os("windows")
  child <- parallel::mcparallel(boost_all(x, y, rounds = 15, threads = 2))
  expect_identical(parallel::mccollect(child)[[1]], one)
})

test_that("a fit does not grow with the rows, and survives saving", {
  fit_rows <- function(n) {
    data <- data.frame(x = stats::runif(n), y = stats::runif(n) < 0.5)
    boost_all(y ~ sqrt(x), data, rounds = 5, depth = 3)
  }
  set.seed(9)
  small <- fit_rows(1000)
  large <- serialize(fit_rows(100000), NULL)
  expect_lt(length(large), 1.2 * length(serialize(small, NULL)))
  new <- data.frame(x = 0:10 / 10)
  expect_identical(
    predict(unserialize(serialize(small, NULL)), new), predict(small, new)
  )
})

test_that("bad arguments are refused by name", {
  fit_iris <- function(...) adaboost(Species ~ ., iris, ...)
  expect_refusal(fit_iris(rounds = 0), "rounds")
  expect_refusal(fit_iris(rounds = 1e9), "rounds.*limit")
  expect_refusal(fit_iris(depth = 2.5), "depth")
  expect_refusal(fit_iris(depth = 31), "depth.*limit")
  expect_refusal(fit_iris(learning_rate = 0), "learning_rate")
  expect_refusal(fit_iris(weights = 1:3), "weights")
  expect_refusal(fit_iris(weights = rep(-1, 150)), "weights")
  expect_refusal(fit_iris(weights = nowhere), "weights")
  expect_refusal(fit_iris(voters = list()), "voters")
  expect_refusal(fit_iris(threads = NA), "threads")
  expect_refusal(fit_iris(mfinal = 10), "mfinal")
  expect_refusal(adaboost(Species ~ .), "data")
  expect_refusal(adaboost(iris, Species ~ .), "before")
  expect_refusal(adaboost("Species ~ .", iris), "formula")
  expect_refusal(adaboost(Species ~ 1, iris), "predictor")
  expect_refusal(adaboost(am ~ wt + offset(hp), mtcars), "offset")
})
