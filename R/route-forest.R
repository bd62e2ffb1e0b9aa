# An imported forest as the predictor that is judged.

# As forest_vote(), once the trees have been compared with the original on the
# `judged` rows, with the forest's `predictor` and `levels`. It `has_gaps` if
# the original gives `NA` for rows that they can route. Labels are coded as in
# the training rows `data`. Without those, `coded` names the columns of strings
# whose coding was read from the judged rows.
open_forest <- function(adapter, judged, data) {
  forest <- adapter$structure$import(levels(judged$truth))
  arg <- if (is.null(data)) "newdata" else "data"
  voters <- forest_voters(forest, data %||% judged$rows, arg)
  voters$is_ordered <- adapter$is_ordered %||% is.ordered(judged$truth)
  verdict <- check_import(forest, voters, judged$rows)
  vote <- forest_vote(forest, voters, verdict, arg)
  if (!has_shares(voters)) vote$assumptions <- c(vote$assumptions, tie_rule)
  c(vote, list(
    predictor = forest_predictor(voters, forest$cutoff), levels = forest$levels,
    has_gaps = verdict == "gaps", coded = if (is.null(data)) voters$recoded
  ))
}

tie_rule <- "A tied vote goes to the earliest tree, as in `predict()` on this
  certificate."

# The trees as a vote for vote_finding(), with the `assumptions` that remain
# after check_import() gave its `verdict`. The argument `arg` gave the coding of
# their labels. Where the forest's own predict() may differ from the copy, the
# `subject` says which of the two the claim is about.
forest_vote <- function(forest, voters, verdict, arg) {
  recoding <- if (length(voters$recoded) > 0) {
    paste0(
      say("You predict with the certificate, which keeps one coding of
           {toString(voters$recoded)}. {forest$package} codes text anew at each
           call, so it may give a row another label alone than in a batch."),
      if (arg == "newdata") " `newdata` has just the training labels."
    )
  }
  differences <- c(recoding, if (verdict != "same") {
    say("You predict with `predict()` on this certificate, since
         {forest$package}'s own stops at some of these rows.")
  })
  is_same <- is.null(differences)
  list(
    voters = hard_voters(voters), posterior = uniform_weights(voters$count),
    noun = "tree", assumptions = differences,
    subject = if (is_same) "this forest" else "predict() on this certificate"
  )
}
