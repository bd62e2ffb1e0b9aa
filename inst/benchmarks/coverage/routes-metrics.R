# Routes to a metric of a fixed predictor. See study.R for what a route is.
# Every limit is recorded as an upper one: a lower limit as one on 1 - metric.

as_upper <- function(bound, truth, side) {
  if (side == "upper") c(bound, truth) else 1 - c(bound, truth)
}

judge_metric <- function(certificate, truth) {
  as_upper(certificate$bound, truth, certificate$side)
}

# Of limits that must hold together, the one that is closest to failing.
worst_of <- function(pairs) {
  pairs[[which.min(vapply(pairs, function(x) x[1] / x[2], 0))]]
}

study_costs <- rbind(a = c(a = 0, b = 50), b = c(a = 1, b = 0))

own_loss <- function(truth, estimate) abs((truth == "a") - estimate)

# The metrics by their definitions, with no help from the package. Only the
# AUC ignores the `weights`.
true_metrics <- function(class, p, weights = rep(1, length(p))) {
  is_event <- class == "a"
  is_called <- p >= 0.5
  is_right <- is_called == is_event
  among <- function(x, rows = TRUE) stats::weighted.mean(x, weights * rows)
  recalls <- c(among(is_right, is_event), among(is_right, !is_event))
  precision <- among(is_right, is_called)
  c(
    error = among(!is_right), accuracy = among(is_right),
    sensitivity = recalls[1], specificity = recalls[2], precision = precision,
    npv = among(is_right, !is_called),
    f1 = 2 / (1 / precision + 1 / recalls[1]),
    balanced_accuracy = mean(recalls),
    cost = among((!is_right) * ifelse(is_event, 50, 1)),
    brier = among((is_event - p)^2),
    log_loss = among(pmin(-log(ifelse(is_event, p, 1 - p)), 10)),
    auc = (1 + mean(sign(outer(p[is_event], p[!is_event], `-`)))) / 2,
    "own loss" = among(abs(is_event - p))
  )
}

# The package's metrics of those `names`.
study_metrics <- function(names) {
  lapply(stats::setNames(nm = names), function(name) {
    switch(name,
      error = , accuracy = , brier = , balanced_accuracy = metric(name),
      cost = metric(name, costs = study_costs),
      log_loss = , mae = , rmse = metric(name, cap = 10),
      miss_rate = metric(name, tolerance = 1),
      error_quantile = metric(name, share = 0.9),
      "own loss" = metric(own_loss, event = "a", range = c(0, 1)),
      metric(name, event = "a")
    )
  })
}

# A result for each of the `metrics`, at `delta` each. One call shares out their
# sum, and is faster than a call for each. `exact` has the truths, `label` a %s
# for the metric's name, and `offsets` are added to the limits.
judge_metrics <- function(object, metrics, exact, label, delta, ...,
                          offsets = 0) {
  found <- certify_metrics(
    object, ...,
    metrics = metrics, delta = delta * length(metrics)
  )
  stats::setNames(
    Map(as_upper, found$bound + offsets, exact[found$metric], found$side),
    sprintf(label, found$metric)
  )
}

# Absolute errors, capped at 10.
capped_losses <- function(case) {
  rows <- number_population(case)
  pmin(abs(rows$y - rows$.pred), 10)
}

route_mean <- function(case) {
  losses <- capped_losses(case)
  truth <- mean(losses)
  points <- ceiling(100 * losses)
  limit <- function(x, ...) bound_mean(x, case$delta, c(0, 10), ...)
  each_sample(function() {
    x <- losses[draw_indices(length(losses), case$n)]
    # 100,000 values, rounded up to a grid and counted.
    counts <- stats::rmultinom(1, 1e5, tabulate(points + 1, 1001))
    list(
      "bound_mean(), upper" = c(limit(x), truth),
      "bound_mean(), lower" = 10 - c(limit(x, side = "lower"), truth),
      "bound_mean(), counts" = c(
        limit(0:1000 / 100, counts = drop(counts)), mean(points) / 100
      )
    )
  })
}

route_mean_controls <- function(case) {
  losses <- capped_losses(case)
  each_sample(function() {
    x <- losses[draw_indices(length(losses), case$n)]
    list(
      "CONTROL: t limit" = c(t_limit(x, case$delta), mean(losses)),
      "CONTROL: percentile bootstrap limit" = c(
        bootstrap_limit(x, case$delta, 500), mean(losses)
      )
    )
  })
}

# A sample with under two events has no DeLong limit, and counts as no failure.
route_auc_control <- function(case) {
  rows <- scored_population(case)
  truth <- true_metrics(rows$class, rows$.pred_a)[["auc"]]
  each_sample(function() {
    test <- draw_rows(rows, case$n)
    limit <- delong_limit(test$.pred_a, test$class == "a", case$delta)
    list("CONTROL: DeLong's limit" = 1 - c(max(0, limit, na.rm = TRUE), truth))
  })
}

# Makes a route for the metrics of classes that have these `names`.
route_classes <- function(names) {
  metrics <- study_metrics(names)
  function(case) {
    rows <- scored_population(case)
    truths <- true_metrics(rows$class, rows$.pred_a)
    each_sample(function() {
      test <- draw_rows(rows, case$n)
      judge_metrics(test, metrics, truths, "%s", case$delta, truth = "class")
    })
  }
}

route_number_metrics <- function(case) {
  rows <- number_population(case)
  errors <- abs(rows$y - rows$.pred)
  truths <- c(
    miss_rate = mean(errors > 1),
    error_quantile = sort(errors)[round(0.9 * length(errors))],
    mae = mean(pmin(errors, 10)), rmse = sqrt(mean(pmin(errors, 10)^2))
  )
  metrics <- study_metrics(names(truths))
  each_sample(function() {
    test <- draw_rows(rows, case$n)
    judge_metrics(test, metrics, truths, "%s", case$delta, truth = "y")
  })
}

# The training rows are from another table, so that no new row is among them.
# glm() gives the probability of the second level, which is "b".
route_model_metric <- function(case) {
  rows <- scored_population(case)[c("x", "z", "class")]
  fit <- stats::glm(class ~ x + z, stats::binomial, scored_population(case))
  truths <- true_metrics(rows$class, 1 - predict(fit, rows, type = "response"))
  each_sample(function() {
    test <- draw_rows(rows, case$n)
    found <- certify(fit, newdata = test, metric = "brier", delta = case$delta)
    list("brier of a glm()" = judge_metric(found, truths[["brier"]]))
  })
}

# The same against a baseline. Its true metric is added to the limit on the
# difference, which changes no failure and keeps the truth away from 0.
route_baseline <- function(names) {
  metrics <- study_metrics(names)
  function(case) {
    rows <- scored_population(case)
    rivals <- prediction_table(rows$class, rows$rival)
    truths <- true_metrics(rows$class, rows$.pred_a)
    offsets <- true_metrics(rows$class, rows$rival)[names]
    each_sample(function() {
      drawn <- draw_indices(nrow(rows), case$n)
      judge_metrics(
        rows[drawn, ], metrics, truths, "%s less a baseline's", case$delta,
        truth = "class", baseline = rivals[drawn, ], offsets = offsets
      )
    })
  }
}

# Ten events cannot support a sensitivity of 0.8.
route_threshold <- function(case) {
  rows <- scored_population(case)
  is_event <- rows$class == "a"
  sensitivity <- if (case$name == "rare") 0.5 else 0.8
  each_sample(function() {
    test <- draw_rows(rows, case$n)
    picked <- function(...) {
      found <- certify_threshold(
        test, ...,
        truth = "class", event = "a", delta = case$delta
      )
      is_called <- rows$.pred_a >= found$threshold
      worst_of(list(
        1 - c(found$bounds[["sensitivity"]], mean(is_called[is_event])),
        1 - c(found$bounds[["specificity"]], mean(!is_called[!is_event]))
      ))
    }
    list(
      "threshold for a sensitivity" = picked(sensitivity = sensitivity),
      "threshold for a specificity" = if (case$name != "rare") {
        picked(specificity = 0.8)
      }
    )
  })
}

# Two metrics in three subgroups, of which the last is the smallest.
route_subgroups <- function(case) {
  rows <- scored_population(case)
  rows$region <- cut(rows$z, c(-Inf, 0, 1, Inf), c("south", "middle", "north"))
  truths <- lapply(split(rows, rows$region), function(x) {
    true_metrics(x$class, x$.pred_a)
  })
  metrics <- study_metrics(c("sensitivity", "brier"))
  each_sample(function() {
    found <- certify_metrics(
      draw_rows(rows, case$n),
      truth = "class", metrics = metrics, by = "region", delta = case$delta
    )
    truth <- Map(`[[`, truths[found$subgroup], found$metric)
    list(
      "certify_metrics(by = )" = worst_of(
        Map(as_upper, found$bound, truth, found$side)
      )
    )
  })
}

# Here `n` counts groups. With the rows' weights, a ratio's truth is E a / E b
# for the means a and b within a group.
route_uneven_metrics <- function(case) {
  rows <- uneven_population(case)
  members <- split(seq_len(nrow(rows)), rows$group)
  truths <- true_metrics(rows$class, rows$.pred_a, rows$weight)
  metrics <- study_metrics(c("error", "sensitivity", "precision", "brier"))
  rows <- rows[c("class", ".pred_a", ".pred_b", ".pred_class")]
  each_sample(function() {
    drawn <- draw_groups(members, case$n)
    test <- list2DF(lapply(rows, `[`, drawn$rows))
    results <- judge_metrics(
      test, metrics, truths, "%s, groups", case$delta,
      truth = "class", groups = drawn$groups
    )
    errors <- sum(test$.pred_class != test$class)
    c(results, list("LEAK: uneven groups pooled as rows" = c(
      bound_test_set(errors, nrow(test), case$delta), truths[["error"]]
    )))
  })
}
