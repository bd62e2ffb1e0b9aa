# One call for each kind of certificate.

route_calls <- alist(
  glm = certify(glm(form, binomial, train), newdata = new),
  glm_groups = certify(
    glm(form, binomial, train),
    newdata = new, groups = rep(1:50, 4), tries = 3
  ),
  rpart = certify(rpart::rpart(form, train), newdata = new),
  predictor = certify(0.2, newdata = new, truth = "y", predictor = coin_rule),
  boost = certify(adaboost(form, train, 10), newdata = new, rounds = 6),
  boost_drawn = certify(
    adaboost(form, train, 10),
    newdata = new, target = "gibbs"
  ),
  boost_best = certify(
    adaboost(form, train, 10),
    newdata = new, target = "best"
  ),
  pool = certify(pooled(), data = train),
  pool_tandem = certify(pooled(), data = train, posterior = "tandem"),
  lm_new = certify(regression(), newdata = new, tolerance = 1),
  lm_new_groups = certify(
    regression(),
    newdata = new, tolerance = 1, groups = rep(1:50, 4)
  ),
  lm_new_drawn = certify(
    regression(),
    newdata = new, tolerance = 1, target = "gibbs"
  ),
  lm_own = certify(regression(), data = train, tolerance = 1),
  lm_own_drawn = certify(
    regression(),
    data = train, tolerance = 1, target = "gibbs"
  ),
  bags = certify(breiman(), data = train),
  bags_tandem = certify(breiman(), data = train, posterior = "tandem"),
  bags_drawn = certify(breiman(), data = train, target = "gibbs"),
  forest = certify(breiman(), newdata = new),
  forest_cutoff = certify(breiman(cutoff = c(0.7, 0.3)), newdata = new),
  forest_reweighted = certify(
    breiman(),
    newdata = new, posterior = "first_order"
  ),
  folds = certify(cross_vote(form, train, rounds = 5)),
  folds_new = certify(cross_vote(form, train, rounds = 5), newdata = new),
  folds_glm = certify(cross_vote(form, train, glm, family = binomial)),
  folds_rpart = certify(cross_vote(form, train, rpart::rpart)),
  folds_forest = certify(
    cross_vote(form, train, randomForest::randomForest, ntree = 10)
  ),
  folds_groups = certify(
    cross_vote(form, train, rounds = 5, groups = rep(1:100, 3))
  ),
  folds_sensitivity = certify(
    cross_vote(form, train, rounds = 5),
    metric = metric("sensitivity", "high")
  ),
  folds_median = certify(cross_vote(size ~ a + g, train, lm), tolerance = 1),
  quantile = certify(lm(size ~ a + g, train), newdata = new),
  auc = certify(glm(form, binomial, train), newdata = new, metric = "auc"),
  baseline = certify(
    glm(form, binomial, train),
    newdata = new, metric = "accuracy", baseline = glm(y ~ b, binomial, train)
  ),
  threshold = certify_threshold(
    glm(form, binomial, train),
    newdata = new, event = "high", sensitivity = 0.9
  ),
  metrics = certify_metrics(
    glm(form, binomial, train),
    newdata = new, metrics = c("recall", "auc"), event = "high", by = "g"
  ),
  worse = certify(
    glm(y ~ a, binomial, train),
    newdata = new, metric = "auc", baseline = glm(form, binomial, train)
  ),
  interval = certify(
    glm(form, binomial, train),
    newdata = new, baseline = glm(y ~ b, binomial, train), side = "both"
  ),
  gaps = certify_metrics(
    glm(form, binomial, train),
    newdata = new, metrics = c("selection_rate", "f1"), event = "high",
    by = "g", reference = "p"
  ),
  calibration = certify_calibration(
    glm(form, binomial, train),
    newdata = new, event = "high", breaks = c(0.2, 0.8)
  ),
  benefit = certify(
    glm(form, binomial, train),
    newdata = new, metric = metric("net_benefit", "high", c(0.2, 0.4))
  ),
  pool_margin = certify(pooled(), data = train, posterior = "margin"),
  glm_own = certify(glm(form, binomial, train), data = train),
  glm_drawn = certify(
    glm(form, binomial, train),
    data = train, target = "gibbs", posterior = "first_order"
  ),
  least_squares = certify(lm(size ~ a + g, train), data = train, tolerance = 1),
  bags_unlabelled = certify(breiman(), data = train, unlabelled = new),
  folds_refit = certify(
    cross_vote(form, train, rounds = 5, refit = TRUE),
    unlabelled = new, target = "refit"
  ),
  draw = certify(cutting(), n = 300, predictor = cut_rule),
  draws = certify(cutting(), n = 300, target = "gibbs", predictor = cut_rule)
)

# What those calls read.
route_scope <- function() {
  set.seed(1)
  train <- example_rows(300)
  new <- example_rows(200)
  form <- y ~ a + b + g
  list(
    train = train, new = new, form = form,
    coin_rule = function(model, newdata) {
      ifelse(newdata$a + stats::runif(nrow(newdata)) > model, "high", "low")
    },
    pooled = function() {
      pool <- tree_voters(form, example_rows(80), size = 20)
      adaboost(form, train, 10, voters = pool)
    },
    cutting = function() {
      risk <- function(theta) {
        colMeans(outer(train$a, theta[, 1], ">") != (train$y == "high"))
      }
      start <- gaussian_distribution(0, 0.1)
      gibbs_posterior(risk, 80, gaussian_distribution(0, 1), start, runs = 2)
    },
    cut_rule = function(parameters, newdata) newdata$a > parameters,
    regression = function() bayes_lm(size ~ a + g, train),
    breiman = function(...) {
      do.call(randomForest::randomForest, list(
        form, quote(train),
        ntree = 20, keep.inbag = TRUE, ...
      ))
    }
  )
}
