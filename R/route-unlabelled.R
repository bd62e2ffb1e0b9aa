#' Tighten a certificate with unlabelled rows
#'
#' Rows without labels show how often voters disagree. Given as `unlabelled`,
#' they about halve the out-of-bag certificate of a forest, tighten that of
#' [cross_vote()], and certify the learner that `cross_vote(refit = TRUE)`
#' fitted to all the labelled rows.
#'
#' | call | certifies |
#' |---|---|
#' | `certify(forest, data = , unlabelled = )` | the same vote as without |
#' | `certify(crossed, unlabelled = )` | the vote of the folds' models |
#' | `certify(crossed, unlabelled = , target = "refit")` | the refit |
#'
#' The [metric()] is the error or the accuracy. A column of labels among the
#' rows is ignored; if you have labels, `newdata` is tighter.
#'
#' @section The bound:
#' Let \eqn{G} be the true error of a voter drawn by its weight, and \eqn{f} any
#' predictor. On a row, a share `own` of the voters gives the label of \eqn{f},
#' and `other` is the largest share for another label. They are wrong on
#' `1 - own` if \eqn{f} is right, and on at least `1 - other` if it is not. So
#' for any \eqn{c \ge 0}{c >= 0}, the error of \eqn{f} is at most \eqn{c G} plus
#' the mean of
#'
#' ```
#' max(0, 1 - c * (own - other)) - c * (1 - own)
#' ```
#'
#' That needs no label, and gets [bound_mean()] on the unlabelled rows. \eqn{G}
#' is bounded as in [certify_votes], at half of `delta`. For the folds \eqn{c}
#' is 1. For a forest, the values 1, 1.5, 2, 3 and 4 share two fifths of
#' `delta`, and a tenth goes to the tandem and Cantelli bounds. The vote's usual
#' bounds remain candidates, so a few unlabelled rows do little harm.
#'
#' The certificate's `n_unlabelled` counts those rows, or their groups.
#'
#' @section Which rows will do:
#' They must be independent draws from the same population as the labelled rows,
#' and have had no part in making any model. Cases that were left unlabelled for
#' a reason, such as being easy, hard or recent, will not do: each can make the
#' bound too small. A forest refuses rows on which its trees clearly disagree
#' more, or less, than out of bag. The folds have no such check.
#'
#' This bound counts a row as an error if the model, or every voter, has no
#' prediction for it. For a forest, it also does so if the row has a label that
#' training lacked, or a missing value where training had none. A message gives
#' their number. The vote's other bounds do not see these rows, and remain about
#' cases like the labelled ones. If a forest left out incomplete training rows,
#' incomplete unlabelled ones are left out too.
#'
#' Training rows are refused as they are in `newdata`, but by their predictors
#' alone. For `cross_vote()`, give `data` to compare every row, and not only a
#' sample of 512. If its folds were drawn by `groups`, the unlabelled rows must
#' be other groups, named in the same column or by `groups`.
#'
#' @inheritSection certify Assumptions
#' @name certify_unlabelled
#' @examples
#' set.seed(1)
#' rows <- sample(nrow(mushroom), 4000)
#' train <- mushroom[rows, ]
#' waiting <- mushroom[-rows, names(mushroom) != "class"]
#' crossed <- cross_vote(class ~ ., train, rounds = 10, refit = TRUE)
#' certify(crossed, data = train, unlabelled = waiting, target = "refit")
NULL

# NULL, or the request's `unlabelled` rows after every check, as the engine gets
# them. That is what vote-unlabelled.R needs but for the voters, with their
# `overlap` with the training rows, their `assumptions`, and whether each row
# `is_complete` before any preprocessing.
read_unlabelled <- function(adapter, request) {
  rows <- request$unlabelled
  if (is.null(rows)) {
    return(NULL)
  }
  reason <- if (!request$metrics[[1]]$type %in% c("error", "accuracy")) {
    "Without labels, rows bound only a classifier's error or accuracy."
  } else if (!request$target %in% c("model", "refit")) {
    "They help a vote or a refit. A single voter's bound needs none."
  }
  if (!is.null(reason)) refuse_arguments(request, "unlabelled", reason)
  truth <- if (rlang::is_string(request$truth)) request$truth
  hidden <- setdiff(c(truth, variable_names(adapter$response)), adapter$inputs)
  is_hidden <- colnames(rows) %in% hidden
  if (any(is_hidden)) rows <- rows[, !is_hidden, drop = FALSE]
  lost <- if (isTRUE(adapter$is_own)) setdiff(adapter$inputs, colnames(rows))
  if (length(lost) > 0) stop_lost_columns(lost, colnames(rows), "unlabelled")
  groups <- unlabelled_groups(adapter$seen$groups, rows, request)
  overlap <- check_new_rows(
    request_seen(adapter, request),
    list(rows = rows, groups = groups), "unlabelled"
  )
  if (!overlap$is_compared && is.null(request$data)) {
    stop_pacbayes(
      "{.arg data} is needed to check {.arg unlabelled}, as this object was
       saved without a record of its predictors alone."
    )
  }
  if (is.null(groups)) {
    # No model has learned these rows, so their twins matter less.
    hint <- "Give one row of each case in {.arg unlabelled}."
    check_repeats(input_columns(rows, adapter$inputs), NULL, hint, most = 0.5)
  }
  list(
    rows = engine_rows(adapter, rows), groups = groups, factors = 1,
    is_complete = is_complete_row(rows, adapter$inputs), overlap = overlap,
    assumptions = c(unlabelled_assumption, overlap$assumption)
  )
}

# Folds of groups bound the error on a random row of a new group, so the
# unlabelled rows must be weighed in the same way.
unlabelled_groups <- function(known, rows, request) {
  if (is.null(known)) {
    return(NULL)
  }
  groups <- request$groups %||% if (is_column_name(known$name, rows)) known$name
  if (is.null(groups)) {
    stop_pacbayes(c(
      "The training rows came in groups, so those of {.arg unlabelled} need
       theirs.",
      i = "Give {.arg groups}: a column's name, or a value for each row."
    ))
  }
  groups <- read_groups(groups, rows)
  warn_few_groups(groups)
  groups
}

unlabelled_assumption <- "The unlabelled rows are independent draws from the
  same population, and had no part in making any model."
