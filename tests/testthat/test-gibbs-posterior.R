test_that("the finite posterior is the normalised product", {
  set.seed(1)
  risk <- runif(30)
  prior <- c(0, rexp(29))
  fit <- gibbs_posterior(risk, 7, prior)
  product <- prior / sum(prior) * exp(-7 * risk)
  expect_equal(fit$posterior, product / sum(product))
  expect_equal(fit$log_evidence, log(sum(product)))
  expect_equal(fit$risk, sum(fit$posterior * risk))
  expect_equal(fit$divergence, as.double(kl_divergence(fit$posterior, prior)))
  expect_equal(7 * fit$risk + fit$divergence, -fit$log_evidence)
  rivals <- replicate(50, {
    other <- proportions(fit$posterior * exp(rnorm(30, sd = 0.2)))
    7 * sum(other * risk) + kl_divergence(other, prior)
  })
  expect_true(all(rivals > -fit$log_evidence))
})

test_that("weights stay finite at lambda * risk near 1e6", {
  fit <- gibbs_posterior(c(a = 1, b = 1 + 2^-20, c = 2, d = Inf), 2^20)
  expect_equal(fit$posterior, c(a = plogis(1), b = plogis(-1), c = 0, d = 0))
  expect_equal(fit$log_evidence + 2^20, log((1 + exp(-1)) / 4))
  expect_equal(gibbs_posterior(c(0, 1), 1e308, c(0, 1))$posterior, c(0, 1))
  expect_equal(gibbs_posterior(1:2, 0, c(1, 3))$posterior, c(0.25, 0.75))
})

test_that("impossible requests name their argument", {
  expect_refusal(gibbs_posterior(c(0.1, NA), 1), "risk")
  expect_refusal(gibbs_posterior(numeric(), 1), "risk")
  expect_refusal(gibbs_posterior(diag(2), 1), "risk")
  expect_refusal(gibbs_posterior(c(Inf, 0), 1, c(1, 0)), "finite")
  expect_refusal(gibbs_posterior(1:2), "lambda")
  expect_refusal(gibbs_posterior(1:2, -1), "lambda")
  expect_refusal(gibbs_posterior(1:2, 1, c(1, -1)), "prior")
  expect_refusal(gibbs_posterior(1:2, 1, 1:3), "prior")
  expect_refusal(gibbs_posterior(1:2, 1, priors = 1:2), "priors")
  expect_refusal(gibbs_posterior(rowSums, 1), "gaussian_distribution")
})

test_that("the sampler meets the closed form on five coefficients", {
  set.seed(2)
  x <- cbind(1, matrix(rnorm(200), 50))
  y <- drop(x %*% c(1, -1, 2, 0, 0.5)) + rnorm(50, sd = 0.5)
  gram <- crossprod(x)
  loss <- function(w) {
    squares <- sum(y^2) - 2 * w %*% crossprod(x, y) + rowSums(w %*% gram * w)
    log(2 * pi * 0.25) / 2 + squares / (2 * 0.25 * 50)
  }
  prior <- gaussian_distribution(c(0.5, 0, 0, 0, 0), 8 * diag(5) + 1)
  exact <- bayes_lm(x, y, sigma = 0.5, prior = prior, intercept = FALSE)
  fit <- expect_no_warning(gibbs_posterior(loss, 50, prior))
  expect_lt(abs(fit$log_evidence - exact$log_evidence), 0.2)
  expect_lt(fit$std_error, 0.07)
  expect_equal(fit$divergence, exact$divergence, tolerance = 0.01)
  expect_equal(tidy(fit)[-1], tidy(exact)[-1], tolerance = 0.03)
  expect_equal(fit$risks, drop(loss(fit$draws)))

  scores <- replicate(40, {
    fit <- gibbs_posterior(loss, 50, prior, particles = 150, runs = 8)
    (fit$log_evidence - exact$log_evidence) / fit$std_error
  })
  expect_lt(abs(mean(scores)), 0.6)
  expect_gt(sd(scores), 0.7)
  expect_lt(sd(scores), 1.7)
})

test_that("the 0-1 loss gives an unbiased evidence with an honest error", {
  set.seed(3)
  x <- sort(rnorm(60))
  label <- xor(x > 0.4, runif(60) < 0.1)
  errors <- cumsum(c(sum(!label), ifelse(label, 1, -1)))
  loss <- function(threshold) errors[findInterval(threshold, x) + 1] / 60
  exact <- log(sum(diff(pnorm(c(-Inf, x, Inf), sd = 2)) * exp(-errors)))
  prior <- gaussian_distribution(0, 4)
  scores <- replicate(100, {
    fit <- gibbs_posterior(loss, 60, prior, particles = 100, runs = 10)
    (fit$log_evidence - exact) / fit$std_error
  })
  expect_lt(abs(mean(scores)), 0.4)
  expect_gt(sd(scores), 0.8)
  expect_lt(sd(scores), 1.5)

  # With so few particles the mean of ln Z is far off, but not the mean of Z.
  expect_warning(
    rough <- gibbs_posterior(
      loss, 60, prior, "prior",
      particles = 6, runs = 3000, moves = 2
    ),
    class = "pacbayes_runs_disagree"
  )
  ratios <- exp(rough$run_log_evidence - exact)
  error <- sd(ratios) / mean(ratios) / sqrt(3000)
  expect_lt(abs(rough$log_evidence - exact), 4 * error)
  expect_lt(mean(rough$run_log_evidence), exact - 10 * error)
})

test_that("the sampler follows set.seed(), names its draws and obeys Inf", {
  loss <- function(w) ifelse(w[, "u"] > 0, 0, Inf)
  prior <- gaussian_distribution(c(u = 0, v = 5), 1)
  fit <- withr::with_seed(4, gibbs_posterior(loss, 3, prior))
  expect_identical(withr::with_seed(4, gibbs_posterior(loss, 3, prior)), fit)
  expect_true(all(fit$draws[, "u"] > 0))
  expect_equal(fit$log_evidence, log(0.5), tolerance = 0.06)
  expect_equal(tidy(fit)$estimate, c(sqrt(2 / pi), 5), tolerance = 0.02)
})

test_that("a faulty loss gives our error", {
  sample <- function(loss) gibbs_posterior(loss, 5, gaussian_distribution(0, 1))
  expect_refusal(sample(function(w) 1), "one number for each")
  expect_refusal(sample(function(w) letters), "one number for each")
  expect_refusal(sample(function(w) ifelse(w > 2, NA, 0)), "gave NA")
  expect_refusal(sample(function(w) w - Inf), "gave -Inf")
  expect_refusal(sample(function(w) w + Inf), "infinite at every draw")
  expect_refusal(sample(function(w) stop("no {luck}")), "failed")
  expect_refusal(
    gibbs_posterior(sum, 1, gaussian_distribution(0, 1), runs = 1), "runs"
  )
})

test_that("posteriors print, summarise, plot and survive damage", {
  set.seed(5)
  finite <- gibbs_posterior(c(a = 0.3, b = 0.1), 10)
  sampled <- gibbs_posterior(
    function(w) plogis(w[, 1]), 2, gaussian_distribution(0, c(1, 1)),
    particles = 30, runs = 2
  )
  expect_output(print(finite), "over 2 hypotheses")
  expect_output(print(sampled), "Standard error")
  expect_equal(tidy(finite)$hypothesis, c("a", "b"))
  expect_equal(glance(sampled)$std_error, sampled$std_error)
  for (fit in list(finite, sampled)) {
    expect_draws(autoplot(fit))
  }
})
