set.seed(1)
train <- model_rows_of(200)
test <- model_rows_of(100)

test_that("a model's package is loaded for it in a new process", {
  names <- c("e1071", "gbm", "glmnet", "MASS", "mgcv", "nnet", "parsnip")
  for (name in c(names, "rpart", "xgboost")) skip_if_not_installed(name)
  formula <- rootless(y ~ a + b)
  fits <- list(
    MASS::lda(formula, train), e1071::svm(formula, train),
    rpart::rpart(formula, train), mgcv::gam(formula, binomial, train),
    nnet::multinom(formula, train, trace = FALSE),
    gbm::gbm(rootless(code ~ a), "bernoulli", train, n.trees = 9),
    glmnet::glmnet(numbers_of(train), train$y, "binomial", lambda = 0.1),
    parsnip::fit(parsnip::boost_tree("classification"), formula, train)
  )
  bounds <- function(x) {
    truths <- replace(rep("y", 8), 6, "code")
    Map(function(fit, truth) {
      pacbayes::certify(fit, newdata = x$test, truth = truth)$bound
    }, x$fits, truths)
  }
  job <- list(fits = fits, test = test)
  expect_equal(in_new_process(bounds, job), bounds(job))
})

test_that("a discrete bam() predicts each row by itself", {
  skip_if_not_installed("mgcv")
  fit <- mgcv::bam(size ~ s(a) + g, data = train, discrete = TRUE)
  many <- model_rows_of(3000)
  expect_regressor(fit, many, predict(fit, many, discrete = FALSE), many$size)
})

test_that("knn3() gives its own predictions", {
  skip_if_not_installed("caret")
  fit <- caret::knn3(y ~ a + b, train)
  expect_classifier(
    fit, test, predict(fit, test, "class"), test$y, predict(fit, test)
  )
  fit <- caret::knn3(numbers_of(train), train$y)
  labels <- predict(fit, numbers_of(test), "class")
  expect_classifier(fit, test, labels, test$y, truth = "y")
})

test_that("tune's results lead to their fitted workflow", {
  skip_if_not_installed("tune")
  flow <- workflows::workflow(size ~ a, parsnip::linear_reg())
  control <- tune::control_resamples(save_workflow = TRUE)
  folds <- rsample::vfold_cv(train, 2)
  tuned <- tune::fit_resamples(flow, folds, control = control)
  expect_refusal(certify(tuned, newdata = test), "fit_best")
  best <- certify(tune::fit_best(tuned), newdata = test)
  last <- tune::last_fit(flow, rsample::make_splits(train, test))
  own <- certify(last, predictor = function(model, newdata) {
    predict(workflows::extract_fit_engine(model), newdata)
  })
  expect_equal(own$bound, best$bound)
  expect_s3_class(own$predictor$model, "workflow")
})

test_that("a `predictor` with an answer too few is told so", {
  fit <- glm(y ~ a, binomial, train)
  expect_refusal(
    certify(fit, newdata = test, predictor = function(m, rows) rows$y[-1]),
    "100 rows, not for 99"
  )
})

test_that("a forest that misreads 64-bit integers has the column named", {
  for (name in c("bit64", "ranger")) skip_if_not_installed(name)
  long <- function(rows) {
    replace(rows, "a", list(bit64::as.integer64(1000 + 100 * rows$a)))
  }
  judge <- function(read) {
    fit <- ranger::ranger(y ~ a, read(train), num.trees = 5)
    certify(fit, newdata = read(test))
  }
  expect_refusal(judge(long), "64-bit integers in \"a\"")
  converted <- judge(function(x) transform(long(x), a = as.double(a)))
  expect_s3_class(converted, "pacbayes_certificate")
})

test_that("a certificate keeps its own copy of a model that changes in place", {
  for (name in c("lightgbm", "mlr3", "xgboost")) skip_if_not_installed(name)
  x <- numbers_of(train)
  expect_own_copy <- function(fit, change, ask = predict) {
    new <- numbers_of(test)
    before <- ask(fit, new)
    whole <- function(model, newdata) ask(identity(model), newdata)
    certificates <- lapply(list(NULL, whole), function(own) {
      certify(fit, newdata = new, truth = test$size, predictor = own)
    })
    change(fit)
    expect_false(identical(ask(fit, new), before))
    saved <- unserialize(serialize(certificates, NULL))
    for (one in c(certificates, saved)) expect_equal(predict(one, new), before)
  }
  fit <- lightgbm::lightgbm(
    x, train$size,
    nrounds = 2, verbose = -1, num_threads = 1
  )
  fit$update()
  expect_own_copy(fit, function(fit) fit$update())
  fit <- xgboost::xgboost(x, train$size, nrounds = 5, nthreads = 1)
  expect_own_copy(fit, \(fit) xgboost::xgb.attr(fit, "best_iteration") <- 0)
  task <- mlr3::as_task_regr(train[c("a", "b", "size")], "size")
  expect_own_copy(
    mlr3::lrn("regr.rpart")$train(task), function(fit) fit$train(task, 1:50),
    function(fit, rows) fit$predict_newdata(as.data.frame(rows))$response
  )
})

test_that("successes and failures are cases, and each row of them a group", {
  tried <- function(rows) {
    rows$yes <- rbinom(nrow(rows), 8, plogis(2 * rows$a))
    cbind(rows, no = rbinom(nrow(rows), 8, plogis(-2 * rows$a)) + 1)
  }
  train <- tried(train)
  test <- tried(test)
  fit <- glm(cbind(yes, no) ~ a, binomial, train)
  chances <- predict(fit, test, type = "response")
  labels <- as.integer(chances > 0.5)
  single <- rbinom(100, 1, plogis(2 * test$a))
  expect_classifier(fit, test, labels, single, chances, truth = single)
  certificate <- expect_silent(certify(fit, newdata = test))
  shares <- ifelse(labels == 1, test$no, test$yes) / (test$yes + test$no)
  expect_equal(certificate$estimate, mean(shares))
  expect_equal(certificate$bound, bound_mean(shares))
  by_g <- certify_metrics(fit, newdata = test, by = test$g)
  expect_equal(by_g$estimate, as.vector(tapply(shares, test$g, mean)))
  expect_refusal(certify(fit, newdata = train), "trained on")
  expect_refusal(
    certify_threshold(fit, newdata = test, event = 1, sensitivity = 0.5),
    "two columns"
  )
  expect_refusal(certify(fit, data = train), "`newdata`")
  test$no[1] <- NA
  expect_identical(suppressMessages(certify(fit, newdata = test))$dropped, 1)
})
