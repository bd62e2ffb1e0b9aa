test_that("runs that disagree have no standard error, and the advice works", {
  set.seed(1)
  model <- gaussian_model(30, 200)
  expect_warning(
    fit <- sample_model(model, "prior", particles = 20, runs = 4, moves = 1),
    "particles = 2000",
    class = "pacbayes_runs_disagree"
  )
  expect_lt(evidence_miss(fit, model), -10)
  expect_equal(glance(fit)$std_error, Inf)
  expect_output(print(fit), "runs disagree")
  again <- sample_model(model, particles = 2000, runs = 4)
  expect_lt(abs(evidence_miss(again, model)), 1e-6)
})

test_that("runs that all fall short alike are found out", {
  set.seed(2)
  model <- hierarchical_model(8)
  expect_warning(
    fit <- sample_model(model, "prior", particles = 1000, runs = 4, moves = 2),
    "higher by",
    class = "pacbayes_runs_disagree"
  )
  expect_lt(sd(fit$run_log_evidence), 0.7)
  expect_lt(evidence_miss(fit, model), -0.7)
  expect_equal(fit$std_error, Inf)
})

test_that("two standard errors cover the truth, from few runs or many", {
  set.seed(2)
  for (runs in c(2, 4, 16)) {
    scores <- replicate(2000, {
      logs <- rnorm(runs, -0.08, 0.4)
      pool_evidence(logs) / spread_error(logs)
    })
    expect_gt(mean(abs(scores) < 2), 0.93)
    expect_lt(mean(abs(scores) < 2), 0.98)
  }
  expect_equal(spread_error(c(-5960, -6400, -7000)), Inf)
  expect_equal(spread_error(c(0, -Inf)), Inf)
  expect_equal(spread_error(c(-3, -3)), 0)
})

test_that("a saved posterior whose runs disagreed loses its standard error", {
  saved <- readRDS(test_path("fixtures", "saved", "format-1.rds"))
  old <- saved$objects$sampled
  expect_identical(glance(old)$std_error, old$std_error)
  old$run_log_evidence <- c(-5960, -6400)
  expect_equal(glance(old)$std_error, Inf)
  expect_equal(upgrade(old, "gibbs")$risk_range, range(old$risks))
})
