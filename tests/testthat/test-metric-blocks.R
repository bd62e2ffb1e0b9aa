set.seed(1)
loans <- loan_table(200, digits = 1)
is_bad <- loans$loan == "bad"

# The median limit of 101 deals, by loops. `score(rows)` is a block's metric.
plain_blocks <- function(class, score) {
  count <- min(table(class))
  median(replicate(101, {
    block <- ave(seq_along(class), class, FUN = function(i) {
      sample(rep_len(seq_len(count), length(i)))
    })
    scores <- vapply(split(seq_along(class), block), score, 0)
    bound_mean(scores, 0.025, side = "lower")
  }))
}

test_that("the AUC and balanced accuracy agree with a plain deal", {
  auc <- function(rows) {
    chances <- split(loans$.pred_bad[rows], is_bad[rows])
    mean((1 + sign(outer(chances$`TRUE`, chances$`FALSE`, `-`))) / 2)
  }
  certificate <- judge_table(loans, "auc")
  expect_equal(certificate$estimate, auc(1:200))
  expect_lt(abs(certificate$bound - plain_blocks(is_bad, auc)), 0.015)
  grades <- grade_table(200)
  balanced <- function(rows) {
    with(grades[rows, ], mean(tapply(grade == .pred_class, grade, mean)))
  }
  limit <- judge_table(grades, "balanced_accuracy")$bound
  expect_lt(abs(limit - plain_blocks(grades$grade, balanced)), 0.015)
})

# What limit_auc() finds for one model's scores, or for two.
ranked <- function(is_event, ..., delta = 0.05, count = NULL) {
  class <- factor(is_event, c(TRUE, FALSE))
  scores <- lapply(list(...), function(x) list(loss = x, class = class))
  units <- if (!is.null(count)) list(count = count)
  found <- limit_auc(scores, delta, units, NULL, NULL)
  c(limit = found$candidates[[1]], observed = found$observed, n = found$n)
}

test_that("where every deal is the same, the limit is known", {
  # Blocks have 1, 2 and 4 rows of each class. The median deal has half of
  # delta, and by the spread of the levels at most a 500th more.
  for (n in c(40, 400, 800)) {
    is_event <- rep(c(TRUE, FALSE), n)
    level <- (1 - ranked(is_event, 0 + is_event)[["limit"]])^n
    expect_gte(level, 0.025)
    expect_lte(level, 0.025 * 1.002)
  }
  tied <- ranked(is_event[1:80], rep(Inf, 80))
  expect_identical(tied[["observed"]], 0.5)
  perfect <- ranked(c(TRUE, FALSE), c(1, 0), count = c(40, 40))
  expect_equal(tied[["limit"]], (1 + perfect[["limit"]]) / 2)
})

test_that("deep blocks agree with a plain deal and a plain cap", {
  set.seed(2)
  is_event <- rep(c(TRUE, FALSE), each = 800)
  score <- round(stats::rnorm(1600, 2.5 * is_event), 1)
  deals <- replicate(41, simplify = FALSE, {
    blocks <- lapply(split(score, is_event), \(x) split(sample(x), 1:200))
    mapply(function(others, events) {
      mean(1 + sign(outer(others, events, `-`))) / 2
    }, blocks$`FALSE`, blocks$`TRUE`)
  })
  cap <- function(m) {
    blocks <- 200 * stats::pbinom(1:3, 4, m, lower.tail = FALSE)
    (1 + sum(pmin(pmax(blocks / 1.5 - 1, 0), 1))) / 4
  }
  capped_mean <- function(m) sum(pmin(0:4 / 4, cap(m)) * dbinom(0:4, 4, m))
  limit <- 1
  for (pass in 1:4) {
    top <- cap(limit)
    capped <- top * median(vapply(deals, function(x) {
      bound_mean(pmin(x / top, 1), 0.025)
    }, 0))
    limit <- uniroot(function(m) capped_mean(m) - capped, 0:1, tol = 1e-9)$root
  }
  found <- ranked(is_event, score)
  expect_lte(top, 0.5)
  expect_lt(abs(found[["limit"]] - limit), 0.1 * (limit - found[["observed"]]))
})

test_that("only the order of the scores matters, and counts are cases", {
  set.seed(3)
  is_event <- rep(c(TRUE, FALSE), 100)
  score <- sample(c(-Inf, -1, 0, 1e-300, 2, Inf), 200, replace = TRUE)
  other <- stats::rnorm(200)
  count <- sample(0:9, 200, replace = TRUE)
  found <- ranked(is_event, score, other, count = count)
  cases <- rep(1:200, count)
  expect_equal(found, ranked(is_event[cases], rank(score)[cases], other[cases]))
  loss <- function(x) {
    x <- split(rank(x)[cases], is_event[cases])
    mean(1 + sign(outer(x$`FALSE`, x$`TRUE`, `-`))) / 2
  }
  expect_equal(found[["observed"]], (1 + loss(score) - loss(other)) / 2)
  # Against itself, a model differs in no block.
  same <- ranked(is_event, score, score)[["limit"]]
  expect_equal(same, ranked(is_event, rep(0, 200), rep(0, 200))[["limit"]])
})

test_that("capped blocks hold where they are as spread as they can be", {
  # An event is above every other case or below them all, so a block's loss is
  # binomial. The table is summed, and so sorted.
  limits <- vapply(0:300, function(wrong) {
    count <- c(wrong, 300, 300 - wrong)
    ranked(c(TRUE, FALSE, TRUE), 1:3, delta = 0.2, count = count)[["limit"]]
  }, 0)
  expect_lte(worst_failure(limits), 0.2)
  expect_gt(worst_failure(limits), 0.05)
})

test_that("the limit holds on tables that are sorted by score", {
  set.seed(4)
  failed <- replicate(150, {
    is_event <- rep(c(TRUE, FALSE), c(300, 400))
    score <- stats::rnorm(700, 2 * is_event)
    sorted <- order(score)
    limit <- ranked(is_event[sorted], score[sorted], delta = 0.5)[["limit"]]
    limit < stats::pnorm(-sqrt(2))
  })
  expect_lte(mean(failed), 0.5)
  expect_gt(mean(failed), 0.05)
})

test_that("another order of 200 rows barely moves the limit", {
  set.seed(5)
  for (events in c(100, 50, 20)) {
    is_event <- 1:200 <= events
    score <- stats::rnorm(200, 1.5 * is_event)
    widths <- replicate(20, {
      rows <- sample(200)
      found <- ranked(is_event[rows], score[rows])
      found[["limit"]] - found[["observed"]]
    })
    expect_lt(diff(range(widths)), 0.1 * mean(widths))
  }
})

test_that("many rows give a limit near the normal one", {
  # The events' shares of the scores 1 to 3, which the others have reversed.
  shares <- c(0.1, 0.2, 0.7)
  beaten <- cumsum(rev(shares)) - rev(shares) / 2
  auc <- sum(shares * beaten)
  error <- sqrt(2 * sum(shares * (beaten - auc)^2) / 20000)
  found <- ranked(
    rep(c(TRUE, FALSE), each = 3), c(1:3, 3:1),
    count = 20000 * c(shares, shares)
  )
  expect_equal(found[["observed"]], 1 - auc)
  ratio <- (found[["limit"]] - (1 - auc)) / (stats::qnorm(0.95) * error)
  expect_gt(ratio, 1)
  expect_lt(ratio, 1.45)
})

test_that("the direction of the AUC is not read from the rows", {
  right <- judge_table(loans, "auc")$estimate
  loans[3:4] <- loans[4:3]
  expect_equal(judge_table(loans, "auc")$estimate, 1 - right)
  expect_lt(1 - right, 0.5)
  expect_refusal(judge_table(grade_table(50), "auc"), "\"a\", \"b\", and \"c\"")
})

test_that("a small sorted table favours no case, though blocks are uneven", {
  for (sizes in list(c(53, 42), c(24, 21), c(30, 23), c(21, 24))) {
    limits <- vapply(0:sizes[1], function(wrong) {
      count <- c(wrong, sizes[2], sizes[1] - wrong)
      ranked(c(TRUE, FALSE, TRUE), 1:3, count = count)[["limit"]]
    }, 0)
    expect_lte(worst_failure(limits), 0.05)
  }
})
