# The metrics that need no file of their own: see metric-type.R.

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
    vote_rows = `!`, constant = NULL
  ),
  precision = event_type(
    "precision",
    "at least {bound} of the cases that {subject} calls {event} really are",
    function(is_event, is_called) is_called %in% TRUE,
    "the model calls no row {event}",
    is_paired = FALSE, unanswered = "in no denominator", skips_na = TRUE
  ),
  npv = event_type(
    "negative predictive value",
    "at least {bound} of the cases that {subject} clears are indeed not
     {event}",
    function(is_event, is_called) is_called %in% FALSE,
    "the model clears no row of being {event}",
    is_paired = FALSE, unanswered = "in no denominator", skips_na = TRUE
  ),
  f1 = event_type(
    "F1 score",
    "{subject} has an F1 score of at least {bound} for finding {event}",
    function(is_event, is_called) is_event | is_called,
    "no row is {event} or is called so",
    value = function(loss, metric) 2 * (1 - loss) / (2 - loss),
    is_paired = FALSE, scale = "number"
  ),
  balanced_accuracy = metric_type(
    "balanced accuracy",
    "{subject} has a balanced accuracy (each class counting the same) of at
     least {bound} on new cases",
    score_classes, "lower",
    limit = limit_balanced, takes_groups = FALSE, is_zero_one = TRUE,
    constant = balanced_constant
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
  auc = rank_type(
    "AUC",
    "{subject} ranks new cases with an AUC (area under the ROC curve) of at
     least {bound}",
    limit_auc
  ),
  gini = rank_type(
    "Gini coefficient", NULL, limit_auc,
    value = function(loss, metric) 1 - 2 * loss
  ),
  ks = rank_type(
    "Kolmogorov-Smirnov statistic", NULL, limit_ks,
    is_paired = FALSE, tied_loss = 1
  ),
  selection_rate = metric_type(
    "selection rate", "{subject} calls {limits} of new cases {event}",
    function(run, metric) list(loss = as.double(run$predicted == run$event)),
    classes_without_event = 0, is_neutral = TRUE, is_zero_one = TRUE,
    unanswered = "against each limit, and midway in the estimate"
  ),
  bias = mean_type(
    "bias", NULL, signed_errors, function(metric) c(-1, 1) * metric$cap %||% 1,
    full_noun = "bias (prediction less outcome)", input = NULL,
    needs = c("event", "cap"), is_neutral = TRUE,
    unanswered = "against each limit, and midway in the estimate"
  ),
  miss_rate = metric_type(
    "miss rate",
    "{subject} misses by more than {tolerance} on at most {bound} of new cases",
    function(run, metric) {
      list(loss = miss_losses(absolute_errors(run), NULL, metric$tolerance))
    },
    input = "numeric", needs = "tolerance",
    full_noun = "rate of misses by more than {tolerance}",
    vote_rows = TRUE
  ),
  error_quantile = quantile_type(
    "error quantile",
    "{subject} is off by at most {bound} on at least {share} of new cases",
    absolute_errors,
    scale = "number"
  ),
  relative_error_quantile = quantile_type(
    "relative error quantile",
    "{subject} is off by at most {bound} of the outcome on at least {share} of
     new cases",
    relative_errors
  ),
  mape = mean_type(
    "mean absolute percentage error",
    "{subject} is off by at most {bound} of the outcome on average over new
     cases",
    function(run, metric) relative_errors(run), up_to_cap,
    input = "numeric", needs = "cap", scale = "percent"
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
    input = "numeric", needs = "cap", is_paired = FALSE,
    unanswered = "as the worst loss"
  ),
  custom = mean_type(
    "mean loss", "{subject} has a mean loss of at most {bound} on new cases",
    custom_losses, function(metric) metric$range,
    input = NULL, needs = "range", constant = NULL
  )
), function(entry) function() entry))
