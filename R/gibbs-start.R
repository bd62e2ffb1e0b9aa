# Where the sampler starts. See gibbs-sampler.R for a `problem`.

# The argument `start` as a Gaussian with the prior's names, or NULL for the
# prior.
find_start <- function(start, problem) {
  if (identical(start, "prior")) {
    return(NULL)
  }
  if (is.null(start)) {
    # A risk of -Inf is refused, even where no start would come near it.
    draws <- from_standard(prior_points(100, problem), problem$prior)
    suppressWarnings(problem$loss$risks(draws, TRUE))
    # Whatever fails in the search is met again from the prior, if it matters.
    return(quietly(choose_start(problem)))
  }
  if (identical(start, "laplace")) {
    # Its errors must reach the user, and refine_start() would silence them.
    laplace <- laplace_start(problem)
    return(refine_start(laplace, problem))
  }
  check_start(start, problem)
}

check_start <- function(start, problem) {
  expected <- "NULL, \"prior\", \"laplace\" or a `gaussian_distribution()`"
  start <- check_gaussian(start, expected)
  check_dimensions(start, problem$prior, "start")
  labels <- names(problem$prior$mean)
  given <- names(start$mean)
  if (any(given %in% labels & given != labels, na.rm = TRUE)) {
    stop_pacbayes(
      "{.arg start} must have its parameters in the prior's order:
       {.val {labels}}."
    )
  }
  names(start$mean) <- labels
  # Near the posterior, an unbounded loss would pass for a bounded one.
  quietly(explorer(problem)(prior_points(problem$pilot / 2, problem)))
  start
}

prior_points <- function(count, problem) {
  matrix(stats::rnorm(count * length(problem$prior$mean)), count)
}

# The way from the prior passes every mode and needs no smoothness, but it is
# slow beyond a few parameters. Pilot runs that lag there could lose a mode, so
# where a second one is known, every run takes that way.
choose_start <- function(problem) {
  start <- standard_start(NULL, problem$prior)
  if (length(start$mean) <= 5 || is_stepwise(problem)) {
    return(refine_start(start, problem))
  }
  laplace <- laplace_start(problem)
  if (!has_rival_mode(laplace, problem)) refine_start(laplace, problem)
}

# Whether the risk is flat between jumps, as a count of errors is.
is_stepwise <- function(problem) {
  points <- prior_points(20, problem)
  risks <- explorer(problem)
  changes <- risks(points + 1e-9 * prior_points(20, problem)) - risks(points)
  isTRUE(mean(changes == 0, na.rm = TRUE) > 0.5)
}

laplace_start <- function(problem) {
  prior <- standard_start(NULL, problem$prior)
  found <- run_core(cpp_find_laplace, prior, problem)
  lowest <- problem$loss$range()[1]
  if (problem$lambda * min(lowest, 0) < -1e30) {
    stop_pacbayes(
      "{.arg risk} must be bounded below, but the search for its minimum reached
       {signif(lowest, 2)}."
    )
  }
  found
}

refine_start <- function(start, problem) {
  found <- quietly(run_core(cpp_refine_start, start, problem)) %||% start
  start <- new_gaussian(
    from_standard(t(found$mean), problem$prior)[1, ],
    found$root %*% problem$prior$precision_root
  )
  # The mark stays on it if it is handed to another fit as the prior.
  start$fitted_at <- problem$lambda
  start
}

# Whether a descent from a draw of the prior ends behind a ridge from the mode
# of `laplace`, at a risk so low that it could hold a hundredth of the evidence.
has_rival_mode <- function(laplace, problem) {
  risks <- explorer(problem)
  # Each column of `steps` is in the standard deviations of `laplace`.
  points <- function(steps) t(backsolve(laplace$root, steps) + laplace$mean)
  cost <- function(steps) {
    at <- points(steps)
    problem$lambda * risks(at) + rowSums(at^2) / 2
  }
  home <- descend(0 * laplace$mean, cost)
  log_evidence <- -home$value - sum(log(diag(laplace$root)))
  draws <- prior_points(8, problem)
  origins <- laplace$root %*% (t(rbind(draws, -draws)) - laplace$mean)
  any(apply(origins, 2, function(origin) {
    end <- quietly(descend(origin, cost, home$value + 0.5)) %||% home
    line <- home$par + outer(end$par - home$par, 0:8 / 8)
    max(cost(line)) > max(home$value, end$value) + 1 &&
      -problem$lambda * risks(points(line))[9] > log_evidence - log(100)
  }))
}

# `cost` takes a matrix of points as columns, and gets at least two. The descent
# stops where the cost is low `enough`.
descend <- function(origin, cost, enough = -Inf) {
  nudges <- diag(0.1, length(origin))
  slopes <- function(at) (cost(at + nudges) - cost(at - nudges)) / 0.2
  stats::optim(
    origin, function(at) cost(cbind(at, at))[1], slopes,
    method = "BFGS", control = list(abstol = enough)
  )
}
