set.seed(1)
train <- noisy_rows(600)
new <- noisy_rows(2000)
seeded <- function(...) withr::with_seed(2, adaboost(...))

log_loss <- function(chances, y) -mean(log(chances[cbind(seq_along(y), y)]))

# How far the mean probability of the predicted class is above the accuracy.
overconfidence <- function(chances, y) {
  mean(apply(chances, 1, max) - (max.col(chances, "first") == as.integer(y)))
}

noise_rows <- function(n, classes = 2) {
  data.frame(
    matrix(stats::rnorm(4 * n), n),
    id = factor(sample(20, n, TRUE), 1:20), y = factor(rep_len(1:classes, n))
  )
}

test_that("the default holds rows out, stops early and is calibrated", {
  fit <- seeded(y ~ ., train)
  expect_identical(
    fit, seeded(y ~ ., train, 500, 6, 0.5, validation = 0.15, patience = 150)
  )
  expect_identical(fit$stopped, "validation")
  chances <- predict(fit, new, "prob")
  expect_lt(abs(overconfidence(chances, new$y)), 0.05)
  expect_lt(log_loss(chances, new$y), 0.75 * log(2))
  expect_refusal(
    certify(fit, newdata = train[fit$validation$rows, ]), "trained on"
  )
  expect_true(certify(fit, newdata = new, data = train)$is_overlap_checked)
  expect_identical(nrow(autoplot(fit, top = 2)$data), 2L)
})

test_that("rounds that are given are all kept, and calibrated", {
  fit <- seeded(y ~ ., train, rounds = 120, depth = 2)
  plain <- boost_all(y ~ ., train[-fit$validation$rows, ], 120, 2)
  expect_identical(fit_core(fit), fit_core(plain))
  expect_identical(predict(fit, new, "vote"), predict(plain, new, "score"))
  expect_identical(
    predict(fit, new, "prob", 7),
    predict(seeded(y ~ ., train, 7, 2), new, "prob")
  )
  expect_lt(abs(overconfidence(predict(fit, new, "prob"), new$y)), 0.05)
  expect_output(print(fit), "Last round: 120 of 120")
  expect_lt(seeded(y ~ ., train, 120, 2, patience = 3)$rounds, 120)
})

test_that("no rows are held out of pools, few rows or few events", {
  is_plain <- function(...) is.null(adaboost(..., rounds = 2)$validation)
  expect_false(is_plain(y ~ ., train[1:300, ]))
  expect_true(is_plain(y ~ ., train[1:299, ]))
  expect_false(is_plain(y ~ ., train[1:50, ], patience = 5))
  expect_true(is_plain(y ~ ., train, weights = rep(c(1, 0, 0), 200)))
  expect_true(is_plain(y ~ ., train, voters = stump_voters(y ~ ., new)))
  expect_true(is_plain(train$size, 1:600 < 10))
  lone <- transform(train, y = replace(as.character(y), 1, "C"))
  expect_no_warning(fit <- adaboost(y ~ ., lone, 5))
  expect_false(1 %in% fit$validation$rows)
  expect_true(all(predict(fit, new, "prob")[, "C"] > 0))
})

test_that("small data are boosted whole, and calibrated on their folds", {
  small <- train[1:200, ]
  fit <- adaboost(y ~ ., small)
  plain <- adaboost(y ~ ., small, validation = NULL)
  expect_identical(predict(fit, new, "vote"), predict(plain, new, "score"))
  expect_identical(predict(fit, new, "prob", 9), predict(plain, new, "prob", 9))

  # Platt's scaling of the folds' votes, by glm().
  fold <- rank(small$y, ties.method = "first") %% 5
  gap <- function(fit, rows) {
    drop(predict(fit, rows, "vote") %*% c(-1, 1)) / sum(fit$weights)
  }
  for (k in 0:4) {
    part <- boost_all(y ~ ., train[which(fold != k), ], 100, fit$depth)
    small$gap[fold == k] <- gap(part, small[fold == k, ])
  }
  doubt <- 1 / (as.vector(table(small$y)[small$y]) + 2)
  platt <- glm(abs((y == "B") - doubt) ~ gap, quasibinomial, small)
  chances <- predict(fit, new, "prob")
  expect_equal(
    chances[, "B"], predict(platt, list(gap = gap(fit, new)), "response"),
    tolerance = 1e-3, ignore_attr = TRUE
  )
  expect_equal(as.integer(predict(fit, new)), max.col(chances))
  expect_equal(
    boost_errors(fit, new)$error[100], mean(predict(fit, new) != new$y)
  )
  expect_output(print(fit), "Calibrated by cross-validation")

  rare <- replace(noise_rows(2200), "y", factor(seq_len(2200) %% 10 == 0))
  rare$y <- replace(factor(rare$y, c(FALSE, TRUE, "lone")), 1, "lone")
  fit <- adaboost(y ~ ., rare[1:200, ], weights = rep(2:3, 100))
  rest <- rare[-(1:200), ]
  constant <- -0.1 * log(0.1) - 0.9 * log(0.9)
  expect_lt(log_loss(predict(fit, rest, "prob"), rest$y), 1.1 * constant)
})

test_that("copied rows do not make the calibration overconfident", {
  set.seed(3)
  rows <- noise_rows(150)
  other <- noise_rows(1000)
  for (copies in list(rep(1:150, 4), sample(150, replace = TRUE))) {
    chances <- predict(adaboost(y ~ ., rows[copies, ]), other, "prob")
    expect_lt(log_loss(chances, other$y), 1.07 * log(2))
  }
  cells <- data.frame(a = gl(2, 300), y = gl(2, 1, 600))
  expect_equal(adaboost(y ~ a, cells[-1, ], 2)$validation$n, 90)
})

test_that("the depth suits the classes, and gives way to a perfect tree", {
  x <- rep(1:26, 40)
  expect_identical(predict(seeded(x, x), 1:26), factor(1:26))
  grid <- expand.grid(a = 0:1, b = 0:1, c = 0:1)[rep(1:8, 50), ]
  parity <- rowSums(grid) %% 2
  expect_equal(predict(seeded(grid, parity), grid), factor(unname(parity)))
  square <- data.frame(a = stats::runif(100), b = stats::runif(100))
  square$y <- square$a > 0.5 & square$b > 0.5
  expect_identical(adaboost(y ~ ., square, depth = 2)$stopped, "perfect")
  expect_identical(adaboost(y ~ ., square)$depth, 1L)
})

test_that("a first tree that gets the validation rows right is not the last", {
  rows <- data.frame(a = 1:40, y = 1:40 > 20 | 1:40 == 5)
  held <- data.frame(a = c(10.5, 15.5, 30.5, 35.5), y = 1:4 > 2)
  expect_identical(adaboost(y ~ a, rows, 9, 1, validation = held)$rounds, 9L)
})

test_that("no fit without validation rows is overconfident on noise", {
  for (classes in c(2, 4)) {
    other <- noise_rows(1000, classes)
    for (n in c(8, 60, 500)) {
      rows <- noise_rows(n, classes)
      fits <- list(
        boost_all(y ~ ., rows, 50, 2), boost_all(y ~ ., rows, 50, 8),
        boost_all(y ~ ., rows, 50, 3, learning_rate = 3),
        boost_all(y ~ ., rows, 50, 3, weights = stats::rexp(n)^4),
        adaboost(y ~ ., rows, 50, voters = tree_voters(y ~ ., rows, 30))
      )
      losses <- sapply(fits, function(fit) {
        sapply(c(1, 50), \(k) log_loss(predict(fit, other, "prob", k), other$y))
      })
      expect_lt(max(losses), 1.02 * log(classes))
    }
  }
})

test_that("cautious probabilities keep the classes and the ranking", {
  fit <- boost_all(y ~ ., train, 200, 2)
  chances <- predict(fit, new, "prob")
  gap <- drop(predict(fit, new, "score") %*% c(-1, 1))
  expect_gt(overconfidence(stats::plogis(cbind(-gap, gap)), new$y), 0.05)
  expect_lt(overconfidence(chances, new$y), 0.01)
  expect_lt(log_loss(chances, new$y), 0.8 * log(2))
  expect_equal(stats::cor(stats::qlogis(chances[, "B"]), gap), 1)
  expect_identical(augment(fit, new)$.pred_B, chances[, "B"])
  brier <- certify(fit, newdata = new, metric = "brier")
  expect_equal(brier$estimate, mean((chances[, "B"] - (new$y == "B"))^2))
})

test_that("one stump is as sure as Occam's limit on its error", {
  fit <- adaboost(1:40, 1:40 > 20)
  # 40 cuts, two leaves of two classes, and a confidence of 1 - 1 / 40.
  right <- exp(-log(40 * 4 * 40) / 40)
  expect_equal(predict(fit, 1, "prob")[[1]], right)
})

test_that("a saved fit is cautious, and its saved certificate as certified", {
  saved <- readRDS(test_path("fixtures", "saved", "format-6.rds"))
  fit <- saved$objects$adaboost
  gap <- drop(predict(fit, saved$new, "score") %*% c(1, -1))
  chances <- predict(fit, saved$new, "prob")[, 1]
  expect_true(all(abs(chances - 0.5) < abs(stats::plogis(gap) - 0.5)))
  certified <- predict(saved$objects$certificate_auc, saved$new)
  expect_equal(unname(certified[, 1]), stats::plogis(gap))
  expect_identical(predict(fit, saved$new, "prob")[, 1], chances)
})
