# Routes for linear fits on their own rows. See study.R for what a route is.

# A linear_population() with the sign of its number as a class.
with_class <- function(rows) {
  data.frame(rows[names(rows) != "y"], class = as_label(rows$y > 0))
}

# Noise in as many columns as rows can be separated, of which glm() warns.
fit_logistic <- function(rows) {
  suppressWarnings(stats::glm(class ~ ., stats::binomial, rows))
}

# The true loss of a linear `fit`, or of coefficients drawn from a `posterior`.
# `misses` gives the chance of a loss from some rows, and the means and standard
# deviations of their scores. A row with a level that the fit lacks is a loss.
linear_truth <- function(fit, rows, misses, posterior = NULL) {
  is_known <- if (is.null(rows$site)) TRUE else rows$site %in% fit$xlevels$site
  known <- rows[is_known, ]
  x <- stats::model.matrix(fit$terms, known, xlev = fit$xlevels)
  centre <- if (is.null(posterior)) stats::coef(fit) else posterior$mean
  spread <- 0
  if (!is.null(posterior)) spread <- sqrt(rowSums((x %*% posterior$cov) * x))
  scores <- drop(x %*% replace(centre, is.na(centre), 0))
  1 - sum(1 - misses(known, scores, spread)) / nrow(rows)
}

# A positive score stands for the second class, which is "b".
wrong_signs <- function(rows, scores, spread) {
  abs((rows$class == "a") - stats::pnorm(0, scores, spread))
}

# For the fit itself, and for the draws that minimise the bound. `...` goes to
# certify().
judge_linear <- function(fit, rows, misses, route, ..., has_draws = TRUE) {
  results <- list(c(certify(fit, ...)$bound, linear_truth(fit, rows, misses)))
  if (has_draws) {
    drawn <- certify(
      fit, ...,
      target = "gibbs", posterior = "first_order", prior_share = 0.5
    )
    truth <- linear_truth(fit, rows, misses, drawn$posterior)
    results[[2]] <- c(drawn$bound, truth)
  }
  stats::setNames(results, paste0(route, c("", if (has_draws) ", drawn")))
}

route_glm <- function(case) {
  rows <- with_class(linear_population(case))
  each_sample(function() {
    train <- draw_rows(rows, case$n)
    judge_linear(
      fit_logistic(train), rows, wrong_signs, "glm()",
      data = train, delta = case$delta
    )
  })
}

route_glm_rates <- function(case) {
  rows <- with_class(linear_population(case))
  events <- rows[rows$class == "a", ]
  sensitivity <- metric("sensitivity", event = "a")
  each_sample(function() {
    train <- draw_rows(rows, case$n)
    fit <- fit_logistic(train)
    list("glm(), sensitivity" = judge_metric(
      certify(fit, data = train, metric = sensitivity, delta = case$delta),
      1 - linear_truth(fit, events, wrong_signs)
    ))
  })
}

route_lm <- function(case) {
  rows <- linear_population(case)
  misses <- function(rows, scores, spread) {
    stats::pnorm(rows$y - 1, scores, spread) +
      stats::pnorm(rows$y + 1, scores, spread, lower.tail = FALSE)
  }
  each_sample(function() {
    train <- draw_rows(rows, case$n)
    judge_linear(
      stats::lm(y ~ ., train), rows, misses, "lm()",
      data = train, tolerance = 1, delta = case$delta,
      has_draws = case$name == "lax"
    )
  })
}

# Under their default priors. The counts are the numbers' rounded exponentials,
# so the Poisson model is false.
route_bayes <- function(case) {
  rows <- linear_population(case)
  classes <- with_class(rows)
  counts <- replace(rows, "y", round(exp(pmin(rows$y, 5))))
  judge <- function(rows, fitter, ..., tolerance = NULL) {
    train <- draw_rows(rows, case$n)
    found <- certify(
      fitter(train, ...),
      data = train, tolerance = tolerance, delta = case$delta
    )
    predicted <- suppressWarnings(predict(found, rows))
    is_right <- if (is.null(tolerance)) {
      predicted == rows$class
    } else {
      abs(predicted - rows$y) <= tolerance
    }
    c(found$bound, 1 - sum(is_right, na.rm = TRUE) / nrow(rows))
  }
  each_sample(function() {
    list(
      "bayes_lm()" = judge(rows, bayes_lm, formula = y ~ ., tolerance = 1),
      "bayes_glm(), logistic" =
        judge(classes, bayes_glm, formula = class ~ ., family = "binomial"),
      "bayes_glm(), Poisson" = judge(
        counts, bayes_glm,
        formula = y ~ ., family = "poisson", tolerance = 2
      )
    )
  })
}

# Every row both makes the prior and judges, which no argument can ask for.
route_linear_leak <- function(case) {
  rows <- with_class(linear_population(case))
  request <- list(
    metrics = list(metric("error")),
    target = "gibbs", posterior = "first_order", delta_per_try = case$delta
  )
  everywhere <- rep(TRUE, case$n)
  each_sample(function() {
    fit <- fit_logistic(draw_rows(rows, case$n))
    own <- list(x = stats::model.matrix(fit), outcomes = 2 * fit$y - 1)
    own$residual <- own$outcomes * fit$linear.predictors
    found <- pacbayes:::bound_linear(
      model_adapter(fit)$structure, own, everywhere, everywhere, request
    )
    list("LEAK: drawn glm() with a prior from the judged rows" = c(
      found$bound, linear_truth(fit, rows, wrong_signs, found$posterior)
    ))
  })
}
