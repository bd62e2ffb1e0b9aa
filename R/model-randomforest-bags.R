# What an out-of-bag certificate needs to know of a randomForest fit.

# Fields of the imported forest.
breiman_bag_fields <- function(object, cutoff) {
  bags <- object[["inbag"]]
  # combine() drops the error rates, and adds up shares of votes that no replay
  # gives back.
  is_combined <- is.null(object[["err.rate"]])
  list(
    bag = if (!is.null(bags)) function(tree) unname(bags[, tree]),
    omitted = object[["na.action"]], labels = object$y,
    stored = object[["predicted"]], class_counts = tabulate(object$y),
    replays = function(scores, right) {
      stored <- unclass(object$votes)
      gap <- scores / rowSums(scores) - stored / rowSums(stored)
      all(as.integer(object$y) == right) &&
        (is_combined || all(abs(gap) < 1e-6, na.rm = TRUE))
    },
    check_fit = function(columns, truth, home) {
      hidden <- check_forest_call(object, breiman_settings(), home)
      check_breiman_fit(object, cutoff, columns)
      check_redrawn_bags(bags, truth)
      c(hidden, if (is_combined) combined_assumption)
    }
  )
}

combined_assumption <- "That holds for every forest that was combined into this
  one, though only the first one's settings are recorded."

breiman_settings <- function() {
  list(
    weights = watch_weights, sampsize = watch_class_sizes,
    strata = watch(Negate(is.null), "draws the bags by strata")
  )
}

check_breiman_fit <- function(object, cutoff, columns) {
  if (!is.null(cutoff)) {
    refuse_out_of_bag("with its `cutoff` it is not a majority vote")
  }
  weights <- object$forest$pid
  if (!is.numeric(weights) || !isTRUE(all(abs(weights - 1) < 1e-9))) {
    refuse_out_of_bag(
      "`classwt` is rescaled by the class frequencies of all rows"
    )
  }
  is_imputed <- any(vapply(columns, anyNA, TRUE)) ||
    "na.roughfix" %in% all.names(call_arguments(object)[["na.action"]])
  if (is_imputed) {
    refuse_out_of_bag("its missing values were imputed from all rows")
  }
}

# randomForest draws a bag again if it holds one class only.
check_redrawn_bags <- function(bags, truth) {
  size <- sum(bags[, 1])
  counts <- tabulate(truth)
  chance <- if (max(bags) > 1) {
    sum((counts / length(truth))^size)
  } else {
    sum(stats::dhyper(size, counts, length(truth) - counts, size))
  }
  if (chance > 0.05) {
    refuse_out_of_bag(
      "its bags often hold one class only, and are then drawn again"
    )
  }
}
