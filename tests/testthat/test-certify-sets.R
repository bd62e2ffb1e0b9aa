set.seed(1)
rows <- example_rows(3000)
rows$price <- exp(rows$size)
rows$tier <- cut(rows$size, c(-Inf, -0.5, 2, Inf), c("low", "mid", "top"))
train <- rows[1:1000, ]
test <- rows[-(1:1000), ]
line <- stats::lm(size ~ a, train)
boosted <- adaboost(tier ~ a + g, train, rounds = 30)

tolerance_limit <- function(x, delta = 0.05, share = 0.9) {
  unname(sort(x)[stats::qbinom(1 - delta, length(x), share) + 1])
}

test_that("an interval reaches the exact tolerance limit of the errors", {
  found <- certify_sets(line, newdata = test, strata = FALSE)
  centres <- unname(stats::predict(line, test))
  reach <- tolerance_limit(abs(test$size - centres))
  ends <- augment(found, test)
  expect_equal(ends$.pred_lower, centres - reach)
  expect_equal(ends$.pred_upper, centres + reach)
  expect_equal(found$mean_size, 2 * reach)
  is_held <- ends$.pred_lower <= test$size & test$size <= ends$.pred_upper
  expect_equal(c(found$lower, found$estimate), c(0.9, mean(is_held)))
})

test_that("a log model's intervals are in the outcome's units", {
  fit <- stats::lm(log(price) ~ a, train)
  ends <- function(...) predict(certify_sets(..., newdata = test), test)
  expect_equal(ends(fit), exp(ends(line)))
  expect_equal(ends(fit, scale = "model"), ends(line))
  inverse <- certify_sets(stats::lm(I(1 / price) ~ a, train), newdata = test)
  expect_match(format(inverse), "intervals for I(1/price) from", fixed = TRUE)
})

test_that("a spread scales them, and is kept with its variables", {
  offset <- 1
  spread <- function(newdata) offset + newdata$b
  found <- certify_sets(line, newdata = test, spread = spread, strata = FALSE)
  offset <- 5
  reach <- tolerance_limit(abs(test$size - predict(line, test)) / (1 + test$b))
  ends <- predict(found, test)
  expect_equal(ends$.pred_upper - ends$.pred_lower, 2 * reach * (1 + test$b))
  refuses <- function(spread, words) {
    expect_error(certify_sets(line, newdata = test, spread = spread), words)
  }
  refuses(function(newdata) newdata$b, "spread")
  refuses(function(newdata) rank(newdata$a), "each row alone")
  refuses(function(newdata) 1, "one number for each row")
})

test_that("each subgroup has its own cutoff, and a new one gets everything", {
  test$g <- replace(as.character(test$g), 1:5, "rare")
  expect_warning(
    found <- certify_sets(line, newdata = test, by = g, strata = FALSE),
    "at least 42 rows"
  )
  errors <- split(abs(test$size - predict(line, test)), test$g)
  reach <- unname(sapply(errors[1:3], tolerance_limit, 0.05 / 4))
  ends <- predict(found, data.frame(a = 0, g = c("r", "p", "rare", "new")))
  expect_equal(ends[[2]] - ends[[1]], 2 * c(reach[c(3, 1)], Inf, Inf))
  expect_equal(found$lower, c(0.9, 0.9, 0.9, 0))
  expect_error(predict(found, data.frame(a = 0)), "lacks the column")
  expect_error(certify_sets(line, newdata = test, by = test$g), "one column")
})

test_that("a set has the classes above a cutoff, or above each one's own", {
  chances <- predict(boosted, test, type = "prob")
  true <- chances[cbind(seq_len(2000), test$tier)]
  expect_sets <- function(found, cutoffs) {
    sets <- predict(found, test[c("a", "g")])$.pred_set
    expect_equal(sets, lapply(seq_len(2000), function(i) {
      levels(test$tier)[chances[i, ] >= cutoffs]
    }))
    expect_equal(sum(found$mean_size * found$n), sum(lengths(sets)))
  }
  expect_sets(certify_sets(boosted, newdata = test), -tolerance_limit(-true))
  expect_sets(
    certify_sets(boosted, newdata = test, by = tier),
    -tapply(-true, test$tier, tolerance_limit, 0.05 / 3)
  )
})

test_that("what no set can hold counts as a miss", {
  table <- data.frame(y = test$tier, predict(boosted, test, type = "prob"))
  sets <- function(rows) {
    certify_sets(rows, truth = y, estimate = c("low", "mid", "top"))
  }
  table$y <- replace(as.character(table$y), 1:60, "other")
  table$low[61:120] <- NA
  found <- sets(table)
  is_held <- mapply(`%in%`, table$y, predict(found, table)$.pred_set)
  expect_equal(found$estimate, mean(is_held))
  expect_gt(found$estimate, 0.9)
  table$low[121:200] <- NA
  expect_error(sets(table), "no prediction")
  expect_error(certify_sets(line, newdata = test[1:20, ]), "at least 29 rows")
})

test_that("an outcome on an interval's end is inside it", {
  table <- data.frame(y = rep(1:10, 50))
  table$.pred <- table$y - 0.7
  ends <- predict(certify_sets(table, truth = y), table)
  expect_true(all(table$y <= ends$.pred_upper))
})
