# Whether some rows are the ones that a forest was grown on.

# The expression for the forest's response in `rows`, or NULL. A fit made by a
# wrapper may not say, but then one column that is no predictor will do.
forest_response <- function(object, rows) {
  arguments <- call_arguments(object)
  formulas <- c(
    list(object[["terms"]]), matched_arguments(arguments, "formula"),
    arguments[!nzchar(names(arguments))]
  )
  for (formula in formulas) {
    if (rlang::is_string(formula)) {
      formula <- tryCatch(str2lang(formula), error = function(error) NULL)
    }
    if (rlang::is_formula(formula, lhs = TRUE)) {
      return(formula[[2]])
    }
  }
  name <- object[["dependent.variable.name"]] %||%
    unlist(matched_arguments(arguments, "dependent.variable.name"))
  if (rlang::is_string(unname(name))) {
    return(as.name(name))
  }
  inputs <- object$forest[["independent.variable.names"]] %||%
    rownames(object[["importance"]])
  spare <- setdiff(colnames(rows), c(inputs, "", NA))
  if (length(spare) == 1) as.name(spare)
}

# The rows of `data` that the forest was grown on, where it omitted some.
training_rows <- function(object, forest, data, call) {
  kept <- seq_len(nrow(data))
  omitted <- object[["na.action"]]
  if (nrow(data) > forest$rows) {
    kept <- if (is.numeric(omitted)) {
      setdiff(kept, omitted)
    } else {
      columns <- forest_columns(forest, data, "data", call)
      which(Reduce(`&`, lapply(columns, stats::complete.cases)))
    }
  }
  if (length(kept) != forest$rows) {
    stop_other_rows(paste(
      "It was grown on", count_of(forest$rows, "row"), "and `data` has",
      paste0(format_count(nrow(data)), ".")
    ), call)
  }
  kept
}

stop_other_rows <- function(reason, call) {
  stop_pacbayes(
    c(
      "{.arg data} must be the rows that the forest was trained on, in the same
       order.",
      x = "{reason}",
      i = "Rows that it has never seen go in {.arg newdata}."
    ),
    class = "pacbayes_other_rows", call = call
  )
}

# A leaf takes its class from the in-bag rows in it, so each leaf must hold one
# of that class. Rows out of place leave small leaves without. Where the fit has
# its out-of-bag results, those must come out again too.
is_training_order <- function(object, forest, voters, leaves, truth) {
  if (anyNA(leaves) || anyNA(truth)) {
    return(FALSE)
  }
  ballots <- leaf_ballots(voters, leaves)
  right <- truth_codes(ballots, truth)
  is_out <- forest$inbag == 0
  support <- leaf_support(voters, leaves[!is_out & ballots$codes == right])
  !anyNA(right) && all(support > 0) && isTRUE(tryCatch(
    if (forest$engine == "randomForest") {
      replays_breiman(object, ballots, is_out, right)
    } else if (is.null(voters$trees$shares)) {
      replays_ranger(object, ballots, is_out, right)
    } else {
      replays_probabilities(object, voters, leaves, is_out)
    },
    error = function(error) FALSE
  ))
}

# How often each leaf of the forest is among the nodes `reached`.
leaf_support <- function(voters, reached) {
  is_leaf <- voters$trees$column == 0
  tabulate(reached, length(is_leaf))[is_leaf]
}

# combine() adds up shares of votes, which no replay gives back.
replays_breiman <- function(object, ballots, is_out, right) {
  counts <- class_counts(ballots, is_out)
  stored <- unclass(object$votes)
  gap <- counts / rowSums(counts) - stored / rowSums(stored)
  all(as.integer(object$y) == right) &&
    (is_combined(object) || all(abs(gap) < 1e-6, na.rm = TRUE))
}

is_combined <- function(object) {
  inherits(object, "randomForest") && is.null(object[["err.rate"]])
}

# ranger breaks ties at random, so its stored class need only be among the top.
replays_ranger <- function(object, ballots, is_out, right) {
  stored <- object$predictions
  if (length(stored) == 0) {
    return(TRUE)
  }
  stored <- if (is.factor(stored)) {
    match_labels(stored, ballots$labels)
  } else {
    match(stored, sort(object$forest$class.values))
  }
  counts <- class_counts(ballots, is_out)
  top <- row_maxima(counts)
  is_top <- counts[cbind(seq_along(top), stored)] == top
  error <- mean(stored != right, na.rm = TRUE)
  all(is_top[top > 0]) && abs(error - object$prediction.error) < 1e-9
}

# One weighted sum of the classes' probabilities stands for them all.
replays_probabilities <- function(object, voters, leaves, is_out) {
  stored <- object$predictions
  if (length(stored) == 0) {
    return(TRUE)
  }
  in_order <- if (is.null(object$forest$levels)) {
    order(object$forest$class.values)
  } else {
    voters$classes
  }
  weights <- sqrt(seq_along(voters$classes))
  scores <- numeric(length(voters$trees$column))
  scores[voters$trees$column == 0] <- voters$trees$shares %*% weights
  replayed <- rowSums(scores[leaves] * is_out) / rowSums(is_out)
  gap <- replayed - stored[, in_order, drop = FALSE] %*% weights
  all(abs(gap) < 1e-6, na.rm = TRUE)
}

# The training rows, in any order and among any others, put a row of the right
# class in every leaf. New rows do so only if all the leaves are large, which
# the number of rows that are a leaf's only support rules out. Fewer will do
# where the class counts are those of training too.
holds_training_rows <- function(object, forest, voters, leaves, truth) {
  if (length(truth) < forest$rows / 2) {
    return(FALSE)
  }
  ballots <- leaf_ballots(voters, leaves)
  is_right <- ballots$codes == truth_codes(ballots, truth)
  is_right[is.na(is_right)] <- FALSE
  support <- tabulate(leaves[is_right], length(voters$trees$column))
  sole <- sum(rowSums(is_right & support[leaves] == 1) > 0)
  support <- support[voters$trees$column == 0]
  if (length(truth) < forest$rows || any(support == 0)) {
    return(sole >= 30 && has_too_few_empty(support))
  }
  if (length(truth) > forest$rows) {
    return(sole >= min(20, 5 * length(truth) / forest$rows))
  }
  is_replayed <- if (is_inbag(forest)) {
    !all(is_right) && is_training_order(object, forest, voters, leaves, truth)
  } else {
    repeats_stored_errors(object, ballots, truth)
  }
  is_replayed || sole >= if (has_class_counts(object, truth)) 2 else 8
}

# New rows fall in leaves as Poisson counts do, so the numbers of leaves with
# one and two of them put a floor under the number with none, by Cauchy-Schwarz.
# Nearly all of the training rows leave far fewer empty.
has_too_few_empty <- function(support) {
  leaves <- as.double(tabulate(support + 1, 3))
  leaves[1] < min(leaves[2], leaves[2]^2 / (2 * leaves[3])) / 5
}

# Each stored out-of-bag prediction is some tree's vote on that row. For the
# wrong ones, that is telling if few rows of the class get such a vote.
repeats_stored_errors <- function(object, ballots, truth) {
  stored <- object[["predictions"]] %||% object[["predicted"]]
  right <- truth_codes(ballots, truth)
  if (!is.factor(stored) || length(stored) != length(truth) || anyNA(right)) {
    return(FALSE)
  }
  stored <- match_labels(stored, ballots$labels)
  has_vote <- class_counts(ballots) > 0
  class <- match(right, sort(unique(right)))
  chances <- rowsum(+has_vote, class) / tabulate(class)
  is_voted <- has_vote[cbind(seq_along(stored), stored)]
  all(is_voted, na.rm = TRUE) &&
    prod(chances[cbind(class, stored)][which(stored != right)]) < 1e-3
}

is_inbag <- function(forest) {
  inbag <- forest$inbag
  size <- c(forest$rows, length(forest$trees$roots))
  is.numeric(inbag) && is.matrix(inbag) && all(dim(inbag) == size) &&
    isTRUE(all(range(inbag) >= 0 & range(inbag) <= forest$rows))
}

has_class_counts <- function(object, truth) {
  confusion <- object[["confusion.matrix"]]
  counts <- if (is.factor(object[["y"]])) {
    tabulate(object$y)
  } else if (is.table(confusion) && is.numeric(confusion)) {
    rowSums(confusion)
  }
  used <- function(counts) sort(as.double(counts[counts > 0]))
  identical(used(counts), used(tabulate(truth)))
}

# Some of the training rows cannot be told for sure, but they do far too well.
warn_below_out_of_bag <- function(object, certificate) {
  rates <- object[["err.rate"]]
  expected <- if (is.matrix(rates)) {
    rates[nrow(rates)]
  } else if (identical(object[["treetype"]], "Classification")) {
    object[["prediction.error"]]
  }
  if (!is_number(expected) || expected < 0 || expected > 1) {
    return(invisible())
  }
  # Out-of-bag rows face only a third of the trees, so allow for half the rate.
  errors <- round(certificate$risk * certificate$n)
  if (stats::pbinom(errors, certificate$n, expected / 2) < 1e-4 &&
    certificate$risk < expected / 5) {
    warn_pacbayes(c(
      "The forest does far better on {.arg newdata} than out of bag.",
      i = "If it was trained on some of these rows, the certificate is false."
    ))
  }
}
