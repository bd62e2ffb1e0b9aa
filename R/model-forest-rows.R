# Whether some rows are the ones that a forest was grown on.

# The trees' out-of-bag errors on the coded rows `x`, as bits for new_votes(),
# or NULL if these are not the training rows in their order. A leaf takes its
# class from the in-bag rows in it, so each leaf must hold one of that class.
# Where the fit has its out-of-bag results, those must come out again too.
replay_bags <- function(forest, voters, x, truth) {
  right <- match_labels(truth, voters$classes)
  if (anyNA(right) || !voters$routes_missing && anyNA(x)) {
    return(NULL)
  }
  errors <- blank_bits(nrow(x), voters$count)
  valid <- errors
  is_supported <- TRUE
  scores <- forest_scores(voters, x, function(j, leaves, labels) {
    is_out <- forest$bag(j) == 0
    is_right <- labels == right
    support <- leaf_support(voters, j, leaves[is_right & !is_out])
    if (any(support == 0, na.rm = TRUE)) is_supported <<- FALSE
    errors[, j] <<- pack_flags(is_out & !is_right)
    valid[, j] <<- pack_flags(is_out)
    is_out
  })
  if (is_supported && isTRUE(quietly(forest$replays(scores, right)))) {
    list(n = nrow(x), errors = errors, valid = valid, unanswered = 0)
  }
}

# For each node of tree `j`, how often it is among those `reached`, or `NA` if
# it is no leaf.
leaf_support <- function(voters, j, reached) {
  is_inner <- voters$trees[[j]]$left != 0
  replace(tabulate(reached, length(is_inner)), is_inner, NA)
}

# The training rows, in any order and among any others, put a row of the right
# class in every leaf. New rows do that only if all the leaves are large. So it
# shows training rows if many rows are also the only such row in some leaf. Of
# the `forest`, any field may be unknown.
holds_training_rows <- function(forest, voters, rows, truth) {
  n <- length(truth)
  if (!is.factor(truth) || n < (forest$rows %||% 0)) {
    return(FALSE)
  }
  x <- forest_matrix(voters, rows, "newdata")
  right <- match_labels(truth, voters$classes)
  found <- survey_leaves(hard_voters(voters), x, right)
  if (is.null(found) || !isTRUE(n == forest$rows)) {
    return(!is.null(found) && found$sole >= min(20, 5 * n / forest$rows))
  }
  counts <- found$counts
  # With as many rows as in training, the stored results can show it too.
  is_replayed <- if (is.null(forest$bag)) {
    repeats_stored_errors(forest$stored, counts, voters$classes, right)
  } else {
    any(counts[cbind(seq_len(n), right)] < voters$count, na.rm = TRUE) &&
      !is.null(replay_bags(forest, voters, x, truth))
  }
  used <- function(counts) sort(as.double(counts[counts > 0]))
  has_counts <- identical(used(forest$class_counts), used(tabulate(truth)))
  is_replayed || found$sole >= if (has_counts) 2 else 8
}

# The trees' vote `counts`, rows by classes, and how many rows are the `sole`
# one of the `right` class in some leaf. NULL as soon as a leaf has no such row.
survey_leaves <- function(voters, x, right) {
  is_sole <- logical(nrow(x))
  callCC(function(give_up) {
    counts <- forest_scores(voters, x, function(j, leaves, labels) {
      hits <- which(labels == right)
      support <- leaf_support(voters, j, leaves[hits])
      if (any(support == 0, na.rm = TRUE)) give_up(NULL)
      is_sole[hits[support[leaves[hits]] == 1]] <<- TRUE
      1
    })
    list(counts = counts, sole = sum(is_sole))
  })
}

# Each `stored` out-of-bag prediction is some tree's vote on its row. For the
# wrong ones, that is unlikely by chance if few rows of the class get such a
# vote. `counts` are the votes, rows by `classes`.
repeats_stored_errors <- function(stored, counts, classes, right) {
  if (length(stored) != length(right) || anyNA(right) || anyNA(counts)) {
    return(FALSE)
  }
  stored <- match_labels(stored, classes)
  has_vote <- counts > 0
  class <- match(right, sort(unique(right)))
  chances <- rowsum(+has_vote, class) / tabulate(class)
  is_voted <- has_vote[cbind(seq_along(stored), stored)]
  all(is_voted, na.rm = TRUE) &&
    prod(chances[cbind(class, stored)][which(stored != right)]) < 1e-3
}
