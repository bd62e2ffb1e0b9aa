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

test_that("where every deal is the same, the limit is known", {
  count <- sum(is_bad)
  loans[-1] <- list(loans$loan, 0 + is_bad, 1 - is_bad)
  expect_equal(judge_table(loans, "auc")$bound, 0.025^(1 / count))
  loans[3:4] <- 0.5
  tied <- judge_table(loans, "auc")
  expect_identical(tied$estimate, 0.5)
  expect_equal(tied$bound, 0.025^(1 / count) / 2)
})

test_that("the direction of the AUC is not read from the rows", {
  right <- judge_table(loans, "auc")$estimate
  loans[3:4] <- loans[4:3]
  expect_equal(judge_table(loans, "auc")$estimate, 1 - right)
  expect_lt(1 - right, 0.5)
  expect_refusal(judge_table(grade_table(50), "auc"), "\"a\", \"b\", and \"c\"")
})
