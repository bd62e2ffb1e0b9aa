skip_if_not_installed("ranger")

withr::local_pdf(NULL)
examples <- make_examples()
many <- example_rows(400)
scope <- c(examples$objects, examples[c("train", "new")], list(
  many = many, few = transform(many, y = replace(y, 1:300, NA)),
  form = y ~ a + b + g, weights = c(0.2, 0.8),
  predictors = as.matrix(examples$train[1:2]),
  ballots = predict(examples$objects$pool, examples$train),
  costs = rbind(high = c(high = 0, low = 2), low = c(high = 1, low = 0)),
  finds = metric("recall", "high"), shard = other_shard(examples$objects$votes),
  predictions = cbind(examples$new, .pred_high = examples$new$b),
  logistic = glm(y ~ a, binomial, examples$train),
  forest = ranger::ranger(
    y ~ a + g, examples$train,
    num.trees = 5, keep.inbag = TRUE, num.threads = 1
  )
))

# Sound calls, in which each argument, given or not, is made odd in turn.
sound_calls <- alist(
  kl_bernoulli(0.1, 0.2), kl_inverse(0.1, 0.2), pac_bound(0.1, 1, 20),
  bound_seeger(0.1, 1, 20), bound_mcallester(0.1, 1, 20),
  bound_chi2(0.1, 1, 20), bound_catoni(0.1, 1, 20), bound_test_set(1, 20),
  bound_evidence(-3, 20, 20), bound_subgamma(0.1, 1, 20, 1),
  bound_vote(0.2, 0.1, 1, 20, 20), bound_bernstein(0.1, 0.05, 1, 20),
  bound_vote(0.2, 0.1, 1, 20, 20, 0.1, "c_bound"),
  kl_divergence(weights), renyi_divergence(gaussian, gaussian),
  chi2_divergence(weights), gaussian_distribution(1:2, 1),
  change_of_measure(1:2, weights), comparator("catoni"),
  binomial_sup(20, alpha = 2), proof_steps(weights, weights, weights, 20),
  gibbs_posterior(weights, 2),
  gibbs_posterior(rowMeans, 1, gaussian, particles = 9, runs = 2, moves = 1),
  gibbs_posterior(rowMeans, 1, gaussian, "laplace", particles = 9, runs = 2),
  certify(sampled, n = 20, range = 0:1),
  certify(gibbs, n = 20, target = "gibbs"),
  predict(certificate_draw, new), predict(certificate_draws, new),
  compare_evidence(a = started, b = sampled),
  stump_voters(form, train), tree_voters(form, train, size = 3),
  adaboost(form, train, 3), adaboost(x = predictors, y = train$y, rounds = 3),
  adaboost(form, train, 3, voters = pool), boost_errors(adaboost, new),
  adaboost(form, train, 3, validation = 0.3, patience = 2),
  adaboost_engine(form, train, rounds = 3),
  boost_margins(adaboost, new), boost_importance(adaboost),
  bayes_lm(size ~ a + g, train), bayes_lm(x = predictors, y = train$size),
  bayes_glm(form, train, "binomial", particles = 9), predict(bayes_glm, new),
  compare_evidence(a = bayes_lm, b = bayes_lm), votes(ballots, train$y),
  cross_vote(form, train, rounds = 2), evidence_experiment(degrees = 1),
  subgamma_experiment(10), mushroom_experiment(10, 0.05, 1, "kl", 1),
  model_adapter(logistic), certify(logistic, newdata = new, data = train),
  certify(votes), certify(cross_vote), certify(adaboost, newdata = new),
  certify(pooled, data = train), certify(logistic, newdata = new),
  certify(forest, data = train), certify(forest, newdata = new),
  certify(bayes_lm, data = train, tolerance = 1),
  certify(bayes_lm, newdata = new, tolerance = 1),
  predict(pool, new), predict(adaboost, new), predict(bayes_lm, new),
  predict(cross_vote, new), predict(certificate_bags, new),
  predict(certificate_votes, ballots), predict(certificate_glm, new),
  augment(adaboost, new), augment(bayes_lm, new), augment(cross_vote, new),
  augment(certificate_lm, new), tidy(bayes_lm), tidy(sampled), glance(gibbs),
  confint(bayes_lm), summary(bayes_lm), rbind(votes, other = shard),
  autoplot(bayes_lm), autoplot(comparator), autoplot(mushroom),
  autoplot(importance), autoplot(degrees), autoplot(metrics),
  bound_mean(weights), rows_needed(0.01, 0.1), metric("recall", "high"),
  metric("cost", costs = costs), metric(`!=`, range = 0:1),
  certify(logistic, newdata = new, metric = "auc", baseline = adaboost),
  certify(predictions, truth = "y", metric = metric),
  certify(logistic, newdata = new, metric = "f1", event = "low", threshold = 0),
  certify(median, tolerance = 1), certify(cross_vote, metric = finds),
  certify_metrics(logistic, newdata = new, metrics = finds, by = "g"),
  certify_threshold(logistic, newdata = new, event = "high", sensitivity = 0.5),
  certify_threshold(logistic, newdata = many, error = 0.3),
  certify_threshold(logistic, newdata = many, event = "high", npv = 0.7),
  certify_sets(logistic, newdata = new, share = 0.5, by = "g"),
  certify_sets(bayes_lm, newdata = new), predict(certificate_sets, new),
  certify(logistic, newdata = few, proxy = many$y),
  risk_monitor(logistic, level = 0.2), risk_monitor(certificate_glm),
  risk_monitor(level = 0.2, truth = "y"), update(monitor, many, batch = "g"),
  autoplot(monitor), tidy(monitor),
  certify_calibration(logistic, newdata = new, event = "high", breaks = 0.5),
  certify_metrics(logistic, newdata = new, by = "g", reference = "p"),
  certify(logistic, newdata = new, metric = "ks", side = "both"),
  metric("net_benefit", "high", 0.2),
  cross_vote(size ~ a, train, lm), predict(median, new),
  predict(certificate_auc, new), predict(certificate_threshold, new),
  certify(pooled, data = train, posterior = "margin"),
  certify(logistic, data = train), predict(certificate_drawn, new),
  certify(logistic, data = train, target = "gibbs", posterior = "first_order"),
  certify(forest, data = train, unlabelled = new),
  certify(refitted, unlabelled = new, target = "refit")
)

# The call with its arguments named, and those of them that are ours to check.
name_arguments <- function(call) {
  name <- as.character(call[[1]])
  fun <- get(name, mode = "function")
  first <- if (length(call) > 1) class(eval(call[[2]], scope))[1]
  method <- if (!startsWith(name, "certify")) {
    utils::getS3method(name, first, optional = TRUE)
  }
  call <- match.call(method %||% fun, call)
  arguments <- c(names(formals(method %||% fun)), names(call))
  # R reads `deparse.level` itself, before it calls our method.
  arguments <- setdiff(arguments, c("", "...", "deparse.level"))
  if (!is.null(method)) arguments <- setdiff(arguments, c("x", "object"))
  list(call = call, arguments = arguments)
}

test_that("the sound calls work, and cover every export", {
  for (call in sound_calls) {
    expect_false(is.null(suppressWarnings(eval(call, scope))))
  }
  called <- vapply(sound_calls, function(call) as.character(call[[1]]), "")
  expect_equal(setdiff(getNamespaceExports("pacbayes"), called), character())
})

test_that("odd arguments give a result or a pacbayes_error", {
  set.seed(1)
  foreign <- lapply(lapply(sound_calls, name_arguments), function(entry) {
    cases <- expand.grid(
      value = 0:length(odd_values), argument = entry$arguments,
      stringsAsFactors = FALSE
    )
    lapply(odd_subset(split(cases, seq_len(nrow(cases)))), function(case) {
      # Value 0 leaves the argument out.
      parts <- as.list(entry$call)
      parts[[case$argument]] <- if (case$value > 0) quote(odd)
      odd <- if (case$value > 0) odd_values[[case$value]]
      call <- as.call(parts)
      label <- paste(deparse1(call), "with", deparse1(odd))
      foreign_error(eval(call, c(list(odd = odd), scope)), label)
    })
  })
  expect_equal(unlist(foreign, use.names = FALSE), NULL)
})

test_that("a damaged object may give an error, but never crashes R", {
  helpers <- normalizePath(test_path(c("helper-examples.R", "helper-odd.R")))
  outcomes <- in_new_process(function(x) {
    for (file in x$helpers) source(file)
    set.seed(2)
    unlist(Map(use_damaged, names(x$examples$objects), list(x$examples)))
  }, list(examples = examples, helpers = helpers))
  expect_setequal(outcomes, c("result", "error"))
})

test_that("sizes beyond the limits are refused", {
  rows <- examples$train
  form <- y ~ a
  many <- data.frame(a = 1:2002, y = factor(rep(1:1001, 2)))
  expect_refusal(adaboost(form, many), "limit")
  expect_refusal(adaboost(form, rows, depth = 31), "`depth`")
  expect_refusal(adaboost(form, rows, rounds = 1e9), "`rounds`")
  expect_refusal(adaboost(form, rows, threads = 1e4), "`threads`")
  expect_refusal(tree_voters(form, rows, size = 1e9), "`size`")
  levels <- data.frame(a = factor(1:2, 1:(1e5 + 1)), y = 1:2)
  expect_refusal(suppressWarnings(adaboost(form, levels)), "limit")
  expect_refusal(bound_seeger(0.1, 1, 1e16), "`n`")
  expect_refusal(pac_bound(0.1, 1, 1e13), "limit")
  expect_refusal(mushroom_experiment(n = 1e9), "`n`")
  # A compact sequence has its length without taking the memory.
  long <- structure(
    list(a = 1:2.1e9, y = 1:2.1e9),
    class = "data.frame", row.names = c(NA, -2100000000L)
  )
  expect_refusal(adaboost(form, long), "limit")
  expect_refusal(bayes_lm(form, long), "limit")
})
