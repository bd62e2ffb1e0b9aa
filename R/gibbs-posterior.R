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
#' [certify()][certify_gibbs] draws one hypothesis and bounds its true risk,
#' provided that `lambda` and the prior were fixed without looking at the rows.
#'
#' @section The sampler:
#' Tempered sequential Monte Carlo takes particles from the prior to the
#' posterior by raising the temperature from 0 to `lambda`. At each step it
#' reweights them, resamples them and makes some Metropolis moves. It uses no
#' gradients, so `risk` may have jumps, as the 0-1 loss has. It must give the
#' same answer whenever it is asked about the same parameters, so it cannot use
#' a random batch of rows. Some draws are asked about twice. If their risks
#' change, there is a warning, `std_error` is `Inf`, and the result can be
#' neither certified nor compared.
#'
#' A pilot run with twice the particles chooses the temperatures and the moves,
#' and is thrown away. Then `runs` fresh runs follow that fixed plan, and their
#' estimates of \eqn{Z} are averaged. This makes `exp(log_evidence)` unbiased.
#' Sampling again until you like the answer would undo that.
#'
#' @section A start near the posterior:
#' From a wide prior the way is long, and at about ten parameters the particles
#' may already fall behind. With a Gaussian `start` \eqn{S}, they pass through
#' \eqn{S^{1 - t} (P e^{-\lambda q})^t} for \eqn{t} from 0 to 1, in smaller
#' steps and with more moves. The posterior and its evidence are the same, and
#' the estimate stays unbiased even if \eqn{S} was fitted to the rows. Too wide
#' a start does less harm than too narrow a one.
#'
#' `"laplace"` finds the mode and the curvature there by Newton's method, and
#' then corrects for skew. It takes differences of `risk` about one posterior
#' standard deviation apart, so it needs neither gradients nor scaled
#' parameters. For \eqn{d} parameters a step asks about \eqn{2 d^2} vectors, in
#' batches, and it takes up to 40 steps. Of the Gaussians on its way, the one
#' nearest to the posterior is kept. It suits a smooth loss with one minimum. It
#' misses any other mode, and does not help with the 0-1 loss or with classes
#' that a line separates.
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
#' since the truth may be higher by any amount. Bounds stay true, and only get
#' looser. No diagnostic can see a peak that every run missed.
#'
#' @param risk A numeric vector with the empirical risk of each hypothesis. Or a
#'   function that takes a matrix with one parameter vector per row, and returns
#'   the empirical risk of each row. A risk of `Inf` rules a hypothesis out.
#' @param lambda One finite number, 0 or more: the weight of the risk against
#'   the prior.
#' @param prior For a vector of risks, their weights, or `NULL` for equal ones.
#'   For a function, a [gaussian_distribution()]; the names of its mean name the
#'   columns that the function gets.
#' @param start For a function, where the sampler starts: `NULL` for the prior,
#'   `"laplace"`, or a [gaussian_distribution()] of the prior's parameters.
#' @param ... Must be empty.
#' @param particles,runs Whole numbers: the particles in each run of the
#'   sampler, and its independent runs.
#' @param moves A whole number: the most Metropolis moves at one temperature.
#'   The sampler makes fewer where those suffice to mix the particles.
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
#' Gaussian `start` if it had one, `risk_range` (the least and the largest
#' finite risk that it met) and `is_random` (whether `risk` changed its
#' answers). Draws from one run weigh the same, and runs weigh in proportion to
#' their evidence.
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
#' gibbs_posterior(absolute, lambda = 50, prior, particles = 100)
#'
#' # A Bayesian logistic regression
#' x <- model.matrix(~ spontaneous + induced + age, infert)
#' signed <- x * ifelse(infert$case == 1, 1, -1)
#' log_loss <- function(theta) {
#'   -colMeans(plogis(tcrossprod(signed, theta), log.p = TRUE))
#' }
#' prior <- gaussian_distribution(0 * x[1, ], cov = 100)
#' gibbs_posterior(log_loss, nrow(x), prior, start = "laplace", particles = 100)
gibbs_posterior <- function(risk, lambda, prior = NULL, start = NULL, ...,
                            particles = NULL, runs = 16, moves = 300) {
  check_dots(...)
  check_given(risk)
  lambda <- check_number(lambda, 0, Inf, open = c(FALSE, TRUE))
  settings <- list(
    particles = if (!is.null(particles)) {
      check_count(particles, 2, limits$particles)
    },
    runs = check_count(runs, 2, limits$runs),
    moves = check_count(moves, 1, limits$moves)
  )
  fields <- if (is.function(risk)) {
    sample_posterior(risk, lambda, prior, start, settings)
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
