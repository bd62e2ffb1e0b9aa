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
    noun = "tree", subject = "this forest", has_gaps = verdict == "gaps",
    coded = if (is.null(data)) voters$recoded,
    assumptions = c(
      import_assumptions(forest, voters, verdict, arg),
      if (!has_shares(voters)) tie_assumption
    )
  )
}

tie_assumption <- "A tied vote goes to the earliest tree, as in `predict()` on
  this certificate."

# What remains to assume after check_import() gave its `verdict`. The argument
# `arg` gave the coding of the forest's labels.
import_assumptions <- function(forest, voters, verdict, arg) {
  c(
    coding_assumption(forest, voters, arg),
    if (verdict != "same") {
      say("You predict with `predict()` on this certificate, since
           {forest$package}'s own stops at some of these rows.")
    }
  )
}

# Warns of character columns that the forest's package recodes at each call.
coding_assumption <- function(forest, voters, arg) {
  recoded <- voters$recoded
  if (length(recoded) == 0) {
    return(NULL)
  }
  warn_pacbayes(c(
    "{forest$package} codes the character {cli::qty(recoded)}column{?s}
     {.val {recoded}} anew at each call, so its own `predict()` may give a row
     another label alone than in a batch.",
    i = "Use `predict()` on the certificate, or fit the forest on factors."
  ))
  paste0(
    "You predict with `predict()` on this certificate, which keeps one coding ",
    "of ", toString(recoded),
    if (arg == "newdata") ", and `newdata` has just their training labels", "."
  )
}
