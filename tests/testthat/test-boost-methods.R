set.seed(1)
train <- noisy_rows(300, 3, missing = 0.05)
test <- noisy_rows(1500, 3, missing = 0.05)
fit <- adaboost(y ~ ., train, rounds = 12, depth = 2)

test_that("fewer rounds predict as a shorter fit does", {
  short <- adaboost(y ~ ., train, rounds = 5, depth = 2)
  for (type in c("class", "prob", "score")) {
    expect_identical(predict(fit, test, type, 5), predict(short, test, type))
  }
  expect_equal(boost_posterior(fit, 5), c(short$posterior, numeric(7)))
  expect_equal(boost_importance(fit, 5), boost_importance(short))
  expect_refusal(predict(fit, test, rounds = 13), "rounds")
  early <- adaboost(1:4, c(0, 0, 1, 1), rounds = 50)
  expect_identical(predict(early, 1:4, rounds = 50), predict(early, 1:4))
})

test_that("predict() handles no rows and refuses bad arguments", {
  expect_identical(predict(fit, test[0, ]), test$y[0])
  expect_identical(dim(predict(fit, test[0, ], "prob")), c(0L, 3L))
  expect_refusal(predict(fit), "newdata")
  expect_refusal(predict(fit, new_data = test), "new_data")
  expect_refusal(predict(fit, test, "response"), "type")
})

test_that("a tied vote goes to the first class, with margin 0", {
  data <- data.frame(x = 1:2, y = factor(c("b", "a"), c("b", "a")))
  tied <- adaboost(y ~ x, data, voters = stump_voters(y ~ x, data, 1))
  tied[c("rounds", "chosen", "weights", "errors", "posterior")] <-
    list(2L, 2:1, c(1, 1), c(0, 0), c(0.5, 0.5))
  expect_identical(as.character(predict(tied, data)), c("b", "b"))
  expect_identical(boost_errors(tied, data[1, ])$error, c(1, 0))
  expect_identical(boost_margins(tied, data)$margin, c(0, 0))
})

test_that("errors by round are those of predict()", {
  expected <- vapply(1:12, function(round) {
    mean(predict(fit, test, rounds = round) != test$y)
  }, 0)
  expect_equal(boost_errors(fit, test)$error, expected)
  expect_equal(boost_errors(fit, test[1:5], test$y)$error, expected)
  both <- boost_errors(fit, list(train = train, test = test))
  expect_identical(both$round, rep(1:12, 2))
  expect_equal(both$error[both$data == "test"], expected)
  expect_refusal(boost_errors(fit, list(train)), "named list")
  expect_refusal(boost_errors(fit, test[1:5]), "truth")
  expect_refusal(boost_errors(fit, test[0, ]), "no rows")
})

test_that("margins follow their definition", {
  shares <- predict(fit, test, "score") / sum(fit$weights)
  expected <- vapply(seq_len(nrow(test)), function(i) {
    k <- as.integer(test$y[i])
    shares[[i, k]] - max(shares[i, -k])
  }, 0)
  expect_equal(boost_margins(fit, test)$margin, expected)
})

test_that("missing labels are dropped and new ones are errors", {
  odd <- transform(test[1:3, ], y = c(NA, "Z", as.character(y[3])))
  expect_message(
    expect_warning(margins <- boost_margins(fit, odd), "Z"), "1 row"
  )
  expect_identical(margins$row, 2:3)
  expect_lt(margins$margin[1], 0)
  expect_warning(errors <- boost_errors(fit, odd[2, ]), "never saw")
  expect_identical(errors$error, rep(1, 12))
})

test_that("importance is each split's share of the fall in impurity", {
  # Splitting on `a` takes the impurity from 3/8 to 1/4, and `b` takes it to 0.
  data <- expand.grid(a = 0:1, b = 0:1, unused = 0:1)
  importance <- boost_importance(adaboost(a & b ~ a + b + unused, data, 1, 2))
  expect_identical(importance$variable, c("b", "a", "unused"))
  expect_equal(importance$importance, c(2, 1, 0) / 3)

  stumps <- adaboost(y ~ ., train, rounds = 10, depth = 1)
  splits <- !is.na(stumps$trees$column)
  sums <- tapply(
    stumps$weights[stumps$trees$tree[splits]],
    names(train)[stumps$trees$column[splits]], sum
  )
  found <- boost_importance(stumps)
  expect_equal(
    found$importance[match(names(sums), found$variable)],
    as.vector(sums / sum(sums))
  )
  constant <- adaboost(rep(1, 4), c(0, 1, 1, 1))
  expect_identical(boost_importance(constant)$importance, 0)
})

test_that("the tables and the fit draw", {
  expect_draws(autoplot(boost_errors(fit, test)))
  expect_draws(autoplot(boost_errors(fit, list(a = train, b = test))))
  expect_draws(autoplot(boost_errors(fit, test)[1, ]))
  expect_draws(autoplot(boost_margins(fit, test)))
  expect_identical(nrow(autoplot(boost_importance(fit), top = 2)$data), 2L)
  withr::local_pdf(NULL)
  expect_s3_class(plot(fit), "ggplot")
  expect_refusal(plot(boost_errors(fit, test)["round"]), "error")
})

test_that("tidy(), glance() and augment() describe the fit", {
  expect_equal(tidy(fit)$weight, log(2 * (1 / tidy(fit)$error - 1)))
  expect_identical(tidy(adaboost(1:4, c(0, 0, 1, 1)))$leaves, 2L)
  expect_equal(
    glance(fit)[c("rounds", "classes", "nobs")],
    data.frame(rounds = 12, classes = 3, nobs = 300)
  )
  rows <- augment(fit, newdata = test[5:9, ])
  expect_identical(rows[names(test)], test[5:9, ])
  expect_identical(rows$.pred_class, predict(fit, test[5:9, ]))
  expect_identical(rows$.pred_B, predict(fit, test[5:9, ], "prob")[, "B"])
  expect_identical(augment(fit, rows), rows)
  expect_refusal(augment(fit), "newdata")
  expect_output(print(fit), "12 rounds.*300 rows, 5 predictors.*A, B, C")
})

test_that("damaged trees are refused before they are run", {
  damage <- function(field, change) {
    fit$trees[[field]] <- change(fit$trees[[field]])
    expect_refusal(predict(fit, test), "damaged")
  }
  for (field in c("column", "threshold", "missing_left", "label")) {
    damage(field, function(x) x[-1])
  }
  damage("column", function(x) x + 100L)
  damage("column", function(x) replace(x, is.na(x), 1L))
  damage("label", function(x) x + 3L)
  damage("label", function(x) -x)
  damage("threshold", function(x) x + NA)
  fit$chosen[1] <- 99L
  expect_refusal(predict(fit, test), "damaged")
})
