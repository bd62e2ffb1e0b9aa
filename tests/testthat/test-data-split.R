for (package in c("rsample", "tune", "workflows", "yardstick")) {
  skip_if_not_installed(package)
}

set.seed(1)
rows <- data.frame(id = rep(1:100, each = 6), x = rnorm(600))
rows$y <- factor(rows$x + rnorm(600) > 0.3)
flow <- workflows::workflow(y ~ x, parsnip::logistic_reg())

finished <- function(split, model = flow) {
  tune::last_fit(
    model, split,
    metrics = yardstick::metric_set(yardstick::accuracy)
  )
}

on_split <- function(split, ...) {
  fit <- glm(y ~ x, binomial, rsample::training(split))
  certify(fit, newdata = split, ...)
}

test_that("a split's strata are read from it", {
  split <- rsample::initial_split(rows, strata = y)
  found <- certify(finished(split))
  expect_identical(found$method, "stratified")
  expect_identical(found$bound, on_split(split)$bound)
  expect_true(found$is_overlap_checked)
  plain <- on_split(rsample::initial_split(rows))
  expect_equal(plain$bound, bound_test_set(round(150 * plain$estimate), 150))
  expect_no_match(plain$assumptions, "stratified")
  binned <- on_split(rsample::initial_split(rows, strata = x, breaks = 3))
  expect_match(binned$assumptions, "stratified on \"x\"", all = FALSE)
  three <- rsample::initial_validation_split(rows, strata = y)
  expect_identical(on_split(three)$method, "stratified")
  last <- certify(finished(three))
  expect_match(last$assumptions, "stratified on", all = FALSE)
})

test_that("a split's groups are the units", {
  splits <- list(
    rsample::group_initial_split(rows, id),
    rsample::group_initial_validation_split(rows, id)
  )
  for (split in splits) {
    test <- rsample::testing(split)
    last <- finished(split)
    is_wrong <- last$.predictions[[1]]$.pred_class != test$y
    errors <- tapply(is_wrong, test$id, mean)
    expect_equal(certify(last)$bound, bound_mean(errors))
    expect_match(format(on_split(split)), "new group")
  }
  expect_refusal(certify(last, metric = "auc"), "clustered rows")
  test <- rsample::testing(splits[[1]])
  expect_refusal(certify(finished(splits[[1]]), newdata = test), "`groups`")
  rows$site <- rows$id %% 2 == 0
  both <- on_split(rsample::group_initial_split(rows, id, strata = site))
  expect_identical(c(both$method, both$limits$unit), c("stratified", "group"))
})

test_that("a split by time is refused", {
  splits <- list(
    rsample::initial_time_split(rows),
    rsample::initial_validation_time_split(rows)
  )
  for (split in splits) {
    expect_refusal(certify(finished(split)), "risk_monitor")
    expect_refusal(on_split(split), "ordered in time")
  }
  joined <- rsample::make_splits(rows[1:400, ], rows[401:600, ])
  expect_identical(on_split(joined)$n, 200)
})

test_that("frequency weights count, in a last fit and in a table", {
  weights <- ifelse(xor(rows$x > 0.3, rows$y == "TRUE"), 6L, 1L)
  rows$w <- hardhat::frequency_weights(weights)
  split <- rsample::initial_split(rows)
  last <- finished(split, workflows::add_case_weights(flow, w))
  found <- certify(last)
  expect_equal(found$estimate, 1 - last$.metrics[[1]]$.estimate)
  expect_match(format(found), "weighted by \"w\" up to 6")
  table <- generics::augment(last$.workflow[[1]], rsample::testing(split))
  mass <- unclass(table$w) / 6
  is_wrong <- table$.pred_class != table$y
  expect_equal(found$bound, race_limit(mass * is_wrong, b = mass))
  expect_equal(
    certify(table, truth = y)$bound,
    bound_test_set(sum(table$w[is_wrong] |> unclass()), sum(unclass(table$w)))
  )
})

test_that("strata are counted as they were split, not as the model saw them", {
  rows$y <- factor(rows$x + rnorm(600) > 1.3)
  split <- rsample::initial_split(rows, strata = y)
  train <- rsample::training(split)
  test <- rsample::testing(split)
  more <- train[c(seq_len(nrow(train)), rep(which(train$y == "TRUE"), 4)), ]
  fit <- glm(y ~ x, binomial, more)
  precision <- function(...) {
    certify(fit, metric = "precision", event = "TRUE", ...)
  }
  found <- precision(newdata = split)
  expect_lt(found$bound, found$estimate)
  expect_identical(precision(newdata = split, data = more)$bound, found$bound)
  expect_identical(precision(newdata = test, data = train)$bound, found$bound)
  coded <- precision(newdata = split, truth = test$y)
  expect_identical(coded$bound, found$bound)
  expect_refusal(precision(newdata = test, strata = y), "before any")
})

test_that("rows that were split whole are not counted as their cases", {
  rows$n <- rpois(600, 50)
  split <- rsample::initial_split(rows)
  expect_refusal(on_split(split, counts = n), "as `weights`")
  rows$n <- hardhat::frequency_weights(rows$n)
  rows$.pred_class <- factor(rows$x > 0.3)
  found <- certify(rows[1:200, ], truth = y, data = rows[201:600, 2:4])
  expect_identical(found$n, 200)
  summed <- certify(rows[1:200, ], truth = y)
  expect_match(summed$assumptions, "one by one", all = FALSE)
})
