# An entry of `metric_types` for each metric, which any file may add to. Every
# metric is bounded from above as a loss, which is in [0, 1] unless `worst` says
# otherwise.
#
#   noun, claim   its words: see metric-words.R
#   score      function(run, metric): a list of vectors with a value for each
#              row: its `loss`, and for a ratio whether it is `counted` in the
#              denominator. For `run`, see read_run().
#   limit      function(scores, delta, units, strata, metric), as
#              in bound_metric()
#   value      function(loss, metric): the metric at that loss
#   side       "upper" if that rises with the loss, or else "lower"
#   scale      "percent" or "number"
#   input      what the model must predict, or NULL for whatever it does
#   needs      the setting that it cannot do without
#   classes_without_event   how many classes it can have without an `event`
#   empty      what an empty denominator means, in words
#   unanswered what becomes of an `NA` prediction, in words
#   skips_na   whether such a row drops out of the denominator
#   compared   its noun in a comparison with a baseline, or NULL if it has none
#   takes_groups   whether it is a ratio of means, which clustered or weighted
#              rows can have too
#   is_zero_one    whether what it counts of a row is only ever 0 or 1
#   vote_rows  the rows on which it is a vote's error rate: TRUE for all, a
#              function(is_event) for some, or NULL if it is no such rate
metric_type <- function(noun, claim, score, side = "upper", limit = limit_ratio,
                        value = function(loss, metric) {
                          if (side == "upper") loss else 1 - loss
                        },
                        scale = "percent", input = "class", needs = NULL,
                        worst = 1, classes_without_event = Inf, empty = NULL,
                        compared = noun, unanswered = "as wrong",
                        skips_na = FALSE, takes_groups = TRUE,
                        vote_rows = NULL, is_zero_one = !is.null(vote_rows)) {
  as.list(environment())
}

# A share of the rows in which the event is, or is not, true or predicted.
event_type <- function(noun, claim, counted, empty, ...) {
  score <- function(run, metric) score_event(run, counted)
  metric_type(
    noun, claim, score, "lower",
    classes_without_event = 0, empty = empty, is_zero_one = TRUE, ...
  )
}

# The mean of a loss in the `ends(metric)` that `losses(run, metric)` gives.
mean_type <- function(noun, claim, losses, ends, ...) {
  score <- function(run, metric) {
    loss <- scale_to_unit(losses(run, metric), ends(metric))
    list(loss = pmin(loss, 1, na.rm = TRUE))
  }
  metric_type(
    noun, claim, score,
    value = function(loss, metric) ends(metric)[1] + loss * diff(ends(metric)),
    scale = "number", unanswered = "as the worst loss", ...
  )
}

up_to_cap <- function(metric) c(0, metric$cap)

sensitivity_type <- function(noun) {
  event_type(
    noun, "{subject} finds at least {bound} of the cases that are {event}",
    function(is_event, is_called) is_event, "no row is {event}",
    vote_rows = identity
  )
}

list2env(envir = metric_types, lapply(list(
  error = metric_type(
    "error", "{subject} is wrong on at most {bound} of new cases", score_labels,
    vote_rows = TRUE
  ),
  accuracy = metric_type(
    "accuracy", "{subject} is right on at least {bound} of new cases",
    score_labels, "lower",
    vote_rows = TRUE
  ),
  sensitivity = sensitivity_type("sensitivity"),
  recall = sensitivity_type("recall"),
  specificity = event_type(
    "specificity",
    "{subject} clears at least {bound} of the cases that are not {event}",
    function(is_event, is_called) !is_event, "every row is {event}",
    vote_rows = `!`
  ),
  precision = event_type(
    "precision",
    "at least {bound} of the cases that {subject} calls {event} really are",
    function(is_event, is_called) is_called %in% TRUE,
    "the model calls no row {event}",
    compared = NULL, unanswered = "in no denominator", skips_na = TRUE
  ),
  npv = event_type(
    "negative predictive value",
    "at least {bound} of the cases that {subject} clears are indeed not
     {event}",
    function(is_event, is_called) is_called %in% FALSE,
    "the model clears no row of being {event}",
    compared = NULL, unanswered = "in no denominator", skips_na = TRUE
  ),
  f1 = event_type(
    "F1 score",
    "{subject} has an F1 score of at least {bound} for finding {event}",
    function(is_event, is_called) is_event | !is_called %in% FALSE,
    "no row is {event} or is called so",
    value = function(loss, metric) 2 * (1 - loss) / (2 - loss),
    compared = NULL, scale = "number"
  ),
  balanced_accuracy = metric_type(
    "balanced accuracy",
    "{subject} has a balanced accuracy (each class counting the same) of at
     least {bound} on new cases",
    score_classes, "lower",
    limit = limit_balanced, takes_groups = FALSE, is_zero_one = TRUE
  ),
  cost = mean_type(
    "mean cost", "{subject} has a mean cost of at most {bound} on new cases",
    cost_losses, function(metric) range(metric$costs),
    needs = "costs"
  ),
  brier = mean_type(
    "Brier score",
    "{subject} has a Brier score of at most {bound} on new cases",
    brier_losses, function(metric) c(0, 1),
    input = "prob"
  ),
  log_loss = mean_type(
    "log loss", "{subject} has a mean log loss of at most {bound} on new cases",
    log_losses, up_to_cap,
    input = "prob", needs = "cap"
  ),
  auc = metric_type(
    "AUC",
    "{subject} ranks new cases with an AUC (area under the ROC curve) of at
     least {bound}",
    score_ranks, "lower",
    limit = limit_auc, scale = "number", input = "prob", takes_groups = FALSE,
    classes_without_event = 2, empty = "the rows have just one class",
    unanswered = "as ranked wrongly"
  ),
  miss_rate = metric_type(
    "miss rate",
    "{subject} misses by more than {tolerance} on at most {bound} of new cases",
    function(run, metric) {
      list(loss = miss_losses(absolute_errors(run), NULL, metric$tolerance))
    },
    input = "numeric", needs = "tolerance",
    compared = "rate of misses by more than {tolerance}",
    vote_rows = TRUE
  ),
  error_quantile = metric_type(
    "error quantile",
    "{subject} is off by at most {bound} on at least {share} of new cases",
    function(run, metric) list(loss = absolute_errors(run)),
    limit = limit_quantile, scale = "number", input = "numeric", worst = Inf,
    needs = "share", compared = NULL, takes_groups = FALSE,
    unanswered = "as infinitely far off", is_zero_one = TRUE
  ),
  mae = mean_type(
    "mean absolute error",
    "{subject} is off by at most {bound} on average over new cases",
    function(run, metric) absolute_errors(run), up_to_cap,
    input = "numeric", needs = "cap"
  ),
  rmse = metric_type(
    "root mean squared error",
    "{subject} has a root mean squared error of at most {bound} on new cases",
    function(run, metric) {
      list(loss = pmin(absolute_errors(run) / metric$cap, 1)^2)
    },
    value = function(loss, metric) metric$cap * sqrt(loss), scale = "number",
    input = "numeric", needs = "cap", compared = NULL,
    unanswered = "as the worst loss"
  ),
  custom = mean_type(
    "mean loss", "{subject} has a mean loss of at most {bound} on new cases",
    custom_losses, function(metric) metric$range,
    input = NULL, needs = "range"
  )
), function(entry) function() entry))
