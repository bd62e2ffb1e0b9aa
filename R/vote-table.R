#' Tally the errors of any classifiers
#'
#' Records which voter was wrong on which row, and where each may be judged, in
#' one bit apiece. [certify()] turns that into a bound on their majority vote,
#' or on the best of them.
#'
#' @details
#' Predictions are matched to `truth` by label, never by a factor's codes. An
#' `NA` prediction is an error made. Rows without a `truth` are dropped, and one
#' that no voter ever gives counts against sensitivity and specificity too. With
#' errors \eqn{e} and the mask \eqn{v}, the voters \eqn{j} and \eqn{k} have the
#' joint error rate
#' \deqn{\frac{\sum_i v_{ij} v_{ik} e_{ij} e_{ik}}{\sum_i v_{ij} v_{ik}},}{
#'   sum(v[, j] * v[, k] * e[, j] * e[, k]) / sum(v[, j] * v[, k]),}
#' which for \eqn{j = k} is a voter's own.
#'
#' A voter may be judged only on rows that had no part in making it. Without
#' `valid`, you state that this holds everywhere. With `groups`, `valid` must
#' treat all the rows of a group alike, so draw bags or folds by whole groups.
#'
#' `rbind()` joins the tallies of disjoint sets of rows for the same voters, so
#' the predictions never need to be in memory at once. Equal `groups` values in
#' different shards are one group. A shard that is given twice is refused.
#'
#' @param predictions A matrix or data frame of labels (factors, strings,
#'   logicals or whole numbers), rows by voters.
#' @param truth A vector with the true label of each row.
#' @param valid `NULL`, or a logical matrix shaped like `predictions` that is
#'   `TRUE` where the voter has never seen the row. It must have been decided
#'   without looking at the data, as random bags and folds are.
#' @param groups `NULL`, or a vector with each row's group, for clustered rows.
#' @param threads A whole number of threads.
#' @param x A result of `votes()`.
#' @param ... For `rbind()`, results of `votes()`. Otherwise empty.
#' @param deparse.level Ignored.
#' @return A list of class `pacbayes_votes`, with the numbers of rows `n` and of
#'   `voters`. `tidy()` gives a data frame with each voter's number of valid
#'   rows or groups `n` and its error rate `risk`.
#' @references `r cite_sources("germain2015", "zantedeschi2021", "biggs2022")`
#' @seealso [certify_training] for the bounds.
#' @examples
#' set.seed(1)
#' truth <- sample(c("cat", "dog"), 1000, replace = TRUE)
#' guess <- function() ifelse(runif(1000) < 0.8, truth, sample(truth))
#' predictions <- replicate(5, guess())
#' tallied <- votes(predictions, truth)
#' tidy(tallied)
#' certify(tallied)
#'
#' rbind(
#'   votes(predictions[1:400, ], truth[1:400]),
#'   votes(predictions[401:1000, ], truth[401:1000])
#' )
#' @export
votes <- function(predictions, truth, valid = NULL, groups = NULL,
                  threads = getOption("pacbayes.threads", 2)) {
  threads <- check_threads(threads)
  ballots <- as_ballots(predictions)
  size <- dim(ballots$codes)
  check_has_rows(ballots$codes, "predictions")
  check_given(truth)
  truth <- column_or_vector(truth, NULL, size[1], "truth")
  truth <- read_truth(truth, NULL, ballots$codes, NULL, "class", "truth")
  valid <- check_mask(valid, size)
  groups <- read_groups(groups, NULL, size[1])
  judged <- judged_rows(ballots$codes, truth, groups, "truth")
  ballots$codes <- judged$rows
  if (judged$dropped > 0) valid <- valid[judged$kept, , drop = FALSE]
  ballots$labels <- respell(ballots$labels, levels(truth))
  unknown_outcomes(judged, NULL, ballots$labels)
  bits <- tally_ballots(ballots, judged$truth, valid, threads)
  tallied <- new_votes(bits, judged$truth, judged$groups, judged$dropped)
  replace(tallied, "labels", list(sort_labels(ballots$labels)))
}

check_mask <- function(valid, size) {
  if (is.null(valid)) {
    return(NULL)
  }
  if (is.data.frame(valid)) valid <- as.matrix(valid)
  if (is.logical(valid) && length(dim(valid)) < 2) valid <- as.matrix(valid)
  if (!is.logical(valid) || !identical(dim(valid), size)) {
    stop_argument(
      "valid", paste("a", size[1], "x", size[2], "logical matrix"), valid,
      "From in-bag counts, use `valid = counts == 0`."
    )
  }
  valid
}

#' @rdname votes
#' @export
rbind.pacbayes_votes <- function(..., deparse.level = 1) { # nolint
  shards <- unname(without_nulls(list(...)))
  shards <- lapply(shards, upgrade, "votes", "...")
  for (shard in shards) check_same_voters(shard, shards[[1]])
  field <- function(name) lapply(shards, `[[`, name)
  check_other_shards(field("errors"))
  levels <- unique(unlist(field("levels")))
  truth <- unlist(lapply(shards, function(x) as.character(true_labels(x))))
  joined <- new_votes(
    join_shards(shards), label_factor(truth, levels, shards[[1]]$is_ordered),
    unlist(field("groups")), sum(unlist(field("dropped")))
  )
  labels <- lapply(shards, function(x) x[["labels"]] %||% x$levels)
  replace(joined, "labels", list(sort_labels(unique(unlist(labels)))))
}

# The order matters as well as the names, since it settles tied votes.
check_same_voters <- function(shard, first) {
  is_same <- shard$voters == first$voters &&
    identical(shard[["voter_names"]], first[["voter_names"]])
  if (!is_same) {
    stop_pacbayes("Every shard must have the same voters, in the same order.")
  }
  if (is.null(shard[["groups"]]) != is.null(first[["groups"]])) {
    stop_pacbayes("Either all shards have {.arg groups}, or none.")
  }
}

# Refuses equal shards, except those with so few errors that they can be equal
# by chance.
check_other_shards <- function(errors) {
  is_telling <- function(bits) sum(bits != 0 & bits != 255) >= 16
  if (any(vapply(errors[duplicated(errors)], is_telling, TRUE))) {
    stop_pacbayes(c(
      "Two shards have the very same errors, so their rows would count twice.",
      i = "Give each shard once."
    ), class = "pacbayes_repeated_rows")
  }
}

#' @rdname votes
#' @export
tidy.pacbayes_votes <- function(x, ...) {
  check_dots(...)
  x <- upgrade(x, "votes")
  tally <- new_tally(x)
  data.frame(
    voter = x[["voter_names"]] %||% as.character(seq_len(x$voters)),
    n = tally$counts, risk = ifelse(tally$counts > 0, tally$risks, NA_real_)
  )
}

#' @rdname votes
#' @export
print.pacbayes_votes <- function(x, ...) {
  x <- upgrade(x, "votes")
  tally <- new_tally(x)
  span <- function(values) paste(unique(values), collapse = " to ")
  risks <- tally$risks[tally$counts > 0]
  writeLines(c(
    paste0(
      "Votes of ", count_of(x$voters, "voter"), " on ", count_of(x$n, "row"),
      if (tally$unit == "group") paste(" in", count_of(tally$units, "group"))
    ),
    say("Valid {tally$unit}s per voter:
         {span(format_count(range(tally$counts)))}"),
    if (length(risks) > 0) {
      paste(
        "Error per voter:", span(paste0(signif(100 * range(risks), 3), "%"))
      )
    }
  ))
  invisible(x)
}
