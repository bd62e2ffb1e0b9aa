set.seed(4)
loans <- loan_table(400, digits = 2)
is_bad <- loans$loan == "bad"
chance <- loans$.pred_bad
curve <- function(table = loans, ...) {
  certify_calibration(table, truth = "loan", event = "bad", ...)
}
calibration_error <- function(table = loans, ...) {
  certify(
    table,
    truth = "loan", metric = "calibration_error", event = "bad", ...
  )
}

test_that("each bin with enough rows gets an exact interval", {
  breaks <- c(0, 0.1, 0.25, 0.5, 0.9, 1)
  found <- tidy(curve(breaks = breaks))
  bins <- cut(chance, breaks, include.lowest = TRUE)
  expect_identical(found$subgroup, sub(",", ", ", levels(bins)))
  expect_equal(found$n, tabulate(bins))
  expect_equal(found$estimate, as.vector(tapply(is_bad, bins, mean)))
  expect_equal(found$predicted, as.vector(tapply(chance, bins, mean)))
  expect_identical(c(found$from, 1), breaks)
  expect_identical(found$n >= 10, c(TRUE, TRUE, TRUE, TRUE, FALSE))
  exact <- vapply(split(is_bad, bins)[1:4], function(x) {
    stats::binom.test(sum(x), length(x), conf.level = 1 - 0.05 / 4)$conf.int
  }, c(0, 0), USE.NAMES = FALSE)
  expect_equal(rbind(found$lower, found$upper), cbind(exact, 0:1))
  expect_identical(tidy(curve(breaks = breaks[2:5])), found)
})

test_that("the default bins depend on the number of cases alone", {
  edges <- function(x) sort(unique(unlist(tidy(x)[c("from", "to")])))
  found <- curve()
  expect_true(all(edges(curve(loan_table(400, shift = -5))) %in% edges(found)))
  steps <- diff(stats::qlogis(setdiff(edges(found), 0:1)))
  expect_true(all(abs(steps - 3 / 400^(1 / 6)) < 0.06))
  summed <- stats::aggregate(list(k = rep(1, 400)), loans, sum)
  expect_equal(tidy(curve(summed, counts = k)), tidy(found))
})

test_that("with groups or a prevalence, even an empty bin pays its share", {
  breaks <- c(0.3, 0.301, 0.302)
  grouped <- curve(breaks = breaks, groups = rep(1:200, 2))
  expect_equal(tidy(grouped)$delta, rep(0.05 / 4, 2))
  stated <- tidy(curve(breaks = breaks, prevalence = c(bad = 0.05)))
  weights <- ifelse(is_bad, 0.05 / sum(is_bad), 0.95 / sum(!is_bad))
  is_low <- chance <= 0.3
  expect_equal(
    stated$estimate[1], stats::weighted.mean(is_bad[is_low], weights[is_low])
  )
  expect_equal(stated$delta, rep(0.05 / 4, 2))
})

test_that("a model's curve is that of its predictions, and predicts them", {
  train <- model_rows_of(200)
  test <- model_rows_of(200)
  fit <- glm(y ~ a, binomial, train)
  found <- certify_calibration(fit, newdata = test, event = "yes")
  test$p <- 1 - predict(fit, test, type = "response")
  table <- certify_calibration(test, truth = y, estimate = p, event = "yes")
  expect_equal(tidy(found), tidy(table))
  expect_equal(unname(predict(found, test)[, "yes"]), test$p)
  expect_true(found$is_overlap_checked)
  expect_refusal(certify_calibration(fit, newdata = train, event = "yes"))
})

test_that("bad breaks, scores and events are refused", {
  expect_refusal(curve(breaks = c(0.5, 0.2)), "increasing")
  expect_refusal(curve(breaks = 10), "edges of the bins")
  expect_refusal(curve(breaks = c(0.2, NA)), "`breaks`")
  expect_refusal(certify_calibration(loans, truth = loan), "`event` is missing")
  scored <- data.frame(loan = loans$loan, score = 100 * chance + 0.5)
  expect_refusal(curve(scored, estimate = score), "turned into probabilities")
  expect_refusal(calibration_error(scored, estimate = score), "probabilities")
  expect_refusal(calibration_error(groups = rep(1:200, 2)), "`groups`")
  expect_refusal(calibration_error(prevalence = c(bad = 0.1)), "`prevalence`")
})

test_that("the calibration error's limit holds for every pattern of signs", {
  breaks <- c(0, 0.1, 0.3, 0.6, 1)
  bins <- cut(chance, breaks, FALSE, TRUE)
  found <- calibration_error(breaks = breaks, side = "both", delta = 0.1)
  expect_equal(found$estimate, sum(abs(rowsum(chance - is_bad, bins))) / 400)
  signs <- as.matrix(expand.grid(rep(list(c(-1, 1)), 4)))
  limits <- apply(signs, 1, function(sign) {
    x <- (1 + sign[bins] * (chance - is_bad)) / 2
    2 * c(bound_mean(x), uneven_mean_limit(x, rep(1, 400), 0.05)) - 1
  })
  expect_gte(found$upper, max(limits))
  expect_lt(found$upper, 1.05 * max(limits))
  expect_identical(found$lower, 0)
})

test_that("a model that is far off is shown to be so, and no further", {
  table <- data.frame(
    loan = c("bad", "good"), .pred_bad = rep(c(0.2, 0.7), each = 2),
    k = c(2000, 3000, 2500, 2500)
  )
  found <- calibration_error(table, counts = k, side = "both")
  expect_equal(found$estimate, 0.2)
  expect_true(found$lower > 0.175 && found$lower < 0.19)
  expect_true(found$upper > 0.21 && found$upper < 0.225)
  split <- calibration_error(
    table,
    counts = k, side = "both", data = table[c("loan", "k")], strata = "loan"
  )
  expect_true(split$lower < found$lower && split$upper > found$upper)
})

test_that("a missing prediction is in no bin, and as far off as can be", {
  loans[1:40, c(".pred_bad", ".pred_good")] <- NA
  found <- curve(loans, breaks = 0.5)
  expect_identical(sum(found$n), 360)
  expect_match(found$assumptions, "[(]40 here[)] is in no bin", all = FALSE)
  rest <- calibration_error(loans[-(1:40), ], breaks = 0.5)$estimate
  whole <- calibration_error(loans, breaks = 0.5)$estimate
  expect_equal(whole, 0.1 + 0.9 * rest)
})

test_that("a probability on an edge is in the bin that is named for it", {
  rows <- data.frame(y = c("bad", "good"), .pred_good = 0.7, n = 50)
  rows$.pred_bad <- 1 - rows$.pred_good
  found <- certify_calibration(
    rows,
    truth = "y", event = "bad", breaks = 1:9 / 10, counts = "n"
  )
  expect_identical(found$subgroup, "(0.2, 0.3]")
})
