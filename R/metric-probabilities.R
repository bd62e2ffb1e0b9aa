# Losses and labels from `probabilities`: a matrix of rows by named classes. A
# row is `NA` in every column or in none.

event_chances <- function(probabilities, event) {
  at <- match(event, colnames(probabilities))
  if (is.na(at)) stop_no_chances(event, colnames(probabilities))
  probabilities[, at]
}

# The AUC and thresholds can do with scores in any units.
are_probabilities <- function(scores) {
  !any(scores < 0 | scores > 1, na.rm = TRUE)
}

# The first column comes first, since the second may only complete it.
check_probabilities <- function(probabilities) {
  is_outside <- min(probabilities, 0, na.rm = TRUE) < 0 ||
    max(probabilities, 1, na.rm = TRUE) > 1
  for (values in if (is_outside) list(probabilities[, 1], probabilities)) {
    check_numbers(
      values, 0, 1,
      arg = "probability",
      hint = "Percentages and log odds must be turned into probabilities. The
        AUC and thresholds take scores in any units."
    )
  }
}

# What the `metric`'s threshold is applied to, as a word.
threshold_noun <- function(scores, event, metric) {
  if (are_probabilities(scores)) {
    # One that was picked, and has a `rule`, may lie just above 1.
    if (is.null(metric$rule)) {
      check_number(
        metric$threshold, 0, 1,
        hint = "These scores are probabilities.", arg = "threshold"
      )
    }
    return("probability")
  }
  # One class's score says nothing of the units of the other's.
  is_completed <- identical(colnames(scores)[-1], event) &&
    identical(scores[, 2], 1 - scores[, 1])
  if (is_completed) stop_no_chances(event, colnames(scores)[1], "score")
  "score"
}

# The `event` where its score is at least the `threshold`, and elsewhere the
# likeliest other class.
threshold_labels <- function(scores, event, threshold) {
  is_called <- event_chances(scores, event) >= threshold
  others <- scores[, colnames(scores) != event, drop = FALSE]
  labels <- factor(likeliest_class(others), colnames(scores))
  replace(labels, which(is_called), event)
}

likeliest_class <- function(probabilities) {
  classes <- colnames(probabilities)
  factor(classes[max.col(probabilities, "first")], classes)
}

top_chances <- function(probabilities) {
  at <- max.col(probabilities, "first")
  probabilities[cbind(seq_along(at), at)]
}

# The likeliest class, or `NA` where its probability is below the `confidence`.
confident_labels <- function(probabilities, confidence) {
  is_unsure <- top_chances(probabilities) < confidence
  replace(likeliest_class(probabilities), which(is_unsure), NA)
}

# Each row's chance of its true class, among those that a proper score tells
# apart. A class without a column has none.
true_chances <- function(run) {
  probabilities <- run$predicted
  check_probabilities(probabilities)
  if (!is.null(run$event)) {
    is_other <- run$truth != run$event
    return(abs(event_chances(probabilities, run$event) - is_other))
  }
  columns <- colnames(probabilities)
  # The ends of a cell do not sum to 1.
  if (!isTRUE(run$is_rounded) || length(columns) < 3) {
    check_sums(rowSums(probabilities), columns)
  }
  # A true class without a column, beside a column without rows, is misnamed.
  lost <- setdiff(used_levels(run$truth), columns)
  if (length(lost) > 0 && !all(columns %in% levels(run$truth))) {
    stop_no_chances(lost, columns)
  }
  at <- match_labels(run$truth, columns)
  true <- probabilities[seq_along(at) + length(at) * (at - 1)]
  if (anyNA(at)) replace(true, is.na(at) & !run$unanswered, 0) else true
}

stop_no_chances <- function(classes, columns, noun = "probability") {
  stop_pacbayes(c(
    "The model gives no {noun} for {.val {classes}}, only for
     {.val {columns}}.",
    i = if (any(make.names(paste0("_", printable(classes))) %in%
      paste0("X_", columns))) {
      "If they were read from a file, see `check.names` in `?read.csv`."
    }
  ))
}

# Probabilities that were saved with two decimals still pass.
check_sums <- function(sums, classes) {
  odd <- which(abs(sums - 1) > min(0.0051 * length(classes), 0.05))
  if (length(odd) > 0) {
    stop_pacbayes(c(
      "The probabilities of {.val {classes}} must sum to 1,
       but one row's sum to {signif(sums[odd[1]], 3)}.",
      i = "Give one for every class, or name an {.arg event} to score alone."
    ))
  }
}

brier_losses <- function(run, metric) {
  true <- true_chances(run)
  if (!is.null(run$event)) {
    return((1 - true)^2)
  }
  run$measured %||%
    ((pmax(rowSums(run$predicted^2) - true^2, 0) + (1 - true)^2) / 2)
}

log_losses <- function(run, metric) -log(true_chances(run))
