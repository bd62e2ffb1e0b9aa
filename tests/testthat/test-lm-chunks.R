test_that("chunks add up to the whole, and keep the declared levels", {
  set.seed(1)
  rows <- regression_rows(300)
  rows <- rows[order(rows$g, decreasing = TRUE), ]
  formula <- y ~ a * g + offset(b)
  whole <- bayes_lm(formula, rows, 1.2, 3)
  fit <- NULL
  evidence <- 0
  for (chunk in split(rows, rep(1:4, c(40, 1, 159, 100)))) {
    fit <- bayes_lm(formula, chunk, 1.2, 3, prior = fit)
    evidence <- evidence + fit$log_evidence
    expect_equal(fitted(fit), predict(fit, chunk))
  }
  expect_equal(evidence, whole$log_evidence)
  expect_equal(coef(fit), coef(whole))
  expect_equal(vcov(fit), vcov(whole))
  expect_equal(fit$total, c(whole$total, whole["prior"]))
  expect_equal(nobs(fit), 100)
  expect_equal(compare_evidence(fit, whole)$probability, c(0.5, 0.5))
  expect_output(print(fit), "earlier chunks: 300 rows")
})

test_that("a declared level has no prediction until a chunk shows it", {
  set.seed(2)
  rows <- regression_rows(90)
  late <- rows$g == "r"
  first <- bayes_lm(y ~ a + g, rows[!late, ])
  expect_named(coef(first), c("(Intercept)", "a", "gq", "gr"))
  expect_warning(predicted <- predict(first, rows), "never seen")
  expect_equal(is.na(predicted), late)
  rows$g <- as.character(rows$g)
  second <- bayes_lm(y ~ g + a, rows[late, ], prior = first)
  expect_false(anyNA(predict(second, rows)))
  expect_equal(second$sigma, first$sigma)
  undeclared <- bayes_lm(y ~ a + g, rows[!late, ])
  expect_refusal(
    bayes_lm(y ~ a + g, rows[late, ], prior = undeclared), "levels = "
  )
})

test_that("the first chunk fixes the basis", {
  set.seed(3)
  rows <- regression_rows(100)
  first <- bayes_lm(y ~ poly(a, 2), rows[1:50, ], 1, 1e6)
  second <- bayes_lm(y ~ poly(a, 2), rows[51:100, ], prior = first)
  expect_equal(predict(second, rows), unname(fitted(lm(y ~ poly(a, 2), rows))))
})

test_that("a continued fit does not grow with the rows", {
  set.seed(4)
  fit <- NULL
  sizes <- vapply(1:20, function(i) {
    x <- matrix(rnorm(2000), 1000)
    fit <<- bayes_lm(x, x[, 1] + rnorm(1000), 1, 1, prior = fit)
    length(serialize(fit, NULL))
  }, 0)
  expect_lt(sizes[20], 1.01 * sizes[2])
  expect_equal(fit$total$n, 20000)
})

test_that("a continued fit must be of the same model", {
  first <- bayes_lm(mpg ~ wt, mtcars[1:16, ], 3, 10)
  more <- function(...) bayes_lm(..., data = mtcars[17:32, ], prior = first)
  expect_refusal(more(mpg ~ hp), "another model.*mpg ~ wt")
  expect_refusal(more(log(mpg) ~ wt), "another model")
  expect_refusal(more(mpg ~ wt + offset(am)), "another model")
  expect_refusal(more(mpg ~ wt, sigma = 2), "sigma")
  expect_refusal(more(mpg ~ wt, prior_sd = 2), "prior_sd")
  expect_refusal(bayes_lm(mtcars["wt"], mtcars$mpg, prior = first), "another")
})
