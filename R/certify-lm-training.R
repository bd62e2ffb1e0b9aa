# PAC-Bayes bounds on a regression's misses, from its own training rows. The
# arguments are in ?certify_bayes_lm.

bound_lm_on_training <- function(fit, rows, request) {
  own <- lm_moments(fit, rows, fit$posterior, request$call)
  own$residual <- rows$response - own$mean
  setting <- lm_choices(fit, rows)
  is_drawn <- request$target == "gibbs"
  # The divergence from a Gaussian prior has no cap.
  share <- if (is_drawn) 1 else 1 / 2
  setting$budget <- learned_budget(
    setting$n, request$delta_per_try * share, Inf
  )
  setting$tolerance <- request$tolerance
  families <- if (is_drawn) {
    list(gibbs = new_family(fit$posterior, own$sd, scales = 1, factor = 1))
  } else {
    list(
      first_order = new_family(fit$posterior, own$sd, 2^(-24:16 / 4), 2),
      margin = margin_family(fit, rows, setting$n, request)
    )
  }
  bounds <- lapply(families, best_in_family, own$residual, fit$prior, setting)
  candidates <- vapply(bounds, `[[`, 0, "bound")
  misses <- miss_losses(own$residual, if (is_drawn) own$sd, request$tolerance)
  c(bounds[[which.min(pmin(candidates, 1))]], list(
    candidates = candidates, n = fit$n, unit = "row",
    dropped = max(fit$dropped, rows$dropped), risk_name = "miss rate of draws",
    observed = mean(misses),
    estimate_name = if (is_drawn) "miss rate of draws" else "training miss rate"
  ))
}

has_grid_prior <- function(fit) {
  "prior_sd" %in% fit$chosen || !is.null(fit$prior[["is_from_grid"]])
}

prior_assumption <- function(fit) {
  if (has_grid_prior(fit)) {
    return("The prior came from a fixed grid, which the bound pays for.")
  }
  if (is.null(fit$prior[["learned_from"]])) {
    return("The prior was chosen without looking at these rows.")
  }
  "The earlier fit that serves as prior was made from other rows."
}

# What the rows chose before the posterior: its `price` in nats, and the `n`
# rows that are left to judge by.
#
# Which levels exist is settled by any m rows that show one new level each. Take
# those rows as part of the hypothesis, with a uniform prior over all n^m
# tuples and a uniform posterior over the tuples that would do: the divergence
# grows by the sum of ln(n / count), and each hypothesis is judged on at least
# n - m rows that did not make it. The weights 1 / ((m + 1) (m + 2)) share delta
# among the values of m.
lm_choices <- function(fit, rows) {
  price <- if (has_grid_prior(fit)) log(length(prior_sd_grid)) else 0
  unsettled <- which(!vapply(fit$design$known, all, TRUE))
  counts <- as.double(unlist(lapply(unsettled, function(j) {
    known <- fit$design$known[[j]]
    tabulate(rows$predictors[[j]], length(known))[!known]
  })))
  counts <- counts[counts > 0]
  m <- length(counts)
  if (length(unsettled) > 0) {
    price <- price + sum(log(fit$n / counts)) + log((m + 1) * (m + 2))
  }
  list(price = if (m < fit$n) price else Inf, n = max(fit$n - m, 1))
}

# Gaussians that differ from `gaussian` only by one of the `scales`, with `sd`
# the standard deviation of each row's prediction at scale 1. The certified
# predictor misses at most `factor` times as often as a draw comes within
# `margin` deviations of a miss. `price` is that of picking the scale.
new_family <- function(gaussian, sd, scales, factor, margin = 0, price = 0) {
  list(
    gaussian = gaussian, sd = sd, scales = scales, factor = factor,
    margin = margin, price = price
  )
}

# The margin is measured in a draw's standard deviations, so the covariance is
# part of the loss. Its scale is therefore paid for, and its shape is the
# prior's, which the rows had no part in.
margin_family <- function(fit, rows, n, request) {
  gaussian <- fit$posterior
  shape <- c("cov", "precision_root")
  gaussian[shape] <- fit$prior[shape]
  scales <- 2^-(0:39)
  margin <- stats::qnorm(1 / (2 * sqrt(n)), lower.tail = FALSE)
  new_family(
    gaussian, lm_moments(fit, rows, gaussian, request$call)$sd,
    scales, 1 / stats::pnorm(margin), margin, log(length(scales))
  )
}

# Any scale gives a true bound, so it may be picked on some of the rows.
best_in_family <- function(family, residual, prior, setting) {
  n <- length(residual)
  parts <- whiten_gaussian(family$gaussian, prior)
  judge <- function(scales, residual, sd) {
    risk <- vapply(scales, function(scale) {
      cpp_miss_rate(residual, sd, scale, setting$tolerance, family$margin)
    }, 0)
    divergence <- whitened_kl(parts, scales) + setting$price + family$price
    divergence[is.na(divergence)] <- Inf
    # The rows that were set aside count as having no miss, which gives the
    # others the highest rate that they can have.
    bound <- invert_mean(
      risk * n / setting$n, budget_value(setting$budget, divergence)
    )
    list(
      bound = round_up(family$factor * bound), risk = risk,
      divergence = divergence
    )
  }
  some <- spaced_rows(n, 1e5)
  trial <- judge(family$scales, residual[some], family$sd[some])
  scale <- family$scales[which.min(trial$bound)]
  drawn <- new_gaussian(
    family$gaussian$mean, family$gaussian$precision_root / scale,
    family$gaussian$cov * scale^2, family$gaussian[["learned_from"]]
  )
  c(judge(scale, residual, family$sd), list(posterior = drawn))
}
