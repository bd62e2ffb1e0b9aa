# The numerical core of a generalised linear model. `parts` is a design of `n`
# rows, as from design_parts(), and `prior` a Gaussian with a full root.
# `outcome` is a list:
#   link    "logit" or "probit" for a binomial, "log" for a Poisson
#   y       the counts, as doubles: of successes for a binomial
#   trials  out of how many, or NULL for 1
#   offset  added to each row's score, or NULL

# As sample_posterior(), for the mean negative log-likelihood.
glm_posterior <- function(parts, n, outcome, prior, threads) {
  start <- glm_mode(parts, n, outcome, prior, threads)
  risk <- glm_risk(parts, n, outcome, threads)
  settings <- list(particles = 1000L, runs = 8L, moves = 5L)
  sample_posterior(risk, n, prior, start, settings)
}

# That risk, as a function of a matrix with one draw in each row.
glm_risk <- function(parts, n, outcome, threads) {
  y <- outcome$y
  constant <- if (outcome$link == "log") {
    -sum(stats::dpois(y, y, log = TRUE))
  } else {
    -sum(lchoose(outcome$trials %||% 1, y))
  }
  function(draws) {
    losses <- with_core(cpp_glm_losses(parts, n, outcome, draws, threads))
    (losses + constant) / n
  }
}

# The Gaussian with the posterior's mode, and its curvature there, by Newton's
# method.
glm_mode <- function(parts, n, outcome, prior, threads) {
  scores_of <- function(w) with_core(cpp_linear_predictor(parts, n, w))
  mean <- prior$mean
  score <- scores_of(mean) + (outcome$offset %||% 0)
  outcome$offset <- NULL
  is_done <- FALSE
  for (round in 1:200) {
    # The prior's mean may be far off, so the first step aims at the outcomes.
    around <- if (round == 1) outcome_scores(outcome) else score
    slopes <- glm_slopes(around, outcome)
    target <- around - score + slopes$pull / slopes$weight
    step <- weighted_step(parts, target, slopes$weight, mean, prior, threads)
    if (is_done) break
    change <- scores_of(step$mean)
    sizes <- c(0, 1, 2^c(1:6, -(1:24)))
    moved <- outer(step$mean, sizes) + (mean - prior$mean)
    costs <- colSums((prior$precision_root %*% moved)^2) / 2 + with_core(
      cpp_glm_losses(list(score, change), n, outcome, cbind(1, sizes), threads)
    )
    # Where rounding hides the differences, the whole step is best.
    is_best <- costs <= min(costs) * (1 + 1e-12)
    is_done <- round > 1 && is_best[1]
    size <- if (is_best[2]) 1 else sizes[which.min(costs)]
    mean <- mean + size * step$mean
    score <- score + size * change
  }
  new_gaussian(mean, step$root, covariance_of(step$root, threads))
}

# For each row, a finite score that nearly fits its outcome.
outcome_scores <- function(outcome) {
  if (outcome$link == "log") {
    return(log(outcome$y + 0.5))
  }
  quantile <- if (outcome$link == "logit") stats::qlogis else stats::qnorm
  quantile((outcome$y + 0.5) / ((outcome$trials %||% 1) + 1))
}

# The slope of each row's log-likelihood in its `score`, as `pull`, and its
# curvature, as `weight`. The floor keeps their ratio within reach of a QR.
glm_slopes <- function(score, outcome) {
  y <- outcome$y
  if (outcome$link == "log") {
    weight <- exp(score)
    pull <- y - weight
  } else {
    failures <- (outcome$trials %||% 1) - y
    up <- success_slopes(score, outcome$link)
    down <- success_slopes(-score, outcome$link)
    pull <- y * up$pull - failures * down$pull
    weight <- y * up$weight + failures * down$weight
  }
  list(pull = pull, weight = pmax(weight, 1e-12 * abs(pull), 1e-100))
}

success_slopes <- function(score, link) {
  if (link == "logit") {
    pull <- 1 / (1 + exp(score))
    return(list(pull = pull, weight = pull / (1 + exp(-score))))
  }
  pull <- exp(
    stats::dnorm(score, log = TRUE) - stats::pnorm(score, log.p = TRUE)
  )
  gap <- pull + score
  # Far on the wrong side that sum cancels, and a series takes over.
  far <- which(score < -100)
  gap[far] <- -1 / (score[far] + 2 / score[far])
  pull[far] <- gap[far] - score[far]
  list(pull = pull, weight = pull * gap)
}

# The posterior of a step from `mean`, if the change in each row's score were
# measured as `target`, with the precision `weight`.
weighted_step <- function(parts, target, weight, mean, prior, threads) {
  parts[[length(parts) + 1]] <- target
  attr(parts, "scales") <- sqrt(weight)
  triangle <- stacked_triangle(parts, length(target), threads)
  with_core(cpp_solve_regression(
    triangle, prior$mean - mean, prior$precision_root, 1, 1, threads
  ))
}

stacked_triangle <- function(parts, n, threads = default_threads()) {
  triangle <- with_core(cpp_reduce_rows(parts, n, threads, NULL))
  if (!all(is.finite(triangle))) {
    stop_pacbayes(
      "{.arg data} has values too large to compute with. Rescale them."
    )
  }
  triangle
}
