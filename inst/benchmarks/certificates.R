# How tight are the certificates of a 100-tree forest on 80% of the rows?
#
#   Rscript inst/benchmarks/certificates.R [data set ...]
#
# The yardstick is the better of the textbook first-order and tandem bounds on
# the forest's out-of-bag rows. Needs ranger, mlbench and kernlab.
library(pacbayes)

load_set <- function(name, package, response, drop = NULL) {
  function() {
    home <- new.env()
    utils::data(list = name, package = package, envir = home)
    rows <- home[[name]]
    rows <- stats::na.omit(rows[setdiff(names(rows), drop)])
    names(rows)[names(rows) == response] <- "label"
    rows
  }
}

sets <- list(
  mushroom = load_set("mushroom", "pacbayes", "class", "stalk_root"),
  spam = load_set("spam", "kernlab", "type"),
  BreastCancer = load_set("BreastCancer", "mlbench", "Class", "Id"),
  Ionosphere = load_set("Ionosphere", "mlbench", "Class"),
  DNA = load_set("DNA", "mlbench", "Class"),
  Satellite = load_set("Satellite", "mlbench", "classes"),
  LetterRecognition = load_set("LetterRecognition", "mlbench", "lettr"),
  Shuttle = load_set("Shuttle", "mlbench", "Class")
)

# Out-of-bag error rates of trees and pairs, from ranger's own predictions.
out_of_bag <- function(forest, train) {
  each <- predict(forest, train, predict.all = TRUE, num.threads = 2)
  valid <- simplify2array(forest$inbag.counts) == 0
  wrong <- valid & each$predictions != as.integer(train$label)
  shared <- crossprod(valid)
  list(
    rates = crossprod(wrong) / shared, n = min(diag(shared)),
    n_pair = min(shared)
  )
}

yardstick <- function(oob) {
  min(vapply(c("first_order", "tandem"), function(method) {
    bound_vote(
      mean(diag(oob$rates)), mean(oob$rates), 0, oob$n, oob$n_pair,
      method = method
    )
  }, 0))
}

# The limit on the Gibbs or tandem risk at our weights, over that at optim()'s.
against_optim <- function(oob, weights, order) {
  trees <- length(weights)
  budget <- pacbayes:::learned_budget(
    c(oob$n, oob$n_pair)[order], c(0.05, 0.05 / 3)[order], order * log(trees)
  )
  objective <- function(w) {
    risk <- sum(w * if (order == 1) diag(oob$rates) else oob$rates %*% w)
    divergence <- max(0, sum(w[w > 0] * log(trees * w[w > 0])))
    kl_inverse(risk, (order * divergence + budget$constant) / budget$lambda)
  }
  softmax <- function(z) exp(z - max(z)) / sum(exp(z - max(z)))
  found <- stats::optim(
    numeric(trees), function(z) log(objective(softmax(z))),
    method = "BFGS", control = list(maxit = 500, reltol = 1e-12)
  )
  objective(weights) / exp(found$value)
}

measure <- function(name) {
  rows <- sets[[name]]()
  set.seed(1)
  is_train <- seq_len(nrow(rows)) %in% sample(nrow(rows), 0.8 * nrow(rows))
  train <- rows[is_train, ]
  test <- rows[!is_train, ]
  forest <- ranger::ranger(
    label ~ ., train,
    num.trees = 100, keep.inbag = TRUE, num.threads = 2, verbose = FALSE
  )
  crossed <- cross_vote(
    label ~ ., train, ranger::ranger,
    num.trees = 100, num.threads = 2, verbose = FALSE
  )
  oob <- out_of_bag(forest, train)
  first <- certify(forest, data = train, posterior = "first_order")
  tandem <- certify(forest, data = train, posterior = "tandem")
  held_out <- certify(forest, newdata = test)
  data.frame(
    row.names = name, yardstick = yardstick(oob),
    out_of_bag = certify(forest, data = train)$bound,
    first_order = first$bound, tandem = tandem$bound,
    cross_vote = certify(crossed)$bound, held_out = held_out$bound,
    forest_error = held_out$risk,
    cross_error = mean(predict(crossed, test) != test$label),
    first_vs_optim = against_optim(oob, first$posterior, 1),
    tandem_vs_optim = against_optim(oob, tandem$posterior, 2)
  )
}

chosen <- commandArgs(trailingOnly = TRUE)
if (length(chosen) == 0) chosen <- names(sets)
if (!all(chosen %in% names(sets))) stop("Choose from: ", toString(names(sets)))
results <- do.call(rbind, lapply(chosen, measure))

options(width = 120)
cat("Certificates and test errors, in percent\n")
print(round(100 * results[1:8], 2))
ratios <- results[c("out_of_bag", "cross_vote")] / results$yardstick
cat("\nRatios to the yardstick, and of learned objectives to optim()'s\n")
print(cbind(round(ratios, 3), round(results[9:10], 7)))
cat(sprintf(
  "\n%-48s %7.3f  (target: at most %s)",
  c(
    "out of bag / yardstick, largest", "out of bag / yardstick, geometric mean",
    "cross_vote() / yardstick, geometric mean",
    "cross_vote()'s extra test error, mean points",
    "learned objective / optim()'s, largest"
  ),
  c(
    max(ratios$out_of_bag), exp(colMeans(log(ratios))),
    100 * mean(results$cross_error - results$forest_error), max(results[9:10])
  ),
  c(1, 0.93, 0.45, 0.5, 1)
), "\n")
