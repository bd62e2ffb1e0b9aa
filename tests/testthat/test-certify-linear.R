linear_rows <- function(n) {
  rows <- data.frame(a = rnorm(n, 50, 10), b = runif(n), shift = rnorm(n) / 4)
  signal <- (rows$a - 50) / 5 - 2 * rows$b + rows$shift + 1
  rows$y <- factor(ifelse(signal + rlogis(n) > 0, "yes", "no"))
  rows$size <- 1000 + signal + rt(n, 3)
  rows
}

# The rows that are set aside for the prior of the `fit`.
rows_aside <- function(fit, share = 0.15) {
  which(draw_prior_rows(length(fit$residuals), share))
}

# The prior for the design `x`, from the rows that are set `aside` for it.
plain_prior <- function(x, y, aside) {
  centre <- colMeans(x[aside, -1])
  spread <- sqrt(colMeans(t(t(x[aside, -1]) - centre)^2))
  to_standard <- rbind(c(1, centre), cbind(0, diag(spread)))
  z <- (x %*% solve(to_standard))[aside, ]
  y <- y[aside]
  precision <- crossprod(z) + diag(ncol(z))
  ridge <- if (all(abs(y) == 1)) {
    loss <- function(u) sum(log1p(exp(-y * z %*% u))) + sum(u^2) / 2
    optim(numeric(3), loss, method = "BFGS", control = list(reltol = 1e-14))$par
  } else {
    solve(precision, crossprod(z, y - mean(y))) + c(mean(y), 0, 0)
  }
  list(
    aside = aside, mean = drop(solve(to_standard, ridge)),
    cov = solve(t(to_standard) %*% precision %*% to_standard)
  )
}

# The least KL from the prior, over its grid of scales.
plain_kl <- function(mean, cov, prior, unit = 1) {
  step <- mean - prior$mean
  min(vapply(unit^2 * 2^(-8:23 / 2), function(variance) {
    precision <- solve(variance * prior$cov)
    (sum(precision * cov) - length(mean) + sum(step * precision %*% step) -
      log(det(precision %*% cov))) / 2
  }, 0)) + log(32)
}

plain_limit <- function(risk, divergence, n) {
  kl_inverse(risk, budget_value(learned_budget(n, 0.05, Inf), divergence))
}

draw_coefficients <- function(gaussian, count) {
  noise <- matrix(rnorm(count * length(gaussian$mean)), ncol = count)
  gaussian$mean + t(chol(gaussian$cov)) %*% noise
}

test_that("a glm's bound is its formula, with the tails of real draws", {
  set.seed(1)
  rows <- linear_rows(1000)
  fit <- glm(y ~ a + b, binomial, rows)
  found <- certify(fit, data = rows)
  x <- model.matrix(fit)
  y <- 2 * fit$y - 1
  prior <- plain_prior(x, y, rows_aside(fit))
  posterior <- found$posterior

  # The posterior has the prior's shape, a scale from the grid, and the model's
  # direction.
  scale <- sqrt(posterior$cov[1] / prior$cov[1])
  expect_equal(posterior$cov, scale^2 * prior$cov, ignore_attr = TRUE)
  expect_equal(2 * log2(scale), round(2 * log2(scale)))
  expect_equal(posterior$mean / coef(fit), rep(posterior$mean[[2]], 3) /
    coef(fit)[[2]], ignore_attr = TRUE)
  expect_gt(posterior$mean[[2]] / coef(fit)[[2]], 0)
  divergence <- plain_kl(posterior$mean, posterior$cov, prior) + log(28 * 2)
  expect_equal(found$divergence, divergence, tolerance = 1e-3)

  x <- x[-prior$aside, ]
  y <- y[-prior$aside]
  share <- 1 - 1 / (2 * sqrt(850))
  margins <- qnorm(share) * sqrt(rowSums(x * x %*% posterior$cov))
  has_loss <- y * x %*% draw_coefficients(posterior, 4000) <= margins
  expect_equal(found$risk, mean(has_loss), tolerance = 0.005)
  is_wrong <- drop(y * x %*% coef(fit) <= 0)
  expect_gt(min(rowMeans(has_loss)[is_wrong]), share - 0.006)

  expect_equal(found$n, 850)
  expected <- plain_limit(found$risk, found$divergence, 850) / share
  expect_equal(found$bound, expected, tolerance = 2e-6)
  expect_gt(found$bound, expected)
  expect_equal(found$estimate, mean((fitted(fit) > 0.5) != fit$y))
  expect_match(printed(found), "this model is wrong on .* 1,000 training rows")
})

test_that("an lm's bound is its formula, with the tails of real draws", {
  set.seed(2)
  rows <- linear_rows(1000)
  fit <- lm(size ~ a + b, rows)
  found <- certify(fit, data = rows, tolerance = 3)
  x <- model.matrix(fit)
  prior <- plain_prior(x, rows$size, rows_aside(fit))
  posterior <- found$posterior
  expect_equal(posterior$mean, coef(fit))
  # The prior's unit is the tolerance, which is above the noise here.
  divergence <- plain_kl(posterior$mean, posterior$cov, prior, 3) + log(28)
  expect_equal(found$divergence, divergence)

  x <- x[-prior$aside, ]
  size <- rows$size[-prior$aside]
  share <- 1 - 1 / (2 * sqrt(850))
  margins <- qnorm(share) * sqrt(rowSums(x * x %*% posterior$cov))
  has_loss <- abs(size - x %*% draw_coefficients(posterior, 4000)) > 3 - margins
  expect_equal(found$risk, mean(has_loss), tolerance = 0.005)
  is_miss <- drop(abs(size - x %*% coef(fit)) > 3)
  expect_gt(min(rowMeans(has_loss)[is_miss]), share - 0.006)
  expect_equal(
    found$bound, plain_limit(found$risk, divergence, 850) / share,
    tolerance = 2e-6
  )
  expect_equal(found$miss_rate, mean(abs(residuals(fit)) > 3))
  expect_equal(predict(found, rows), unname(fitted(fit)))
  same <- certify(
    glm(size ~ a + b, data = rows), data = rows, tolerance = 3
  )
  expect_equal(same$bound, found$bound)
})

test_that("the drawn predictor minimises its bound, and predicts by draws", {
  set.seed(3)
  rows <- linear_rows(600)
  x <- cbind(1, rows$a, rows$b)
  cases <- list(
    list(fit = glm(y ~ a + b, binomial, rows), y = 2 * (rows$y == "yes") - 1),
    list(fit = lm(size ~ a + b, rows), y = rows$size, tolerance = 3)
  )
  for (case in cases) {
    tolerance <- case$tolerance
    draw <- function(...) {
      certify(
        case$fit,
        data = rows, tolerance = tolerance, target = "gibbs",
        prior_share = 0.5, ...
      )
    }
    found <- draw(posterior = "first_order")
    prior <- plain_prior(x, case$y, rows_aside(case$fit, 0.5))
    judged <- x[-prior$aside, ]
    y <- case$y[-prior$aside]
    bound <- function(mean, cov) {
      score <- drop(judged %*% mean)
      sd <- sqrt(rowSums(judged * judged %*% cov))
      risk <- if (is.null(tolerance)) {
        pnorm(-y * score / sd)
      } else {
        pnorm((y - score - 3) / sd) + pnorm((score - y - 3) / sd)
      }
      divergence <- plain_kl(mean, cov, prior, tolerance %||% 1) +
        if (is.null(tolerance)) log(2) else 0
      plain_limit(mean(risk), divergence, 300)
    }
    expect_equal(
      found$bound, bound(found$posterior$mean, found$posterior$cov),
      tolerance = 1e-4
    )
    peer <- optim(numeric(4), function(z) {
      bound(
        prior$mean + drop(z[1:3] %*% chol(prior$cov)), exp(z[4]) * prior$cov
      )
    }, control = list(reltol = 1e-5))
    expect_lt(found$bound, 1.002 * peer$value)
    expect_lte(found$bound, draw()$bound)

    again <- rows[rep(seq_len(600)[-prior$aside], 100), ]
    predicted <- predict(found, again)
    is_wrong <- if (is.null(tolerance)) {
      predicted != again$y
    } else {
      abs(predicted - again$size) > 3
    }
    expect_lt(abs(mean(is_wrong) - found$risk), 0.003)
    expect_equal(
      is.na(predict(found, data.frame(a = c(1, NA), b = 0))), 1:2 > 1
    )
    expect_length(predict(found, rows[0, ]), 0)
    expect_refusal(predict(found, data.frame(a = c("1", "2"), b = 0)), "type")
  }
})

test_that("the score that is bounded is that of the model's own predict()", {
  set.seed(4)
  rows <- linear_rows(800)
  rows$g <- sample(c("p", "q", "r"), 800, TRUE)
  rows$twin <- 2 * rows$a
  rows$m <- cbind(rnorm(800), rnorm(800))
  rows$w <- rep(0:3, 200)
  fits <- suppressWarnings(list(
    glm(
      y ~ a * g + m, binomial("cloglog"), rows,
      contrasts = list(g = "contr.sum")
    ),
    glm(y ~ 0 + a + g + offset(shift), binomial("probit"), rows),
    glm(y == "yes" ~ a + twin + log(b), quasibinomial, rows, offset = shift),
    glm(y ~ a, binomial("cauchit"), rows, weights = w, model = FALSE, y = FALSE)
  ))
  for (fit in fits) {
    found <- suppressWarnings(certify(fit, data = rows[800:1, ]))
    own <- suppressWarnings(predict(fit, rows, type = "response")) > 0.5
    design <- model_adapter(fit)$structure$design(rows, "data")$x
    expect_equal(drop(design %*% found$posterior$mean) > 0, unname(own))
    expect_equal(found$estimate, mean(own != (rows$y == "yes")))
    predicted <- suppressWarnings(predict(found, rows))
    expect_equal(as.integer(predicted) == 2, unname(own))
  }
})

test_that("the bound does not depend on the columns' units", {
  set.seed(5)
  rows <- linear_rows(2000)
  other <- transform(rows, a = 1e9 + 1e5 * a, b = b / 1e6, size = size / 100)
  bounds <- function(rows, tolerance) {
    c(
      certify(glm(y ~ a + b, binomial, rows), data = rows)$bound,
      certify(
        lm(size ~ a + b, rows), data = rows, tolerance = tolerance
      )$bound
    )
  }
  expect_equal(bounds(other, 0.03), bounds(rows, 3), tolerance = 1e-5)
})

test_that("labels that the prior's rows lack are paid for", {
  is_judged <- c(FALSE, FALSE, TRUE, TRUE, TRUE, TRUE)
  labels <- list(factor(c("p", "q", "q", "r", "r", "s")))
  expect_equal(new_label_counts(labels, is_judged), c(2, 1))
  expect_equal(level_choices(c(2, 1), 4), list(price = log(2 * 4 * 12), n = 2))

  set.seed(7)
  rows <- linear_rows(1000)
  rows$g <- replace(rep("common", 1000), 1:2, "rare")
  fit <- lm(size ~ a + g, rows)
  expect_false(any(1:2 %in% rows_aside(fit)))
  found <- certify(fit, data = rows, tolerance = 3)
  expected <- plain_limit(found$risk * 850 / 849, found$divergence, 849)
  expect_equal(
    found$bound, expected / (1 - 1 / (2 * sqrt(849))),
    tolerance = 2e-6
  )
  # The same design, from a column of numbers.
  rows$g <- as.double(rows$g == "rare")
  free <- certify(lm(size ~ a + g, rows), data = rows, tolerance = 3)
  expect_equal(found$posterior$cov, free$posterior$cov, ignore_attr = TRUE)
  expect_equal(found$divergence - free$divergence, log(850 / 2 * 6))
})

test_that("noise, separation and too few rows give honest bounds", {
  set.seed(7)
  bound <- function(rows, ...) {
    fit <- suppressWarnings(glm(y ~ ., binomial, rows))
    certify(fit, data = rows, ...)$bound
  }
  noise <- data.frame(matrix(rnorm(100 * 90), 100), y = rep(0:1, 50))
  expect_gt(bound(noise), 0.5)
  expect_gt(bound(noise, target = "gibbs", posterior = "first_order"), 0.5)
  expect_gt(bound(noise["y"]), 0.5)
  expect_gt(bound(noise[1:2, c(1, 91)]), 0.9)
  apart <- data.frame(x = rep(c(-2, 2), 1000) + runif(2000), y = 0:1)
  expect_lt(bound(apart), 0.02)
  expect_lt(bound(cbind(apart, flat = 0.1)), 0.02)
})

test_that("a glm's sensitivity and specificity come from one class's rows", {
  set.seed(8)
  rows <- linear_rows(3000)
  fit <- glm(y ~ a + b, binomial, rows)
  aside <- rows_aside(fit)
  for (type in c("sensitivity", "specificity")) {
    found <- certify(fit, data = rows, metric = metric(type, "yes"))
    is_counted <- (rows$y == "yes") == (type == "sensitivity")
    expect_equal(found$n, sum(is_counted[-aside]))
    expect_equal(
      found$estimate, mean((predict(found, rows) == rows$y)[is_counted])
    )
    expect_true(found$bound < found$estimate && found$bound > 0.6)
  }
  expect_equal(
    certify(fit, data = rows, metric = "accuracy")$bound,
    1 - certify(fit, data = rows)$bound
  )
  few <- data.frame(x = 1:20, y = 1:20 == 7)
  fit <- suppressWarnings(glm(y ~ x, binomial, few))
  expect_warning(
    found <- certify(
      fit,
      data = few, metric = metric("recall", TRUE), prior_share = 0.95
    ),
    class = "pacbayes_no_estimate"
  )
  expect_equal(found$bound, 0)
})

test_that("incomplete rows are counted, and no row is saved", {
  set.seed(9)
  rows <- linear_rows(5000)
  rows$a[1:3] <- NA
  rows$y[4] <- NA
  fit <- glm(y ~ a + b, binomial, rows, na.action = na.exclude)
  found <- certify(fit, data = rows)
  expect_equal(found$dropped, 4)
  expect_match(format(found), "4 incomplete rows dropped")
  expect_lt(length(serialize(found, NULL)), 5e4)
  expect_refusal(certify(found, newdata = rows[-4, ]), "trained on")
})

test_that("a Poisson model's bound is its formula, with real draws", {
  set.seed(13)
  rows <- linear_rows(1000)
  rate <- exp(rows$a / 25 - 2 * rows$b + rows$shift)
  rows$count <- rnbinom(1000, 5, mu = rate)
  fit <- glm(count ~ a + b + offset(shift), poisson, rows)
  found <- certify(fit, data = rows, tolerance = 4)
  expect_equal(found$estimate, mean(abs(rows$count - fitted(fit)) > 4))
  expect_equal(predict(found, rows), unname(fitted(fit)))
  expect_lt(found$bound, 2 * found$estimate)

  x <- cbind(model.matrix(fit), rows$shift)[-rows_aside(fit), ]
  count <- rows$count[-rows_aside(fit)]
  share <- 1 - 1 / (2 * sqrt(850))
  margin <- qnorm(share) * sqrt(rowSums(x %*% found$posterior$cov * x))
  scores <- x %*% draw_coefficients(found$posterior, 2000)
  is_lost <- exp(scores + margin) > count + 4 | exp(scores - margin) < count - 4
  expect_equal(found$risk, mean(is_lost), tolerance = 0.01)
  limit <- plain_limit(found$risk, found$divergence, 850) / share
  expect_equal(found$bound, limit, tolerance = 1e-5)

  drawn <- certify(
    fit,
    data = rows, tolerance = 4, target = "gibbs", posterior = "first_order"
  )
  judged <- rows[rep(seq_len(1000)[-rows_aside(fit)], 100), ]
  misses <- abs(predict(drawn, judged) - judged$count) > 4
  expect_equal(drawn$risk, mean(misses), tolerance = 0.02)
})

test_that("numbers that were read as text are named", {
  set.seed(12)
  rows <- linear_rows(60)
  rows$b <- c("n/a", format(rows$b[-1]))
  fit <- lm(size ~ a + b, rows)
  expect_warning(certify(fit, data = rows, tolerance = 1), "\"b\".*n/a")
})

test_that("what the rows had a part in is refused", {
  set.seed(10)
  rows <- linear_rows(200)
  logistic <- function(formula, ...) glm(formula, binomial, rows, ...)
  refuses <- function(fit, message, ..., data = rows) {
    expect_refusal(certify(fit, data = data, ...), message)
  }
  fit <- glm(y ~ a + b, binomial, rows)
  refuses(step(fit, trace = 0), "selected on the training rows")
  refuses(logistic(y ~ poly(a, 2)), "poly")
  refuses(logistic(y ~ I(a - mean(a))), "learned from")
  refuses(lm(scale(size) ~ a, rows), "scale", tolerance = 1)
  refuses(glm(y ~ a, binomial, rows, offset = rank(b) / 200), "rank")
  outside <- rnorm(200)
  refuses(logistic(y ~ a + outside), "outside")
  refuses(fit, "rows that the model was trained on", data = linear_rows(200))
  refuses(fit, "rows that the model was trained on", data = rows[-1, ])
  refuses(fit, "rows that the model was trained on", truth = rev(rows$y))
  refuses(glm(y ~ a, binomial, rows, subset = b > 0.1), "trained on")
  refuses(glm(rows$y ~ rows$a, binomial), "named as one")
  cuts <- size ~ a + cut(b, c(0, 0.4, 0.8))
  refuses(lm(cuts, rows), "no prediction for", tolerance = 1)
  gappy <- suppressMessages(bayes_lm(cuts, rows))
  refuses(gappy, "no prediction for", tolerance = 1)
  rows$g <- factor(rep(c("p", "q", "r"), length.out = 200))
  refuses(glm(y ~ g, binomial, rows, subset = g != "r"), "no prediction for 66")
  coded <- certify(logistic(y ~ as.integer(g)), data = rows)
  expect_match(printed(coded), "levels of g .* same order")

  drawn <- certify(
    lm(size ~ a, rows),
    data = rows, tolerance = 1, target = "gibbs", posterior = "first_order"
  )
  again <- bayes_lm(size ~ a, rows, prior = drawn$posterior)
  refuses(again, "same rows", tolerance = 1)

  refuses(glm(size ~ a, Gamma, rows), "two classes", tolerance = 1)
  refuses(lm(size ~ a, rows), "tolerance")
  refuses(fit, "labels", tolerance = 1)
  refuses(fit, "newdata", metric = "auc")
  refuses(fit, "clustered", groups = rep(1:50, 4))
  refuses(fit, "prior_share", prior = 1)
  refuses(fit, "first_order", posterior = "first_order")
  refuses(fit, "first_order", posterior = "margin", target = "gibbs")
  refuses(fit, "target", target = "best")
  for (share in list(0, 1, NA, "a")) {
    refuses(fit, "prior_share", prior_share = share)
  }
  refuses(fit, "prior_share", newdata = linear_rows(50), prior_share = 0.2)
  refuses(bayes_lm(size ~ a, rows, 1, 1), "prior_share", prior_share = 0.2)
})

test_that("a tidymodels fit of a linear model is certified on its own rows", {
  skip_if_not_installed("workflows")
  set.seed(11)
  rows <- linear_rows(600)
  rows$g <- factor(sample(c("p", "q"), 600, TRUE))
  form <- y ~ a + b + g
  plain <- certify(glm(form, binomial, rows), data = rows)
  spec <- parsnip::logistic_reg()
  fit <- parsnip::fit(spec, form, rows)
  expect_equal(certify(fit, data = rows)$bound, plain$bound)
  flow <- parsnip::fit(workflows::workflow(form, spec), rows)
  found <- certify(flow, data = rows)
  expect_equal(found$bound, plain$bound, tolerance = 1e-3)
  expect_equal(predict(found, rows), predict(flow, rows)$.pred_class)
  expect_match(printed(found), "levels of g were not read")

  scaling <- recipes::step_normalize(recipes::recipe(form, rows), "a")
  flow <- parsnip::fit(workflows::workflow(scaling, spec), rows)
  expect_refusal(certify(flow, data = rows), "step_normalize")
  rows$y <- factor(rows$y, c("maybe", "no", "yes"))
  fit <- suppressWarnings(parsnip::fit(spec, form, rows))
  expect_refusal(suppressWarnings(certify(fit, data = rows)), "droplevels")
  fit <- parsnip::fit(parsnip::linear_reg(), size ~ a + b, rows)
  expect_lt(certify(fit, data = rows, tolerance = 3)$bound, 0.25)
})

test_that("a workflow may not lose complete rows to its preprocessing", {
  skip_if_not_installed("workflows")
  skip_if_not_installed("recipes")
  set.seed(21)
  rows <- cbind(coin_rows(400), z = rnorm(400))
  certify_flow <- function(steps, spec, rows, ...) {
    suppressWarnings({
      flow <- parsnip::fit(workflows::workflow(steps, spec), rows)
      certify(flow, data = rows, ...)
    })
  }
  lost <- paste("no prediction for", sum(rows$z < 0), "rows")
  spec <- parsnip::logistic_reg()
  logging <- recipes::step_log(recipes::recipe(y ~ x + z, rows), "z")
  expect_refusal(certify_flow(y ~ x + log(z), spec, rows), lost)
  expect_refusal(certify_flow(logging, spec, rows), lost)
  expect_refusal(
    certify_flow(x ~ log(z), parsnip::linear_reg(), rows, tolerance = 1), lost
  )

  rows$z[rows$z < 0] <- NA
  found <- suppressMessages(certify_flow(logging, spec, rows))
  expect_equal(found$dropped, sum(is.na(rows$z)))
})

test_that("the prior's rows are spread out, and their order hardly matters", {
  set.seed(11)
  rows <- linear_rows(2000)
  bound <- function(rows) {
    certify(glm(y ~ a + b, binomial, rows), data = rows)$bound
  }
  sorted <- rows[order(rows$y, rows$a), ]
  expect_lt(abs(bound(sorted) - bound(rows)), 0.02)
  taken <- which(draw_prior_rows(2000, 0.25))
  expect_length(taken, 500)
  expect_gt(ks.test(taken / 2000, "punif")$p.value, 0.01)
})
