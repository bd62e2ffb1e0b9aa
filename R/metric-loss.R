# From predictions and the truth to a loss for each row.

# A model's answers on some rows, as a metric reads them. `model` has what it
# `predicted`, and its `levels` if known. The result adds the `truth`, the
# `classes` of either, which rows are `unanswered`, and the `event`.
# After a threshold, the predictions are labels.
read_run <- function(model, truth, metric) {
  run <- list(truth = truth, predicted = model$predicted)
  predicted <- run$predicted
  run$unanswered <- !stats::complete.cases(predicted)
  if (!is.factor(run$truth)) {
    return(run)
  }
  run$classes <- unique(c(
    levels(run$truth), model$levels, levels(predicted), colnames(predicted)
  ))
  # A level that neither the rows nor the model have needs no `event` to be
  # told.
  count <- length(unique(c(
    levels(droplevels(run$truth)), model$levels, colnames(predicted)
  )))
  run$event <- find_event(metric, run$classes, count)
  if (!is.null(metric$threshold)) {
    run$predicted <- threshold_labels(predicted, run$event, metric$threshold)
  }
  run
}

# Whether each label is wrong. `truth` is a factor.
label_losses <- function(predicted, truth) {
  is_right <- match_labels(predicted, levels(truth)) == as.integer(truth)
  as.double(!is_right %in% TRUE)
}

score_labels <- function(run, metric) {
  if (is.null(run$event)) {
    return(list(loss = label_losses(run$predicted, run$truth)))
  }
  score_event(run, function(is_event, is_called) NULL)
}

# `counted(is_event, is_called)` picks the rows of the denominator.
score_event <- function(run, counted) {
  is_event <- run$truth == run$event
  is_called <- run$predicted == run$event
  list(
    loss = as.double(!(is_called == is_event) %in% TRUE),
    counted = counted(is_event, is_called)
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
  costs[cbind(
    position(run$truth, rownames(costs), "row for the true class"),
    position(run$predicted, colnames(costs), "column for the predicted class")
  )]
}

absolute_errors <- function(run) {
  pmin(abs(run$truth - run$predicted), Inf, na.rm = TRUE)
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

# The user's function is not shown the rows without a prediction.
custom_losses <- function(run, metric) {
  rows <- list(truth = run$truth, estimate = run$predicted)
  if (is.matrix(run$predicted)) {
    rows$estimate <- event_chances(run$predicted, run$event)
  } else if (is.factor(run$truth)) {
    rows <- lapply(rows, factor, run$classes, ordered = is.ordered(run$truth))
  }
  rows <- slice_rows(new_data_frame(rows), !run$unanswered)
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
  replace(rep(NA_real_, length(run$truth)), !run$unanswered, losses)
}

score_classes <- function(run, metric) {
  class <- if (is.null(run$event)) {
    factor(run$truth, run$classes, ordered = FALSE)
  } else {
    names <- c(run$event, paste("not", run$event))
    factor(run$truth == run$event, c(TRUE, FALSE), names)
  }
  list(loss = score_labels(run, metric)$loss, class = class)
}

# Here `loss` is a rank of the event's probability. A row without one ranks
# wrongly against every row of the other class. Two classes need no event, since
# swapping both the classes and the probabilities leaves the AUC as it is.
score_ranks <- function(run, metric) {
  event <- run$event %||% intersect(run$classes, colnames(run$predicted))[1]
  is_event <- run$truth == event
  ranks <- rank(event_chances(run$predicted, event), "keep")
  ranks[run$unanswered] <- ifelse(is_event[run$unanswered], -Inf, Inf)
  list(loss = ranks, class = factor(is_event, c(TRUE, FALSE)))
}
