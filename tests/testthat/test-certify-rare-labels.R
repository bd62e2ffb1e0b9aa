skip_if_not_installed("ranger")
skip_if_not_installed("randomForest")

# The class changes halfway through a column of time stamps. As labels, these
# say nothing about a new case, whose error is therefore a half.
stamped_rows <- function(rows) {
  when <- sort(runif(rows))
  data.frame(
    when = factor(sprintf("%.9f", when)), x = rnorm(rows),
    y = factor(when > 0.5)
  )
}

test_that("a label of its own does not help a row out of bag", {
  set.seed(1)
  rows <- stamped_rows(400)
  forest <- grow_ranger(rows)
  expect_lt(forest$prediction.error, 0.05)
  expect_warning(
    certificate <- certify(forest, data = rows), "when",
    class = "pacbayes_rare_labels"
  )
  expect_identical(certificate$bound, 1)
})

test_that("just the trees that never saw a label count as wrong on it", {
  set.seed(2)
  rows <- coin_rows(500)
  rows$f <- factor(c(1:3, "two", "two", rep_len(c("u", "v"), 495)))
  forest <- grow_breiman(rows)
  trees <- predict(forest, rows, predict.all = TRUE)$individual
  has_seen <- (rowsum(forest$inbag, rows$f) > 0)[as.character(rows$f), ]
  is_out <- forest$inbag == 0
  wrong <- (trees != as.character(rows$y) | !has_seen) & is_out
  expect_equal(
    certify(forest, data = rows, target = "gibbs")$risk,
    mean(colSums(wrong) / colSums(is_out))
  )
})

test_that("levels that look complete are assumed to be, in so many words", {
  set.seed(2)
  rows <- coin_rows(500)
  rows$f <- factor(c(1:2, "two", "two", rep_len(c("u", "v"), 496)))
  forest <- grow_breiman(rows)
  trees <- predict(forest, rows, predict.all = TRUE)$individual
  is_out <- forest$inbag == 0
  wrong <- trees != as.character(rows$y) & is_out
  certificate <- certify(forest, data = rows, target = "gibbs")
  expect_equal(certificate$risk, mean(colSums(wrong) / colSums(is_out)))
  expect_match(certificate$assumptions, "no labels but", all = FALSE)
})

test_that("a fold's learner gets no level of the held-out rows", {
  set.seed(3)
  rows <- stamped_rows(300)
  rows$order <- as.ordered(rows$when)
  fits <- list(
    cross_vote(y ~ when, rows, ranger::ranger, num.threads = 1),
    cross_vote(y ~ order, rows, rounds = 5)
  )
  for (fit in fits) expect_gte(certify(fit)$bound, 0.5)
})

test_that("any other learner is asked only about labels that it knows", {
  set.seed(4)
  rows <- coin_rows(300)
  rows$f <- factor(c("lone", rep_len(c("u", "v"), 299)))
  label <- function(model, newdata) {
    c("a", "b")[1 + (predict(model, newdata) > 0)]
  }
  fit <- cross_vote(y ~ ., rows, glm, family = binomial, predictor = label)
  own <- cross_vote(y ~ ., rows, glm, family = binomial)
  expect_lt(abs(fit$error - own$error), 0.03)
  new <- data.frame(x = 3, f = c("v", "novel", "u"))
  expect_identical(as.character(predict(fit, new)), c("b", NA, "b"))
  expect_true(is.na(predict(fit, new[2, ])))
})

test_that("levels that were read from the new rows are refused if they help", {
  set.seed(5)
  rows <- stamped_rows(400)
  train <- rows[runif(400) < 0.7, ]
  test <- rows[!rows$when %in% train$when, ]
  forest <- grow_ranger(train)
  for (data in list(NULL, train)) {
    expect_error(
      certify(forest, data = data, newdata = test), "when",
      class = "pacbayes_rare_labels"
    )
  }
  expect_error(
    certify(forest, newdata = test, posterior = "first_order"),
    class = "pacbayes_rare_labels"
  )
  rule <- function(model, newdata) newdata$x > 0
  expect_silent(certify(NULL, newdata = test, truth = "y", predictor = rule))
})

test_that("rare labels that training has too are no fault", {
  set.seed(6)
  draw <- function(n) {
    site <- factor(sample(200, n, TRUE), 1:200)
    data.frame(site, x = rnorm(n), y = factor(as.integer(site) > 100))
  }
  train <- draw(2000)
  forest <- grow_ranger(train)
  test <- draw(200)
  expect_refusal(certify(forest, newdata = test), "give them as")
  expect_silent(certify(forest, newdata = test, data = train))
})
