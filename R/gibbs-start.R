# Tempering from a Gaussian other than the prior. `loss` is from watch_loss().

# The argument `start` as a Gaussian with the prior's names, or NULL.
find_start <- function(start, loss, prior, settings) {
  if (is.null(start)) {
    return(NULL)
  }
  if (identical(start, "laplace")) {
    return(laplace_start(loss, prior, settings))
  }
  expected <- "NULL, \"laplace\" or a `gaussian_distribution()`"
  start <- check_gaussian(start, expected)
  check_dimensions(start, prior, "start")
  labels <- names(prior$mean)
  given <- names(start$mean)
  if (any(given %in% labels & given != labels, na.rm = TRUE)) {
    stop_pacbayes(
      "{.arg start} must have its parameters in the prior's order:
       {.val {labels}}."
    )
  }
  names(start$mean) <- labels
  # Near the posterior, an unbounded loss would pass for a bounded one.
  points <- stats::rnorm(settings$particles * settings$dimension)
  quietly(loss$explore(
    from_standard(matrix(points, settings$particles), prior)
  ))
  start
}

laplace_start <- function(loss, prior, settings) {
  settings$seed <- draw_seed()
  found <- with_core(cpp_find_laplace(
    function(points) loss$explore(from_standard(points, prior)), settings,
    progress_reporter("Finding the start")
  ))
  if (settings$lambda * min(loss$range()[1], 0) < -1e30) {
    stop_pacbayes(
      "{.arg risk} must be bounded below, but the search for its minimum reached
       {signif(loss$range()[1], 2)}."
    )
  }
  start <- new_gaussian(
    from_standard(t(found$mean), prior)[1, ],
    found$root %*% prior$precision_root
  )
  # The mark stays on it if it is handed to another fit as the prior.
  start$fitted_at <- settings$lambda
  start
}

# The posterior is `start` times exp(-cost), over the same evidence, so the
# cost is tempered from 0 to 1. `risks` is a function of the parameters. The
# sample's own `risks` are those costs.
temper_from <- function(start, risks, prior, settings) {
  lambda <- settings$lambda
  cost <- function(draws) {
    costs <- lambda * risks(draws) + log_density(draws, start) -
      log_density(draws, prior)
    replace(costs, !is.finite(costs), Inf)
  }
  settings[c("lambda", "is_near")] <- list(1, TRUE)
  sample <- temper(cost, start, settings)
  sample$temperatures <- lambda * sample$temperatures
  sample
}

# The risk of each of the `draws`, asked for `size` rows at a time.
final_risks <- function(risks, draws, size) {
  as.vector(apply(matrix(seq_len(nrow(draws)), size), 2, function(rows) {
    risks(draws[rows, , drop = FALSE])
  }))
}

# At each row of `draws`, less a constant that depends on the dimension alone.
log_density <- function(draws, gaussian) {
  root <- gaussian$precision_root
  sum(log(diag(root))) - colSums((root %*% (t(draws) - gaussian$mean))^2) / 2
}
