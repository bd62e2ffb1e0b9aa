#' Predict from a Bayesian generalised linear model
#'
#' Predictions of a [bayes_glm()] fit, with intervals, and the other methods
#' that it has beside [those of a Gibbs posterior][gibbs_methods].
#'
#' @details
#' A row's *score* is its linear predictor at the posterior mean, with any
#' offset. The class is the event where the score is above 0, and the expected
#' count is its exponential. A probability is averaged over 1000 of the draws,
#' so it is nearer to one half where the coefficients are uncertain. Close to
#' one half, it can therefore lean to the other class than the score does.
#'
#' A credible interval covers the row's true score, probability or rate. A
#' prediction interval covers a new count. Both take the model to be true;
#' [certify()] does not.
#'
#' A row with a missing predictor, or with a level that no training row had,
#' gets `NA`, with a warning.
#'
#' @inheritParams predict.pacbayes_bayes_lm
#' @param object,x A [bayes_glm()] fit.
#' @param type A string: `"response"` for the event's probability or the
#'   expected count, `"link"` for the score, or `"class"` for a binomial model's
#'   label.
#' @param interval A string: `"none"`, `"credible"` (or `"confidence"`), or for
#'   counts `"prediction"`.
#' @return
#' * `predict()`: a numeric vector or a factor, or with an interval a matrix
#'   with columns `fit`, `lwr` and `upr`.
#' * `augment()`: `newdata` with the response's prediction `.fitted`, and as for
#'   [bayes_lm()] `.lower`, `.upper` and `.resid`.
#' * `fitted()` and `residuals()`: that prediction for each row used, and the
#'   outcome less it. The event counts as 1, and successes as a share of their
#'   trials. `nobs()` counts those rows.
#' * `autoplot()`: a ggplot of the coefficients' credible intervals, which
#'   `plot()` draws.
#' @name bayes_glm_methods
#' @examples
#' set.seed(1)
#' fit <- bayes_glm(am ~ wt, mtcars, binomial)
#' predict(fit, data.frame(wt = 2:4), interval = "credible")
#' predict(fit, data.frame(wt = 2:4), type = "class")
#' plot(fit)
NULL

#' @rdname bayes_glm_methods
#' @export
predict.pacbayes_bayes_glm <- function(object, newdata = NULL,
                                       type = "response", interval = "none",
                                       level = 0.95, ...) {
  check_dots(...)
  object <- upgrade(object, "bayes_glm")
  classes <- glm_classes(object)
  is_count <- is.null(classes)
  type <- check_choice(type, c("response", "link", if (!is_count) "class"))
  interval <- check_choice(interval, c(
    "none", if (type != "class") c("credible", "confidence"),
    if (type == "response" && is_count) "prediction"
  ))
  level <- check_level(level)
  rows <- if (is.null(newdata) && interval == "none") {
    list(mean = object$scores, fitted = object$fitted)
  } else {
    predict_lm(object, newdata, FALSE)
  }
  fit <- switch(type,
    link = rows$mean,
    response = rows$fitted %||% glm_response(object, rows),
    class = label_factor(
      classes[1 + (rows$mean > 0)], object$blueprint[["levels"]] %||% classes,
      object$blueprint$response_kind == "ordered"
    )
  )
  if (interval == "none") {
    return(fit)
  }
  ends <- glm_interval(object, rows, type, interval, (1 + c(-level, level)) / 2)
  ends[is.na(ends)] <- NA
  cbind(fit = fit, lwr = ends[, 1], upr = ends[, 2])
}

# NULL for counts.
glm_classes <- function(fit) {
  if (fit$link != "log") fit$blueprint[["classes"]] %||% c("0", "1")
}

# For the `rows` from lm_moments(), over `size` of the draws: the `mean` of each
# one's expected outcome, and a column of `quantiles` of its score for each of
# the `shares`. The draws are moved to the mean of all, which removes most of
# the error of a few.
over_draws <- function(fit, rows, size, shares = NULL,
                       threads = default_threads()) {
  n <- length(rows$mean)
  if (n == 0) {
    return(list(mean = double(), quantiles = matrix(0, 0, length(shares))))
  }
  picked <- rows_at((seq_len(size) - 0.5) / size, fit$posterior)
  draws <- fit$draws[picked, , drop = FALSE]
  draws <- sweep(draws, 2, colMeans(draws) - coef(fit))
  with_core(cpp_glm_moments(
    rows$parts, n, rows$offset, fit$link, draws, ceiling(shares * size), threads
  ))
}

glm_response <- function(fit, rows, threads = default_threads()) {
  if (fit$link == "log") {
    return(exp(rows$mean))
  }
  over_draws(fit, rows, 1000, threads = threads)$mean
}

glm_interval <- function(fit, rows, type, interval, tails) {
  scores <- function(shares) {
    over_draws(fit, rows, nrow(fit$draws), shares)$quantiles
  }
  if (interval == "prediction") {
    size <- min(ceiling(5 / tails[1]), nrow(fit$draws))
    rates <- exp(scores((seq_len(size) - 0.5) / size))
    return(do.call(cbind, lapply(tails, count_quantile, rates)))
  }
  ends <- scores(tails)
  if (type == "response") ends[] <- glm_links[[fit$link]]$inverse(ends)
  ends
}

# The quantile of an even mixture of Poissons, for each row of rising `rates`.
# It lies between those of the first and the last, and is bisected in its
# logarithm.
count_quantile <- function(share, rates) {
  rates <- pmin(rates, 2^50)
  low <- stats::qpois(share, rates[, 1])
  high <- stats::qpois(share, rates[, ncol(rates)])
  while (length(open <- which(low < high)) > 0) {
    middle <- floor(sqrt((low[open] + 1) * high[open]) - 0.5)
    middle <- pmin(pmax(middle, low[open]), high[open] - 1)
    below <- stats::ppois(middle, rates[open, , drop = FALSE])
    is_enough <- rowMeans(matrix(below, length(open))) >= share
    high[open[is_enough]] <- middle[is_enough]
    low[open[!is_enough]] <- middle[!is_enough] + 1
  }
  low
}

#' @export
gibbs_heading.pacbayes_bayes_glm <- function(x) { # nolint
  event <- x$blueprint[["classes"]][2]
  c(
    paste("Bayesian", glm_links[[x$link]]$name, "regression:", describe_lm(x)),
    describe_fit(x, if (!is.null(event)) paste("event", quote_typed(event))),
    evidence_lines(x)
  )
}

#' @rdname bayes_glm_methods
#' @export
autoplot.pacbayes_bayes_glm <- function(object, level = 0.95, ...) {
  check_dots(...)
  object <- upgrade(object, "bayes_glm")
  with_lm_title(plot_coefficients(object, level), object)
}
