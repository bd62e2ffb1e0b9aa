#' Certify a regression's misses
#'
#' For a [bayes_lm()] fit, `certify()` bounds the share of new cases on which
#' the prediction misses by more than `tolerance`. It assumes nothing about the
#' noise, nor that the linear model is true. Fix `tolerance` before you look at
#' the residuals, or count each value in `tries`.
#'
#' With `target = "model"` the prediction is the posterior mean, as from
#' `predict(fit)`. With `"gibbs"` it is that of coefficients drawn from the
#' certificate's `posterior`, anew for each case. `predict()` on the certificate
#' runs whichever it is. A prediction of `NA` counts as a miss. A fit from
#' `x, y` needs `truth`, and `groups` is for `newdata` only.
#'
#' @section On new rows:
#' The posterior mean is a model like any other, and can have any [metric()] of
#' numbers. A draw from the fit's posterior misses each row with a known chance,
#' two normal tails. Their mean \eqn{q} gets Hoeffding's bound: the largest
#' \eqn{p} with \eqn{kl(q, p) \le \ln(1 / \delta) / n}.
#'
#' @section On the training rows:
#' The default prior has seen the rows, so no bound may rest on it. Such a fit
#' is certified as an [lm()] is: see [certify_linear]. The rest of this page is
#' for a `prior_sd` or `prior` that you gave, and for a continued fit.
#'
#' The PAC-Bayes theorem for the one-sided kl comparator bounds the miss rate of
#' a draw from any Gaussian \eqn{Q}, from its rate on the rows and its
#' divergence from the fit's prior. For `"gibbs"`, \eqn{Q} is the fit's
#' posterior. For the posterior mean \eqn{w}, two arguments get half of `delta`
#' each, and the smaller bound is reported:
#'
#' * `first_order`. Where the mean misses, so do at least half of the draws
#'   around it, so it misses at most twice as often. \eqn{Q} is the posterior,
#'   widened or narrowed by whatever factor gives the least bound.
#' * `margin`. \eqn{Q} is the prior, moved to \eqn{w} and narrowed by
#'   \eqn{2^{-j}}, for one of 40 values of \eqn{j}. A draw counts as a miss once
#'   it comes within \eqn{k} of its own standard deviations of the tolerance.
#'   Where the mean misses, a share \eqn{\Phi(k)} of the draws then does, so the
#'   factor is \eqn{1 / \Phi(k)} in place of 2. It is set to
#'   \eqn{1 / (1 - 1 / (2 \sqrt{n}))}, so this bound approaches the true miss
#'   rate as rows are added.
#'
#' The certificate's `posterior` and `risk` are those of the reported bound's
#' \eqn{Q}, and `miss_rate` is the certified predictor's own, on these rows. Its
#' `divergence` is the KL of \eqn{Q} plus the price of each choice that the rows
#' made:
#'
#' | choice | price |
#' |---|---|
#' | `sigma`, `lambda`, the factor in `first_order` | none: they only shape Q |
#' | `j` in `margin` | ln(40) |
#' | `m` factor levels that these rows were first to show | see below |
#'
#' The levels decide which coefficients exist and which rows get `NA`. One row
#' of each level would settle that, so the bound sets \eqn{m} rows aside, and
#' pays \eqn{\ln((m + 1)(m + 2))} and \eqn{\ln(n / n_l)} for each level with
#' \eqn{n_l} rows.
#'
#' @section What is refused:
#' On the training rows: a `poly()`, `scale()` or spline basis that was learned
#' from them; a prior that is a fit or a posterior from the same rows, or that
#' is centred on their least-squares or (from two coefficients) ridge solution;
#' `data` that is not the rows of the fit (for a continued fit, its latest
#' chunk); and a complete row for which a term gives `NA`. On new rows: rows
#' that any chunk had. On either: a term such as `I(x - mean(x))`, whose value
#' in one row depends on the others.
#'
#' What you did by hand cannot be seen, so it stays an assumption: a `prior_sd`
#' or prior typed in after a look at the rows, or columns scaled beforehand.
#' Overlap with an earlier fit's rows is judged from a sample of 512, so a small
#' one can pass unseen.
#'
#' @references `r cite_sources("begin2016", "germain2016")`
#' @name certify_bayes_lm
#' @examples
#' set.seed(1)
#' rows <- data.frame(x = runif(3000))
#' rows$y <- 1 + 2 * rows$x + 0.3 * rt(3000, df = 2)
#' fit <- bayes_lm(y ~ x, rows[1:2000, ], prior_sd = 5)
#' certify(fit, data = rows[1:2000, ], tolerance = 1.5)
#' certify(fit, newdata = rows[2001:3000, ], tolerance = 1.5)$bound
NULL

routes$gaussian <- function() {
  own <- "A regression has its own."
  new_route(
    "a `bayes_lm()` with a prior of your own", "certify_bayes_lm",
    without_newdata("gaussian"), on_training_rows(run_gaussian),
    needs = "data", takes = c("truth", "metric"), targets = c("model", "gibbs"),
    reasons = c(posterior = own, prior = own)
  )
}

run_gaussian <- function(adapter, own, request) {
  fit <- adapter$structure$fit
  # The basis of a continued fit was learned from its first chunk, which is
  # among the rows of its prior.
  learned <- fit$blueprint[["learned"]]
  is_continued <- fit$total$n > fit$n
  if (length(learned) > 0 && !is_continued) stop_learned_basis(learned)
  judged <- list(rows = own$rows, truth = own$truth()$values)
  rows <- check_same_rows(
    adapter$seen, judged,
    if (is_continued) "For a continued fit, that is its last chunk."
  )
  is_lost <- !rows$kept & !is.na(judged$truth)
  check_answered(is_lost, own$rows, adapter$inputs)
  doubt <- check_new_rows(adapter$structure$prior, judged, "data")
  refuse_copied_prior(fit)
  check_repeats(rows$predictors, rows$response, ungrouped_hint)
  found <- bound_lm_on_training(fit, rows, request)
  fixed <- fixed_predictor(adapter, own$rows, "numeric")
  is_drawn <- request$target == "gibbs"
  subject <- if (is_drawn) drawn_subject else adapter$subject
  new_finding(
    list(new_limit(request$metrics[[1]], found, subject)),
    if (is_drawn) replace(fixed, "type", "draw") else fixed, "numeric",
    max(fit$dropped, rows$dropped),
    c(linear_assumptions, prior_assumption(fit), doubt$assumption),
    posterior = found$posterior
  )
}
