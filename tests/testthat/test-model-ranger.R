skip_if_not_installed("ranger")
set.seed(1)
train <- graded_rows(400)
test <- graded_rows(300)
forest <- grow_ranger(train)

tree_labels <- function(forest, rows) {
  each <- predict(forest, rows, predict.all = TRUE, num.threads = 1)$predictions
  matrix(forest$forest$levels[each], nrow(rows))
}

expect_no_out_of_bag <- function(forest, regexp, rows = train) {
  error <- testthat::expect_error(
    certify(forest, data = rows), regexp,
    class = "pacbayes_no_out_of_bag"
  )
  testthat::expect_match(conditionMessage(error), "newdata(.|\n)*cross_vote")
}

test_that("the certificate is that of ranger's own per-tree predictions", {
  settings <- list(
    list(), list(respect.unordered.factors = "partition"),
    list(splitrule = "extratrees"), list(replace = FALSE, max.depth = 2),
    list(class.weights = c(1, 3, 2)), list(oob.error = FALSE)
  )
  for (setting in settings) {
    fit <- do.call(grow_ranger, c(list(train), setting))
    valid <- simplify2array(fit$inbag.counts) == 0
    expected <- certify(votes(tree_labels(fit, train), train$y, valid))
    certificate <- certify(fit, data = train)
    fields <- c("candidates", "risk", "n", "tandem_risk")
    expect_identical(certificate[fields], expected[fields])
    expect_identical(
      predict(certificate, test), predict(expected, tree_labels(fit, test))
    )
  }
})

test_that("it is below both textbook bounds", {
  certificate <- certify(forest, data = train)
  for (method in c("first_order", "tandem")) {
    expect_lt(certificate$bound, bound_vote(
      certificate$risk, certificate$tandem_risk, 0, certificate$n,
      certificate$n_pair,
      method = method
    ))
  }
  expect_identical(
    certify(forest, data = train, tries = 10)$bound,
    certify(forest, data = train, delta = 0.005)$bound
  )
})

test_that("new rows give the test-set bound, or reweigh the trees", {
  certificate <- certify(forest, newdata = test)
  errors <- sum(predict(certificate, test) != test$y)
  expect_identical(certificate$bound, bound_test_set(errors, 300))
  tallied <- votes(tree_labels(forest, test), test$y)
  expect_identical(
    certify(forest, newdata = test, posterior = "tandem")$bound,
    certify(tallied, posterior = "tandem")$bound
  )
  soft <- grow_ranger(train, probability = TRUE)
  shares <- predict(soft, test, num.threads = 1)$predictions
  expect_identical(
    as.character(predict(certify(soft, newdata = test), test)),
    colnames(shares)[max.col(shares, "first")]
  )
})

test_that("logical and numeric labels, and x with y, are matched", {
  bound <- function(y, ...) {
    rows <- train
    rows$y <- y
    certify(grow_ranger(rows, seed = 1, ...), data = rows)$bound
  }
  is_z <- train$y == "z"
  expected <- bound(factor(is_z))
  expect_identical(bound(is_z), expected)
  expect_identical(bound(2 * is_z - 1, classification = TRUE), expected)
  expect_identical(
    bound(is_z, probability = TRUE), bound(factor(is_z), probability = TRUE)
  )
  x <- as.matrix(train[1:2])
  fit <- ranger::ranger(
    x = x, y = train$y, num.trees = 9, keep.inbag = TRUE, num.threads = 1
  )
  expect_lt(certify(fit, data = x, truth = train$y)$risk, 0.4)
  expect_refusal(certify(fit, data = x), "truth")
})

test_that("a probability forest on reversed iris is about the hard vote", {
  rows <- stats::setNames(iris[150:1, ], c(names(iris)[1:4], "y"))
  certificate <- certify(grow_ranger(rows, probability = TRUE), data = rows)
  expect_lt(certificate$risk, 0.12)
  expect_gt(mean(predict(certificate, iris) == iris$Species), 0.95)
  expect_match(capture.output(certificate)[1], "trees' hard vote")
})

test_that("character columns predict alike alone and in a batch", {
  rows <- transform(train, f = as.character(f))
  fit <- grow_ranger(rows)
  certificate <- expect_silent(certify(fit, data = rows))
  expect_identical(
    grepl("predict() on this", format(certificate)[1], fixed = TRUE),
    is.null(fit$forest$covariate.levels)
  )
  rows$f[1] <- "never seen"
  alone <- lapply(1:40, function(i) predict(certificate, rows[i, ]))
  expect_identical(unlist(alone), predict(certificate, rows)[1:40])
  expect_gt(mean(unlist(alone) == rows$y[1:40]), 0.9)
})

test_that("settings that let a tree see its out-of-bag rows are refused", {
  weights <- rep(0:1, 200)
  expect_no_out_of_bag(
    grow_ranger(train, case.weights = weights + 9), "weights"
  )
  expect_no_out_of_bag(
    grow_ranger(train, case.weights = weights, holdout = TRUE), "weights"
  )
  expect_no_out_of_bag(grow_ranger(train, sample.fraction = 1:3 / 10), "class")
  expect_no_out_of_bag(
    grow_ranger(train, inbag = forest$inbag.counts), "by hand"
  )
  expect_no_out_of_bag(
    grow_ranger(train, respect.unordered = "order"), "levels"
  )
  expect_no_out_of_bag(
    grow_ranger(train, regularization.factor = 0.5), "earlier"
  )
  expect_no_out_of_bag(
    grow_ranger(train, importance = "impurity_corrected"), "shuffled"
  )
  expect_no_out_of_bag(
    grow_ranger(train, class.weights = quote(1 / table(rows$y))), "labels"
  )
  expect_no_out_of_bag(
    grow_ranger(train, replace = FALSE, sample.fraction = 1), "all the rows"
  )
  expect_refusal(certify(forest, data = train, groups = "f"), "cross_vote")
  weighted <- grow_ranger(train, case.weights = weights + 1)
  expect_identical(certify(weighted, newdata = test)$method, "test_set")
})

test_that("hidden settings are judged from the fit, or else named", {
  wrap <- function(...) {
    ranger::ranger(
      y ~ ., train,
      num.trees = 31, keep.inbag = TRUE, num.threads = 1, ...
    )
  }
  expect_no_out_of_bag(wrap(case.weights = runif(400)), "favour")
  expect_no_out_of_bag(wrap(case.weights = 1 + (train$y == "z") / 2), "favour")
  expect_no_out_of_bag(
    wrap(case.weights = rep(0:1, 200), holdout = TRUE), "favour"
  )
  expect_no_out_of_bag(wrap(sample.fraction = 1:3 / 10), "class by class")
  expect_no_out_of_bag(wrap(respect.unordered.factors = "order"), "levels")
  expect_match(
    printed(certify(wrap(), data = train)), "`regularization.factor`"
  )
  penalty <- 0.5
  fit <- ranger::ranger(
    y ~ ., train,
    num.trees = 9, keep.inbag = TRUE, num.threads = 1,
    regularization.factor = penalty
  )
  expect_refusal(certify(fit, data = train), "regularization.factor")
  rm(penalty)
  expect_match(printed(certify(fit, data = train)), "`regularization.factor`")
  expect_no_match(printed(certify(forest, data = train)), "does not show")
})

test_that("forests without what is needed say how to get it", {
  grow <- function(...) {
    ranger::ranger(..., train, num.trees = 5, num.threads = 1)
  }
  expect_refusal(certify(grow(y ~ .), data = train), "keep.inbag = TRUE")
  expect_refusal(
    certify(grow(y ~ ., write.forest = FALSE), newdata = test, truth = "y"),
    "write.forest"
  )
  expect_refusal(certify(grow(a ~ .), data = train), "forests that classify")
  expect_refusal(
    certify(grow(a ~ .), newdata = test, metric = "error"), "that classify"
  )
  expect_refusal(
    certify(forest, newdata = test, metric = "auc"), "probability = TRUE"
  )
  expect_refusal(certify(forest), "data = train")
  expect_refusal(certify(forest, test), "newdata = test")
})

test_that("shuffled or other rows are detected", {
  within_class <- order(train$y, runif(400))[order(order(train$y))]
  others <- list(
    train[400:1, ], train[within_class, ], graded_rows(400), train[-1, ],
    transform(train, y = sample(y))
  )
  fits <- list(
    forest, grow_ranger(train, probability = TRUE),
    grow_ranger(train, oob.error = FALSE)
  )
  for (fit in fits) {
    for (rows in others) {
      expect_refusal(certify(fit, data = rows), "same\\s+order")
    }
  }
  expect_identical(
    certify(forest, data = train[6:1])$bound,
    certify(forest, data = train)$bound
  )
})

test_that("training rows passed as newdata are detected", {
  fit <- ranger::ranger(y ~ ., train, num.trees = 31, num.threads = 1)
  for (rows in list(train, train[400:1, ], rbind(test, train))) {
    expect_refusal(certify(fit, newdata = rows), "trained on")
  }
  expect_refusal(
    certify(fit, data = train, newdata = train[1:50, ]), "trained on"
  )
  expect_false(certify(fit, newdata = train[1:190, ])$is_overlap_checked)
  coarse <- ranger::ranger(
    y ~ ., train,
    num.trees = 31, max.depth = 1, mtry = 5, num.threads = 1
  )
  expect_refusal(certify(coarse, newdata = train), "trained on")
  halves <- split(stats::setNames(iris, c(names(iris)[1:4], "y")), 1:2)
  expect_silent(certify(grow_ranger(halves[[1]]), newdata = halves[[2]]))
})

test_that("repeated rows of continuous data point to groups", {
  rows <- train[rep(1:80, 5), ]
  expect_refusal(
    certify(grow_ranger(rows), data = rows),
    "not\\s+independent(.|\n)*cross_vote\\(groups = \\)"
  )
})

test_that("missing values go where ranger sends them", {
  test$a[1:20] <- NA
  if (packageVersion("ranger") < "0.17.0") {
    labels <- predict(certify(forest, newdata = test), test)
    return(expect_identical(which(is.na(labels)), 1:20))
  }
  train$a[1:40] <- NA
  fit <- grow_ranger(train)
  expect_identical(
    predict(certify(fit, data = train), test),
    predict(
      certify(votes(tree_labels(fit, test), test$y)), tree_labels(fit, test)
    )
  )
  omitted <- certify(grow_ranger(train, na.action = "na.omit"), data = train)
  expect_identical(omitted$dropped, 40)
})

test_that("certificates and cross_vote() fits predict in a new process", {
  skip_if_not_installed("rpart")
  labels <- function(model, newdata) {
    predict(model, newdata, seed = 1, num.threads = 1)$predictions
  }
  environment(labels) <- globalenv()
  formula <- stats::as.formula("y ~ .", globalenv())
  objects <- list(
    certify(forest, data = train, posterior = "tandem"),
    cross_vote(formula, train, ranger::ranger, num.trees = 5, num.threads = 1),
    certify(forest, newdata = test, predictor = labels),
    certify(cross_vote(formula, train, rpart::rpart))
  )
  predict_all <- function(x) lapply(x$objects, predict, x$rows)
  job <- list(objects = objects, rows = test)
  expect_identical(in_new_process(predict_all, job), predict_all(job))
})

test_that("all but a few of the training rows are refused with `data`", {
  set.seed(30)
  rows <- graded_rows(600)
  rows$y[1:120] <- sample(rows$y[1:120])
  for (probability in c(FALSE, TRUE)) {
    forest <- grow_ranger(rows, probability = probability)
    expect_refusal(
      certify(forest, newdata = rows[-(1:3), ], data = rows), "trained on"
    )
    expect_silent(certify(forest, newdata = graded_rows(597)))
  }
})

test_that("text where the forest had numbers is refused by name", {
  set.seed(31)
  rows <- coin_rows(100)
  certificate <- certify(grow_ranger(rows), data = rows)
  expect_refusal(predict(certificate, data.frame(x = "1,5")), "must be numeric")
})

test_that("the adapter gives ranger's own predictions", {
  set.seed(32)
  rows <- model_rows_of(300)
  new <- model_rows_of(150)
  grow <- function(formula, ...) {
    do.call(ranger::ranger, list(
      formula, rows,
      num.trees = 15, num.threads = 1, ...
    ))
  }
  own <- function(fit) predict(fit, new, num.threads = 1)$predictions
  fit <- grow(y ~ a + b + g)
  expect_classifier(fit, new, own(fit), new$y)
  fit <- grow(size ~ a + b + g)
  expect_regressor(fit, new, own(fit), new$size)
  settings <- list(list(), list(node.stats = TRUE))
  if (packageVersion("ranger") < "0.16.0") settings <- settings[1]
  for (setting in settings) {
    fit <- do.call(grow, c(kind ~ a + b + g, probability = TRUE, setting))
    p <- own(fit)
    expect_classifier(fit, new, colnames(p)[max.col(p, "first")], new$kind, p)
  }
  # Its columns for codes are in the order that the codes first turn up.
  for (first in 0:1) {
    rows <- rows[order(rows$code != first), ]
    fit <- grow(code ~ a + b + g, probability = TRUE)
    p <- model_adapter(fit)$predict(new, "prob")
    expect_gt(mean((p[, "1"] > 0.5) == new$code), 0.7)
    expect_equal(
      certify(fit, newdata = new)$risk, mean((p[, "1"] > 0.5) != new$code)
    )
  }
})

test_that("a response is taken from a variable only where it is plain", {
  set.seed(33)
  rows <- transform(coin_rows(200), b = rbinom(200, 1, 0.3))
  new <- transform(coin_rows(200), b = rbinom(200, 1, 0.3))
  formula <- factor(ifelse(y == "b" | b == 1, "b", "a")) ~ x
  fit <- ranger::ranger(formula, rows, num.trees = 5, num.threads = 1)
  expect_null(model_adapter(fit)$response)
  expect_refusal(certify(fit, newdata = new), "`truth`")
  expect_refusal(certify(fit, newdata = new[1:2]), "`truth`")
  formula <- y ~ .
  fit <- ranger::ranger(formula, rows, num.trees = 5, num.threads = 1)
  expected <- certify(fit, newdata = new, truth = "y")$bound
  expect_identical(certify(fit, newdata = new)$bound, expected)
  fit <- ranger::ranger(reformulate(".", "y"), rows, num.trees = 5)
  expect_lt(certify(fit, newdata = new)$risk, 0.3)
  # The one spare column is not the response.
  fit <- ranger::ranger(x = rows[1], y = rows$y, num.trees = 5, num.threads = 1)
  expect_refusal(certify(fit, newdata = new[c("x", "b")]), "`truth`")
})

test_that("an honest forest on 30 easy rows gets no warning", {
  for (seed in 1:20) {
    set.seed(seed)
    rows <- stats::setNames(iris[sample(150), ], c(names(iris)[1:4], "y"))
    fit <- grow_ranger(rows[1:30, ])
    expect_silent(certify(fit, newdata = rows[31:60, ]))
    expect_silent(certify(fit, newdata = rows[31:150, ], data = rows[1:30, ]))
  }
})

test_that("rows in several chunks and trees in several parts change nothing", {
  set.seed(34)
  fit <- grow_ranger(train, trees = 301, max.depth = 4)
  new <- graded_rows(8000)
  expect_gt(length(row_chunks(8000, 301)), 2)
  ballots <- tree_labels(fit, new)
  expected <- certify(votes(ballots, new$y), posterior = "first_order")
  certificate <- certify(fit, newdata = new, posterior = "first_order")
  expect_identical(certificate$bound, expected$bound)
  expect_identical(predict(certificate, new), predict(expected, ballots))
})
