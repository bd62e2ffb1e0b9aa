# The prior and the noise of a first fit. A model is a list of `sigma`,
# `prior_sd`, `prior` and `lambda`, with NULL for what is still to be `chosen`.

# certify() pays for the choice among these, so they must never depend on the
# data. A change needs a new format version.
prior_sd_grid <- 10^seq(-10, 10, by = 1 / 8)

new_lm_model <- function(sigma, prior_sd, prior, names) {
  if (!is.null(prior) && !is.null(prior_sd)) {
    stop_pacbayes("Give `prior_sd` or `prior`, not both.")
  }
  if (!is.null(prior)) {
    prior <- check_lm_prior(prior, names)
  } else if (!is.null(prior_sd)) {
    prior_sd <- check_prior_sd(prior_sd, names)
    prior <- centred_prior(prior_sd, names)
  }
  chosen <- c("sigma", "prior_sd")[c(is.null(sigma), is.null(prior))]
  list(sigma = sigma, prior_sd = prior_sd, prior = prior, chosen = chosen)
}

centred_prior <- function(sd, names) {
  size <- length(names)
  new_gaussian(
    stats::setNames(numeric(size), names), diag(1 / sd, size), diag(sd^2, size)
  )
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

check_lm_prior <- function(prior, names) {
  expected <- "a `gaussian_distribution()` or an earlier `bayes_lm()` fit"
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

choose_lm_model <- function(model, triangle, names, threads) {
  if (length(model$chosen) == 0) {
    return(model)
  }
  best <- search_evidence(model, triangle, threads)
  if (is.null(model$sigma)) {
    model$sigma <- best$sigma
    if (best$is_noiseless) {
      warn_pacbayes(c(
        "The rows show no noise to choose {.arg sigma} from: the model fits them
         exactly, or they are too few.",
        i = "Give {.arg sigma}."
      ))
    }
  }
  if (is.null(model$prior)) {
    model$prior_sd <- best$scale
    model$prior <- centred_prior(best$scale, names)
    # The mark stays on the prior if it is handed to another fit.
    model$prior$is_from_grid <- TRUE
    warn_extreme_prior(best$scale, best$largest / model$sigma)
  }
  model
}

# The search only picks values, so it may use a bidiagonal form, which is quick
# to search but mixes the columns and so loses digits. The fit at those values
# is by QR.
search_evidence <- function(model, triangle, threads) {
  prior <- model$prior
  last <- ncol(triangle)
  response <- triangle[, last]
  if (!is.null(prior)) response <- drop(triangle %*% c(-prior$mean, 1))
  rows <- with_core(
    cpp_bidiagonalise(triangle, response, prior$precision_root, threads)
  )
  norm <- sqrt(max(sum(response^2), sum(triangle[, last]^2)))
  check_computable(c(unlist(rows, use.names = FALSE), norm))
  if (norm == 0) norm <- 1
  sigmas <- model$sigma %||% (norm / sqrt(model$lambda) * c(1e-12, 1e6))
  best <- with_core(cpp_search_evidence(
    rows, response[last], model$lambda,
    if (is.null(prior)) prior_sd_grid else 1, min(sigmas), max(sigmas)
  ))
  c(best, rows["largest"])
}

# `precision` is the most that the rows tell about any one direction.
warn_extreme_prior <- function(prior_sd, precision) {
  if (prior_sd * precision < 1e-3) {
    warn_pacbayes(c(
      "The evidence favours a {.arg prior_sd} near 0, which holds every
       coefficient at 0.",
      i = "The predictors explain nothing here. Give {.arg prior_sd} for useful
           intervals."
    ), class = "pacbayes_extreme_prior")
  } else if (prior_sd %in% range(prior_sd_grid)) {
    warn_pacbayes(c(
      "{.arg prior_sd} is at the end of its grid, {prior_sd}.",
      i = "Rescale the data, or give {.arg prior_sd}."
    ), class = "pacbayes_extreme_prior")
  }
}

# `scales` has the root mean square of each column. It warns from a ratio of
# 500, so that a true ratio of 1000 is caught despite sampling noise.
warn_unequal_scales <- function(scales, model, design) {
  if (!is.null(model$prior) && length(model$prior_sd) != 1) {
    return()
  }
  scales <- scales[seq_along(design$names)]
  scales[design$is_dummy] <- 1
  scales[scales == 0] <- NA
  ends <- c(which.max(scales), which.min(scales))
  ratio <- scales[ends[1]] / scales[ends[2]]
  if (isTRUE(ratio > 500)) {
    warn_pacbayes(c(
      "Columns {.val {design$names[ends]}} differ in scale by a factor of
       {signif(ratio, 2)}, so under one {.arg prior_sd} the evidence depends on
       their units.",
      i = "Give a {.arg prior_sd} per coefficient, or change the units."
    ), class = "pacbayes_unequal_scales")
  }
}
