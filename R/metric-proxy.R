# A few true labels beside many cheap ones: see ?certify_data.

# As limit_ratio(). The labelled rows alone get a fifth of `delta`.
limit_proxy <- function(scores, delta, units, strata, metric) {
  entry <- metric_entry(metric)
  if (!identical(entry$limit, limit_ratio)) {
    stop_pacbayes(c(
      "The {entry$noun} has no limit with a {.arg proxy}, since it is no mean or
       rate.",
      i = "Without {.arg proxy}, it is limited on the labelled rows alone."
    ))
  }
  is_labelled <- units$is_labelled
  units$count <- rep_len(units$count %||% 1, nrow(units))
  own <- lapply(scores, slice_rows, is_labelled)
  found <- limit_ratio(own, delta / 5, slice_rows(units, is_labelled))
  cheap <- lapply(scores, `[[`, "cheap")
  losses <- lapply(list(scores, cheap), scored_loss)
  counted <- lapply(list(scores, cheap), \(x) x[[1]][["counted"]] %||% TRUE)
  # Where the labels have no say in the denominator, it is a plain sample.
  is_mean <- is.null(scores[[1]][["counted"]]) || entry$skips_na
  limit <- function(values, delta) {
    counts <- units$count * if (is_mean) counted[[1]] else 1
    slack <- cheap[[1]][["slack"]] %||% 0
    proxy_mean(values[[1]], values[[2]], slack, is_labelled, counts, delta)
  }
  if (is_mean) {
    helped <- limit(losses, 0.8 * delta)
  } else {
    wrong <- Map(`*`, losses, counted)
    above <- limit(wrong, 0.4 * delta)
    rest <- 1 - limit(Map(\(a, b) 1 - (b - a), wrong, counted), 0.4 * delta)
    helped <- above / (above + rest)
  }
  if (found$n > 0 && !anyNA(helped)) {
    found$candidates[["proxy"]] <- min(1, helped[["limit"]] + 1e-14)
    found$observed <- min(helped[["estimate"]], found$candidates)
  }
  found
}

# The `estimate` of the mean of `x`, and its upper `limit`. That mean is
# E(x - 0.8 y) + 0.8 E y, of which the labelled rows give the first part and the
# others the second. Each `y` may be too high by its `slack`.
proxy_mean <- function(x, y, slack, is_labelled, counts, delta) {
  gaps <- pmin((x + 0.8 * (1 - y + slack)) / 1.8, 1)
  samples <- list(
    list(a = gaps, b = 1, count = counts * is_labelled),
    list(a = y, b = 1, count = counts * !is_labelled)
  )
  means <- vapply(samples, \(x) stats::weighted.mean(x$a, x$count), 0)
  shares <- c(1.8, 0.8) / 2.6
  found <- c(sum(shares * means), two_sample_limit(samples, shares, delta))
  stats::setNames(pmin(pmax(2.6 * found - 0.8, 0), 1), c("estimate", "limit"))
}
