routes$votes <- function() {
  held <- "The result of `votes()` already holds this."
  new_route(
    "many voters' labels, from `votes()`", "certify_training",
    function(adapter, request) has_structure(adapter, "votes"), run_votes,
    takes = c("groups", "metric", "posterior", "prior"), targets = vote_targets,
    reasons = c(data = held, newdata = held, truth = held)
  )
}

run_votes <- function(adapter, request) {
  votes <- adapter$structure$votes
  if (!is.null(votes$groups)) {
    refuse_arguments(request, "groups", "The votes have their groups already.")
  } else if (!is.null(request$groups)) {
    votes$groups <- read_groups(request$groups, NULL, votes$n)
  }
  warn_few_groups(votes$groups)
  voters <- new_voters(
    "table", votes$voters, votes$levels,
    is_ordered = votes$is_ordered, names = votes[["voter_names"]]
  )
  vote_finding(
    votes, list(voters = voters, noun = "voter"), request, "", NULL,
    "the majority vote",
    if (is.null(votes[["valid"]])) {
      "None of the rows had any part in making a voter."
    } else {
      "No row had any part in making a voter that `valid` lets it judge, and the
       mask was drawn without looking at the data."
    }
  )
}
