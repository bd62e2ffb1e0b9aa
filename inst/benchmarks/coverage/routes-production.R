# Routes to thresholds, sets and cheap labels. See study.R for what a route is,
# and cases-report.R for the designs.

production_cases <- local({
  case <- function(n = 2000, delta = 0.05, events = 0.4, gap = 2.5) {
    as.list(environment())
  }
  list(
    ordinary = case(), tied = case(), flat = case(gap = 0),
    lax = case(delta = 0.5), level = case(), drift = case()
  )
})

production_plan <- function() {
  both <- c("ordinary", "lax")
  list(
    list(route_decisions(plain_design), c(both, "tied", "flat")),
    list(route_decisions(split_design, "split"), "lax"),
    list(route_decisions(prevalence_design, "prevalence"), "lax"),
    list(route_decision_controls, "flat"),
    list(route_class_sets, both), list(route_intervals, both),
    list(route_proxy, both),
    list(route_alarm, c("level", "drift", "lax")),
    list(route_true_alarm("f1", 100, 20), "lax"),
    list(route_true_alarm("auc", 100, 20), "lax"),
    list(route_alarm_controls, "level")
  )
}

# Where scores say nothing, each target is just out of reach.
decision_targets <- function(case) {
  if (case$name == "flat") {
    return(c(precision = 0.401, npv = 0.601, error = 0.399))
  }
  c(precision = 0.7, npv = 0.95, error = 0.08)
}

# A refusal makes no claim, and so cannot fail.
route_decisions <- function(design, label = NULL) {
  function(case) {
    design <- design(case)
    if (case$name == "flat") design <- flat_design(case)
    rows <- design$rows
    targets <- decision_targets(case)
    judge <- function(name, drawn) {
      found <- rlang::exec(
        certify_drawn, certify_threshold, drawn, case,
        event = "a", !!!targets[name]
      )
      labels <- predict(found, rows)
      is_decided <- labels %in% switch(name,
        precision = "a", npv = "b", error = c("a", "b")
      )
      weights <- chances_of(rows) * is_decided
      right <- sum(weights[which(labels == rows$class)]) / sum(weights)
      rate <- if (name == "error") 1 - right else right
      judge_ends(tidy(found), c(rate, sum(weights)))
    }
    each_sample(function() {
      drawn <- design$draw()
      results <- lapply(names(targets), function(name) {
        tryCatch(judge(name, drawn), pacbayes_no_threshold = \(refusal) c(1, 1))
      })
      stats::setNames(results, paste0(
        "threshold for ", names(targets), if (!is.null(label)) ", ", label
      ))
    })
  }
}

# At each of 1000 scores, exactly 40% of the rows are events.
flat_design <- function(case) {
  p <- rep(1:1000 / 2001, each = 5)
  rows <- prediction_table(as_label(rep(1:5 <= 2, 1000)), p)
  list(rows = rows, draw = \() list(draw_rows(rows, case$n), truth = "class"))
}

# Any threshold that these rules pick there misses its target.
route_decision_controls <- function(case) {
  design <- flat_design(case)
  each_sample(function() {
    rows <- design$draw()[[1]]
    wrong <- cumsum(rows$class[order(-rows$.pred_a)] != "a")
    n <- seq_along(wrong)
    list(
      "CONTROL: a threshold whose observed precision is enough" =
        c(min(wrong / n), 0.599),
      "CONTROL: a threshold whose own limit is enough" =
        c(min(bound_test_set(wrong, n, case$delta)), 0.599)
    )
  })
}

# The share of the outcomes that is `is_held` in each subgroup `by`.
judge_sets <- function(found, is_held, by) {
  judge_ends(found, tapply(is_held, by, mean))
}

route_class_sets <- function(case) {
  design <- plain_design(case)
  rows <- design$rows
  each_sample(function() {
    drawn <- design$draw(300)
    judge <- function(by) {
      found <- certify_drawn(certify_sets, drawn, case, by = by)
      is_held <- mapply(`%in%`, rows$class, predict(found, rows)$.pred_set)
      judge_sets(found, is_held, rows[c(by, "region")[1]])
    }
    list(sets = judge(NULL), "sets by class" = judge("class"))
  })
}

route_intervals <- function(case) {
  design <- number_design(case, c(0.8, 0.2))
  rows <- design$rows
  errors <- abs(rows$y - rows$.pred)
  each_sample(function() {
    drawn <- design$draw()
    found <- certify_drawn(
      certify_sets, drawn, case,
      by = "region", spread = function(newdata) newdata$.pred
    )
    ends <- predict(found, rows)
    is_held <- ends$.pred_lower <= rows$y & rows$y <= ends$.pred_upper
    seen <- sort(abs(drawn[[1]]$y - drawn[[1]]$.pred))
    conformal <- mean(errors <= seen[ceiling(0.9 * (case$n + 1))])
    c(
      list("intervals by subgroup" = judge_sets(found, is_held, rows$region)),
      if (case$name != "lax") {
        list("CONTROL: split conformal intervals" = c(conformal, 0.9))
      }
    )
  })
}

# The judge is right but on a third of the model's errors, where it agrees with
# the model. One row in ten has a true label.
route_proxy <- function(case) {
  rows <- plain_design(case)$rows
  truths <- report_truths(rows)
  truths[["error"]] <- mean(rows$class != rows$.pred_class)
  is_swayed <- seq_len(nrow(rows)) %% 3 == 0
  rows$judge <- replace(rows$class, is_swayed, rows$.pred_class[is_swayed])
  metrics <- report_metrics(c("error", "brier", "sensitivity", "precision"))
  each_sample(function() {
    drawn <- draw_answers(rows, case$n)
    drawn$class[-seq_len(case$n / 10)] <- NA
    results <- Map(function(metric, name) {
      found <- certify(
        drawn,
        truth = "class", proxy = "judge", metric = metric, delta = case$delta,
        side = if (name != "error") "both"
      )
      judge_ends(found, truths[[name]])
    }, metrics, names(metrics))
    names(results) <- paste(names(metrics), "with a proxy")
    naive <- certify(drawn, truth = "judge", delta = case$delta)$bound
    naive <- c(naive, truths[["error"]])
    c(results, list("CONTROL: cheap labels as the truth" = naive))
  })
}
