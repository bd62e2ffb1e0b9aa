# What users read. Numbers are checked elsewhere, against independent values.
skip_if_not_installed("randomForest")
skip_if_not_installed("rpart")

test_that("the certificate of each route prints as it should", {
  expect_snapshot(cran = TRUE, for (name in names(route_calls)) {
    cat("\n#", name, "\n")
    print(eval(route_calls[[name]], route_scope()))
  })
})

test_that("a summary has the terms of each bound, and every assumption", {
  expect_snapshot(cran = TRUE, for (name in c("pool", "metrics")) {
    print(summary(eval(route_calls[[name]], route_scope())))
  })
})

test_that("every other object prints as it should", {
  skip_if_not_installed("ranger")
  objects <- make_examples()$objects
  # The test above has these, and ranger's trees vary with its version.
  objects <- objects[!grepl("certificate|wide|diagonal", names(objects))]
  # R's versions lay out the source of a function differently.
  objects$comparator <- comparator("catoni", C = 2)
  expect_snapshot(cran = TRUE, for (name in names(objects)) {
    cat("\n#", name, "\n")
    x <- objects[[name]]
    print(if (is.data.frame(x)) utils::head(x, 4) else x)
  })
})

test_that("the main errors say what would work", {
  set.seed(1)
  train <- example_rows(120)
  new <- example_rows(40)
  logistic <- glm(y ~ a + g, binomial, train)
  boosted <- adaboost(y ~ a + g, train, 5)
  regression <- bayes_lm(size ~ a, train)
  crossed <- cross_vote(y ~ a, train, rounds = 2)
  bare <- randomForest::randomForest(y ~ a + b, train, ntree = 20)
  bagged <- grow_breiman(train)
  calls <- alist(
    certify(logistic, new), certify(logistic, new_data = new),
    certify(logistic), certify(logistic, newdata = new, delta = 95),
    certify(logistic, newdata = train), certify(logistic, newdata = new[1:3]),
    certify(logistic, newdata = new, target = "best"),
    certify(logistic, newdata = new, truth = rep(0:1, 20)),
    certify(update(logistic, . ~ I(a - mean(a))), newdata = new),
    certify(boosted, data = train), certify(boosted, newdata = train),
    certify(regression, data = train),
    certify(regression, data = new, tolerance = 1),
    certify(bayes_lm(size ~ poly(a, 2), train), data = train, tolerance = 1),
    certify(bare), certify(bare, data = train), certify(bare, newdata = train),
    certify(bagged, data = train[120:1, ]),
    certify(grow_breiman(train, sampsize = c(20, 20)), data = train),
    certify(crossed, data = new), certify(crossed, posterior = "tandem"),
    cross_vote(size ~ a, train), predict(boosted, new["a"]),
    predict(boosted, new, typo = 1), adaboost(y ~ a, train, depth = 0),
    votes(matrix(0.5, 2, 2), 0:1), kl_inverse(c(0.1, 0.2), 1:3),
    pac_bound(12, 1, 100), comparator("kullback"), binomial_sup(1e13),
    pac_bound(0.1, kl_divergence(1:2), 100, alpha = 2), metric("rmse"),
    certify(logistic, newdata = new, metric = "recall"),
    certify(crossed, metric = "auc"), certify(regression, newdata = new[1:9, ])
  )
  # The versions of rlang and cli wrap and mark a message's lines differently.
  message_of <- function(call) {
    error <- tryCatch(eval(call), pacbayes_error = identity)
    lines <- unlist(lapply(c(error$message, error$body), cli::ansi_strip))
    strwrap(gsub("\\s+", " ", lines), 76, exdent = 2)
  }
  expect_snapshot(cran = TRUE, for (call in calls) {
    writeLines(c("", paste(">", deparse1(call)), message_of(call)))
  })
})
