# A set of voters is a list of plain fields, with `levels` (the training
# levels), `count`, perhaps `is_ordered`, and a class for which cast_ballots()
# has a method.
new_voters <- function(kind, count, levels, ...) {
  structure(
    list(count = count, levels = levels, ...),
    class = paste0("pacbayes_cast_", kind)
  )
}

cast_ballots <- function(voters, newdata) UseMethod("cast_ballots")

# The list of `use(ballots, i)` over chunks `i` of the rows. `cast` may stand in
# for cast_ballots().
map_ballots <- function(voters, rows, use, cast = cast_ballots) {
  map_chunks(rows, voters$count, "Casting votes", function(part, i) {
    use(cast(voters, part), i)
  })
}

# The votes of `voters` on `judged` rows that none of them has seen.
cast_votes <- function(voters, judged, cast = cast_ballots) {
  tally <- function(ballots, i) tally_ballots(ballots, judged$truth[i], NULL)
  bits <- join_shards(map_ballots(voters, judged$rows, tally, cast))
  new_votes(bits, judged$truth, judged$groups, judged$dropped)
}

# Takes the weighted vote, or where `draw` is TRUE asks one random voter a row.
vote_predictor <- function(voters, weights = uniform_weights(voters$count),
                           draw = FALSE) {
  new_predictor("vote", voters = voters, weights = weights, draw = draw)
}

#' @export
run_predictor.pacbayes_run_vote <- function(predictor, newdata) { # nolint
  voters <- predictor$voters
  weights <- predictor$weights
  labels <- map_ballots(voters, newdata, function(ballots, i) {
    rows <- nrow(ballots$codes)
    codes <- if (predictor$draw) {
      drawn <- sample.int(length(weights), rows, TRUE, weights)
      as.integer(ballots$codes[cbind(seq_len(rows), drawn)])
    } else {
      winning_codes(ballots, weights)
    }
    ballots$labels[match(codes, ballots$values)]
  })
  label_factor(unlist(labels), voters$levels, voters[["is_ordered"]])
}

#' @export
cast_ballots.pacbayes_cast_table <- function(voters, newdata) { # nolint
  names <- voters[["names"]]
  given <- if (length(dim(newdata)) == 2) colnames(newdata)
  is_named <- is.character(names) && !is.null(given) &&
    !identical(names, given) && !anyDuplicated(names) && all(nzchar(names))
  if (is_named) {
    newdata <- select_inputs(newdata, list(inputs = names), "newdata")
  }
  ballots <- as_ballots(newdata, "newdata")
  if (!identical(ncol(ballots$codes), voters[["count"]])) {
    stop_pacbayes(
      "{.arg newdata} must hold a column of predictions for each voter:
       {describe(voters$count)}, not {ncol(ballots$codes)}."
    )
  }
  ballots
}
