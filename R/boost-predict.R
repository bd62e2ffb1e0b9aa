#' Predict with AdaBoost
#'
#' A class's vote is the sum of the weights of the voters that vote for it. Its
#' score is that vote, scaled and shifted by the fit's calibration, if it has
#' one. The predicted class has the highest score, and a tie goes to
#' the class that comes first in the training levels.
#'
#' For a calibrated fit, the probabilities are the softmax of the scores,
#' \eqn{\exp(s_k) / \sum_j \exp(s_j)}{exp(s_k) / sum(exp(s))}. For another
#' that would be overconfident, so all scores are first shrunk by one factor.
#' It allows for how well trees of that size can fit that many rows by chance.
#' These probabilities rank the rows as the scores do, but are cautious: with
#' few rows or deep trees they stay near \eqn{1 / K} for \eqn{K} classes, and a
#' rare class is overrated. For calibrated ones, see Defaults in [adaboost()].
#'
#' Columns are matched by name, or by position if the training matrix had no
#' names, and levels by label. A level that training never saw is treated as a
#' missing value.
#'
#' @param object A fit from [adaboost()].
#' @param newdata A data frame or matrix with the model's predictors.
#' @param type `"class"`, `"prob"`, `"score"` or `"vote"`.
#' @param rounds A whole number: use only the first so many rounds, which gives
#'   what a fit with that many, and the same other settings, would. After early
#'   stopping that is the best of those rounds. `NULL` uses all.
#' @param ... Must be empty.
#' @inheritParams adaboost
#' @return For `"class"`, a factor with the training levels and a value for each
#'   row of `newdata`. Otherwise a matrix with a row for each, and a named
#'   column for each class that occurred in training.
#' @inherit adaboost source
#' @examples
#' fit <- adaboost(Species ~ ., iris, rounds = 20, depth = 2)
#' flowers <- iris[c(1, 71, 134), ]
#' predict(fit, flowers)
#' predict(fit, flowers, type = "score", rounds = 3)
#' round(predict(fit, flowers, type = "prob"), 3)
#' @export
predict.pacbayes_adaboost <- function(
    object, newdata, type = "class", rounds = NULL, ...,
    threads = getOption("pacbayes.threads", 2)) {
  check_dots(...)
  object <- upgrade(object, "adaboost")
  type <- check_choice(type, c("class", "prob", "score", "vote"))
  threads <- check_threads(threads)
  x <- bridge_replay(object$blueprint, newdata)$predictors
  if (type == "class") {
    return(boost_labels(object, x, rounds, threads))
  }
  scores <- boost_scores(object, x, rounds, threads, type == "vote")
  if (type == "prob") boost_probabilities(object, scores, rounds) else scores
}

boost_labels <- function(object, x, rounds, threads) {
  blueprint <- object$blueprint
  parts <- map_chunks(x, length(blueprint$classes), "Predicting", \(x, i) {
    top_class(boost_scores(object, x, rounds, threads), blueprint)
  })
  `attributes<-`(unlist(lapply(parts, unclass)), attributes(parts[[1]]))
}

# Rows by classes, for a checked fit and bridged predictors.
boost_scores <- function(object, x, rounds, threads, is_raw = FALSE) {
  kept <- first_rounds(object, rounds)
  classes <- object$blueprint$classes
  check_limit(as.double(nrow(x)) * length(classes), "cells", "newdata")
  progress <- progress_reporter("Predicting")
  scores <- with_core(cpp_boost_scores(
    fit_trees(object), length(classes), object$chosen[kept],
    object$weights[kept], if (!is_raw) boost_calibration(object), x, nrow(x),
    threads, progress
  ))
  colnames(scores) <- classes
  scores
}

top_class <- function(scores, blueprint) {
  is_ordered <- identical(blueprint$response_kind, "ordered")
  structure(
    match(blueprint$classes, blueprint$levels)[max.col(scores, "first")],
    levels = blueprint$levels, class = c(if (is_ordered) "ordered", "factor")
  )
}
