#' Tidy a boosted model
#'
#' @param x A fit from [adaboost()].
#' @param data,newdata A data frame or matrix of rows to predict. Give either
#'   one; the fit does not keep its training rows.
#' @inheritParams predict.pacbayes_adaboost
#' @return A data frame.
#'
#' * `tidy()` has a row for each `round`: the number of its `voter`, that
#'   voter's `weight` and weighted `error`, and how many `leaves` it has. A fit
#'   with validation adds the calibrated `log_loss` of those rows.
#' * `glance()` has one row: `rounds`, the number of different `voters`,
#'   `depth`, `learning_rate`, the number of `classes`, why boosting `stopped`,
#'   and the training rows, `nobs`. A fit with validation adds how many of
#'   them were `validation_rows`, and their `log_loss`.
#' * `augment()` has the rows given, with the predicted class in `.pred_class`
#'   and each class's probability in `.pred_<class>`.
#' @examples
#' fit <- adaboost(Species ~ ., iris, rounds = 5, depth = 2)
#' tidy(fit)
#' glance(fit)
#' augment(fit, iris[c(1, 71, 134), ])
#' @export
tidy.pacbayes_adaboost <- function(x, ...) {
  check_dots(...)
  x <- upgrade(x, "adaboost")
  trees <- fit_trees(x)
  leaves <- tabulate(trees$tree[is.na(trees$column)], count_trees(trees))
  rounds <- data.frame(
    round = seq_along(x$chosen), voter = x$chosen, weight = x$weights,
    error = x$errors, leaves = leaves[x$chosen]
  )
  rounds$log_loss <- x[["validation"]]$log_loss[rounds$round]
  rounds
}

#' @rdname tidy.pacbayes_adaboost
#' @export
glance.pacbayes_adaboost <- function(x, ...) {
  check_dots(...)
  x <- upgrade(x, "adaboost")
  row <- data.frame(
    rounds = x$rounds, voters = length(unique(x$chosen)), depth = x$depth,
    learning_rate = x$learning_rate, classes = length(x$blueprint$classes),
    stopped = x$stopped, nobs = x$n
  )
  row$validation_rows <- x[["validation"]]$n
  row$log_loss <- x[["validation"]]$log_loss[x$rounds]
  row
}

#' @rdname tidy.pacbayes_adaboost
#' @export
augment.pacbayes_adaboost <- function(x, data = NULL, newdata = NULL,
                                      rounds = NULL, ...) {
  check_dots(...)
  x <- upgrade(x, "adaboost")
  if (is.null(data) == is.null(newdata)) {
    stop_pacbayes("Give the rows as either {.arg data} or {.arg newdata}.")
  }
  arg <- if (is.null(data)) "newdata" else "data"
  given <- newdata %||% data
  rows <- check_data(given, arg = arg)
  predictors <- bridge_replay(x$blueprint, given, arg)$predictors
  scores <- boost_scores(x, predictors, rounds, default_threads())
  probabilities <- boost_probabilities(x, scores, rounds)
  colnames(probabilities) <- pred_names(colnames(scores))
  added <- data.frame(
    .pred_class = top_class(scores, x$blueprint), probabilities,
    check.names = FALSE
  )
  kept <- as.list(rows)[!names(rows) %in% names(added)]
  result <- new_data_frame(c(kept, added), nrow(rows))
  if (is.data.frame(given)) row.names(result) <- attr(given, "row.names")
  result
}
