set.seed(1)
train <- model_rows_of(300)
train$secret <- paste0("patient-", 1:300)
test <- model_rows_of(100)
test$secret <- "other"

# Whether the saved `x` has a name, or several of some measurements, from
# training. One may be a tree's split point.
holds_rows <- function(x) {
  bytes <- serialize(x, NULL)
  has <- function(mark) length(grepRaw(mark, bytes, fixed = TRUE)) > 0
  marks <- lapply(train$a[1:5], writeBin, raw(), endian = "big")
  has(charToRaw(train$secret[17])) || sum(vapply(marks, has, TRUE)) > 1
}

fits <- alist(
  stats = glm(y ~ a + b, binomial, train),
  stats = do.call(glm, list(y ~ a + b, binomial, train)),
  stats = lm(size ~ a + g, train, x = TRUE),
  stats = aov(size ~ a + g, train),
  MASS = MASS::polr(kind ~ a + b, train),
  mgcv = mgcv::gam(y ~ a + b, binomial, train),
  rpart = rpart::rpart(y ~ a + b, train, model = TRUE, x = TRUE),
  partykit = partykit::ctree(y ~ a + b, train),
  gbm = gbm::gbm(code ~ a + b, "bernoulli", train, n.trees = 5),
  caret = caret::train(
    y ~ a + b, train,
    method = "glm", trControl = caret::trainControl("none")
  ),
  parsnip = parsnip::fit(parsnip::logistic_reg(), y ~ a + b, train),
  workflows = parsnip::fit(flow, train),
  tune = tune::last_fit(flow, rsample::make_splits(train, test))
)
for (i in seq_along(fits)) {
  test_that(paste("a certificate holds no rows of a fit by", names(fits)[i]), {
    skip_if_not_installed(names(fits)[i])
    if ("flow" %in% all.vars(fits[[i]])) {
      steps <- recipes::step_center(recipes::recipe(y ~ a + b, train), "b")
      flow <- workflows::workflow(steps, parsnip::logistic_reg())
    }
    fit <- eval(fits[[i]])
    expect_true(holds_rows(fit))
    certificate <- certify(fit, newdata = test)
    expect_false(holds_rows(certificate))
    # This is how it prints before our own package is loaded.
    expect_output(print(unclass(certificate)), "is wrong on|misses|at most")
    expect_refusal(certify(certificate, newdata = train), "trained on")
  })
}

test_that("nor does one with a predictor, or a result of cross_vote()", {
  fit <- glm(y ~ a + b, binomial, train)
  rule <- function(model, newdata) {
    ifelse(predict(model, newdata) > 0, "no", "yes")
  }
  certificate <- certify(fit, newdata = test, predictor = rule)
  expect_true(all(predict(certificate, test) == rule(fit, test)))
  crossed <- cross_vote(y ~ a + b, train, glm, family = binomial)
  whole <- cross_vote(y ~ a + b, train, glm, family = binomial, refit = TRUE)
  grouped <- cross_vote(y ~ a, train, rounds = 1, groups = "secret")
  results <- list(
    certificate, crossed, certify(crossed), certify(fit, data = train),
    cross_vote(y ~ a + b, train, glm, family = binomial, predictor = rule),
    certify_metrics(fit, newdata = test), certify(grouped),
    certify(whole, newdata = test, target = "refit"), certify(whole)
  )
  for (x in results) expect_false(holds_rows(x))
})

test_that("the models of cross_vote() still know their rows", {
  fit <- cross_vote(size ~ a + b, train, lm, refit = TRUE)
  plain <- lm(size ~ a + b, train)
  expect_equal(
    predict(fit$refit, test, interval = "prediction"),
    predict(plain, test, interval = "prediction")
  )
  expect_error(predict(fit$models[[1]], test, interval = "prediction"))
  fit <- cross_vote(y ~ a + b, train, glm, family = binomial, refit = TRUE)
  for (model in list(fit$refit, fit$models[[1]])) {
    expect_refusal(certify(model, newdata = train), "trained on")
  }
  is_checked <- function(data) {
    certify(fit$models[[1]], data = data, newdata = test)$is_overlap_checked
  }
  expect_true(is_checked(train))
  expect_false(is_checked(model_rows_of(300)))
})

test_that("the user's own methods keep their model whole", {
  rlang::local_bindings(
    .env = globalenv(),
    predict.rare = rlang::set_env(env = globalenv(), function(object, x, ...) {
      ifelse(x$a > 99, median(object$model$size), x$a)
    }),
    model_adapter.rare = rlang::set_env(env = globalenv(), function(object) {
      list(
        predict = function(newdata, type) predict(object, newdata),
        response = quote(size), n = 300
      )
    })
  )
  fit <- structure(list(model = train), class = "rare")
  certificate <- certify(fit, newdata = test, tolerance = 1)
  expect_equal(predict(certificate, list2DF(list(a = 100))), median(train$size))
})

test_that("rows that a prediction needs are kept, if only for a rare case", {
  fit <- glm(y ~ a + b, binomial, train)
  rules <- list(
    function(model, newdata) newdata$a > median(model$data$a),
    function(model, newdata) {
      replace(newdata$a, is.na(newdata$a), max(model$data$a)) > 0
    },
    function(model, newdata) {
      ifelse(newdata$b > 99, max(model$data$a), newdata$b) > 0
    }
  )
  gappy <- replace(test, "a", list(replace(test$a, 1:9, NA)))
  gappy$b[10] <- 100
  for (rule in rules) {
    certificate <- certify(
      fit,
      newdata = test, truth = test$y == "yes", predictor = rule
    )
    expect_identical(predict(certificate, gappy) == "TRUE", rule(fit, gappy))
  }
})

test_that("a saved certificate prints where the package is not loaded", {
  skip_on_cran()
  fits <- list(
    glm(rootless(y ~ a), binomial, train), lm(rootless(size ~ a), train)
  )
  file <- withr::local_tempfile()
  saveRDS(lapply(fits, certify, newdata = test), file)
  code <- "print(readRDS(commandArgs(TRUE))); cat(loadedNamespaces())"
  script <- withr::local_tempfile(lines = code)
  withr::local_envvar(R_TESTS = "")
  rscript <- file.path(R.home("bin"), "Rscript")
  lines <- system2(rscript, shQuote(c(script, file)), stdout = TRUE)
  expect_null(attr(lines, "status"))
  expect_match(lines, "is wrong on at most", all = FALSE)
  expect_no_match(lines[length(lines)], "pacbayes")
})

test_that("`data` without rows is refused as such", {
  fit <- glm(y ~ a, binomial, train)
  expect_refusal(certify(fit, data = train[0, ]), "`data` has no rows")
  expect_refusal(
    certify(fit, data = train[0, ], newdata = test), "`data` has no rows"
  )
})

test_that("no linear model's design can be rebuilt from its certificate", {
  skip_if_not_installed("MASS")
  for (learner in list(lm, MASS::rlm)) {
    fit <- learner(size ~ a + b, train)
    certificate <- certify(fit, newdata = test)
    expect_identical(dim(certificate$predictor$model$qr$qr), c(3L, 3L))
    expect_equal(predict(certificate, test), unname(predict(fit, test)))
  }
})
