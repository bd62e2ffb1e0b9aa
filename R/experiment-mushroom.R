#' The mushroom experiment
#'
#' Follows the proof of the KL and Rényi bounds step by step, on real data where
#' true risks are known exactly: the 8124 rows of [mushroom] are taken to be the
#' whole distribution, and a sample is `n` of them drawn with replacement.
#'
#' Three pools of voters are made once, independently of every sample:
#'
#' | `voters` | pool |
#' |---|---|
#' | `stumps` | 10 thresholds per attribute and their negations: 440 voters |
#' | `weak_trees` | 500 trees of depth 3, trying 2 attributes per split |
#' | `strong_trees` | 500 trees of depth 6, trying 5 attributes per split |
#'
#' Each tree is grown on 100 random rows. The prior is uniform over a pool, and
#' the posterior is the weights that [adaboost()] gives its voters on the
#' sample. [proof_steps()] defines the steps, here at `lambda = n`. Each row is
#' a bound of its own: reporting the best of several settings would cost a share
#' of `delta` for each.
#'
#' @param n One whole number: the size of each sample.
#' @param delta One number in (0, 1): the chance that a bound fails.
#' @param alpha Numbers in \[1, `Inf`\]: 1 for KL, or orders of the Rényi
#'   divergence. In `autoplot()`, those to show.
#' @param comparator Names of comparators, one [comparator()] or function, or a
#'   list of these, whose names become labels. In `autoplot()`, the labels of
#'   those to show.
#' @param rounds One whole number: rounds of boosting.
#' @param replicates One whole number: how many samples to draw. They run in
#'   parallel under a `future::plan()`, with the same results.
#' @return A data frame with a row for each `replicate`, pool of `voters`,
#'   `comparator`, `alpha` and `step`. It holds the step's budget `value` and
#'   `bound`, the empirical and true Gibbs risks `risk` and `true_risk`, and the
#'   `divergence` of order `alpha`.
#' @references `r cite_sources("begin2016")`
#' @seealso `vignette("mushroom")`
#' @order 1
#' @examples
#' set.seed(1)
#' result <- mushroom_experiment()
#' subset(result, step == "supremum" & comparator == "kl")
#' plot(result)
#' plot(result, type = "curve", voters = "weak_trees")
#' @export
mushroom_experiment <- function(n = 200, delta = 0.05, alpha = c(1, 1.1, 1.5),
                                comparator = c("kl", "quadratic"), rounds = 100,
                                replicates = 1) {
  n <- check_count(n, max = limits$n_experiment)
  delta <- check_delta(delta)
  rounds <- check_count(rounds, max = limits$rounds)
  replicates <- check_count(replicates, max = limits$replicates)
  theorems <- experiment_theorems(n, comparator, alpha)
  suprema <- vapply(theorems, function(x) find_supremum(x)[1], 0)
  pools <- lapply(mushroom_pools(), function(pool) {
    true_risk <- voter_risks(pool, pacbayes::mushroom)
    voters <- list(true_risk = true_risk, prior = uniform_weights(pool$size))
    markov <- vapply(theorems, log_markov, 0, voters = voters)
    list(pool = pool, voters = voters, moments = cbind(markov, suprema))
  })
  task <- mushroom_task(pools, theorems, n, rounds, delta)
  parts <- map_tasks(replicates, task, "Running replicates")
  labels <- vapply(theorems, `[[`, "", "label")
  comparators <- stats::setNames(lapply(theorems, `[[`, "comparator"), labels)
  new_table(
    vctrs::list_unchop(parts), "mushroom_experiment",
    comparators = comparators[unique(labels)]
  )
}

mushroom_pools <- function() {
  rows <- pacbayes::mushroom
  list(
    stumps = stump_voters(class ~ ., rows),
    weak_trees = tree_voters(class ~ ., rows, depth = 3, mtry = 2),
    strong_trees = tree_voters(class ~ ., rows, depth = 6, mtry = 5)
  )
}

# The settings of each pair of a comparator and an order, with a label.
experiment_theorems <- function(n, comparator, alpha) {
  alpha <- unique(check_numbers(alpha, 1, allow_na = FALSE))
  is_several <- is.character(comparator) || rlang::is_bare_list(comparator)
  comparators <- lapply(
    if (is_several) comparator else list(comparator), as_comparator
  )
  count <- length(alpha) * length(comparators)
  if (count == 0) {
    stop_pacbayes(
      "{.arg alpha} and {.arg comparator} must each hold at least one value."
    )
  }
  check_limit(count, "settings", "alpha")
  labels <- rlang::names2(comparators)
  defaults <- vapply(comparators, comparator_label, "")
  labels <- make.unique(ifelse(labels == "", defaults, labels), " ")
  pairs <- expand.grid(alpha = alpha, index = seq_along(comparators))
  Map(function(alpha, index) {
    settings <- check_theorem(n, comparators[[index]], alpha, n)
    c(settings, label = labels[index])
  }, pairs$alpha, pairs$index)
}

# A function that runs one replicate and returns a data frame.
mushroom_task <- function(pools, theorems, n, rounds, delta) {
  list(pools, theorems, n, rounds, delta) # Workers need values, not promises.
  function(replicate) {
    rows <- pacbayes::mushroom
    sample <- rows[sample.int(nrow(rows), n, replace = TRUE), ]
    vctrs::list_unchop(unname(Map(function(entry, name) {
      fit <- adaboost(class ~ ., sample, rounds = rounds, voters = entry$pool)
      voters <- c(entry$voters, list(
        risk = voter_risks(entry$pool, sample), posterior = fit$posterior
      ))
      vctrs::list_unchop(lapply(seq_along(theorems), function(i) {
        theorem <- theorems[[i]]
        steps <- trace_proof(voters, theorem, entry$moments[i, ], delta)
        vctrs::data_frame(
          replicate = replicate, voters = name, comparator = theorem$label,
          alpha = theorem$alpha, steps
        )
      }))
    }, pools, names(pools))))
  }
}
