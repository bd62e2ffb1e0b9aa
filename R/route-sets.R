# Sets of classes and intervals: a quantile of a score, in each subgroup at an
# equal share of delta. See ?certify_sets.

metric_types$coverage <- function() {
  metric_type(
    "coverage", "the {noun} from {subject} hold the true value in at least
     {bound} of new cases", NULL, "lower", limit_quantile,
    input = NULL, class_input = "prob", unanswered = "as a miss",
    is_zero_one = TRUE, constant = NULL
  )
}

routes$sets <- function() {
  new_route(
    "predictions to widen into sets or intervals", "certify_sets", NULL,
    run_sets,
    needs = "newdata", metrics = "any", verbs = "certify_sets", takes = c(
      "data", "truth", "predictor", "by", "spread", "counts", "prevalence",
      "strata"
    ),
    reasons = c(groups = "Keep one row at random from each group.")
  )
}

run_sets <- function(adapter, request) {
  scored <- score_rows(adapter, request)
  refuse_weights(scored, "A set or an interval")
  answers <- scored$answers[[1]][[1]]
  metric <- request$metrics[[1]]
  noun <- if (request$type == "numeric") "intervals" else "sets"
  metric$noun <- paste(c(noun, metric$units), collapse = " for ")
  metric[c("event", "units")] <- NULL
  subgroups <- read_subgroups(scored, request)
  sets <- new_sets(adapter, request, scored, subgroups)
  if (sets$is_by_class && isTRUE(scored$strata$is_class) ||
    is_one_stratum(subgroups, scored, request)) {
    scored$strata <- NULL
  }
  run <- read_run(answers, scored$truth, metric)
  scores <- data.frame(
    loss = set_scores(run, sets, scored$rows), unanswered = run$unanswered
  )
  parts <- subgroups %||% list(all = NULL)
  found <- lapply(parts, function(within) {
    delta <- request$delta_per_try / length(parts)
    bound_metric(metric, list(scores), delta, scored, within)
  })
  cutoffs <- vapply(found, function(x) unname(x$candidates), 0)
  sets$cutoffs <- unname(if (sets$is_by_class) {
    na_as(cutoffs[match(colnames(run$predicted), names(cutoffs))], Inf)
  } else {
    cutoffs
  })
  sizes <- set_sizes(sets, run$predicted, scored$rows)
  if (isTRUE(request$hides_sets)) sizes[] <- NA
  weights <- row_weights(scored$units, length(sizes))
  limits <- Map(function(found, within, name) {
    where <- if (!is.null(within)) quote_typed(name)
    report_open_sets(metric, found, where)
    own <- within %||% TRUE
    average <- function(x) stats::weighted.mean(x, weights[own], na.rm = TRUE)
    is_held <- scores$loss[own] <= found$candidates & scores$loss[own] < Inf
    found$beside <- list(mean_size = average(sizes[own]))
    limit <- new_limit(metric, found, answers$subject, name, where, list(
      estimate = average(is_held), method = "order_statistic", other = 1,
      candidates = metric$share * (found$candidates < Inf), best = 1, worst = 0
    ))
    replace(limit, c("risk", "label"), list(1 - limit$estimate, "coverage"))
  }, found, parts, names(parts))
  scored$answers[[1]][[1]]$predictor <- sets
  scored_finding(
    limits, scored, list(replace(metric, "input", "sets")),
    "The share, and any subgroups or spread, were chosen without these rows.",
    details = list(mean_size = vapply(unname(limits), `[[`, 0, "mean_size")),
    is_fitted = TRUE
  )
}

# The predictor of model-sets.R, without its cutoffs.
new_sets <- function(adapter, request, scored, subgroups) {
  by <- request$by
  is_numeric <- request$type == "numeric"
  if (!is_numeric) {
    refuse_arguments(request, "spread", "It scales a regression's intervals.")
  }
  if (!is.null(by) && !is_column_name(by, scored$rows)) {
    stop_pacbayes(
      "{.arg by} must name one column, which `predict()` is to read too."
    )
  }
  outcome <- truth_name(request$truth, adapter$response)
  is_by_class <- isTRUE(by %in% c(outcome, all.vars(adapter$response)))
  values <- if (!is.null(by)) label_text(row_frame(scored$rows, by)[[1]])
  is_classes <- !is_numeric && identical(values, as.character(scored$truth))
  if (is_by_class && !is_classes) {
    refuse_arguments(request, "by", "It is the outcome, which must then be a
      column of the model's classes.")
  }
  new_predictor(
    "sets",
    inner = scored$answers[[1]][[1]]$predictor, is_by_class = is_by_class,
    by = if (!is_by_class) by, labels = values[vapply(subgroups, min, 0)],
    spread = keep_values(request$spread), undo = adapter$undo,
    redo = if (!is.null(adapter$undo)) adapter$scale$redo
  )
}

# Tells why no cutoff was `found`. In a subgroup, that is no error.
report_open_sets <- function(metric, found, where) {
  if (found$candidates == Inf) {
    (if (is.null(where)) stop_pacbayes else warn_pacbayes)(c(
      "No {metric$noun} are sure to hold {percent_setting(metric$share)} of the
       outcomes{if (is.null(where)) '' else paste(' in the subgroup', where)}.",
      i = if (is.null(found$needs)) {
        "Too many rows have no prediction, or a class that the model lacks."
      } else {
        "That needs at least {format_count(found$needs)} rows at this
         {.arg delta}, but there {cli::qty(found$n)}{?is/are} {found$n}."
      },
      i = if (!is.null(where)) "They hold every outcome there."
    ))
  }
}
