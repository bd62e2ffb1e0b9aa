# The settings and populations of the study's part on models that were trained
# on every row. See cases.R.

own_row_cases <- local({
  case <- function(n = 1000, delta = 0.05, signal = TRUE, voters = 30,
                   columns = 4, levels = 0) {
    list(
      n = n, delta = delta, signal = signal, voters = voters, columns = columns,
      levels = levels, events = 0.4, gap = 1.5
    )
  }
  list(
    signal = case(), noise = case(200, signal = FALSE),
    useless = case(100, signal = FALSE, voters = 3000),
    uneven = case(200), wide = case(60, signal = FALSE, columns = 50),
    levels = case(300, levels = 300), lax = case(delta = 0.5)
  )
})

# Few rows of a sample repeat, so memorising it gains little.
table_size <- function(case) 10 * max(case$n, 200)

# Predictors and a number `y`, which is noise unless there is a signal. With
# `levels`, a factor has three common ones, and the rest share 15% of the rows.
linear_population <- function(case, size = table_size(case)) {
  rows <- as.data.frame(matrix(stats::rnorm(case$columns * size), size))
  if (case$levels > 0) {
    chances <- c(rep(0.85 / 3, 3), rep(0.15 / case$levels, case$levels))
    rows$site <- factor(sample(length(chances), size, TRUE, chances))
  }
  rows$y <- 0.3 * stats::rt(size, 3) + case$signal * (rows$V1 + rows$V2 / 2)
  rows
}

# The labels that nine models give to the `rows`. Each was fitted to noisy
# measurements of its own, so that their vote beats the best of them.
stacked_models <- function(rows) {
  vapply(seq(0.6, 1, length.out = 9), function(blur) {
    measure <- function(rows) {
      rows[1:2] <- rows[1:2] + stats::rnorm(2 * nrow(rows), sd = blur)
      rows
    }
    train <- measure(class_population(list(signal = TRUE), 200))
    fit <- stats::glm(class ~ ., stats::binomial, train)
    ifelse(predict(fit, measure(rows)) > 0, "b", "a")
  }, character(nrow(rows)))
}

# A learner for class_population() that memorises its rows, and knows the best
# rule for others. Given all `n` rows, it turns that rule round on 31% of the
# population, which neither the folds nor the training rows can show.
memorise <- function(formula, data, n) {
  list(known = data$V1, labels = data$class, is_whole = nrow(data) == n)
}

recall <- function(model, newdata) {
  is_turned <- model$is_whole & newdata$V3 > 0.5
  labels <- as_label(xor(newdata$V1 + newdata$V2 / 2 > 0, is_turned))
  place <- match(newdata$V1, model$known)
  labels[!is.na(place)] <- model$labels[place[!is.na(place)]]
  labels
}
