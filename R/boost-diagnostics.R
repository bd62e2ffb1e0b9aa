#' Look inside a boosted model
#'
#' Each function returns a data frame that `plot()` and `autoplot()` draw.
#' Plotting the fit itself draws the log loss of its validation rows after each
#' round, or its importances if it had none or if `top` is given.
#'
#' `boost_errors()` gives the vote's error rate after each round, in one pass
#' over the rows. It is that of `predict()` with so many `rounds`.
#'
#' `boost_margins()` gives each row's score for its true class less the highest
#' score of another class, divided by the sum of all scores. A margin lies in
#' \eqn{[-1, 1]}. It is positive where the vote is right, and 0 in a tie.
#' The scores are those of `predict()`, so calibrated if the fit is.
#'
#' `boost_importance()` shares each voter's weight among its splits, in
#' proportion to how much each lowered the Gini impurity when the tree was
#' grown, and adds the shares by variable. They sum to 1, unless no voter has a
#' split that lowered it. Like any impurity measure it favours variables with
#' many values, and it divides the credit among correlated ones.
#'
#' Rows without a label are dropped, with a message. A label that training never
#' saw counts as an error, with a warning.
#'
#' @param object A fit from [adaboost()]. For `autoplot()`, also a result of
#'   these functions.
#' @param data A data frame or matrix of rows to judge. To compare sets of rows,
#'   `boost_errors()` also takes a named list of them.
#' @param truth The labels, as the name of a column or as a vector. `NULL` takes
#'   the formula's response; a fit from `x` and `y` has none.
#' @inheritParams predict.pacbayes_adaboost
#' @return A data frame with these columns:
#'
#' * `boost_errors()`: `round` and `error`, and `data` (the name) for a list.
#' * `boost_margins()`: `row` (its number in `data`), `truth` and `margin`.
#' * `boost_importance()`: `variable` and `importance`, the largest first.
#' @inherit adaboost source
#' @examples
#' train <- iris[seq(1, 150, by = 2), ]
#' test <- iris[seq(2, 150, by = 2), ]
#' fit <- adaboost(Species ~ ., train, rounds = 30, depth = 1)
#' plot(boost_errors(fit, list(train = train, test = test)))
#' plot(boost_margins(fit, test))
#' boost_importance(fit)
#' @export
boost_errors <- function(object, data, truth = NULL,
                         threads = getOption("pacbayes.threads", 2)) {
  object <- upgrade(object, "adaboost")
  check_given(data)
  threads <- check_threads(threads)
  errors_on <- function(data) {
    rows <- labelled_rows(object$blueprint, data, truth)
    wrong <- with_core(cpp_boost_errors(
      fit_trees(object), length(object$blueprint$classes), object$chosen,
      object$weights, boost_calibration(object), rows$predictors, rows$class,
      threads, progress_reporter("Predicting")
    ))[best_rounds(object)]
    data.frame(round = seq_along(wrong), error = wrong / length(rows$class))
  }
  if (!is.list(data) || is.object(data)) {
    return(new_table(errors_on(data), "boost_errors"))
  }
  if (length(data) == 0 || !rlang::is_dictionaryish(data)) {
    stop_argument("data", "a data frame or a named list of them", data)
  }
  errors <- do.call(rbind, unname(lapply(data, errors_on)))
  errors$data <- rep(factor(names(data), names(data)), each = object$rounds)
  new_table(errors, "boost_errors")
}

#' @rdname boost_errors
#' @export
boost_margins <- function(object, data, truth = NULL, rounds = NULL,
                          threads = getOption("pacbayes.threads", 2)) {
  object <- upgrade(object, "adaboost")
  threads <- check_threads(threads)
  rows <- labelled_rows(object$blueprint, data, truth)
  scores <- boost_scores(object, rows$predictors, rounds, threads)
  total <- rowSums(scores)
  is_known <- !is.na(rows$class)
  cells <- cbind(which(is_known), rows$class[is_known])
  own <- replace(numeric(nrow(scores)), is_known, scores[cells])
  scores[cells] <- 0
  margins <- data.frame(
    row = rows$kept %||% seq_along(own), truth = rows$response,
    margin = (own - row_maxima(scores)) / total
  )
  new_table(margins, "boost_margins")
}

#' @rdname boost_errors
#' @export
boost_importance <- function(object, rounds = NULL) {
  object <- upgrade(object, "adaboost")
  posterior <- boost_posterior(object, rounds)
  trees <- fit_trees(object)
  splits <- which(trees$gain > 0 & posterior[trees$tree] > 0)
  tree <- trees$tree[splits]
  gain <- trees$gain[splits]
  share <- posterior[tree] * gain / sum_by(gain, tree, length(posterior))[tree]
  columns <- object$blueprint$columns
  # The trees see each column of a matrix variable by itself.
  variable <- rep(seq_along(columns$name), columns$width)[trees$column[splits]]
  importance <- sum_by(share / sum(share), variable, length(columns$name))
  table <- data.frame(variable = columns$name, importance = importance)
  new_table(table[order(-importance), ], "boost_importance")
}
