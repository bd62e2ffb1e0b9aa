# One small object of each class, and ways to use it. The tests of odd input
# start from these, and tools/save-objects.R saves them.

example_rows <- function(n) {
  rows <- data.frame(
    a = stats::rnorm(n), b = round(stats::runif(n), 1),
    g = factor(sample(c("p", "q", "r"), n, TRUE), c("p", "q", "r"))
  )
  rows$size <- rows$a + (rows$g == "q") + stats::rnorm(n, sd = 0.5)
  rows$y <- factor(ifelse(rows$size > 0.3, "high", "low"))
  rows
}

# Enough columns for format 6 to have packed the matrices of a regression.
widen <- function(rows) data.frame(rows[c("size", "a")], matrix(0, 1, 500))

# Formulas and functions that objects keep must not drag a test's frame along.
rootless <- function(x) `environment<-`(x, globalenv())

# A list of `objects`, the `train` rows behind them and `new` rows.
make_examples <- function() {
  set.seed(1)
  train <- example_rows(120)
  new <- example_rows(40)
  form <- rootless(y ~ a + b + g)
  pool <- tree_voters(form, example_rows(60), size = 5, depth = 2)
  fits <- list(
    pool = pool, stumps = stump_voters(form, example_rows(60), 2),
    adaboost = adaboost(form, train, rounds = 5, depth = 2),
    pooled = adaboost(form, train, rounds = 5, voters = pool),
    bayes_lm = bayes_lm(size ~ a + log1p(b) + g, train),
    cross_vote = cross_vote(form, train, rounds = 3),
    votes = votes(predict(pool, train), train$y, matrix(1:600 %% 7 > 1, 120))
  )
  objects <- c(
    fits, example_results(fits, train), example_certificates(fits, train, new),
    example_metrics(fits, train, new), example_own_rows(train, new)
  )
  objects <- c(objects, example_draws(objects$sampled$prior))
  objects$validated <- adaboost(form, train, 20, 1, 0.5, validation = 0.3)
  objects$wide <- bayes_lm(size ~ ., widen(train), sigma = 1, prior_sd = 1)
  objects$bayes_glm <- bayes_glm(form, train, "binomial", particles = 20)
  objects$certificate_bayes_glm <- certify(objects$bayes_glm, data = train)
  objects$certificate_sets <- certify_sets(fits$bayes_lm, newdata = new)
  objects$monitor <- update(risk_monitor(objects$certificate_glm), new[1:20, ])
  list(objects = objects, train = train, new = new)
}

example_results <- function(fits, train) {
  prior <- gaussian_distribution(c(u = 0, v = 1), c(1, 2))
  loss <- function(theta) pmin(rowSums(theta^2), 1)
  list(
    comparator = comparator(rootless(function(q, p) (p - q)^2), TRUE),
    divergence = renyi_divergence(1:3), gaussian = prior,
    change = change_of_measure(1:3, 3:1),
    supremum = binomial_sup(20, "quadratic"),
    steps = proof_steps(c(0.1, 0.3), c(0.15, 0.3), 2:1, 50),
    gibbs = gibbs_posterior(c(0.1, 0.2, 0.4), 20),
    sampled = gibbs_posterior(loss, 2, prior, particles = 30, runs = 2),
    lm_summary = summary(fits$bayes_lm),
    evidence = compare_evidence(
      a = fits$bayes_lm, b = bayes_lm(size ~ a, train)
    ),
    errors = boost_errors(fits$adaboost, train),
    margins = boost_margins(fits$adaboost, train),
    importance = boost_importance(fits$adaboost),
    mushroom = mushroom_experiment(20, 0.05, 1, "kl", rounds = 2),
    degrees = evidence_experiment(degrees = 1:2),
    subgamma = subgamma_experiment(c(10, 100))
  )
}

# One for each kind of predictor that a certificate can hold.
example_certificates <- function(fits, train, new) {
  form <- rootless(y ~ a + b + g)
  logistic <- stats::glm(form, stats::binomial, train)
  grow <- function(...) {
    ranger::ranger(
      x = train[1:3], y = train$y, num.trees = 5, max.depth = 3,
      keep.inbag = TRUE, num.threads = 1, ...
    )
  }
  certificates <- list(
    fit = certify(fits$adaboost, newdata = new),
    pool = certify(fits$pooled, data = train, posterior = "tandem"),
    lm = certify(fits$bayes_lm, data = train, tolerance = 1),
    folds = certify(fits$cross_vote), glm = certify(logistic, newdata = new),
    votes = certify(fits$votes, target = "best"),
    bags = certify(grow(), data = train, truth = "y"),
    forest = certify(grow(probability = TRUE), newdata = new, truth = "y")
  )
  stats::setNames(certificates, paste0("certificate_", names(certificates)))
}

example_metrics <- function(fits, train, new) {
  boosted <- fits$adaboost
  finds <- metric("sensitivity", event = "high", threshold = 0.4)
  median <- cross_vote(rootless(size ~ a + g), train, bayes_lm)
  table <- augment(fits$bayes_lm, new)
  names(table)[names(table) == ".fitted"] <- ".pred"
  list(
    metric = finds, median = median,
    terms = summary(certify(boosted, newdata = new)),
    metrics = certify_metrics(
      boosted,
      newdata = new, metrics = list(finds, "brier"), by = "g"
    ),
    certificate_auc = certify(boosted, newdata = new, metric = "auc"),
    certificate_threshold = certify_threshold(
      boosted,
      newdata = new, event = "high", sensitivity = 0.6
    ),
    certificate_median = certify(median, tolerance = 1),
    table_certificate = certify(table, truth = "size")
  )
}

example_own_rows <- function(train, new) {
  form <- rootless(y ~ a + b + g)
  logistic <- stats::glm(form, stats::binomial, train)
  refitted <- cross_vote(form, train, rounds = 3, refit = TRUE)
  list(
    refitted = refitted, certificate_linear = certify(logistic, data = train),
    certificate_drawn = certify(logistic, data = train, target = "gibbs"),
    certificate_refit = certify(refitted, unlabelled = new, target = "refit")
  )
}

example_draws <- function(prior) {
  loss <- function(theta) stats::plogis(theta[, "u"])
  started <- gibbs_posterior(loss, 2, prior, "laplace", particles = 9, runs = 2)
  rule <- rootless(function(parameters, newdata) newdata$a * parameters[["u"]])
  list(
    started = started, diagonal = gaussian_distribution(numeric(5001), 2),
    gibbs_evidence = compare_evidence(started, gibbs_posterior(0:1, 2)),
    certificate_draw = certify(started, n = 50, range = 0:1, predictor = rule),
    certificate_draws = certify(
      started,
      n = 50, range = 0:1, target = "gibbs", predictor = rule
    )
  )
}

# Votes with the same errors, on other rows: two bytes of them are swapped.
other_shard <- function(x) {
  x$errors[1:2, ] <- x$errors[2:1, ]
  x$valid[1:2, ] <- x$valid[2:1, ]
  x
}

# The saved probabilities of AdaBoost are the softmax of its scores.
as_released <- function(code) {
  withr::with_options(list(pacbayes.raw_odds = TRUE), code)
}

# Calls that use an example, which they know as `x`. Each gives numbers, labels
# or a data frame of them.
uses_by_kind <- local({
  predicts <- alist(predict(x, new))
  summarises <- alist(tidy(x), glance(x))
  certifies <- alist(certify(x, newdata = new)$bound)
  pool <- c(predicts, alist(adaboost(y ~ ., train, 3, voters = x)$weights))
  gibbs <- c(summarises, alist(bound_evidence(x, 100, range = 0:1)))
  draws <- alist(withr::with_seed(1, predict(x, new)))
  boosted <- c(predicts, summarises, certifies, alist(
    as_released(predict(x, new, "prob", 2)), boost_errors(x, new),
    boost_margins(x, new), boost_importance(x), as_released(augment(x, new))
  ))
  list(
    pool = pool, stumps = pool, gibbs = gibbs, sampled = gibbs,
    started = c(gibbs, alist(
      withr::with_seed(1, certify(x, n = 9, range = 0:1)$risk)
    )),
    certificate_drawn = draws, certificate_draws = draws,
    diagonal = alist(+kl_divergence(x, gaussian_distribution(1:5001, 1))),
    adaboost = boosted, validated = boosted,
    # The oldest answers are those of the first three bounds, with all of delta.
    pooled = c(predicts, certifies, alist(
      min(certify(x, data = train, delta = 0.05 / 0.98)$candidates[1:3])
    )),
    refitted = alist(certify(x, unlabelled = new, target = "refit")$bound),
    bayes_lm = c(summarises, alist(
      predict(x, new, interval = "prediction"), vcov(x), confint(x), nobs(x),
      residuals(x), fitted(x), augment(x, new), compare_evidence(a = x, b = x),
      certify(x, data = train, tolerance = 1)$bound,
      coef(bayes_lm(size ~ a + log1p(b) + g, new, prior = x))
    )),
    bayes_glm = c(summarises, certifies, alist(
      predict(x, new, interval = "credible"), vcov(x), fitted(x),
      compare_evidence(a = x, b = x), certify(x, data = train)$bound
    )),
    wide = alist(
      predict(x, widen(new), interval = "prediction"), vcov(x)[1:3, 1:3]
    ),
    cross_vote = c(predicts, certifies, alist(certify(x)$bound, tidy(x))),
    votes = alist(
      tidy(x), certify(x, posterior = "tandem")$bound,
      tidy(rbind(x, other_shard(x)))
    ),
    median = c(predicts, certifies, alist(
      certify(x, tolerance = 1)$bound, tidy(x)
    )),
    metric = alist(certify(
      data.frame(.pred_high = stats::plogis(new$a)),
      truth = new$y, metric = x
    )$bound),
    metrics = alist(x$bound),
    monitor = c(summarises, alist(update(x, new[21:40, ])$history)),
    table_certificate = alist(
      predict(x, data.frame(.pred = 1:2)), as.data.frame(x)[1:6]
    ),
    certificate = c(predicts, alist(
      data.frame(
        method = names(x$candidates), bound = unname(x$candidates),
        reported = names(x$candidates) == x$method
      ),
      glance(x), augment(x, new)
    )),
    certificate_votes = alist(predict(x, matrix("low", 2, 5))),
    comparator = alist(pac_bound(0.1, 1, 10, comparator = x)),
    divergence = alist(bound_chi2(0.1, x, 100)),
    gaussian = alist(+kl_divergence(x, gaussian_distribution(1:2, 1)), tidy(x))
  )
})

example_uses <- function(name) {
  is_plain <- startsWith(name, "certificate_") && !name %in% names(uses_by_kind)
  uses_by_kind[[if (is_plain) "certificate" else name]]
}

use_example <- function(use, x, examples) {
  eval(use, list(x = x, train = examples$train, new = examples$new))
}

# What every use of every example gives.
example_answers <- function(examples) {
  Map(function(x, name) {
    lapply(example_uses(name), use_example, x, examples)
  }, examples$objects, names(examples$objects))
}

can_plot <- function(x) {
  !is.null(utils::getS3method("autoplot", class(x)[1], optional = TRUE))
}
