test_that("intervals are those of lm() with a known sigma", {
  fit <- bayes_lm(dist ~ speed, cars, sigma = 15, prior_sd = 1e7)
  peer <- lm(dist ~ speed, cars)
  new <- data.frame(speed = c(3, 15, 40))
  for (interval in c("confidence", "prediction")) {
    expected <- predict(
      peer, new,
      interval = interval, level = 0.8, scale = 15, df = Inf
    )
    rownames(expected) <- NULL
    expect_equal(predict(fit, new, interval, level = 0.8), expected)
  }
  expect_equal(predict(fit, new, "credible"), predict(fit, new, "confidence"))
  known <- bayes_lm(dist ~ speed, cars, sigma(peer), 1e7)
  expect_equal(confint(known, level = 0.9), confint.default(peer, level = 0.9))
  expect_equal(confint(known, "speed"), confint.default(peer, 2))
  expect_refusal(confint(fit, "sped"), "parm")
  expect_refusal(confint(fit, level = 95), "level")
  expect_refusal(predict(fit, interval = "credible"), "newdata")
  expect_refusal(predict(fit, new_data = new), "new_data")
})

test_that("a fit prints, summarises and plots", {
  fit <- bayes_lm(mpg ~ wt + hp, mtcars)
  expect_output(print(fit), "mpg ~ wt \\+ hp.*32 rows.*by evidence")
  expect_output(print(summary(fit)), "97.5 %")
  expect_equal(tidy(fit)$conf.low, unname(confint(fit)[, 1]))
  expect_equal(glance(fit)$sigma, sigma(fit))
  table <- augment(fit, mtcars, interval = "prediction")
  expect_equal(table$.resid, residuals(fit))
  expect_true(all(table$.lower < predict(fit) & predict(fit) < table$.upper))
  expect_named(augment(fit, mtcars[c("wt", "hp")]), c("wt", "hp", ".fitted"))
  expect_draws(autoplot(fit))
  expect_draws(autoplot(fit, type = "residuals"))
  expect_equal(predict(unserialize(serialize(fit, NULL)), mtcars), fitted(fit))
})

test_that("models are compared by their evidence", {
  set.seed(2)
  rows <- regression_rows(850, function(n) rnorm(n, sd = 0.55))
  small <- bayes_lm(y ~ a + b + g, rows)
  large <- bayes_lm(y ~ a * b + g, rows[850:1, ])
  table <- compare_evidence(small, bayes_lm(y ~ a, rows), more = large)
  expect_named(
    table, c("model", "log_evidence", "risk", "divergence", "probability")
  )
  expect_equal(table$model, c("small", "y ~ a", "more"))
  expect_equal(sum(table$probability), 1)
  expect_equal(
    log(table$probability[1] / table$probability[3]),
    small$log_evidence - large$log_evidence
  )
  expect_equal(compare_evidence(list(u = small, v = large))$model, c("u", "v"))
  expect_output(print(table), "probability")
  expect_draws(autoplot(table))
  expect_refusal(autoplot(table[1:2]), "divergence")
})

test_that("models of other rows or responses are not compared", {
  fit <- bayes_lm(mpg ~ wt, mtcars[1:20, ])
  against <- function(...) compare_evidence(fit, bayes_lm(...))
  expect_refusal(against(mpg ~ wt, mtcars), "different rows: 20 and 32")
  expect_refusal(against(mpg ~ wt, mtcars[2:21, ]), "different rows")
  expect_refusal(against(log(mpg) ~ wt, mtcars[1:20, ]), "responses")
  expect_refusal(against(mpg ~ wt, mtcars[1:20, ], lambda = 3), "lambda")
  expect_refusal(against(mpg ~ wt, mtcars[1:20, ], prior = fit$posterior))
  expect_refusal(compare_evidence(fit, lm(mpg ~ wt, mtcars)), "bayes_lm")
  expect_refusal(compare_evidence(), "at least one")
})

test_that("the last tick of a comparison has room for its label", {
  table <- compare_evidence(bayes_lm(mpg ~ wt, mtcars))
  withr::local_pdf(NULL)
  grob <- ggplot2::ggplotGrob(autoplot(table))
  points <- function(width) grid::convertWidth(width, "pt", valueOnly = TRUE)
  label <- grid::textGrob("1.0e+07", gp = grid::gpar(fontsize = 8.8))
  expect_gt(
    points(grob$widths[length(grob$widths)]), points(grid::grobWidth(label)) / 2
  )
})

test_that("the bars of a comparison are what their legend says", {
  fits <- lapply(c(mpg ~ wt, mpg ~ 1), bayes_lm, data = mtcars, lambda = 5)
  table <- compare_evidence(fits)
  built <- ggplot2::ggplot_build(autoplot(table))
  expect_equal(
    built$plot$scales$get_scales("fill")$get_labels(),
    c("Complexity: KL", "Fit: lambda * risk, above the best")
  )
  expect_equal(
    sort(with(built$data[[1]], ymax - ymin)),
    sort(c(table$divergence, 5 * (table$risk - min(table$risk))))
  )
})

test_that("the intercept is written out, and drawn only when alone", {
  drawn <- function(fit) {
    unname(as.matrix(ggplot2::layer_data(autoplot(fit), 2)[c("xmin", "xmax")]))
  }
  fit <- bayes_lm(mag ~ stations + depth, quakes)
  expect_equal(drawn(fit), unname(confint(fit)[-1, ]))
  expect_equal(autoplot(fit)$labels$subtitle, sprintf(
    "Intercept, not drawn: %.2f (%.2f to %.2f)",
    coef(fit)[1], confint(fit)[1, 1], confint(fit)[1, 2]
  ))
  for (formula in c(mag ~ 1, mag ~ stations + depth - 1)) {
    fit <- bayes_lm(formula, quakes)
    expect_equal(drawn(fit), unname(confint(fit)))
    expect_null(autoplot(fit)$labels$subtitle)
  }
  far <- bayes_lm(I(mag + 5000) ~ stations, quakes, 0.2, prior_sd = 1e4)
  expect_match(autoplot(far)$labels$subtitle, "5004.075 to 5004.120")
})
