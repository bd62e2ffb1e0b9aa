# What an out-of-bag certificate needs to know of a ranger fit.

# Fields of the imported forest. `classes` are as ranger spells them, sorted.
ranger_bag_fields <- function(object, classes) {
  bags <- object[["inbag.counts"]]
  stored <- object[["predictions"]]
  confusion <- object[["confusion.matrix"]]
  list(
    bag = if (length(bags) > 0) function(tree) bags[[tree]],
    stored = if (is.factor(stored)) stored,
    class_counts = if (is.table(confusion)) rowSums(confusion),
    replays = function(scores, right) {
      length(stored) == 0 || replays_ranger(object, classes, scores, right)
    },
    check_fit = function(columns, truth, home) {
      hidden <- check_forest_call(object, ranger_settings(), home)
      check_ranger_fit(object, columns)
      hidden
    }
  )
}

ranger_settings <- function() {
  never <- function(x) FALSE
  list(
    case.weights = watch_weights, sample.fraction = watch_class_sizes,
    inbag = watch(Negate(is.null), "sets the bags by hand"),
    holdout = watch(isTRUE, "holds rows out by their weights"),
    respect.unordered.factors = watch(
      function(x) isTRUE(x) || identical(x, "order"),
      "orders factor levels by the labels of all rows", FALSE
    ),
    regularization.factor = watch(
      function(x) any(x != 1), "lets each tree learn from the earlier ones"
    ),
    class.weights = watch(never, "may have been computed from all the labels"),
    split.select.weights = watch(never, "", FALSE),
    always.split.variables = watch(never, "", FALSE)
  )
}

check_ranger_fit <- function(object, columns) {
  if (inherits(object, "deforest.ranger")) {
    refuse_out_of_bag("`deforest()` may have picked its trees by their errors")
  }
  mode <- object[["importance.mode"]]
  if (rlang::is_string(mode, c("impurity_corrected", "impurity_unbiased"))) {
    refuse_out_of_bag(
      "corrected importance grows trees on shuffled values of all rows"
    )
  }
  if (has_reordered_levels(object$forest$covariate.levels, columns)) {
    refuse_out_of_bag(
      "its factor levels are not in the order that `data` has, as happens with
       `respect.unordered.factors = \"order\"`"
    )
  }
}

has_reordered_levels <- function(stored, columns) {
  if (length(stored) != length(columns)) {
    return(FALSE)
  }
  is_reordered <- function(levels, x) {
    if (is.null(levels) || is.ordered(x)) {
      return(FALSE)
    }
    # Older versions store levels only when they have ordered them.
    ranger_version() < "0.15.0" ||
      is.unsorted(match(levels, levels(as.factor(x))), na.rm = TRUE)
  }
  any(mapply(is_reordered, stored, columns))
}

# ranger breaks ties at random, so its stored class need only be among the top.
replays_ranger <- function(object, classes, scores, right) {
  stored <- object$predictions
  if (is.matrix(stored)) {
    in_order <- if (is.null(object$forest[["levels"]])) {
      order(object$forest$class.values)
    } else {
      classes
    }
    gap <- scores / rowSums(scores) - stored[, in_order, drop = FALSE]
    return(all(abs(gap) < 1e-6, na.rm = TRUE))
  }
  stored <- match_labels(stored, classes)
  top <- row_maxima(scores)
  is_top <- scores[cbind(seq_along(top), stored)] == top
  error <- mean(stored != right, na.rm = TRUE)
  all(is_top[top > 0]) && abs(error - object$prediction.error) < 1e-9
}
