# A regression's prior: what is assumed of it, and when it is refused.

# Gives what remains to assume. A prior that was typed in has no record of its
# rows, so it is tested for signs of these.
check_fitted_prior <- function(fit) {
  if (!is.null(fit$prior[["learned_from"]])) {
    return("The earlier fit that serves as prior was made from other rows.")
  }
  if (is_centred_on_rows(fit)) {
    stop_seen(c(
      "The fit's {.arg prior} was learned from the same rows as {.arg data}.",
      i = "Learn the prior from other rows, leave {.arg prior} out,
           or certify on {.arg newdata}."
    ))
  }
  "The prior was chosen without looking at these rows."
}

# Whether the prior's mean m was copied from a fit to these rows. Because of
# noise, a mean chosen without them is some way from their least-squares
# solution, so a tiny F statistic gives a copy away. The same holds for their
# ridge solutions, at which X'(y - X m) is parallel to m.
is_centred_on_rows <- function(fit) {
  mean <- fit$prior$mean
  if (all(mean == 0)) {
    return(FALSE)
  }
  triangle <- fit$total$triangle
  last <- ncol(triangle)
  residual <- drop(triangle %*% c(-mean, 1))
  parts <- svd(triangle[-last, -last, drop = FALSE])
  kept <- parts$d > 1e-13 * parts$d[1]
  rank <- sum(kept)
  along <- drop(crossprod(parts$u, residual[-last]))
  gap <- along[kept]
  # With dependent columns, part of the noise lies in the triangle's other rows.
  noise <- residual[last]^2 + sum(along[!kept]^2)
  path <- (drop(crossprod(parts$v, mean)) / parts$d)[kept]
  is_tiny <- function(gap, free) {
    spare <- fit$n - rank
    free > 0 && spare > 0 && isTRUE(
      stats::pf(sum(gap^2) / free / (noise / spare), free, spare) < 1e-6
    )
  }
  is_tiny(gap, rank) ||
    is_tiny(gap - path * sum(gap * path) / sum(path^2), rank - 1)
}
