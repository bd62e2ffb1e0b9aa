set.seed(1)
loans <- loan_table(400)
loans$region <- sample(c("north", "south"), 400, TRUE)
limits <- function(table = loans, ...) {
  certify_metrics(table, truth = "loan", ...)
}
metrics <- list("accuracy", "brier", metric("recall", "bad", 0.2))

test_that("each limit is the certificate at an equal share of delta", {
  table <- limits(metrics = metrics, by = "region", tries = 2)
  expect_identical(table$subgroup, rep(c("north", "south"), each = 3))
  expected <- Map(function(region, metric) {
    rows <- loans[loans$region == region, ]
    as.data.frame(certify(rows, truth = "loan", metric = metric, tries = 12))
  }, table$subgroup, metrics)
  expected <- c(do.call(rbind, expected))[1:5]
  expect_equal(table[names(expected)], expected)
  expect_equal(
    limits(metrics = c("error", "brier"))$bound[2],
    certify(loans, truth = "loan", metric = "brier", delta = 0.025)$bound
  )
  expect_identical(limits()$metric, "error")
})

test_that("a model's table is that of its predictions, with a baseline too", {
  train <- model_rows_of(200)
  test <- model_rows_of(200)
  fit <- adaboost(y ~ a + b, train, 10)
  other <- glm(y ~ a, binomial, train)
  table <- certify_metrics(
    fit,
    newdata = test, metrics = c("error", "brier"), baseline = other, rounds = 4
  )
  single <- function(metric) {
    certify(
      fit,
      newdata = test, metric = metric, baseline = other, rounds = 4, tries = 2
    )$bound
  }
  expect_equal(table$bound, c(single("error"), single("brier")))
  expect_match(printed(table), "less the baseline's")
  expect_refusal(certify_metrics(fit, newdata = train), "trained on")
  expect_refusal(certify_metrics(fit, data = train), "`newdata` is needed")
  expect_refusal(certify_metrics(fit, newdata = test, metric2 = 1), "`metric2`")
})

test_that("rows are labelled by name, or by what tells them apart", {
  table <- limits(metrics = list(
    metric("recall", "bad"), metric("recall", "good"), overall = "accuracy"
  ))
  expect_identical(
    table$metric, c("recall (\"bad\")", "recall (\"good\")", "overall")
  )
})

test_that("small and missing subgroups keep their row", {
  loans$region[which(loans$loan == "good")[1:3]] <- NA
  expect_warning(
    table <- limits(loans, metrics = metric("recall", "bad"), by = "region"),
    "no estimate in the subgroup \"\\(missing\\)\""
  )
  expect_identical(c(table$estimate[3], table$bound[3]), c(NA, 0))
  prices <- price_table(110)
  expect_warning(
    table <- certify_metrics(prices, truth = "price", by = 1:110 > 100),
    "at least 36 rows"
  )
  expect_identical(is.finite(table$bound), c(TRUE, FALSE))
  expect_draws(autoplot(table))
  expect_refusal(limits(by = ".pred_bad"), "cut")
  expect_refusal(limits(by = "regoin"), "`by`")
})

test_that("a subgroup of clustered rows is a ratio over the groups", {
  groups <- sample(60, 400, TRUE)
  is_north <- loans$region == "north"
  means <- function(x) as.vector(tapply(x, groups, mean))
  wrong <- means(is_north & loans$loan != loans$.pred_class)
  expect_equal(
    limits(by = "region", groups = groups)$bound[1],
    race_limit(wrong, 0.025, means(is_north))
  )
})

test_that("some of the limits are a certificate too", {
  table <- limits(metrics = metrics)
  expect_identical(nrow(table), 3L)
  expect_match(printed(table[2:3, ]), "hold together")
  expect_identical(head(table, 2)$bound, table$bound[1:2])
  expect_match(format(table[table$metric == "brier", ]), "95% .* Brier score")
  expect_identical(table[, "bound"], table$bound)
  expect_identical(nrow(table[FALSE, ]), 0L)
})

test_that("a setting of the verb goes to each metric that takes it", {
  own <- list(
    metric("recall", "bad", 0.2), metric("precision", "good", 0.2),
    metric("log_loss", "bad", cap = 3)
  )
  given <- limits(
    metrics = list("recall", metric("precision", "good"), "log_loss"),
    event = "bad", threshold = 0.2, cap = 3
  )
  expect_identical(given, limits(metrics = own))
  expect_refusal(limits(metrics = "brier", cap = 3), "`cap` goes with")
  expect_refusal(limits(metrics = own[1], event = "good"), "`event` goes with")
})

test_that("a table predicts the labels that it judged, if they are one kind", {
  cut <- limits(metrics = list("brier", metric("recall", "bad", 0.2)))
  expect_identical(predict(cut, loans) == "bad", loans$.pred_bad >= 0.2)
  plain <- limits(metrics = c("auc", "error"))
  expect_identical(predict(plain, loans), loans$.pred_class)
  expect_refusal(predict(limits(metrics = metrics), loans), "one predictor")
})
