# From predictions and the truth to a loss for each row.

# A model's answers on some rows, as a metric reads them. `model` has what it
# `predicted`, its `levels` if known, the outcomes that are `unknown` to it, and
# whether it `is_baseline` or `is_rounded`. The result adds the `truth`, the
# `classes` of either, which rows are `unanswered`, for which the outcome
# `is_unknown`, and the `event`. After a threshold, the predictions are labels,
# and `noun` says what it was applied to. Where the model has `cheap` outcomes,
# the result has their run.
read_run <- function(model, truth, metric) {
  predicted <- model$predicted
  run <- list(
    truth = truth, predicted = predicted, is_unknown = FALSE,
    unanswered = is_unanswered(predicted),
    is_baseline = isTRUE(model$is_baseline),
    is_rounded = isTRUE(model$is_rounded), measured = model$measured
  )
  if (!is.null(model$cheap)) {
    run$cheap <- read_run(replace(model, "cheap", NULL), model$cheap, metric)
  }
  if (!is.factor(run$truth)) {
    return(run)
  }
  run$classes <- unique(c(
    levels(run$truth), model$levels, levels(predicted), colnames(predicted)
  ))
  # A level that neither the rows nor the model have needs no `event` to be
  # told.
  count <- length(unique(c(
    used_levels(run$truth), model$levels, colnames(predicted)
  )))
  run$event <- find_event(metric, run$classes, count)
  stray <- setdiff(run$classes, levels(truth))
  check_event_spelling(run$event, model$unknown, stray)
  # Elsewhere, a label that the model never gives is a class of its own.
  has_doubt <- !is.null(run$event) || metric$type %in% c("cost", "custom")
  if (has_doubt && metric$type != "selection_rate") {
    named <- c(run$event, rownames(metric$costs))
    run$unknown <- setdiff(model$unknown, named)
    if (length(run$unknown) > 0) run$is_unknown <- truth %in% run$unknown
  }
  if (!is.null(run$event) && !metric$type %in% c("cost", "custom")) {
    run <- without_strays(run, setdiff(stray, model$levels))
  }
  if (!is.null(metric$threshold)) {
    run$noun <- threshold_noun(predicted, run$event, metric)
    run$predicted <- threshold_labels(predicted, run$event, metric$threshold)
  }
  run
}

# complete.cases() is slow, and seldom needed.
is_unanswered <- function(predicted) {
  if (!anyNA(unclass(predicted))) {
    return(logical(NROW(predicted)))
  }
  !stats::complete.cases(predicted)
}

# An answer such as "ERROR" is no class, and must not pass for a non-event.
without_strays <- function(run, stray) {
  if (is.factor(run$predicted) && length(stray) > 0) {
    is_stray <- run$predicted %in% setdiff(stray, paste("not", run$event))
    run$predicted[is_stray] <- NA
    run$unanswered <- run$unanswered | is_stray
  }
  run
}

# The scores of one model's `runs`, or of a model's and its baseline's, as a
# data frame for each. A row without a prediction, or with an unknown outcome,
# counts against the claim: the model takes the worst loss, the baseline the
# best. A loss that is no share is at its end there already. A column `cheap`
# has the scores against any proxy.
#
# A metric that `is_mirrored` is bounded from its other side, so its losses run
# the other way. Such rows then count against that claim, but that a missing
# prediction stays wrong.
score_runs <- function(runs, metric) {
  entry <- metric_entry(metric)
  is_mirrored <- isTRUE(metric$is_mirrored)
  # What is only put in order is negated, and so keeps every digit.
  is_ranked <- identical(entry$score, score_ranks)
  top <- entry$worst == 1 && !is_ranked
  score <- function(run) {
    run$open <- which(run$unanswered | run$is_unknown)
    run$is_worst <- (run$is_baseline == is_mirrored) |
      is_mirrored & !entry$is_neutral & !run$open %in% which(run$is_unknown)
    scores <- entry$score(run, metric)
    if (top && length(run$open) > 0) scores$loss[run$open] <- run$is_worst
    if (is_mirrored) scores$loss <- top - scores$loss
    scores$unanswered <- run$unanswered & !run$is_baseline
    scores <- new_data_frame(without_nulls(scores))
    if (run$is_rounded) scores <- worse_scores(scores, is_ranked)
    scores$cheap <- if (!is.null(run$cheap)) score(run$cheap)
    scores
  }
  lapply(runs, score)
}

na_as <- function(x, value) if (anyNA(x)) replace(x, is.na(x), value) else x

# Whether each label is wrong. `truth` is a factor.
label_losses <- function(predicted, truth) {
  na_as(as.double(match_labels(predicted, levels(truth)) != unclass(truth)), 1)
}

score_labels <- function(run, metric) {
  if (is.null(run$event)) {
    return(list(loss = label_losses(run$predicted, run$truth)))
  }
  score_event(run, NULL)
}

# `counted(is_event, is_called)` picks the rows of the denominator. An unknown
# outcome may be the event or not, so it is in either.
score_event <- function(run, counted) {
  is_event <- replace(run$truth == run$event, run$is_unknown, NA)
  is_called <- run$predicted == run$event
  list(
    loss = na_as(as.double(is_called != is_event), 1),
    counted = if (!is.null(counted)) na_as(counted(is_event, is_called), TRUE)
  )
}

cost_losses <- function(run, metric) {
  position <- function(labels, names, kind) {
    at <- match_labels(labels, names)
    lost <- as.character(unique(labels[is.na(at) & !is.na(labels)]))
    if (length(lost) > 0) {
      stop_pacbayes(
        "{.arg costs} has no {kind} {.val {lost}}, only {.val {names}}."
      )
    }
    at
  }
  costs <- metric$costs
  truth <- replace(run$truth, run$is_unknown, NA)
  costs[cbind(
    position(truth, rownames(costs), "row for the true class"),
    position(run$predicted, colnames(costs), "column for the predicted class")
  )]
}

# The prediction less the outcome. A database has `measured` that already, or
# for a metric of relative errors its share of the outcome.
run_errors <- function(run) run$measured %||% (run$predicted - run$truth)

absolute_errors <- function(run) pmin(abs(run_errors(run)), Inf, na.rm = TRUE)

# An outcome of 0 is missed by an infinite share, unless it is hit.
relative_errors <- function(run) {
  errors <- absolute_errors(run)
  sizes <- if (is.null(run$measured)) abs(run$truth) else 1
  replace(errors / sizes, errors == 0, 0)
}

# The prediction less the outcome, or the event's probability less 0 or 1.
signed_errors <- function(run, metric) {
  if (is.null(run$event)) {
    return(pmax(run_errors(run), -metric$cap))
  }
  check_probabilities(run$predicted)
  event_chances(run$predicted, run$event) - (run$truth == run$event)
}

# Each row's chance that its `residual` is beyond `tolerance`, where predictions
# are Gaussian with standard deviation `sd`, or fixed if that is NULL.
miss_losses <- function(residual, sd, tolerance) {
  misses <- as.double(abs(residual) > tolerance)
  varies <- which(sd > 0)
  beyond <- function(sign) {
    stats::pnorm((sign * residual[varies] - tolerance) / sd[varies])
  }
  misses[varies] <- beyond(1) + beyond(-1)
  pmin(misses, 1, na.rm = TRUE)
}

# The user's function is shown only rows with a prediction and a known outcome.
custom_losses <- function(run, metric) {
  rows <- list(truth = run$truth, estimate = run$predicted)
  if (is.matrix(run$predicted)) {
    rows$estimate <- event_chances(run$predicted, run$event)
  } else if (is.factor(run$truth)) {
    rows <- lapply(rows, factor, run$classes, ordered = is.ordered(run$truth))
  }
  is_asked <- !run$unanswered & !run$is_unknown
  rows <- slice_rows(new_data_frame(rows), is_asked)
  ask <- function(rows) metric$loss(rows$truth, rows$estimate)
  losses <- if (nrow(rows) > 0) {
    with_context(ask(rows), "The loss function failed.")
  }
  if (is.logical(losses) || is.null(losses)) losses <- as.double(losses)
  if (length(losses) != nrow(rows) || depends_on_batch(ask, rows, losses)) {
    stop_pacbayes(
      "The loss function must give one number for each of the {nrow(rows)}
       row{?s}, from that row alone."
    )
  }
  losses <- check_numbers(
    losses, metric$range[1], metric$range[2],
    allow_na = FALSE, arg = "loss",
    hint = "`range` must hold every loss that could occur. Cap the loss with
      `pmin()` if it has no limit."
  )
  replace(rep(NA_real_, length(run$truth)), is_asked, losses)
}

score_classes <- function(run, metric) {
  class <- if (is.null(run$event)) {
    factor(run$truth, run$classes, ordered = FALSE)
  } else {
    names <- c(run$event, paste("not", run$event))
    factor(run$truth == run$event, c(TRUE, FALSE), names)
  }
  sign <- if (!is.null(run$event)) event_signs(run, 1)
  list(loss = score_labels(run, metric)$loss, class = class, event_sign = sign)
}

# Here `loss` is a rank of the event's score. A row that counts against the
# claim ranks wrongly against every row of the other class, or for a baseline
# rightly. Two classes need no event, since swapping both the classes and the
# probabilities leaves the AUC as it is. For that, the other's probability must
# settle ties: 1 - 1e-20 is 1.
score_ranks <- function(run, metric) {
  event <- run$event %||% intersect(run$classes, colnames(run$predicted))[1]
  is_event <- run$truth == event
  keys <- list(own = event_chances(run$predicted, event))
  if (ncol(run$predicted) == 2) {
    keys$other <- -run$predicted[, colnames(run$predicted) != event]
  }
  ranks <- vctrs::vec_rank(new_data_frame(keys))
  is_first <- is_event[run$open] != run$is_worst
  ranks[run$open] <- (2L * is_first - 1L) * .Machine$integer.max
  class <- structure(2L - is_event, levels = c("1", "2"), class = "factor")
  list(loss = ranks, class = class, event_sign = event_signs(run, -1))
}

# What with_unknown_events() multiplies an unknown outcome's loss by, to make it
# that of an event. Other rows have 0.
event_signs <- function(run, sign) {
  if (any(run$is_unknown)) sign * run$is_unknown
}
