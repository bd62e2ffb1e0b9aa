#' Watch a model in production
#'
#' A monitor takes labelled rows batch by batch, and raises an alarm once a
#' metric is shown to have passed a `level`. While it has not, the chance of
#' ever getting an alarm is at most `delta`, however often you look. The cases
#' may drift in any way, and may be a time series. An alarm stays raised.
#'
#' After each batch there is also a limit on the metric's mean over all the
#' cases so far. With probability `1 - delta`, it holds at every look, and is
#' about twice as wide as that of [certify()]. It says nothing of cases to come.
#' The alarm weighs recent batches by themselves too, so it can ring while that
#' mean is still good.
#'
#' @section A scheduled job:
#' Read the monitor with `readRDS()`, `update()` it, and save it again. It keeps
#' a few numbers for each batch and none of the rows, and keeps its model as a
#' [certificate] does. A batch that is empty or is refused changes nothing.
#'
#' A batch that comes twice is counted once. With `batch`, it is known by its
#' label, so a growing log can be replayed; other rows under an old label are
#' refused. Without `batch`, it is known by its rows: by their outcomes and
#' predictions if those have many values, or else by all their columns, and
#' where these have few, by their order too. Rows that may equal an earlier
#' batch's by chance, as a few counts do, are refused. So give `batch` where you
#' can. Batches must not overlap, which is not checked.
#'
#' @section The level of a certificate:
#' The monitor watches the certified predictor and metric, and reads the same
#' columns. The limit becomes the level, and since it may itself be false, the
#' certificate's `delta` adds to the chance of a false alarm. After
#' [certify_threshold()], that is the rate which you asked for. A limit on a
#' quantile of the error becomes one on the rate of larger errors. The batches
#' must be plain samples of the population, whatever the test set was.
#'
#' @section How it works:
#' For losses \eqn{x_i} in \[0, 1\] with means \eqn{\mu_i}{mu_i} given the past,
#' the product of \eqn{(1 + u x_i) / (1 + u \mu_i)}{(1 + u x_i) / (1 + u mu_i)}
#' is a martingale for any \eqn{u \ge -1}{u >= -1}, and by Ville's inequality
#' seldom grows large. The limit averages it over 14 negative values of \eqn{u}.
#' The alarm puts the level for \eqn{\mu_i}{mu_i}, averages over 17 positive
#' values, and starts a further product at each batch \eqn{k}, with weight
#' \eqn{1 / (k (k + 1))}. A rate uses the rows in its denominator, the AUC one
#' random deal of each batch into blocks, and `groups` their means. The deal is
#' seeded by a hash of the rows, which is taken to be random.
#'
#' @section Assumptions:
#' The model has not seen a batch before it predicts it. Which cases get a
#' label, and when, does not depend on whether it was right. The promise about
#' false alarms needs every case's expected loss, given those before it, to be
#' within the level: a bad spell can raise the alarm though the long run is
#' good. For the AUC, the rows of each class in a batch are independent draws.
#'
#' @inheritParams certify
#' @param object A fitted model, a [certificate], or `NULL` for batches that are
#'   tables of predictions (see [certify_data]). For `update()`, a monitor.
#' @param ... Named settings of the metric or the model, as in [certify()]. For
#'   the methods, it must be empty.
#' @param metric A mean, a rate or the AUC, as in [certify()]. `NULL` is the
#'   error. For a certificate with several limits, it is the name of one.
#' @param level One number, in the metric's units. `NULL` takes a certificate's
#'   limit.
#' @param delta One number in (0, 1): the chance of ever raising a false alarm.
#' @param truth,groups,counts `NULL`, or the name of a column in each batch, as
#'   in [certify()]. No group may be in two batches.
#' @param side `NULL` to watch for the metric getting worse, or a string:
#'   `"upper"` if the level is a ceiling and `"lower"` if it is a floor. The
#'   selection rate and the bias have a ceiling by default.
#' @return A list of class `pacbayes_monitor`, with the `level`, the `alarm`,
#'   which is `NA` or the number of the first batch that raised it, and the
#'   `history`. That data frame has each `batch`'s number, `label`, `n` and
#'   `estimate`, the `overall` estimate and its `bound` so far, and `is_alarm`.
#'
#'   `format()` gives its state as one string. `tidy()` gives the overall
#'   `estimate` with its `lower` and `upper` limit after each batch, and
#'   `glance()` one row for the present. `autoplot()` gives a ggplot of the
#'   history, which `plot()` draws.
#' @seealso `vignette("production")`.
#' @examples
#' set.seed(1)
#' log <- data.frame(week = rep(1:30, each = 200), said = c("good", "bad"))
#' is_wrong <- runif(6000) < ifelse(log$week > 20, 0.16, 0.08)
#' log$was <- ifelse(is_wrong == (log$said == "bad"), "good", "bad")
#'
#' monitor <- risk_monitor(level = 0.1, truth = was, estimate = said)
#' monitor <- update(monitor, log[log$week == 1, ], batch = week)
#' monitor
#' monitor <- update(monitor, log, batch = week)
#' monitor$alarm
#' plot(monitor)
#' @export
risk_monitor <- function(object = NULL, ..., metric = NULL, level = NULL,
                         delta = 0.05, truth = NULL, estimate = NULL,
                         groups = NULL, counts = NULL, side = NULL,
                         predictor = NULL, scale = NULL) {
  check_watchable(object, predictor)
  adapter <- if (!is.null(object)) read_adapter(object)
  settings <- read_settings(adapter$settings, "risk_monitor", environment())
  columns <- rlang::enquos(
    truth = truth, estimate = estimate, groups = groups, counts = counts
  )
  columns <- Map(unbound_names, columns, names(columns))
  if (!is.null(scale)) check_choice(scale, c("outcome", "model"))
  watched <- list(
    model = object, metric = metric, level = level, level_delta = 0,
    side = if (!is.null(side)) check_choice(side, c("upper", "lower")),
    arguments = without_nulls(c(columns, list(
      predictor = keep_values(predictor), scale = scale
    )))
  )
  if (inherits(object, "pacbayes_certificate")) {
    watched <- watch_certificate(watched, settings$metric)
  } else if (!is.null(object)) {
    adapter <- read_adapter(object, settings$model)
    watched$model <- monitored_model(adapter, predictor)
    watched$arguments <- c(watched$arguments, settings$model)
  }
  metric <- monitored_metric(watched, settings$metric)
  if (is.null(watched$model) && is.null(watched$arguments$truth)) {
    stop_pacbayes("{.arg truth} is missing: which column has the outcomes?")
  }
  ends <- sort(metric_value(metric, c(0, 1)))
  level <- check_number(
    watched$level, ends[1], ends[2], metric$side == c("lower", "upper"),
    hint = "It is the value of the metric beyond which you want an alarm.",
    arg = "level"
  )
  none <- numeric()
  new_object(c(watched[c("model", "arguments", "level_delta")], list(
    metric = metric, level = level, delta = check_delta(delta),
    alarm = NA_integer_, is_overlap_checked = NA,
    history = data.frame(
      batch = integer(), label = character(), n = none, estimate = none,
      overall = none, bound = none, is_alarm = logical()
    ),
    state = list(units = 0, loss = 0, gains = 0, logs = -Inf)
  )), "monitor")
}

check_watchable <- function(object, predictor) {
  if (!is.null(predictor)) check_function(predictor)
  is_model <- is.object(object) || !is.null(predictor) || is.null(object)
  if (!is_model || is_plain_table(object) || is_lazy(object)) {
    stop_argument("object", "a model, a certificate or `NULL`", object, "Give
      tables of predictions to `update()`.")
  }
}

# The names that the `quosure` gives, bare or as strings, with no rows at hand.
unbound_names <- function(quosure, arg) {
  is_names <- function(x) {
    is.character(x) && are_class_names(x) &&
      (length(x) == 1 || arg == "estimate")
  }
  names <- quietly(rlang::eval_tidy(quosure))
  if (!is_names(names) && !rlang::quo_is_null(quosure)) {
    bare <- as.list(rlang::set_names(all.vars(quosure)))
    names <- quietly(rlang::eval_tidy(quosure, bare))
    if (!is_names(names)) stop_argument(arg, "a column's name", names)
  }
  names
}

# The model without its rows, unless those show that it needs them.
monitored_model <- function(adapter, predictor) {
  rows <- adapter$training_rows
  if (is.null(predictor)) check_obstacle(adapter)
  if (NROW(rows) > 0) {
    type <- c(adapter$types, "class")[1]
    live <- model_predictor(adapter, predictor, NULL, type)
    return(keep_predictor(live, some_rows(rows, 200), NULL, with_record)$model)
  }
  is_whole <- !is.object(adapter$object) ||
    !is.null(predictor) && reads_model(predictor)
  names <- c(adapter$inputs, variable_names(adapter$response))
  is_column <- function(name) NROW(get0(name, adapter$home)) > 20
  keep_values(
    if (is_whole) adapter$object else with_record(adapter),
    Filter(is_column, names)
  )
}

# The metric that is `watched`, with the verb's `settings` and its `side`.
monitored_metric <- function(watched, settings) {
  metric <- watched$metric %||% default_metric(settings) %||% "error"
  metric <- keep_values(as_metric(metric, settings))
  check_settings_used(settings, list(metric))
  entry <- metric_entry(metric)
  is_mean <- identical(entry$limit, limit_ratio) || is_auc(metric)
  if (!is_mean || length(metric$threshold) > 1) {
    stop_pacbayes(c(
      "A monitor watches one mean, one rate or the AUC, which this {entry$noun}
       is not.",
      i = "For a regression, give a {.arg tolerance} to watch the miss rate."
    ))
  }
  metric["input"] <- list(metric_input(metric))
  is_own <- !is.null(watched$model) && is.null(watched$arguments$predictor)
  if (is_own && !is.null(metric$input)) {
    check_type(read_adapter(watched$model), metric)
  }
  replace(metric, "side", watched$side %||% entry$side)
}

is_auc <- function(metric) identical(metric_entry(metric)$limit, limit_auc)
