# The rows that a regression is certified on, and the leaks that rule them out.

# The rows in `request[[arg]]`, with incomplete ones kept.
certified_rows <- function(fit, request, arg) {
  data <- request[[arg]]
  rows <- replay_rows(fit$blueprint, data, request$truth, arg, request$call)
  if (!is.null(fit$blueprint$terms)) check_rowwise(fit, rows, request, arg)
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

# Noise keeps the least-squares solution away from any mean that was chosen
# without it, even from the true coefficients: the F statistic is not tiny.
is_centred_on_rows <- function(fit) {
  triangle <- fit$total$triangle
  squares <- drop(triangle %*% c(-fit$prior$mean, 1))^2
  last <- length(squares)
  rank <- sum(diag(triangle)[-last] > 0)
  if (all(fit$prior$mean == 0) || rank == 0 || fit$n <= rank) {
    return(FALSE)
  }
  statistic <- sum(squares[-last]) / rank / (squares[last] / (fit$n - rank))
  isTRUE(stats::pf(statistic, rank, fit$n - rank) < 1e-6)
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

# A bound is about a fixed function of one row. poly() and scale() are fixed by
# the fit, but a term like I(x - mean(x)) is computed anew from each batch, and
# gives itself away by changing in smaller ones.
check_rowwise <- function(fit, rows, request, arg) {
  blueprint <- fit$blueprint
  variables <- as.list(attr(blueprint$terms, "variables"))[-1]
  if (!any(vapply(c(variables, blueprint$response), is.call, TRUE))) {
    return(invisible())
  }
  n <- length(rows$response)
  values <- function(rows) {
    response <- if (is.null(request$truth)) rows$response
    columns <- c(rows$predictors, list(rows$offset, response))
    unlist(lapply(columns, as.double), use.names = FALSE)
  }
  half <- seq_len(min(n %/% 2 + 1, 1e4))
  for (batch in c(lapply(spaced_rows(n, 5), rep, 2), list(half))) {
    part <- request[[arg]][batch, , drop = FALSE]
    truth <- if (!is.null(request$truth)) numeric(length(batch))
    apart <- tryCatch(
      values(suppressWarnings(replay_rows(blueprint, part, truth, arg, NULL))),
      pacbayes_error = function(error) NULL
    )
    together <- values(take_bridged_rows(rows, batch))
    if (!isTRUE(all.equal(apart, together, 1e-10))) {
      stop_pacbayes(
        c(
          "A term of the formula changes with the other rows in {.arg {arg}}, so
           the model is not a fixed predictor.",
          i = "Replace summaries such as `mean(x)` by numbers, and fit again."
        ),
        call = request$call
      )
    }
  }
}
