test_that("a Laplace start gives the closed form at 100 coefficients", {
  set.seed(1)
  model <- gaussian_model(100, 500)
  fit <- sample_model(model, "laplace", particles = 100, runs = 4, moves = 2)
  expect_lt(abs(evidence_miss(fit, model)), 1e-6)
  expect_equal(fit$start$mean, unname(coef(model$exact)), tolerance = 1e-6)
  expect_equal(fit$start$cov, unname(vcov(model$exact)), tolerance = 1e-6)
  expect_equal(fit$divergence, model$exact$divergence, tolerance = 0.01)
  expect_equal(fit$risks, model$risk(fit$draws))
  expect_equal(fit$temperatures, 500)
})

test_that("a Laplace start meets importance sampling, in any units", {
  set.seed(2)
  models <- list(
    glm_model(case ~ age + parity + induced + spontaneous, "binomial", infert),
    # The prior's own draws overflow here.
    glm_model(stations ~ long + depth + mag, "poisson", quakes[1:100, ])
  )
  for (model in models) {
    fit <- sample_model(model, "laplace")
    expect_lt(abs(evidence_miss(fit, model)), 0.03)
    expect_lt(fit$std_error, 0.01)
    expect_equal(colnames(fit$draws), names(model$prior$mean))
  }
})

test_that("the start leans from the mode towards the mean", {
  # The posterior of the logarithm of a gamma variable of shape 3.
  loss <- function(w) exp(w[, 1]) - 3 * w[, 1]
  set.seed(3)
  fit <- gibbs_posterior(loss, 1, gaussian_distribution(0, 1e4), "laplace")
  expect_lt(abs(fit$start$mean - digamma(3)), log(3) - digamma(3))
  expect_equal(fit$log_evidence, log(2 * dnorm(0, sd = 100)), tolerance = 0.005)
})

test_that("the search copes with kinks, walls, saddles and NaN", {
  standard <- gaussian_distribution(0, c(1, 1))
  across <- function(f) {
    log(integrate(function(x) exp(-20 * f(x)) * dnorm(x), -6, 6)$value)
  }
  losses <- list(
    function(x) abs(x - 1), function(x) ifelse(x > 0, x, Inf),
    function(x) -pmin(x^2, 1) / 10, function(x) 0 * x
  )
  set.seed(4)
  for (f in losses) {
    loss <- function(w) f(w[, 1]) + f(w[, 2])
    fit <- gibbs_posterior(loss, 20, standard, "laplace", particles = 200)
    expect_lt(abs(fit$log_evidence - 2 * across(f)), 0.12)
  }
  naive <- function(w) {
    chance <- plogis(w[, 1])
    -(1 * log(chance) + 0 * log(1 - chance) + log(1 - chance)) / 2
  }
  wide <- gaussian_distribution(0, 1e4)
  expect_refusal(gibbs_posterior(naive, 200, wide, "prior"), "gave NaN")
  expect_equal(
    gibbs_posterior(naive, 200, wide, "laplace")$log_evidence,
    lbeta(100, 100) + dnorm(0, sd = 100, log = TRUE),
    tolerance = 1e-4
  )
})

test_that("the loss is asked in batches of the sampler's size", {
  set.seed(5)
  model <- gaussian_model(10)
  sizes <- integer()
  model$risk <- local({
    risk <- model$risk
    function(w) {
      sizes <<- c(sizes, nrow(w))
      risk(w)
    }
  })
  sample_model(model, "laplace", particles = 50, runs = 2)
  expect_equal(range(sizes), c(2, 100))
  expect_lt(length(sizes), 150)
})

test_that("any Gaussian start keeps the evidence and the draws unbiased", {
  set.seed(6)
  model <- gaussian_model(2, 10)
  mean <- unname(coef(model$exact))
  start <- gaussian_distribution(mean + 0.5, matrix(c(1, 0.4, 0.4, 0.5), 2))
  fit <- muffle_runs(
    sample_model(model, start, particles = 4, runs = 3000, moves = 1)
  )
  ratios <- exp(fit$run_log_evidence - model$exact$log_evidence)
  error <- sd(ratios) / sqrt(3000)
  expect_lt(abs(mean(ratios) - 1), 3 * error)
  expect_lt(mean(log(ratios)), -8 * error)
  expect_lt(max(abs(tidy(fit)$estimate - mean)), 0.03)
  expect_identical(fit$start, start)
  expect_equal(max(fit$temperatures), 10)
})

test_that("a start follows set.seed(), and lambda = 0 gives the prior", {
  prior <- gaussian_distribution(c(u = 1, v = 5), c(1, 4))
  draw <- function(start) {
    withr::with_seed(7, gibbs_posterior(function(w) w[, "u"], 0, prior, start))
  }
  for (start in list("laplace", gaussian_distribution(c(0, 4), 6))) {
    fit <- draw(start)
    expect_identical(draw(start), fit)
    expect_lt(abs(fit$log_evidence), 0.05)
    expect_equal(tidy(fit)$std.error, 1:2, tolerance = 0.03)
  }
})

test_that("a start that cannot be one is refused", {
  prior <- gaussian_distribution(c(u = 0, v = 0), 1)
  start <- function(x, risk = rowSums) gibbs_posterior(risk, 1, prior, x)
  expect_refusal(start("Laplace"), "\"laplace\"")
  expect_refusal(start(c(1, 2)), "gaussian_distribution")
  expect_refusal(start(gaussian_distribution(1:3, 1)), "3 and 2")
  expect_refusal(start(gaussian_distribution(c(v = 0, u = 0), 1)), "order")
  expect_refusal(gibbs_posterior(1:2, 1, start = "laplace"), "exact")
  expect_refusal(start("laplace", function(w) stop("no")), "failed")
  expect_refusal(start("laplace", function(w) -w[, 1]^2), "bounded below")
  expect_refusal(start("laplace", function(w) w[, 1] + NA), "gave NA")
  expect_refusal(start("laplace", function(w) w[, 1] + Inf), "infinite at")
})
