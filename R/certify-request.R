# The arguments of certify(), checked as far as they can be without the model.

# The `adapter` of `object` at the settings in the `...` of the function `fun`,
# whose frame is `call`, and what a request must know `about` the model. `home`
# is the user's frame.
open_model <- function(object, fun, home, call = caller_env()) {
  check_given(object, call = call)
  adapter <- read_adapter(object, call = call)
  check_certify_dots(adapter$settings, fun, call)
  settings <- with_context(
    eval(quote(list(...)), call), "A setting could not be evaluated.", call
  )
  if (length(settings) > 0) adapter <- read_adapter(object, settings, call)
  list(
    adapter = adapter,
    about = list(object = object, settings = settings, home = home, fun = fun)
  )
}

# Refuses whatever is in those `...` but the model's `settings`.
check_certify_dots <- function(settings, fun, call) {
  names <- eval(quote(...names()), call)
  count <- eval(quote(...length()), call)
  unknown <- setdiff(names %||% character(count), settings)
  if (length(unknown) == 0) {
    return(invisible())
  }
  given <- unknown[1]
  known <- c(names(formals(rlang::frame_fn(call)))[-(1:2)], settings)
  if (is.na(given) || given == "") {
    stop_pacbayes(
      c(
        "Every argument after the model must be named.",
        i = "For rows it has never seen: `{fun}(fit, newdata = test)`.",
        i = if ("n" %in% known) {
          "For the number of rows behind a posterior: `certify(fit, n = 1000)`."
        } else if (fun == "certify") {
          "For the rows it was trained on: `certify(fit, data = train)`."
        }
      ),
      call = call
    )
  }
  # Swapped letters are two edits, so the length settles a tie.
  distance <- utils::adist(clean_text(given), known) +
    0.1 * (nchar(known) != nchar(given, "bytes"))
  stop_pacbayes(
    c(
      "{.arg {given}} is not an argument of `{fun}()` for this object.",
      i = if (min(distance) <= 2 + nchar(given, "bytes") / 5) {
        "Did you mean `{fun}(fit, {known[which.min(distance)]} = ...)`?"
      } else {
        "It takes {.arg {known}}."
      }
    ),
    call = call
  )
}

# Bounds must be computed at `delta_per_try`; `delta` is only for the sentence.
# `call` is the frame to blame. with_metric() completes the request.
new_request <- function(data = NULL, newdata = NULL, truth = NULL, delta = 0.05,
                        target = "model", posterior = NULL, prior = NULL,
                        groups = NULL, tries = 1, predictor = NULL,
                        tolerance = NULL, baseline = NULL, about = list(),
                        call = caller_env()) {
  delta <- check_delta(delta, call = call)
  tries <- check_number(tries, 1, 1e15, whole = TRUE, call = call)
  targets <- c("model", "gibbs", "best", "refit")
  target <- check_choice(target, targets, call = call)
  if (is.character(posterior)) {
    check_choice(posterior, c("tandem", "first_order", "margin"), call = call)
  }
  if (delta / tries < 1e-200) {
    stop_argument("delta", "at least 1e-200 per try", delta, call = call)
  }
  if (!is.null(predictor)) check_function(predictor, call = call)
  if (!is.null(tolerance)) tolerance <- check_positive(tolerance, call = call)
  if (!is.null(data)) data <- check_rows(data, "data", call)
  if (!is.null(newdata)) {
    newdata <- check_rows(newdata, "newdata", call)
    check_has_rows(newdata, "newdata", call)
  }
  c(about, list(
    data = data, newdata = newdata, truth = truth, delta = delta,
    delta_per_try = delta / tries, target = target, posterior = posterior,
    prior = prior, groups = groups, tries = tries, predictor = predictor,
    tolerance = tolerance, baseline = baseline, call = call
  ))
}

# A table of predictions can be compared with `data` only by that data's
# columns.
with_table_data <- function(adapter, request) {
  if (isTRUE(adapter$is_table) && !is.null(request$data)) {
    column <- if (rlang::is_string(request$truth)) request$truth
    adapter$inputs <- setdiff(colnames(request$data), column)
    lost <- setdiff(adapter$inputs, colnames(request$newdata))
    if (length(lost) > 0 || length(adapter$inputs) == 0) {
      refuse_arguments(request, "data", paste(
        "To be checked for overlap, the table of predictions must have the",
        "predictors of `data`, as it does after `augment()`."
      ))
    }
  }
  adapter
}

# Refuses those of the arguments `names` that were given. `reason` is a plain
# sentence that says why, or what to do instead.
refuse_arguments <- function(request, names, reason) {
  given <- names[!vapply(request[names], is.null, TRUE)]
  if (length(given) > 0) {
    stop_pacbayes(
      c("{.arg {given}} cannot be used here.", i = "{reason}"),
      call = request$call
    )
  }
}

# Whether the certificate is about the model's vote with its own weights, or
# its refit. A `prior` changes the bound, but not that vote.
has_own_weights <- function(request) {
  request$target %in% c("model", "refit") && is.null(request$posterior)
}

is_own_model <- function(request) {
  has_own_weights(request) && is.null(request$prior)
}

# The outcomes of the rows in the argument `arg`, with `NA`s kept, as `values`
# and their `name`. A response that the model only hints at must be confirmed by
# the variables in `home`, unless that is NULL.
request_truth <- function(adapter, request, arg, home = request$home) {
  rows <- request[[arg]]
  response <- adapter$response
  if (is.null(request$truth %||% response) && !is.null(adapter$find_response)) {
    response <- adapter$find_response(rows, home)
  }
  values <- read_truth(
    request$truth, response, rows, adapter$home, request$type, arg, request$call
  )
  if (isTRUE(adapter$drops_blanks) && is.factor(values)) {
    values <- drop_blank_labels(values)
  }
  list(values = values, name = truth_name(request$truth, response))
}

# The rows in the argument `arg` that have an outcome: see judged_rows().
request_rows <- function(adapter, request, arg) {
  truth <- request_truth(adapter, request, arg)
  judged <- judged_rows(
    request[[arg]], truth$values, request$groups, truth$name, request$call
  )
  warn_few_groups(judged$groups)
  if (arg == "newdata") warn_similar_labels(levels(judged$truth), truth$name)
  judged
}
