# Routes for rows that are no plain random sample. See study.R for what a route
# is, and cases-metrics.R for the cases.

sampling_plan <- function() {
  list(
    list(route_weights, c("ordinary", "lax")),
    list(route_prevalence, c("ordinary", "lax")),
    list(route_two_strata, c("ordinary", "lax")),
    list(route_knowing_learner, c("ordinary", "lax")),
    list(route_twenty_strata, c("ordinary", "lax")),
    list(route_binned_strata, c("ordinary", "lax")),
    list(route_validated, c("ordinary", "lax"))
  )
}

# judge_metrics() with a call for each metric, as their deltas may sum above 1.
judge_each <- function(test, names, exact, label, case, ...) {
  unlist(lapply(names, function(name) {
    judge_metrics(test, study_metrics(name), exact, label, case$delta, ...)
  }), recursive = FALSE)
}

plain_control <- function(test, truth, case, name) {
  if (case$name == "ordinary") {
    errors <- sum(test$class != test$.pred_class)
    bound <- bound_test_set(errors, nrow(test), case$delta)
    stats::setNames(list(c(bound, truth)), paste("CONTROL: plain limit,", name))
  }
}

# The hardest fifth of the rows is sampled a fifth as often as the rest.
route_weights <- function(case) {
  rows <- scored_population(case)
  truths <- true_metrics(rows$class, rows$.pred_a)
  loss <- own_loss(rows$class, rows$.pred_a)
  rows$w <- ifelse(loss > stats::quantile(loss, 0.8), 5, 1)
  each_sample(function() {
    test <- rows[sample.int(nrow(rows), case$n, TRUE, 1 / rows$w), ]
    c(
      judge_each(
        test, c("error", "precision", "brier"), truths, "weights, %s", case,
        truth = "class", weights = "w", max_weight = 5
      ),
      plain_control(test, truths[["error"]], case, "weights")
    )
  })
}

# Half of the sample are events, but a tenth of the population.
route_prevalence <- function(case) {
  rows <- scored_population(case)
  shares <- c(a = 0.1, b = 0.9)
  weights <- (shares / table(rows$class))[rows$class]
  truths <- true_metrics(rows$class, rows$.pred_a, as.vector(weights))
  names <- c("error", "precision", "brier", "balanced_accuracy")
  classes <- split(rows, rows$class)
  each_sample(function() {
    test <- do.call(rbind, lapply(classes, draw_rows, case$n / 2))
    judge_each(
      test, names, truths, "prevalence, %s", case,
      truth = "class", prevalence = shares
    )
  })
}

# Which rows train: the `share` of each stratum, rounded up as caret does.
stratified_rows <- function(strata, share) {
  ranks <- stats::ave(stats::runif(length(strata)), strata, FUN = rank)
  ranks <= ceiling(share * stats::ave(ranks, strata, FUN = length))
}

# The `names` of metrics on the test rows of a split, with no word of its
# strata.
judge_split <- function(rows, is_train, names, truths, label, case,
                        truth = "class") {
  judge_each(
    rows[!is_train, ], names, truths, label, case,
    truth = truth, data = rows[is_train, truth, drop = FALSE]
  )
}

route_two_strata <- function(case) {
  population <- scored_population(case)
  truths <- true_metrics(population$class, population$.pred_a)
  each_sample(function() {
    rows <- draw_rows(population, 2 * case$n)
    judge_split(
      rows, stratified_rows(rows$class, 0.5), c("error", "f1", "brier"), truths,
      "2 strata, %s", case
    )
  })
}

# The learner reads the test set's class counts off its own, and takes those
# error rates for the two classes at which the plain limit fails most often.
route_knowing_learner <- function(case) {
  shares <- c(0.4, 0.6)
  rates <- as.matrix(expand.grid(0:20 / 20, 0:20 / 20))
  worst_rates <- function(sizes) {
    errors <- outer(0:sizes[1], 0:sizes[2], `+`)
    bounds <- bound_test_set(0:sum(sizes), sum(sizes), case$delta)[errors + 1]
    rates[which.max(apply(rates, 1, function(rate) {
      chances <- Map(stats::dbinom, lapply(sizes, seq, from = 0), sizes, rate)
      sum(do.call(outer, unname(chances))[bounds < sum(shares * rate)])
    })), ]
  }
  each_sample(function() {
    class <- as_label(stats::runif(125) < shares[1])
    is_train <- stratified_rows(class, 0.2)
    rate <- worst_rates(tabulate(class[!is_train], 2))
    is_wrong <- stats::runif(125) < rate[class]
    is_called <- (class == "a") != is_wrong
    rows <- data.frame(class, .pred_class = as_label(is_called))
    truths <- c(error = sum(shares * rate))
    judge_split(
      rows, is_train, "error", truths, "2 strata, a knowing learner's %s", case
    )
  })
}

# Nineteen classes have 1% of the rows each, and the model never gets them
# right.
route_twenty_strata <- function(case) {
  classes <- letters[1:20]
  shares <- c(0.81, rep(0.01, 19))
  truths <- c(error = 0.19 + 0.81 * 0.05, precision = 0.81 * 0.95 / 0.9595)
  each_sample(function() {
    class <- sample(classes, 2 * case$n, TRUE, shares)
    is_missed <- class == "a" & stats::runif(length(class)) < 0.05
    rows <- data.frame(
      class = factor(class, classes),
      .pred_class = factor(ifelse(is_missed, "b", "a"), classes)
    )
    is_train <- stratified_rows(class, 0.75)
    c(
      judge_split(rows, is_train, names(truths), truths, "20 strata, %s", case),
      plain_control(rows[!is_train, ], truths[["error"]], case, "20 strata")
    )
  })
}

# A regression, split by the quartiles of its outcome.
route_binned_strata <- function(case) {
  population <- number_population(case)
  errors <- abs(population$y - population$.pred)
  truths <- c(
    miss_rate = mean(errors > 1), mae = mean(pmin(errors, 10)),
    error_quantile = sort(errors)[round(0.9 * length(errors))]
  )
  each_sample(function() {
    rows <- draw_rows(population, 2 * case$n)
    bins <- cut(rows$y, stats::quantile(rows$y), include.lowest = TRUE)
    judge_split(
      rows, stratified_rows(bins, 0.5), names(truths), truths, "quartiles, %s",
      case, "y"
    )
  })
}

# AdaBoost stops early and calibrates on a fifth of its training rows.
route_validated <- function(case) {
  population <- class_population(list(signal = TRUE))
  each_sample(function() {
    rows <- draw_rows(population, 2 * case$n)
    is_train <- stratified_rows(rows$class, 0.5)
    train <- rows[is_train, ]
    fit <- adaboost(class ~ ., train, rounds = 20, validation = 0.2)
    truths <- true_losses(fit, population)
    judge_each(
      fit, names(truths), truths, "validated AdaBoost, %s", case,
      data = train, newdata = rows[!is_train, ]
    )
  })
}

true_losses <- function(fit, rows) {
  chances <- predict(fit, rows, "prob")[, "a"]
  c(
    error = mean(predict(fit, rows) != rows$class),
    brier = mean((chances - (rows$class == "a"))^2)
  )
}
