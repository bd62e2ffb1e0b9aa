# Two-class voters that err independently at the rates `risks`.
noisy_voters <- function(rows, risks, valid_share = NULL) {
  truth <- sample(0:1, rows, replace = TRUE)
  wrong <- matrix(runif(rows * length(risks)) < rep(risks, each = rows), rows)
  valid <- if (!is.null(valid_share)) {
    matrix(runif(length(wrong)) < valid_share, rows)
  }
  list(
    predictions = abs(truth - wrong), truth = truth, wrong = wrong,
    valid = valid, votes = votes(abs(truth - wrong), truth, valid)
  )
}

# Each pair's own rate of joint errors, in plain R.
plain_pair_rates <- function(wrong, valid = NULL) {
  if (is.null(valid)) valid <- wrong | TRUE
  crossprod(wrong & valid) / crossprod(valid)
}

# Three classes from numeric, factor, ordered and logical columns.
graded_rows <- function(rows) {
  grades <- c("low", "mid", "high")
  data <- data.frame(
    a = rnorm(rows), b = round(rnorm(rows), 1),
    f = factor(sample(letters[1:5], rows, TRUE), letters[1:5]),
    o = ordered(sample(grades, rows, TRUE), grades), l = runif(rows) > 0.5
  )
  score <- data$a + data$f %in% c("b", "d") + rnorm(rows, sd = 0.2)
  labels <- ifelse(score > 0.5, "z", ifelse(data$b > 0, "m", "k"))
  data$y <- factor(labels, c("z", "k", "m"))
  data
}

coin_rows <- function(rows) {
  x <- rnorm(rows)
  data.frame(x = x, y = factor(ifelse(x + rnorm(rows, sd = 0.4) > 0, "b", "a")))
}

# A ranger forest whose call holds the values of its settings.
grow_ranger <- function(rows, ..., trees = 31) {
  do.call(ranger::ranger, list(
    y ~ ., quote(rows),
    num.trees = trees, keep.inbag = TRUE, num.threads = 1, ...
  ))
}

grow_breiman <- function(rows, ...) {
  do.call(
    randomForest::randomForest,
    list(y ~ ., quote(rows), ntree = 31, keep.inbag = TRUE, ...)
  )
}

printed <- function(x) {
  gsub("\\s+", " ", paste(utils::capture.output(print(x)), collapse = " "))
}
