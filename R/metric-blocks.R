# Metrics that average over classes. Given the labels, blocks of rows that each
# have every class are independent, and their scores have the metric as mean.

# An unknown outcome may be the event or not, so its row counts against the
# claim in both classes. This gives the `scores` and `units` with a copy of each
# such row among the events, and the number of cases that were `added`.
with_unknown_events <- function(scores, units, strata) {
  at <- which(Reduce(`&`, lapply(scores, \(x) x[["event_sign"]] != 0)))
  if (length(at) == 0) {
    return(list(scores = scores, units = units, added = 0))
  }
  if (isFALSE(strata$is_class) || !is.null(strata$shares)) {
    stop_pacbayes(c(
      "With these strata or this {.arg prevalence}, the metric has no limit
       where some outcomes are no class of the model.",
      i = "Make those outcomes `NA`, or give them one of the model's classes."
    ))
  }
  copies <- nrow(scores[[1]]) + seq_along(at)
  rows <- c(seq_len(nrow(scores[[1]])), at)
  scores <- lapply(scores, function(x) {
    x <- slice_rows(x, rows)
    x$loss[copies] <- x$loss[copies] * x$event_sign[copies]
    x$class[copies] <- levels(x$class)[1]
    x
  })
  if (!is.null(units)) units <- slice_rows(units, rows)
  if (!is.null(units$stratum)) units$stratum[copies] <- NA
  added <- sum(units$count[at] %||% length(at))
  list(scores = scores, units = units, added = added)
}

# A class without a row has the worst loss.
limit_balanced <- function(scores, delta, units, strata, metric) {
  class <- scores[[1]]$class
  rows <- new_data_frame(list(
    a = scored_loss(scores), b = rep(1, length(class)),
    count = rep_len(units$count %||% 1, length(class))
  ))
  samples <- split(rows, class)
  sizes <- vapply(samples, function(x) sum(x$count), 0)
  weights <- row_weights(units, length(class))
  means <- tapply(rows$a * weights, class, sum) / tapply(weights, class, sum)
  # Unknown outcomes are in both classes, which are then not independent.
  candidates <- if (!is.null(strata) || any(scores[[1]][["event_sign"]] != 0)) {
    limits <- class_limits(scores, delta, units, strata, metric)
    method <- if (is.null(strata)) "by_class" else "stratified"
    stats::setNames(Reduce(`+`, limits) / length(limits), method)
  } else if (length(samples) == 2) {
    c(two_sample = two_sample_limit(samples, c(0.5, 0.5), delta))
  } else {
    limit <- deal_limit(
      cpp_balanced_limit, rows$a, class, rows$count, delta,
      mean(means[sizes > 0])
    )
    c(blocks = round_up(mean(ifelse(sizes > 0, limit, 1))))
  }
  # A baseline's recall counts as 0 there too.
  means[sizes == 0] <- 1 / length(scores)
  list(
    candidates = candidates, observed = mean(means), n = sum(sizes),
    absent = levels(class)[sizes == 0]
  )
}

# A limit for each class, where a class may mix several `strata`.
class_limits <- function(scores, delta, units, strata, metric) {
  class <- scores[[1]]$class
  is_event <- names(strata$sizes) == levels(class)[1]
  lapply(seq_len(nlevels(class)), function(k) {
    scores[[1]]$counted <- as.integer(class) == k
    if (isTRUE(strata$is_class)) {
      strata <- some_strata(strata, is_event == (k == 1))
    }
    found <- limit_ratio(scores, delta / nlevels(class), units, strata, metric)
    unname(found$candidates)
  })
}

limit_auc <- function(scores, delta, units, strata, metric) {
  class <- scores[[1]]$class
  counts <- rep_len(units$count %||% 1, length(class))
  is_event <- as.integer(class) == 1
  if (sum(counts[is_event]) %in% c(0, sum(counts))) {
    return(list(candidates = c(blocks = 1), observed = NA_real_, n = 0))
  }
  models <- lapply(scores, function(x) {
    list(scores = x$loss, order = order(x$loss, method = "radix"))
  })
  loss <- function(weights) {
    paired_loss(lapply(models, cpp_ranking_loss, !is_event, weights))
  }
  observed <- loss(row_weights(units, length(class)))
  limit <- function(is_kept, delta) {
    kept <- counts * is_kept
    deal_limit(cpp_ranking_limit, models, class, kept, delta, loss(kept))
  }
  candidates <- if (is.null(strata)) {
    c(blocks = limit(TRUE, delta))
  } else {
    c(stratified = mixed_auc(limit, is_event, units, strata, metric, delta))
  }
  list(candidates = candidates, observed = observed, n = sum(counts))
}

# The event against several classes that are strata: the `limit` against each,
# with as much weight on the worst as their shares allow.
mixed_auc <- function(limit, is_event, units, strata, metric, delta) {
  if (!strata$is_class) stop_other_strata("The AUC", strata)
  classes <- names(strata$sizes)
  rest <- some_strata(strata, classes != find_event(metric, classes))
  limits <- vapply(names(rest$sizes), function(name) {
    each <- own_share * delta / length(rest$sizes)
    limit(is_event | units$stratum %in% name, each)
  }, 0)
  # A subgroup has a mix of its own.
  if (isTRUE(strata$is_partial)) {
    return(max(limits))
  }
  ranked <- order(limits, decreasing = TRUE)
  reached <- pmin(cumsum(population_shares(rest, delta)$upper[ranked]), 1)
  min(1, sum(diff(c(0, reached)) * limits[ranked]) * (1 + 1e-12))
}

stop_other_strata <- function(what, strata) {
  stop_pacbayes(c(
    "{what} has no limit after a split that was stratified on
     {.val {strata$name}}, which is not the outcome.",
    i = "Stratify on the outcome, or not at all.",
    i = "If that column holds labels, each has limits of its own in
         `certify_metrics(by = {quote_labels(strata$name)})`."
  ))
}

# The `core` deals each case that a row stands for. Where those are too many,
# the `observed` loss has the Chernoff bound of as many single cases as the
# smallest class has, since it is the mean over all deals (Hoeffding, 1963).
deal_limit <- function(core, values, class, counts, delta, observed) {
  delayedAssign("sizes", setdiff(rowsum(as.double(counts), class), 0))
  if (is_dealt(counts, sizes)) {
    return(with_core(core(values, as.integer(class) - 1L, counts, delta)))
  }
  budget <- round_up(-log(delta) / min(sizes))
  cpp_kl_inverse(min(1, observed + 1e-12, na.rm = TRUE), budget, TRUE)
}

is_dealt <- function(counts, sizes) {
  all(counts <= 1) || sum(counts) <= 2e7 && min(sizes) <= 2e5
}
