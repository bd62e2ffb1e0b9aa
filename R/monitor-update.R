#' @rdname risk_monitor
#' @param newdata A data frame or matrix of labelled rows, or for a monitor of
#'   tables also a lazy dplyr table. Rows without an outcome are dropped.
#' @param batch `NULL` if `newdata` is one batch, or the name of a column that
#'   labels several. Text comes in the order of the rows, and any other labels,
#'   or those of a lazy table, are sorted.
#' @export
update.pacbayes_monitor <- function(object, newdata, batch = NULL, ...) {
  check_dots(...)
  x <- upgrade(object, "monitor")
  check_given(newdata)
  rows <- check_rows(first_rows(newdata), "newdata")
  if (nrow(rows) == 0) {
    inform_pacbayes("The batch is empty, so the monitor is as it was.")
    return(x)
  }
  batch <- read_column_argument("batch", environment(), rows)
  if (!is.null(batch) && !is_column_name(batch, rows)) {
    stop_argument("batch", "the name of a column", batch)
  }
  scored <- score_batches(x, newdata, rows, batch)
  x[names(scored$learned)] <- scored$learned
  old <- nrow(x$history)
  level <- level_loss(x$metric, x$level)
  batches <- split_batches(scored$rows, batch)
  hashes <- row_hashes(scored)
  for (k in seq_along(batches)) {
    within <- batches[[k]]
    marks <- batch_marks(slice_rows(hashes, within))
    label <- if (is.null(batch)) NA_character_ else names(batches)[k]
    if (!is_repeat(x, marks, label)) {
      units <- with_own_stream(batch_units(scored, within), marks$whole)
      x <- add_batch(x, units, marks, label, level)
    }
  }
  repeats <- length(batches) - nrow(x$history) + old
  if (repeats > 0) {
    inform_pacbayes("Left out {repeats} batch{?es} that had been counted.")
  }
  if (repeats == length(batches)) upgrade(object, "monitor") else x
}

# The arguments of a verb, for new_request() to read.
batch_request <- function(object, ..., newdata, metric, batch, classes, reading,
                          truth = NULL, estimate = NULL, groups = NULL,
                          counts = NULL, predictor = NULL, scale = NULL,
                          side = metric$side, strata = FALSE, delta = 0.05,
                          tries = 1) {
  new_request("update", object, list(metric))
}

# The result of score_rows() for the monitor `x`, with each row's `scores` and
# `counts`, and the fields of `x` that are `learned` from them. `rows` are the
# first of `newdata`.
score_batches <- function(x, newdata, rows, batch) {
  # A batch may lack a class. Until two were seen, the event is taken on trust.
  outcomes <- if (is.null(x$model)) row_frame(rows)[[x$arguments$truth]]
  known <- union(x$classes, label_text(outcomes[!is.na(outcomes)]))
  trusted <- if (length(known) == 1) {
    c(levels(outcomes), label_text(x$metric$event))
  }
  request <- rlang::inject(batch_request(
    x$model %||% newdata, !!!x$arguments,
    newdata = if (!is.null(x$model)) newdata, metric = x$metric,
    batch = !!batch, classes = c(x$classes, trusted), reading = x$reading
  ))
  metric <- request$metrics[[1]]
  refuse_arguments(request, "by", "A monitor has no subgroups. Use
    `dplyr::ungroup()`, or one monitor for each.")
  if (is_auc(metric)) check_metric_groups(metric, request)
  if (is.null(request$predictor)) check_type(request$adapter, metric)
  scored <- with_own_stream(suppressWarnings(
    score_rows(request$adapter, request),
    classes = "pacbayes_absent_class"
  ), hash_sample(request$newdata))
  if (is.null(scored$groups)) refuse_weights(scored, "A monitor")
  answers <- scored$answers[[1]][[1]]
  answers$unknown <- setdiff(answers$unknown, x$answers)
  run <- read_run(answers, scored$truth, metric)
  metric$noun <- run$noun
  scored$counts <- rep_len(
    scored$units$count %||% scored$units$mass %||% 1, length(scored$truth)
  )
  claimed <- if (is_mirrored(metric)) mirror_metric(metric) else metric
  untrue <- setdiff(trusted, used_levels(scored$truth))
  c(scored, list(scores = score_runs(list(run), claimed)[[1]], learned = list(
    metric = metric, reading = if (is.null(x$model)) request$adapter$arguments,
    classes = setdiff(levels(scored$truth), untrue),
    answers = union(x$answers, given_labels(answers$predicted)),
    is_overlap_checked = scored$is_checked
  )))
}

is_mirrored <- function(metric) metric$side != metric_entry(metric)$side

# The metric at a `loss` on the side that is watched.
watched_value <- function(metric, loss) {
  metric_value(metric, if (is_mirrored(metric)) 1 - loss else loss)
}

# The loss at which the metric has reached the `level`, rounded up.
level_loss <- function(metric, level) {
  sign <- if (metric$side == "upper") 1 else -1
  is_past <- function(k) sign * watched_value(metric, k / 2^48) >= sign * level
  (least_rank(2^48, is_past) + 1) / 2^48
}

# The monitor `x` after a batch of these `units`, where its `level` is a loss.
add_batch <- function(x, units, marks, label, level) {
  k <- nrow(x$history) + 1L
  n <- sum(units$count)
  loss <- sum(units$loss * units$count)
  gains <- function(bets) bet_gains(units$loss, units$count, bets)
  old <- x$state
  x$state <- state <- list(
    units = old$units + n, loss = old$loss + loss,
    gains = old$gains + gains(limit_bets),
    logs = step_alarm(old$logs, k, gains(alarm_bets), n, level),
    wholes = c(old$wholes, marks$whole), cores = c(old$cores, marks$core)
  )
  if (is.na(x$alarm) && is_alarming(state$logs, k, x$delta)) x$alarm <- k
  limit <- product_limit(state$gains, state$units, x$delta)
  bound <- if (is_mirrored(x$metric)) {
    metric_limits(x$metric, max(0, -round_up(limit - 1)), -1)
  } else {
    metric_limits(x$metric, limit)
  }
  means <- na_as(c(loss / n, state$loss / state$units), NA)
  x$history <- new_data_frame(Map(c, x$history, list(
    k, label, units$n, watched_value(x$metric, means[1]),
    watched_value(x$metric, means[2]), bound, !is.na(x$alarm)
  )))
  x
}
