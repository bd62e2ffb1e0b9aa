set.seed(1)
test <- coin_rows(200)
check <- function(predictor, model = NULL) {
  certify(model, newdata = test, truth = "y", predictor = predictor)
}
says_b <- function(certificate) predict(certificate, test) == "b"

test_that("a predictor keeps the values that it reads, however it does", {
  cutoff <- 0
  box <- list2env(list(cutoff = 0))
  above <- function(x) x > cutoff
  countdown <- function(x, k) if (k == 0) above(x) else countdown(x, k - 1)
  is_b.test_rule <- function(model, x) x > cutoff # nolint: object_name.
  is_b <- function(model, x) UseMethod("is_b")
  label <- function(flags) ifelse(flags, "b", "a")
  certificates <- list(
    check(function(model, newdata) label(newdata$x > cutoff)),
    check(function(model, newdata) label(countdown(newdata$x, 2))),
    check(function(model, newdata) label(newdata$x > box$cutoff)),
    check(function(model, newdata) label(with(newdata, x > cutoff))),
    check(function(model, newdata) label(newdata$x > get("cutoff"))),
    check(function(model, newdata) label(sapply(newdata$x, "above"))),
    check(function(model, newdata, at = cutoff) label(newdata$x > at)),
    check(function(model, newdata) label(model(newdata$x)), above),
    check(
      function(model, newdata) label(is_b(model, newdata$x)),
      structure(list(), class = "test_rule")
    ),
    certify(glm(y ~ I(x > cutoff), binomial, coin_rows(200)), newdata = test)
  )
  cutoff <- box$cutoff <- 1
  for (certificate in certificates) {
    expect_identical(says_b(certificate), test$x > 0)
  }
})

test_that("global variables travel with the certificate to another process", {
  assign("scope_test_cutoff", 0, globalenv())
  withr::defer(rm("scope_test_cutoff", envir = globalenv()))
  certificate <- check(eval(str2lang(
    "function(model, newdata) ifelse(newdata$x > scope_test_cutoff, 'b', 'a')"
  ), globalenv()))
  job <- list(certificate = certificate, rows = test)
  labels <- in_new_process(function(x) predict(x$certificate, x$rows), job)
  expect_identical(labels == "b", test$x > 0)
})

test_that("a predictor keeps the dots of the function that made it", {
  make <- function(...) {
    function(model, newdata) c("a", "b")[1 + (newdata$x > sum(...))]
  }
  expect_identical(says_b(check(make(0.2, 0.3))), test$x > 0.5)
})

test_that("nothing else of the calling function is saved", {
  skip_if_not_installed("rpart")
  make <- function() {
    ballast <- x <- runif(2e5)
    rows <- coin_rows(60)
    rule <- function(model, newdata) c("a", "b")[1 + (newdata$x > 0)]
    own <- function(formula, data) rpart::rpart(y ~ x, data)
    list(
      cross_vote(y ~ x, rows, rounds = 2), cross_vote(y ~ x, rows, own),
      cross_vote(y ~ x, rows, glm, family = binomial, predictor = rule),
      certify(rpart::rpart(y ~ x, rows), newdata = test), check(rule)
    )
  }
  for (x in make()) expect_lt(length(serialize(x, NULL)), 1e6)
})

test_that("a function of an attached package travels too", {
  withr::local_package("splines")
  fit <- glm(rootless(y ~ ns(x, 2)), binomial, coin_rows(200))
  job <- list(certificate = certify(fit, newdata = test), rows = test)
  run <- function(x) predict(x$certificate, x$rows)
  expect_identical(in_new_process(run, job), run(job))
})
