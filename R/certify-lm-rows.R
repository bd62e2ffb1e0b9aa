# The rows that a regression is certified on, and the leaks that rule them out.

lm_training_rows <- function(fit, truth, request) {
  call <- request$call
  rows <- bridge_replay(fit$blueprint, request$data, "data", call)
  rows[c("response", "dropped")] <- list(truth, 0)
  is_answered <- stats::complete.cases(rows$predictors, rows$offset, truth)
  rows <- suppressMessages(complete_rows(rows, call))
  own <- fingerprint_rows(rows$predictors, rows$response)
  if (!same_fingerprint(own, fit$fingerprint) || own$n != fit$n) {
    stop_pacbayes(
      c(
        "{.arg data} must be the {fit$n} rows that the model was fitted to, but
         it holds other rows.",
        i = if (fit$total$n > fit$n) "For a continued fit, its last chunk.",
        i = "Rows that the model has never seen go in {.arg newdata}."
      ),
      call = call
    )
  }
  check_answered(
    !is_answered & !is.na(truth), request$data, fit$blueprint$inputs, call
  )
  refuse_learned_prior(fit, rows, call)
  warn_repeated_rows(
    rows$predictors, rows$response,
    "If they come in groups, certify on {.arg newdata} with {.arg groups}."
  )
  rows
}

# The basis of a continued fit was learned from its first chunk, which
# refuse_learned_prior() keeps apart from these rows.
refuse_learned_basis <- function(fit, call) {
  learned <- fit$blueprint[["learned"]]
  if (length(learned) > 0 && fit$total$n == fit$n) {
    stop_learned_basis(learned, call)
  }
}

refuse_learned_prior <- function(fit, rows, call) {
  record <- fit$prior[["learned_from"]]
  is_learned <- if (is.null(record)) {
    is_centred_on_rows(fit)
  } else {
    is_seen(warn_if_doubtful(compare_record(record, rows)))
  }
  if (is_learned) {
    stop_pacbayes(
      c(
        "The fit's {.arg prior} was learned from the same rows as {.arg data}.",
        i = "Learn the prior from other rows, let `bayes_lm()` choose
             {.arg prior_sd}, or certify on {.arg newdata}."
      ),
      class = "pacbayes_seen_rows", call = call
    )
  }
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
