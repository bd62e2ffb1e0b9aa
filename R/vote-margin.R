# The margin bound of a vote whose voters are all judged on the same units. The
# argument is in ?certify_training, and the work in src/votes/margin.h.

# The `bound` at `weights`, and the `gamma`, `concentration`, `risk` and
# `divergence` behind it.
bound_margin <- function(tally, prior, weights, budget) {
  with_core(cpp_margin_bound(
    tally, tally$counts[1], prior, budget$constant, budget$lambda, weights
  ))
}

# `rounds` is NULL, or has the `voters` that boosting picked and their
# `weights`.
learn_margin_weights <- function(tally, prior, rounds, budget) {
  if (is.null(budget)) {
    stop_pacbayes(c(
      "There is no margin bound, as the voters are not all judged on the same
       {tally$unit}s.",
      i = "Use `posterior = \"tandem\"` or the model's own weights, or judge all
           the voters on {.arg newdata}."
    ))
  }
  progress <- progress_reporter("Learning weights")
  with_core(cpp_margin_weights(
    tally, tally$counts[1], prior, budget$constant, budget$lambda,
    as.integer(rounds$voters), as.double(rounds$weights), progress
  ))
}
