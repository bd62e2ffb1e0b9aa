# Priors that do not depend on the columns' units or origins. Each `triangle` is
# that of a design with the outcomes as its last column.

has_intercept <- function(design) design$names[1] == "(Intercept)"

# The upper triangular matrix that turns coefficients into those of standardised
# columns. These are centred if there is an intercept, which must come first,
# and have unit spread. A column whose spread is at most `flat` times its size
# is constant but for rounding, and is scaled by its size. `nests` are those of
# a design.
standard_root <- function(triangle, n, has_intercept, nests = NULL,
                          flat = 1e-11) {
  columns <- triangle[, -ncol(triangle), drop = FALSE] / sqrt(n)
  centre <- has_intercept * columns[1, ] * sign(columns[1, 1])
  if (has_intercept) columns[1, ] <- 0
  spread <- sqrt(colSums(columns^2))
  is_flat <- spread <= flat * abs(centre)
  columns[, is_flat] <- 0
  root <- diag(ifelse(is_flat, pmax(abs(centre), 1), spread), length(spread))
  for (nest in nests) root[, nest$own] <- nested_root(root, columns, nest)
  if (has_intercept) root[1, ] <- centre
  root
}

# Shifting x adds a multiple of g to x:g, and of x to x^2. So each column of a
# nest stands only for what the nest's earlier columns leave of it. If they
# leave nothing, it keeps its scale.
nested_root <- function(root, columns, nest) {
  all <- c(nest$lower, nest$own)
  found <- qr(columns[seq_len(max(all)), all, drop = FALSE])
  kept <- all[found$pivot[seq_len(found$rank)]]
  factor <- qr.R(found)[seq_along(kept), , drop = FALSE]
  factor <- factor * sign(diag(factor))
  own <- factor[, match(nest$own, all[found$pivot]), drop = FALSE]
  is_lower <- kept %in% nest$lower
  block <- root[, nest$own, drop = FALSE]
  block[kept, ] <- own * (!is_lower & outer(kept, nest$own, "<="))
  if (!any(is_lower)) {
    return(block)
  }
  block + root[, kept[is_lower], drop = FALSE] %*%
    backsolve(factor, own, sum(is_lower))
}

# The fields of a model for the default prior, beside the `search` of
# search_evidence() that chose its `slope_sd`. The intercept of the standardised
# columns lies around `level`. The prior has seen the rows, and the mark
# `fitted_at` says so wherever it is handed on.
#
# The evidence alone would shrink weak effects to nothing, and one strong effect
# among many null ones out of its interval. So `slope_sd` is at least `unit`,
# until `crowding` times the slopes outnumber the square root of the rows.
default_prior <- function(model, triangle, design, level, intercept_sd, unit,
                          crowding, threads) {
  is_centred <- has_intercept(design)
  root <- standard_root(triangle, model$lambda, is_centred, design$nests)
  slopes <- nrow(root) - is_centred
  least <- unit * min(1, sqrt(model$lambda) / (crowding * slopes))
  if (is_centred) triangle[1, ] <- 0
  search <- search_evidence(
    model, triangle, triangle[, ncol(triangle)], root, threads,
    least * 10^(0:96 / 8), is_centred * intercept_sd
  )
  mean <- c(if (is_centred) level / root[1, 1], numeric(slopes))
  root <- root / c(if (is_centred) intercept_sd, rep(search$scale, slopes))
  names(mean) <- design$names
  prior <- new_gaussian(mean, root, threads = threads)
  prior$fitted_at <- model$lambda
  prior_sd <- sqrt(max(mean^2 + diag(prior$cov)))
  check_computable(prior_sd)
  list(
    prior = prior, prior_sd = prior_sd, slope_sd = search$scale, search = search
  )
}

default_lm_prior <- function(model, triangle, rows, threads) {
  spread <- function(y) {
    sizes <- c(
      if (has_intercept(rows$design)) stats::sd(y),
      sqrt(drop(crossprod(y)) / length(y)), 1
    )
    sizes[which(sizes > 0)[1]]
  }
  level <- triangle[1, ncol(triangle)] * sign(triangle[1, 1])
  default_prior(
    model, triangle, rows$design, level / sqrt(model$lambda),
    10 * spread(rows$response), spread(lm_target(rows)), 2, threads
  )
}

# The scale is chosen for the linear regression that has the likelihood's slopes
# and mean curvature at the overall rate.
default_glm_prior <- function(rows, outcome, threads) {
  n <- length(outcome$y)
  offset <- outcome$offset %||% 0
  events <- sum(outcome$y) + 0.5
  level <- if (outcome$link == "log") {
    log(events / n) - pool_evidence(offset)
  } else {
    rate <- events / (sum(outcome$trials %||% n) + 1)
    glm_links[[outcome$link]]$score(rate) - mean(offset)
  }
  slopes <- glm_slopes(level + offset, outcome)
  weight <- mean(slopes$weight)
  triangle <- reduce_rows(rows$parts, n, slopes$pull / weight, threads)
  sds <- list(logit = c(10, 2.5), probit = c(10, 2.5) / 1.6, log = c(10, 1))
  sds <- sds[[outcome$link]]
  default_prior(
    list(sigma = 1 / sqrt(weight), lambda = n), triangle, rows$design, level,
    sds[1], sds[2], 2.5, threads
  )
}
