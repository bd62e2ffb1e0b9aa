# A vote's sensitivity or specificity is its error on some of the rows. Given
# the labels, those rows are independent draws from their own population, so
# every bound on a vote holds for them alone.

# The `votes` on the rows that count for the `metric`. They have `is_restricted`
# if that is not all rows, and `is_cautious` if a label can be wrong although it
# is right about the event.
votes_for_metric <- function(votes, metric, levels) {
  entry <- metric_entry(metric)
  if (!is.function(entry$vote_rows)) {
    return(votes)
  }
  truth <- true_labels(votes)
  if (is.null(truth)) {
    stop_pacbayes(
      "This object was saved without its labels, so it has no {entry$noun}. Make
       it again, or give {.arg newdata}."
    )
  }
  classes <- union(levels(truth), levels)
  event <- find_event(metric, classes)
  # An outcome that no voter knows may be the event or not. All are wrong on it.
  known <- votes[["labels"]] %||% levels %||% classes
  unknown <- setdiff(levels(truth), known)
  check_event_spelling(event, unknown, setdiff(known, levels(truth)))
  is_unknown <- truth %in% setdiff(unknown, event)
  rows <- which(entry$vote_rows(truth == event) | is_unknown)
  for (name in c("errors", "valid", "vote_errors", "truth")) {
    votes[name] <- list(if (!is.null(votes[[name]])) {
      with_core(cpp_keep_rows(votes[[name]], votes$n, rows))
    })
  }
  votes[c("n", "groups", "own_errors")] <- list(
    length(rows), votes$groups[rows], votes[["own_errors"]][rows]
  )
  votes$is_restricted <- TRUE
  votes$is_cautious <- metric$type == "specificity" && length(classes) > 2
  votes
}

# What is found where some voter has no row of the class to be judged on.
bound_without_rows <- function(votes, plan, delta) {
  list(
    candidates = c(first_order = 1), n = 0, risk = NA_real_, delta = delta,
    weights = if (is.double(plan$posterior)) plan$posterior else plan$prior,
    empty = if (votes$n > 0) "some voter has no such row to be judged on"
  )
}

cautious_note <- "Any wrong label on these rows counts against the specificity,
  even if it is not the event."
