set.seed(1)
loans <- loan_table(400)
loans[-1] <- loans[sample(400), -1]
share <- mean(loans$loan == "bad")
prices <- data.frame(price = rlnorm(300, 5, 0.5), .pred = rlnorm(300, 5, 0.5))

note_of <- function(x) grep("constant answer", x$notes, value = TRUE)
number_after <- function(words, note) {
  text <- sub(paste0(".*", words, " (-?[0-9.]+).*"), "\\1", note)
  as.double(text) / if (grepl(paste0(words, " ", text, "%"), note)) 100 else 1
}

test_that("a constant answer for classes has the metric of its closed form", {
  costs <- rbind(bad = c(bad = 0, good = 10), good = c(bad = 1, good = 0))
  entropy <- -share * log(share) - (1 - share) * log(1 - share)
  cases <- list(
    list(share, "error"), list(1 - share, "accuracy", "bad", 0.3),
    list(0.5, "balanced_accuracy"), list(share, "precision", "bad"),
    list(1 - share, "npv", "bad"), list(2 * share / (1 + share), "f1", "bad"),
    list(1 - share, "cost", costs = costs), list(share * (1 - share), "brier"),
    list(entropy, "log_loss", cap = 5), list(0.5, "auc"), list(0, "gini"),
    list(0, "ks", "bad"), list(0, "net_benefit", "bad", 0.6),
    list(share - (1 - share) / 9, "net_benefit", "bad", 0.1)
  )
  for (case in cases) {
    note <- note_of(do.call(judge_table, c(list(loans), case[-1])))
    expect_equal(number_after("is", note), signif(case[[1]], 3))
  }
  expect_match(
    note_of(judge_table(loans, "cost", costs = costs)),
    "^A constant answer, \"bad\", does as well as this limit: its mean cost is"
  )
  grades <- grade_table(90)
  grades$.pred_class <- sample(grades$.pred_class)
  expect_match(note_of(judge_table(grades, "balanced_accuracy")), "33.3%")
  expect_match(note_of(judge_table(grades, "balanced_accuracy", "a")), "50%")
})

test_that("a constant number is round, nearly the best, and truly scored", {
  y <- prices$price
  cases <- list(
    list(function(x) mean(pmin(abs(y - x), 300)), "mae", cap = 300),
    list(function(x) sqrt(mean(pmin(abs(y - x), 999)^2)), "rmse", cap = 999),
    list(function(x) mean(abs(y - x) > 90), "miss_rate", tolerance = 90),
    list(function(x) sort(abs(y - x))[270], "error_quantile"),
    list(function(x) mean(pmin(abs(y - x) / y, 2)), "mape", cap = 2),
    list(function(x) sort(abs(y - x) / y)[270], "relative_error_quantile")
  )
  for (case in cases) {
    note <- note_of(do.call(judge_table, c(list(prices), case[-1])))
    answer <- number_after("answer,", note)
    expect_identical(answer, round(answer))
    expect_equal(number_after("is", note), signif(case[[1]](answer), 3))
    expect_lt(case[[1]](answer), 1.1 * min(vapply(50:300, case[[1]], 0)))
  }
})

test_that("the constant is compared with the limit, not the estimate", {
  rows <- data.frame(y = rep(c("no", "yes"), c(86, 14)), .pred_class = "no")
  rows$.pred_class[97:100] <- "yes"
  found <- certify(rows, truth = "y")
  expect_identical(note_of(found), paste(
    "A constant answer, \"no\", does as well as this limit: its error is 14%",
    "on these rows."
  ))
  rows$n <- 100
  expect_length(note_of(certify(rows, truth = "y", counts = "n")), 0)
  rows$n <- rep(c(1, 43), c(86, 14))
  expect_match(
    note_of(certify(rows, truth = "y", counts = "n")), "\"yes\".* 12.5%"
  )
})

test_that("there is no note where it would mean nothing", {
  for (type in c("sensitivity", "specificity", "selection_rate", "bias")) {
    expect_length(note_of(judge_table(loans, type, "bad")), 0)
  }
  expect_length(note_of(judge_table(loans, "error", baseline = loans)), 0)
  expect_length(note_of(judge_table(loans, `!=`, range = 0:1)), 0)
  expect_length(note_of(certify(loans, truth = "loan", side = "lower")), 0)
  expect_length(note_of(certify(loans, truth = "loan", side = "both")), 1)
  loans$part <- c("a", "b")
  gaps <- certify_metrics(loans, truth = "loan", by = "part", reference = "a")
  expect_length(note_of(gaps), 0)
})

test_that("many subgroups share one line, and none tells its answer", {
  prices$shop <- c(rep(c("a", "b", "c"), 33), "one", rep("good", 200))
  prices$.pred[101:300] <- prices$price[101:300]
  found <- certify_metrics(prices, truth = "price", by = "shop", tolerance = 50)
  expect_identical(note_of(found), paste(
    "A constant answer does as well as the limit on miss_rate in",
    "a, b, c, one."
  ))
  expect_match(note_of(found[5, ]), "^A constant answer does as well as this")
})

test_that("certificates without new rows have the note too", {
  rows <- data.frame(x = rnorm(200), z = rnorm(200), size = rnorm(200, 5))
  rows$y <- factor(rep(c("no", "no", "no", "yes"), 50))
  pool <- tree_voters(y ~ x, transform(rows, x = rnorm(200)), size = 5)
  for (found in list(
    certify(glm(y ~ x, binomial, rows), data = rows),
    certify(cross_vote(y ~ x, rows, glm, family = binomial)),
    certify(adaboost(y ~ x, rows, voters = pool), data = rows)
  )) {
    expect_match(note_of(found), "\"no\", .* its error is 25% on")
  }
  bayes <- bayes_lm(size ~ x, rows[1:100, ], prior_sd = 5)
  for (found in list(
    certify(lm(size ~ x, rows), data = rows, tolerance = 1),
    certify(cross_vote(size ~ x, rows, lm), data = rows, tolerance = 1),
    certify(bayes, data = rows[1:100, ], tolerance = 1),
    certify(bayes, newdata = rows[101:200, ], tolerance = 1, target = "gibbs")
  )) {
    expect_equal(number_after("answer,", note_of(found)), 5, tolerance = 0.1)
  }
  skip_if_not_installed("ranger")
  forest <- ranger::ranger(
    y ~ x + z, rows,
    num.trees = 20, keep.inbag = TRUE, num.threads = 1
  )
  expect_match(note_of(certify(forest, data = rows)), "its error is 25% on")
})

test_that("a subgroup's note is the same whatever its one outcome is", {
  prices$shop <- c("one", rep("rest", 299))
  notes <- lapply(c(17, 83417), function(price) {
    prices$price[1] <- price
    certify_metrics(
      prices,
      truth = "price", by = "shop", metrics = metric("mae", cap = 1e5)
    )$notes
  })
  expect_identical(notes[[1]], notes[[2]])
  expect_match(notes[[1]], "constant answer")
})
