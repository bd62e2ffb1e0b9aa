# The coverage study: how often does each kind of bound fall below the truth?
#
# A route is a function of a case. It builds a population, and returns a
# function that draws `samples` samples and gives a data frame of `route`,
# `bound` and `truth`. Controls show that the study can tell: results named
# "LEAK: ..." break a rule on purpose, and "CONTROL: ..." are approximations.

# Each part has its own seed, so that one can be run without the others. A plan
# pairs each route with the names of its cases.
coverage_parts <- function() {
  list(
    errors = list(
      seed = 1, samples = 1000, cases = coverage_cases, plan = error_plan()
    ),
    metrics = list(
      seed = 2, samples = 1000, cases = metric_cases, plan = metric_plan()
    ),
    own_rows = list(
      seed = 3, samples = 150, cases = own_row_cases, plan = own_row_plan()
    ),
    gibbs = list(
      seed = 4, samples = 1000, cases = gibbs_cases, plan = gibbs_plan()
    ),
    sampling = list(
      seed = 5, samples = 500, cases = metric_cases, plan = sampling_plan()
    ),
    report = list(
      seed = 6, samples = 150, cases = report_cases, plan = report_plan()
    ),
    production = list(
      seed = 7, samples = 300, cases = production_cases,
      plan = production_plan()
    )
  )
}

# Only routes with a pool of voters can have 10000 of them.
error_plan <- function() {
  all <- names(coverage_cases)
  others <- setdiff(all, "useless")
  list(
    list(route_theorems, all), list(route_evidence, others),
    list(route_votes, all), list(route_adaboost, all),
    list(route_out_of_bag, others), list(route_cross_vote, others),
    list(route_groups, others), list(route_regression, others)
  )
}

# A route runs in the cases that strain it.
metric_plan <- function() {
  rates <- c("sensitivity", "precision", "f1")
  means <- c("cost", "brier", "log_loss")
  others <- c("accuracy", "specificity", "npv", "own loss")
  list(
    list(route_mean_controls, "huge"), list(route_auc_control, "rare"),
    list(route_mean, c("ordinary", "huge", "tied", "lax")),
    list(route_classes(c(rates, others, means)), "ordinary"),
    list(route_classes(rates), "rare"), list(route_classes(means), "huge"),
    list(route_number_metrics, c("ordinary", "huge", "tied")),
    list(route_baseline(c("brier", "sensitivity")), "ordinary"),
    list(route_threshold, c("ordinary", "rare", "tied")),
    list(route_subgroups, "ordinary"), list(route_uneven_metrics, "uneven"),
    list(route_uneven_votes, c("uneven", "lax")),
    list(route_vote_rates, c("ordinary", "rare", "lax")),
    list(route_classes(c("balanced_accuracy", "auc")), c("ordinary", "rare")),
    list(route_classes("auc"), "tied"), list(route_baseline("auc"), "ordinary"),
    list(route_model_metric, "ordinary"), list(route_median, "ordinary"),
    list(route_forest_rates, c("ordinary", "rare")),
    list(route_fold_rates, c("ordinary", "rare"))
  )
}

# These certificates search for their posteriors or run their models many
# times, so they get fewer samples and cases.
own_row_plan <- function() {
  list(
    list(route_margin_pool, c("signal", "noise", "useless", "lax")),
    list(route_margin_stack, "lax"), list(route_margin_prior, "useless"),
    list(route_margin_groups, "uneven"),
    list(route_glm, c("signal", "noise", "wide", "levels", "lax")),
    list(route_glm_rates, "signal"), list(route_lm, c("wide", "levels", "lax")),
    list(route_unlabelled_forest, c("noise", "lax")),
    list(route_unlabelled_gaps, "lax"),
    list(route_unlabelled_folds, c("signal", "noise")),
    list(route_unlabelled_memoriser, c("noise", "lax")),
    list(route_choice_leak, "useless"), list(route_pool_leak, "noise"),
    list(route_bayes, c("signal", "lax")),
    list(route_linear_leak, "wide"), list(route_unlabelled_leak, "signal")
  )
}

gibbs_plan <- function() {
  narrow <- c("signal", "noise", "small", "lax")
  list(
    list(route_finite_draw, c(narrow, "useless")),
    list(route_sampled_draw, c(narrow, "wide")), list(route_bernstein, narrow),
    list(route_prior_leak, "wide")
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
run_route <- function(route, name, cases, samples, batch) {
  draw <- route(c(cases[[name]], name = name))
  sizes <- lengths(split(seq_len(samples), (seq_len(samples) - 1) %/% batch))
  task <- function(i) draw(sizes[[i]])
  found <- do.call(rbind, pacbayes:::map_tasks(length(sizes), task, name))
  parts <- split(found, factor(found$route, unique(found$route)))
  do.call(rbind, lapply(unname(parts), function(x) {
    data.frame(
      route = x$route[1], case = name, delta = cases[[name]]$delta,
      samples = nrow(x), refusals = sum(x$refusals),
      failures = sum(x$bound < x$truth), ratio = mean(x$bound / x$truth)
    )
  }))
}

# `p_value` is the chance of so many failures from a bound that fails with
# probability exactly `delta`.
coverage_study <- function(part, samples = part$samples,
                           cases = names(part$cases), batch = 125) {
  table <- do.call(rbind, lapply(part$plan, function(entry) {
    do.call(rbind, lapply(
      intersect(entry[[2]], cases), run_route,
      route = entry[[1]], cases = part$cases, samples = samples, batch = batch
    ))
  }))
  table$p_value <- stats::pbinom(
    table$failures - 1, table$samples, table$delta,
    lower.tail = FALSE
  )
  table$is_control <- grepl("^(LEAK|CONTROL): ", table$route)
  table
}
