# SAMME as ?adaboost describes it, on the rows themselves: no bins, histograms
# or integer weights. `x` is a data frame and `y` a factor.
plain_adaboost <- function(x, y, rounds, depth, rate = 1, w = rep(1, nrow(x))) {
  fit <- list(trees = list(), weights = NULL, errors = NULL)
  classes <- nlevels(y)
  for (round in seq_len(rounds)) {
    w <- w / sum(w)
    tree <- plain_tree(x, y, w, depth)
    wrong <- plain_labels(tree, x) != as.integer(y)
    error <- sum(w[wrong])
    if (error >= 1 - 1 / classes - 1e-12) break
    odds <- if (error > 0) (1 - error) / error else 1e10
    weight <- rate * log(odds * (classes - 1)) + (error == 0) * sum(fit$weights)
    fit$trees[[round]] <- tree
    fit$weights[round] <- weight
    fit$errors[round] <- error
    if (error == 0) break
    w[wrong] <- w[wrong] * exp(weight)
  }
  fit
}

class_weights <- function(y, w) vapply(split(w, y), sum, 0)

plain_gini <- function(y, w) sum(w) - sum(class_weights(y, w)^2) / sum(w)

plain_tree <- function(x, y, w, depth) {
  totals <- class_weights(y, w)
  leaf <- unname(which(totals > 0 & totals >= max(totals) - 1e-12)[1])
  is_mixed <- sum(totals) - max(totals) > 1e-12
  best <- if (depth > 0 && is_mixed) plain_split(x, y, w)
  if (is.null(best)) {
    return(leaf)
  }
  left <- best$left
  values <- x[[best$column]]
  best$missing_left <- if (anyNA(values)) {
    left[is.na(values)][1]
  } else {
    sum(w[left]) - sum(w[!left]) >= -1e-12
  }
  best$seen <- unique(as.character(values))
  best$children <- lapply(list(left, !left), function(side) {
    plain_tree(x[side, , drop = FALSE], y[side], w[side], depth - 1)
  })
  best
}

plain_split <- function(x, y, w) {
  best <- NULL
  for (column in names(x)) {
    values <- x[[column]]
    is_set <- is.factor(values) && !is.ordered(values)
    tried <- if (is_set) plain_sets(values, y, w) else plain_cuts(values)
    for (split in Filter(function(split) !all(split$left), tried)) {
      left <- split$left
      impurity <- plain_gini(y[left], w[left]) + plain_gini(y[!left], w[!left])
      if (impurity < min(best$impurity, Inf) - 1e-12) {
        best <- c(split, list(column = column, impurity = impurity))
      }
    }
  }
  best
}

plain_cuts <- function(x) {
  x <- as.double(x)
  values <- sort(unique(x))
  cuts <- (values + c(values[-1], Inf))[seq_along(values)] / 2
  tried <- expand.grid(cut = cuts, missing_left = c(FALSE, if (anyNA(x)) TRUE))
  Map(function(cut, side) {
    list(cut = cut, left = ifelse(is.na(x), side, x <= cut))
  }, tried$cut, tried$missing_left)
}

plain_best_gain <- function(codes, y, w, missing = NULL) {
  codes[codes %in% missing] <- NA
  gains <- vapply(plain_cuts(codes), function(cut) {
    left <- cut$left
    if (all(left)) {
      return(0)
    }
    plain_gini(y, w) - plain_gini(y[left], w[left]) -
      plain_gini(y[!left], w[!left])
  }, 0)
  max(gains)
}

plain_sets <- function(x, y, w) {
  x <- droplevels(addNA(x))
  present <- levels(droplevels(y))
  if (length(present) == 2) present <- present[1]
  orders <- lapply(present, function(k) {
    sorted <- levels(x)[order(tapply(w * (y == k), x, sum) / tapply(w, x, sum))]
    lapply(seq_along(sorted), function(size) {
      list(set = sorted[1:size], left = as.character(x) %in% sorted[1:size])
    })
  })
  unlist(orders, recursive = FALSE)
}

plain_labels <- function(tree, x) {
  if (!is.list(tree)) {
    return(rep(tree, nrow(x)))
  }
  values <- x[[tree$column]]
  if (is.null(tree$set)) {
    left <- as.double(values) <= tree$cut
  } else {
    left <- ifelse(values %in% tree$seen, values %in% tree$set, NA)
  }
  left[is.na(left) | is.na(values)] <- tree$missing_left
  sides <- lapply(tree$children, plain_labels, x)
  ifelse(left, sides[[1]], sides[[2]])
}

plain_scores <- function(labels, weights, classes) {
  vapply(
    seq_len(classes), function(k) drop((labels == k) %*% weights),
    numeric(nrow(labels))
  )
}

# The plain algorithm, on every row.
boost_all <- function(...) adaboost(..., validation = NULL)

expect_plain_fit <- function(data, new, depth, rate = 1, w = NULL) {
  fit <- boost_all(y ~ ., data, 8, depth, rate, weights = w)
  x <- data[names(data) != "y"]
  plain <- plain_adaboost(x, data$y, 8, depth, rate, w %||% rep(1, nrow(x)))
  labels <- vapply(plain$trees, plain_labels, integer(nrow(new)), new)
  scores <- plain_scores(labels, plain$weights, nlevels(data$y))
  testthat::expect_identical(fit$rounds, length(plain$trees))
  testthat::expect_equal(fit$errors, plain$errors, tolerance = 1e-10)
  testthat::expect_equal(fit$weights, plain$weights, tolerance = 1e-10)
  testthat::expect_equal(fit$posterior, plain$weights / sum(plain$weights))
  testthat::expect_identical(voter_predictions(fit, new), labels)
  testthat::expect_equal(unname(predict(fit, new, "score")), scores)
  testthat::expect_identical(
    as.integer(predict(fit, new)), max.col(scores, "first")
  )
}

# Noisy rows with every kind of column, and few distinct values in each.
noisy_rows <- function(n, classes = 2, missing = 0) {
  x <- data.frame(
    count = sample(20, n, TRUE), size = round(stats::rnorm(n), 1),
    colour = factor(sample(letters[1:6], n, TRUE), letters[1:6]),
    flag = stats::runif(n) < 0.5, grade = ordered(sample(4, n, TRUE), 1:4)
  )
  signal <- x$size + x$count / 10 * x$flag + x$colour %in% c("b", "e") +
    stats::rnorm(n, sd = 0.7)
  x[] <- lapply(x, function(v) replace(v, stats::runif(n) < missing, NA))
  data.frame(x, y = cut(rank(signal), classes, labels = LETTERS[1:classes]))
}

# What decides a fit's predictions, without its record of the data.
fit_core <- function(fit) fit[c("trees", "chosen", "weights", "errors")]
