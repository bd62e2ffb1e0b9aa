#' Predict from a Bayesian regression
#'
#' Gives the posterior mean \eqn{x'w} for each row, plus any offset. A credible
#' interval covers the regression function there, and has variance
#' \eqn{x' \Sigma x} for the posterior covariance \eqn{\Sigma}. A prediction
#' interval covers a new response, and adds \eqn{\sigma^2}. Both take the model
#' to be true and `sigma` to be known; [certify_training] takes neither.
#'
#' A row with a missing predictor, or with a level that no training row had,
#' gets `NA`, with a warning. Rows never shift.
#'
#' @param object,x A [bayes_lm()] fit.
#' @param newdata A data frame or matrix. Columns are matched by name, or by
#'   position if the training matrix had no names. Without it, `predict()` gives
#'   the fitted values.
#' @param interval A string: `"none"`, `"credible"` or `"prediction"`.
#'   `"confidence"` means `"credible"`, for code that was written for [lm()].
#' @param level One number in (0, 1): the probability of each interval.
#' @param ... Must be empty.
#' @return `predict()` gives a numeric vector, or with an interval a matrix with
#'   columns `fit`, `lwr` and `upr`. `augment()` gives `newdata` as a data
#'   frame, with `.fitted`, with `.lower` and `.upper` for an interval, and with
#'   `.resid` if it holds the formula's response.
#' @export
#' @examples
#' fit <- bayes_lm(dist ~ speed, cars)
#' predict(fit, data.frame(speed = c(10, 20)), interval = "credible")
#' head(augment(fit, cars, interval = "prediction"))
predict.pacbayes_bayes_lm <- function(object, newdata = NULL, interval = "none",
                                      level = 0.95, ...) {
  check_dots(...)
  object <- upgrade(object, "bayes_lm")
  interval <- check_choice(
    interval, c("none", "credible", "prediction", "confidence")
  )
  level <- check_level(level)
  if (is.null(newdata) && interval == "none") {
    return(object$fitted)
  }
  moments <- predict_lm(object, newdata, interval != "none")
  if (interval == "none") {
    return(moments$mean)
  }
  noise <- if (interval == "prediction") object$sigma else 0
  reach <- stats::qnorm((1 + level) / 2) * sqrt(moments$sd^2 + noise^2)
  centre <- moments$mean
  cbind(fit = centre, lwr = centre - reach, upr = centre + reach)
}

#' @rdname predict.pacbayes_bayes_lm
#' @export
augment.pacbayes_bayes_lm <- function(x, newdata, interval = "none",
                                      level = 0.95, ...) {
  check_dots(...)
  x <- upgrade_fit(x)
  table <- check_data(newdata)
  predicted <- predict(x, newdata, interval = interval, level = level)
  predicted <- as.matrix(predicted)
  added <- c(".fitted", ".lower", ".upper")[seq_len(ncol(predicted))]
  for (j in seq_along(added)) table[[added[j]]] <- unname(predicted[, j])
  needed <- variable_names(x$blueprint[["response"]])
  if (any(needed %in% names(table))) {
    truth <- bridge_truth(x$blueprint, newdata)
    table$.resid <- outcome_numbers(truth, x$blueprint) - table$.fitted
  }
  table
}

#' @rdname bayes_glm_methods
#' @export
augment.pacbayes_bayes_glm <- augment.pacbayes_bayes_lm

# Two classes count as 0 and 1.
outcome_numbers <- function(response, blueprint) {
  if (!is.factor(response)) {
    return(response)
  }
  match_labels(response, blueprint$classes) - 1
}

# `model` needs only a fit's `blueprint`, `design` and posterior.
predict_lm <- function(model, newdata, with_sd) {
  rows <- bridge_replay(model$blueprint, newdata)
  moments <- lm_moments(model, rows, if (with_sd) model$posterior)
  lost <- sum(is.na(moments$mean))
  if (lost > 0) {
    warn_pacbayes(c(
      "{lost} row{?s} of {.arg newdata} {?has/have} a missing value or a level
       never seen, so {?its/their} prediction{?s} {?is/are} `NA`.",
      i = if (length(moments$unseen) > 0) {
        "The new levels are in {.val {moments$unseen}}."
      }
    ), class = "pacbayes_missing_prediction")
  }
  moments
}

# For bridged `rows`: the scores at the posterior `mean`, their `sd` under the
# Gaussian `spread` unless that is NULL, the columns with `unseen` levels, and
# the design's `parts` and `offset`.
lm_moments <- function(model, rows, spread) {
  n <- nrow(rows$predictors)
  if (n == 0) {
    return(list(mean = numeric(), sd = numeric()))
  }
  rows <- hide_unseen_levels(rows, model)
  parts <- design_parts(model$design, model$blueprint, rows$predictors)
  offset <- check_offset(rows$offset, n)
  mean <- design_scores(parts, n, coef(model), offset)
  mean[is.na(mean)] <- NA
  sd <- NULL
  if (!is.null(spread)) {
    root <- spread$precision_root
    sd <- with_core(cpp_predictor_sd(parts, n, root, default_threads()))
    sd[is.na(mean)] <- NA
  }
  list(
    mean = mean, sd = sd, unseen = rows$unseen, parts = parts, offset = offset
  )
}

# A level that was declared but that no training row had becomes `NA`, as the
# bridge makes one that was never declared.
hide_unseen_levels <- function(rows, model) {
  for (j in which(!vapply(model$design$seen, all, TRUE))) {
    unseen <- which(!model$design$seen[[j]][as.integer(rows$predictors[[j]])])
    if (length(unseen) > 0) {
      rows$predictors[[j]][unseen] <- NA
      rows$unseen <- union(rows$unseen, model$blueprint$columns$name[j])
    }
  }
  rows
}
