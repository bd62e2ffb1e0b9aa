set.seed(1)
loans <- loan_table(150)
prices <- price_table(120)
errors <- abs(prices$price - prices$.pred)
is_bad <- loans$loan == "bad"
is_called <- loans$.pred_class == "bad"
bound <- function(...) judge_table(...)$bound

test_that("a rate gets the binomial limit on its denominator", {
  is_right <- is_bad == is_called
  denominators <- list(
    accuracy = !logical(150), sensitivity = is_bad, specificity = !is_bad,
    precision = is_called, npv = !is_called
  )
  for (type in names(denominators)) {
    rows <- denominators[[type]]
    certificate <- judge_table(loans, type, "bad")
    expected <- lower_limit(sum(is_right[rows]), sum(rows))
    expect_equal(certificate$bound, expected)
    expect_lte(certificate$bound, expected)
    expect_equal(
      certificate[c("metric", "side", "n")],
      list(metric = type, side = "lower", n = sum(rows))
    )
  }
  jaccard <- lower_limit(sum(is_bad & is_called), sum(is_bad | is_called))
  expect_equal(bound(loans, "f1", "bad"), 2 * jaccard / (1 + jaccard))
})

test_that("a mean gets the limit of the exact race, in its own units", {
  expect_equal(bound(loans, "brier"), race_limit((loans$.pred_bad - is_bad)^2))
  surprise <- -log(ifelse(is_bad, loans$.pred_bad, loans$.pred_good))
  expect_equal(
    bound(loans, "log_loss", cap = 2), 2 * race_limit(pmin(surprise / 2, 1))
  )
  capped <- pmin(errors / 3, 1)
  expect_equal(bound(prices, "mae", cap = 3), 3 * race_limit(capped))
  expect_match(judge_table(prices, "mae", cap = 3)$notes[2], "cap is reached")
  expect_equal(bound(prices, "rmse", cap = 3), 3 * sqrt(race_limit(capped^2)))
  costs <- rbind(good = c(good = -1, bad = 1), bad = c(good = 9, bad = 0))
  paid <- ifelse(is_bad, 9 * !is_called, 2 * is_called - 1)
  expect_equal(
    bound(loans, "cost", costs = costs), 10 * race_limit((paid + 1) / 10) - 1
  )
})

test_that("a user's loss is checked against its range and its own row", {
  own <- function(loss) judge_table(prices, loss, range = c(0, 3))
  certificate <- own(function(truth, estimate) pmin(abs(truth - estimate), 3))
  expect_equal(certificate$bound, bound(prices, "mae", cap = 3))
  expect_refusal(own(function(truth, estimate) abs(truth - estimate)), "range")
  expect_refusal(own(function(truth, estimate) 1), "each of the 120")
  expect_refusal(own(function(truth, estimate) truth / max(truth)), "alone")
  expect_refusal(own(function(truth, estimate) truth * NA), "NA")
  expect_equal(bound(loans, `!=`, range = 0:1), bound(loans, "error"))
  squared <- function(truth, estimate) (estimate - (truth == "bad"))^2
  expect_equal(bound(loans, squared, "bad", range = 0:1), bound(loans, "brier"))
})

test_that("the default for numbers is an order statistic of the errors", {
  certificate <- certify(prices, truth = "price")
  rank <- which(pbinom(0:119, 120, 0.9) >= 0.95)[1]
  expect_identical(certificate$bound, sort(errors)[rank])
  expect_equal(certificate$estimate, unname(quantile(errors, 0.9, type = 1)))
  expect_match(format(certificate), "off by at most .* at least 90% of new")
  expect_identical(bound(prices[1:29, ], "error_quantile"), max(errors[1:29]))
  expect_refusal(bound(prices[1:28, ], "error_quantile"), "at least 29 rows")
  expect_refusal(bound(prices, "error_quantile", share = 0.99), "299 rows")
  misses <- certify(prices, truth = "price", tolerance = 2)
  expect_identical(misses$bound, bound_test_set(sum(errors > 2), 120))
  expect_identical(bound(prices, "miss_rate", tolerance = 2), misses$bound)
})

test_that("uneven groups count once each, in a mean and in a ratio", {
  groups <- sample(40, 150, TRUE, (1:40)^2)
  means <- function(x) as.vector(tapply(x, groups, mean))
  expect_equal(
    bound(loans, "error", groups = groups),
    race_limit(means(is_bad != is_called))
  )
  certificate <- judge_table(loans, "precision", "bad", groups = groups)
  a <- means(is_called & !is_bad)
  expect_equal(certificate$bound, 1 - race_limit(a, b = means(is_called)))
  expect_equal(certificate$estimate, 1 - sum(a) / sum(means(is_called)))
  for (type in c("auc", "balanced_accuracy")) {
    expect_refusal(bound(loans, type, groups = groups), "clustered")
  }
  expect_refusal(bound(prices, "error_quantile", groups = 1:120), "clustered")
  expect_warning(bound(loans, "error", groups = rep(1:2, 75)), "`.*by = ")
})

test_that("an NA prediction takes the worst loss, and is counted", {
  gaps <- c(which(is_bad & is_called)[1:2], which(!is_bad & !is_called)[1])
  blank <- wrong <- loans
  blank[gaps, -1] <- NA
  wrong[gaps, -1] <- list(
    c("good", "good", "bad"), c(0, 0, 1), c(1, 1, 0)
  )
  for (type in c("error", "sensitivity", "specificity", "f1", "brier", "auc")) {
    limit <- function(table) judge_table(table, type, "bad")
    expect_equal(limit(blank)$estimate, limit(wrong)$estimate)
  }
  for (type in c("precision", "npv")) {
    certificate <- judge_table(blank, type, "bad")
    expect_equal(certificate$bound, bound(loans[-gaps, ], type, "bad"))
    expect_match(printed(certificate), "3 NA predictions in no denominator")
  }
  prices$.pred[1:20] <- NA
  expect_identical(bound(prices, "error_quantile"), Inf)
  expect_equal(
    bound(prices, "mae", cap = 3),
    3 * race_limit(replace(pmin(errors / 3, 1), 1:20, 1))
  )
})

test_that("a model that always answers the common class is shown up", {
  loans$.pred_class[] <- "good"
  expect_match(
    printed(judge_table(loans, "error")), "constant answer, \"good\""
  )
  expect_warning(
    certificate <- judge_table(loans, "precision", "bad"), "no estimate"
  )
  expect_identical(c(certificate$estimate, certificate$bound), c(NA, 0))
  expect_match(printed(certificate), "says nothing")
  loans$.pred_class <- loans$loan
  expect_length(judge_table(loans, "error")$notes, 0)
})

test_that("a class that the rows lack is warned of, and has no recall", {
  good <- loans[!is_bad, ]
  expect_warning(judge_table(good, "error"), "one class \"good\"")
  for (type in c("recall", "auc")) {
    warnings <- capture_warnings(certificate <- judge_table(good, type, "bad"))
    expect_match(warnings, "no estimate", all = FALSE)
    expect_identical(c(certificate$estimate, certificate$bound), c(NA, 0))
  }
  grades <- grade_table(200)
  grades <- grades[grades$grade != "c", ]
  warnings <- capture_warnings(
    certificate <- judge_table(grades, "balanced_accuracy")
  )
  expect_match(warnings, "\"c\"")
  expect_match(certificate$notes, "\"c\", so its recall counts as 0")
  recalls <- tapply(grades$grade == grades$.pred_class, grades$grade, mean)
  expect_equal(certificate$estimate, sum(recalls[1:2]) / 3)
  expect_lt(certificate$bound, certificate$estimate)
})

test_that("rows sorted by their loss give the same limit", {
  sorted <- loans[order(abs(loans$.pred_bad - is_bad)), ]
  for (type in c("brier", "balanced_accuracy")) {
    expect_identical(bound(sorted, type), bound(loans, type))
  }
  expect_lt(abs(bound(sorted, "auc") - bound(loans, "auc")), 0.02)
})
