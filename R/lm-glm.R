#' Bayesian logistic, probit and Poisson regression, with its evidence
#'
#' Samples the posterior of a generalised linear model with a Gaussian prior,
#' and estimates its log evidence (marginal likelihood) for
#' [compare_evidence()]. Separated classes and more columns than rows need no
#' special care. [certify()] bounds the fit's errors on new rows, or
#' [on its training rows][certify_training].
#'
#' @details
#' The result is the [gibbs_posterior()] whose risk \eqn{q} is the mean negative
#' log-likelihood of the \eqn{n} rows, with all its constants, so that
#' \eqn{-\ln Z = n q + KL}. The sampler starts from the Gaussian at the
#' posterior's mode. It follows [set.seed()], for any number of `threads`.
#'
#' Formulas, offsets and missing values are handled as by [bayes_lm()].
#'
#' @section The default prior:
#' It is stated for the standardised columns of [bayes_lm()], so their units and
#' origins change nothing. The intercept lies around the score of the overall
#' rate, and the \eqn{p} slopes around 0:
#'
#' | link | sd of the intercept | least `slope_sd` |
#' |---|---|---|
#' | logit | 10 | 2.5 |
#' | probit | 10 / 1.6 | 2.5 / 1.6 |
#' | log | 10 | 1 |
#'
#' Many slopes need shrinking, so the least `slope_sd` is multiplied by
#' \eqn{\sqrt{n} / (2.5 p)} if that is below 1. A larger one is taken if it has
#' more evidence, in a Gaussian approximation of the likelihood at the overall
#' rate. With fewer than about ten rows for each slope, the shrinkage can leave
#' a lone strong effect outside its interval.
#'
#' @inheritParams bayes_lm
#' @param formula A formula such as `y ~ a + b`. A binomial response has two
#'   classes, of which the second is the event, or is
#'   `cbind(successes, failures)`. A Poisson response has counts, and
#'   `offset(log(exposure))` makes it a rate. A matrix or data frame in the
#'   formula's place is taken as `x`, and the next argument as `y`.
#' @param family `binomial`, `binomial("probit")` or `poisson`, as for [glm()]:
#'   a family, its function or its name.
#' @param prior In place of `prior_sd`: a [gaussian_distribution()] with one
#'   dimension per coefficient.
#' @param x,y In place of `formula` and `data`: a matrix or data frame of
#'   predictors, and the response. The fit is that of `y ~ .`.
#' @param particles A whole number: the draws in each of the sampler's runs.
#'   `NULL` leaves it to the sampler. More give a smaller `std_error`.
#' @return A `pacbayes_bayes_glm`, which is a sampled [gibbs_posterior()] with
#'   its `log_evidence`, `std_error`, `risk`, `divergence`, `draws` and their
#'   weights `posterior`. It adds the `link`, the `prior_sd`, the default
#'   prior's `slope_sd`, and `n` and `dropped`, the rows used and left out.
#'
#'   It has the [methods of a Gibbs posterior][gibbs_methods], such as `coef()`,
#'   `confint()` and `summary()`, and
#'   [those of a regression][bayes_glm_methods].
#' @references `r cite_sources("germain2016")`
#' @seealso `vignette("regression-evidence")`
#' @export
#' @examples
#' set.seed(1)
#' fit <- bayes_glm(case ~ spontaneous + induced, infert, binomial)
#' fit
#' compare_evidence(fit, age = bayes_glm(case ~ age, infert, binomial))
#'
#' counts <- bayes_glm(breaks ~ wool + tension, warpbreaks, poisson)
#' exp(confint(counts))
bayes_glm <- function(formula, data, family, prior_sd = NULL, prior = NULL, ...,
                      x = NULL, y = NULL, intercept = NULL, particles = NULL,
                      threads = getOption("pacbayes.threads", 2)) {
  check_dots(...)
  input <- lm_input(
    if (!missing(formula)) formula, if (!missing(data)) data, x, y, intercept
  )
  link <- check_family(family)
  particles <- check_particles(particles)
  threads <- check_threads(threads)
  task <- if (link == "log") "regression" else "binomial"
  rows <- read_regression(input, task)
  outcome <- glm_outcome(rows, link)
  n <- length(outcome$y)
  rows <- rows_to_fit(rows)
  names <- rows$design$names
  model <- given_prior(prior_sd, prior, names, "a `gaussian_distribution()`")
  if (is.null(model$prior)) model <- default_glm_prior(rows, outcome, threads)
  names(model$prior$mean) <- names
  fit <- new_object(c(
    glm_posterior(rows$parts, n, outcome, model$prior, threads, particles),
    list(
      prior_sd = model$prior_sd, slope_sd = model$slope_sd,
      lambda = as.double(n), link = link, n = n
    ),
    rows[c("dropped", "design", "blueprint", "fingerprint")],
    list(learned_from = record_rows(model$prior, rows$fingerprint, outcome$y))
  ), c("bayes_glm", "gibbs"))
  fit$scores <- design_scores(rows$parts, n, coef(fit), rows$offset)
  rows$mean <- fit$scores
  fit$fitted <- glm_response(fit, rows, threads)
  fit$residuals <- outcome$y / (outcome$trials %||% 1) - fit$fitted
  fit
}

# The name of the link.
check_family <- function(family) {
  check_given(family)
  found <- family
  if (rlang::is_string(found, c("binomial", "poisson"))) {
    found <- getExportedValue("stats", found)
  }
  if (is.function(found)) found <- quietly(found())
  name <- if (inherits(found, "family")) paste(found$family, found$link)
  known <- c("binomial logit", "binomial probit", "poisson log")
  if (!isTRUE(name %in% known)) {
    stop_argument(
      "family", "`binomial`, `binomial(\"probit\")` or `poisson`",
      name %||% family,
      "It comes third, after `data`. For Gaussian noise use `bayes_lm()`, and
       for any other likelihood `gibbs_posterior()`."
    )
  }
  found$link
}

# The response of the bridged `rows`, as glm_posterior() takes it.
glm_outcome <- function(rows, link) {
  name <- rows$blueprint$response_name
  classes <- rows$blueprint[["classes"]]
  if (length(classes) > 2) {
    stop_pacbayes(c(
      "A binomial response must have two classes, but {.val {name}} has
       {length(classes)}: {.val {classes}}.",
      i = "Model one against the rest, or give counts as
           `cbind(successes, failures)`."
    ))
  }
  y <- outcome_numbers(rows$response, rows$blueprint)
  if (link == "log") check_counted(y, name)
  if (!is.null(rows$trials)) y <- round(y * rows$trials)
  list(link = link, y = y, trials = rows$trials, offset = rows$offset)
}
