# Reads ranger's and randomForest's fits into one form. The trees are copied and
# run by the core, so that a certificate predicts without either package, codes
# labels alike in every batch, and never breaks a tie at random.
#
#   engine    the package's name
#   trees     a table of nodes: see src/votes/forest.h, plus each leaf's `label`
#             (an index into `classes`) and, for a probability forest, `shares`
#   inputs    the predictors' names
#   codings   for each, the levels that its codes stand for, or NULL if unknown
#   rows      the number of training rows
#   inbag     rows by trees, or NULL if not kept
#   routes_missing, routes_unseen   whether such values reach a leaf

# `labels` are labels that the response is known to have.
import_forest <- function(object, labels, call) {
  check_forest(object, call)
  is_ranger <- inherits(object, "ranger")
  engine <- if (is_ranger) "ranger" else "randomForest"
  forest <- with_context(
    if (is_ranger) import_ranger(object, labels) else import_breiman(object),
    paste0("The ", engine, " fit is damaged."), call
  )
  if (!is_number(forest$rows)) stop_damaged("number of rows", call = call)
  c(forest, list(engine = engine))
}

check_forest <- function(object, call, any_type = FALSE) {
  is_ranger <- inherits(object, "ranger")
  if (!is.list(object)) stop_damaged("forest", call = call)
  type <- object[[if (is_ranger) "treetype" else "type"]]
  kinds <- c("Classification", "Probability estimation", "classification")
  if (!any_type && !rlang::is_string(type, kinds)) {
    stop_pacbayes(
      c(
        "Only forests that classify can be certified, and this one's type is
         {describe(type)}.",
        i = "Make the response a factor. For regression, see `bayes_lm()`."
      ),
      call = call
    )
  }
  if (!is.list(object[["forest"]])) {
    keep <- if (is_ranger) "write.forest" else "keep.forest"
    hint <- paste0("Fit it with `", keep, " = TRUE`.")
    stop_pacbayes(c("The forest kept no trees.", i = hint), call = call)
  }
}

import_ranger <- function(object, labels) {
  forest <- object$forest
  inputs <- forest$independent.variable.names
  sizes <- lengths(forest$split.varIDs)
  roots <- cumsum(c(1L, sizes))[seq_along(sizes)]
  # Node numbers start at 0 in each tree, and 0 also means no child.
  child <- function(side) unlist(lapply(forest$child.nodeIDs, `[[`, side))
  in_table <- function(ids) as.integer(ids + rep(roots, sizes))
  left <- child(1)
  missing <- if (length(forest$child.nodeIDs[[1]]) > 2) child(3)
  if (length(missing) != length(left)) missing <- left
  is_leaf <- left == 0
  trees <- list(
    roots = roots,
    column = as.integer((unlist(forest$split.varIDs) + 1) * !is_leaf),
    left = in_table(left), right = in_table(child(2)),
    missing = in_table(ifelse(missing > 0, missing, left)),
    split = unlist(forest$split.values), is_set = !forest$is.ordered
  )
  values <- sort(forest$class.values)
  classes <- forest$levels[values] %||% label_text(values)
  if (is.null(forest$levels) && all(labels %in% c("FALSE", "TRUE"))) {
    classes <- as.character(as.logical(values))
  }
  list(
    trees = c(trees, ranger_leaves(forest, trees$split, is_leaf)),
    classes = classes, levels = forest$levels %||% classes, inputs = inputs,
    codings = unname(forest$covariate.levels) %||%
      vector("list", length(inputs)),
    rows = as.double(object$num.samples[[1]]),
    inbag = if (length(object$inbag.counts) > 0) {
      do.call(cbind, object$inbag.counts)
    },
    routes_missing = ranger_version() >= "0.17.0", routes_unseen = TRUE
  )
}

# ranger numbers its classes as they first turn up in the data. Sorting them
# keeps out-of-bag labels from settling a tie within a leaf.
ranger_leaves <- function(forest, split, is_leaf) {
  label <- rep(NA_integer_, length(split))
  if (is.null(forest$terminal.class.counts)) {
    label[is_leaf] <- match(split[is_leaf], sort(forest$class.values))
    return(list(label = label))
  }
  shares <- matrix(
    unlist(forest$terminal.class.counts), sum(is_leaf),
    byrow = TRUE
  )[, order(forest$class.values), drop = FALSE]
  label[is_leaf] <- max.col(shares, "first")
  list(label = label, shares = shares)
}

ranger_version <- function() {
  if (isNamespaceLoaded("ranger")) {
    return(package_version(getNamespaceVersion("ranger")))
  }
  tryCatch(utils::packageVersion("ranger"), error = function(error) {
    package_version("0.0")
  })
}

import_breiman <- function(object) {
  forest <- object$forest
  sizes <- as.integer(forest$ndbigtree)
  stopifnot(sizes >= 1, sizes <= nrow(forest$nodestatus))
  roots <- cumsum(c(1L, sizes))[seq_along(sizes)]
  at <- cbind(sequence(sizes), rep(seq_along(sizes), sizes))
  child <- function(side) {
    in_tree <- forest$treemap[cbind(at[, 1], side, at[, 2])]
    as.integer(in_tree + roots[at[, 2]] - 1)
  }
  is_leaf <- forest$nodestatus[at] == -1
  column <- as.integer(forest$bestvar[at] * !is_leaf)
  is_set <- unname(forest$ncat > 1)
  # Its bit masks name the levels that go left.
  is_swapped <- c(FALSE, is_set)[column + 1]
  left <- child(1 + is_swapped)
  list(
    trees = list(
      roots = roots, column = column, left = left,
      right = child(2 - is_swapped), missing = left,
      split = forest$xbestsplit[at], is_set = is_set,
      label = as.integer(ifelse(is_leaf, forest$nodepred[at], NA))
    ),
    classes = as.character(object$classes),
    levels = as.character(object$classes), inputs = rownames(object$importance),
    codings = lapply(
      unname(forest$xlevels), function(x) if (is.character(x)) x
    ),
    rows = as.double(length(object$y)), inbag = unname(object[["inbag"]]),
    cutoff = if (diff(range(forest$cutoff)) > 0) as.double(forest$cutoff),
    routes_missing = FALSE, routes_unseen = FALSE
  )
}
