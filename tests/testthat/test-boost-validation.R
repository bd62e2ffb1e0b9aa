set.seed(1)
train <- noisy_rows(400)
held <- noisy_rows(150)
new <- noisy_rows(300)
validate <- function(rounds = 40, ..., data = train, validation = held) {
  adaboost(y ~ ., data, rounds, 2, 0.5, ..., validation = validation)
}
fit <- validate(patience = 10)

# The probabilities of least objective, as calibration.h states it, by optim().
plain_calibration <- function(scores, y, w = rep(1, length(y))) {
  classes <- ncol(scores)
  is_own <- col(scores) == as.integer(y)
  doubt <- 1 / (tabulate(y, classes)[y] + 2)
  targets <- ifelse(is_own, 1 - doubt, doubt / (classes - 1))
  log_chances <- function(p) {
    z <- exp(p[1]) * scores / rowSums(scores) + p[-1][col(scores)]
    z - log(rowSums(exp(z)))
  }
  objective <- function(p) {
    prior <- exp(p[1]) - p[1] + sum(p[-1]^2) / 2
    prior / 1000 / length(y) - sum(w * targets * log_chances(p)) / sum(w)
  }
  best <- stats::optim(
    numeric(classes + 1), objective,
    method = "BFGS", control = list(reltol = 1e-15, maxit = 1000)
  )
  exp(log_chances(best$par))
}

test_that("each round's calibration and log loss are those of optim()", {
  for (classes in c(2, 4)) {
    rows <- noisy_rows(300, classes, missing = 0.05)
    other <- noisy_rows(120, classes, missing = 0.05)
    w <- stats::rexp(120)
    given <- list(x = other, y = other$y, weights = w)
    fit <- validate(15, data = rows, validation = given)
    plain <- boost_all(y ~ ., rows, 15, 2, 0.5)
    for (round in c(1, 2, 7, 15)) {
      scores <- predict(plain, other, "score", round)
      chances <- plain_calibration(scores, other$y, w)
      losses <- -log(chances[cbind(1:120, other$y)])
      expect_equal(
        fit$validation$log_loss[round], stats::weighted.mean(losses, w),
        tolerance = 1e-5
      )
    }
    scores <- predict(plain, other, "score", fit$rounds)
    expect_equal(
      predict(fit, other, "prob"), plain_calibration(scores, other$y, w),
      tolerance = 1e-5
    )
  }
})

test_that("two classes get Platt's logistic regression", {
  plain <- boost_all(y ~ ., train, fit$rounds, 2, 0.5)
  gap <- drop(predict(plain, held, "score") %*% c(-1, 1))
  count <- tabulate(held$y)[held$y]
  target <- ifelse(held$y == "B", count + 1, 1) / (count + 2)
  platt <- stats::glm(target ~ gap, stats::quasibinomial)
  expect_equal(
    predict(fit, held, "prob")[, "B"], unname(fitted(platt)),
    tolerance = 1e-3
  )
})

test_that("boosting stops after `patience` rounds and keeps the best", {
  losses <- fit$validation$log_loss
  expect_identical(fit$stopped, "validation")
  expect_identical(fit$rounds, which.min(losses))
  expect_length(losses, fit$rounds + 10)
  plain <- boost_all(y ~ ., train, fit$rounds, 2, 0.5)
  expect_identical(fit_core(fit), fit_core(plain))
  whole <- validate(patience = Inf)
  expect_identical(whole$stopped, "rounds")
  expect_length(whole$validation$log_loss, 40)
  expect_identical(whole$validation$log_loss[seq_along(losses)], losses)
})

test_that("every way to predict agrees, after any number of rounds", {
  rows <- noisy_rows(300, 3)
  other <- noisy_rows(100, 3)
  test <- noisy_rows(200, 3)
  grow <- function(rounds) validate(rounds, data = rows, validation = other)
  fit <- grow(30)
  expect_true(anyDuplicated(fit$validation$best) > 0)
  errors <- boost_errors(fit, test)$error
  for (k in 1:30) {
    chances <- predict(fit, test, "prob", k)
    labels <- predict(fit, test, rounds = k)
    expect_identical(chances, predict(grow(k), test, "prob"))
    expect_identical(as.integer(labels), max.col(chances, "first"))
    expect_equal(errors[min(k, fit$rounds)], mean(labels != test$y))
  }
  expect_identical(augment(fit, test)$.pred_class, labels)
  margins <- boost_margins(fit, test)$margin
  expect_identical(margins > 0, labels == test$y)
  expect_true(all(abs(margins) <= 1))
})

test_that("a share is drawn from each class, and is not boosted on", {
  rows <- train
  rows$y[1:5] <- NA
  rows$w <- rep(c(0, 1, 2, 3), 100)
  form <- y ~ . - w
  grow <- function(data, validation) {
    suppressMessages(
      adaboost(form, data, 20, 3, weights = w, validation = validation)
    )
  }
  drawn <- withr::with_seed(2, grow(rows, 0.25))
  expect_identical(drawn, withr::with_seed(2, grow(rows, 0.25)))
  out <- drawn$validation$rows
  expect_true(all(rows$w[out] > 0))
  expect_lt(max(abs(table(rows$y[out]) - table(rows$y[rows$w > 0]) / 4)), 1)
  given <- grow(rows[-out, ], rows[out, ])
  expect_equal(predict(drawn, new, "prob"), predict(given, new, "prob"))
  fields <- c("n", "dropped", "fingerprint")
  expect_equal(drawn[fields], given[fields])
  expect_equal(drawn$n, 395)
})

test_that("threads change nothing in a validated fit", {
  many <- noisy_rows(15000, 4)
  grow <- function(threads) {
    validate(4, data = many[1:500, ], validation = many, threads = threads)
  }
  expect_identical(grow(1), grow(2))
})

test_that("`x` and `y`, matrices and pools can be validated", {
  given <- list(x = held[1:5], y = as.character(held$y))
  xy <- adaboost(train[1:5], train$y, 40, 2, 0.5,
    validation = given, patience = 10
  )
  expect_identical(predict(xy, new, "prob"), predict(fit, new, "prob"))
  x <- unname(as.matrix(train[1:2]))
  drawn <- adaboost(x, train$y, 5, 3, validation = 0.3)
  out <- drawn$validation$rows
  apart <- list(x = x[out, ], y = train$y[out])
  expect_identical(
    predict(adaboost(x[-out, ], train$y[-out], 5, 3, validation = apart), x),
    predict(drawn, x)
  )
  pool <- stump_voters(y ~ ., new)
  pooled <- validate(voters = pool)
  plain <- boost_all(y ~ ., train, pooled$rounds, 2, 0.5, pool)
  expect_identical(pooled$posterior, plain$posterior)
  expect_equal(
    predict(pooled, held, "prob"),
    plain_calibration(predict(plain, held, "score"), held$y),
    tolerance = 1e-5
  )
})

test_that("separable, tiny and misleading validation rows stay finite", {
  rows <- data.frame(a = 1:40, y = rep(c("p", "q"), each = 20))
  chances <- function(validation) {
    fit <- adaboost(y ~ a, rows, validation = validation)
    expect_true(all(fit$validation$scale > 0))
    predict(fit, rows, "prob")[c(1, 40), "p"]
  }
  further <- transform(rows, a = a + 0.25)
  expect_equal(chances(further), c(21, 1) / 22, tolerance = 1e-3)
  expect_equal(chances(further[c(1, 40), ]), c(2, 1) / 3, tolerance = 1e-2)
  flipped <- transform(further, y = rev(y))
  expect_equal(chances(flipped), c(0.5, 0.5), tolerance = 1e-3)
  expect_warning(lone <- chances(further[1, ]), "lack the class \"q\"")
  expect_true(all(lone > 0.01 & lone < 0.99))
  for (rate in c(1e-12, 100)) {
    fit <- adaboost(y ~ ., train, 20, 2, rate, validation = held)
    expect_lt(glance(fit)$log_loss, log(2))
  }
})

test_that("every class keeps a row to be boosted on", {
  rows <- data.frame(a = 1:21, y = c(rep(c("p", "q"), each = 10), "{r}"))
  expect_warning(
    fit <- adaboost(y ~ a, rows, validation = 0.99), "{r}",
    fixed = TRUE
  )
  expect_setequal(rows$y[-fit$validation$rows], rows$y)
})

test_that("bad validation rows and patience are refused", {
  for (share in list(0, 1, NA_real_, 1:2, TRUE, "a", list(held), list(x = 1))) {
    expect_refusal(validate(validation = share), "`validation` must be")
  }
  expect_refusal(validate(validation = 1e-4), "holds out none")
  expect_refusal(validate(validation = held[0, ]), "`validation` has no rows")
  expect_refusal(validate(validation = held[-1]), "`validation` lacks.*count")
  expect_refusal(validate(validation = held[-6]), "`validation` lacks.*y")
  expect_refusal(validate(validation = transform(held, y = "{C}")), "\\{C\\}")
  expect_refusal(validate(validation = list(x = held, y = 1:2)), "150")
  expect_refusal(
    validate(validation = list(x = held, y = held$y, weights = 1)), "150"
  )
  expect_refusal(adaboost(train[1:5], train$y, validation = held), "list\\(x")
  expect_refusal(
    adaboost(y ~ size, cbind(train, w = 1), weights = w, validation = held),
    "`validation` lacks.*w"
  )
  expect_refusal(boost_all(y ~ ., train, patience = 5), "needs `validation`")
  for (patience in list(0, 1.5, NA, "a")) {
    expect_refusal(validate(patience = patience), "`patience`")
  }
  fit$validation$scale <- 1
  expect_refusal(predict(fit, new), "damaged")
})

test_that("the printout, tables and plot say what happened", {
  expect_output(print(fit), "550 rows.*Validation: 150.*in 10 rounds")
  losses <- fit$validation$log_loss
  expect_identical(tidy(fit)$log_loss, losses[seq_len(fit$rounds)])
  expect_equal(glance(fit)$validation_rows, 150)
  expect_identical(glance(fit)$log_loss, min(losses))
  expect_identical(autoplot(fit)$data$loss, losses)
  expect_draws(autoplot(fit))
  expect_draws(autoplot(validate(1)))
})
