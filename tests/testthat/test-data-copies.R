# The outcome is rare, and has nothing to do with the columns.
factor_rows <- function(n, columns = 12) {
  names <- stats::setNames(nm = letters[seq_len(columns)])
  rows <- as.data.frame(lapply(names, function(x) factor(sample(3, n, TRUE))))
  cbind(rows, y = factor(rbinom(n, 1, 0.1)))
}
oversample <- function(rows) {
  common <- which(rows$y == 0)
  rows[c(common, sample(which(rows$y == 1), length(common), TRUE)), ]
}
expect_repeats <- function(object, pattern) {
  testthat::expect_error(
    {{ object }}, pattern,
    class = "pacbayes_repeated_rows"
  )
}
judge_split <- function(train, test, ...) {
  guess <- function(model, newdata) rep(train$y[1], nrow(newdata))
  certify(
    NULL,
    data = train, newdata = test, truth = "y", predictor = guess, ...
  )
}

test_that("an oversampled class of factors is refused on its own rows", {
  skip_if_not_installed("ranger")
  set.seed(1)
  for (columns in c(7, 12)) {
    rows <- oversample(factor_rows(1000, columns))
    expect_repeats(certify(grow_ranger(rows), data = rows), "One class")
    expect_repeats(cross_vote(y ~ ., rows, rounds = 1), "One class")
    fit <- glm(y ~ ., binomial, rows)
    expect_repeats(certify(fit, data = rows), "One class")
  }
  pool <- tree_voters(y ~ ., oversample(factor_rows(200)), size = 20)
  fit <- adaboost(y ~ ., rows, 2, voters = pool)
  expect_repeats(certify(fit, data = rows), "One class")
})

test_that("oversampling is refused before the split, and not after it", {
  set.seed(2)
  for (columns in c(7, 12)) {
    rows <- oversample(factor_rows(1000, columns))
    i <- sample(nrow(rows), 1400)
    expect_refusal(judge_split(rows[i, ], rows[-i, ]), "oversampled")
    fit <- adaboost(y ~ ., rows[i, ], 2)
    expect_refusal(certify(fit, newdata = rows[-i, ]), "oversampled")
  }
  for (columns in c(3, 5, 7, 12)) {
    train <- oversample(factor_rows(1000, columns))
    expect_silent(judge_split(train, factor_rows(1000, columns)))
  }
  learner <- function(formula, data) adaboost(formula, oversample(data), 2)
  expect_silent(cross_vote(y ~ ., factor_rows(1000), learner))
})

test_that("repeated measurements are refused until their groups are given", {
  set.seed(3)
  fit <- adaboost(y ~ ., flipped_rows(200), 2)
  once <- flipped_rows(100)
  case <- rep(1:100, 3)
  visits <- transform(once[case, ], y = sample(y))
  for (rows in list(once[case, ], visits)) {
    expect_repeats(certify(fit, newdata = rows), "give\\s+`groups`")
    expect_repeats(cross_vote(y ~ ., rows, rounds = 1), "give\\s+`groups`")
    expect_silent(cross_vote(y ~ ., rows, rounds = 1, groups = case))
    expect_equal(certify(fit, newdata = rows, groups = case)$n, 100)
  }
  expect_repeats(cross_vote(y ~ V1, once[case, ], rounds = 1), "measurements")
  train <- once[case, ]
  expect_refusal(judge_split(train, visits), "case\\s+of\\s+its\\s+own")
  expect_equal(judge_split(train, train[1:200, ], groups = 1:200)$n, 200)
  expect_equal(judge_split(train, train[1:200, ], counts = rep(1, 200))$n, 200)
  expect_refusal(judge_split(train, train[1:200, ], counts = 1:200), "equal")
})

test_that("a whole number that only looks precise may repeat", {
  set.seed(4)
  rows <- data.frame(age = sample(20:80, 2000, TRUE))
  rows <- transform(rows, z = log(age), y = runif(2000) < age / 100)
  fit <- glm(y ~ log(age) + sqrt(age), binomial, rows)
  expect_silent(certify(fit, data = rows))
  fit <- glm(y ~ z, binomial, rows[1:1500, ])
  expect_silent(certify(fit, newdata = rows[-(1:1500), ]))
})

test_that("samples from a finite population pass", {
  set.seed(5)
  population <- flipped_rows(1000)
  draw <- function() population[sample(1000, 200, TRUE), ]
  for (i in 1:30) expect_silent(judge_split(draw(), draw()))
})

test_that("public data whose repeats are honest pass in silence", {
  for (name in c("kernlab", "mlbench", "ranger")) skip_if_not_installed(name)
  utils::data("spam", package = "kernlab", envir = environment())
  utils::data("LetterRecognition", package = "mlbench", envir = environment())
  people <- as.data.frame(Titanic)
  sets <- list(
    class = mushroom, class = mushroom[-(2:4)], type = spam,
    type = spam[-(49:57)], lettr = LetterRecognition,
    Survived = people[rep(1:32, people$Freq), 1:4]
  )
  set.seed(6)
  for (k in seq_along(sets)) {
    rows <- sets[[k]]
    names(rows)[names(rows) == names(sets)[k]] <- "y"
    for (share in c(0.5, 0.9)) {
      chance <- runif(nrow(rows))
      within_class <- ave(chance, rows$y, FUN = function(x) rank(x) / length(x))
      for (i in list(chance < share, within_class < share)) {
        expect_silent(judge_split(rows[i, ], rows[!i, ]))
      }
    }
    expect_silent(cross_vote(y ~ ., rows, rounds = 1))
    rows <- rows[colSums(is.na(rows)) == 0]
    forest <- ranger::ranger(
      y ~ ., rows,
      num.trees = 3, keep.inbag = TRUE, num.threads = 1
    )
    expect_silent(certify(forest, data = rows))
  }
})

test_that("a row's rarity agrees with plain counts of its values", {
  set.seed(1)
  rows <- data.frame(
    few = rpois(300, 3), whole = sample(c(NA, 1:40), 300, TRUE),
    short = c(0, -0, round(runif(298), 5)), long = rnorm(300) * 10^(-150:149),
    filled = replace(rnorm(300), 1:20, pi), label = gl(30, 10)
  )[c(1:300, 31:35), ]
  found <- describe_rows(rows, NULL, c(1:300, 31:35), NULL)
  share <- function(x) vapply(x, function(value) mean(x %in% value), 0)
  expect_equal(found$chance, Reduce(`*`, lapply(rows[2:5], share)))
  is_long <- function(x) abs(x - signif(x, 6)) > 1e-9 * abs(x) & x != round(x)
  expect_equal(
    found$precise, is_long(rows$long) + is_long(rows$filled) * (1:305 > 20)
  )
})
