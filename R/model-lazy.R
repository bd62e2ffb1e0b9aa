# What a database must keep apart as it counts a table of predictions. Each
# metric depends on the labels, and on at most one number of a row: its measure.
# `columns` names those of the `truth`, a `label` and the `numbers`, which if
# they are probabilities are named by class. It tells if it `is_regression`.

#' @export
model_adapter.tbl_lazy <- function(object, ...) { # nolint
  stop_pacbayes(
    "A lazy table has no order of rows to pair them by. Use `dplyr::collect()`."
  )
}

lazy_columns <- function(rows, truth, estimate, metrics) {
  estimate <- estimate %||% unlist(unname(named_columns(rows)))
  if (length(estimate) == 0) stop_no_estimate(rows)
  if (".pred" %in% estimate) estimate <- ".pred"
  check_estimate(estimate)
  values <- select_inputs(rows, list(inputs = unname(estimate)), "object")
  inputs <- unlist(lapply(metrics, metric_input))
  is_lone <- length(estimate) == 1
  is_regression <- is_lone &&
    holds_numbers(values[[1]], estimate, rows[[truth]], inputs)
  is_label <- if (is_lone) {
    !is_regression && !"prob" %in% inputs && !has_fractions(values[[1]])
  } else {
    estimate %in% c(".pred_class", "response")
  }
  numbers <- estimate[!is_label]
  if (length(numbers) > 0) table_columns(rows, unname(numbers), "prob")
  is_unnamed <- rlang::names2(numbers) == ""
  names(numbers)[is_unnamed] <- pred_classes(numbers[is_unnamed])
  list(
    truth = truth, label = unname(estimate[is_label]), numbers = numbers,
    is_regression = is_regression
  )
}

# The name of the `metric`'s measure, or the position of its column.
lazy_measure <- function(metric, columns) {
  type <- metric$type
  if (type == "custom" && metric$input != "class") {
    stop_pacbayes(c(
      "A database cannot round against a loss function of yours.",
      i = "Compute the loss there, and give its counts to `bound_mean()`."
    ))
  }
  classes <- names(columns$numbers)
  event <- match(respell(label_text(metric$event), classes), classes)
  if (columns$is_regression) {
    if (type %in% c("mape", "relative_error_quantile")) "relative" else "error"
  } else if (length(classes) < 3 || metric$input == "class") {
    c(stats::na.omit(event), 1)[1]
  } else {
    switch(type,
      decided_error = "top", coverage = "true",
      c(stats::na.omit(event), if (type == "brier") "brier" else "true")[1]
    )
  }
}

# The `table` with the `value` of a `measure`, from the code of its `truth` and
# its `numbers`.
with_measure <- function(table, measure, truth, numbers) {
  if (measure %in% c("true", "brier")) {
    table <- with_true_chance(table, truth, numbers)
  }
  error <- bquote((.(numbers[[1]]) - as.numeric(.(truth))))
  squares <- sum_code(lapply(numbers, function(p) call("*", p, p)))
  dplyr::mutate(table, value = !!switch(measure,
    error = error, top = top_code(numbers), true = quote(chance),
    relative = bquote(ifelse(
      .(truth) == 0, sign(.(error)) * .(huge_share), .(error) / abs(.(truth))
    )),
    brier = bquote((.(squares) - 2 * chance + 1) / 2),
    numbers[[as.integer(measure)]]
  ))
}

# It stands for an infinite one, which not every database can write.
huge_share <- 1e30

# The `table` with each row's `chance` of its outcome. No label enters the SQL,
# since not every driver escapes them all: the database numbers them instead.
# Should one be added in between, no row is left.
with_true_chance <- function(table, truth, numbers) {
  labels <- dplyr::distinct(table, !!truth)
  labels <- dplyr::mutate(
    labels,
    place = !!call("row_number", truth), places = !!quote(n())
  )
  seen <- fetch_rows(labels)
  text <- label_text(seen[[1]])
  at <- match(text, respell(names(numbers), text))
  terms <- lapply(which(!is.na(at)), function(i) {
    place <- as.integer(seen$place[i])
    bquote(ifelse(place == .(place), .(numbers[[at[i]]]), 0))
  })
  table <- dplyr::left_join(table, labels, by = as.character(truth))
  is_current <- bquote(is.na(place) | places == .(nrow(seen)))
  table <- dplyr::filter(table, !!is_current)
  dplyr::mutate(table, chance = !!sum_code(c(0, terms)))
}

top_code <- function(numbers) {
  rlang::call2("pmax", !!!unname(numbers), na.rm = TRUE)
}

# The position of the first of the largest `numbers`. Where it is a key, a
# cell's lowest probabilities have that likeliest class, and so do its highest.
likeliest_code <- function(numbers, top) {
  case <- function(p, k) bquote(.(p) == .(top) ~ .(k))
  rlang::call2("case_when", !!!unname(Map(case, numbers, seq_along(numbers))))
}

# The values of a measure at which a metric jumps. A column may be about the
# other class, and bins are closed at twelve digits.
metric_cuts <- function(metric) {
  edges <- as.double(metric$breaks)
  edges <- edges + 5 * 10^(floor(log10(edges)) - 12)
  cuts <- c(metric$threshold, metric[["confidence"]], edges)
  c(cuts, 1 - cuts, c(-1, 1) * metric$tolerance)
}

# The `lazy` table as `newdata` with the columns `keys`, and the `cases` in each
# row, for the `metrics` of one `measure`. If it `is_rounded`, see
# metric-rounded.R. A measure that the columns would not show is `measured`.
count_predictions <- function(lazy, columns, keys, measure, metrics) {
  exact <- unique(c(keys, columns$label, columns$truth[!columns$is_regression]))
  ranged <- c(columns$numbers, columns$truth[columns$is_regression])
  own <- own_columns(lazy, c(exact, ranged))
  truth <- own$symbol(columns$truth)
  values <- lapply(ranged, function(name) call("as.numeric", own$symbol(name)))
  numbers <- values[seq_along(columns$numbers)]
  table <- own$table
  keys <- lapply(exact, own$symbol)
  if (length(numbers) > 0) {
    table <- with_measure(table, measure, truth, numbers)
    keys <- c(
      keys, cell_keys(quote(value), unlist(lapply(metrics, metric_cuts))),
      if (columns$is_regression) call("is.na", truth),
      if (length(numbers) > 1) call("is.na", sum_code(numbers))
    )
  }
  if (length(numbers) > 2) {
    others <- numbers[seq_along(numbers) != measure]
    table <- dplyr::mutate(
      table,
      best = !!top_code(numbers), rest = !!top_code(others)
    )
    keys <- c(
      keys, likeliest_code(numbers, quote(best)),
      likeliest_code(others, quote(rest))
    )
  }
  is_measured <- measure %in% c("error", "relative", "brier")
  is_proper <- measure %in% c("true", "brier")
  cells <- count_cells(table, keys, c(
    values, if (is_proper) sum_code(numbers), if (is_measured) quote(value)
  ))
  rows <- stats::setNames(cells$keys[seq_along(exact)], exact)
  if (length(numbers) == 0) {
    return(list(newdata = new_data_frame(rows), cases = cells$cases))
  }
  ends <- Map(rbind, cells$low, cells$high)
  # Of two probabilities, one is high where the other is low.
  if (length(numbers) == 2) ends[[2]] <- ends[[2]][2:1, ]
  ends <- lapply(ends, c)
  if (is_proper) check_sums(ends[[length(values) + 1]], names(numbers))
  measured <- if (is_measured) ends[[length(ends)]]
  if (measure == "relative") measured[abs(measured) >= huge_share] <- Inf
  rows <- lapply(rows, rep, each = 2)
  rows[ranged] <- ends[seq_along(ranged)]
  list(
    newdata = new_data_frame(rows), cases = c(rbind(cells$cases, 0)),
    is_rounded = TRUE, hides_sets = measure == "true", measured = measured
  )
}
