#' Certify a draw from a Gibbs posterior
#'
#' Draws one parameter vector from a [gibbs_posterior()], and bounds its mean
#' loss on new cases. That works for any model that can be written as a bounded
#' loss, and needs no held-out rows.
#'
#' @section Arguments:
#' Besides `delta` and `tries`, [certify()] takes these for a posterior:
#'
#' * `n`: a whole number, the rows that `risk` is a mean over.
#' * `range`: two numbers, the lowest and the highest value that one row's loss
#'   can take. It may be left out only if every risk is a whole number of errors
#'   out of `n`, and is then `c(0, 1)`.
#' * `target`: `"model"` for one draw, or `"gibbs"` for a fresh draw for each
#'   case. Both have the same bound. The draw follows [set.seed()].
#' * `predictor`: a `function(parameters, newdata)` for `predict()` on the
#'   certificate. It gets what `$parameters` holds and a data frame or matrix,
#'   and gives one prediction for each row, from that row alone.
#'
#' With `newdata` in place of `n`, the whole posterior is judged as any model
#' is, through a `predictor(object, newdata)`.
#'
#' @details
#' The bound is that of [bound_evidence()]. For a loss in \eqn{[0, 1]} and a
#' hypothesis with true risk \eqn{p} and empirical risk \eqn{q}, let
#' \eqn{g = (1 - p + p e^{-\lambda / n})^{-n}}, so that \eqn{g e^{-\lambda q}}
#' has a mean of at most 1 over samples of rows. The evidence \eqn{Z} times the
#' \eqn{g} of a draw has the same mean as \eqn{g e^{-\lambda q}} has under the
#' prior. By Markov's inequality \eqn{Z g \le 1 / \delta}, which is the bound.
#'
#' The sampler's estimate of \eqn{Z} and a draw picked by its weight keep that
#' identity, from any `start` and however badly the particles mixed. Poor mixing
#' only loosens the bound. `delta` covers the luck of the rows, of the sampler
#' and of the draw together.
#'
#' The certificate is about this draw. It is not about the posterior's mean or
#' mode, nor about the draw of least risk.
#'
#' @section Assumptions:
#' The `n` rows are independent draws from the population that new cases will
#' come from, and `risk` is the mean over all of them, not a random batch, of a
#' loss in `range`. A posterior is refused if its sampler met a risk outside
#' `range` or found `risk` to be random, but a single row's loss cannot be seen.
#' For clustered rows, let `risk` be a mean over the groups and `n` their
#' number.
#'
#' The prior, the loss and `lambda` were fixed without looking at the rows; only
#' `start` may be fitted to them. So a Laplace start or the posterior of a
#' [bayes_lm()] is refused as the prior. If it came from other rows, state that
#' by giving `gaussian_distribution(prior$mean, prior$cov)` in its place.
#'
#' Each call draws anew. To keep the best of `k` draws, results of the sampler
#' or values of `lambda`, give each `tries = k`.
#'
#' @return A [certificate] in the units of the loss, with the posterior's
#'   `lambda` and `log_evidence`. With `target = "model"` it has the draw in
#'   `parameters`: a vector with the prior's names, or for a finite set the
#'   position of the hypothesis, with its name. The `divergence` is then the log
#'   ratio of posterior to prior at that draw, or 0 if that is negative.
#'
#'   `predict()` gives what `predictor` does. To judge the draw in another
#'   [metric()], certify the certificate on `newdata`.
#' @references `r cite_sources("germain2016")`
#' @seealso `vignette("posteriors")`
#' @name certify_gibbs
#' @examples
#' set.seed(1)
#' rows <- data.frame(dose = rnorm(500))
#' rows$sick <- rows$dose + rnorm(500, sd = 0.2) > 0.5
#' error_rate <- function(theta) {
#'   colMeans(outer(rows$dose, theta[, "cut"], ">") != rows$sick)
#' }
#' prior <- gaussian_distribution(c(cut = 0), cov = 1)
#' fit <- gibbs_posterior(error_rate, lambda = 250, prior, particles = 100)
#'
#' rule <- function(parameters, newdata) newdata$dose > parameters[["cut"]]
#' certificate <- certify(fit, n = 500, predictor = rule)
#' certificate
#' certificate$parameters
#' predict(certificate, data.frame(dose = 0:1))
NULL

routes$gibbs <- function() {
  held <- "The rows and the loss are those of the posterior's `risk`, so give
    just `n`. The certificate can then be certified again on `newdata`."
  own <- "A Gibbs posterior has its own."
  new_route(
    "a `gibbs_posterior()`, and its `n`", "certify_gibbs",
    function(adapter, request) {
      has_structure(adapter, "gibbs") &&
        (is.null(request$newdata) || !is.null(adapter$structure[["n"]]))
    },
    run_gibbs,
    takes = "predictor", targets = c("model", "gibbs"), is_drawn = TRUE,
    reasons = c(
      data = held, newdata = held, truth = held, metric = held, posterior = own,
      prior = own,
      groups = "Let `risk` be a mean over the groups, and `n` their number."
    )
  )
}

run_gibbs <- function(adapter, request) {
  object <- adapter$structure$fit
  n <- adapter$structure[["n"]] %||% stop_pacbayes(c(
    "{.arg n} is missing.",
    i = "It is the number of rows that the posterior's `risk` is a mean over:
         `certify(fit, n = 1000)`."
  ))
  n <- check_number(n, 1, limits$n, whole = TRUE)
  stated <- adapter$structure$range
  range <- check_range(stated %||% c(0, 1))
  if (object$lambda == 0) {
    stop_pacbayes(
      "The posterior must have a {.arg lambda} above 0 to be certified."
    )
  }
  check_boundable(object, n, if (!is.null(stated)) range)
  taken <- take_draws(object, request)
  evidence <- unclass(object)[c("log_evidence", "lambda")]
  found <- list(n = n, delta = request$delta_per_try, unit = "row")
  bound <- unit_evidence_bound(c(evidence, found), range)
  risk <- scale_to_unit(taken$risk, range)
  found <- c(found, list(
    candidates = c(evidence = round_up(bound)),
    risk = risk, observed = risk, sample = count_of(n, "training row"),
    divergence = max(-object$log_evidence - object$lambda * taken$risk, 0),
    notes = if (identical(object[["std_error"]], Inf)) squish(mixing_note)
  ))
  # The loss itself is inside the user's `risk`, so no function stands for it.
  metric <- list(type = "custom", range = range)
  new_finding(
    list(new_limit(metric, found, taken$subject)), taken$predictor, "any",
    assumptions = gibbs_assumptions(object, n, range, request),
    posterior = if (request$target == "gibbs") object$posterior,
    details = c(evidence, list(parameters = taken$parameters))
  )
}

mixing_note <- "The sampler's runs disagree. The bound holds all the same, but
  better mixing would probably lower it."

# What is certified: its `predictor`, `subject`, empirical `risk` and, for one
# draw, its `parameters`.
take_draws <- function(object, request) {
  weights <- unname(object$posterior)
  choices <- object[["draws"]] %||%
    stats::setNames(seq_along(weights), names(object$posterior))
  if (request$target == "gibbs") {
    return(list(
      predictor = parameter_predictor(choices, weights, request$predictor),
      subject = "a fresh draw from this posterior for each case",
      risk = object$risk
    ))
  }
  i <- draw_by_weight(weights, 1)
  drawn <- vctrs::vec_slice(choices, i)
  list(
    predictor = parameter_predictor(drawn, NULL, request$predictor),
    subject = "this draw from the posterior", risk = object$risks[[i]],
    parameters = one_of(drawn, 1)
  )
}

gibbs_assumptions <- function(object, n, range, request) {
  c(
    say("The risk is the mean over {count_of(n, 'row')} of a loss that lies in
         [{format_setting(range[1])}, {format_setting(range[2])}] for every row
         and all allowed parameters."),
    say("The prior, the loss and lambda = {format_setting(object$lambda)} were
         fixed in advance, without looking at the rows."),
    paste0(
      if (request$target == "model") "The draw" else "The posterior",
      " was not picked from several",
      if (is_sampled(object)) ", and neither was the sampler's result",
      if (request$tries > 1) ", beyond those that `tries` counts", "."
    ),
    if (!is.null(request$predictor)) {
      "`predictor` makes the very predictions whose loss the risk measures."
    }
  )
}
