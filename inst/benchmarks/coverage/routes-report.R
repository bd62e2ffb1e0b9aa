# Routes to intervals, gaps and curves. See study.R for what a route is, and
# cases-report.R for the cases and the designs.

report_plan <- function() {
  c(interval_plan(), difference_plan(), calibration_plan(), block_plan())
}

interval_plan <- function() {
  rates <- c("sensitivity", "f1", "balanced_accuracy", "selection_rate", "ks")
  means <- c("mape", "rmse", "bias of numbers")
  quantiles <- c("error_quantile", "relative_error_quantile")
  list(
    list(route_ends(rates), c("rare", "lax")),
    list(route_ends(c("log_loss", "bias")), c("huge", "lax")),
    list(route_ends("ks"), c("small", "tied")),
    list(route_ends(means, design = number_design), c("huge", "lax")),
    list(route_ends(quantiles, design = number_design), c("tied", "lax")),
    list(route_ends(rates, "upper"), "lax"),
    list(route_ends(c("brier", "ks"), "lower"), "lax"),
    list(route_ends(c("rmse", quantiles[1]), "lower", number_design), "lax"),
    list(route_ends("bias", "both", split_design, "split"), "lax"),
    list(route_decision_curve, c("rare", "lax"))
  )
}

difference_plan <- function() {
  paired <- c("sensitivity", "brier", "balanced_accuracy")
  odds <- c("selection_rate", "sensitivity", "specificity")
  others <- c("f1", "ks")
  uneven <- c(0.85, 0.1, 0.05)
  list(
    list(route_rival(paired), "lax"),
    list(route_rival("brier", "lower"), "lax"),
    list(route_verdict(c("error", "brier")), "lax"),
    list(route_gaps("selection_rate", c(0.5, 0.5)), c("small", "rare", "lax")),
    list(route_gaps("brier", c(0.9, 0.1)), c("huge", "lax")),
    list(route_gaps("sensitivity", c(0.5, 0.5), side = "upper"), "lax"),
    list(route_gaps(odds, uneven), c("rare", "lax")),
    list(route_gaps("f1", c(0.9, 0.1)), "lax"),
    list(route_gaps(others, rev(uneven)), "lax"),
    list(route_gaps(c("rmse", "error_quantile"), uneven, number_design), "lax"),
    list(route_gaps(odds[1:2], uneven, group_design, "groups"), "lax"),
    list(route_gaps(odds[1:2], c(0.8, 0.2), split_design, "split"), "lax"),
    list(route_gap_control, "rare")
  )
}

calibration_plan <- function() {
  error <- "calibration_error"
  fits <- c("perfect", "slight", "bad")
  list(
    list(route_ends(error), c("small", "rare", fits)),
    list(route_ends(error, "upper"), "bad"),
    list(route_ends(error, "lower"), "perfect"),
    list(route_ends(error, "both", split_design, "split"), "bad"),
    list(route_subgroup_ends(error, plain_design), c("perfect", "bad")),
    list(route_subgroup_ends(error, split_design, "split"), "bad"),
    list(route_bins(plain_design), c("small", "rare", "tied", "lax")),
    list(route_bins(group_design, "groups"), "lax"),
    list(route_bins(prevalence_design, "prevalence"), "lax"),
    list(route_bins(split_design, "split"), "lax"),
    list(route_bin_control, "lax")
  )
}

# The limits that deal rows into blocks.
block_plan <- function() {
  ranks <- c("auc", "ks")
  three <- route_ends(
    "balanced_accuracy", "both", three_class_design, "3 classes"
  )
  list(
    list(route_ends("auc"), c("small", "rare", "tied", "lax", "large")),
    list(route_ends(ranks, "lower", pending_design, "unknown outcomes"), "lax"),
    list(route_ends("gini", "upper"), "lax"),
    list(route_ends("gini", "lower"), "lax"),
    list(route_rival("auc"), "lax"), list(route_verdict("gini"), "lax"),
    list(route_gaps("auc", c(0.9, 0.1)), "lax"), list(three, c("small", "lax"))
  )
}

# Limits that hold together fail if any of the `truths` is outside its `ends`.
# The ratio is then 1 plus the least distance from a truth to one of its ends.
judge_ends <- function(ends, truths) {
  stopifnot(length(truths) == length(ends$lower), !anyNA(truths))
  c(1 + min(ends$upper - truths, truths - ends$lower), 1)
}

certify_drawn <- function(verb, arguments, case, ...) {
  do.call(verb, c(arguments, list(delta = case$delta, ...)))
}

# A sample's result for each of the metrics of those `names`, at delta each.
# `judge` gets the certificate and the metric's name.
each_metric <- function(names, side, design, case, label, judge) {
  metrics <- report_metrics(names)
  each_sample(function() {
    drawn <- design$draw()
    stats::setNames(lapply(names, function(name) {
      metric <- metrics[[name]]
      found <- certify_drawn(certify, drawn, case, metric = metric, side = side)
      judge(found, name)
    }), paste0(names, label))
  })
}

with_commas <- function(...) paste0(", ", c(...), collapse = "")

route_ends <- function(names, side = "both", design = plain_design,
                       label = NULL) {
  function(case) {
    design <- design(case)
    truths <- report_truths(design$rows)
    judge <- function(found, name) judge_ends(found, truths[[name]])
    each_metric(names, side, design, case, with_commas(side, label), judge)
  }
}

route_rival <- function(names, side = "both") {
  function(case) {
    design <- rival_design(case, is_equal = FALSE)
    truths <- report_truths(design$rows) - report_truths(design$rivals)
    judge <- function(found, name) judge_ends(found, truths[[name]])
    label <- paste0(" less a baseline's, ", side)
    each_metric(names, side, design, case, label, judge)
  }
}

# Any verdict between two equally good models is false.
route_verdict <- function(names) {
  function(case) {
    design <- rival_design(case, is_equal = TRUE)
    judge <- function(found, name) c(found$verdict == "neither", 1)
    each_metric(names, "both", design, case, ", verdict on equals", judge)
  }
}

route_decision_curve <- function(case) {
  design <- plain_design(case)
  each_sample(function() {
    found <- tidy(certify_drawn(
      certify_metrics, design$draw(), case,
      metrics = "net_benefit", event = "a", threshold = c(0.05, 0.3, 0.5, 0.8)
    ))
    truths <- vapply(found$threshold, true_benefit, 0, design$rows)
    list("decision curve, lower" = judge_ends(found, truths))
  })
}

# The limits of the metrics of those `names` in each subgroup, or with a
# `reference` their gaps, judged together.
each_table <- function(names, design, case, label, side, reference = NULL) {
  truths <- do.call(rbind, lapply(
    split(design$rows, design$rows$region), report_truths
  ))
  if (!is.null(reference)) truths <- sweep(truths, 2, truths[reference, ])
  metrics <- report_metrics(names)
  each_sample(function() {
    found <- tidy(certify_drawn(
      certify_metrics, design$draw(), case,
      metrics = metrics, by = "region", reference = reference, side = side
    ))
    result <- judge_ends(found, truths[cbind(found$subgroup, found$metric)])
    stats::setNames(list(result), label)
  })
}

route_gaps <- function(names, shares, design = plain_design, label = NULL,
                       side = "both") {
  label <- sprintf(
    "gap in %s (%s)%s", paste(names, collapse = " + "),
    paste(100 * shares, collapse = ":"), with_commas(side, label)
  )
  function(case) each_table(names, design(case, shares), case, label, side, "A")
}

route_subgroup_ends <- function(name, design, label = NULL) {
  label <- paste0(name, " by subgroup (70:30)", with_commas("both", label))
  function(case) {
    each_table(name, design(case, c(0.7, 0.3)), case, label, "both")
  }
}

# The true rates of the event in the bins that were `found`.
bin_truths <- function(found, rows) {
  p <- rows$.pred_a
  weights <- chances_of(rows)
  mapply(function(from, to) {
    within <- (p > from | from == 0) & p <= to
    stats::weighted.mean(rows$class == "a", weights * within)
  }, found$from, found$to)
}

route_bins <- function(design, label = NULL) {
  function(case) {
    design <- design(case)
    name <- toString(c("certify_calibration()", label))
    each_sample(function() {
      found <- tidy(
        certify_drawn(certify_calibration, design$draw(), case, event = "a")
      )
      result <- judge_ends(found, bin_truths(found, design$rows))
      stats::setNames(list(result), name)
    })
  }
}

# Exact intervals, each of which spends the whole of delta.
route_bin_control <- function(case) {
  design <- plain_design(case)
  truths <- bin_truths(list(from = 0:9 / 10, to = 1:10 / 10), design$rows)
  each_sample(function() {
    test <- design$draw()[[1]]
    counts <- table(cut(test$.pred_a, 0:10 / 10), test$class)
    ends <- list(
      lower = stats::qbeta(case$delta / 2, counts[, 1], counts[, 2] + 1),
      upper = stats::qbeta(1 - case$delta / 2, counts[, 1] + 1, counts[, 2])
    )
    list("CONTROL: pointwise intervals for 10 bins" = judge_ends(ends, truths))
  })
}

# The rare event's rate, where one subgroup has a tenth of the rows.
route_gap_control <- function(case) {
  sizes <- c(0.1, 0.9) * case$n
  each_sample(function() {
    ends <- wald_gap(stats::rbinom(2, sizes, case$events), sizes, case$delta)
    list("CONTROL: Wald's interval for a gap" = judge_ends(ends, 0))
  })
}
