# The settings, populations and ways of sampling of the study's part on a
# validation report. See cases.R. A population's rows may have a `weight`.

report_cases <- local({
  case <- function(n = 200, delta = 0.05, events = 0.4, gap = 1.5, slope = 1) {
    as.list(environment())
  }
  list(
    small = case(n = 30), rare = case(events = 0.05, gap = 2.2),
    huge = case(gap = 5), tied = case(), lax = case(n = 600, delta = 0.5),
    large = case(n = 20000, events = 0.5, delta = 0.5),
    perfect = case(n = 600, delta = 0.5),
    slight = case(n = 600, delta = 0.5, slope = 1.3),
    bad = case(n = 600, delta = 0.5, slope = 4)
  )
})

# The event's rate is exact at each of 20 values of `x`. The model's log odds
# are `slope` times the true ones.
calibrated_population <- function(case) {
  rates <- rep(1:20 / 20 - 0.025, each = 200)
  is_event <- rep(1:200, 20) <= round(200 * rates)
  x <- stats::qlogis(rates)
  p <- stats::plogis(case$slope * x)
  data.frame(x, prediction_table(as_label(is_event), p))
}

# The subgroups have these `shares`, and `x` tends to be higher in later ones.
with_regions <- function(rows, shares) {
  ranks <- rank(rows$x + stats::rnorm(nrow(rows), sd = 3 * stats::sd(rows$x)))
  ends <- c(0, cumsum(shares)[-length(shares)], 1) * nrow(rows)
  rows$region <- cut(ranks, ends, LETTERS[seq_along(shares)])
  rows
}

# A sample leaves out the predictors, whose repeats look like oversampling.
draw_answers <- function(rows, n) {
  draw_rows(rows[setdiff(names(rows), c("x", "z", "rival", "weight"))], n)
}

# A design is a function of a case and the `shares` of its subgroups. It gives
# the population's `rows`, and a function to `draw` a verb's arguments.
plain_design <- function(case, shares = 1) {
  is_exact <- case$name %in% c("perfect", "slight", "bad")
  rows <- if (is_exact) calibrated_population(case) else scored_population(case)
  rows <- with_regions(rows, shares)
  draw <- function(n = case$n) list(draw_answers(rows, n), truth = "class")
  list(rows = rows, draw = draw)
}

# Outcomes are positive, and the model is a little too high. The counts say that
# rows with the same outcome are separate cases.
number_design <- function(case, shares = 1) {
  rows <- with_regions(number_population(case), shares)
  rows$y <- abs(rows$y + 30)
  rows$.pred <- rows$.pred + 30.1
  draw <- function() {
    list(draw_answers(rows, case$n), truth = "y", counts = rep(1, case$n))
  }
  list(rows = rows, draw = draw)
}

# The model is worse on the smallest of three classes.
three_class_design <- function(case, shares = 1) {
  class <- factor(rep(letters[1:3], c(1200, 600, 200)))
  is_right <- stats::runif(2000) < c(0.9, 0.8, 0.5)[class]
  .pred_class <- replace(class, !is_right, c("b", "c", "a")[class[!is_right]])
  rows <- data.frame(class, .pred_class)
  draw <- function() list(draw_answers(rows, case$n), truth = "class")
  list(rows = rows, draw = draw)
}

# With `is_equal`, each row has a twin on which the model and its rival swap
# their answers, so the two are equally good by any metric.
rival_design <- function(case, is_equal) {
  rows <- scored_population(case)
  class <- rep(rows$class, 1 + is_equal)
  answers <- function(own, twin) prediction_table(class, c(own, twin[is_equal]))
  rivals <- answers(rows$rival, rows$.pred_a)
  rows <- answers(rows$.pred_a, rows$rival)
  draw <- function() {
    drawn <- draw_indices(nrow(rows), case$n)
    list(rows[drawn, ], truth = "class", baseline = rivals[drawn, ])
  }
  list(rows = rows, rivals = rivals, draw = draw)
}

# The outcome of the 1% of events with the lowest scores is not yet known.
pending_design <- function(case, shares = 1) {
  plain <- plain_design(case, shares)
  edge <- stats::quantile(plain$rows$.pred_a[plain$rows$class == "a"], 0.01)
  draw <- function() {
    rows <- plain$draw()[[1]]
    is_open <- rows$class == "a" & rows$.pred_a <= edge
    rows$class <- replace(as.character(rows$class), is_open, "pending")
    list(rows, truth = "class")
  }
  list(rows = plain$rows, draw = draw)
}

# A stratified split of which the call is not told.
split_design <- function(case, shares = 1) {
  plain <- plain_design(case, shares)
  draw <- function() {
    rows <- plain$draw(2 * case$n)[[1]]
    is_train <- stratified_rows(rows$class, 0.5)
    train <- rows[is_train, "class", drop = FALSE]
    list(rows[!is_train, ], truth = "class", data = train)
  }
  list(rows = plain$rows, draw = draw)
}

# Half of the sample are events, but a tenth of the population.
prevalence_design <- function(case, shares = 1) {
  rows <- plain_design(case, shares)$rows
  prevalence <- c(a = 0.1, b = 0.9)
  rows$weight <- as.vector(prevalence / table(rows$class))[rows$class]
  classes <- split(rows, rows$class)
  draw <- function() {
    test <- do.call(rbind, lapply(classes, draw_answers, case$n / 2))
    list(test, truth = "class", prevalence = prevalence)
  }
  list(rows = rows, draw = draw)
}

# Here `n` counts groups, which cut across the subgroups.
group_design <- function(case, shares = 1) {
  rows <- with_regions(uneven_population(case), shares)
  members <- split(seq_len(nrow(rows)), rows$group)
  draw <- function() {
    drawn <- draw_groups(members, case$n)
    test <- list2DF(lapply(rows, `[`, drawn$rows))
    list(test, truth = "class", groups = drawn$groups)
  }
  list(rows = rows, draw = draw)
}

report_metrics <- function(names) {
  lapply(stats::setNames(nm = names), function(name) {
    switch(name,
      calibration_error = metric(name, event = "a", breaks = 0:10 / 10),
      net_benefit = metric(name, event = "a", threshold = 0.2),
      "bias of numbers" = metric("bias", cap = 10),
      mape = metric(name, cap = 1),
      relative_error_quantile = metric(name, share = 0.9),
      study_metrics(name)[[1]]
    )
  })
}

chances_of <- function(rows) {
  proportions(if (is.null(rows$weight)) rep(1, nrow(rows)) else rows$weight)
}

# The metrics of the population's `rows`, with no help from the package. Those
# of ranks, of numbers and of three classes ignore the weights.
report_truths <- function(rows) {
  if (is.null(rows$class)) {
    return(number_truths(rows$y, rows$.pred))
  }
  if (nlevels(rows$class) > 2) {
    recalls <- tapply(rows$class == rows$.pred_class, rows$class, mean)
    return(c(balanced_accuracy = mean(recalls)))
  }
  p <- rows$.pred_a
  is_event <- rows$class == "a"
  weights <- chances_of(rows)
  truths <- true_metrics(rows$class, p, weights)
  bins <- cut(p, 0:10 / 10, include.lowest = TRUE)
  biases <- rowsum((p - is_event) * weights, bins)
  c(
    truths,
    gini = 2 * truths[["auc"]] - 1,
    ks = max(stats::ecdf(p[!is_event])(p) - stats::ecdf(p[is_event])(p)),
    selection_rate = sum(weights[p >= 0.5]),
    net_benefit = true_benefit(0.2, rows), bias = sum(biases),
    calibration_error = sum(abs(biases))
  )
}

true_benefit <- function(threshold, rows) {
  gains <- ifelse(rows$class == "a", 1, -threshold / (1 - threshold))
  sum(chances_of(rows) * gains * (rows$.pred_a >= threshold))
}

number_truths <- function(y, predicted) {
  errors <- abs(predicted - y)
  ninth_decile <- function(x) stats::quantile(x, 0.9, type = 1, names = FALSE)
  c(
    mae = mean(pmin(errors, 10)), rmse = sqrt(mean(pmin(errors, 10)^2)),
    "bias of numbers" = mean(sign(predicted - y) * pmin(errors, 10)),
    mape = mean(pmin(errors / y, 1)), error_quantile = ninth_decile(errors),
    relative_error_quantile = ninth_decile(errors / y)
  )
}
