set.seed(1)
draw <- function(n) {
  x <- rnorm(n)
  p <- plogis(2 * x - 1)
  data.frame(
    y = ifelse(runif(n) < p, "bad", "good"), .pred_bad = p, .pred_good = 1 - p,
    g = ifelse(x + 3 * rnorm(n) > 0, "a", "b")
  )
}
pilot <- draw(500)
judge <- function(rows, ...) certify_metrics(rows, truth = "y", ...)
needed <- function(...) suppressMessages(rows_needed(...))

test_that("a rate's pilot needs what its observed error would, in all rows", {
  error <- judge(pilot, metrics = "error")
  expect_message(rows_needed(error, 0.25), "an estimate.* pilot's 500")
  expect_identical(needed(error, 0.25), rows_needed(error$estimate, 0.25))
  expect_identical(
    needed(error, 0.25, delta = 0.01, power = 0.9),
    rows_needed(error$estimate, 0.25, 0.01, 0.9)
  )
  rates <- judge(
    pilot,
    metrics = c("recall", "accuracy"), event = "bad", side = "both", tries = 2
  )
  errors <- c(1 - rates$estimate[1], rates$estimate[2])
  expect_equal(
    needed(rates, c(0.55, 0.85)),
    ceiling(500 / rates$n * rows_needed(errors, c(0.45, 0.85), 0.05 / 8))
  )
  perfect <- data.frame(y = c("a", "b"), .pred_class = c("a", "b"), n = 25)
  expect_identical(
    needed(judge(perfect, metrics = "error", counts = "n"), 0.01), 299
  )
})

test_that("so many rows reach the target, and a quarter of them do not", {
  for (case in list(
    list(metrics = "auc"), list(metrics = "brier"),
    list(metrics = "f1", event = "bad"),
    list(metrics = "selection_rate", event = "bad", by = "g", reference = "a")
  )) {
    found <- function(rows) do.call(judge, c(list(rows), case))
    reach <- function(x) abs(x$bound - x$estimate)
    first <- found(pilot)
    n <- needed(first, (first$estimate + first$bound) / 2)
    # A power of 0.8 asks for a margin of about half the limit's own.
    expect_lt(reach(found(draw(n))), reach(first) / 2 / 1.25)
    expect_gt(reach(found(draw(n %/% 4))), reach(first) / 2 / 1.25)
  }
  prices <- data.frame(y = rnorm(400), .pred = 0)
  quantile <- certify(prices, truth = "y")
  n <- needed(quantile, quantile$estimate + 0.05)
  more <- certify(data.frame(y = rnorm(n), .pred = 0), truth = "y")
  expect_lt(more$bound - more$estimate, 0.05)
  expect_gt(more$bound - more$estimate, 0.01)
})

test_that("a pilot that cannot tell is refused", {
  auc <- judge(pilot, metrics = "auc")
  expect_refusal(rows_needed(auc, 0.99), "between the pilot's estimate of auc")
  expect_refusal(rows_needed(auc, -1), "and 0")
  expect_refusal(rows_needed(auc, c(0.7, 0.8)), "one for each limit")
  expect_refusal(rows_needed(auc), "`bound`")
  tiny <- certify_calibration(pilot, truth = "y", event = "bad", breaks = 1e-3)
  expect_refusal(rows_needed(tiny, 0.5), "too few rows .* event_rate in")
  rows <- data.frame(x = rnorm(90), y = gl(2, 45))
  voted <- certify(cross_vote(y ~ x, rows, rounds = 2))
  expect_refusal(rows_needed(voted, 0.9), "single model on new rows")
})

test_that("a loose target gets enough rows for a limit to reach it", {
  prices <- data.frame(y = rnorm(1000), .pred = 0)
  expect_identical(needed(certify(prices, truth = "y"), 100), 1000)
  rows <- draw(5000)
  rival <- rows
  rival[1:5, 2:3] <- rival[1:5, 3:2]
  compare <- \(i) judge(rows[i, ], metrics = "error", baseline = rival[i, ])
  expect_lt(compare(5 + seq_len(needed(compare(1:5000), 0.02)))$bound, 0.02)
  rows[1:500, 2:3] <- NA
  gapped <- judge(rows, metrics = "selection_rate", event = "bad")
  expect_refusal(rows_needed(gapped, 0.4), "keep its two limits apart")
})
