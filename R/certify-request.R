# A request is the checked arguments of a `verb`, with the model's `adapter`. It
# is made once, and the routes only read it.

# The verb calls this, and its arguments are read from its frame. `metrics` is a
# list, in which NULL stands for the default. The request adds their `type` of
# input, the user's frame as `home`, the names of the optional arguments that
# were `given`, and `delta_per_try`, which is what the limits share.
new_request <- function(verb, object, metrics, rate = NULL) {
  frame <- parent.frame()
  home <- parent.frame(2)
  check_given(object)
  if (is.data.frame(object)) check_not_tuned(substitute(object, frame), home)
  lazy <- if (is_lazy(object)) object
  object <- as_table(first_rows(object))
  adapter <- read_adapter(object)
  settings <- read_settings(adapter$settings, verb, frame)
  if (length(settings$model) > 0) {
    adapter <- read_adapter(object, settings$model)
  }
  targets <- c(vote_targets, "refit")
  target <- check_choice(frame[["target"]] %||% "model", targets, "target")
  if (target == "refit") adapter <- refit_adapter(adapter)
  delta <- check_delta(frame$delta)
  tries <- check_number(frame$tries, 1, 1e15, whole = TRUE, arg = "tries")
  if (delta / tries < 1e-200) {
    stop_argument("delta", "at least 1e-200 per try", delta)
  }
  optional <- read_optional(frame, adapter)
  has_metric <- length(metrics[[1]]) + length(settings$metric) > 0 &&
    verb %in% metric_verbs
  given <- setdiff(names(without_nulls(optional)), always_taken)
  arg <- if (verb == "certify") "metric" else "metrics"
  metrics <- lapply(metrics, function(metric) {
    metric <- metric %||% default_metric(settings$metric)
    if (!is.null(metric)) as_metric(metric, settings$metric, arg)
  })
  if (!is.null(lazy)) {
    refuse_arguments(
      list(newdata = frame$newdata), "newdata", "The lazy table has the rows."
    )
    counted <- count_request(lazy, optional, metrics)
    metrics <- counted$metrics
    optional[names(counted$parts[[1]])] <- counted$parts[[1]]
    optional$parts <- counted$parts
    given <- union(given, "by"[!is.null(optional$by)])
  }
  adapter <- read_table(adapter, optional, without_nulls(metrics))
  metrics <- read_metrics(metrics, settings$metric, adapter, optional)
  request <- c(optional, list(
    verb = verb, home = home, adapter = adapter,
    given = c(given, "metric"[has_metric]), metrics = metrics,
    type = metrics[[1]]$input, target = target, rate = rate, delta = delta,
    tries = tries, delta_per_try = delta / tries
  ))
  trials_request(scale_request(request))
}

# The verbs that take the user's metrics, and their settings in `...`.
metric_verbs <- c("certify", "certify_metrics", "risk_monitor")

always_taken <- c("estimate", "scale", "split", "classes", "reading")

# The arguments in the verb's `frame` that may be NULL, as are those it lacks.
read_optional <- function(frame, adapter) {
  checked <- function(name, check, ..., value = frame[[name]]) {
    if (!is.null(value)) check(value, ..., arg = name)
  }
  with_rows <- function(rows, arg) check_has_rows(check_rows(rows, arg), arg)
  has_share <- "prior_share" %in% names(frame) &&
    !eval(quote(missing(prior_share)), frame)
  if (is.character(frame[["posterior"]])) {
    checked("posterior", check_choice, c("tandem", "first_order", "margin"))
  }
  is_table <- is_plain_table(adapter$object) && is.null(frame$predictor)
  brought <- if (is_table) adapter$object else adapter$newdata
  newdata <- frame$newdata %||% brought
  split <- if (is_split(newdata)) read_split(newdata)
  optional <- list(
    data = checked("data", with_rows, value = frame$data %||% split$data),
    newdata = checked("newdata", with_rows, value = split$newdata %||% newdata),
    split = split, unlabelled = checked("unlabelled", with_rows),
    predictor = checked("predictor", check_function),
    spread = checked("spread", check_function),
    baseline = as_table(frame[["baseline"]]),
    side = checked("side", check_choice, c("upper", "lower", "both")),
    reference = checked("reference", check_label),
    prior_share = if (has_share) {
      check_number(frame$prior_share, 0, 1, c(TRUE, TRUE), arg = "prior_share")
    }
  )
  plain <- c(
    "posterior", "prior", "scale", "max_weight", "prevalence", "classes",
    "reading"
  )
  columns <- read_columns(frame, optional, is_table)
  columns["groups"] <- list(columns$groups %||% split$groups)
  columns["by"] <- list(with_table_groups(columns$by, columns$groups, newdata))
  c(optional, rlang::env_get_list(frame, plain, default = NULL), columns)
}

# The `...` in the verb's `frame`, as the settings of the `model`, whose names
# are `own`, and those of the `metric`.
read_settings <- function(own, verb, frame) {
  known <- c(own, if (verb %in% metric_verbs) names(setting_checks))
  names <- eval(quote(...names() %||% character(...length())), frame)
  for (name in setdiff(names, known)) stop_unknown_argument(name, known, verb)
  values <- with_context(
    eval(quote(list(...)), frame), "A setting could not be evaluated."
  )
  is_own <- names %in% own
  list(model = values[is_own], metric = without_nulls(values[!is_own]))
}

stop_unknown_argument <- function(name, settings, verb) {
  known <- c(names(formals(get(verb)))[-(1:2)], settings)
  if (name %in% c(NA, "")) {
    stop_pacbayes(c(
      "Every argument after the model must be named.",
      i = newdata_hint(verb),
      i = if ("n" %in% known) {
        "For the number of rows behind a posterior: `certify(fit, n = 1000)`."
      } else if (verb == "certify") {
        data_hint
      }
    ))
  }
  # Swapped letters are two edits, so the length settles a tie.
  distance <- utils::adist(clean_text(name), known) +
    0.1 * (nchar(known) != nchar(name, "bytes"))
  stop_pacbayes(c(
    "{.arg {name}} is not an argument of `{verb}()` for this object.",
    i = if (name == "groups") {
      "Of clustered rows, keep one at random from each group."
    } else if (min(distance) <= 2 + nchar(name, "bytes") / 5) {
      "Did you mean `{verb}(fit, {known[which.min(distance)]} = ...)`?"
    } else {
      "It takes {.arg {known}}."
    }
  ))
}
