# The Kolmogorov-Smirnov statistic: the most by which the share of the events
# above a threshold exceeds that of the others. Its loss is one less that.

limit_ks <- function(scores, delta, units, strata, metric) {
  if (!is.null(strata)) {
    stop_pacbayes(c(
      "The Kolmogorov-Smirnov statistic has no limit for rows that were sampled
       by {.val {strata$name}}, unless that is an outcome of two classes.",
      i = "Use the AUC. If the split only looks stratified, and had no strata,
           give `strata = FALSE`."
    ))
  }
  # Mirrored ranks run the other way.
  ranks <- scores[[1]]$loss * if (isTRUE(metric$is_mirrored)) -1 else 1
  is_event <- as.integer(scores[[1]]$class) == 1
  counts <- rowsum(cbind(is_event, !is_event) * units$count %||% 1, ranks)
  sizes <- colSums(counts)
  if (any(sizes == 0)) {
    return(list(candidates = c(smirnov = 1), observed = NA_real_, n = 0))
  }
  ks <- max(cumsum(counts[, 2]) / sizes[[2]] - cumsum(counts[, 1]) / sizes[[1]])
  # From above, Hoeffding's bound at the truly best threshold. From below,
  # Massart's on each class's one-sided deviation.
  limit <- if (isTRUE(metric$is_mirrored)) {
    ks + sqrt(-log(delta) / 2 * sum(1 / sizes))
  } else {
    1 - ks + sum(sqrt(log(2 / delta) / 2 / sizes))
  }
  list(
    candidates = c(smirnov = min(1, round_up(limit))), observed = 1 - ks,
    n = sum(sizes)
  )
}
