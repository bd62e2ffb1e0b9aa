# The prior and the noise of a first fit. A model is a list of `sigma`,
# `prior_sd`, `slope_sd`, `prior` and `lambda`, with NULL for what is still to
# be `chosen`.

new_lm_model <- function(sigma, prior_sd, prior, names) {
  expected <- "a `gaussian_distribution()` or an earlier `bayes_lm()` fit"
  model <- given_prior(prior_sd, prior, names, expected)
  chosen <- c("sigma", "prior_sd")[c(is.null(sigma), is.null(model$prior))]
  c(model, list(sigma = sigma, chosen = chosen))
}

# The user's `prior_sd` and `prior`, which is NULL if they gave neither.
# `expected` says what a prior may be.
given_prior <- function(prior_sd, prior, names, expected) {
  if (!is.null(prior) && !is.null(prior_sd)) {
    stop_pacbayes("Give `prior_sd` or `prior`, not both.")
  }
  if (!is.null(prior)) prior <- check_lm_prior(prior, names, expected)
  if (!is.null(prior_sd)) {
    prior_sd <- check_prior_sd(prior_sd, names)
    mean <- stats::setNames(numeric(length(names)), names)
    root <- diag(1 / prior_sd, length(names))
    prior <- new_gaussian(mean, root, diag(prior_sd^2, length(names)))
  }
  list(prior_sd = prior_sd, prior = prior)
}

check_prior_sd <- function(prior_sd, names) {
  values <- check_numbers(prior_sd, 1e-150, 1e150, allow_na = FALSE)
  given <- names(prior_sd)
  is_named <- length(values) > 1 && any(given %in% names)
  if (!length(values) %in% c(1, length(names)) ||
        is_named && !setequal(given, names)) {
    stop_pacbayes(
      "{.arg prior_sd} must be one number, or one for each of {.val {names}},
       not {describe(prior_sd)}{if (is_named) ' with other names'}."
    )
  }
  if (is_named) values[match(names, given)] else values
}

check_lm_prior <- function(prior, names, expected) {
  prior <- check_gaussian(prior, expected)
  given <- names(prior$mean)
  is_misplaced <- length(given) == length(names) &&
    any(given %in% names & given != names, na.rm = TRUE)
  if (length(prior$mean) != length(names) || is_misplaced) {
    stop_pacbayes(c(
      "{.arg prior} must have one dimension for each of {.val {names}}, in
       that order.",
      i = "It has {length(prior$mean)}{if (is_misplaced) ', in another'}."
    ))
  }
  prior
}

choose_lm_model <- function(model, triangle, rows, threads) {
  if (is.null(model$prior)) {
    fields <- default_lm_prior(model, triangle, rows, threads)
    model[names(fields)] <- fields
  }
  if (is.null(model$sigma)) {
    # The search for the default prior has tried every `sigma` already.
    best <- model$search %||% search_evidence(
      model, triangle, drop(triangle %*% c(-model$prior$mean, 1)),
      model$prior$precision_root, threads
    )
    model$sigma <- best$sigma
    if (best$is_noiseless) {
      warn_pacbayes(c(
        "The rows show no noise to choose {.arg sigma} from: the model fits them
         exactly, or they are too few.",
        i = "Give {.arg sigma}."
      ))
    }
  }
  model
}

# The `scale` of the prior, among `scales`, and the `sigma` of highest evidence.
# At scale 1 that prior has the precision `root`, and its mean leaves the
# `misfit`. An intercept that has been centred away has the standard deviation
# `intercept_sd`.
#
# The search only picks values, so it may use a bidiagonal form, which is quick
# to search but mixes the columns and so loses digits. The fit at those values
# is by QR.
search_evidence <- function(model, triangle, misfit, root, threads, scales = 1,
                            intercept_sd = 0) {
  last <- ncol(triangle)
  rows <- with_core(cpp_bidiagonalise(triangle, misfit, root, threads))
  norm <- sqrt(max(sum(misfit^2), sum(triangle[, last]^2)))
  check_computable(c(unlist(rows, use.names = FALSE), norm))
  if (norm == 0) norm <- 1
  sigmas <- model$sigma %||% (norm / sqrt(model$lambda) * c(1e-12, 1e6))
  rows$intercept <- sqrt(model$lambda) * intercept_sd
  with_core(cpp_search_evidence(
    rows, misfit[last], model$lambda, scales, min(sigmas), max(sigmas)
  ))
}
