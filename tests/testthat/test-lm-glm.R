glm_rows <- function(n) {
  rows <- data.frame(a = rnorm(n), b = runif(n), time = runif(n, 1, 9))
  rows$g <- sample(c("p", "q"), n, TRUE)
  score <- rows$a - rows$b + (rows$g == "q")
  rows$y <- factor(ifelse(score + rlogis(n) > 0, "yes", "no"))
  rows$count <- rpois(n, rows$time * exp(score / 2))
  rows$hits <- rbinom(n, 7, plogis(score))
  rows
}

test_that("the evidence is the integral under the documented default prior", {
  set.seed(1)
  rows <- glm_rows(40)
  rows$a <- 500 + 100 * rows$a
  z <- (rows$a - mean(rows$a)) / sqrt(mean((rows$a - mean(rows$a))^2))
  is_yes <- rows$y == "yes"
  rate <- (sum(is_yes) + 0.5) / 41
  cases <- list(
    list(y ~ a, binomial, qlogis(rate), c(10, 2.5), function(score) {
      dbinom(is_yes, 1, plogis(score), log = TRUE)
    }),
    list(y ~ a, binomial("probit"), qnorm(rate), c(10, 2.5) / 1.6, function(x) {
      dbinom(is_yes, 1, pnorm(x), log = TRUE)
    }),
    list(
      cbind(hits, 7 - hits) ~ a + offset(b), "binomial",
      qlogis((sum(rows$hits) + 0.5) / 281) - mean(rows$b), c(10, 2.5),
      function(score) dbinom(rows$hits, 7, plogis(score + rows$b), log = TRUE)
    ),
    list(
      count ~ a + offset(log(time)), poisson(),
      log((sum(rows$count) + 0.5) / sum(rows$time)), c(10, 1),
      function(score) dpois(rows$count, rows$time * exp(score), log = TRUE)
    )
  )
  grid <- expand.grid(level = -80:80 / 25, slope = -80:120 / 25)
  scores <- outer(z, grid$slope) + rep(grid$level, each = 40)
  for (case in cases) {
    fit <- expect_silent(bayes_glm(case[[1]], rows, case[[2]]))
    mass <- exp(colSums(matrix(case[[5]](scores), 40))) / 25^2 *
      dnorm(grid$level, case[[3]], case[[4]][1]) *
      dnorm(grid$slope, 0, case[[4]][2])
    expect_lt(abs(fit$log_evidence - log(sum(mass))), 0.05)
    expect_equal(40 * fit$risk + fit$divergence, -fit$log_evidence)
    slope <- sum(mass * grid$slope) / sum(mass) * sd(z) / sd(rows$a)
    expect_equal(coef(fit)[["a"]], slope, tolerance = 0.03)
  }
})

test_that("the columns' units and origins change nothing", {
  set.seed(2)
  rows <- glm_rows(200)
  moved <- transform(rows, a = 1e5 + 1000 * a, b = b / 1000 - 3)
  fits <- lapply(list(rows, moved), function(rows) {
    withr::with_seed(1, bayes_glm(y ~ b + a * g, rows, binomial))
  })
  expect_lt(abs(fits[[1]]$log_evidence - fits[[2]]$log_evidence), 1e-6)
  expect_equal(fitted(fits[[1]]), fitted(fits[[2]]), tolerance = 1e-6)
})

test_that("a wide prior gives glm(), in every way to write the model", {
  set.seed(3)
  rows <- glm_rows(1500)
  rows$flag <- rows$y == "yes"
  formulas <- list(
    y ~ a * g, flag ~ poly(a, 2) + offset(b), +flag ~ g + a - 1,
    cbind(hits, 7 - hits) ~ a + g
  )
  for (formula in formulas) {
    fit <- bayes_glm(formula, rows, binomial, prior_sd = 1000)
    peer <- glm(formula, binomial, rows)
    expect_named(coef(fit), names(coef(peer)))
    expect_lt(max(abs(coef(fit) - coef(peer)) / sqrt(diag(vcov(peer)))), 0.25)
    expect_equal(vcov(fit), vcov(peer), tolerance = 0.1)
    expect_equal(
      residuals(fit), unname(residuals(peer, "response")),
      tolerance = 0.005
    )
    expect_equal(augment(fit, rows)$.resid, residuals(fit))
  }
  with_seed <- function(...) coef(withr::with_seed(1, bayes_glm(...)))
  expect_equal(
    with_seed(as.matrix(rows[1:2]), rows$count, poisson, threads = 1),
    with_seed(count ~ a + b, rows, poisson, threads = 2)
  )
})

test_that("predictions and intervals are those of the draws", {
  set.seed(4)
  rows <- glm_rows(50)
  new <- glm_rows(6)
  drawn <- function(fit) {
    picked <- sample(nrow(fit$draws), 2e4, TRUE, fit$posterior)
    unname(tcrossprod(model.matrix(~ a + b, new), fit$draws[picked, ]))
  }
  ends <- function(x) t(apply(x, 1, quantile, c(0.1, 0.9), names = FALSE))
  fit <- bayes_glm(y ~ a + b, rows, binomial)
  chances <- plogis(drawn(fit))
  expect_equal(
    unname(predict(fit, new, interval = "credible", level = 0.8)),
    cbind(rowMeans(chances), ends(chances)),
    tolerance = 0.01
  )
  scores <- unname(drop(model.matrix(~ a + b, new) %*% coef(fit)))
  expect_equal(predict(fit, new, "link"), scores)
  expect_equal(predict(fit, new, "class") == "yes", scores > 0)
  for (type in c("response", "link", "class")) {
    expect_equal(predict(fit, type = type), predict(fit, rows, type))
    expect_length(predict(fit, new[0, ], type), 0)
  }
  expect_equal(dim(predict(fit, new[0, ], interval = "credible")), c(0, 3))
  expect_refusal(predict(fit, new, interval = "prediction"), "interval")

  fit <- bayes_glm(count ~ a + b + offset(log(time)), rows, poisson)
  rates <- new$time * exp(drawn(fit))
  predicted <- unname(predict(fit, new, interval = "prediction", level = 0.8))
  expect_equal(predicted[, 1], exp(rowMeans(log(rates))), tolerance = 0.01)
  below <- function(counts) rowMeans(ppois(counts, rates))
  for (side in 1:2) {
    tail <- c(0.1, 0.9)[side]
    expect_true(all(below(predicted[, side + 1]) > tail - 0.005))
    expect_true(all(below(predicted[, side + 1] - 1) < tail + 0.005))
  }
  new$a[2] <- NA
  expect_warning(holed <- predict(fit, new, interval = "prediction"), "1 row")
  expect_equal(rowSums(is.na(holed)), c(0, 3, 0, 0, 0, 0))
  expect_refusal(predict(fit, new, "class"), "type")
})

test_that("separated classes and wide data give guarded probabilities", {
  set.seed(5)
  rows <- data.frame(x = c(-3:-1, 1:3), y = rep(0:1, each = 3))
  fit <- expect_silent(bayes_glm(y ~ x, rows, binomial))
  expect_true(all(fitted(fit) > 0.01 & fitted(fit) < 0.99))
  expect_gt(confint(fit)["x", 1], 0)
  x <- matrix(rnorm(600), 20)
  fit <- expect_silent(bayes_glm(x[1:10, ], x[1:10, 1] > 0, binomial))
  expect_true(all(abs(predict(fit, x[11:20, ]) - 0.5) < 0.45))
  expect_gt(cor(fitted(fit), x[1:10, 1] > 0), 0.5)
})

test_that("many columns are shrunk, and counts keep wide enough intervals", {
  set.seed(10)
  x <- matrix(rnorm(1100 * 50), 1100)
  y <- rbinom(1100, 1, plogis(x[, 1]))
  chance <- predict(bayes_glm(x[1:100, ], y[1:100], binomial), x[-(1:100), ])
  expect_lt(-mean(dbinom(y[-(1:100)], 1, chance, log = TRUE)), 1.02 * log(2))
  y <- rpois(220, exp(1 + x[1:220, 1] / 2))
  for (prior_sd in list(NULL, 1)) {
    fit <- bayes_glm(x[1:20, 1:22], y[1:20], poisson, prior_sd)
    ends <- predict(fit, x[21:220, 1:22], interval = "prediction")
    expect_gt(mean(ends[, 2] <= y[-(1:20)] & y[-(1:20)] <= ends[, 3]), 0.88)
  }
})

test_that("fits are compared, printed and plotted", {
  set.seed(6)
  rows <- glm_rows(300)
  fit <- bayes_glm(y ~ a + g, rows, binomial)
  table <- compare_evidence(
    fit, bayes_glm(y ~ b, rows[300:1, ], binomial),
    counts = bayes_glm(y == "yes" ~ a + g, rows, poisson)
  )
  expect_equal(table$model, c("fit", "y ~ b", "counts"))
  expect_gt(table$probability[1], 0.999)
  expect_no_match(printed(table), "assumes")
  other <- function(...) compare_evidence(fit, bayes_glm(...))
  expect_refusal(other(y ~ a, rows[-1, ], binomial), "different rows")
  expect_refusal(other(count ~ a, rows, poisson), "responses")
  expect_refusal(other(rev(y) ~ a, rows, binomial), "responses")
  expect_refusal(other(cbind(y == "yes", 2) ~ a, rows, binomial), "responses")
  line <- bayes_lm(y == "yes" ~ a, rows)
  expect_refusal(compare_evidence(fit, line), "density")
  expect_refusal(bound_evidence(fit, 300, range = c(0, 99)), "not bounded")
  expect_match(printed(fit), "logistic.*300 rows, event \"yes\".*risk.*KL")
  expect_output(print(summary(fit)), "logistic")
  expect_draws(autoplot(fit))
})

test_that("a fit is certified on new rows and on its training rows", {
  set.seed(7)
  rows <- glm_rows(1000)
  new <- glm_rows(500)
  fit <- bayes_glm(y ~ a + b + g, rows, binomial)
  errors <- sum(predict(fit, new, "class") != new$y)
  expect_equal(certify(fit, newdata = new)$bound, bound_test_set(errors, 500))
  brier <- certify(fit, newdata = new, metric = "brier")
  expect_equal(brier$estimate, mean((predict(fit, new) - (new$y == "yes"))^2))
  expect_refusal(certify(fit, newdata = rows), "trained on")
  expect_refusal(certify(fit, data = new), "other rows")

  own <- certify(fit, data = rows)
  peer <- certify(glm(y ~ a + b + g, binomial, rows), data = rows)
  expect_equal(own$bound, peer$bound, tolerance = 0.01)
  expect_equal(own$estimate, mean(predict(fit, type = "class") != rows$y))
  expect_equal(predict(own, new), predict(fit, new, "class"))
  expect_refusal(certify(own, newdata = rows), "trained on")

  formula <- count ~ a + g + offset(log(time))
  fit <- bayes_glm(formula, rows, poisson)
  own <- certify(fit, data = rows, tolerance = 4)
  peer <- certify(glm(formula, poisson, rows), data = rows, tolerance = 4)
  expect_equal(own$bound, peer$bound, tolerance = 0.01)
  expect_equal(own$estimate, mean(abs(residuals(fit)) > 4))
  misses <- sum(abs(predict(fit, new) - new$count) > 4)
  found <- certify(fit, newdata = new, tolerance = 4)
  expect_equal(found$bound, bound_test_set(misses, 500))

  curved <- bayes_glm(y ~ poly(a, 2), rows, binomial)
  expect_refusal(certify(curved, data = rows), "was learned")
  shares <- bayes_glm(cbind(hits, 7 - hits) ~ a, rows, binomial)
  expect_refusal(certify(shares, data = rows, truth = "y"), "each\\s+trial")
  for (seen in list(rows, rbind(rows[1:300, ], new))) {
    expect_refusal(certify(shares, newdata = seen), "trained on")
  }
  found <- certify(shares, newdata = new, data = rows)
  wrong <- ifelse(predict(shares, new, "link") > 0, 7 - new$hits, new$hits)
  expect_equal(found$estimate, mean(wrong) / 7)
})

test_that("incomplete rows are dropped with their trials and offsets", {
  set.seed(8)
  rows <- transform(glm_rows(60), misses = sample(0:9, 60, TRUE) + !hits)
  formula <- cbind(hits, misses) ~ a + offset(b)
  holed <- rows
  holed$misses[1] <- holed$a[2] <- holed$b[3] <- NA
  holed[4, c("hits", "misses")] <- 0
  fits <- lapply(list(holed, rows[-(1:4), ]), function(rows) {
    suppressMessages(withr::with_seed(1, bayes_glm(formula, rows, binomial)))
  })
  expect_equal(c(nobs(fits[[1]]), fits[[1]]$dropped), c(56, 4))
  expect_equal(fits[[1]]$log_evidence, fits[[2]]$log_evidence)
})

test_that("impossible fits are refused", {
  set.seed(9)
  rows <- glm_rows(20)
  expect_refusal(bayes_glm(y ~ a, rows), "family")
  for (family in list(gaussian, quasipoisson, binomial("cloglog"), "logit")) {
    expect_refusal(bayes_glm(y ~ a, rows, family), "family")
  }
  expect_refusal(bayes_glm(Species ~ ., iris, binomial), "two classes")
  expect_refusal(bayes_glm(b ~ a, rows, binomial), "continuous")
  expect_refusal(bayes_glm(b ~ a, rows, poisson), "counts")
  expect_refusal(bayes_glm(-count ~ a, rows, poisson), "counts")
  expect_refusal(bayes_glm(y ~ a, rows, poisson), "numeric")
  expect_refusal(bayes_glm(cbind(hits, -hits) ~ a, rows, binomial), "counts")
  expect_refusal(bayes_glm(y ~ a, rows, binomial, prior = 1), "prior")
  expect_refusal(bayes_glm(y ~ a, rows, binomial, weights = b), "weights")
  expect_refusal(bayes_glm(y ~ a, rows, binomial, particles = 1), "particles")
})
