# Rows that stopped a booster early have chosen its number of rounds. It keeps
# none of them, but its log has their score after each round.

stopping_caveat <- "None of these rows were used for early stopping, or to
  choose the number of rounds."

# The fields of an adapter for such a fit. `logs` has each round's score, in a
# list named by metric. `ask(rows, round)` predicts as the fit did then.
stopping_fields <- function(logs, ask, classes) {
  logs <- logs[names(logs) %in% names(logged_metrics)]
  recognises <- function(rows, truth) {
    for (y in label_codings(truth, classes)) {
      for (i in seq_along(logs)) {
        if (replays_log(logs[[i]], names(logs)[i], \(k) ask(rows, k), y)) {
          return(TRUE)
        }
      }
    }
    FALSE
  }
  list(caveats = stopping_caveat, seen = new_seen(list(new_trace(
    recognises = recognises, role = "hint",
    made = "chose the model's number of rounds, as in early stopping"
  ))))
}

# The numbers that the `truth` may have been given to the booster as. parsnip
# codes the first of two classes as 1.
label_codings <- function(truth, classes) {
  if (!is.factor(truth)) {
    return(without_nulls(list(truth)))
  }
  codes <- as.integer(truth) - 1
  codings <- list(match_labels(truth, classes %||% 0:1) - 1, codes, 1 - codes)
  Filter(function(y) isTRUE(min(y) >= 0), unique(codings))
}

# Whether `answers(round)` have the `scores` of up to 20 rounds, and more often
# than chance would explain. Other rows may well have as many errors, or fall
# into a few leaves in the same shares.
replays_log <- function(scores, name, answers, y) {
  rounds <- spaced_rows(length(scores), 20)
  for (round in rounds) {
    predicted <- answers(round)
    score <- quietly(logged_metrics[[name]](predicted, y))
    if (!isTRUE(abs(score - scores[round]) <= 1e-5 * scores[round])) {
      return(FALSE)
    }
  }
  is_count <- endsWith(name, "error") || name == "auc"
  length(unique(scores[rounds])) >= (if (is_count) 5 else 2) &&
    NROW(unique(predicted)) >= 8
}

# Of predictions `p` and outcomes `y`, by xgboost's names where it has them.
logged_metrics <- list(
  rmse = function(p, y) sqrt(mean((p - y)^2)),
  l2 = function(p, y) mean((p - y)^2),
  mae = function(p, y) mean(abs(p - y)),
  logloss = function(p, y) logged_metrics$mlogloss(cbind(1 - p, p), y),
  mlogloss = function(p, y) -mean(log(p[cbind(seq_along(y), y + 1)])),
  error = function(p, y) mean((p > 0.5) != y),
  merror = function(p, y) mean(max.col(p, "first") != y + 1),
  auc = function(p, y) (mean(rank(p)[y == 1]) - (sum(y) + 1) / 2) / sum(1 - y)
)
