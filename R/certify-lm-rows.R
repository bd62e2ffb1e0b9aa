# The rows that a regression is certified on, and the leaks that rule them out.

# The rows in `request[[arg]]`, with incomplete ones kept.
certified_rows <- function(fit, request, arg) {
  data <- request[[arg]]
  rows <- replay_rows(fit$blueprint, data, request$truth, arg, request$call)
  check_blueprint_rowwise(fit$blueprint, request, arg)
  rows
}

lm_training_rows <- function(fit, request) {
  call <- request$call
  if (is.null(request$data)) {
    stop_pacbayes(
      c(
        "{.arg data} or {.arg newdata} is needed: the fit keeps no rows.",
        i = "For its training rows: `certify(fit, data = train, tolerance = )`."
      ),
      call = call
    )
  }
  refuse_arguments(request, "groups", "For clustered rows, use `newdata`.")
  refuse_learned_basis(fit, call)
  rows <- suppressMessages(
    complete_rows(certified_rows(fit, request, "data"), call)
  )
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
  refuse_learned_prior(fit, rows, call)
  warn_repeated_cases(rows)
  rows
}

# The basis of a continued fit was learned from its first chunk, which
# refuse_learned_prior() keeps apart from these rows.
refuse_learned_basis <- function(fit, call) {
  learned <- fit$blueprint[["learned"]]
  if (!is.null(fit$blueprint$terms) && !is.character(learned)) {
    stop_damaged("blueprint", call = call)
  }
  if (length(learned) > 0 && fit$total$n == fit$n) {
    stop_pacbayes(
      c(
        "The basis of {.code {learned}} was learned from the training rows, so
         they cannot also judge the model.",
        i = "Certify on {.arg newdata}, or write the term with constants fixed
             in advance, as in `poly(x, 3, raw = TRUE)` or `I((x - 50) / 10)`."
      ),
      call = call
    )
  }
}

refuse_learned_prior <- function(fit, rows, call) {
  record <- learned_from(fit$prior, call)
  is_learned <- if (is.null(record)) {
    is_centred_on_rows(fit)
  } else {
    relate_rows(record, rows) != "unrelated"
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

# Noise keeps a mean that was chosen without the rows, even the true one, away
# from their least-squares solution: the F statistic is not tiny. It also keeps
# it off the path of their ridge solutions, where X'(y - X m) is parallel to m.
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
  gap <- drop(crossprod(parts$u, residual[-last]))[kept]
  path <- (drop(crossprod(parts$v, mean)) / parts$d)[kept]
  is_tiny <- function(gap, free) {
    spare <- fit$n - rank
    free > 0 && spare > 0 && isTRUE(
      stats::pf(sum(gap^2) / free / (residual[last]^2 / spare), free, spare) <
        1e-6
    )
  }
  is_tiny(gap, rank) ||
    is_tiny(gap - path * sum(gap * path) / sum(path^2), rank - 1)
}

warn_repeated_cases <- function(rows) {
  columns <- c(as.list(as.data.frame(rows$predictors)), list(rows$response))
  names(columns) <- seq_along(columns)
  warn_repeated_rows(
    plain_frame(columns, length(rows$response)),
    "If they come in groups, certify on {.arg newdata} with {.arg groups}."
  )
}

# As compare_rows(), for what record_rows() keeps. Equal responses alone are a
# sign only where most are distinct: two honest sets of counts may be equal.
relate_rows <- function(record, rows) {
  relation <- compare_rows(record$rows, rows$predictors, rows$response)
  if (relation == "unrelated" && isTRUE(mean(record$responses$counts) <= 2)) {
    relation <- compare_rows(record$responses, NULL, rows$response)
  }
  if (relation != "unrelated") {
    return(relation)
  }
  own <- fingerprint_rows(rows$predictors, rows$response)
  if (own$checksum %in% record$chunks) {
    return("shared")
  }
  warn_few_shared(record$rows, own)
  relation
}

# A handful of equal rows proves nothing, but it is odd where neither set has
# two equal rows of its own.
warn_few_shared <- function(earlier, own) {
  shared <- sum(own$hashes %in% earlier$hashes)
  if (shared >= 3 && all(c(earlier$counts, own$counts) == 1)) {
    warn_pacbayes(c(
      "At least {shared} of these rows equal rows that the model or its prior
       was made from.",
      i = "If they are the same cases, the certificate does not hold."
    ), class = "pacbayes_equal_rows")
  }
}
