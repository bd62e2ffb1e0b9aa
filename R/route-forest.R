# An imported forest as the predictor that is judged.

# The forest's `predictor` and its trees as `voters`, with the `assumptions`
# that remain once they have been compared with the original on the `judged`
# rows. It `has_gaps` if the original gives `NA` for rows that they can route.
# Labels are coded as in the training rows `data`. Without those, `coded` names
# the columns of strings whose coding was read from the judged rows.
open_forest <- function(adapter, judged, data) {
  forest <- adapter$structure$import(levels(judged$truth))
  arg <- if (is.null(data)) "newdata" else "data"
  voters <- forest_voters(forest, data %||% judged$rows, arg)
  voters$is_ordered <- adapter$is_ordered %||% is.ordered(judged$truth)
  verdict <- check_import(forest, voters, judged$rows)
  list(
    predictor = forest_predictor(voters, forest$cutoff), levels = forest$levels,
    voters = hard_voters(voters), posterior = uniform_weights(voters$count),
    noun = "tree", subject = forest_subject(voters, verdict),
    has_gaps = verdict == "gaps",
    coded = if (is.null(data)) voters$recoded,
    assumptions = c(
      import_assumptions(forest, voters, verdict, arg),
      if (!has_shares(voters)) tie_assumption
    )
  )
}

# Where the forest's own predict() may differ from the copy, the claim says
# which of the two it is about.
forest_subject <- function(voters, verdict) {
  is_same <- verdict == "same" && length(voters$recoded) == 0
  if (is_same) "this forest" else "predict() on this certificate"
}

tie_assumption <- "A tied vote goes to the earliest tree, as in `predict()` on
  this certificate."

# What remains to assume after check_import() gave its `verdict`. The argument
# `arg` gave the coding of the forest's labels.
import_assumptions <- function(forest, voters, verdict, arg) {
  c(
    coding_assumption(forest, voters$recoded, arg),
    if (verdict != "same") {
      say("You predict with `predict()` on this certificate, since
           {forest$package}'s own stops at some of these rows.")
    }
  )
}

coding_assumption <- function(forest, recoded, arg) {
  if (length(recoded) > 0) {
    paste0(
      say("You predict with the certificate, which keeps one coding of
           {toString(recoded)}. {forest$package} codes text anew at each call,
           so it may give a row another label alone than in a batch."),
      if (arg == "newdata") " `newdata` has just the training labels."
    )
  }
}
