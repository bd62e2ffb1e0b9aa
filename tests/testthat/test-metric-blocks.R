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
  for (n in c(40, 100, 400)) {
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

test_that("the direction of the AUC is not read from the rows", {
  right <- judge_table(loans, "auc")$estimate
  loans[3:4] <- loans[4:3]
  expect_equal(judge_table(loans, "auc")$estimate, 1 - right)
  expect_lt(1 - right, 0.5)
  expect_refusal(judge_table(grade_table(50), "auc"), "\"a\", \"b\", and \"c\"")
})
