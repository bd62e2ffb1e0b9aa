# A user's own comparator: calling it safely, and testing its conditions.

# `fun`, made to return one number or Inf for each pair, or else to stop.
guard_custom <- function(fun, one_sided, arg) {
  # Arguments called `q` and `p` are matched by name, in either order.
  is_swapped <- identical(names(formals(fun))[1:2], c("p", "q"))
  force(list(one_sided, arg))
  function(q, p) {
    value <- with_context(
      if (is_swapped) fun(p, q) else fun(q, p),
      paste0("`", arg, "` failed when called with two vectors, `q` and `p`.")
    )
    if (!is.numeric(value) || length(value) != length(q)) {
      stop_unvectorised(describe(value), arg)
    }
    value <- as.double(value)
    if (one_sided) value[p <= q] <- 0
    if (anyNA(value) || any(value == -Inf)) {
      value <- mend_edges(value, q, p, arg)
    }
    value
  }
}

stop_unvectorised <- function(result, arg) {
  stop_pacbayes(c(
    "{.arg {arg}} must return one number for each pair of `q` and `p`, but it
     gave {result}.",
    i = "Use `pmax()` and `ifelse()` in place of `max()` and `if`."
  ))
}

# At p = 0 or 1 a formula may give NaN where its limit is 0 (at q = p) or Inf.
mend_edges <- function(value, q, p, arg) {
  is_limit <- is.na(value) & (p == 0 | p == 1)
  value[is_limit] <- ifelse(q[is_limit] == p[is_limit], 0, Inf)
  at <- which(is.na(value) | value == -Inf)[1]
  if (is.na(at)) {
    return(value)
  }
  stop_pacbayes(c(
    "{.arg {arg}} gives {value[at]} at q = {q[at]}, p = {p[at]}.",
    i = if (q[at] %in% 0:1) {
      "In R, `0 * log(0)` is NaN. Write `ifelse(q == 0, 0, q * log(q / p))`,
       and likewise at `q == 1`, or call `kl_bernoulli(q, p)`."
    }
  ))
}

# `fun` comes from guard_custom().
check_custom <- function(fun, arg) {
  q <- c(0.3, 0, 1, 0.05, 0.9)
  p <- c(0.6, 0.4, 0.7, 0.01, 0.95)
  if (!isTRUE(all.equal(fun(q, p), mapply(fun, q, p)))) {
    stop_unvectorised("other values in a batch than one at a time", arg)
  }
  diagonal <- c(10^-(12:2), 0:64 / 64, 1 - 10^-(2:12))
  value <- fun(diagonal, diagonal)
  if (any(value > 1e-8)) {
    stop_pacbayes(
      "{.arg {arg}} must have D(q, q) <= 0, but it is {signif(max(value), 3)} at
       q = {diagonal[which.max(value)]}."
    )
  }
  check_convex(fun, arg)
}

check_convex <- function(fun, arg) {
  ends <- probe_segments()
  first <- fun(ends$q1, ends$p1)
  second <- fun(ends$q2, ends$p2)
  middle <- fun((ends$q1 + ends$q2) / 2, (ends$p1 + ends$p2) / 2)
  slack <- 1e-12 + 1e-9 * (abs(first) + abs(second))
  excess <- middle - (first + second) / 2 - slack
  if (any(excess > 0, na.rm = TRUE)) {
    at <- signif(ends[which.max(excess), ], 3)
    stop_pacbayes(c(
      "{.arg {arg}} must be jointly convex in `q` and `p`.",
      x = say("Midway between (q, p) = ({q1}, {p1}) and ({q2}, {p2}) it is
               above the mean of its values there.", at)
    ))
  }
}

# Segments of every length and direction in the unit square, along its sides and
# near its corners. Their ends are multiples of 2^-40, so midpoints are exact.
# They come from multiples of irrational numbers, to leave R's seed alone.
probe_segments <- function(count = 10000) {
  index <- seq_len(count)
  spread <- function(prime) (index * sqrt(prime)) %% 1
  snap <- function(x) round(pmin(pmax(x, 0), 1) * 2^40) / 2^40
  size <- 10^(-3 * spread(2))
  angle <- ifelse(index %% 3 == 0, index %% 4 / 4, 2 * spread(3)) * pi
  q <- 1.1 * spread(5) - 0.05
  p <- 1.1 * spread(7) - 0.05
  zoom <- ifelse(index %% 5 < 2, 10^(-5 * spread(11)), 1)
  place <- function(x) snap(ifelse(index %% 5 == 1, 1 - zoom * x, zoom * x))
  data.frame(
    q1 = place(q), p1 = place(p),
    q2 = place(q + size * cos(angle)), p2 = place(p + size * sin(angle))
  )
}
