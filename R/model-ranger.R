#' @export
model_adapter.ranger <- function(object, ...) { # nolint
  forest <- object[["forest"]]
  inputs <- forest$independent.variable.names
  is_soft <- object$treetype == "Probability estimation"
  is_classifier <- is_soft || object$treetype == "Classification"
  classes <- if (is_classifier) ranger_classes(forest)
  ask <- function(newdata) ranger_predictions(object, newdata)
  tallied <- object[["confusion.matrix"]]
  import <- function(labels) import_ranger(object, labels)
  adapter_fields(
    class = if (is_classifier && !is_soft) {
      function(newdata) factor(label_text(ask(newdata)), classes)
    },
    prob = if (is_soft) ask, numeric = if (!is_classifier) ask,
    response = ranger_response(object), levels = classes, inputs = inputs,
    find_response = function(rows, home) {
      recorded <- object[["dependent.variable.name"]]
      confirm_response(object, recorded, inputs, rows, home)
    },
    outcomes = if (is.table(tallied)) rep(rownames(tallied), rowSums(tallied)),
    obstacle = if (object$treetype == "Survival") "censored",
    hint = if (is_classifier) ranger_hint else forest_hint,
    fields = forest_fields(if (is_classifier) import, object$num.samples)
  )
}

ranger_hint <- "It gives probabilities if it is fitted with
  `probability = TRUE`."

# ranger overflows the stack as it reads a wide formula.
package_learners$ranger <- function(names, arguments) {
  list(
    response = "factor", is_strict = TRUE,
    by_columns = if (all(c("x", "y") %in% names)) {
      function(formula) list(dependent.variable.name = all.vars(formula)[1])
    }
  )
}

ranger_classes <- function(forest) {
  forest[["levels"]] %||% label_text(sort(as.double(forest$class.values)))
}

# Probabilities come with their columns named and in the order of the classes.
ranger_predictions <- function(object, rows) {
  values <- predict(
    object, rows,
    num.threads = default_threads(), verbose = FALSE
  )$predictions
  if (object$treetype != "Probability estimation") {
    return(values)
  }
  forest <- object$forest
  if (is.null(forest[["levels"]])) {
    colnames(values) <- label_text(forest$class.values)
  }
  values[, intersect(ranger_classes(forest), colnames(values)), drop = FALSE]
}

# Only the call shows the whole response. The field `dependent.variable.name`
# holds just the first variable of one such as `factor(pmax(a, b))`.
ranger_response <- function(object) {
  arguments <- call_arguments(object)
  formulas <- c(
    matched_arguments(arguments, "formula"),
    arguments[!nzchar(names(arguments))]
  )
  name <- unlist(matched_arguments(arguments, "dependent.variable.name"))
  Find(Negate(is.null), lapply(formulas, left_side)) %||%
    if (rlang::is_string(unname(name))) as.name(name)
}

# The trees share their vectors with the fit, so importing copies little.
import_ranger <- function(object, labels) {
  check_has_trees(object, "write.forest")
  forest <- object$forest
  # ranger numbers its classes as they first turn up in the data. Sorting them
  # keeps out-of-bag labels from settling a tie within a leaf.
  values <- sort(forest$class.values)
  own <- forest[["levels"]][values] %||% label_text(values)
  is_logical <- is.null(forest[["levels"]]) &&
    all(labels %in% c("FALSE", "TRUE"))
  classes <- if (is_logical) as.character(as.logical(values)) else own
  inputs <- forest$independent.variable.names
  trees <- vector("list", length(forest$split.varIDs))
  cells <- as.double(object$num.samples) * length(trees)
  each_piece(length(trees), cells, "Reading trees", function(j) {
    trees[[j]] <<- ranger_tree(forest, j, values)
  })
  c(ranger_bag_fields(object, own), list(
    package = "ranger", trees = trees, is_set = !forest$is.ordered,
    values = values, classes = classes,
    levels = forest[["levels"]] %||% classes, inputs = inputs,
    codings = unname(forest$covariate.levels) %||%
      vector("list", length(inputs)),
    rows = as.double(object$num.samples),
    routes_missing = ranger_version() >= "0.17.0", routes_unseen = TRUE,
    own_classes = function(trees, rows) {
      values <- ranger_predictions(some_ranger_trees(object, trees), rows)
      if (is.matrix(values)) values <- likeliest_class(values)
      match_labels(values, own)
    }
  ))
}

ranger_tree <- function(forest, j, values) {
  children <- forest$child.nodeIDs[[j]]
  tree <- list(
    column = forest$split.varIDs[[j]], left = children[[1]],
    right = children[[2]], split = forest$split.values[[j]],
    missing = if (length(children) > 2) children[[3]] else numeric()
  )
  # With `node.stats`, the inner nodes have counts too.
  is_leaf <- tree$left == 0
  counts <- forest[["terminal.class.counts"]][[j]][is_leaf]
  if (forest$treetype == "Probability estimation") {
    shares <- matrix(unlist(counts), sum(is_leaf), byrow = TRUE)
    tree$shares <- shares[, order(forest$class.values), drop = FALSE]
    tree$split[is_leaf] <- values[max.col(tree$shares, "first")]
  }
  tree
}

some_ranger_trees <- function(object, trees) {
  fields <- intersect(names(object$forest), c(
    "child.nodeIDs", "split.varIDs", "split.values", "terminal.class.counts"
  ))
  object$forest[fields] <- lapply(object$forest[fields], `[`, trees)
  object$num.trees <- object$forest$num.trees <- length(trees)
  object
}

ranger_version <- function() package_version(getNamespaceVersion("ranger"))
