# `x`, which must be one of our lists of the given `class`, in today's format.
# Every entry point starts with `x <- upgrade(x, class)`. The fields are not
# inspected: the core checks the sizes and indices that it relies on.
upgrade <- function(x, class, arg = caller_arg(x), call = caller_env()) {
  check_given(x, arg, call)
  class <- paste0("pacbayes_", class)
  if (!inherits(x, class) || !is.list(x)) {
    stop_argument(arg, paste0("a <", class, "> object"), x, call = call)
  }
  version <- x[["format_version"]]
  if (!is_number(version)) stop_damaged("format_version", arg, call)
  if (version > format_version) {
    stop_pacbayes(
      c(
        "{.arg {arg}} was saved by a newer version of pacbayes.",
        i = "Update the package to use it."
      ),
      call = call
    )
  }
  if (version < 2) x <- from_format_1(x)
  x
}

# Migrates the parts of `x` and then `x` itself. Other packages' objects are
# left whole; one of ours inside them is upgraded when it is next used.
from_format_1 <- function(x) {
  kind <- class(x)[1]
  if (!is.list(x) || is.object(x) && !startsWith(kind, "pacbayes_")) {
    return(x)
  }
  if (kind == "pacbayes_sealed") {
    return(x[[1]])
  }
  x[] <- lapply(x, from_format_1)
  if (!is.null(x[["format_version"]])) x$format_version <- 2L
  if (is.list(x[["blueprint"]])) {
    # Format 1 counted every duration in seconds.
    units <- x$blueprint$columns$unit
    x$blueprint$columns$unit <- replace(units, units == "durations", "secs")
  }
  (format_1_migrations[[kind]] %||% identity)(x)
}

# What else changes, by class. Our own fits had predictors of their own, and now
# take the one that every model takes.
format_1_migrations <- list(
  pacbayes_certificate = function(x) {
    is_on_new_rows <- any(grepl("part in making the model", x$assumptions))
    x$is_overlap_checked <- if (is_on_new_rows) FALSE else NA
    x$unanswered <- 0
    x
  },
  pacbayes_cross_vote = function(x) {
    x["group_name"] <- list(NULL)
    x
  },
  pacbayes_votes = function(x) {
    x[c("is_ordered", "unanswered")] <- list(FALSE, 0)
    x
  },
  pacbayes_run_model = function(x) {
    x$type <- "class"
    x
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
