#' Textbook bounds on a majority vote
#'
#' The published PAC-Bayes bounds on the risk of a weighted majority vote, with
#' ties counted as errors. [certify()] gives tighter ones from the votes
#' themselves.
#'
#' @details
#' The true Gibbs risk \eqn{G} is bounded by inverting kl at
#' `(KL + log(2 * sqrt(n) / delta)) / n`, and the true tandem risk \eqn{T} at
#' `(2 * KL + log(2 * sqrt(n_pair) / delta)) / n_pair`.
#'
#' * `"first_order"` is \eqn{2 G}.
#' * `"tandem"` is \eqn{4 T}.
#' * `"cantelli"` is the least \eqn{(T - 2 \mu G + \mu^2) / (1/2 - \mu)^2}{(T -
#'   2 mu G + mu^2) / (1/2 - mu)^2} over \eqn{\mu < 1/2}{mu < 1/2}, with
#'   `delta / 2` for \eqn{T} and `delta / 2` for both sides of \eqn{G}.
#' * `"c_bound"` is the largest \eqn{1 - (1 - 2 t - u)^2 / (1 - 2 u)} over the
#'   joint errors \eqn{t} and disagreements \eqn{u} within a trinomial kl of
#'   `(2 * KL + log((xi(n) + n) / delta)) / n` of the empirical ones. It is for
#'   two classes only, with all voters judged on the same rows.
#'
#' Each holds with probability `1 - delta` for all posteriors at once, if the
#' rows are independent and had no part in making the voters that they judge or
#' the prior. Choose `method` beforehand, or divide `delta` among those you try.
#'
#' @section Accuracy:
#' All four agree with a direct search to 1e-6 or better, and are rounded up.
#'
#' @param gibbs_risk Numbers in \[0, 1\]: the voters' error rates, averaged over
#'   the posterior.
#' @param tandem_risk Numbers in \[0, 1\]: the rates at which both of a pair are
#'   wrong, averaged over two draws from the posterior. `"first_order"` does not
#'   need it.
#' @param divergence Numbers from 0, or a result of [kl_divergence()].
#' @param n Whole numbers: the fewest valid rows of any voter.
#' @param n_pair Whole numbers: the fewest rows valid for both of any pair.
#'   `"first_order"` does not need it, and `"c_bound"` needs it to equal `n`.
#' @param delta Numbers in (0, 1): the chance that the bound fails.
#' @param method A string: `"tandem"`, `"first_order"`, `"cantelli"` or
#'   `"c_bound"`.
#' @return A numeric vector of bounds, at most 1. Arguments of length 1 recycle,
#'   and `NA` gives `NA`.
#' @references
#' `r cite_sources("germain2015")`
#'
#' Masegosa et al. (2020), *NeurIPS*, for the tandem bound.
#'
#' Wu et al. (2021), *NeurIPS*, for the Cantelli bound.
#' @examples
#' bound_vote(0.2, 0.05, divergence = 2, n = 1000, n_pair = 1000)
#' bound_vote(0.3, 0.1, 5, n = 20000, n_pair = 20000, method = "c_bound")
#' @export
bound_vote <- function(gibbs_risk, tandem_risk, divergence, n, n_pair,
                       delta = 0.05, method = "tandem") {
  method <- check_choice(
    method, c("tandem", "first_order", "cantelli", "c_bound")
  )
  is_first <- method == "first_order"
  if (is_first && missing(tandem_risk)) tandem_risk <- NA
  n <- check_n(n)
  if (missing(n_pair) && method %in% c("first_order", "c_bound")) n_pair <- n
  x <- recycle(
    gibbs_risk = check_numbers(gibbs_risk, 0, 1),
    tandem_risk = check_numbers(tandem_risk, 0, 1),
    divergence = divergence_value(divergence), n = n,
    n_pair = check_numbers(
      n_pair, if (is_first) 0 else 1, limits$n,
      whole = TRUE,
      hint = "If two voters share no row, only the first-order bound exists."
    ),
    delta = check_delta(delta, single = FALSE)
  )
  check_pair_sizes(x, method)
  if (is_first) x[c("tandem_risk", "n_pair")] <- NULL
  where_complete(x, function(x) textbook_vote(x, method))
}

textbook_vote <- function(x, method) {
  delta <- if (method == "cantelli") x$delta / 2 else x$delta
  limit <- function(risk, order, n, side = "upper") {
    kl_inverse(risk, textbook_budget(order * x$divergence, n, delta), side)
  }
  gibbs <- function(side = "upper") limit(x$gibbs_risk, 1, x$n, side)
  tandem <- function() limit(x$tandem_risk, 2, x$n_pair)
  switch(method,
    first_order = pmin(1, 2 * gibbs()),
    tandem = pmin(1, 4 * tandem()),
    cantelli = cpp_cantelli_bound(gibbs("lower"), gibbs(), tandem(), 0.5),
    c_bound = textbook_c_bound(x)
  )
}

check_pair_sizes <- function(x, method) {
  if (any(x$n_pair > x$n, na.rm = TRUE)) {
    stop_pacbayes(
      "{.arg n_pair} must be at most {.arg n}, since pairs include a voter with
       itself."
    )
  }
  if (method == "c_bound" && any(x$n_pair != x$n, na.rm = TRUE)) {
    stop_pacbayes(c(
      "{.arg n_pair} must equal {.arg n} for the C-bound, which needs all
       voters judged on the same rows.",
      i = "Use `method = \"cantelli\"`."
    ))
  }
}

textbook_c_bound <- function(x) {
  gibbs <- x$gibbs_risk
  tandem <- x$tandem_risk
  bad <- which(tandem > gibbs + 1e-12 | tandem < gibbs^2 - 1e-12)[1]
  if (!is.na(bad)) {
    stop_pacbayes(
      "{.arg tandem_risk} must lie between {.arg gibbs_risk} squared and
       {.arg gibbs_risk}: {tandem[bad]} is impossible with {gibbs[bad]}."
    )
  }
  with_core(cpp_c_bound(gibbs, tandem, x$divergence, x$n, x$delta))
}
