# Out-of-bag rows are valid only if the bags ignored the data, and nothing
# learned from all the rows shaped a tree. Neither package records all of its
# settings, so they are read from the call, the fit and the bags themselves.

# For each watched setting: whether a value breaks the rule, and why. Where
# `is_strict`, a computed value is taken to break it; the rest can be computed
# innocently, or are also judged from the fit.
watch <- function(breaks, reason, is_strict = TRUE) {
  list(breaks = breaks, reason = reason, is_strict = is_strict)
}

watched_settings <- local({
  is_given <- function(x) !is.null(x)
  is_several <- function(x) length(x) > 1
  never <- function(x) FALSE
  weights <- watch(
    function(x) length(unique(x)) > 1, "draws the bags by case weights"
  )
  by_class <- watch(is_several, "draws the bags class by class", FALSE)
  list(
    ranger = list(
      case.weights = weights, sample.fraction = by_class,
      inbag = watch(is_given, "sets the bags by hand"),
      holdout = watch(isTRUE, "holds rows out by their weights"),
      respect.unordered.factors = watch(
        function(x) isTRUE(x) || identical(x, "order"),
        "orders factor levels by the labels of all rows", FALSE
      ),
      regularization.factor = watch(
        function(x) any(x != 1), "lets each tree learn from the earlier ones"
      ),
      class.weights = watch(
        never, "may have been computed from all the labels"
      ),
      split.select.weights = watch(never, "", FALSE),
      always.split.variables = watch(never, "", FALSE)
    ),
    randomForest = list(
      weights = weights, sampsize = by_class,
      strata = watch(is_given, "draws the bags by strata")
    )
  )
})

refuse_out_of_bag <- function(reason, call) {
  stop_pacbayes(
    c(
      "This forest has no out-of-bag certificate: {reason}.",
      i = "Use `certify(fit, newdata = )` on rows it has never seen, or
           `cross_vote()`."
    ),
    class = "pacbayes_no_out_of_bag", call = call
  )
}

# The arguments of a stored call, without the quosures that some wrappers pass.
call_arguments <- function(object) {
  stored <- object[["call"]]
  arguments <- if (is.call(stored)) as.list(stored)[-1] else list()
  arguments <- lapply(arguments, function(x) {
    if (rlang::is_quosure(x)) rlang::quo_squash(x) else x
  })
  stats::setNames(arguments, rlang::names2(arguments))
}

# Those of `arguments` that R would match to `name`, in full or in part.
matched_arguments <- function(arguments, name) {
  given <- names(arguments)
  arguments[nzchar(given) & startsWith(name, given)]
}

# Refuses settings that break the rule, and returns the names of those that the
# call hides. `home` is where the user's variables are.
check_forest_call <- function(object, engine, home, call) {
  arguments <- call_arguments(object)
  watched <- watched_settings[[engine]]
  hidden <- character()
  for (name in names(watched)) {
    given <- matched_arguments(arguments, name)
    if (length(given) == 0) next
    verdict <- judge_setting(given[[1]], watched[[name]], home)
    if (verdict == "breaks") {
      refuse_out_of_bag(paste0("`", name, "` ", watched[[name]]$reason), call)
    }
    if (verdict == "hidden") hidden <- c(hidden, name)
  }
  has_dots <- any(vapply(arguments, identical, TRUE, quote(...)))
  if (has_dots || length(arguments) == 0) names(watched) else hidden
}

# A variable may have changed since the fit, or belong to a wrapper, so its
# value now can condemn a forest but never clear it.
judge_setting <- function(expr, setting, home) {
  breaks <- function(home) {
    tryCatch(
      isTRUE(setting$breaks(eval(expr, home))), error = function(e) FALSE
    )
  }
  plain <- c("c", "rep", "(", "-", "+", "*", "/", ":", "T", "F")
  if (!is.language(expr) || all(all.names(expr) %in% plain)) {
    return(if (breaks(baseenv())) "breaks" else "fine")
  }
  if (is.name(expr)) {
    is_dot <- startsWith(as.character(expr), "..")
    return(if (!is_dot && breaks(home)) "breaks" else "hidden")
  }
  if (setting$is_strict) "breaks" else "hidden"
}

# `rows` and `truth` are the training rows, as far as is known yet.
check_forest_fit <- function(object, forest, rows, truth, call) {
  if (length(truth) != forest$rows || anyNA(truth)) {
    stop_other_rows("Some of the labels are missing.", call)
  }
  columns <- forest_columns(forest, rows, "data", call)
  if (forest$engine == "ranger") {
    check_ranger_fit(object, columns, call)
  } else {
    check_breiman_fit(object, forest, columns, call)
    check_redrawn_bags(forest$inbag, truth, call)
  }
  check_bags(forest$inbag, truth, call)
}

check_ranger_fit <- function(object, columns, call) {
  if (inherits(object, "deforest.ranger")) {
    refuse_out_of_bag(
      "`deforest()` may have picked its trees by their errors", call
    )
  }
  mode <- object[["importance.mode"]]
  if (rlang::is_string(mode, c("impurity_corrected", "impurity_unbiased"))) {
    refuse_out_of_bag(
      "corrected importance grows trees on shuffled values of all rows",
      call
    )
  }
  if (has_reordered_levels(object$forest$covariate.levels, columns)) {
    refuse_out_of_bag(
      "its factor levels are not in the order that `data` has, as happens with
       `respect.unordered.factors = \"order\"`",
      call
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

check_breiman_fit <- function(object, forest, columns, call) {
  if (!is.null(forest$cutoff)) {
    refuse_out_of_bag("with its `cutoff` it is not a majority vote", call)
  }
  weights <- object$forest$pid
  if (!is.numeric(weights) || !isTRUE(all(abs(weights - 1) < 1e-9))) {
    refuse_out_of_bag(
      "`classwt` is rescaled by the class frequencies of all rows", call
    )
  }
  is_imputed <- any(vapply(columns, anyNA, TRUE)) ||
    "na.roughfix" %in% all.names(call_arguments(object)[["na.action"]])
  if (is_imputed) {
    refuse_out_of_bag("its missing values were imputed from all rows", call)
  }
}
