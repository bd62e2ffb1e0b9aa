set.seed(1)
early <- graded_rows(300)
train <- graded_rows(400)
test <- graded_rows(300)
pool <- tree_voters(y ~ ., early, size = 40, depth = 4, mtry = 4)
pooled <- adaboost(y ~ ., train, rounds = 30, voters = pool)
grown <- adaboost(y ~ ., train, rounds = 30)

test_that("on new rows a fit gets the test-set bound, at any rounds", {
  for (fit in list(grown, pooled)) {
    for (rounds in list(NULL, 2)) {
      certificate <- certify(fit, newdata = test, rounds = rounds)
      labels <- predict(fit, test, rounds = rounds)
      expect_identical(
        certificate$bound, bound_test_set(sum(labels != test$y), 300)
      )
      expect_identical(predict(certificate, test), labels)
    }
  }
  expect_identical(
    certify(grown, newdata = test, target = "gibbs")$divergence, 0
  )
})

test_that("a pool's fit is certified on its training rows, at its divergence", {
  certificate <- certify(pooled, data = train[400:1, ])
  wrong <- predict(pool, train) != train$y
  expect_equal(certificate$risk, mean(wrong %*% pooled$posterior))
  expect_equal(certificate$tandem_risk, mean((wrong %*% pooled$posterior)^2))
  expect_equal(
    certificate$divergence, as.double(kl_divergence(pooled$posterior))
  )
  expect_equal(certificate$bound, certify(
    votes(predict(pool, train), train$y),
    posterior = pooled$posterior
  )$bound)
  expect_identical(predict(certificate, test), predict(pooled, test))
  expect_equal(certify(pooled, data = train, rounds = 1)$divergence, log(40))
  learned <- certify(pooled, data = train, posterior = "tandem")
  expect_lt(learned$candidates[["tandem"]], certificate$candidates[["tandem"]])
  expect_gt(mean(predict(learned, test) == test$y), 0.8)
})

test_that("voters are never judged on rows that made them", {
  expect_refusal(certify(grown, data = train), "newdata(.|\n)*cross_vote")
  expect_refusal(certify(grown, newdata = train), "very rows")
  expect_refusal(certify(grown, newdata = train[1:100, ]), "trained on")
  expect_refusal(certify(pooled, data = test), "trained on")
  expect_refusal(certify(pooled, newdata = early), "pool")
  expect_refusal(certify(pooled), "data")
  mixed <- rbind(early[1:100, ], train)
  leaky <- adaboost(y ~ ., mixed, rounds = 5, voters = pool)
  expect_refusal(certify(leaky, data = mixed), "pool")
})

test_that("stumps on declared levels may share rows, but not all", {
  stumps <- stump_voters(class ~ ., mushroom[1:3000, ], thresholds = 2)
  on_rows <- function(rows) {
    fit <- adaboost(class ~ ., rows, rounds = 5, voters = stumps)
    certify(fit, data = rows)
  }
  expect_s3_class(on_rows(mushroom[1:1000, ]), "pacbayes_certificate")
  expect_refusal(on_rows(mushroom[1:3000, ]), "pool")
})

test_that("a fit from x and y takes its labels as truth", {
  fit <- adaboost(x = as.matrix(train[1:2]), y = train$y, rounds = 5)
  x <- as.matrix(test[1:2])
  expect_equal(
    certify(fit, newdata = x, truth = test$y)$risk,
    mean(predict(fit, x) != test$y)
  )
  expect_refusal(certify(fit, newdata = x), "truth")
})
