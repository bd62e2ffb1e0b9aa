# The coverage study: how often does each kind of bound fall below the truth?
#
# A route is a function of a case. It builds a population, and returns a
# function that draws `samples` samples and gives a data frame of `route`,
# `bound` and `truth`. Results named "LEAK: ..." break a rule on purpose, to
# show that the study can tell.

# Only routes with a pool of voters can have 10000 of them.
coverage_plan <- function() {
  all <- names(coverage_cases)
  others <- setdiff(all, "useless")
  list(
    list(route_theorems, all), list(route_evidence, others),
    list(route_votes, all), list(route_adaboost, all),
    list(route_out_of_bag, others), list(route_cross_vote, others),
    list(route_groups, others), list(route_regression, others)
  )
}

# Makes a route's function from `judge`, which draws one sample and gives a
# named list of c(bound, truth). Where the package refuses a sample, as it does
# one with a single class, there is no bound, and another is drawn.
each_sample <- function(judge) {
  attempt <- function(sample) {
    for (refusals in 0:20) {
      result <- tryCatch(
        suppressWarnings(judge(), classes = "pacbayes_warning"),
        pacbayes_error = identity
      )
      if (!inherits(result, "error")) {
        return(cbind(do.call(rbind, result), refusals))
      }
    }
    stop(result)
  }
  function(samples) {
    found <- do.call(rbind, lapply(seq_len(samples), attempt))
    data.frame(
      route = rownames(found), bound = found[, 1], truth = found[, 2],
      refusals = found[, 3], row.names = NULL
    )
  }
}

# Batches of samples run through future.apply under the user's future::plan(),
# each from a seed of its own, so the result is the same under any plan.
run_route <- function(route, name, samples, batch) {
  draw <- route(c(coverage_cases[[name]], name = name))
  sizes <- lengths(split(seq_len(samples), (seq_len(samples) - 1) %/% batch))
  task <- function(i) draw(sizes[[i]])
  found <- do.call(rbind, pacbayes:::map_tasks(length(sizes), task, name))
  parts <- split(found, factor(found$route, unique(found$route)))
  do.call(rbind, lapply(unname(parts), function(x) {
    data.frame(
      route = x$route[1], case = name, delta = coverage_cases[[name]]$delta,
      samples = nrow(x), refusals = sum(x$refusals),
      failures = sum(x$bound < x$truth), ratio = mean(x$bound / x$truth)
    )
  }))
}

# `p_value` is the chance of so many failures from a bound that fails with
# probability exactly `delta`.
coverage_study <- function(samples = 1000, cases = names(coverage_cases),
                           batch = 125) {
  table <- do.call(rbind, lapply(coverage_plan(), function(entry) {
    do.call(rbind, lapply(
      intersect(entry[[2]], cases), run_route,
      route = entry[[1]], samples = samples, batch = batch
    ))
  }))
  table$p_value <- stats::pbinom(
    table$failures - 1, table$samples, table$delta,
    lower.tail = FALSE
  )
  table$is_leak <- startsWith(table$route, "LEAK")
  table
}
