test_that("the evidence experiment fits what it says", {
  set.seed(1)
  result <- expect_silent(evidence_experiment())
  expect_named(
    result, c("degree", "log_evidence", "risk", "divergence", "test_risk")
  )
  expect_equal(15 * result$risk + result$divergence, -result$log_evidence)
  cubic <- bayes_lm(
    y ~ poly(x, 3, raw = TRUE), attr(result, "sample"), 0.25, sqrt(200)
  )
  expect_equal(result$log_evidence[3], cubic$log_evidence)
  x <- runif(2e5, 0, 2 * pi)
  drawn <- rowSums(
    outer(x, 0:3, `^`) * from_standard(matrix(rnorm(8e5), 2e5), cubic$posterior)
  )
  loss <- -dnorm(sin(x) + rnorm(2e5, sd = 0.25), drawn, 0.25, log = TRUE)
  expect_lt(abs(result$test_risk[3] - mean(loss)), 4 * sd(loss) / sqrt(2e5))
  expect_output(print(result), "test_risk")
  expect_draws(autoplot(result))
  expect_draws(autoplot(result, type = "curves"))
  expect_refusal(evidence_experiment(degrees = c(2, 2)), "degrees")
  expect_refusal(evidence_experiment(n = 0), "`n`")
})

test_that("degree 3 usually has the highest evidence", {
  set.seed(2)
  winners <- replicate(30, {
    which.max(evidence_experiment(degrees = 1:4)$log_evidence)
  })
  expect_gt(mean(winners == 3), 0.5)
})

test_that("the published curves are reproduced, and labelled", {
  set.seed(3)
  result <- subgamma_experiment(c(1e6, 10, 1000))
  expect_named(result, c("n", "curve", "value"))
  last <- with(result[result$n == 1e6, ], setNames(value, curve))
  risk <- last[["empirical_risk"]]
  expect_lt(abs(risk - 1.293), 1e-3)
  expect_lt(abs(last[["true_risk"]] - risk), 2e-4)
  expect_lt(abs(last[["subgamma"]] - risk - 0.141), 5e-4)
  expect_lt(abs(last[["subgaussian_n"]] - risk - 4.5), 5e-4)
  expect_lt(abs(last[["catoni"]] - 1 - 3 * expm1(1 - risk) / expm1(-3)), 1e-3)
  expect_lt(last[["subgaussian_sqrt_n"]], last[["subgamma"]])
  expect_output(print(result), "as published, not certificates")
  expect_draws(autoplot(result))
  expect_refusal(subgamma_experiment(1e12), "`n`")
})

test_that("the evidence figure has the test risk beside the bars", {
  set.seed(1)
  result <- evidence_experiment()
  figure <- autoplot(result)
  built <- ggplot2::ggplot_build(figure)
  expect_equal(as.character(built$layout$layout$panel[2]), "Test risk")
  expect_true(all(built$data[[1]]$PANEL == 1))
  points <- built$data[[4]]
  expect_true(all(points$PANEL == 2))
  expect_equal(as.numeric(points$x), 1:7)
  expect_equal(points$y, result$test_risk)

  result$test_risk[c(4, 7)] <- c(0.1, 1234)
  figure <- autoplot(result[7:2, ])
  expect_equal(
    figure$labels$subtitle,
    "Highest evidence at degree 3, least test risk at degree 4"
  )
  points <- ggplot2::layer_data(figure, 4)
  expect_equal(points$y, c(5, result$test_risk[6:2]))
  expect_equal(points$shape, c(17, rep(16, 5)))
  expect_equal(ggplot2::layer_data(figure, 5)$label, "1200")

  expect_silent(expect_draws(autoplot(result[3, ])))
  expect_draws(autoplot(result[names(result) != "test_risk"]))
})

test_that("the sub-gamma figure has ticks where the risks lie", {
  ticks <- function(table) {
    axis <- ggplot2::ggplot_build(autoplot(table))$layout$panel_params[[1]]$y
    10^axis$breaks[!is.na(axis$breaks)]
  }
  set.seed(3)
  result <- subgamma_experiment(10^(1:4))
  expect_equal(ticks(result), c(1.3, 1.5, 2, 3, 4, 6))
  expect_gte(length(ticks(subset(result, curve == "true_risk"))), 3)
  last <- subset(result, n == 1e4)
  expect_equal(10^ggplot2::layer_data(autoplot(last))$y, last$value)
  expect_silent(expect_draws(autoplot(last)))
})
