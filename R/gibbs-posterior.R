#' The Gibbs posterior for any loss
#'
#' The distribution over hypotheses that best trades empirical risk against
#' distance from the prior. It is exact for a finite set of hypotheses, and
#' sampled for a loss that you write as an R function of a parameter vector.
#'
#' @details
#' For a prior \eqn{P} and empirical risks \eqn{q_h}, the Gibbs posterior
#' \deqn{Q(h) = P(h) \exp(-\lambda q_h) / Z}
#' minimises \eqn{\lambda E_Q q_h + KL(Q \| P)}, and the minimum is
#' \eqn{-\ln Z}. With the mean negative log-likelihood as risk and `lambda` the
#' number of rows, \eqn{Q} is the Bayesian posterior and \eqn{Z} the marginal
#' likelihood. For a bounded loss, [bound_evidence()] turns \eqn{Z} into a
#' bound on the true risk, provided that `lambda` and the prior were fixed
#' without looking at the rows.
#'
#' @section The sampler:
#' Tempered sequential Monte Carlo takes particles from the prior to the
#' posterior by raising the temperature from 0 to `lambda`. At each step it
#' reweights them, resamples them and makes some Metropolis moves. It uses no
#' gradients, so `risk` may have jumps, as the 0-1 loss has. It must give the
#' same answer whenever it is asked about the same parameters.
#'
#' A pilot run with twice the particles chooses the temperatures and the moves,
#' and is thrown away. Then `runs` fresh runs follow that fixed plan, and their
#' estimates of \eqn{Z} are averaged. This makes `exp(log_evidence)` unbiased.
#' Sampling again until you like the answer would undo that.
#'
#' @section Accuracy:
#' The finite case works in log space, from the differences between risks, so
#' weights keep their accuracy however large `lambda * risk` is.
#'
#' For the sampler, `std_error` is that of `log_evidence`, from the spread of
#' the runs. A warning says when their log evidences have a standard deviation
#' above 0.7; `std_error` is then likely to be too small. No diagnostic can see
#' a narrow peak that every run missed.
#'
#' @param risk A numeric vector with the empirical risk of each hypothesis. Or a
#'   function that takes a matrix with one parameter vector per row, and returns
#'   the empirical risk of each row. A risk of `Inf` rules a hypothesis out.
#' @param lambda One finite number, 0 or more: the weight of the risk against
#'   the prior.
#' @param prior For a vector of risks, their weights, or `NULL` for equal ones.
#'   For a function, a [gaussian_distribution()]; the names of its mean name the
#'   columns that the function gets.
#' @param ... Must be empty.
#' @param particles,runs Whole numbers: the particles in each run of the
#'   sampler, and its independent runs.
#' @param moves A whole number: the most Metropolis moves at one temperature.
#'   The sampler makes fewer where those suffice to mix the particles.
#' @return A `pacbayes_gibbs`: a list with
#' * `posterior`: weights that sum to 1, one per hypothesis or per draw;
#' * `log_evidence`: \eqn{\ln Z};
#' * `risk` and `divergence`: \eqn{E_Q q_h} and \eqn{KL(Q \| P)}, so that
#'   `-log_evidence` is `lambda * risk + divergence`. The sampler's divergence
#'   is estimated from that identity;
#' * `lambda`, and `risks`, the risk of each hypothesis or draw.
#'
#' The sampler adds `draws` (a matrix, one per row), `std_error`,
#' `run_log_evidence` and `temperatures`. Draws from one run weigh the same, and
#' runs weigh in proportion to their evidence.
#' @references `r cite_sources("germain2016")`
#' @seealso [gibbs_methods] to summarise and plot the result, and
#'   `vignette("own-loss")`.
#' @export
#' @examples
#' gibbs_posterior(c(a = 0.10, b = 0.12, c = 0.30), lambda = 100)
#'
#' # The median of Old Faithful's waiting times, by the absolute loss
#' absolute <- function(theta) {
#'   colMeans(abs(outer(faithful$waiting, theta[, 1], "-")))
#' }
#' prior <- gaussian_distribution(c(median = 60), cov = 30^2)
#' set.seed(1)
#' gibbs_posterior(absolute, lambda = 50, prior, particles = 100)
gibbs_posterior <- function(risk, lambda, prior = NULL, ..., particles = 500,
                            runs = 16, moves = 30) {
  check_dots(...)
  check_given(risk)
  lambda <- check_number(lambda, 0, Inf, open = c(FALSE, TRUE))
  settings <- list(
    particles = check_count(particles, 2, limits$particles),
    runs = check_count(runs, 2, limits$runs),
    moves = check_count(moves, 1, limits$moves)
  )
  fields <- if (is.function(risk)) {
    sample_posterior(risk, lambda, prior, settings)
  } else {
    finite_posterior(risk, lambda, prior)
  }
  if (!is.finite(fields$log_evidence)) {
    stop_pacbayes(
      "{.arg lambda} times {.arg risk} must be finite for some hypothesis that
       the prior allows."
    )
  }
  new_object(c(fields, list(lambda = lambda)), "gibbs")
}

finite_posterior <- function(risk, lambda, prior, call = caller_env()) {
  if (!is.numeric(risk) || length(risk) == 0 || sum(dim(risk) > 1) > 1) {
    expected <- "a function, or a vector with one risk per hypothesis"
    stop_argument("risk", expected, risk, call = call)
  }
  risks <- check_numbers(
    risk,
    open = c(TRUE, FALSE), allow_na = FALSE, call = call
  )
  prior <- check_weights(
    prior %||% rep(1, length(risks)), length(risks), "prior", call
  )
  fields <- with_core(cpp_finite_posterior(risks, prior, lambda), call)
  names(fields$posterior) <- names(risk)
  c(fields, list(risks = risks, prior = prior))
}

sample_posterior <- function(risk, lambda, prior, settings,
                             call = caller_env()) {
  if (!inherits(prior, "pacbayes_gaussian")) {
    expected <- "a `gaussian_distribution()` where `risk` is a function"
    stop_argument("prior", expected, prior, call = call)
  }
  prior <- upgrade(prior, "gaussian", call = call)
  size <- length(prior$mean)
  cells <- as.double(size) * settings$particles * settings$runs
  check_limit(cells, "draw_cells", "particles", call)
  loss <- function(points) batch_risks(risk, from_standard(points, prior), call)
  sample <- with_core(cpp_sample_gibbs(
    loss, size, settings$particles, settings$runs, settings$moves, lambda,
    draw_seed(), progress_reporter("Sampling")
  ), call)
  pool_runs(sample, lambda, prior)
}

# Rows that are standard normal become rows drawn from `gaussian`.
from_standard <- function(points, gaussian) {
  draws <- t(backsolve(gaussian$precision_root, t(points)) + gaussian$mean)
  colnames(draws) <- names(gaussian$mean)
  draws
}

batch_risks <- function(risk, draws, call) {
  values <- with_context(
    risk(draws), "`risk` failed on a matrix of parameter vectors.", call
  )
  if (!(is.numeric(values) || is.logical(values)) ||
        length(values) != nrow(draws)) {
    stop_pacbayes(
      c(
        "{.arg risk} must return one number for each of the {nrow(draws)} rows
         that it gets, not {describe(values)}.",
        i = "If `f` takes one parameter vector, use
             `function(theta) apply(theta, 1, f)`."
      ),
      call = call
    )
  }
  values <- as.double(values)
  bad <- which(is.na(values) | values == -Inf)[1]
  if (!is.na(bad)) {
    stop_pacbayes(
      c(
        "{.arg risk} must return numbers, but it gave {values[bad]} at
         ({toString(signif(draws[bad, ], 4), width = 60)}).",
        i = "Return `Inf` for parameters that are ruled out."
      ),
      call = call
    )
  }
  values
}

pool_runs <- function(sample, lambda, prior) {
  runs <- sample$log_evidence
  relative <- exp(runs - max(runs))
  log_evidence <- max(runs) + log(mean(relative))
  weights <- rep(relative, each = length(sample$risks) / length(runs))
  weights <- weights / sum(weights)
  risk <- sum((weights * sample$risks)[weights > 0])
  spread <- if (all(is.finite(runs))) stats::sd(runs) else Inf
  if (spread > 0.7 && is.finite(log_evidence)) {
    warn_pacbayes(c(
      "The sampler's runs disagree: their log evidences have a standard
       deviation of {signif(spread, 2)}.",
      i = "The draws and the standard error are unreliable. Raise
           {.arg particles} or {.arg moves}."
    ), class = "pacbayes_runs_disagree")
  }
  list(
    posterior = weights, log_evidence = log_evidence, risk = risk,
    divergence = max(-log_evidence - lambda * risk, 0), risks = sample$risks,
    prior = prior, draws = from_standard(sample$points, prior),
    std_error = stats::sd(relative) / mean(relative) / sqrt(length(runs)),
    run_log_evidence = runs, temperatures = sample$temperatures
  )
}
