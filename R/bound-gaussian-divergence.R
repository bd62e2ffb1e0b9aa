# D_alpha between two Gaussians, as a bare number: KL at `alpha = 1`.
gaussian_divergence <- function(posterior, prior, alpha = 1,
                                call = caller_env()) {
  posterior <- upgrade(posterior, "gaussian", call = call)
  prior <- upgrade(prior, "gaussian", call = call)
  check_dimensions(posterior, prior, "posterior", call)
  is_apart <- is_diagonal(posterior) && is_diagonal(prior)
  whiten <- if (is_apart) whiten_diagonal else whiten_gaussian
  parts <- whiten(posterior, prior)
  if (!all(is.finite(parts$spread), is.finite(parts$shift))) {
    return(Inf)
  }
  if (!is_apart) {
    if (alpha == 1) {
      return(whitened_kl(parts))
    }
    axes <- svd(parts$spread, nv = 0)
    parts$shift <- drop(crossprod(axes$u, parts$shift))
    parts$spread <- axes$d
  }
  gap <- (1 - parts$spread) * (1 + parts$spread)
  noise <- 8 * .Machine$double.eps * if (is_apart) 1 else length(gap)
  max(renyi_terms(parts$shift, gap, alpha, noise) / 2 + parts$log_ratio, 0)
}

# `arg` is the argument that gave the `gaussian`.
check_dimensions <- function(gaussian, prior, arg, call) {
  if (length(gaussian$mean) != length(prior$mean)) {
    stop_pacbayes(
      "{.arg {arg}} and {.arg prior} must have the same dimension, not
       {length(gaussian$mean)} and {length(prior$mean)}.",
      call = call
    )
  }
}

# The posterior where the prior is standard normal: its mean `shift`, a factor
# `spread` of its covariance, and minus the log determinant of that factor.
whiten_gaussian <- function(posterior, prior) {
  own <- posterior$precision_root
  other <- prior$precision_root
  list(
    shift = drop(other %*% (posterior$mean - prior$mean)),
    spread = t(backsolve(own, t(other), transpose = TRUE)),
    log_ratio = sum(log(diag(own)) - log(diag(other)))
  )
}

# The same for two diagonal Gaussians, with the diagonal alone as `spread`.
whiten_diagonal <- function(posterior, prior) {
  other <- diagonal_of(prior$precision_root)
  spread <- other / diagonal_of(posterior$precision_root)
  list(
    shift = other * (posterior$mean - prior$mean), spread = spread,
    log_ratio = -sum(log(spread))
  )
}

# KL after the posterior's standard deviations are multiplied by `scale`, and
# the prior's by `prior_scale`.
whitened_kl <- function(parts, scale = 1, prior_scale = 1) {
  size <- length(parts$shift)
  scale <- scale / prior_scale
  squares <- sum(parts$shift^2) / prior_scale^2 +
    (scale^2 * sum(parts$spread^2) - size)
  pmax(squares / 2 + parts$log_ratio - size * log(scale), 0)
}

# `gap` is 1 minus the posterior's variance along each of its axes, and
# `noise` the rounding error that it may have.
renyi_terms <- function(shift, gap, alpha, noise) {
  if (alpha == 1) {
    return(sum(shift^2 - gap))
  }
  if (is.finite(alpha)) {
    excess <- (alpha - 1) * gap
    if (any(excess <= -1)) {
      return(Inf)
    }
    return(sum(shift^2 * (alpha / (1 + excess)) - log1p(excess) / (alpha - 1)))
  }
  is_equal <- abs(gap) <= noise & abs(shift) <= noise * max(abs(shift))
  if (any(gap[!is_equal] <= 0)) Inf else sum((shift^2 / gap)[!is_equal])
}
