set.seed(1)
train <- flipped_rows(1000)
test <- flipped_rows(500)
rule <- function(model, newdata) newdata$V1 > 0
check <- function(newdata, data = train) {
  certify(NULL, data = data, newdata = newdata, truth = "y", predictor = rule)
}
expect_seen <- function(object) {
  testthat::expect_error({{ object }}, class = "pacbayes_seen_rows")
}

test_that("a certificate says right under its claim if overlap is unchecked", {
  fit <- adaboost(y ~ ., train, 3)
  unchecked <- certify(fit, newdata = test)
  expect_false(unchecked$is_overlap_checked)
  expect_match(capture.output(unchecked)[2], "not checked.*`data =`")
  checked <- certify(fit, newdata = test, data = train)
  expect_true(checked$is_overlap_checked)
  expect_no_match(printed(checked), "not checked")
  expect_identical(checked$bound, unchecked$bound)
  part <- certify(fit, newdata = test, data = train[1:10, ])
  expect_false(part$is_overlap_checked)
  expect_false(check(test, data.frame(other = 1:3))$is_overlap_checked)
  expect_identical(certify(cross_vote(y ~ ., train))$is_overlap_checked, NA)
})

test_that("a few of many training rows are found", {
  rows <- flipped_rows(50000)
  fit <- adaboost(y ~ ., rows, rounds = 2)
  expect_seen(certify(fit, newdata = rows[1:100, ], data = rows))
  expect_seen(certify(fit, newdata = rbind(test, rows[1:3, ]), data = rows))
  expect_match(printed(check(rbind(test, train[1, ]))), "are other cases")
})

test_that("rows are known whatever their form", {
  some <- rbind(test, train[1:30, ])
  file <- withr::local_tempfile()
  write.csv(some, file, row.names = FALSE)
  forms <- list(
    some[5:1], read.csv(file), transform(some, y = as.character(y)),
    transform(some, y = rev(y)), cbind(some, part = "test", id = 1:530)
  )
  numbered <- cbind(train, part = "train", id = 1000:1)
  for (form in forms) expect_seen(check(form, numbered))
  expect_seen(check(some, as.matrix(train[1:4])))
})

test_that("a measurement that the model ignores tells its rows apart", {
  train$sign <- train$V1 > 0
  test$sign <- test$V1 > 0
  fit <- glm(y ~ sign, binomial, train)
  expect_seen(certify(fit, newdata = train[1:100, ]))
  expect_silent(certify(fit, newdata = test))
})

test_that("rows oversampled before the split are refused", {
  for (digits in c(0, 2, 15)) {
    rows <- train[c(1:1000, sample(1000, 1000, TRUE)), ]
    rows[1:4] <- round(20 * rows[1:4], digits)
    i <- sample(2000, 1400)
    expect_seen(check(rows[-i, ], rows[i, ]))
  }
})

test_that("two separate samples are refused with `data`", {
  skip_if_not_installed("ranger")
  rows <- train[sample(1000, 700), ]
  new <- train[sample(1000, 300), ]
  for (probability in c(FALSE, TRUE)) {
    fit <- grow_ranger(rows, probability = probability)
    expect_seen(certify(fit, newdata = new, data = rows))
    expect_match(printed(certify(fit, newdata = new)), "not checked")
  }
})

test_that("honest rows that are often equal get no warning", {
  draws <- list(
    function(n) data.frame(V1 = rexp(n) * (runif(n) < 0.3)),
    function(n) {
      spends <- matrix(rexp(3 * n), n) * (runif(n) < 0.4)
      cbind(as.data.frame(spends), f = sample(letters[1:12], n, TRUE))
    },
    function(n) data.frame(V1 = replace(rnorm(n), runif(n) < 0.5, pi / 7)),
    function(n) data.frame(V1 = round(rnorm(n), 1), b = round(rnorm(n), 1)),
    function(n) data.frame(V1 = log(round(rlnorm(n, 9)))),
    function(n) data.frame(V1 = log1p(rnbinom(n, 1, mu = 20)))
  )
  for (draw in draws) {
    rows <- function(n) cbind(draw(n), y = runif(n) < 0.5)
    for (i in 1:5) expect_silent(check(rows(500), rows(500)))
  }
  i <- sample(nrow(mushroom), 4000)
  fit <- adaboost(class ~ odor + habitat, mushroom[i, ], 3)
  expect_silent(certify(fit, data = mushroom[i, ], newdata = mushroom[-i, ]))
})

test_that("a certificate is treated as the model that it holds", {
  skip_if_not_installed("ranger")
  forest <- grow_ranger(train)
  crossed <- cross_vote(y ~ ., train, rounds = 2)
  certificates <- list(
    certify(forest, newdata = test), certify(forest, data = train),
    certify(adaboost(y ~ ., train, 3), newdata = test), certify(crossed),
    certify(glm(y ~ V1 + V2, binomial, train), newdata = test),
    certify(glm(y ~ atan(V1), binomial, train), newdata = test),
    check(test)
  )
  for (certificate in certificates) {
    expect_seen(certify(certificate, newdata = train, truth = "y"))
    again <- certify(certificate, newdata = test, truth = "y")
    expect_equal(again$risk, mean(predict(certificate, test) != test$y))
    expect_seen(certify(again, newdata = train, truth = "y"))
  }
  expect_identical(
    certify(certificates[[1]], newdata = test)$bound, certificates[[1]]$bound
  )
  line <- lm(V2 ~ exp(V1), train)
  for (fit in list(line, bayes_lm(V2 ~ V1, train, 1, 1))) {
    certificate <- certify(fit, newdata = test, tolerance = 1)
    expect_seen(certify(certificate, newdata = train, tolerance = 1))
  }
  # The rows that chose the weights have had a part in the model.
  best <- certify(forest, newdata = test, target = "best")
  expect_seen(certify(best, newdata = test))
})

test_that("groups that training had are refused", {
  train$site <- rep(1:100, 10)
  test$site <- rep(91:140, 10)
  crossed <- cross_vote(y ~ V1, train, rounds = 2, groups = "site")
  expect_seen(certify(crossed, newdata = test, groups = "site"))
  expect_seen(certify(crossed, newdata = test))
  expect_seen(certify(certify(crossed), newdata = test, groups = test$site))
  fit <- bayes_lm(V2 ~ V1, train, 1, 1)
  regress <- function(...) certify(fit, data = train, tolerance = 1, ...)
  expect_seen(regress(newdata = test, groups = "site"))
  expect_seen(regress(newdata = test, groups = test$site))
  expect_seen(regress(newdata = rbind(test, train[1:3, ])))
  logistic <- glm(y ~ V1, binomial, train)
  expect_seen(certify(logistic, newdata = test, groups = "site"))
  test$site <- test$site + 10
  expect_silent(certify(crossed, newdata = test, groups = "site"))
  expect_true(regress(newdata = test, groups = "site")$is_overlap_checked)
})

test_that("an identifier tells discrete rows apart, and a row number not", {
  draw <- function(n) {
    data.frame(V1 = rbinom(n, 1, 0.5), y = runif(n) < 0.5, id = seq_len(n))
  }
  rows <- draw(1000)
  fit <- glm(y ~ V1, binomial, rows)
  expect_seen(certify(fit, newdata = rows[sample(1000, 30), ]))
  expect_silent(certify(fit, newdata = draw(300)))
})

test_that("rows that cannot be processed alike twice are not checked", {
  fit <- lm(V2 ~ jitter(V1), train)
  expect_false(certify(fit, newdata = test, tolerance = 1)$is_overlap_checked)
})

test_that("a column with an arithmetic of its own is compared as numbers", {
  add_times <- function(rows) {
    rows$times <- structure(cbind(rexp(nrow(rows)), 1), class = "test_times")
    rows
  }
  assign("Math.test_times", function(x, ...) stop("no"), globalenv())
  withr::defer(rm("Math.test_times", envir = globalenv()))
  expect_true(check(add_times(test), add_times(train))$is_overlap_checked)
})

test_that("the rows of a pool or a prior are training rows too", {
  first <- model_rows_of(2000)
  second <- model_rows_of(300)
  new <- model_rows_of(100)
  pool <- tree_voters(y ~ a + b, first, size = 10)
  prior <- bayes_lm(size ~ a, first)$posterior
  fits <- list(
    adaboost(y ~ a + b, second, 5, voters = pool),
    bayes_lm(size ~ a, second, prior = prior, sigma = 1)
  )
  for (i in 1:2) {
    check <- function(object, data) {
      certify(object, data = data, newdata = new, tolerance = if (i == 2) 1)
    }
    certificate <- check(fits[[i]], second)
    expect_false(certificate$is_overlap_checked)
    expect_false(check(certificate, second)$is_overlap_checked)
    for (object in list(fits[[i]], certificate)) {
      expect_true(check(object, rbind(first, second))$is_overlap_checked)
    }
  }
})

test_that("one of our own fits knows whether `data` is its rows", {
  rows <- flipped_rows(3000)
  boosted <- adaboost(y ~ ., rows, 2)
  cases <- list(
    list(boosted), list(certify(boosted, newdata = flipped_rows(50))),
    list(cross_vote(y ~ ., rows, rounds = 2)),
    list(bayes_lm(V1 ~ V2, rows, 1, 1)),
    list(adaboost(x = rows[1:4], y = rows$y, rounds = 2), truth = test$y)
  )
  for (case in cases) {
    is_checked <- function(data) {
      arguments <- c(case, list(newdata = test, data = data))
      do.call(certify, arguments)$is_overlap_checked
    }
    expect_true(is_checked(rows[3000:1, ]))
    expect_false(is_checked(rbind(rows[-1, ], train[1, ])))
    expect_false(is_checked(flipped_rows(3000)))
    expect_false(is_checked(flipped_rows(4000)))
  }
})

test_that("cross_vote() knows a pool's rows through the pool's formula", {
  pool <- tree_voters(y ~ exp(V1) + V2, test, size = 5)
  crossed <- cross_vote(y ~ V1 + V2, train, rounds = 2, voters = pool)
  expect_seen(certify(crossed, newdata = test))
  expect_seen(certify(certify(crossed), newdata = test))
})
