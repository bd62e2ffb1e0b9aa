set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(200)
fit <- glm(y ~ a + b, binomial, train)
chance <- unname(predict(fit, test, type = "response"))
is_no <- test$y == "no"
judged <- function(model, ...) certify(model, newdata = test, ...)

test_that("a certificate predicts what its metric judged", {
  scored <- judged(fit, metric = "brier")
  expect_equal(scored$estimate, mean((chance - is_no)^2))
  expect_equal(predict(scored, test), cbind(yes = 1 - chance, no = chance))
  expect_equal(augment(scored, test)$.pred_no, chance)
  cut <- judged(fit, metric = metric("recall", "no", 0.2))
  saved <- unserialize(serialize(cut, NULL))
  expect_identical(
    predict(saved, test),
    factor(c("yes", "no")[1 + (chance >= 0.2)], c("yes", "no"))
  )
  expect_identical(judged(fit, metric = metric("recall", "no", 0))$estimate, 1)
})

test_that("a certificate is certified again as what it predicts", {
  scored <- judged(fit, metric = "brier")
  expect_equal(judged(scored, metric = "brier")$bound, scored$bound)
  expect_equal(judged(scored)$bound, judged(fit)$bound)
  expect_refusal(certify(scored, newdata = train, metric = "auc"), "trained on")
  cut <- judged(fit, metric = metric("recall", "no", 0.2))
  expect_equal(judged(cut, metric = metric("recall", "no"))$bound, cut$bound)
  expect_refusal(judged(cut, metric = "auc"), "needs probabilities")
  numbers <- judged(lm(size ~ a, train))
  expect_equal(judged(numbers)$bound, numbers$bound)
})

test_that("below a threshold, the label is the likeliest other class", {
  boosted <- adaboost(kind ~ a + b, train, 10)
  chances <- predict(boosted, test, "prob")
  cut <- judged(boosted, metric = metric("recall", "mid", 0.3))
  other <- ifelse(chances[, "low"] >= chances[, "high"], "low", "high")
  expect_identical(
    as.character(predict(cut, test)),
    ifelse(chances[, "mid"] >= 0.3, "mid", other)
  )
})

test_that("a `predictor` gives a matrix, or a vector for the event", {
  vector <- function(model, newdata) predict(model, newdata, type = "response")
  table <- function(model, newdata) {
    data.frame(no = vector(model, newdata), yes = 1 - vector(model, newdata))
  }
  expected <- judged(fit, metric = "brier")$bound
  expect_equal(judged(fit, metric = "brier", predictor = table)$bound, expected)
  expect_equal(
    judged(fit, metric = metric("brier", "no"), predictor = vector)$bound,
    expected
  )
  expect_refusal(judged(fit, metric = "brier", predictor = vector), "`event`")
  odds <- function(model, newdata) predict(model, newdata)
  expect_equal(
    judged(fit, metric = metric("auc", "no"), predictor = odds)$estimate,
    judged(fit, metric = "auc")$estimate
  )
  expect_refusal(
    judged(fit, metric = metric("brier", "no"), predictor = odds), "log odds"
  )
  ranks <- function(model, newdata) rank(newdata$a) / nrow(newdata)
  expect_refusal(
    judged(fit, metric = metric("auc", "no"), predictor = ranks), "other rows"
  )
})

test_that("logical outcomes meet a model of 0 and 1", {
  coded <- glm(code ~ a + b, binomial, train)
  expected <- judged(fit, metric = metric("recall", "no", 0.3))$bound
  for (event in list(TRUE, 1)) {
    cut <- judged(coded, truth = is_no, metric = metric("recall", event, 0.3))
    expect_equal(cut$bound, expected)
    expect_identical(predict(cut, test) == "1", chance >= 0.3)
  }
  missed <- function(truth, estimate) truth == TRUE & estimate == FALSE
  own <- judged(coded, truth = is_no, metric = metric(missed, range = 0:1))
  expect_equal(own$estimate, mean(is_no & chance < 0.5))
})

test_that("a model that is not known is a regression if it shows to be one", {
  line <- loess(size ~ a, train, surface = "direct")
  expect_identical(judged(line)$metric, "error_quantile")
  test$count <- round(5 * test$size)
  rule <- function(model, newdata) model * newdata$a
  counted <- certify(5, newdata = test, truth = "count", predictor = rule)
  expect_identical(counted$metric, "error_quantile")
  expect_refusal(judged(0.1, truth = "code", predictor = rule), "class label")
})

test_that("a baseline is compared row by row, on the metric's side", {
  other <- glm(y ~ b, binomial, train)
  rival <- unname(predict(other, test, type = "response"))
  limit <- function(gaps, ...) bound_mean(gaps, range = c(-1, 1), ...)
  compared <- function(metric, ...) {
    judged(fit, metric = metric, baseline = other, ...)
  }
  gaps <- (chance - is_no)^2 - (rival - is_no)^2
  brier <- compared("brier")
  expect_equal(c(brier$estimate, brier$bound), c(mean(gaps), limit(gaps)))
  expect_match(format(brier), "Brier score .* at least 0.[0-9]+ better than")
  gains <- ((chance > 0.5) - (rival > 0.5))[is_no]
  expect_equal(
    compared(metric("sensitivity", "no"))$bound, limit(gains, side = "lower")
  )
  groups <- rep(1:50, 4)
  expect_equal(
    compared("brier", groups = groups)$bound, limit(tapply(gaps, groups, mean))
  )
  auc <- function(model) judged(model, metric = "auc")$estimate
  expect_equal(compared("auc")$estimate, auc(fit) - auc(other))
  same <- judged(fit, metric = "auc", baseline = fit)
  # The deals' levels are uneven, so the median's is a little over delta / 2.
  level <- (1 + same$bound)^min(table(is_no))
  expect_true(level >= 0.025 && level <= 0.025 * 1.002)
  expect_match(format(same), "at most [0-9.]+ worse than the baseline's")
  expect_match(printed(same), "not shown to be better")
  expect_match(printed(brier), "Its Brier score is 0.[0-9]+ lower on these 200")
  expect_no_match(printed(brier), "not shown")
  expect_equal(predict(brier, test)[, "no"], chance)
  expect_match(format(compared(metric("recall", "no", 0.2))), "both answer")
})

test_that("a baseline of numbers is compared in their units", {
  line <- lm(size ~ a + b, train)
  flat <- lm(size ~ 1, train)
  off <- function(model) pmin(abs(test$size - predict(model, test)), 3)
  mae <- metric("mae", cap = 3)
  expect_equal(
    judged(line, metric = mae, baseline = flat)$bound,
    bound_mean(off(line) - off(flat), range = c(-3, 3))
  )
  expect_refusal(judged(line, baseline = flat), "`baseline`.*mae")
  expect_refusal(
    judged(line, metric = mae, baseline = lm(b ~ a, train)), "differ"
  )
})

test_that("a baseline must be about the same unseen rows", {
  table <- data.frame(y = test$y, .pred_no = chance)
  compared <- function(baseline, ...) {
    judged(fit, metric = "brier", baseline = baseline, ...)
  }
  expect_equal(compared(table)$estimate, 0)
  expect_false(compared(table)$is_overlap_checked)
  expect_refusal(compared(table[-1, ]), "each of the 200")
  expect_refusal(compared(table[200:1, ]), "one order")
  table$a <- test$a
  swapped <- replace(1:200, which(is_no)[1:2], which(is_no)[2:1])
  expect_refusal(compared(table[swapped, ], truth = test$y), "\"a\" differ")
  table$.pred_no <- NA
  expect_refusal(compared(table), "only `NA`")
  expect_refusal(compared(glm(y ~ a, binomial, test)), "`baseline`.*trained on")
  for (type in c("precision", "npv", "f1")) {
    expect_refusal(
      judged(fit, metric = metric(type, "no"), baseline = fit), "mean"
    )
  }
  boosted <- adaboost(y ~ a, train, 3)
  expect_refusal(judged(boosted, baseline = fit, target = "best"), "`baseline`")
})
