test_that("a fixed vote on unseen rows gets the test-set bound", {
  set.seed(1)
  truth <- sample(letters[1:4], 400, replace = TRUE)
  predictions <- replicate(6, ifelse(runif(400) < 0.4, truth, sample(truth)))
  predictions[1:30, 1:5] <- NA
  plain_vote <- apply(predictions, 1, function(row) {
    row[which.max(table(row)[row])]
  })
  certificate <- certify(votes(predictions, truth))
  expect_identical(predict(certificate, predictions), factor(plain_vote))
  expect_identical(certificate$method, "test_set")
  expect_equal(certificate$bound, qbeta(
    0.95, sum(plain_vote != truth) + 1, sum(plain_vote == truth)
  ))
})

test_that("a prior with no posterior is a fixed weighted vote", {
  set.seed(2)
  x <- noisy_voters(500, c(0.1, 0.3, 0.3))
  certificate <- certify(x$votes, prior = c(3, 1, 1))
  expect_equal(certificate$posterior, c(0.6, 0.2, 0.2))
  expect_equal(certificate$bound, bound_test_set(sum(x$wrong[, 1]), 500))
})

test_that("masked votes split delta among three events", {
  set.seed(3)
  x <- noisy_voters(6000, runif(20, 0.25, 0.35), 0.6)
  rates <- plain_pair_rates(x$wrong, x$valid)
  shared <- crossprod(x$valid)
  limit <- function(risk, n, ...) {
    kl_inverse(risk, budget_value(fixed_budget(n, 0.05 / 3)), ...)
  }
  n <- min(diag(shared))
  tandem <- limit(mean(rates), min(shared))
  lower <- limit(mean(diag(rates)), n, side = "lower")
  cantelli <- optimize(function(mu) {
    (tandem - 2 * mu * lower + mu^2) / (0.5 - mu)^2
  }, c(0, 0.5), tol = 1e-10)
  certificate <- certify(x$votes)
  expect_equal(certificate$candidates, c(
    first_order = 2 * limit(mean(diag(rates)), n), tandem = 4 * tandem,
    cantelli = cantelli$objective
  ))
  expect_identical(certificate$method, "cantelli")
  expect_identical(c(certificate$n, certificate$n_pair), c(n, min(shared)))
  expect_identical(certificate$divergence, 0)
})

test_that("given weights pay their divergence, and n follows the prior", {
  set.seed(4)
  x <- noisy_voters(2000, c(0.1, 0.1, 0.1, 0.4), 0.8)
  x$valid[101:2000, 4] <- FALSE
  tallied <- votes(x$predictions, x$truth, x$valid)
  certificate <- certify(tallied, posterior = c(1, 1, 1, 0))
  expect_equal(certificate$n, sum(x$valid[, 4]))
  expect_equal(certificate$divergence, log(4 / 3))
  budget <- learned_budget(certificate$n, 0.05 / 3, log(4))
  expect_equal(
    certificate$candidates[["first_order"]],
    2 * kl_inverse(certificate$risk, budget_value(budget, log(4 / 3)))
  )
  budget <- learned_budget(certificate$n_pair, 0.05 / 3, 2 * log(4))
  expect_equal(
    certificate$candidates[["tandem"]],
    4 * kl_inverse(
      certificate$tandem_risk, budget_value(budget, 2 * log(4 / 3))
    )
  )
  expect_gt(certify(tallied, prior = c(1, 1, 1, 0))$n, 1500)
  expect_refusal(
    certify(tallied, prior = c(1, 1, 1, 0), posterior = 1:4), "above 0 wherever"
  )
})

test_that("two voters that share no row leave the first-order bound only", {
  set.seed(5)
  x <- noisy_voters(900, rep(0.1, 3))
  tallied <- votes(x$predictions, x$truth, outer(rep(1:3, 300), 1:3, `==`))
  certificate <- certify(tallied)
  gibbs <- certify(tallied, target = "gibbs")
  expect_equal(certificate$candidates, c(first_order = 1.5 * gibbs$bound))
  expect_equal(gibbs$bound, pac_bound(
    gibbs$risk, 0, 300,
    comparator = comparator("kl", one_sided = TRUE), alpha = 1.5
  ))
  weighted <- function(...) certify(tallied, posterior = c(1, 1, 1), ...)$bound
  expect_equal(weighted(), 2 * weighted(target = "gibbs"))
  expect_refusal(certify(tallied, posterior = "tandem"), "share no valid row")
})

test_that("the best voter gets the test-set bound at its share of delta", {
  set.seed(6)
  x <- noisy_voters(600, c(0.3, 0.05, 0.2, 0.06), 0.7)
  colnames(x$predictions) <- c("knn", "svm", "tree", "net")
  prior <- c(0.1, 0.2, 0.3, 0.4)
  tallied <- votes(x$predictions, x$truth, x$valid)
  each <- bound_test_set(
    colSums(x$wrong & x$valid), colSums(x$valid), 0.05 * prior
  )
  certificate <- certify(tallied, target = "best", prior = prior)
  expect_equal(certificate$bound, min(each))
  expect_equal(unname(certificate$voter), which.min(each))
  expect_match(printed(certificate), colnames(x$predictions)[which.min(each)])
  expect_equal(
    predict(certificate, x$predictions[, 4:1]),
    factor(x$predictions[, which.min(each)])
  )
  expect_refusal(predict(certificate, x$predictions[, -1]), "knn")
  expect_equal(
    certify(x$votes, target = "best")$bound,
    min(bound_test_set(colSums(x$wrong & x$valid), colSums(x$valid), 0.05 / 4))
  )
})

test_that("groups are the units, and never get the test-set bound", {
  set.seed(7)
  x <- noisy_voters(500, c(0.1, 0.2, 0.2))
  groups <- sample(60, 500, replace = TRUE)
  group_mean <- function(loss) mean(tapply(loss, groups, mean))
  certificate <- certify(x$votes, groups = groups)
  group_limit <- function(loss, ...) race_limit(tapply(loss, groups, mean), ...)
  expect_identical(certificate$method, "gaffke")
  expect_equal(certificate$bound, group_limit(rowSums(x$wrong) >= 2))
  expect_match(printed(certificate), "random row of a new group")
  best <- certify(x$votes, groups = groups, target = "best")
  expect_equal(best$bound, group_limit(x$wrong[, 1], 0.05 / 3))
  weighted <- certify(x$votes, groups = groups, posterior = 1:3)
  expect_equal(weighted$tandem_risk, group_mean((x$wrong %*% 1:3 / 6)^2))

  split <- matrix(runif(1500) < 0.97, 500)
  expect_refusal(votes(x$predictions, x$truth, split, groups), "whole groups")
  expect_refusal(
    certify(votes(x$predictions, x$truth, split), groups = groups),
    "whole groups"
  )
  is_whole <- rowsum(+!split, groups) == 0
  valid <- is_whole[as.character(groups), ]
  rate <- function(i, j) {
    losses <- tapply(x$wrong[, i] & x$wrong[, j], groups, mean)
    mean(losses[is_whole[, i] & is_whole[, j]])
  }
  masked <- certify(votes(x$predictions, x$truth, valid, groups))
  expect_equal(masked$tandem_risk, mean(outer(1:3, 1:3, Vectorize(rate))))
  expect_equal(masked$n_pair, min(crossprod(is_whole)))
})

test_that("learned weights do as well as optim(), definite or not", {
  set.seed(8)
  cases <- list(
    noisy_voters(150, runif(25, 0.1, 0.4), 0.4),
    noisy_voters(20000, runif(12, 0.1, 0.2), 0.5),
    noisy_voters(500, c(0.02, rep(0.45, 9))),
    noisy_voters(20, runif(30, 0.1, 0.5))
  )
  rates <- plain_pair_rates(cases[[1]]$wrong, cases[[1]]$valid)
  expect_lt(min(eigen(rates)$values), 0)
  for (x in cases) {
    rates <- plain_pair_rates(x$wrong, x$valid)
    count <- ncol(rates)
    for (order in 1:2) {
      method <- c("first_order", "tandem")[order]
      found <- certify(x$votes, posterior = method)
      # Without a mask, the margin bound takes its share.
      delta <- if (is.null(x$valid)) 0.049 else 0.05
      budget <- learned_budget(
        c(found$n, found$n_pair)[order], c(delta, delta / 3)[order],
        order * log(count)
      )
      objective <- function(w) {
        risk <- sum(w * if (order == 1) diag(rates) else rates %*% w)
        divergence <- max(0, sum(w * log(count * w), na.rm = TRUE))
        kl_inverse(risk, budget_value(budget, order * divergence))
      }
      peer <- optim(
        numeric(count), function(z) objective(prop.table(exp(z - max(z)))),
        method = "BFGS", control = list(reltol = 1e-12)
      )
      ours <- objective(found$posterior)
      expect_lte(ours, peer$value * (1 + 1e-9))
      expect_equal(found$candidates[[method]], min(1, 2^order * ours))
    }
  }
})

test_that("predict() runs the reweighted vote, or draws a voter", {
  set.seed(9)
  x <- noisy_voters(3000, runif(8, 0.1, 0.4), 0.6)
  certificate <- certify(x$votes, posterior = "tandem")
  expect_identical(
    predict(certificate, x$predictions),
    factor(as.integer(x$predictions %*% certificate$posterior > 0.5))
  )
  gibbs <- certify(x$votes, target = "gibbs", posterior = c(3, 1, rep(0, 6)))
  drawn <- predict(gibbs, matrix(c(1, rep(0, 7)), 4000, 8, byrow = TRUE))
  expect_equal(mean(drawn == 1), 0.75, tolerance = 0.04)
})

test_that("10000 useless voters on 20 rows earn no good certificate", {
  set.seed(10)
  x <- noisy_voters(20, rep(0.5, 10000))
  expect_gt(certify(x$votes, target = "best")$bound, 0.5)
  expect_gt(certify(x$votes, posterior = "tandem")$bound, 0.5)
  expect_gt(
    certify(x$votes, posterior = "first_order", target = "gibbs")$bound, 0.5
  )
  valid <- matrix(runif(2e5) < 0.9, 20)
  expect_refusal(
    certify(votes(x$predictions, x$truth, valid), posterior = "tandem"),
    "too large"
  )
  crowd <- noisy_voters(20, rep(0.5, 20001), 0.9)$votes
  expect_named(certify(crowd)$candidates, "first_order")
})

test_that("tries divide delta, once", {
  set.seed(11)
  x <- noisy_voters(500, runif(5, 0.1, 0.2), 0.7)
  settings <- list(list(), list(target = "best"), list(posterior = "tandem"))
  for (setting in settings) {
    run <- function(...) do.call(certify, c(list(x$votes, ...), setting))
    expect_identical(run(tries = 10)$bound, run(delta = 0.05 / 10)$bound)
  }
  expect_match(
    printed(run(tries = 10)), "With 95% confidence.*At most 10 models"
  )
})

test_that("arguments that do not apply are refused", {
  set.seed(12)
  x <- noisy_voters(50, rep(0.1, 3), 0.7)
  expect_refusal(certify(x$votes, newdata = iris), "newdata")
  expect_refusal(certify(x$votes, posterior = 1:2), "3 weights")
  expect_refusal(certify(x$votes, posterior = "best"), "posterior")
  expect_refusal(
    certify(x$votes, posterior = 1:3, target = "best"), "posterior"
  )
  expect_refusal(
    certify(x$votes, posterior = "tandem", target = "gibbs"), "vote"
  )
  expect_refusal(certify(x$votes, delta = 95), "delta")
  expect_warning(certify(x$votes, delta = 0.95), "delta")
  x$valid[, 2] <- FALSE
  expect_refusal(
    certify(votes(x$predictions, x$truth, x$valid)), "no valid row"
  )
})

test_that("a reweighted vote counts a class that it never saw as errors", {
  set.seed(1)
  fit <- adaboost(y ~ a + b, example_rows(200), 5)
  new <- example_rows(200)
  new$y <- replace(as.character(new$y), 1:40, "other")
  certificate <- certify(fit, newdata = new, target = "best")
  expect_gte(certificate$risk, 0.2)
  expect_match(certificate$assumptions, "no class \"other\".*40 r", all = FALSE)
})
