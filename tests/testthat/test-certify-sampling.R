set.seed(1)
loans <- loan_table(300, digits = 1)
loans$region <- sample(c("north", "south"), 300, TRUE)
is_bad <- loans$loan == "bad"
is_wrong <- loans$loan != loans$.pred_class

judge <- function(table, ...) certify(table, truth = names(table)[1], ...)

test_that("counts give the limits of the table written out in full", {
  loans$n <- rpois(300, 2)
  full <- loans[rep(1:300, loans$n), ]
  limits <- function(table, ...) {
    metrics <- c("error", "f1", "brier", "auc", "balanced_accuracy", "recall")
    tidy(certify_metrics(
      table,
      truth = "loan", metrics = metrics, event = "bad", by = "region", ...
    ))
  }
  expect_equal(limits(loans, counts = n), limits(full))
  pick <- function(table, ...) {
    certify_threshold(
      table,
      truth = "loan", event = "bad", sensitivity = 0.7, ...
    )[c("threshold", "bounds", "estimates")]
  }
  expect_equal(pick(loans, counts = n), pick(full))
  id <- rep(1:100, 3)
  expect_equal(
    judge(loans, counts = n, groups = id)$bound,
    judge(full, groups = rep(id, loans$n))$bound
  )
  prices <- cbind(price_table(100), n = 1:4)
  errors <- sort(rep(abs(prices$price - prices$.pred), prices$n))
  expect_identical(
    judge(prices, counts = n)$bound, errors[qbinom(0.95, 250, 0.9) + 1]
  )
  loans$n <- 1e9
  expect_equal(judge(loans, counts = n)$bound, mean(is_wrong), tolerance = 1e-4)
  auc <- judge(loans, counts = n, metric = "auc")
  least <- 1e9 * min(table(loans[[1]]))
  expect_equal(auc$estimate, judge(loans, metric = "auc")$estimate)
  expect_equal(
    least * kl_bernoulli(auc$estimate, auc$bound), log(20),
    tolerance = 1e-4
  )
  expect_refusal(judge(loans, counts = .pred_bad), "whole number")
})

test_that("weights multiply both means of the ratio", {
  loans$w <- ifelse(loans$region == "north", 4, 1)
  found <- judge(loans[1:60, ], weights = w, max_weight = 5)
  mass <- loans$w[1:60] / 5
  expect_equal(found$bound, race_limit(mass * is_wrong[1:60], b = mass))
  expect_equal(found$estimate, weighted.mean(is_wrong[1:60], mass))
  expect_match(format(found), "with the rows weighted by \"w\"")
  unnamed <- judge(loans[1:60, ], weights = 5 * mass, max_weight = 5)
  expect_identical(unnamed$bound, found$bound)
  weigh <- function(...) judge(loans, weights = w, ...)
  expect_refusal(weigh(), "`max_weight` is missing")
  expect_refusal(weigh(max_weight = 3), "at least every weight")
  expect_refusal(weigh(max_weight = 4, metric = "auc"), "weighted rows")
  expect_refusal(weigh(max_weight = 4, counts = w), "Multiply")
  expect_refusal(weigh(max_weight = 4, prevalence = c(bad = 0.1)), "alone")
  expect_refusal(judge(loans, max_weight = 4), "goes with `weights`")
})

test_that("a prevalence sets the mix of the classes", {
  rates <- tapply(is_wrong, loans$loan, mean)
  found <- judge(loans, prevalence = c(bad = 0.02))
  expect_equal(found$estimate, sum(c(0.02, 0.98) * rates))
  expect_match(format(found), "2% are \"bad\", 98% are \"good\"")
  own <- bound_test_set(tapply(is_wrong, loans$loan, sum), table(loans$loan))
  expect_gt(found$bound, sum(c(0.02, 0.98) * c(rates[1], own[2])) - 0.002)
  expect_lt(found$bound, sum(c(0.02, 0.98) * own) + 0.002)
  rare <- function(type, ...) judge(loans, metric = type, event = "bad", ...)
  found <- rare("precision", prevalence = c(good = 0.98, bad = 0.02))
  calls <- c(0.02 * (1 - rates[[1]]), 0.98 * rates[[2]])
  expect_equal(found$estimate, calls[1] / sum(calls))
  expect_lt(found$bound, found$estimate)
  expect_gt(found$bound, found$estimate / 2)
  for (metric in c("recall", "specificity", "auc", "balanced_accuracy")) {
    expect_identical(
      rare(metric, prevalence = c(bad = 0.02))$bound, rare(metric)$bound
    )
  }
  for (odd in list(0.1, c(Bad = 0.1), c(bad = 0.5, good = 0.6))) {
    expect_refusal(judge(loans, prevalence = odd), "Each needs rows")
  }
  expect_refusal(judge(price_table(50), prevalence = c(a = 1)), "for classes")

  grades <- grade_table(600)
  shares <- c(a = 0.7, b = 0.2, c = 0.1)
  rates <- tapply(grades$grade != grades$.pred_class, grades$grade, mean)
  found <- judge(grades, prevalence = shares)
  expect_equal(found$estimate, sum(shares * rates))
  expect_lt(abs(found$bound - found$estimate - 0.1), 0.05)
  auc <- function(rows, ...) {
    judge(grades[rows, ], metric = "auc", event = "a", ...)$estimate
  }
  each <- c(auc(grades$grade != "c"), auc(grades$grade != "b")) |>
    suppressWarnings()
  expect_equal(auc(TRUE, prevalence = shares), sum(each * 2:1 / 3))
})

test_that("a fit with case weights is said to be judged without them", {
  rows <- data.frame(x = rnorm(200), y = rbinom(200, 1, 0.5), w = 1:2)
  fit <- glm(y ~ x, binomial, rows[1:100, ], weights = w)
  alike <- "every row counts alike"
  expect_match(format(certify(fit, newdata = rows[101:200, ])), alike)
  expect_match(format(certify(fit, data = rows[1:100, ])), alike)
  found <- certify(fit, newdata = rows[101:200, ], weights = w, max_weight = 2)
  expect_no_match(format(found), alike)
})

# A table with so many `errors` among the `n` rows of each class.
error_table <- function(errors, n) {
  classes <- letters[seq_along(n)]
  y <- rep(seq_along(n), n)
  data.frame(
    y = factor(classes[y], classes), .pred_class = factor(
      classes[(y - 1 + (sequence(n) <= errors[y])) %% length(n) + 1], classes
    )
  )
}

labels_of <- function(n) data.frame(y = factor(rep(letters[seq_along(n)], n)))

test_that("a split that looks stratified gets the limit for one", {
  test <- error_table(c(170, 65), c(314, 800))
  found <- judge(test, data = labels_of(c(940, 2400)))
  expect_identical(found$method, "stratified")
  expect_true(found$bound > 0.234 && found$bound <= 0.237)
  plain <- bound_test_set(235, 1114)
  expect_identical(judge(test, data = labels_of(c(970, 2370)))$bound, plain)
  expect_identical(
    judge(test, data = labels_of(c(940, 2400)), strata = FALSE)$bound, plain
  )
  stated <- judge(test, data = labels_of(c(970, 2370)), strata = y)
  expect_identical(stated$method, "stratified")
  within <- function(...) judge(test, metric = "recall", event = "a", ...)
  expect_identical(within(data = labels_of(c(940, 2400)))$bound, within()$bound)

  expect_match(judge(test)$assumptions, "was not stratified", all = FALSE)
  expect_no_match(within()$assumptions, "stratified")
  expect_no_match(judge(test, strata = FALSE)$assumptions, "stratified")
  expect_refusal(judge(test, strata = y), "as `data`")
  even <- labels_of(c(940, 940))
  expect_refusal(judge(test, data = even, strata = y), "before any")
  expect_match(judge(test, data = even)$assumptions, "not strat", all = FALSE)
  expect_refusal(judge(test, strata = TRUE), "a column's name")
})

test_that("classes without a test row count as always wrong", {
  test <- error_table(integer(21), c(200, integer(20)))
  train <- labels_of(c(600, rep(2, 20)))
  found <- suppressWarnings(judge(test, data = train))
  expect_gt(found$bound, 40 / 840)
  # The other classes are mixed in a specificity too.
  found <- suppressWarnings(
    judge(test, data = train, metric = "specificity", event = "b")
  )
  expect_lt(found$bound, 1 - 38 / 838)
})

test_that("every metric has a limit after a split into several strata", {
  grades <- grade_table(600)
  grades$side <- c("left", "right")
  train <- data.frame(grade = rep(grades$grade, 3))
  limits <- function(...) {
    certify_metrics(
      grades,
      truth = "grade", event = "a", ..., metrics = c(
        "accuracy", "precision", "specificity", "auc", "balanced_accuracy"
      )
    )
  }
  for (by in list(NULL, "side")) {
    found <- limits(data = train, by = by)
    plain <- limits(by = by)
    expect_identical(found$estimate, plain$estimate)
    expect_true(all(found$bound < plain$bound))
    expect_true(all(found$bound > 0.5 * plain$bound))
  }
  pick <- function(...) {
    certify_threshold(
      grades,
      truth = "grade", event = "a", specificity = 0.8, ...
    )$threshold
  }
  expect_gt(pick(data = train), pick())
})

test_that("strata of another column bear on every metric", {
  train <- data.frame(region = rep(loans$region, 3))
  other <- function(...) judge(loans, data = train, strata = region, ...)
  expect_identical(other(metric = "recall", event = "bad")$method, "stratified")
  expect_refusal(other(metric = "auc"), "by = \"region\"")
  each <- function(...) {
    certify_metrics(loans, truth = loan, metrics = "auc", by = "region", ...)
  }
  expect_identical(each(data = train, strata = region)$bound, each()$bound)
})

test_that("caret's and rsample's stratified splits need no argument", {
  skip_if_not_installed("caret")
  skip_if_not_installed("rsample")
  set.seed(2)
  rows <- data.frame(x = rnorm(1500))
  rows$price <- rows$x + rnorm(1500)
  rows$two <- factor(rows$price > 0.7)
  rows$many <- cut(rows$price, c(-Inf, -2.5, -0.5, 0.5, 2.2, Inf))
  rows$visits <- rpois(1500, 1.2)
  rows$stars <- pmin(rows$visits, 4) + 1
  for (name in c("price", "two", "many", "visits", "stars")) {
    pairs <- list(
      caret::createDataPartition(rows[[name]], p = 0.7)[[1]],
      rsample::initial_split(rows, strata = !!name)$in_id
    )
    for (train in pairs) {
      fit <- rpart::rpart(reformulate("x", name), rows[train, ])
      found <- certify(fit, data = rows[train, ], newdata = rows[-train, ])
      expect_match(found$assumptions, "or stratified on", all = FALSE)
      plain <- certify(fit, newdata = rows[-train, ], strata = FALSE)
      expect_gte(found$bound, plain$bound)
    }
  }
})

test_that("other weights of voters allow for strata too", {
  set.seed(3)
  is_train <- seq_len(150) %% 2 == 0
  fit <- adaboost(Species ~ ., iris[is_train, ], rounds = 5)
  vote <- function(...) {
    certify(fit, newdata = iris[!is_train, ], target = "gibbs", ...)
  }
  expect_gt(vote(data = iris[is_train, ])$bound, 1.1 * vote()$bound)
  expect_refusal(vote(prevalence = c(setosa = 0.5)), "as it is")
})

test_that("a model that keeps its outcomes needs no `data` for its strata", {
  for (package in c("MASS", "randomForest", "ranger", "rpart")) {
    skip_if_not_installed(package)
  }
  set.seed(4)
  train <- iris[c(TRUE, FALSE), ]
  learners <- list(
    MASS::lda, randomForest::randomForest, ranger::ranger, rpart::rpart
  )
  for (learner in learners) {
    fit <- learner(Species ~ ., data = train)
    found <- certify(fit, newdata = iris[c(FALSE, TRUE), ], truth = Species)
    expect_identical(found$method, "stratified")
  }
  # The counts of a fit that left rows out do not show the split.
  train$Sepal.Width[1:5] <- NA
  fit <- lm(Petal.Width ~ ., train)
  found <- certify(fit, newdata = iris[c(FALSE, TRUE), ])
  expect_match(found$assumptions, "was not stratified", all = FALSE)
})

test_that("equal rows pass once they are said to be cases of their own", {
  set.seed(5)
  table <- cbind(loan_table(150), x = rnorm(150))[rep(1:150, 2), ]
  expect_refusal(judge(table, metric = "auc"), "`counts = rep")
  expect_identical(judge(table, metric = "auc", counts = rep(1, 300))$n, 300)
  skip_if_not_installed("hardhat")
  table$n <- hardhat::frequency_weights(rep(2, 300))
  expect_identical(judge(table)$n, 600)
})

test_that("a plain split of a regression seldom looks stratified", {
  set.seed(6)
  methods <- replicate(30, {
    prices <- price_table(413)
    test <- prices[1:100, ]
    judge(test, data = prices[101:413, 1, drop = FALSE], tolerance = 1)$method
  })
  # Four bins of this size are even by chance in about 2% of splits.
  expect_lte(sum(methods == "stratified"), qbinom(0.999, 30, 0.02))
})

test_that("a quantile needs more rows after a stratified split, and says so", {
  prices <- price_table(32)
  train <- data.frame(price = rep(prices$price, 3))
  expect_refusal(judge(prices, data = train), "`strata = FALSE`")
  expect_identical(judge(prices, data = train, strata = FALSE)$n, 32)
})
