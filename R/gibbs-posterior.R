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
#' likelihood, which [compare_evidence()] takes. For a bounded loss,
#' [certify()][certify_training] draws one hypothesis and bounds its true risk,
#' provided that `lambda` and the prior were fixed without looking at the rows.
#'
#' @section The sampler:
#' Tempered sequential Monte Carlo takes particles from a start to the
#' posterior by raising the temperature from 0 to `lambda`. At each step it
#' reweights them, resamples them and makes some Metropolis moves. It uses no
#' gradients, so `risk` may have jumps, as the 0-1 loss has. It must give the
#' same answer whenever it is asked about the same parameters, so it cannot use
#' a random batch of rows. Some draws are asked about twice. If their risks
#' change, there is a warning, `std_error` is `Inf`, and the result can be
#' neither certified nor compared.
#'
#' Pilot runs choose the start, the temperatures, the moves and the number of
#' particles, and are thrown away. Then `runs` fresh runs follow that fixed
#' plan, and their estimates of \eqn{Z} are averaged. This makes
#' `exp(log_evidence)` unbiased. Sampling again until you like the answer would
#' undo that.
#'
#' @section The start:
#' From a wide prior the way is long. With a start \eqn{S} near the posterior,
#' the particles pass through \eqn{S^{1 - t} (P e^{-\lambda q})^t} for \eqn{t}
#' from 0 to 1. The posterior and its evidence are the same, and the estimate
#' stays unbiased even if \eqn{S} was fitted to the rows. \eqn{S} is a Gaussian,
#' which gets Student's tails unless it fits as it is. Where it fits well, the
#' sampler makes no moves, and is plain importance sampling.
#'
#' * `NULL` chooses. For up to five parameters, and for a loss that is flat
#'   between jumps, pilot runs go from the prior, and \eqn{S} is the
#'   Gaussian of their draws, widened if it fits poorly. Otherwise it takes
#'   `"laplace"`, unless one of 16 descents from draws of the prior finds a
#'   second mode that could matter. Then it takes `"prior"`. The descents can
#'   miss a narrow mode, so give `"prior"` if you suspect one.
#' * `"laplace"` finds the mode and the curvature there by Newton's method, and
#'   corrects for skew. It takes differences of `risk`, so it needs neither
#'   gradients nor scaled parameters. For \eqn{d} parameters each of up to 40
#'   steps asks about \eqn{2 d^2} vectors. Where that Gaussian fits poorly, as
#'   in a hierarchical model, pilot runs move and widen it. It does not look for
#'   other modes.
#' * `"prior"` takes every run the whole way. That is the slowest, and the most
#'   likely to find each of many modes.
#' * A [gaussian_distribution()] is neither moved nor widened. Too wide a one
#'   does less harm than too narrow a one.
#'
#' @section Accuracy:
#' The finite case works in log space, from the differences between risks, so
#' weights keep their accuracy however large `lambda * risk` is.
#'
#' For the sampler, `log_evidence` should be within two of its `std_error` of
#' the truth in about 95% of calls. That comes from the spread of the runs,
#' widened by Student's factor for their number. Runs can also all fall short
#' alike, so four more start from the Gaussian of the draws, and count for
#' nothing else. If they find more evidence than chance explains, `std_error` is
#' at least the difference.
#'
#' The runs disagree if that difference, or the standard deviation of their log
#' evidences, is above 0.7. Then there is a warning and `std_error` is `Inf`,
#' since the truth may be higher by any amount. The evidence is then neither
#' shown nor compared. Bounds stay true, and only get looser. No diagnostic can
#' see a peak that every run missed.
#'
#' @param risk A numeric vector with the empirical risk of each hypothesis. Or a
#'   function that takes a matrix with one parameter vector per row, and returns
#'   the empirical risk of each row. A risk of `Inf` rules a hypothesis out.
#' @param lambda One finite number, 0 or more: the weight of the risk against
#'   the prior.
#' @param prior For a vector of risks, their weights, or `NULL` for equal ones.
#'   For a function, a [gaussian_distribution()]; the names of its mean name the
#'   columns that the function gets.
#' @param start For a function, where the sampler starts: `NULL` to let it
#'   choose, `"laplace"`, `"prior"`, or a [gaussian_distribution()] of the
#'   prior's parameters.
#' @param ... Must be empty.
#' @param particles A whole number: the particles in each run. A pilot run has
#'   twice as many. With `NULL` it has 1000, and chooses from 250 to 1000.
#' @param runs A whole number: the independent runs.
#' @param moves A whole number: the most Metropolis moves at one temperature.
#'   The sampler makes fewer where those suffice to mix the particles. `NULL` is
#'   20, plus 8 for each parameter, and at most 300.
#' @return A `pacbayes_gibbs`: a list with
#' * `posterior`: weights that sum to 1, one per hypothesis or per draw;
#' * `log_evidence`: \eqn{\ln Z};
#' * `risk` and `divergence`: \eqn{E_Q q_h} and \eqn{KL(Q \| P)}, so that
#'   `-log_evidence` is `lambda * risk + divergence`. The sampler only estimates
#'   them, so its values are no valid inputs to [pac_bound()] and its like;
#' * `lambda`, and `risks`, the risk of each hypothesis or draw.
#'
#' The sampler adds `draws` (a matrix, one per row), `std_error`,
#' `run_log_evidence`, `temperatures` (the weight of the risk at each step), the
#' Gaussian `start` (`NULL` if the runs started at the prior), `risk_range` (the
#' least and the largest finite risk that it met) and `is_random` (whether
#' `risk` changed its answers). Draws from one run weigh the same, and runs
#' weigh in proportion to their evidence.
#' @references `r cite_sources("germain2016")`
#' @seealso [gibbs_methods] to summarise and plot the result, and
#'   `vignette("posteriors")`.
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
#' gibbs_posterior(absolute, lambda = 50, prior)
#'
#' # A Bayesian logistic regression
#' x <- model.matrix(~ spontaneous + induced + age, infert)
#' signed <- x * ifelse(infert$case == 1, 1, -1)
#' log_loss <- function(theta) {
#'   -colMeans(plogis(tcrossprod(signed, theta), log.p = TRUE))
#' }
#' prior <- gaussian_distribution(0 * x[1, ], cov = 100)
#' gibbs_posterior(log_loss, nrow(x), prior, start = "laplace")
gibbs_posterior <- function(risk, lambda, prior = NULL, start = NULL, ...,
                            particles = NULL, runs = 16, moves = NULL) {
  check_dots(...)
  check_given(risk)
  lambda <- check_number(lambda, 0, Inf, open = c(FALSE, TRUE))
  particles <- check_particles(particles)
  runs <- check_count(runs, 2, limits$runs)
  if (!is.null(moves)) moves <- check_count(moves, 1, limits$moves)
  fields <- if (is.function(risk)) {
    sample_posterior(risk, lambda, prior, start, particles, runs, moves)
  } else {
    if (!is.null(start)) {
      expected <- "NULL for a vector of risks, whose posterior is exact"
      stop_argument("start", expected, start)
    }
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

check_particles <- function(particles) {
  if (!is.null(particles)) check_count(particles, 2, limits$particles)
}

finite_posterior <- function(risk, lambda, prior) {
  if (!is.numeric(risk) || length(risk) == 0 || sum(dim(risk) > 1) > 1) {
    expected <- "a function, or a vector with one risk per hypothesis"
    stop_argument("risk", expected, risk)
  }
  risks <- check_numbers(risk, open = c(TRUE, FALSE), allow_na = FALSE)
  prior <- prior %||% rep(1, length(risks))
  prior <- check_weights(prior, length(risks))
  fields <- with_core(cpp_finite_posterior(risks, prior, lambda))
  names(fields$posterior) <- names(risk)
  c(fields, list(risks = risks, prior = prior))
}
