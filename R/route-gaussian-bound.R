# PAC-Bayes bounds on a regression's misses, from its own training rows. The
# arguments are in ?certify_training.

bound_lm_on_training <- function(fit, rows, request) {
  own <- lm_moments(fit, rows, fit$posterior)
  own$residual <- rows$response - own$mean
  setting <- lm_choices(fit, rows)
  is_drawn <- request$target == "gibbs"
  # The divergence from a Gaussian prior has no cap.
  delta <- request$delta_per_try / if (is_drawn) 1 else 2
  setting$budget <- learned_budget(setting$n, delta, Inf)
  setting$tolerance <- request$metrics[[1]]$tolerance
  families <- if (is_drawn) {
    list(gibbs = new_family(fit$posterior, own$sd, scales = 1))
  } else {
    list(
      first_order = new_family(fit$posterior, own$sd, 2^(-24:16 / 4), 2),
      margin = margin_family(fit, rows, setting$n)
    )
  }
  bounds <- lapply(families, best_in_family, own$residual, fit$prior, setting)
  candidates <- vapply(bounds, `[[`, 0, "bound")
  misses <- miss_losses(own$residual, if (is_drawn) own$sd, setting$tolerance)
  c(bounds[[which.min(pmin(candidates, 1))]], list(
    candidates = candidates, n = fit$n, unit = "row",
    delta = rep(delta, length(families)), observed = mean(misses),
    sample = count_of(fit$n, "training row"),
    outcomes = list(truth = rows$response)
  ))
}

# What the rows chose before the posterior, as level_choices() gives it.
lm_choices <- function(fit, rows) {
  unsettled <- which(!vapply(fit$design$known, all, TRUE))
  counts <- unlist(lapply(unsettled, function(j) {
    known <- fit$design$known[[j]]
    tabulate(rows$predictors[[j]], length(known))[!known]
  }))
  level_choices(counts, fit$n)
}

# The posteriors have the prior's shape, which the rows had no part in.
margin_family <- function(fit, rows, n) {
  gaussian <- fit$posterior
  shape <- c("cov", "precision_root")
  gaussian[shape] <- fit$prior[shape]
  sd <- lm_moments(fit, rows, gaussian)$sd
  with_margin(new_family(gaussian, sd, 2^-(0:39)), n)
}
