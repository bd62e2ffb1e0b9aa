# Metrics that average over classes. Given the labels, blocks of rows that each
# have every class are independent, and their scores have the metric as mean.

# A class without a row has the worst loss.
limit_balanced <- function(scores, delta, units, strata, metric) {
  class <- scores[[1]]$class
  rows <- new_data_frame(list(
    a = paired_loss(lapply(scores, `[[`, "loss")), b = rep(1, length(class)),
    count = rep_len(units$count %||% 1, length(class))
  ))
  samples <- split(rows, class)
  sizes <- vapply(samples, function(x) sum(x$count), 0)
  weights <- row_weights(units, length(class))
  means <- tapply(rows$a * weights, class, sum) / tapply(weights, class, sum)
  average <- function(losses) Reduce(`+`, losses) / length(losses)
  candidates <- if (!is.null(strata)) {
    c(stratified = average(class_limits(scores, delta, units, strata, metric)))
  } else if (length(samples) == 2) {
    c(two_sample = two_sample_limit(samples, c(0.5, 0.5), delta))
  } else {
    limit <- deal_limit(scores, delta, units, function(losses, count) {
      average(lapply(losses, block_means, count))
    })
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
    if (strata$is_class) strata <- some_strata(strata, is_event == (k == 1))
    found <- limit_ratio(scores, delta / nlevels(class), units, strata, metric)
    unname(found$candidates)
  })
}

limit_auc <- function(scores, delta, units, strata, metric) {
  class <- scores[[1]]$class
  counts <- rep_len(units$count %||% 1, length(class))
  if (any(tapply(counts, class, sum, default = 0) == 0)) {
    return(list(candidates = c(blocks = 1), observed = NA_real_, n = 0))
  }
  is_event <- class == levels(class)[1]
  weights <- row_weights(units, length(class))
  observed <- paired_loss(lapply(scores, function(x) {
    events <- rowsum(weights * is_event, x$loss)
    others <- rowsum(weights * !is_event, x$loss)
    sum(others * (cumsum(events) - events / 2)) / sum(events) / sum(others)
  }))
  limit <- function(is_kept, delta) {
    if (sum(counts[is_kept & !is_event]) == 0) {
      return(1)
    }
    kept <- lapply(scores, slice_rows, is_kept)
    deal_limit(kept, delta, list(count = units$count[is_kept]), block_auc)
  }
  candidates <- if (is.null(strata)) {
    c(blocks = limit(TRUE, delta))
  } else {
    c(stratified = mixed_auc(limit, is_event, units, strata, metric, delta))
  }
  list(candidates = candidates, observed = observed, n = sum(counts))
}

# Each row of the larger class meets its block's one row of the smaller.
block_auc <- function(ranks, count) {
  ranks <- lapply(ranks, rep_len, max(lengths(ranks)))
  block_means((1 + sign(ranks[[2]] - ranks[[1]])) / 2, count)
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

# `blocks` takes a list of each class's scores, and gives the loss of each of
# `count` blocks. The median of 25 limits fails only if 13 do, which by Markov's
# inequality has a chance below delta.
deal_limit <- function(scores, delta, units, blocks) {
  class <- scores[[1]]$class
  rows <- seq_along(class)
  if (!is.null(units$count)) {
    check_limit(sum(units$count), "dealt", "counts")
    rows <- rep(rows, units$count)
  }
  classes <- split(rows, class[rows], drop = TRUE)
  limits <- rep(1, 25)
  deal <- function(k) {
    dealt <- lapply(classes, function(i) i[sample.int(length(i))])
    losses <- paired_loss(lapply(scores, function(x) {
      blocks(lapply(dealt, function(i) x$loss[i]), min(lengths(classes)))
    }))
    limits[k] <<- ratio_limit(losses, 1, delta / 2)
  }
  if (length(rows) > 0) {
    with_own_stream(each_piece(25, 25 * length(rows), "Dealing rows", deal))
  }
  stats::median(limits)
}

# The means of `count` blocks, to which the values of `x` go in turn.
block_means <- function(x, count) {
  turns <- ceiling(length(x) / count)
  .rowMeans(x[seq_len(count * turns)], count, turns, na.rm = TRUE)
}
