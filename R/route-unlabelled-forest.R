# Unlabelled rows for a forest. Its factors exceed 1, so a row on which the
# trees are split or silent lowers the bound, on the ground that the Gibbs risk
# has paid for such rows. They must therefore be like the rows behind that risk.

# The unlabelled rows `help` for the `forest`, whose `voters` were judged on the
# coded training rows `x`. It gains `is_uncovered` for the rows of a kind that
# those lack. If the forest `dropped` incomplete rows, such rows go here too.
forest_help <- function(help, forest, voters, x, dropped) {
  columns <- forest_columns(forest, help$rows, "unlabelled")
  is_gappy <- !Reduce(`&`, lapply(columns, stats::complete.cases)) & !anyNA(x)
  is_unseen <- Reduce(`|`, Map(function(values, coding, j) {
    if (is.null(coding)) {
      return(FALSE)
    }
    seen <- coding[tabulate(x[, j], length(coding)) > 0]
    !is.na(values) & is.na(match_labels(values, seen))
  }, columns, voters$codings, seq_along(columns)))
  help$factors <- c(1, 1.5, 2, 3, 4)
  help$is_uncovered <- is_gappy | is_unseen
  is_covered <- !help$is_uncovered
  new <- forest_matrix(voters, help$rows, "unlabelled")
  check_like_rows(forest, voters, x, new[is_covered, , drop = FALSE])
  is_dropped <- dropped > 0 & is_gappy & !help$is_complete
  if (any(is_dropped) && !all(is_dropped)) {
    inform_pacbayes(
      "Dropped {sum(is_dropped)} incomplete row{?s} of {.arg unlabelled}, as the
       forest did in training."
    )
    help$rows <- slice_rows(help$rows, which(!is_dropped))
    help$is_uncovered <- help$is_uncovered[!is_dropped]
  }
  help
}

# Two trees disagree as often on a `new` row as on one that is out of both their
# bags. Refuses rows that clearly show otherwise, which costs no delta.
check_like_rows <- function(forest, voters, x, new) {
  disagreement <- function(x, weigh) {
    some <- spaced_rows(nrow(x), 2e4)
    counts <- forest_scores(
      hard_voters(voters), x[some, , drop = FALSE],
      function(j, ...) weigh(j, some)
    )
    pairs <- rowSums(counts) * (rowSums(counts) - 1)
    (1 - rowSums(counts * (counts - 1)) / pairs)[pairs > 0]
  }
  own <- disagreement(x, function(j, some) forest$bag(j)[some] == 0)
  other <- if (nrow(new) > 0) disagreement(new, function(j, some) 1)
  is_below <- function(a, b) {
    ratio_limit(a, 1, 1e-3) + ratio_limit(1 - b, 1, 1e-3) < 1
  }
  has_both <- length(own) > 0 && length(other) > 0
  if (has_both && (is_below(own, other) || is_below(other, own))) {
    stop_unlike_rows(say(
      "Two trees disagree on {format_estimate(mean(other), 'percent')} of them,
       and on {format_estimate(mean(own), 'percent')} of the out-of-bag rows."
    ))
  }
}
