# Validation rows have far more of one class, so the calibrated model often
# disagrees with its voters' plain vote.
set.seed(1)
train <- example_rows(300)[-4]
held <- example_rows(600)[-4]
held <- held[held$y == "high" | seq_len(600) < 30, ]
new <- example_rows(400)[-4]
pool <- tree_voters(y ~ ., example_rows(200)[-4], size = 20, depth = 2)
fit <- adaboost(y ~ ., train, 20, voters = pool, validation = held)
plain <- adaboost(y ~ ., train, fit$rounds, voters = pool)

test_that("new rows judge the calibrated model", {
  expect_gt(mean(predict(fit, new) != predict(plain, new)), 0.1)
  for (rounds in list(NULL, 2)) {
    labels <- predict(fit, new, rounds = rounds)
    certificate <- certify(fit, newdata = new, rounds = rounds)
    wrong <- sum(labels != new$y)
    expect_equal(certificate$bound, stats::qbeta(0.95, wrong + 1, 400 - wrong))
    expect_identical(predict(certificate, new), labels)
  }
})

test_that("the bounds of a plain vote never speak for a calibrated model", {
  rows <- rbind(train, held)
  expect_refusal(certify(fit, data = rows), "calibrated")
  expect_refusal(certify(fit, newdata = new, prior = rep(1, 20)), "calibrated")
  expect_refusal(certify(fit, data = train, posterior = "margin"), "rbind")
  voted <- certify(fit, data = rows, posterior = fit$posterior)
  expect_identical(predict(voted, new), predict(plain, new))
  expect_match(voted$assumptions, "on this certificate", all = FALSE)
  tally <- votes(predict(pool, rows), rows$y)
  expect_equal(voted$bound, certify(tally, posterior = fit$posterior)$bound)
})

test_that("a pool that was made from the validation rows is refused", {
  seen <- tree_voters(y ~ ., held, size = 5)
  fit <- adaboost(y ~ ., train, 5, voters = seen, validation = held)
  expect_refusal(
    certify(fit, data = rbind(train, held), target = "gibbs"), "pool of voters"
  )
})

test_that("validation rows are not new, however few of the rows they are", {
  many <- example_rows(40000)[-4]
  given <- adaboost(y ~ ., many, 2, validation = new[1:30, ])
  drawn <- adaboost(y ~ ., many, 2, validation = 0.001)
  expect_refusal(certify(given, newdata = new[1:30, ]), "trained on")
  expect_refusal(certify(given, newdata = new[1:25, ]), "trained on")
  expect_refusal(
    certify(drawn, newdata = many[drawn$validation$rows, ]), "trained on"
  )
})

test_that("overlap counts as checked only with the validation rows", {
  unlabelled <- example_rows(400)[-4]
  unlabelled$y[] <- NA
  rows <- rbind(train, unlabelled)
  fit <- suppressMessages(adaboost(y ~ ., rows, 3, validation = held))
  is_checked <- function(data) {
    certify(fit, newdata = new, data = data)$is_overlap_checked
  }
  expect_false(is_checked(rows))
  expect_true(is_checked(rbind(rows, held)))
})

test_that("cross_vote() judges calibrated models on rows that they never saw", {
  for (validation in list(0.2, held[1:100, ])) {
    crossed <- cross_vote(y ~ ., train, rounds = 10, validation = validation)
    errors <- vapply(1:3, function(k) {
      rows <- train[crossed$fold == k, ]
      mean(predict(crossed$models[[k]], rows) != rows$y)
    }, 0)
    expect_equal(crossed$error, mean(errors))
  }
  for (size in c(20, 90)) {
    expect_refusal(
      cross_vote(y ~ ., train, rounds = 3, validation = train[1:size, ]),
      "also among the training rows"
    )
  }
})

test_that("a row cannot count twice, for boosting and for validation", {
  set.seed(2)
  rows <- mushroom[sample(nrow(mushroom), 1000), ]
  boost <- function(held) {
    adaboost(class ~ ., rows[1:800, ], 2, validation = rows[held, ])
  }
  for (held in list(1:800, 1:40, 701:900)) {
    expect_refusal(boost(held), "also among the training rows")
  }
  expect_equal(boost(801:1000)$n, 1000)
  # Independent rows of few columns are equal by chance.
  expect_no_error(
    adaboost(class ~ odor, rows[1:800, ], 2, validation = rows[801:1000, ])
  )
})

test_that("rows that made every fold's model are not new to cross_vote()", {
  set.seed(3)
  further <- example_rows(700)[-4]
  further$y[1:10] <- NA
  formula <- stats::reformulate(
    c(sprintf("I(2 * %s)", names(train)[1]), names(train)[2]), "y"
  )
  learner <- function(formula, data) {
    suppressMessages(adaboost(formula, data, 5, validation = further))
  }
  crossed <- cross_vote(formula, train, learner, refit = TRUE)
  seen <- further[-(1:10), ]
  for (rows in list(seen, seen[1:100, ])) {
    expect_refusal(certify(crossed, newdata = rows), "trained on")
    expect_refusal(certify(certify(crossed), newdata = rows), "trained on")
    expect_refusal(
      certify(crossed, unlabelled = rows, target = "refit"), "trained on"
    )
  }
  certificate <- certify(crossed, newdata = new, data = train)
  wrong <- sum(predict(crossed, new) != new$y)
  expect_equal(certificate$bound, stats::qbeta(0.95, wrong + 1, 400 - wrong))
  expect_false(certificate$is_overlap_checked)

  voters <- tree_voters(y ~ ., seen, size = 5)
  crossed <- cross_vote(y ~ ., train, rounds = 5, voters = voters)
  expect_refusal(certify(crossed, newdata = seen), "trained on")
  expect_no_error(certify(crossed, newdata = new))
})
