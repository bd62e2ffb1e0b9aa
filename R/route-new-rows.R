# One fixed predictor, on rows that it has never seen. Each metric in each
# subgroup gets an equal share of delta.

routes$new_rows <- function() {
  no_voters <- "A single model has no voters. To compare or combine several, see
    `votes()`."
  new_route(
    "any model and new rows", "certify", NULL, run_new_rows,
    needs = "newdata", metrics = "any", targets = c("model", "refit"),
    takes = c(
      "data", "truth", "groups", "metric", "baseline", "predictor", "by",
      "side", "reference", sampling_arguments
    ),
    reasons = c(posterior = no_voters, prior = no_voters, target = no_voters),
    verbs = c("certify", "certify_metrics")
  )
}

run_new_rows <- function(adapter, request) {
  metrics <- request$metrics
  for (metric in metrics) check_metric_groups(metric, request)
  scored <- score_rows(adapter, request)
  for (entry in lapply(metrics, metric_entry)) {
    if (!entry$takes_groups) refuse_weights(scored, paste("The", entry$noun))
  }
  subgroups <- read_subgroups(scored, request)
  # A subgroup that is one stratum is a random sample of it.
  if (is_one_stratum(subgroups, scored, request)) scored$strata <- NULL
  limits <- Map(
    limit_metric, metrics, scored$answers,
    MoreArgs = list(scored, subgroups, request$delta_per_try / length(metrics))
  )
  by_subgroup <- do.call(Map, c(list, unname(limits)))
  strata <- lapply(metrics, known_strata, strata = scored$strata)
  is_tied <- !is.null(scored$groups) || any(lengths(strata) > 0)
  chosen <- c(
    "The metrics and subgroups were chosen without looking at these rows.",
    if (!is.null(subgroups) && is_tied) "New cases have no other subgroups."
  )
  scored_finding(
    unlist(by_subgroup, recursive = FALSE), scored, metrics,
    if (max(length(metrics), length(subgroups)) > 1) chosen
  )
}

check_metric_groups <- function(metric, request) {
  entry <- metric_entry(metric)
  if (!entry$takes_groups) {
    refuse_arguments(request, "groups", paste(
      "The", entry$noun, "has no limit for clustered rows. Keep one random row",
      "of each group, or use a metric that is a mean or a rate, such as the",
      if (request$type == "numeric") "miss rate." else "Brier score.",
      subgroup_hint
    ))
  }
}

# A list of the limits on one `metric`, which share `delta`: in each of the
# named `subgroups`, which are lists of rows, or else on all the rows.
limit_metric <- function(metric, answers, scored, subgroups, delta) {
  if (!is.null(metric$reference)) check_reference(metric$reference, subgroups)
  runs <- lapply(answers, read_run, scored$truth, metric)
  metric$noun <- runs[[1]]$noun
  metric$breaks <- metric_breaks(metric, count_independent(scored))
  metric$label <- metric_label(metric)
  sides <- score_sides(runs, metric)
  subject <- answers[[1]]$subject
  if (!is.null(metric$reference)) {
    return(limit_gaps(metric, sides, delta, scored, subgroups, subject))
  }
  each <- delta / max(1, length(subgroups))
  labels <- runs[[1]][c("event", "classes", "unknown")]
  limit <- function(within, name) {
    where <- if (!is.null(within)) quote_typed(name)
    found <- bound_sides(metric, sides, each, scored, within)
    report_shortage(metric, found, where)
    rows <- without_nulls(scored[c("truth", "units")])
    if (is.null(within)) {
      found$notes <- cap_note(metric, sides$scores[[1]], scored$units)
    } else {
      rows <- lapply(rows, slice_rows, within)
    }
    # Neither a proxy nor a rounded error shows the outcomes.
    if (is.null(scored$cheap %||% runs[[1]]$measured)) {
      found$notes <- c(found$notes, zero_note(metric, rows$truth))
      found$outcomes <- c(rows, labels)
    }
    new_limit(metric, found, subject, name, where)
  }
  unname(Map(limit, subgroups %||% list(NULL), names(subgroups) %||% "all"))
}

# The finding of `limits` on the `scored` rows. Its predictor gives the labels
# that the `metrics` judge, or if they judge none, their probabilities or
# numbers. Where they judge several kinds of labels, there is none.
scored_finding <- function(limits, scored, metrics, assumptions, details = NULL,
                           is_fitted = FALSE) {
  models <- lapply(scored$answers, `[[`, 1)
  predictors <- Map(function(model, metric) {
    predictor <- model$predictor
    if (!is.null(metric$threshold)) {
      predictor$event <- find_event(metric, model$columns)
      predictor$threshold <- metric$threshold
    }
    predictor$confidence <- metric[["confidence"]]
    predictor
  }, models, metrics)
  types <- vapply(metrics, function(metric) {
    is_cut <- !is.null(metric$threshold %||% metric[["confidence"]])
    if (is_cut) "class" else metric$input
  }, "")
  type <- c(intersect("class", types), types)[[1]]
  predictors <- unique(predictors[types == type])
  new_finding(
    limits, if (length(predictors) == 1) predictors[[1]], type, scored$dropped,
    c(scored$assumptions, assumptions), scored$is_checked,
    models[[1]]$posterior, c(details, size = count_independent(scored)),
    is_fitted, scored
  )
}
