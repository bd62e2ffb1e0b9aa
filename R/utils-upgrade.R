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
  if (version < 2) x <- migrate(x, 1L, format_1_migrations)
  if (version < 3) x <- migrate(x, 2L, format_2_migrations)
  if (version < 4) x <- migrate(x, 3L, format_3_migrations)
  if (version < 5) x <- migrate(x, 4L, format_4_migrations)
  if (version < 6) x <- migrate(x, 5L, format_5_migrations)
  x
}

# Takes the parts of `x` and then `x` itself from one `version` to the next, by
# the `changes` for each class. Other packages' objects are left whole; one of
# ours inside them is upgraded when it is next used.
migrate <- function(x, version, changes) {
  kind <- class(x)[1]
  if (!is.list(x) || is.object(x) && !startsWith(kind, "pacbayes_")) {
    return(x)
  }
  if (kind == "pacbayes_sealed") {
    return(x[[1]])
  }
  if (isTRUE(x[["format_version"]] != version)) {
    return(x)
  }
  x[] <- lapply(unclass(x), migrate, version, changes)
  if (!is.null(x[["format_version"]])) x$format_version <- version + 1L
  if (version == 1 && is.list(x[["blueprint"]])) {
    # Format 1 counted every duration in seconds.
    units <- x$blueprint$columns$unit
    x$blueprint$columns$unit <- replace(units, units == "durations", "secs")
  }
  (changes[[kind]] %||% identity)(x)
}

# In format 5, adaboost() had no validation rows, and cross_vote() recorded only
# its own data. No matrix was packed either, which needs no change.
format_5_migrations <- list(
  pacbayes_adaboost = function(x) replace(x, "validation", list(NULL)),
  pacbayes_cross_vote = function(x) replace(x, "outside_records", list(NULL)),
  # A wrapper's probabilities were certified without regard to `rounds`.
  pacbayes_run_model = function(x) {
    if (inherits(x$model, c("model_fit", "workflow"))) x$arguments <- list()
    x
  }
)

# In format 4, the sampler had no start and kept only the risks of its draws.
# It gave a finite standard error even where its runs disagreed.
format_4_migrations <- list(
  pacbayes_gibbs = function(x) {
    if (is.null(x[["draws"]])) {
      return(x)
    }
    if (!isTRUE(stats::sd(x$run_log_evidence) <= 0.7)) x$std_error <- Inf
    x[c("start", "risk_range", "is_random")] <- list(
      NULL, range(x$risks, finite = TRUE), NA
    )
    x
  }
)

# In format 3, cross_vote() had no refit and knew its rows only with their
# labels.
format_3_migrations <- list(
  pacbayes_cross_vote = function(x) {
    replace(x, c("input_fingerprint", "refit", "refit_predictor"), list(NULL))
  }
)

# Format 2 knew only the error and the miss rate, and its votes kept no labels.
format_2_migrations <- list(
  pacbayes_certificate = function(x) {
    is_regression <- !is.null(x[["tolerance"]])
    is_observed <- startsWith(x$risk_name, "observed")
    x$metric <- x$label <- if (is_regression) "miss_rate" else "error"
    ending <- paste(percent_up(x$bound), "of new cases")
    x$claim <- paste0(
      sub("[{]bound[}] of new cases$", ending, x$claim),
      if (x$unit == "group") ", each a random row of a new group"
    )
    x$estimate <- x[["miss_rate"]] %||% if (is_observed) x$risk else NA_real_
    x$estimate_name <- if (identical(x$estimate, x$risk)) {
      x$risk_name
    } else {
      "training miss rate"
    }
    x$prediction <- if (is_regression) "numeric" else "class"
    x[c("side", "scale", "worst", "is_compared", "notes")] <- list(
      "upper", "percent", 1, FALSE, character()
    )
    x
  },
  pacbayes_votes = function(x) replace(x, "truth", list(NULL)),
  pacbayes_cross_vote = function(x) replace(x, "residuals", list(NULL))
)

# In format 1, our own fits had predictors of their own. They now take the one
# that every model takes.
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
