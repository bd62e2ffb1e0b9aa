# A request is the checked arguments of a `verb`, with the model's `adapter`. It
# is made once, and the routes only read it.

# The verb calls this, and its `...` hold settings. `home` is the user's frame.
# `metrics` is a list, in which NULL stands for the default. The request adds
# their `type` of input, the names of the optional arguments that were `given`,
# and `delta_per_try`, which is what the limits share.
new_request <- function(verb, home, object, metrics, data, newdata, truth,
                        delta, tries, predictor, groups = NULL, baseline = NULL,
                        target = "model", posterior = NULL, prior = NULL,
                        unlabelled = NULL, prior_share = NULL, by = NULL,
                        rate = NULL) {
  check_given(object)
  adapter <- read_adapter(object)
  settings <- read_settings(adapter$settings, verb, parent.frame())
  if (length(settings$model) > 0) {
    adapter <- read_adapter(object, settings$model)
  }
  target <- check_choice(target, c(vote_targets, "refit"))
  if (target == "refit") adapter <- refit_adapter(adapter)
  delta <- check_delta(delta)
  tries <- check_number(tries, 1, 1e15, whole = TRUE)
  if (delta / tries < 1e-200) {
    stop_argument("delta", "at least 1e-200 per try", delta)
  }
  if (is.character(posterior)) {
    check_choice(posterior, c("tandem", "first_order", "margin"))
  }
  new_rows <- function(rows, arg) {
    if (!is.null(rows)) check_has_rows(check_rows(rows, arg), arg)
  }
  optional <- list(
    data = if (!is.null(data)) check_rows(data, "data"),
    newdata = new_rows(newdata %||% adapter$newdata, "newdata"),
    unlabelled = new_rows(unlabelled, "unlabelled"),
    predictor = if (!is.null(predictor)) check_function(predictor),
    prior_share = if (!is.null(prior_share)) {
      check_number(prior_share, 0, 1, c(TRUE, TRUE))
    },
    truth = truth, groups = groups, baseline = baseline, posterior = posterior,
    prior = prior
  )
  has_metric <- length(c(metrics[[1]], settings$metric)) > 0 && is.null(rate)
  given <- c(names(without_nulls(optional)), "metric"[has_metric])
  metrics <- read_metrics(metrics, settings$metric, adapter, optional, verb)
  c(optional, list(
    verb = verb, home = home, adapter = adapter, given = given,
    metrics = metrics, type = metrics[[1]]$input, target = target, by = by,
    rate = rate, delta = delta, tries = tries, delta_per_try = delta / tries
  ))
}

# The `...` in the verb's `frame`, as the settings of the `model`, whose names
# are `own`, and those of the `metric`.
read_settings <- function(own, verb, frame) {
  known <- c(own, if (verb != "certify_threshold") names(setting_checks))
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
