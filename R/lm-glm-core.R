# The numerical core of a generalised linear model. `parts` is a design of `n`
# rows, as from design_parts(), and `prior` a Gaussian with a full root.
# `outcome` is a list:
#   link    "logit" or "probit" for a binomial, "log" for a Poisson
#   y       the counts, as doubles: of successes for a binomial
#   trials  out of how many, or NULL for 1
#   offset  added to each row's score, or NULL

# For each link: the `name` of its regression, the `score` of an expected
# outcome, and the `inverse` of that.
glm_links <- list(
  logit = list(
    name = "logistic", score = stats::qlogis, inverse = stats::plogis
  ),
  probit = list(name = "probit", score = stats::qnorm, inverse = stats::pnorm),
  log = list(name = "Poisson", score = log, inverse = exp)
)

# As sample_posterior(), for the mean negative log-likelihood.
glm_posterior <- function(parts, n, outcome, prior, threads, particles = NULL) {
  if (length(prior$mean) > n) {
    return(wide_posterior(parts, n, outcome, prior, threads, particles))
  }
  start <- glm_start(parts, n, outcome, prior, threads)
  risk <- glm_risk(parts, n, outcome, threads)
  sample_posterior(risk, n, prior, start, particles)
}

# Where the prior is standard normal, the likelihood varies along `n` axes at
# most. Only those are sampled, since across them the posterior is the prior.
wide_posterior <- function(parts, n, outcome, prior, threads, particles) {
  root <- prior$precision_root
  span <- reduce_rows(parts, n, NULL, threads)[seq_len(n), , drop = FALSE]
  axes <- qr.Q(qr(backsolve(root, t(span), transpose = TRUE), LAPACK = TRUE))
  x <- apply(backsolve(root, axes), 2, design_scores, parts = parts, n = n)
  outcome$offset <- design_scores(parts, n, prior$mean, outcome$offset)
  standard <- new_gaussian(numeric(n), diag(n))
  fit <- glm_posterior(list(x), n, outcome, standard, threads, particles)
  points <- matrix(stats::rnorm(nrow(fit$draws) * nrow(axes)), nrow(fit$draws))
  points <- points + tcrossprod(fit$draws - points %*% axes, axes)
  fit[c("draws", "prior", "start")] <-
    list(from_standard(points, prior), prior, NULL)
  fit
}

# The risk, as a function of a matrix with one draw in each row.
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
  mean <- prior$mean
  score <- design_scores(parts, n, mean, outcome$offset)
  outcome$offset <- NULL
  is_done <- FALSE
  for (round in 1:200) {
    # The prior's mean may be far off, so the first step aims at the outcomes.
    around <- if (round == 1) outcome_scores(outcome) else score
    slopes <- glm_slopes(around, outcome)
    slopes$pull <- slopes$pull + slopes$weight * (around - score)
    step <- weighted_step(parts, slopes, mean, prior, threads)
    if (is_done) break
    change <- design_scores(parts, n, step$mean)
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
  new_gaussian(mean, step$root, threads = threads)
}

# A Gaussian with about the posterior's mean and covariance, by expectation
# propagation from the mode. With separated or rare classes, or few rows for
# each column, the mode lies far from the mean. The sampler corrects any start,
# so this need not converge.
glm_start <- function(parts, n, outcome, prior, threads) {
  mode <- glm_mode(parts, n, outcome, prior, threads)
  mean <- mode$mean
  root <- mode$precision_root
  score <- design_scores(parts, n, mean, outcome$offset)
  outcome$offset <- NULL
  slopes <- glm_slopes(score, outcome)
  for (round in 1:30) {
    sd <- with_core(cpp_predictor_sd(parts, n, root, threads))
    # Rows that are alike overshoot together, which ever shorter steps calm.
    share <- min(0.5, 4 / round)
    slopes <- with_core(cpp_match_moments(outcome, score, sd, slopes, share))
    step <- weighted_step(parts, slopes, mean, prior, threads)
    moved <- c(step$root %*% step$mean, log(diag(step$root) / diag(root)))
    mean <- mean + step$mean
    root <- step$root
    if (sum(moved^2) < 0.02 * share^2) break
    change <- design_scores(parts, n, step$mean)
    score <- score + change
    slopes$pull <- slopes$pull - slopes$weight * change
  }
  # The long tail lies from the mode towards the mean. It gets up to 1.5 times
  # the spread, or rare heavy draws would make the standard error too small.
  skew <- drop(root %*% (mean - mode$mean))
  root <- root - skew %*% (skew %*% root) / (3 * max(sum(skew^2), 1))
  root <- reduce_rows(list(root), nrow(root), NULL, threads)
  new_gaussian(mean, root, threads = threads)
}

# For each row, a finite score that nearly fits its outcome.
outcome_scores <- function(outcome) {
  total <- if (outcome$link == "log") 1 else (outcome$trials %||% 1) + 1
  glm_links[[outcome$link]]$score((outcome$y + 0.5) / total)
}

# The slope of each row's log-likelihood in its `score`, as `pull`, and its
# curvature, as `weight`.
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
  list(pull = pull, weight = weight)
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

# The posterior of a step from `mean`, if each row's log-likelihood were the
# parabola with these `slopes` there.
weighted_step <- function(parts, slopes, mean, prior, threads) {
  # The floor keeps the parabola's peak near enough for an accurate QR.
  weight <- pmax(slopes$weight, 1e-12 * abs(slopes$pull), 1e-100)
  attr(parts, "scales") <- sqrt(weight)
  triangle <- reduce_rows(parts, length(weight), slopes$pull / weight, threads)
  with_core(cpp_solve_regression(
    triangle, prior$mean - mean, prior$precision_root, 1, 1, threads
  ))
}
