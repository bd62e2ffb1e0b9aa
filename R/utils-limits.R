#' Size limits
#'
#' Requests beyond these limits are refused at once, before any memory is set
#' aside for them.
#'
#' @eval document_limits()
#' @name pacbayes_limits
#' @examples
#' try(binomial_sup(1e13))
NULL

# Each entry is a limit and what it counts.
limit_table <- list(
  # Everywhere
  rows = list(2e9, "rows of data"),
  columns = list(1e6, "predictor columns"),
  classes = list(1000, "classes"),
  threads = list(256, "threads"),

  # Bounds
  n = list(1e15, "sample size `n` of a bound in closed form"),
  n_supremum = list(1e12, "sample size `n` of a binomial supremum"),
  n_custom = list(1e9, "sample size `n` with a comparator of your own"),
  planned_rows = list(1e11, "rows that `rows_needed()` searches"),
  n_experiment = list(1e7, "sample size `n` of `mushroom_experiment()`"),
  settings = list(1000, "pairs of a comparator and an order in an experiment"),
  replicates = list(1e5, "replicates of an experiment"),

  # Gibbs posteriors and regression
  coefficients = list(
    5000, "coefficients of a regression, the sampler or a covariance matrix"
  ),
  parameters = list(1e7, "parameters of a Gaussian with a diagonal covariance"),
  particles = list(1e6, "particles in one run of the sampler"),
  runs = list(1e4, "runs of the sampler"),
  moves = list(1e4, "moves of the sampler at one temperature"),
  draw_cells = list(2e8, "numbers in the sampler's draws"),
  degree = list(20, "polynomial degree in `evidence_experiment()`"),
  simulated_rows = list(1e8, "rows simulated by a regression experiment"),

  # Trees and boosting
  depth = list(30, "splits from a tree's root to a leaf"),
  rounds = list(1e6, "rounds of boosting"),
  pool = list(1e6, "voters in a pool"),
  sample_size = list(1e8, "rows drawn for one tree of a pool"),
  nodes = list(5e8, "nodes that the trees of one object could have"),
  levels = list(1e5, "levels of a factor that trees split on"),
  histogram = list(1e9, "histogram cells (bins x classes x 2 depth)"),
  pool_cells = list(5e10, "rows times voters when boosting over a pool"),

  # Votes
  judged_voters = list(1e6, "voters in `votes()`"),
  learned_pairs = list(5000, "voters with a mask for learned tandem weights"),
  tallied_pairs = list(2e4, "voters with a mask for more than first order"),
  folds = list(1000, "folds"),
  counted = list(2e6, "different rows that a lazy table has after rounding"),
  subgroups = list(1000, "subgroups in `certify_metrics()`"),

  # Any one result
  cells = list(2e9, "cells in a matrix that a function returns")
)

limits <- lapply(limit_table, `[[`, 1)

# Refuses a `size` above the named `limit`; `arg` is the argument to blame.
check_limit <- function(size, limit, arg) {
  if (size > limits[[limit]]) {
    stop_pacbayes(c(
      "{.arg {arg}} is too large: {format_count(size)} is above the limit of
       {format_count(limits[[limit]])} {limit_table[[limit]][[2]]}.",
      i = "See `?pacbayes_limits`."
    ))
  }
  invisible(size)
}

document_limits <- function() {
  rows <- vapply(limit_table, function(entry) {
    paste0("| ", entry[[2]], " | ", format_count(entry[[1]]), " |")
  }, "")
  c("@details", "| what | at most |", "|---|--:|", rows)
}
