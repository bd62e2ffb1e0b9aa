set.seed(1)
x <- noisy_voters(600, c(0.1, 0.15, 0.2), 0.6)
is_event <- x$truth == 1

test_that("a vote's rate is its certificate on the rows of one class", {
  mask <- matrix(runif(1800) < 0.6, 600)
  groups <- sample(150, 600, TRUE)
  rates <- list(sensitivity = is_event, specificity = !is_event)
  designs <- list(list(), list(valid = mask), list(groups = groups))
  settings <- list(list(), list(posterior = "tandem"), list(target = "best"))
  for (rate in names(rates)) for (design in designs) for (setting in settings) {
    judged <- function(rows, ...) {
      parts <- lapply(c(list(x$predictions, x$truth), design), slice_rows, rows)
      do.call(certify, c(list(do.call(votes, parts), ...), setting))
    }
    certificate <- judged(1:600, metric = metric(rate, 1))
    plain <- judged(rates[[rate]])
    expect_equal(certificate$bound, 1 - plain$bound)
    expect_identical(certificate$n, plain$n)
  }
})

test_that("labels come back from their bits, for any number of classes", {
  for (count in c(1:5, 9, 256, 257)) {
    truth <- factor(sample(count, 70, TRUE), seq_len(count))
    expect_identical(true_labels(suppressWarnings(votes(truth, truth))), truth)
  }
})

test_that("shards keep their labels, which older votes lack", {
  part <- function(rows) votes(x$predictions[rows, ], x$truth[rows])
  finds <- function(votes) certify(votes, metric = metric("recall", 1))$bound
  joined <- rbind(part(1:100), part(101:600))
  expect_identical(finds(joined), finds(part(TRUE)))
  old <- readRDS(test_path("fixtures", "saved", "format-1.rds"))$objects
  high <- metric("recall", "high")
  expect_refusal(certify(old$votes, metric = high), "Make it again")
  expect_refusal(certify(old$cross_vote, metric = high), "Make it again")
})

test_that("with many classes, any wrong label counts against specificity", {
  truth <- sample(c("a", "b", "c"), 300, TRUE)
  labels <- replace(truth, which(truth == "b")[1:20], "c")
  certificate <- certify(
    votes(labels, truth), metric = metric("specificity", "a")
  )
  others <- sum(truth != "a")
  expect_equal(certificate$bound, lower_limit(others - 20, others))
  expect_identical(certificate$estimate, NA_real_)
  expect_match(printed(certificate), "Any wrong label")
})

test_that("a class too rare for some voter gives the trivial limit", {
  rare <- replace(numeric(600), 1, 1)
  masked <- votes(x$predictions, rare, outer(1:600 %% 3, 0:2, `==`))
  absent <- votes(x$predictions, factor(numeric(600), 0:1))
  for (tallied in list(masked, absent)) {
    expect_warning(
      certificate <- certify(tallied, metric = metric("recall", 1)),
      "no estimate"
    )
    expect_identical(certificate$bound, 0)
    expect_match(printed(certificate), "says nothing")
  }
})

test_that("folds and bags give both rates, and refuse other metrics", {
  skip_if_not_installed("ranger")
  rows <- model_rows_of(900)
  new <- model_rows_of(3000)
  crossed <- cross_vote(y ~ a + b + g, rows, rounds = 10)
  forest <- ranger::ranger(
    y ~ a + b + g, rows,
    num.trees = 25, keep.inbag = TRUE, num.threads = 1
  )
  for (fit in list(crossed, forest)) {
    judged <- function(metric) certify(fit, data = rows, metric = metric)
    finds <- judged(metric("sensitivity", "yes"))
    expect_equal(finds$bound, judged(metric("specificity", "no"))$bound)
    expect_gt(finds$bound, 0.2)
    expect_lt(finds$bound, mean(predict(finds, new[new$y == "yes", ]) == "yes"))
    expect_equal(judged("accuracy")$bound, 1 - judged("error")$bound)
    others <- list(
      "auc", "brier", "balanced_accuracy", metric("precision", "yes"),
      metric("recall", "yes", 0.3)
    )
    for (metric in others) expect_refusal(judged(metric), "needs `newdata`")
  }
  expect_equal(certify(forest, data = rows)$estimate, forest$prediction.error)
  expect_equal(certify(crossed)$estimate, crossed$error)
  expect_refusal(certify(x$votes, metric = "brier"), "`newdata`")
})
