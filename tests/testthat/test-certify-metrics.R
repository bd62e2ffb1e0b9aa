set.seed(1)
loans <- loan_table(400)
loans$region <- sample(c("north", "south"), 400, TRUE)
limits <- function(table = loans, ...) {
  certify_metrics(table, truth = "loan", ...)
}
metrics <- list("accuracy", "brier", metric("recall", "bad", 0.2))

test_that("each limit is the certificate at an equal share of delta", {
  table <- limits(metrics = metrics, by = "region", tries = 2)
  expect_named(table, c("subgroup", "metric", "estimate", "bound", "side", "n"))
  expect_identical(table$subgroup, rep(c("north", "south"), each = 3))
  expected <- Map(function(region, metric) {
    rows <- loans[loans$region == region, ]
    as.data.frame(certify(rows, truth = "loan", metric = metric, tries = 12))
  }, table$subgroup, metrics)
  expect_equal(c(table)[-1], c(do.call(rbind, expected))[1:5])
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
  expect_identical(unlist(table[3, 3:4]), c(estimate = NA, bound = 0))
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

test_that("only rows that were made together are said to hold together", {
  table <- limits(metrics = metrics)
  expect_match(printed(table[2:3, ]), "hold together")
  for (other in list(rbind(table, limits()), table[1:3])) {
    expect_false(grepl("hold together", printed(other)))
    expect_refusal(autoplot(other), "`object`")
  }
})
