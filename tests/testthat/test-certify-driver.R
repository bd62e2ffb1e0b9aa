set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(200)

# A model of a class of its own. Its adapter has the further `fields`.
local_rule <- function(fields = list(), frame = parent.frame()) {
  adapter <- function(object, ...) {
    label <- function(newdata, type) ifelse(newdata$a > 0, "yes", "no")
    c(list(predict = label, response = quote(y)), fields)
  }
  rlang::local_bindings(
    model_adapter.test_rule = adapter, .env = globalenv(), .frame = frame
  )
  structure(list(), class = "test_rule")
}

# A route for models that bring their count of errors. It gives one limit at
# each of the `shares` of delta.
local_counted_route <- function(shares = 1, frame = parent.frame()) {
  run <- function(adapter, request) {
    counts <- adapter$structure
    limits <- lapply(shares * request$delta_per_try, function(delta) {
      bound <- c(test_set = bound_test_set(counts$errors, counts$n, delta))
      new_limit(request$metrics[[1]], subject = "this model", list(
        candidates = bound, delta = delta, n = counts$n, unit = "row",
        risk = counts$errors / counts$n
      ))
    })
    new_finding(limits, NULL, "class")
  }
  rlang::local_bindings(.env = routes, .frame = frame, counted = function() {
    new_route(
      "a count", "certify", without_newdata("counted"), run,
      takes = "metric", reasons = c(groups = "A count has no groups.")
    )
  })
  structure <- new_structure("counted", errors = 3, n = 100)
  local_rule(list(structure = structure), frame)
}

test_that("a route is added without touching another file", {
  rule <- local_counted_route()
  certificate <- certify(rule, tries = 2)
  expect_equal(certificate$bound, qbeta(0.975, 4, 97))
  expect_match(format(certify(rule, metric = "accuracy")), "at least 92.4%")
  expect_refusal(certify(rule, groups = "g"), "A count has no groups")
  expect_refusal(certify(rule, target = "best"), "`target`")
  expect_refusal(certify(rule, metric = "auc"), "needs `newdata`")
  expect_identical(certify(rule, newdata = test)$n, 200)
  expect_match(document_routes(), "| a count: ", fixed = TRUE, all = FALSE)
})

test_that("shares of delta that sum to too much make no certificate", {
  local(expect_length(certify(local_counted_route(c(0.5, 0.5)))$bound, 2))
  for (shares in list(1.001, c(0.5, 0.501))) {
    local(expect_refusal(certify(local_counted_route(shares)), "sum to"))
  }
})

test_that("a vote's own shares of delta are checked too", {
  tallied <- noisy_voters(300, rep(0.1, 3), 0.7)$votes
  expect_equal(tidy(certify(tallied, tries = 5))$delta, 0.01)
  home <- asNamespace("pacbayes")
  withr::defer(lockBinding("share_delta", home))
  unlockBinding("share_delta", home)
  rlang::local_bindings(.env = home, share_delta = function(delta, ...) {
    list(upper = delta / 2, lower = delta / 2, tandem = delta / 2)
  })
  expect_refusal(certify(tallied), "sum to")
})

test_that("a metric is added without touching another file", {
  rlang::local_bindings(.env = metric_types, overshoot = function() {
    mean_type(
      "overshoot", "{subject} overshoots by at most {bound} on average",
      function(run, metric) pmax(run$predicted - run$truth, 0), up_to_cap,
      input = "numeric", needs = "cap"
    )
  })
  fit <- lm(size ~ a, train)
  over <- pmin(pmax(predict(fit, test) - test$size, 0), 2)
  certificate <- certify(fit, newdata = test, metric = "overshoot", cap = 2)
  expect_equal(certificate$bound, 2 * race_limit(unname(over) / 2))
  expect_match(format(certificate), "overshoots by at most .* more than 2")
  table <- certify_metrics(
    fit,
    newdata = test, metrics = c("overshoot", "mae"), cap = 2, by = "g"
  )
  expect_length(table$bound, 6)
})

test_that("an adapter is added without touching another file", {
  errors <- sum((test$a > 0) != (test$y == "yes"))
  certificate <- certify(local_rule(), newdata = test)
  expect_equal(certificate$bound, qbeta(0.95, errors + 1, 200 - errors))
})

test_that("each type refuses a field that it does not know", {
  rule <- local_rule(list(trainig_rows = train))
  expect_refusal(certify(rule, newdata = test), "trainig_rows.*training_rows")
  expect_error(new_route("a", "b", NULL, NULL, tacks = 2), "unused")
  expect_error(new_seen(grups = 1), "unused")
  expect_error(new_finding(list(), NULL, "class", droped = 1), "unused")
})

test_that("several metrics read the adapter once, and score the rows once", {
  reads <- 0
  asked <- character()
  test <- model_rows_of(500)
  rlang::local_bindings(.env = globalenv(), model_adapter.test_rule = \(...) {
    reads <<- reads + 1
    list(response = quote(y), predict = function(newdata, type) {
      if (identical(newdata$a, test$a)) asked <<- c(asked, type)
      yes <- plogis(newdata$a)
      labels <- ifelse(yes > 0.5, "yes", "no")
      if (type == "prob") cbind(yes, no = 1 - yes) else labels
    })
  })
  certify_metrics(
    structure(list(), class = "test_rule"),
    newdata = test, by = "g", event = "yes",
    metrics = c("error", "recall", "precision", "brier", "auc")
  )
  expect_identical(reads, 1)
  expect_identical(asked, c("class", "prob"))
})

test_that("the same rows give the same limit, and the seed is left alone", {
  skip_if_not_installed("randomForest")
  skip_if_not_installed("rpart")
  for (name in setdiff(names(route_calls), c("draw", "draws"))) {
    scope <- route_scope()
    call <- route_calls[[name]]
    scope$fit <- eval(call[[2]], scope)
    call[[2]] <- quote(fit)
    bounds <- lapply(1:2, function(seed) {
      set.seed(seed)
      before <- .Random.seed
      on.exit(expect_identical(.Random.seed, before, label = name))
      eval(call, scope)$bounds
    })
    expect_identical(bounds[[1]], bounds[[2]], label = name)
  }
})

test_that("the kind of generator, or the lack of a seed, changes nothing", {
  fit <- glm(y ~ a + b, binomial, train)
  bounds <- function() {
    auc <- certify(fit, newdata = test, metric = "auc")
    c(auc$bound, certify(fit, data = train)$bound)
  }
  expected <- bounds()
  withr::local_seed(1, .rng_kind = "L'Ecuyer-CMRG")
  expect_identical(bounds(), expected)
  expect_identical(RNGkind()[1], "L'Ecuyer-CMRG")
  RNGkind("default")
  rm(".Random.seed", envir = globalenv())
  expect_identical(bounds(), expected)
  expect_false(exists(".Random.seed", globalenv()))
})

test_that("a model's random numbers differ from one sample to the next", {
  coin <- function(model, rows) {
    ifelse(xor(rows$a > 0, runif(nrow(rows)) < 0.7), "yes", "no")
  }
  risks <- withr::with_seed(3, replicate(40, {
    rows <- data.frame(a = rnorm(100))
    rows$y <- ifelse(rows$a > 0, "yes", "no")
    certify(local_rule(), newdata = rows, predictor = coin)$risk
  }))
  expect_equal(mean(risks), 0.7, tolerance = 0.03)
  expect_equal(sd(risks), sqrt(0.7 * 0.3 / 100), tolerance = 0.3)
})

test_that("an argument's own random numbers are the user's", {
  fit <- glm(y ~ a + b, binomial, train)
  risk <- function(seed) {
    withr::with_seed(seed, certify(fit, newdata = model_rows_of(500))$risk)
  }
  expect_false(risk(2) == risk(3))
})

test_that("every verb gives one kind of result", {
  fit <- glm(y ~ a + b, binomial, train)
  results <- list(
    certify(fit, newdata = test, metric = "recall", event = "no"),
    certify_metrics(fit, newdata = test, metrics = c("error", "auc"), by = "g"),
    certify_threshold(fit, newdata = test, event = "no", sensitivity = 0.8)
  )
  for (x in results) {
    expect_identical(class(x), "pacbayes_certificate")
    expect_true(x$is_overlap_checked)
    table <- tidy(x)
    is_upper <- table$metric == "error"
    expect_equal(ifelse(is_upper, table$upper, table$lower), unname(x$bounds))
    expect_equal(ifelse(is_upper, table$lower, table$upper), 1 - is_upper)
    expect_equal(sum(table$delta), 0.05)
    expect_identical(nrow(glance(x)), 1L)
    expect_match(format(x), "^With 95% confidence")
    expect_output(print(summary(x)), "independent draws")
    expect_draws(autoplot(x))
    expect_length(predict(x, test), 200)
  }
})

test_that("an error names the function that the user called", {
  blamed <- function(expr) conditionCall(tryCatch(expr, error = identity))[[1]]
  expect_identical(blamed(certify(1, newdata = test)), quote(certify))
  nested <- quote(certify(adaboost(y ~ a, iris, depth = 0)))
  expect_identical(blamed(eval(nested, globalenv())), quote(adaboost))
})
