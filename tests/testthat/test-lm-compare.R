test_that("logistic and Poisson models are compared by their evidence", {
  set.seed(1)
  pairs <- list(
    lapply(
      c(case ~ spontaneous, case ~ spontaneous + induced), glm_model,
      "binomial", infert
    ),
    lapply(
      c(breaks ~ tension, breaks ~ tension + wool), glm_model,
      "poisson", warpbreaks
    )
  )
  for (models in pairs) {
    fits <- lapply(models, sample_model, "laplace", particles = 100)
    table <- compare_evidence(fits)
    exact <- vapply(models, function(x) x$exact$log_evidence, 0)
    expect_lt(abs(qlogis(table$probability[2]) - diff(exact)), 0.05)
    expect_equal(table$model, c("posterior 1", "posterior 2"))
    expect_equal(table$std_error, c(fits[[1]]$std_error, fits[[2]]$std_error))
    expect_output(print(table), "share the same rows")
    expect_output(print(table[1, ]), "share the same rows")
    expect_draws(autoplot(table))
  }
})

test_that("a regression ties with the Gibbs posterior of its likelihood", {
  set.seed(2)
  model <- gaussian_model(3)
  exact <- model$exact
  sampled <- sample_model(model, "laplace", particles = 50)
  table <- compare_evidence(sampled, exact, gibbs_posterior(c(9, 10), 60))
  expect_equal(table$model, c("sampled", "exact", "posterior 3"))
  expect_equal(table$probability, c(0.5, 0.5, 0), tolerance = 1e-6)
  expect_equal(table$std_error[2:3], c(0, 0))
  expect_false(any(grepl("assumes", capture.output(compare_evidence(exact)))))
  expect_refusal(
    compare_evidence(sampled, exact, gaussian_model(3)$exact), "different rows"
  )
})

test_that("another lambda is refused, and so is an unsure evidence", {
  flat <- gibbs_posterior(0:1, 0)
  expect_equal(compare_evidence(flat, flat)$probability, c(0.5, 0.5))
  expect_refusal(compare_evidence(flat, gibbs_posterior(0:1, 3)), "0 and 3")
  set.seed(3)
  model <- gaussian_model(20)
  rough <- muffle_runs(sample_model(model, "prior", particles = 9, moves = 1))
  expect_refusal(compare_evidence(`{a}` = rough, model$exact), "\"[{]a[}]\"")
})
