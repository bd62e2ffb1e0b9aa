# Another package's forest as voters. The core runs the trees, so a certificate
# predicts without that package, codes labels alike in every batch, and never
# breaks a tie at random. An imported forest is a list of
#
#   trees     for each tree, the vectors of src/votes/imported_tree.h, and in a
#             probability forest the class `shares` of its leaves, in order
#   is_set    for each input, whether it is split by sets of levels
#   values    what a leaf's `split` is for each of the `classes`
#   levels    the response's levels
#   inputs    the predictors' names
#   codings   for each, the levels that its codes stand for, or NULL if unknown
#   rows      the number of training rows
#   routes_missing, routes_unseen   whether such values reach a leaf

# Where the fit does not record how it coded a column of labels, the coding is
# read once from `rows` and then kept.
forest_voters <- function(forest, rows, arg) {
  fields <- c(
    "trees", "is_set", "values", "classes", "inputs", "codings", "rows",
    "routes_missing", "routes_unseen"
  )
  voters <- new_voters("forest", length(forest$trees), forest$levels)
  voters[fields] <- forest[fields]
  columns <- forest_columns(voters, rows, arg)
  is_unknown <- lengths(voters$codings) == 0
  voters$codings[is_unknown] <- lapply(columns[is_unknown], function(x) {
    levels(if (is.character(x)) factor(x) else x)
  })
  is_text <- vapply(columns, is.character, TRUE)
  voters$recoded <- voters$inputs[is_unknown & is_text]
  voters
}

# The forest's columns of `rows`, as a list. Inputs called 1, 2 and so on stand
# for the columns of a matrix that had no names.
forest_columns <- function(forest, rows, arg) {
  inputs <- forest$inputs
  rows <- row_values(check_rows(rows, arg))
  is_numbered <- identical(inputs, as.character(seq_along(inputs))) &&
    !all(inputs %in% colnames(rows))
  spec <- list(inputs = if (!is_numbered) inputs, columns = list(name = inputs))
  unname(as.list(row_frame(select_inputs(rows, spec, arg))))
}

# The numbers that the trees split on, rows by inputs.
forest_matrix <- function(voters, rows, arg) {
  columns <- forest_columns(voters, rows, arg)
  is_coded <- lengths(voters$codings) > 0
  for (j in sort(union(which(is_coded), cpp_special_columns(columns)))) {
    columns[[j]] <- code_column(columns[[j]], j, voters, arg)
  }
  x <- as.double(unlist(columns, use.names = FALSE))
  dim(x) <- c(nrow(rows), length(columns))
  x
}

code_column <- function(x, j, voters, arg) {
  coding <- voters$codings[[j]]
  kind <- column_kind(x)
  is_number <- kind %in% c("numeric", "logical") || all(is.na(x))
  if (kind == "unusable" || NCOL(x) != 1 || (is.null(coding) && !is_number)) {
    expected <- if (is.null(coding)) "numeric" else "labels"
    column <- list(name = voters$inputs[j], kind = expected, unit = "")
    stop_column_kind(x, column, arg)
  }
  if (is.null(coding)) {
    return(as.double(x))
  }
  codes <- match_labels(x, coding)
  unseen <- if (voters$routes_unseen) length(coding) + 1 else NA
  replace(codes, is.na(codes) & !is.na(x), unseen)
}

# Calls `visit(j, leaves, labels)` for each of the `trees`, with the node that
# each row of `x` reaches and the index of that leaf's class. Both are `NA`
# where the forest's own package could not predict. Only one tree's results are
# in memory at a time.
run_trees <- function(voters, x, visit, trees = seq_len(voters$count)) {
  threads <- default_threads()
  unrouted <- if (!voters$routes_missing) which(!stats::complete.cases(x))
  cells <- as.double(nrow(x)) * length(trees)
  with_core(each_piece(length(trees), cells, "Running trees", function(k) {
    tree <- voters$trees[[trees[k]]]
    leaves <- cpp_tree_leaves(tree, voters$is_set, x, threads)
    leaves[unrouted] <- NA
    visit(trees[k], leaves, match(tree$split[leaves], voters$values))
  }))
}

#' @export
cast_ballots.pacbayes_cast_forest <- function(voters, newdata) { # nolint
  x <- forest_matrix(voters, newdata, "newdata")
  codes <- matrix(NA_integer_, nrow(x), voters$count)
  run_trees(voters, x, function(j, leaves, labels) codes[, j] <<- labels)
  new_ballots(codes, voters$classes)
}

has_shares <- function(voters) !is.null(voters$trees[[1]][["shares"]])

# Rows by classes: the sum of the trees' votes, or of their class shares in a
# probability forest. `weigh` is called as run_trees() calls `visit`, and gives
# the tree's weight on each row.
forest_scores <- function(voters, x, weigh = function(...) 1,
                          trees = seq_len(voters$count)) {
  scores <- matrix(0, nrow(x), length(voters$classes))
  offsets <- seq_len(nrow(x)) - as.double(nrow(x))
  run_trees(voters, x, trees = trees, function(j, leaves, labels) {
    weights <- weigh(j, leaves, labels)
    tree <- voters$trees[[j]]
    if (has_shares(voters)) {
      shares <- tree$shares[cumsum(tree$left == 0)[leaves], , drop = FALSE]
      scores[] <<- scores + weights * shares
    } else {
      cells <- offsets + as.double(nrow(x)) * pmax(labels, 1L, na.rm = TRUE)
      scores[cells] <<- scores[cells] + weights * (labels > 0)
    }
  })
  scores
}

# The trees as voters that each name one class.
hard_voters <- function(voters) {
  voters$trees <- lapply(voters$trees, `[[<-`, "shares", NULL)
  voters
}

# The predictor that people deploy. That is the trees' majority vote, unless the
# forest averages probabilities or has a `cutoff`.
forest_predictor <- function(voters, cutoff) {
  if (is.null(cutoff) && !has_shares(voters)) {
    return(vote_predictor(voters))
  }
  new_predictor("forest", voters = voters, cutoff = cutoff)
}

#' @export
run_predictor.pacbayes_run_forest <- function(predictor, newdata) { # nolint
  voters <- predictor$voters
  x <- forest_matrix(voters, newdata, "newdata")
  best <- map_chunks(x, length(voters$classes), "Predicting", function(x, i) {
    scores <- apply_cutoff(forest_scores(voters, x), predictor[["cutoff"]])
    voters$classes[max.col(scores, "first")]
  })
  label_factor(unlist(best), voters$levels, voters[["is_ordered"]])
}

apply_cutoff <- function(scores, cutoff) {
  if (is.null(cutoff)) scores else t(t(scores) / cutoff)
}
