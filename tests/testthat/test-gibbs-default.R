test_that("with no start, the evidence meets the closed form", {
  set.seed(1)
  for (size in c(3, 12, 50, 100)) {
    model <- gaussian_model(size, 500)
    fit <- sample_model(model)
    expect_lt(fit$std_error, 0.03)
    expect_lt(abs(evidence_miss(fit, model)), 3 * fit$std_error)
  }
})

test_that("with no start, a 0-1 loss meets its finite sum", {
  set.seed(2)
  model <- threshold_model(8, 20)
  fit <- sample_model(model, runs = 8)
  expect_lt(fit$std_error, 0.08)
  expect_lt(abs(evidence_miss(fit, model)), 0.15)
  expect_equal(fit$risks, model$risk(fit$draws))
})

test_that("the default keeps both of two modes", {
  set.seed(3)
  for (size in c(2, 8)) {
    model <- bimodal_model(size)
    fit <- sample_model(model, runs = 8, moves = 20)
    expect_lt(abs(evidence_miss(fit, model)), 0.2)
    expect_lt(abs(sum(fit$posterior[fit$draws[, 1] > 0]) - 0.5), 0.1)
  }
  expect_null(fit$start)
})

test_that("every start keeps the lower tail of a hierarchical model's scale", {
  set.seed(4)
  model <- hierarchical_model(1.3)
  for (start in list(NULL, "laplace", "prior")) {
    fit <- sample_model(model, start)
    expect_lt(abs(model$below(confint(fit)[2, 1]) - 0.025), 0.01)
    expect_lt(abs(evidence_miss(fit, model)), 0.15)
  }
})

test_that("a start that fits gets importance sampling, in few evaluations", {
  set.seed(5)
  model <- glm_model(case ~ age + induced + spontaneous, "binomial", infert)
  start <- sample_model(model, "laplace", particles = 50)$start
  sizes <- integer()
  counted <- function(w) {
    sizes <<- c(sizes, nrow(w))
    model$risk(w)
  }
  fit <- gibbs_posterior(counted, model$lambda, model$prior, start)
  expect_equal(fit$temperatures, model$lambda)
  expect_lte(length(sizes), 20)
  expect_lte(sum(sizes), 8000)
  expect_lt(fit$std_error, 0.02)
  expect_lt(abs(evidence_miss(fit, model)), 0.03)
})

test_that("a loss need not be defined where only a start's tails reach", {
  set.seed(6)
  # A gamma posterior, ten standard deviations from where its logarithm fails.
  loss <- function(w) w[, 1] - 99 * suppressWarnings(log(w[, 1]))
  prior <- gaussian_distribution(100, 1e8)
  fit <- gibbs_posterior(loss, 1, prior, "laplace", particles = 5000)
  exact <- lgamma(100) + dnorm(0, sd = 1e4, log = TRUE)
  expect_lt(abs(fit$log_evidence - exact), 0.01)
})

test_that("a loss that fails in the search is sampled from the prior", {
  set.seed(7)
  picky <- function(w) {
    if (any(rowSums(w^2) == 0)) stop("not at zero")
    rowSums(w^2) / 2
  }
  fit <- gibbs_posterior(picky, 1, gaussian_distribution(numeric(6), 1))
  expect_null(fit$start)
  expect_lt(abs(fit$log_evidence + 3 * log(2)), 0.05)
})

test_that("a risk of -Inf is refused, wherever the posterior lies", {
  set.seed(8)
  risk <- function(w) ifelse(w[, 1] > 1, -Inf, rowSums((w + 1)^2))
  prior <- gaussian_distribution(numeric(7), 1)
  expect_refusal(gibbs_posterior(risk, 100, prior), "-Inf")
})
