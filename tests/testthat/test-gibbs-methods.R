# A posterior whose draws are standard normal, and whose weights shift `a` by 1.
tilted_posterior <- function() {
  prior <- gaussian_distribution(c(a = 0, b = 0), 1)
  fit <- gibbs_posterior(rowSums, 0, prior, particles = 10, runs = 2)
  fit$draws <- as.matrix(expand.grid(
    a = qnorm(ppoints(2000)), b = qnorm(ppoints(41))
  ))
  fit$posterior <- proportions(exp(fit$draws[, "a"]))
  fit
}

test_that("summaries of a sampled posterior meet the closed form", {
  set.seed(1)
  model <- gaussian_model(3)
  fit <- sample_model(model, "laplace", particles = 2000)
  for (method in list(coef, vcov, confint)) {
    exact <- unname(method(model$exact))
    expect_equal(unname(method(fit)), exact, tolerance = 0.03)
  }
  table <- summary(fit, 0.5)$coefficients
  expect_equal(colnames(table), c("mean", "sd", "25 %", "75 %"))
  expect_equal(table[, "sd"], sqrt(diag(vcov(fit))))
  expect_equal(confint(fit, "theta2", 0.5), table[2, 3:4, drop = FALSE])
  expect_equal(summary(fit)$log_evidence, fit$log_evidence)
  expect_output(print(summary(fit)), "Standard error.*theta3")
  expect_refusal(confint(fit, 4), "parm")
  expect_refusal(summary(fit, 95), "level")
})

test_that("summaries follow the weights", {
  fit <- tilted_posterior()
  expect_equal(coef(fit), c(a = 1, b = 0), tolerance = 0.01)
  expect_equal(vcov(fit)[, "a"], c(a = 1, b = 0), tolerance = 0.03)
  ends <- unname(confint(fit, "a", 0.8)[1, ])
  expect_equal(ends, qnorm(c(0.1, 0.9), 1), tolerance = 0.01)
})

test_that("the package posterior gets draws of equal weight", {
  skip_if_not_installed("posterior")
  fit <- tilted_posterior()
  expect_null(weights(posterior::as_draws(fit)))
  table <- posterior::summarise_draws(fit, "mean", "sd")
  expect_equal(table$variable, c("a", "b"))
  expect_equal(as.double(table$mean), unname(coef(fit)), tolerance = 0.002)
  expect_equal(as.double(table$sd), tidy(fit)$std.error, tolerance = 0.002)
  expect_equal(nrow(posterior::as_draws_df(fit)), nrow(fit$draws))
  expect_refusal(posterior::as_draws(gibbs_posterior(1:2, 1)), "finite set")
})

test_that("a finite set has no parameters", {
  for (method in list(coef, vcov, confint, summary)) {
    expect_refusal(method(gibbs_posterior(1:2, 1)), "finite set")
  }
})

test_that("nothing shows the evidence of runs that disagree", {
  for (file in c("format-1.rds", "format-6.rds")) {
    fit <- readRDS(test_path("fixtures", "saved", file))$objects$sampled
    fit[c("run_log_evidence", "std_error")] <- list(c(-5960, -6400), Inf)
    shown <- c(
      capture.output(fit, summary(fit)), autoplot(fit)$labels$subtitle
    )
    expect_length(grep("runs disagree", shown), 3)
    expect_length(grep("log evidence|KL", shown), 0)
    estimates <- c("log_evidence", "risk", "divergence")
    expect_true(all(is.na(c(glance(fit)[estimates], summary(fit)[estimates]))))
  }
})
