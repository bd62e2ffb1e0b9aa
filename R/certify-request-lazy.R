# Requests about a lazy table, whose `optional` arguments were read from its
# first rows. The database counts it once for each measure: see model-lazy.R.

# The `parts`, each with the fields of the request that it replaces, and the
# `metrics`, each with the number of its `part`.
count_request <- function(lazy, optional, metrics) {
  refuse_arguments(optional, c("baseline", "predictor", "spread"), "A database
    cannot run R code, and its rows have no order to pair them by. Use
    `dplyr::collect()`.")
  rows <- optional$newdata
  check_one_model(rows)
  names <- c("groups", "by", "counts", "weights", "strata", "proxy", "batch")
  named <- c(Filter(Negate(isFALSE), without_nulls(optional[names])), list(
    truth = optional$truth %||% if (is_mlr3_table(rows)) "truth"
  ))
  for (arg in names(Filter(\(x) !is_column_name(x, rows), named))) {
    stop_argument(arg, "the name of a column of the lazy table", named[[arg]])
  }
  columns <- lazy_columns(
    rows, named$truth, optional$estimate, without_nulls(metrics)
  )
  delayedAssign("size", count_known(lazy, named$proxy %||% named$truth))
  input <- if (columns$is_regression) "numeric" else "class"
  metrics <- lapply(lapply(metrics, with_input, input), function(metric) {
    replace(metric, "breaks", list(metric_breaks(metric, size)))
  })
  measures <- vapply(metrics, \(x) as.character(lazy_measure(x, columns)), "")
  # Either of two probabilities tells the other.
  if (!columns$is_regression && length(columns$numbers) < 3) {
    measures[] <- max(measures)
  }
  if (columns$is_regression || any(measures %in% c("true", "brier"))) {
    refuse_arguments(optional, c("proxy", "data"[columns$is_regression]), "The
      database rounds each row's error, and keeps no outcomes beside it. Use
      `dplyr::collect()`.")
  }
  of <- match(measures, unique(measures))
  by <- union(setdiff(dplyr::group_vars(lazy), named$groups), named$by)
  if (columns$is_regression) named$truth <- NULL
  keys <- c(by, unlist(named), intersect(pooling_marks, names(rows)))
  parts <- Map(function(measure, metrics) {
    part <- count_predictions(lazy, columns, unname(keys), measure, metrics)
    c(part, list(by = joint_subgroups(by, NULL, part$newdata)))
  }, unique(measures), split(metrics, of))
  list(parts = unname(parts), metrics = Map(replace, metrics, "part", of))
}

# What the `route` finds in all the parts of a `request`, which share its delta.
run_parts <- function(route, request) {
  if (length(request$parts) < 2) {
    return(route$run(request$adapter, request))
  }
  metrics <- request$metrics
  each <- request$delta_per_try / length(metrics)
  found <- Map(function(part, own) {
    request[c(names(part), "metrics")] <- c(part, list(own))
    request$delta_per_try <- each * length(own)
    route$run(request$adapter, request)
  }, request$parts, split(metrics, vapply(metrics, `[[`, 0, "part")))
  field <- function(x, name) unlist(lapply(x, `[[`, name), recursive = FALSE)
  limits <- field(found, "limits")
  subgroups <- field(limits, "subgroup")
  places <- match(field(limits, "metric"), field(metrics, "name"))
  predictors <- unique(lapply(found, `[[`, "predictor"))
  replace(found[[1]], c("limits", "assumptions", "predictor"), list(
    limits[order(match(subgroups, subgroups), places)],
    field(found, "assumptions"), if (length(predictors) == 1) predictors[[1]]
  ))
}
