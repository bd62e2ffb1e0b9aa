# The settings and populations of the study's part on metrics. See cases.R.

metric_cases <- local({
  case <- function(delta = 0.05, events = 0.4, gap = 1.5) {
    list(n = 200, delta = delta, events = events, gap = gap)
  }
  list(
    ordinary = case(), rare = case(events = 0.05, gap = 2.2),
    huge = case(gap = 5), tied = case(), uneven = case(),
    lax = case(delta = 0.5)
  )
})

# A class whose event is "a", and a predictor `x` that is higher by `gap` there.
# The columns `.pred_*` are a model's answers, and `rival` is a weaker model's
# probability. In the case "huge" the model is nearly always right, but sure and
# wrong on 1.6% of the rows.
scored_population <- function(case, size = 2000) {
  is_event <- seq_len(size) <= case$events * size
  x <- stats::rnorm(size) + case$gap * (is_event - 0.5)
  if (case$name == "huge") {
    blunders <- sample(which(is_event), 0.016 * size)
    x[blunders] <- -x[blunders] - 1
  }
  chance <- function(x) {
    p <- stats::plogis(case$gap * x + stats::qlogis(case$events))
    if (case$name == "tied") (floor(5 * p) + 0.5) / 5 else p
  }
  data.frame(
    x, z = stats::rnorm(size), rival = chance(x + stats::rnorm(size)),
    prediction_table(as_label(is_event), chance(x))
  )
}

prediction_table <- function(class, p) {
  data.frame(
    class, .pred_a = p, .pred_b = 1 - p, .pred_class = as_label(p >= 0.5)
  )
}

as_label <- function(is_event) factor(is_event, c(TRUE, FALSE), c("a", "b"))

# A number `y` and a model's `.pred` of it. Errors are mostly below 10. In the
# case "huge" they are tiny but for 1.6% that exceed 10, and in "tied" whole.
number_population <- function(case, size = 2000) {
  x <- sample(-5:5, size, replace = TRUE)
  noise <- stats::rt(size, 3)
  if (case$name == "tied") noise <- round(noise)
  if (case$name == "huge") {
    noise <- noise / 50 + 100 * (seq_len(size) <= 0.016 * size)
  }
  data.frame(x, y = 2 * x + noise, .pred = 2 * x)
}

# Groups of 1 to 30 rows. The larger a group, the easier its rows, which also
# share their luck and tend to share their class. A row's `weight` is its chance
# of being a random row of a random group.
uneven_population <- function(case, count = 500) {
  sizes <- sample(c(1, 2, 5, 30), count, replace = TRUE, prob = 4:1)
  group <- rep(seq_len(count), sizes)
  shared <- function() {
    0.8 * stats::rnorm(count)[group] + 0.6 * stats::rnorm(length(group))
  }
  is_event <- shared() < stats::qnorm(case$events)
  x <- shared() + case$gap * sqrt(sizes[group]) * (is_event - 0.5)
  data.frame(
    x, group, weight = 1 / (count * sizes[group]),
    prediction_table(as_label(is_event), stats::plogis(x))
  )
}

# The `rows` of `n` groups, and the `groups` that they form in the sample: one
# that is drawn twice counts as two.
draw_groups <- function(members, n) {
  drawn <- members[draw_indices(length(members), n)]
  list(
    rows = unlist(drawn, use.names = FALSE),
    groups = rep(seq_len(n), lengths(drawn))
  )
}

# Rows by voters, each of which sees `x` through noise of its own.
blurred_voters <- function(x, voters) {
  noise <- matrix(stats::rnorm(length(x) * voters), length(x))
  ifelse(x + noise > 0, "a", "b")
}
