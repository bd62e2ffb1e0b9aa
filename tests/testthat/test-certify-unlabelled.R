without_labels <- function(rows) rows[names(rows) != "y"]

# The bound's term for each row, from the voters' `labels`, rows by voters.
plain_terms <- function(labels, predicted, factor, weights = NULL) {
  weights <- weights %||% rep(1 / ncol(labels), ncol(labels))
  vapply(seq_along(predicted), function(i) {
    shares <- tapply(weights, labels[i, ], sum)
    is_own <- names(shares) %in% predicted[i]
    own <- sum(shares[is_own])
    max(0, 1 - factor * (own - max(0, shares[!is_own]))) - factor * (1 - own)
  }, 0)
}

plain_unlabelled <- function(terms, gibbs, factor, delta) {
  factor * gibbs + bound_mean(pmin(terms, 1), delta, range = c(-factor, 1))
}

fold_labels <- function(crossed, rows) {
  sapply(crossed$models, function(fit) as.character(predict(fit, rows)))
}

test_that("a row's term is the worst case over every label it could have", {
  # Four voters and a predictor, each of which names one of 3 classes or none.
  cases <- as.matrix(expand.grid(rep(list(c(1:3, NA)), 5)))
  codes <- cases[, 1:4]
  weights <- c(0.4, 0.3, 0.2, 0.1)
  shares <- cpp_rival_shares(codes, weights, cases[, 5], 3)
  for (factor in c(0, 1, 1.5, 4)) {
    # The fourth label is one that nobody predicts.
    excess <- sapply(1:4, function(label) {
      is_wrong <- cases != label | is.na(cases)
      is_wrong[, 5] - factor * is_wrong[, 1:4] %*% weights
    })
    worst <- apply(excess, 1, max)
    terms <- unlabelled_terms(shares, factor)
    expect_true(all(terms >= worst - 1e-12 & terms >= -factor & terms <= 1))
    has_label <- !is.na(cases[, 5])
    expect_equal(terms[has_label], worst[has_label])
  }
})

test_that("the folds and their refit get the bound of the formula", {
  set.seed(1)
  train <- graded_rows(600)
  new <- without_labels(graded_rows(400))
  crossed <- cross_vote(y ~ ., train, boost_all, rounds = 4, refit = TRUE)
  gibbs <- certify(crossed, target = "gibbs", delta = 0.025)$bound
  labels <- fold_labels(crossed, new)

  found <- certify(crossed, unlabelled = new)
  expect_equal(predict(found, new), predict(crossed, new))
  terms <- plain_terms(labels, predict(crossed, new), 1)
  expected <- plain_unlabelled(terms, gibbs, 1, 0.025)
  expect_equal(
    found$candidates, c(first_order = 1.5 * gibbs, unlabelled = expected),
    tolerance = 1e-6
  )
  expect_gt(found$candidates[["unlabelled"]], expected)

  refit <- certify(crossed, data = train, unlabelled = new, target = "refit")
  expect_equal(predict(refit, new), predict(boost_all(y ~ ., train, 4), new))
  terms <- plain_terms(labels, predict(crossed$refit, new), 1)
  expected <- plain_unlabelled(terms, gibbs, 1, 0.025)
  expect_equal(refit$candidates, c(unlabelled = expected), tolerance = 1e-6)
  expect_null(refit$posterior)
  expect_match(printed(refit), "refitted on all the rows .* and 400 unlabelled")
  expect_no_match(printed(refit), "not covered")
  expect_false(found$is_overlap_checked)
  expect_true(refit$is_overlap_checked)
  accuracy <- certify(
    crossed,
    unlabelled = new, target = "refit", metric = "accuracy"
  )
  expect_equal(accuracy$bound, 1 - refit$bound)
})

test_that("a forest gets the bound of the formula, for the same predictor", {
  skip_if_not_installed("ranger")
  set.seed(2)
  train <- graded_rows(800)
  new <- without_labels(graded_rows(500))
  forest <- grow_ranger(train, mtry = 1)
  trees <- predict(forest, new, predict.all = TRUE)$predictions
  labels <- matrix(levels(train$y)[trees], nrow(new))
  for (posterior in list(NULL, (1:31) / sum(1:31))) {
    certificate <- function(...) {
      certify(forest, data = train, posterior = posterior, ...)
    }
    found <- certificate(unlabelled = new)
    expect_equal(predict(found, new), predict(certificate(), new))
    gibbs <- certificate(target = "gibbs", delta = 0.025)$bound
    expected <- vapply(c(1, 1.5, 2, 3, 4), function(factor) {
      terms <- plain_terms(labels, predict(found, new), factor, posterior)
      plain_unlabelled(terms, gibbs, factor, 0.02 / 5)
    }, 0)
    expect_equal(
      found$candidates[["unlabelled"]], min(expected),
      tolerance = 1e-6
    )
    expect_lt(found$bound, certificate()$bound)
    # Too few rows to help cost little.
    expect_lt(
      certificate(unlabelled = new[1:2, ])$bound, 1.2 * certificate()$bound
    )
  }
  expect_true(found$is_overlap_checked)
  expect_equal(found$n_unlabelled, 500)
  shares <- grow_ranger(train, probability = TRUE)
  expect_match(
    format(certify(shares, data = train, unlabelled = new)), "hard vote"
  )
})

test_that("rows that a forest's Gibbs risk is not about never lower a bound", {
  skip_if_not_installed("randomForest")
  skip_if_not_installed("ranger")
  set.seed(10)
  train <- graded_rows(800)
  new <- without_labels(graded_rows(600))
  gappy <- replace(new, "a", list(replace(new$a, 1:150, NA)))
  strange <- replace(new, "f", list(replace(as.character(new$f), 1:150, "new")))
  for (forest in list(grow_breiman(train), grow_ranger(train))) {
    bound <- function(rows) {
      expect_message(
        found <- certify(forest, data = train, unlabelled = rows),
        class = "pacbayes_uncovered_rows"
      )
      found$candidates[["unlabelled"]]
    }
    expect_gt(bound(gappy), 0.25)
    expect_gt(bound(strange), 0.25)
    expect_equal(bound(replace(new, "a", NA)), 1)
  }

  declared <- train
  levels(declared$f) <- c(levels(train$f), "new")
  strange$f <- factor(strange$f, levels(declared$f))
  for (forest in list(grow_breiman(declared), grow_ranger(declared))) {
    expect_message(
      found <- certify(forest, data = declared, unlabelled = strange),
      "150 rows"
    )
    expect_gt(found$candidates[["unlabelled"]], 0.25)
  }

  train$a[1:100] <- NA
  forest <- grow_breiman(train, na.action = na.omit)
  expect_message(
    found <- certify(forest, data = train, unlabelled = gappy), "Dropped 150"
  )
  complete <- certify(forest, data = train, unlabelled = new[-(1:150), ])
  expect_equal(found$candidates, complete$candidates)
  expect_equal(found$n_unlabelled, 450)
})

test_that("rows without a prediction never lower the bound of a refit", {
  set.seed(13)
  train <- coin_rows(600)
  new <- coin_rows(1000)["x"]
  gappy <- data.frame(x = replace(new$x, 1:500, NA))
  crossed <- cross_vote(y ~ x, train, glm, family = binomial, refit = TRUE)
  gibbs <- certify(crossed, target = "gibbs", delta = 0.025)$bound
  label <- function(fit) ifelse(predict(fit, new) > 0, "b", "a")
  terms <- plain_terms(sapply(crossed$models, label), label(crossed$refit), 1)
  expect_message(
    found <- certify(crossed, unlabelled = gappy, target = "refit"), "500 rows"
  )
  expect_equal(
    found$bound, plain_unlabelled(replace(terms, 1:500, 1), gibbs, 1, 0.025),
    tolerance = 1e-6
  )
  expect_message(found <- certify(crossed, unlabelled = gappy), "500 rows")
  expect_gt(found$candidates[["unlabelled"]], 0.5)
})

test_that("a forest refuses rows that are much harder or easier than its own", {
  skip_if_not_installed("ranger")
  set.seed(11)
  train <- coin_rows(1500)
  forest <- grow_ranger(train)
  for (x in list(rnorm(1000, sd = 0.2), runif(1000, 1.5, 2.5))) {
    expect_error(
      certify(forest, data = train, unlabelled = data.frame(x = x)),
      "Two trees disagree",
      class = "pacbayes_unlike_rows"
    )
  }
  # Trees that are never wrong cannot be split.
  split <- list(
    rows = coin_rows(500), factors = 4,
    voters = certify(forest, data = train)$predictor$voters
  )
  expect_error(
    bound_unlabelled(split, uniform_weights(31), 0, 0.05),
    class = "pacbayes_unlike_rows"
  )
})

test_that("rows of `data` that lack a label may be the unlabelled ones", {
  set.seed(12)
  rows <- coin_rows(600)
  rows$y[1:300] <- NA
  crossed <- suppressMessages(cross_vote(y ~ x, rows, rounds = 2))
  found <- suppressMessages(
    certify(crossed, data = rows, unlabelled = rows[1:300, ])
  )
  expect_true(found$is_overlap_checked)
  expect_refusal(certify(crossed, data = rows, unlabelled = rows), "trained on")
})

test_that("a refit that only memorises is not vouched for by its folds", {
  set.seed(3)
  # It is good on the folds, and answers the other way on all the rows.
  learner <- function(formula, data) {
    list(sign = if (nrow(data) < 600) 1 else -1)
  }
  rule <- function(model, newdata) ifelse(model$sign * newdata$x > 0, "b", "a")
  train <- coin_rows(600)
  crossed <- cross_vote(y ~ x, train, learner, predictor = rule, refit = TRUE)
  new <- coin_rows(2000)
  expect_lt(certify(crossed, unlabelled = new)$bound, 0.25)
  refit <- certify(crossed, unlabelled = new, target = "refit")
  expect_gt(refit$bound, mean(predict(refit, new) != new$y))
  expect_gt(refit$bound, 0.8)
})

test_that("a refit leaves the folds as they were, and is judged on new rows", {
  set.seed(4)
  train <- coin_rows(300)
  new <- coin_rows(200)
  cross <- function(...) withr::with_seed(1, cross_vote(y ~ x, train, ...))
  plain <- cross(glm, family = binomial)
  crossed <- cross(glm, family = binomial, refit = TRUE)
  expect_equal(certify(crossed)$bound, certify(plain)$bound)
  expect_length(crossed$models, 3)
  expect_equal(coef(crossed$refit), coef(glm(y ~ x, binomial, train)))
  expect_output(print(crossed), "target = \"refit\"")
  found <- certify(crossed, newdata = new, target = "refit")
  expect_equal(found$bound, certify(crossed$refit, newdata = new)$bound)
  expect_equal(found$target, "refit")
  expect_refusal(certify(crossed, newdata = train, target = "refit"), "very")

  median <- cross_vote(x ~ y, train, lm, refit = TRUE)
  found <- certify(median, newdata = new, target = "refit")
  expect_equal(predict(found, new), unname(predict(lm(x ~ y, train), new)))
  expect_refusal(certify(median, unlabelled = new, tolerance = 1), "classifier")

  expect_refusal(certify(crossed, target = "refit"), "unlabelled.*needed")
  expect_refusal(certify(plain, unlabelled = new, target = "refit"), "no refit")
  expect_refusal(certify(plain$models[[1]], newdata = new, target = "refit"))
  expect_refusal(certify(plain$votes, target = "refit"), "target")
  expect_refusal(cross(refit = "yes"), "refit")
  fails <- function(formula, data) {
    if (nrow(data) == 300) stop("too many") else adaboost(formula, data, 2)
  }
  expect_refusal(cross(fails, refit = TRUE), "on all the rows")
})

test_that("training rows are refused as unlabelled ones", {
  skip_if_not_installed("ranger")
  set.seed(5)
  train <- graded_rows(2000)
  new <- graded_rows(500)
  forest <- grow_ranger(train, trees = 5)
  crossed <- cross_vote(y ~ ., train, rounds = 2, refit = TRUE)
  refuses <- function(...) {
    expect_error(
      certify(...), "`unlabelled` holds", class = "pacbayes_seen_rows"
    )
  }
  shuffled <- without_labels(train)[2000:1, 5:1]
  for (rows in list(train, shuffled, train[1:400, ])) {
    refuses(forest, data = train, unlabelled = rows)
    refuses(crossed, unlabelled = rows)
    refuses(crossed, unlabelled = rows, target = "refit")
  }
  mixed <- rbind(new, train[1:20, ])
  refuses(forest, data = train, unlabelled = mixed)
  refuses(crossed, data = train, unlabelled = mixed)

  # Honest rows of a few discrete values repeat the training rows by chance.
  crossed <- cross_vote(y ~ f + o + l, train, rounds = 2)
  expect_no_condition(
    certify(crossed, data = train, unlabelled = new[c("f", "o", "l")])
  )
  saved <- readRDS(test_path("fixtures", "saved", "format-1.rds"))
  old <- saved$objects$cross_vote
  expect_refusal(certify(old, unlabelled = saved$new), "`data` is needed")
  refuses(old, data = saved$train, unlabelled = saved$train)
  expect_lt(certify(old, data = saved$train, unlabelled = saved$new)$bound, 1)
})

test_that("labels among the unlabelled rows are never read", {
  set.seed(6)
  crossed <- cross_vote(y ~ ., coin_rows(300), rounds = 2)
  new <- coin_rows(100)
  expected <- certify(crossed, unlabelled = new["x"])$candidates
  new$y <- NA
  expect_equal(certify(crossed, unlabelled = new)$candidates, expected)
  expect_equal(
    certify(crossed, unlabelled = as.matrix(new["x"]))$candidates, expected
  )
})

test_that("folds of groups need unlabelled groups, which count the same", {
  set.seed(7)
  train <- cbind(coin_rows(600), site = rep(1:200, 3))
  site <- 200 + sort(c(1:100, sample(100, 200, TRUE)))
  new <- data.frame(x = rnorm(300), site = site)
  crossed <- cross_vote(y ~ ., train, rounds = 5, groups = "site")
  found <- certify(crossed, unlabelled = new)
  terms <- plain_terms(fold_labels(crossed, new), predict(crossed, new), 1)
  gibbs <- certify(crossed, target = "gibbs", delta = 0.025)$bound
  expect_equal(
    found$candidates[["unlabelled"]],
    plain_unlabelled(tapply(terms, site, mean), gibbs, 1, 0.025),
    tolerance = 1e-6
  )
  expect_equal(found$n_unlabelled, 100)
  given <- certify(crossed, unlabelled = new["x"], groups = site)
  expect_equal(given$candidates, found$candidates)
  expect_refusal(certify(crossed, unlabelled = new["x"]), "came in groups")
  new$site[1] <- 7
  expect_refusal(certify(crossed, unlabelled = new), "`unlabelled` has groups")
})

test_that("unlabelled rows are refused where they cannot help", {
  set.seed(8)
  train <- coin_rows(200)
  new <- coin_rows(50)
  crossed <- cross_vote(y ~ x, train, rounds = 2)
  refuses <- function(message, ..., object = crossed, unlabelled = new) {
    expect_refusal(certify(object, ..., unlabelled = unlabelled), message)
  }
  refuses("no help", newdata = coin_rows(50))
  refuses("error or accuracy", metric = metric("sensitivity", "a"))
  refuses("single voter", target = "best")
  refuses("folds them whole", groups = rep(1:25, 2))
  refuses("`unlabelled`.*\"x\"", unlabelled = data.frame(z = 1))
  refuses("`unlabelled`", unlabelled = new[0, ])
  refuses("`unlabelled`", unlabelled = 1:3)
  refuses("`unlabelled` could not", unlabelled = data.frame(x = c("u", "v")))
  refuses("only a forest", object = glm(y ~ x, binomial, train), data = train)
  expect_refusal(certify(crossed, unlabeled = new), "unlabelled = ")
})

test_that("a workflow's forest takes raw unlabelled rows", {
  skip_if_not_installed("workflows")
  skip_if_not_installed("ranger")
  set.seed(9)
  train <- coin_rows(400)
  new <- coin_rows(300)["x"]
  spec <- parsnip::set_engine(
    parsnip::rand_forest("classification", trees = 11), "ranger",
    keep.inbag = TRUE
  )
  flow <- parsnip::fit(workflows::workflow(y ~ exp(x), spec), train)
  found <- certify(flow, data = train, unlabelled = new)
  expect_equal(found$method, "unlabelled")
  expect_equal(predict(found, new), predict(certify(flow, data = train), new))
  expect_refusal(certify(flow, data = train, unlabelled = train), "very rows")
})

test_that("a wrapped forest leaves out only rows that came incomplete", {
  skip_if_not_installed("workflows")
  skip_if_not_installed("ranger", "0.17.0")
  set.seed(14)
  spec <- parsnip::set_engine(
    parsnip::rand_forest("classification", trees = 11), "ranger",
    keep.inbag = TRUE
  )
  train <- cbind(coin_rows(400), z = rnorm(400))
  fit <- suppressWarnings(parsnip::fit(spec, y ~ x + log(z), train))
  expect_refusal(
    suppressWarnings(certify(fit, data = train)),
    paste("no prediction for", sum(train$z < 0), "rows")
  )
  # In a workflow, ranger keeps those rows and is judged on them.
  suppressWarnings({
    flow <- parsnip::fit(workflows::workflow(y ~ x + log(z), spec), train)
    expect_equal(certify(flow, data = train)$dropped, 0)
  })

  train$z <- replace(abs(train$z), 1:10, NA)
  new <- cbind(coin_rows(300)["x"], z = c(rep(c(NA, -1), 90), runif(120)))
  fit <- parsnip::fit(spec, y ~ x + log(z), train)
  found <- suppressMessages(
    suppressWarnings(certify(fit, data = train, unlabelled = new))
  )
  expect_equal(found$n_unlabelled, 210)
  expect_gt(found$candidates[["unlabelled"]], 90 / 210)
})
