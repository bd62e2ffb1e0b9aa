# The prior and the posteriors of a linear score. `rows` has the design `x`,
# whose first column is the intercept, and the `outcomes`, which are 1 or -1 for
# a classifier. `tolerance` is then 0.

# The grids of the prior's and the posterior's standard deviations. Their units
# come from the prior's rows and the tolerance alone.
linear_prior_scales <- 2^(-8:23 / 4)
linear_scales <- 2^(-16:11 / 2)

# From the prior's `rows` alone: the Gaussian `prior` around their ridge model,
# and the precision `root` of the posteriors. Both have the shape of the inverse
# of Z'Z + I, for the standardised columns Z. Counts weigh them by their rates.
learn_linear_prior <- function(rows, tolerance, link) {
  n <- length(rows$outcomes)
  triangle <- reduce_rows(list(rows$x), n, rows$outcomes)
  penalty <- standard_root(triangle, n, TRUE, flat = 1e-7)
  centre <- numeric(ncol(rows$x))
  mode_of <- function(link, y) {
    shrinkage <- new_gaussian(centre, penalty, cov = NULL)
    outcome <- list(link = link, y = y)
    glm_mode(list(rows$x), n, outcome, shrinkage, default_threads())
  }
  if (link == "log") {
    centre[1] <- log(mean(rows$outcomes) + 0.5 / n)
    prior <- mode_of("log", rows$outcomes)
    return(list(prior = prior, root = prior$precision_root))
  }
  if (tolerance > 0) centre[1] <- mean(rows$outcomes)
  ridge <- with_core(cpp_solve_regression(triangle, centre, penalty, 1, n))
  if (tolerance == 0) {
    mean <- mode_of("logit", (rows$outcomes + 1) / 2)$mean
    return(list(prior = new_gaussian(mean, ridge$root), root = ridge$root))
  }
  misfit <- c(triangle %*% c(-ridge$mean, 1), penalty %*% (ridge$mean - centre))
  noise <- max(sqrt(sum(misfit^2) / n), tolerance)
  list(
    prior = new_gaussian(ridge$mean, ridge$root / noise),
    root = ridge$root / tolerance
  )
}

# A classifier's labels do not change with the length of its coefficients. These
# factors for it lie around the one that comes nearest to the prior's mean. The
# cap keeps rounding in a score far below a draw's deviation.
linear_stretches <- function(coefficients, prior) {
  own <- drop(prior$precision_root %*% coefficients)
  nearest <- sum(own * prior$precision_root %*% prior$mean) / sum(own^2)
  if (!isTRUE(nearest > 0)) nearest <- 1 / sqrt(sum(own^2))
  min(nearest, 4) * 2^(-24:32 / 4)
}

# The best Gaussian for drawing from, by descent from the one that was `found`
# around the fitted model, and from the prior's mean. `family` is that of the
# former.
learn_drawn <- function(found, family, rows, prior, setting) {
  root <- prior$precision_root
  # The scale of a Gaussian of the prior's shape, over that of the prior.
  scale_of <- function(gaussian) root[1] / gaussian$precision_root[1]
  unit <- scale_of(family$gaussian)
  scales <- range(family$prior_scales)
  price <- setting$price + log(length(family$prior_scales))
  starts <- list(found$posterior$mean, prior$mean)
  learned <- lapply(starts, function(start) {
    drawn <- with_core(cpp_learn_drawn(
      list(rows$x), rows$outcomes, family$sd / unit, setting$tolerance,
      prior$mean, root, scales[1], scales[2], setting$budget$constant + price,
      setting$budget$lambda, start, scale_of(found$posterior)
    ))
    family$gaussian$mean[] <- drawn$mean
    family[c("scales", "stretches")] <- list(drawn$scale / unit, 1)
    scores <- linear_scores(rows$x, drawn$mean)
    residual <- linear_residual(rows$outcomes, scores, setting$tolerance == 0)
    best_in_family(family, residual, prior, setting)
  })
  learned <- c(list(found), learned)
  learned[[which.min(vapply(learned, `[[`, 0, "bound"))]]
}

linear_residual <- function(outcomes, scores, is_classifier) {
  if (is_classifier) outcomes * scores else outcomes - scores
}
