# D_alpha between two Gaussians, as a bare number: KL at `alpha = 1`.
gaussian_divergence <- function(posterior, prior, alpha = 1) {
  posterior <- upgrade(posterior, "gaussian")
  prior <- upgrade(prior, "gaussian")
  check_dimensions(posterior, prior, "posterior")
  noise <- 8 * .Machine$double.eps
  if (is_diagonal(posterior) && is_diagonal(prior)) {
    terms <- with_core(cpp_gaussian_terms(
      posterior$mean, diagonal_of(posterior$precision_root),
      prior$mean, diagonal_of(prior$precision_root), alpha, noise
    ))
    return(max(sum(terms), 0))
  }
  parts <- whiten_gaussian(posterior, prior)
  if (!all(is.finite(parts$spread), is.finite(parts$shift))) {
    return(Inf)
  }
  if (alpha == 1) {
    return(whitened_kl(parts))
  }
  # Both are diagonal along these axes. The least of their lengths lose digits,
  # so the volumes still come from the triangular factors.
  axes <- svd(parts$spread, nv = 0)
  size <- length(axes$d)
  terms <- cpp_gaussian_terms(
    crossprod(axes$u, parts$shift), 1 / axes$d, numeric(size), rep(1, size),
    alpha, size * noise
  )
  max(terms[1] + parts$log_ratio, 0)
}

# `arg` is the argument that gave the `gaussian`.
check_dimensions <- function(gaussian, prior, arg) {
  if (length(gaussian$mean) != length(prior$mean)) {
    stop_pacbayes(
      "{.arg {arg}} and {.arg prior} must have the same dimension, not
       {length(gaussian$mean)} and {length(prior$mean)}."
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

# KL after the posterior's standard deviations are multiplied by `scale`, and
# the prior's by `prior_scale`.
whitened_kl <- function(parts, scale = 1, prior_scale = 1) {
  size <- length(parts$shift)
  scale <- scale / prior_scale
  squares <- sum(parts$shift^2) / prior_scale^2 +
    (scale^2 * sum(parts$spread^2) - size)
  pmax(squares / 2 + parts$log_ratio - size * log(scale), 0)
}
