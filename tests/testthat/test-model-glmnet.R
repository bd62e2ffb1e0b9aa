skip_if_not_installed("glmnet")
set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(150)

x <- numbers_of(train)
new <- numbers_of(test)

test_that("glmnet gives its own predictions", {
  fit <- glmnet::cv.glmnet(x, train$y, family = "binomial", nfolds = 3)
  own <- function(type, ...) predict(fit, new, type = type, ...)
  for (rows in list(new, test, Matrix::Matrix(new, sparse = TRUE))) {
    expect_classifier(
      fit, rows, own("class"), test$y, own("response"),
      truth = test$y
    )
  }
  expect_classifier(
    fit, new, own("class", s = "lambda.min"), test$y,
    truth = test$y, s = "lambda.min"
  )
  fit <- glmnet::glmnet(x, train$kind, "multinomial")
  expect_refusal(certify(fit, newdata = new, truth = test$kind), "path of")
  expect_classifier(
    fit, new, own("class", s = 0.02), test$kind,
    own("response", s = 0.02)[, , 1],
    truth = test$kind, s = 0.02
  )
  fit <- glmnet::glmnet(x, train$size, lambda = 0.01)
  expect_regressor(fit, new, own("link"), test$size, truth = test$size)
  expect_learner(glmnet::cv.glmnet, family = "binomial", nfolds = 3)
  expect_learner(glmnet::glmnet, family = "binomial", lambda = 0.01)
})

test_that("columns in another order are refused", {
  fit <- glmnet::glmnet(x, train$y, "binomial", lambda = 0.01)
  expect_refusal(certify(fit, newdata = new[, 2:1], truth = test$y), "order")
})

test_that("with a family object, the classes are in glmnet's order", {
  for (classes in list(c("1", "0"), c("no", "yes"), c("yes", "no"))) {
    label <- function(rows) factor(classes[rows$code + 1], classes)
    fit <- glmnet::glmnet(x, label(train), binomial(), lambda = 0.01)
    chances <- predict(fit, new, type = "response")
    labels <- classes[1 + (chances > 0.5)]
    truth <- label(test)
    expect_classifier(fit, new, labels, truth, truth = truth, classes = classes)
    judge <- function(...) {
      certify(fit, newdata = new, metric = "recall", event = classes[1], ...)
    }
    found <- judge(truth = truth)
    expect_equal(found$estimate, mean(chances[truth == classes[1]] <= 0.5))
    expect_identical(as.character(predict(found, new)), labels)
    expect_output(print(found), paste0("that of \"", classes[2]))
    swapped <- factor(truth, rev(classes))
    advice <- sprintf("classes = c..%s., .%s..", classes[1], classes[2])
    expect_refusal(judge(truth = swapped), advice)
    expect_equal(judge(truth = swapped, classes = classes)$bound, found$bound)
  }
  expect_refusal(judge(truth = truth, classes = "no"), "two different")
})

test_that("overlap is found in a wide sparse matrix", {
  x <- Matrix::rsparsematrix(400, 5000, 0.01)
  y <- rep(0:1, 200)
  fit <- glmnet::glmnet(x[1:300, ], y[1:300], "binomial", lambda = 0.01)
  check <- function(i) {
    certify(fit, data = x[1:300, ], newdata = x[i, ], truth = y[i])
  }
  expect_true(check(301:400)$is_overlap_checked)
  expect_refusal(check(261:400), "trained on")
})

test_that("cross_vote() takes a family object, and a class without rows", {
  expect_learner(glmnet::glmnet, family = binomial(), lambda = 0.01)
  levels(train$y) <- c(levels(train$y), "maybe")
  fit <- cross_vote(
    y ~ a + b, train, glmnet::glmnet,
    family = "binomial", lambda = 0.01
  )
  expect_lt(fit$error, 0.3)
})

test_that("a user's own method or term is tested for batches", {
  fit <- glmnet::glmnet(x, train$size, lambda = 0.01)
  class(fit) <- c("centred", class(fit))
  centre <- function(object, newx, ...) scale(NextMethod(), scale = FALSE)
  rlang::local_bindings(
    predict.centred = rlang::set_env(centre, globalenv()), .env = globalenv()
  )
  expect_refusal(certify(fit, newdata = new, truth = test$size), "other rows")
  fit <- function(x, y) glmnet::glmnet(x, y, lambda = 0.01)
  expect_refusal(cross_vote(size ~ b + rank(a), train, fit), "other rows")
})
