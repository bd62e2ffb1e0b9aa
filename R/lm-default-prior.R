# Priors that do not depend on the columns' units or origins. Each `triangle` is
# that of a design with the outcomes as its last column.

# The `centre` of each column, and its `spread` about that. The centres are 0
# without an intercept, which must come first. A column whose spread is at most
# `flat` times its size is constant but for rounding, and is scaled by its size.
column_scales <- function(triangle, n, has_intercept, flat = 1e-11) {
  columns <- triangle[, -ncol(triangle), drop = FALSE] / sqrt(n)
  centre <- has_intercept * columns[1, ] * sign(columns[1, 1])
  if (has_intercept) columns[1, ] <- 0
  spread <- sqrt(colSums(columns^2))
  is_flat <- spread <= flat * abs(centre)
  spread[is_flat] <- pmax(abs(centre[is_flat]), 1)
  list(centre = centre, spread = spread, has_intercept = has_intercept)
}

# The precision root under which the slopes of the standardised columns have the
# standard deviation `slope_sd`, and the score at their centre `intercept_sd`.
standard_root <- function(scales, slope_sd = 1, intercept_sd = 1) {
  root <- diag(scales$spread / slope_sd, length(scales$spread))
  if (scales$has_intercept) root[1, ] <- scales$centre / intercept_sd
  root
}

# The `prior` with such a root, whose intercept is around `level`, with its
# `slope_sd` and each coefficient's `prior_sd`. It has seen the rows, and the
# mark `fitted_at` says so wherever it is handed on.
default_prior <- function(scales, level, sds, names, lambda) {
  mean <- stats::setNames(numeric(length(names)), names)
  variances <- (sds[1] / scales$spread)^2
  cov <- diag(variances, length(names))
  if (scales$has_intercept) {
    mean[1] <- level / scales$centre[1]
    lever <- scales$centre[-1] / scales$centre[1]
    cov[1, -1] <- cov[-1, 1] <- -lever * variances[-1]
    cov[1, 1] <- (sds[2] / scales$centre[1])^2 + sum(lever^2 * variances[-1])
  }
  prior_sd <- sqrt(diag(cov))
  check_computable(prior_sd)
  prior <- new_gaussian(mean, standard_root(scales, sds[1], sds[2]), cov)
  prior$fitted_at <- lambda
  list(prior = prior, prior_sd = prior_sd, slope_sd = sds[1])
}

has_intercept <- function(names) names[1] == "(Intercept)"

# The result of search_evidence(), with the `fields` of default_prior(). The
# evidence alone would shrink weak effects to nothing, and one strong effect
# among many null ones out of its interval. So the scale has a floor, which
# falls as the slopes grow many and need shrinking.
choose_lm_prior <- function(model, triangle, response, names, threads) {
  scales <- column_scales(triangle, model$lambda, has_intercept(names))
  last <- ncol(triangle)
  level <- triangle[1, last] / sqrt(model$lambda) * sign(triangle[1, 1])
  sizes <- c(
    if (scales$has_intercept) stats::sd(response),
    sqrt(drop(crossprod(response)) / length(response)), 1
  )
  unit <- sizes[which(sizes > 0)[1]]
  if (scales$has_intercept) triangle[1, ] <- 0
  slopes <- length(names) - scales$has_intercept
  least <- unit / 2 * min(1, sqrt(model$lambda) / slopes)
  best <- search_evidence(
    model, triangle / rep(c(scales$spread, 1), each = last), triangle[, last],
    NULL, threads, least * 10^(0:96 / 8), scales$has_intercept * 10 * unit
  )
  c(best, list(fields = default_prior(
    scales, level, c(best$scale, 10 * unit), names, model$lambda
  )))
}
