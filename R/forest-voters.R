# An imported forest as voters. Where the fit does not record how it coded a
# column of labels, the coding is read once from `rows` and then kept.
forest_voters <- function(forest, rows, arg, call) {
  voters <- new_voters(
    "forest", length(forest$trees$roots), forest$levels,
    trees = forest$trees, classes = forest$classes, inputs = forest$inputs,
    codings = forest$codings, routes_missing = forest$routes_missing,
    routes_unseen = forest$routes_unseen
  )
  check_forest_voters(voters, call)
  columns <- forest_columns(voters, rows, arg, call)
  is_unknown <- lengths(voters$codings) == 0
  voters$codings[is_unknown] <- lapply(columns[is_unknown], function(x) {
    levels(if (is.character(x)) factor(x) else x)
  })
  is_text <- vapply(columns, is.character, TRUE)
  voters$recoded <- voters$inputs[is_unknown & is_text]
  voters
}

check_forest_voters <- function(voters, call) {
  trees <- voters[["trees"]]
  is_sound <- is.list(trees) && all(
    is.character(voters[["inputs"]]), is.list(voters[["codings"]]),
    length(voters[["inputs"]]) == length(voters[["codings"]]),
    length(voters[["inputs"]]) > 0, length(trees[["roots"]]) > 0,
    is.character(voters[["classes"]]), is.integer(trees[["label"]]),
    length(trees[["label"]]) == length(trees[["column"]]),
    rlang::is_bool(voters[["routes_missing"]]),
    rlang::is_bool(voters[["routes_unseen"]])
  ) && all(
    trees[["label"]] %in% c(NA, seq_along(voters$classes)),
    vapply(voters$codings, function(x) is.null(x) || is.character(x), TRUE)
  )
  if (!is_sound) stop_damaged("forest", call = call)
}

# The forest's columns of `rows`, as a list. randomForest numbers the columns of
# a matrix that has no names.
forest_columns <- function(forest, rows, arg, call) {
  inputs <- forest$inputs
  rows <- check_data(rows, TRUE, arg, call)
  is_numbered <- identical(inputs, as.character(seq_along(inputs))) &&
    !all(inputs %in% colnames(rows))
  spec <- list(inputs = if (!is_numbered) inputs, columns = list(name = inputs))
  unname(as.list(check_data(select_inputs(rows, spec, arg, call))))
}

# The numbers that the trees split on, rows by inputs.
forest_matrix <- function(voters, rows, arg, call) {
  columns <- forest_columns(voters, rows, arg, call)
  coded <- lapply(seq_along(columns), function(j) {
    x <- columns[[j]]
    coding <- voters$codings[[j]]
    kind <- column_kind(x)
    is_number <- kind %in% c("numeric", "logical") || all(is.na(x))
    if (kind == "unusable" || NCOL(x) != 1 || (is.null(coding) && !is_number)) {
      expected <- if (is.null(coding)) "numeric" else "labels"
      column <- list(name = voters$inputs[j], kind = expected, unit = "")
      stop_column_kind(x, column, arg, call)
    }
    if (is.null(coding)) {
      return(as.double(x))
    }
    codes <- match_labels(x, coding)
    if (voters$routes_unseen) {
      codes[is.na(codes) & !is.na(x)] <- length(coding) + 1
    }
    codes
  })
  matrix(as.double(unlist(coded)), ncol = length(coded))
}

# The node that each row of `x` reaches in each tree, or `NA` where the forest's
# own package could not predict.
forest_leaves <- function(voters, x, call) {
  check_limit(
    as.double(nrow(x)) * length(voters$trees$roots), "cells", "data", call
  )
  progress <- progress_reporter("Running trees")
  leaves <- with_context(
    with_core(
      cpp_forest_leaves(voters$trees, x, default_threads(call), progress), call
    ),
    "The forest's trees are damaged.", call
  )
  if (!voters$routes_missing && anyNA(x)) leaves[rowSums(is.na(x)) > 0, ] <- NA
  leaves
}

leaf_ballots <- function(voters, leaves) {
  codes <- voters$trees$label[leaves]
  dim(codes) <- dim(leaves)
  new_ballots(codes, voters$classes)
}

#' @export
cast_ballots.pacbayes_cast_forest <- function(voters, newdata, call) { # nolint
  check_forest_voters(voters, call)
  x <- forest_matrix(voters, newdata, "newdata", call)
  leaf_ballots(voters, forest_leaves(voters, x, call))
}

# How many of the trees in `is_counted` vote for each class: rows by classes.
class_counts <- function(ballots, is_counted = TRUE) {
  rows <- nrow(ballots$codes)
  classes <- length(ballots$labels)
  cells <- (ballots$codes - 1L) * rows + seq_len(rows)
  matrix(tabulate(cells[is_counted], rows * classes), rows, classes)
}

# The predictor that people deploy. That is the trees' majority vote, unless the
# forest averages probabilities or has a cutoff.
forest_predictor <- function(forest, voters) {
  if (is.null(forest$cutoff) && is.null(voters$trees$shares)) {
    return(vote_predictor(voters))
  }
  new_predictor("forest", voters = voters, cutoff = forest$cutoff)
}

#' @export
run_predictor.pacbayes_run_forest <- function(predictor, newdata, call) { # nolint
  voters <- predictor[["voters"]]
  if (!is.list(voters)) stop_damaged("predictor", call = call)
  check_forest_voters(voters, call)
  x <- forest_matrix(voters, newdata, "newdata", call)
  leaves <- forest_leaves(voters, x, call)
  with_context(
    {
      best <- max.col(forest_scores(voters, leaves, predictor$cutoff), "first")
      best[is.na(leaves[, 1])] <- NA
      label_factor(voters$classes[best], voters$levels)
    },
    "The certified forest is damaged.",
    call
  )
}

forest_scores <- function(voters, leaves, cutoff) {
  if (!is.null(cutoff)) {
    return(t(t(class_counts(leaf_ballots(voters, leaves))) / cutoff))
  }
  share_rows <- cumsum(voters$trees$column == 0)
  total <- 0
  for (tree in seq_len(ncol(leaves))) {
    total <- total +
      voters$trees$shares[share_rows[leaves[, tree]], , drop = FALSE]
  }
  total
}
