dose_rows <- function(n) {
  dose <- rnorm(n)
  data.frame(dose, sick = dose + rnorm(n, sd = 0.3) > 0.5)
}

dose_posterior <- function(rows, ...) {
  risk <- function(w) colMeans(outer(rows$dose, w[, "cut"], ">") != rows$sick)
  prior <- gaussian_distribution(c(cut = 0), 1)
  gibbs_posterior(risk, 100, prior, ..., particles = 50, runs = 4)
}

dose_rule <- function(parameters, newdata) newdata$dose > parameters[["cut"]]

test_that("a draw has the evidence bound, and predicts with its parameters", {
  set.seed(1)
  rows <- dose_rows(300)
  fit <- dose_posterior(rows)
  found <- certify(fit, n = 300, delta = 0.1, tries = 2, predictor = dose_rule)
  expect_equal(
    found$bound,
    (1 - (0.05 * exp(fit$log_evidence))^(1 / 300)) / (1 - exp(-100 / 300))
  )
  expect_named(found$parameters, "cut")
  expect_true(found$parameters %in% fit$draws)
  expect_identical(predict(found, rows), rows$dose > found$parameters[[1]])
  expect_equal(found$estimate, mean(predict(found, rows) != rows$sick))
  expect_named(augment(found, rows), c("dose", "sick", ".pred_class"))
  expect_output(print(found), "lambda = 100 were fixed in advance")
  expect_output(print(found), "not picked from several")
  expect_draws(autoplot(found))
  expect_equal(autoplot(found)$data$upper, found$bound)
  expect_equal(as.data.frame(found)$bound, found$bound)
})

test_that("a hypothesis is drawn by its weight, in the loss's own units", {
  fit <- gibbs_posterior(c(a = 1, b = 1.5, c = 9, d = 0), 2, c(1, 1, 0, 0.05))
  set.seed(2)
  found <- replicate(300, certify(fit, n = 20, range = c(-1, 4)), FALSE)
  drawn <- unlist(lapply(found, `[[`, "parameters"))
  expect_identical(names(drawn), letters[drawn])
  counts <- tabulate(drawn, 4)
  expect_equal(counts[3], 0)
  expect_gt(chisq.test(counts[-3], p = fit$posterior[-3])$p.value, 0.01)
  one <- found[[1]]
  expect_equal(one$bound, bound_evidence(fit, 20, range = c(-1, 4)))
  expect_equal(one$estimate, fit$risks[one$parameters])
  expect_refusal(predict(one, cars), "predictor")
})

test_that("the identity behind the bound is exact for a poor sampler", {
  # Any function of the draw, times the evidence, has its integral as mean.
  loss <- function(w) pmin(abs(w[, 1] - 1), 1)
  g <- function(x) 1 + 3 * (x < 0.8)
  exact <- integrate(
    function(x) g(x) * exp(-8 * loss(cbind(x))) * dnorm(x), -7, 7,
    subdivisions = 1000
  )$value
  set.seed(3)
  for (start in list("prior", gaussian_distribution(1.5, 2))) {
    products <- replicate(900, {
      fit <- muffle_runs(gibbs_posterior(
        loss, 8, gaussian_distribution(0, 1), start,
        particles = 2, runs = 2, moves = 1
      ))
      exp(fit$log_evidence) * g(certify(fit, n = 50, range = 0:1)$parameters)
    })
    expect_lt(abs(mean(products) - exact), 3 * sd(products) / 30)
    expect_lt(sd(products) / 30, 0.08 * exact)
  }
})

test_that("the Gibbs target draws anew for each row", {
  fit <- gibbs_posterior(c(0.1, 0.2, 0.3), 10)
  rule <- function(parameters, newdata) 10 * newdata$row + parameters
  found <- certify(fit, n = 100, target = "gibbs", predictor = rule)
  expect_null(found[["parameters"]])
  expect_equal(found[c("risk", "divergence")], fit[c("risk", "divergence")])
  catoni <- bound_catoni(fit$risk, fit$divergence, 100, C = 0.1)
  expect_equal(found$bound, catoni)
  set.seed(4)
  answers <- predict(found, data.frame(row = 1:2000))
  expect_equal(answers %/% 10, 1:2000)
  expect_gt(chisq.test(table(answers %% 10), p = fit$posterior)$p.value, 0.01)
  expect_length(predict(found, data.frame(row = numeric())), 0)
})

test_that("a predictor keeps its variables, and must answer every row", {
  cuts <- c(0, 1)
  rule <- function(parameters, newdata) newdata$x > cuts[parameters]
  fit <- gibbs_posterior(c(0, 1), 100)
  found <- certify(fit, n = 100, predictor = rule)
  cuts <- c(5, 6)
  expect_identical(predict(found, data.frame(x = c(-1, 1))), c(FALSE, TRUE))
  expect_refusal(predict(found, cars), "each of the 50 rows")
  failing <- certify(fit, n = 100, predictor = function(...) stop("no"))
  expect_refusal(predict(failing, cars), "failed")
})

test_that("a certified draw can be judged on new rows, in any metric", {
  set.seed(5)
  fit <- dose_posterior(dose_rows(300))
  new <- dose_rows(200)
  found <- certify(fit, n = 300, predictor = dose_rule)
  again <- certify(found, newdata = new, truth = "sick")
  errors <- sum(predict(found, new) != new$sick)
  expect_equal(again$bound, bound_test_set(errors, 200))
  score <- function(parameters, newdata) newdata$dose - parameters[["cut"]]
  found <- certify(fit, n = 300, predictor = score)
  again <- certify(found, newdata = new, truth = "dose")
  expect_equal(again$bound, abs(found$parameters[[1]]))
})

test_that("with `newdata`, a whole posterior is still a model like any other", {
  set.seed(6)
  fit <- dose_posterior(dose_rows(100))
  new <- dose_rows(200)
  rule <- function(model, newdata) newdata$dose > tidy(model)$estimate
  found <- certify(fit, newdata = new, truth = "sick", predictor = rule)
  errors <- sum(rule(fit, new) != new$sick)
  expect_equal(found$bound, bound_test_set(errors, 200))
})

test_that("an unbounded loss is refused, though its draws lie in the range", {
  set.seed(7)
  model <- glm_model(case ~ spontaneous, "binomial", infert, draws = 10)
  near <- sample_model(model, "laplace", particles = 50)
  fits <- list(
    near, sample_model(model, near$start, particles = 50),
    sample_model(model, particles = 100)
  )
  for (fit in fits) {
    expect_lt(max(fit$risks), 1)
    expect_refusal(certify(fit, n = 248), "needs clipping")
    expect_refusal(bound_evidence(fit, 248), "needs clipping")
  }
})

test_that("a risk from a random batch of rows is refused", {
  set.seed(9)
  rows <- dose_rows(2000)
  batch <- function(w) {
    some <- rows[sample(2000, 256), ]
    colMeans(outer(some$dose, w[, 1], ">") != some$sick)
  }
  prior <- gaussian_distribution(0, 1)
  for (start in list(NULL, prior)) {
    expect_warning(
      fit <- muffle_runs(
        gibbs_posterior(batch, 100, prior, start, particles = 20, runs = 2)
      ),
      class = "pacbayes_random_risk"
    )
    expect_match(printed(fit), "No estimate .* the risk is random")
    expect_refusal(certify(fit, n = 2000), "all the rows")
    expect_refusal(bound_evidence(fit, 2000), "far too high")
    expect_refusal(compare_evidence(fit), "far too high")
  }
})

test_that("a loss needs a `range`, unless its risks count errors", {
  set.seed(12)
  y <- rnorm(200, sd = 0.2)
  squares <- function(w) colMeans(pmin(outer(y, w[, 1], "-")^2, 100))
  prior <- gaussian_distribution(0, 0.001)
  fits <- list(
    gibbs_posterior(squares(cbind(-1:1 / 10)), 2),
    gibbs_posterior(squares, 2, prior, particles = 50)
  )
  for (fit in fits) {
    expect_error(certify(fit, n = 200), class = "pacbayes_needs_range")
    expect_error(bound_evidence(fit, 200), class = "pacbayes_needs_range")
    expect_equal(
      certify(fit, n = 200, range = c(0, 100))$bound,
      100 * (1 - (0.05 * exp(fit$log_evidence))^(1 / 200)) / (1 - exp(-1))
    )
  }
  counted <- gibbs_posterior(1 - c(170, 150) / 199, 50)
  expect_equal(
    certify(counted, n = 199)$bound,
    bound_evidence(counted, 199, range = c(0, 1))
  )
  expect_error(bound_evidence(counted, 199:200), class = "pacbayes_needs_range")
})

test_that("a fitted prior is refused, until it is said to be from other rows", {
  set.seed(10)
  model <- gaussian_model(2, n = 60)
  laplace <- sample_model(model, "laplace", particles = 20)$start
  errors <- function(w) as.numeric(w[, 1] > w[, 2])
  for (prior in list(model$exact$posterior, laplace)) {
    fit <- gibbs_posterior(errors, 5, prior, particles = 50)
    expect_refusal(certify(fit, n = 200), "fitted to rows")
    expect_refusal(bound_evidence(fit, 200), "fitted to rows")
    stated <- gaussian_distribution(prior$mean, prior$cov)
    expect_equal(stated$precision_root, prior$precision_root)
    fit <- gibbs_posterior(errors, 5, stated, particles = 50)
    expect_silent(certify(fit, n = 200))
  }
  rows <- data.frame(x = rnorm(50), y = rnorm(50))
  names(laplace$mean) <- NULL
  fit <- bayes_lm(y ~ x, rows, sigma = 1, prior = laplace)
  expect_equal(certify(fit, data = rows, tolerance = 1)$n, 42)
})

test_that("a finite posterior is no prior for the risks that made it", {
  set.seed(13)
  draw <- function() rbinom(500, 100, 0.5) / 100
  risks <- draw()
  first <- gibbs_posterior(risks, 300)$posterior
  again <- gibbs_posterior(risks, 50, first)
  expect_refusal(certify(again, n = 100), "these very risks")
  expect_equal(again$posterior, gibbs_posterior(risks, 350)$posterior)
  expect_gt(certify(gibbs_posterior(draw(), 50, first), n = 100)$bound, 0.5)
})

test_that("probabilities keep their classes, for one draw or many", {
  set.seed(11)
  fit <- dose_posterior(dose_rows(300))
  new <- dose_rows(200)
  chances <- function(parameters, newdata) {
    sick <- plogis(5 * (newdata$dose - parameters[["cut"]]))
    cbind(`FALSE` = 1 - sick, `TRUE` = sick)
  }
  for (target in c("model", "gibbs")) {
    found <- certify(fit, n = 300, target = target, predictor = chances)
    expect_equal(colnames(predict(found, new)), c("FALSE", "TRUE"))
    table <- certify_metrics(
      found,
      newdata = new, truth = "sick", metrics = list("brier", "error")
    )
    expect_true(all(table$estimate < 0.15))
  }
  bare <- certify(fit, n = 300, predictor = function(...) unname(chances(...)))
  expect_named(augment(bare, new), c("dose", "sick", ".pred_1", ".pred_2"))
})

test_that("an estimate beyond the range of the evidence is no error", {
  prior <- gaussian_distribution(0, 1)
  set.seed(8)
  fits <- replicate(simplify = FALSE, 6, gibbs_posterior(
    function(w) 0 * w[, 1], 50, prior, gaussian_distribution(0.2, 2),
    particles = 20
  ))
  highest <- fits[[which.max(vapply(fits, `[[`, 0, "log_evidence"))]]
  expect_gt(highest$log_evidence, 0)
  expect_equal(certify(highest, n = 100)$bound, bound_evidence(0, 100, 50))
  expect_equal(bound_evidence(highest, 100), bound_evidence(0, 100, 50))
})

test_that("what a Gibbs posterior cannot give is refused", {
  fit <- gibbs_posterior(c(0.1, 0.2), 10)
  expect_refusal(certify(fit), "`n` is missing")
  expect_refusal(certify(fit, 100), "n = 1000")
  expect_refusal(certify(fit, n = 10.5), "`n`")
  expect_refusal(certify(fit, n = 10, lambda = 3), "not an argument")
  expect_refusal(certify(fit, data = cars), "give just `n`")
  expect_refusal(certify(fit, n = 10, newdata = cars), "`newdata`")
  expect_refusal(certify(fit, n = 10, metric = "auc"), "`metric`")
  expect_refusal(certify(fit, n = 10, groups = 1:10), "their number")
  expect_refusal(certify(fit, n = 10, prior = 1:2), "its own")
  expect_refusal(certify(fit, n = 10, target = "best"), "`target`")
  expect_refusal(certify(fit, n = 10, range = c(0.15, 1)), "`range`")
  expect_refusal(certify(gibbs_posterior(1:0, 0), n = 10), "above 0")
})
