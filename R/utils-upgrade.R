# `x`, which must be one of our lists of the given `class`, in today's format.
# Every entry point starts with `x <- upgrade(x, class)`. The fields are not
# inspected: the core checks the sizes and indices that it relies on.
upgrade <- function(x, class, arg = caller_arg(x)) {
  check_given(x, arg)
  class <- paste0("pacbayes_", class)
  if (!inherits(x, class) || !is.list(x)) {
    stop_argument(arg, paste0("a <", class[1], "> object"), x)
  }
  version <- x[["format_version"]]
  if (!is_number(version)) stop_damaged("format_version", arg)
  if (!version %in% c(1, 6, format_version)) {
    stop_pacbayes(
      "{.arg {arg}} was saved by a newer version of pacbayes, or by one that was
       never released. Update the package, or make the object again."
    )
  }
  if (version == 1) x <- migrate(x, 1L, 6L, from_format_1)
  if (x$format_version == 6) x <- migrate(x, 6L, 7L, from_format_6)
  x
}

# Takes the parts of `x` and then `x` itself `from` one released format `to` the
# next, by the function `change`. Other packages' objects are left whole; one of
# ours inside them is upgraded when it is next used.
migrate <- function(x, from, to, change) {
  kind <- class(x)[1]
  if (!is.list(x) || is.object(x) && !startsWith(kind, "pacbayes_")) {
    return(x)
  }
  if (kind == "pacbayes_sealed") {
    return(x[[1]])
  }
  if (isTRUE(x[["format_version"]] != from)) {
    return(x)
  }
  x[] <- lapply(x, migrate, from, to, change)
  if (!is.null(x[["format_version"]])) x$format_version <- to
  change(x)
}

# Certificates have changed the most: see certify-upgrade.R.
from_format_6 <- function(x) UseMethod("from_format_6")

#' @export
from_format_6.default <- function(x) x

# A prior whose width the rows chose gets the mark of all that were fitted.
#' @export
from_format_6.pacbayes_gaussian <- function(x) {
  if (!is.null(x[["is_from_grid"]])) x$fitted_at <- NA_real_
  x
}

# Every supremum came from a search, which kept no value from below.
#' @export
from_format_6.pacbayes_binomial_sup <- function(x) {
  replace(x, c("log_lower", "is_proved"), list(-Inf, FALSE))
}

from_format_1 <- function(x) {
  if (is.list(x[["blueprint"]])) {
    # It counted every duration in seconds.
    units <- x$blueprint$columns$unit
    x$blueprint$columns$unit <- replace(units, units == "durations", "secs")
  }
  (format_1_changes[[class(x)[1]]] %||% identity)(x)
}

# Format 1 knew only the error and the miss rate, and our own fits had
# predictors of their own. Its sampler gave a finite standard error even where
# its runs disagreed, and a wrapper's `rounds` did not reach its predictor.
format_1_changes <- list(
  pacbayes_certificate = function(x) {
    is_regression <- !is.null(x[["tolerance"]])
    is_on_new_rows <- any(grepl("part in making the model", x$assumptions))
    ending <- paste(percent_up(x$bound), "of new cases")
    metric <- if (is_regression) "miss_rate" else "error"
    fields <- list(
      metric = metric, label = metric, side = "upper", scale = "percent",
      claim = paste0(
        sub("[{]bound[}] of new cases$", ending, x$claim),
        if (x$unit == "group") ", each a random row of a new group"
      ),
      estimate = x[["miss_rate"]] %||%
        if (startsWith(x$risk_name, "observed")) x$risk else NA_real_,
      prediction = if (is_regression) "numeric" else "class", worst = 1,
      is_overlap_checked = if (is_on_new_rows) FALSE else NA, unanswered = 0,
      is_compared = FALSE
    )
    replace(x, names(fields), fields)
  },
  pacbayes_gibbs = function(x) {
    if (!is.null(x[["draws"]])) {
      if (!isTRUE(stats::sd(x$run_log_evidence) <= 0.7)) x$std_error <- Inf
      x[c("risk_range", "is_random")] <- list(range(x$risks, finite = TRUE), NA)
    }
    x
  },
  pacbayes_votes = function(x) {
    replace(x, c("is_ordered", "unanswered"), list(FALSE, 0))
  },
  pacbayes_run_model = function(x) {
    if (inherits(x$model, c("model_fit", "workflow"))) x$arguments <- list()
    replace(x, "type", "class")
  },
  pacbayes_run_fit = function(x) {
    blueprint <- x$model$blueprint
    new_predictor(
      "model",
      model = x$model, arguments = x$arguments, type = "class",
      levels = blueprint$levels,
      is_ordered = blueprint$response_kind == "ordered"
    )
  },
  pacbayes_run_lm = function(x) {
    new_predictor(
      "model",
      model = new_object(x$model, "bayes_lm"),
      type = if (x$is_drawn) "draw" else "numeric"
    )
  },
  pacbayes_cast_forest = function(x) {
    x$is_set <- x$trees$is_set
    x$values <- seq_along(x$classes)
    x$trees <- split_node_table(x$trees)
    x
  }
)

# Format 1 held all the nodes of a forest in one table, counted from 1, with a
# `column` of 0 at a leaf.
split_node_table <- function(table) {
  ends <- c(table$roots[-1] - 1L, length(table$column))
  leaf_numbers <- cumsum(table$column == 0)
  Map(function(root, end) {
    nodes <- seq(root, end)
    is_leaf <- table$column[nodes] == 0
    child <- function(side) ifelse(is_leaf, 0, table[[side]][nodes] - root)
    list(
      column = table$column[nodes] - 1, left = child("left"),
      right = child("right"), missing = child("missing"),
      split = ifelse(is_leaf, table$label[nodes], table$split[nodes]),
      shares = table[["shares"]][leaf_numbers[nodes[is_leaf]], , drop = FALSE]
    )
  }, table$roots, ends)
}
