# How many rows would bring a pilot certificate's limits to a target.

#' @export
rows_needed.pacbayes_certificate <- function(error, bound, # nolint
                                             delta = error$delta, power = 0.8) {
  pilot <- upgrade(error, "certificate", "error")
  size <- pilot[["size"]] %||% stop_pacbayes(c(
    "The pilot must be a certificate of a single model on new rows, made with
     this version of pacbayes.",
    i = "Or give the error that you expect, as in `rows_needed(0.03, 0.05)`."
  ))
  table <- main_limits(pilot$limits)
  if (any(table$is_open)) {
    stop_pacbayes(c(
      "The pilot has missing predictions or unknown outcomes, which keep its two
       limits apart on any number of rows.",
      i = "Plan from a pilot without such rows."
    ))
  }
  bound <- check_numbers(bound, allow_na = FALSE)
  if (!length(bound) %in% c(1, nrow(table))) {
    stop_argument("bound", "one number, or one for each limit", bound)
  }
  table$delta <- side_delta(table, table$delta)
  growth <- unlist(Map(
    pilot_growth, vctrs::vec_chop(table), bound,
    check_delta(delta) / pilot$delta,
    check_number(power, 0, 1, open = c(TRUE, TRUE))
  ))
  # On fewer rows, a quantile or a threshold may have no limit at all.
  is_ranked <- table$method == "order_statistic" | !is.null(pilot$trade_off)
  growth <- pmax(growth, is_ranked)
  inform_pacbayes(
    "This is an estimate, for {table$unit[1]}s like the pilot's
     {format_count(size)}. It takes what was observed there for the truth."
  )
  ceiling(signif(size * growth, 14))
}

# The factor by which the rows must grow for a `limit` to reach the `target`,
# at so many `times` its delta.
pilot_growth <- function(limit, target, times, power) {
  is_upper <- switch(limit$side,
    both = isTRUE(target > limit$estimate),
    limit$side == "upper"
  )
  sign <- if (is_upper) 1 else -1
  values <- sign * c(limit$estimate, limit_ends(limit)[[1 + is_upper]], target)
  ends <- sort(sign * c(limit$best, limit$worst))
  if (isTRUE(values[3] <= values[1]) || values[3] >= ends[2]) {
    stop_argument("bound", say(
      "between the pilot's estimate of {limit_names(limit)},
       {signif(limit$estimate, 3)}, and {sign * ends[2]}"
    ), target)
  }
  if (!isTRUE(values[2] < ends[2]) || !is.finite(values[1])) {
    stop_pacbayes("The pilot has too few rows to limit {limit_names(limit)}.")
  }
  ends[is.infinite(ends)] <- 10 * max(abs(values)) * c(-1, 1)[is.infinite(ends)]
  shares <- pmax(scale_to_unit(values, ends), 0)
  effective <- least_rank(1e12, function(n) {
    errors <- shares[1] * n
    tail <- stats::pbeta(1 - shares[2], n - errors, errors + 1)
    tail <= limit$delta * (1 + 1e-9)
  })
  rows <- least_rows(shares[1], shares[3], limit$delta * times, power)
  # On fewer rows, a limit can widen as fast as 1 / n.
  least <- (values[2] - values[1]) / (values[3] - values[1])
  max(rows / effective, if (limit$method != "test_set") least)
}
