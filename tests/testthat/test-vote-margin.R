# The margin bound in plain R, from its definition.

dirichlet_kl <- function(masses) {
  total <- sum(masses)
  lgamma(total) - sum(lgamma(masses)) - lgamma(length(masses)) +
    sum((masses - 1) * (digamma(masses) - digamma(total)))
}

plain_margin <- function(wrong, weights, gamma, concentration, prior = NULL,
                         groups = seq_len(nrow(wrong)), delta = 0.05) {
  loss <- function(w) {
    tail <- pbeta(0.5 + gamma, concentration * (1 - w), concentration * w)
    ifelse(w <= 0, 0, ifelse(w >= 1, 1, tail))
  }
  size <- sum(weights > 0)
  set <- if (is.null(prior)) {
    lchoose(length(weights), size)
  } else {
    -lfactorial(size) - sum(log(prior[weights > 0]))
  }
  divergence <- dirichlet_kl(concentration * weights[weights > 0]) + set +
    log(size * (size + 1)) + log(23)
  losses <- loss(pmin(drop(wrong %*% weights), 1))
  losses <- rowsum(losses, groups) / tabulate(groups)
  n <- length(losses)
  xi <- sum(dbinom(0:n, n, 0:n / n))
  upper <- kl_inverse(mean(losses), (divergence + log(xi * 50 / delta)) / n)
  c(risk = mean(losses), divergence = divergence, bound = upper / loss(0.5))
}

expect_plain_margin <- function(found, wrong, ...) {
  margin <- found$margin
  ours <- c(margin$risk, margin$divergence, found$candidates[["margin"]])
  plain <- plain_margin(
    wrong, found$posterior, margin$gamma, margin$concentration, ...
  )
  testthat::expect_true(margin$gamma %in% 2^-seq(2, 13, 0.5))
  testthat::expect_equal(ours, unname(plain), tolerance = 1e-6)
  testthat::expect_true(all(ours >= plain))
}

draw_dirichlet <- function(count, masses) {
  draws <- matrix(rgamma(count * length(masses), masses), length(masses))
  t(t(draws) / colSums(draws))
}

test_that("the margin bound is its formula, rounded up", {
  set.seed(1)
  made <- noisy_voters(1500, runif(15, 0.2, 0.35))
  weights <- c(runif(11, 0.5, 1), 0, 0, 0, 0)
  found <- certify(made$votes, posterior = weights)
  expect_plain_margin(found, made$wrong)
  expect_equal(found$method, "margin")
  expect_match(printed(summary(found)), paste(signif(found$margin$risk, 3)))
  # The fields of the other bounds keep their meaning.
  expect_equal(found$risk, sum(found$posterior * colMeans(made$wrong)))
  expect_equal(found$divergence, as.double(kl_divergence(found$posterior)))

  prior <- (15:1)^2 / sum((15:1)^2)
  expect_plain_margin(
    certify(made$votes, posterior = weights, prior = prior, tries = 5),
    made$wrong,
    prior = prior, delta = 0.01
  )
  groups <- sort(c(1:400, sample(400, 1100, TRUE)))
  expect_plain_margin(
    certify(made$votes, posterior = weights, groups = groups), made$wrong,
    groups = groups
  )
  valid <- matrix(1:1500 <= 900, 1500, 15)
  masked <- votes(made$predictions, made$truth, valid)
  expect_plain_margin(certify(masked, posterior = weights), made$wrong[1:900, ])
  finds <- certify(
    made$votes,
    posterior = weights, metric = metric("sensitivity", event = 1)
  )
  finds$candidates <- 1 - finds$candidates
  expect_plain_margin(finds, made$wrong[made$truth == 1, ])
})

test_that("Dirichlet draws confirm the tails, the divergence and the factor", {
  set.seed(2)
  made <- noisy_voters(300, rep(0.3, 6))
  found <- certify(made$votes, posterior = c(3, 2, 2, 1, 1, 1))
  margin <- found$margin
  masses <- margin$concentration * found$posterior
  draws <- draw_dirichlet(20000, masses)
  has_loss <- made$wrong %*% draws >= 0.5 - margin$gamma
  expect_equal(margin$risk, mean(has_loss), tolerance = 0.01)

  # The flat density on six weights is 5!.
  log_density <- lgamma(sum(masses)) - sum(lgamma(masses)) +
    colSums((masses - 1) * log(draws))
  expect_equal(
    margin$divergence - log(6 * 7 * 23), mean(log_density) - lfactorial(5),
    tolerance = 0.01
  )

  # Wherever the vote is wrong, draws have a loss at least as often as the
  # factor says, and just that often at a tie.
  upper <- kl_inverse(margin$risk, budget_value(
    kl_budget(300, 0.001), margin$divergence
  ))
  shares <- drop(made$wrong %*% c(3, 2, 2, 1, 1, 1))
  expect_gt(sum(shares == 5), 10)
  expect_equal(
    min(rowMeans(has_loss)[shares >= 5]), upper / found$candidates[["margin"]],
    tolerance = 0.003
  )
})

test_that("the prior chances of all sets of voters sum to at most 1", {
  set.seed(3)
  made <- noisy_voters(50, rep(0.3, 4))
  sets <- as.matrix(expand.grid(rep(list(0:1), 4)))[-1, ]
  total <- function(prior) {
    sum(apply(sets, 1, function(set) {
      margin <- certify(made$votes, posterior = set, prior = prior)$margin
      masses <- rep(margin$concentration / sum(set), sum(set))
      23 * exp(dirichlet_kl(masses) - margin$divergence)
    }))
  }
  expect_equal(total(NULL), 4 / 5, tolerance = 1e-6)
  expect_lt(total(c(1, 1, 1, 1.001)), 4 / 5)
  expect_lt(total(c(100, 1, 1, 1)), 4 / 5)
})

test_that("gamma and the concentration are near the best of a full search", {
  set.seed(4)
  for (risks in list(rep(0.1, 3), runif(25, 0.25, 0.4), rep(0.02, 9))) {
    made <- noisy_voters(600, risks)
    found <- certify(made$votes, posterior = 1 - 2 * risks)
    best <- vapply(2^-seq(2, 7, 0.5), function(gamma) {
      optimize(function(x) {
        plain_margin(made$wrong, found$posterior, gamma, exp(x))[["bound"]]
      }, log(c(0.5, 5)^2 / (4 * gamma^2)), tol = 0.01)$objective
    }, 0)
    expect_lt(found$candidates[["margin"]], 1.01 * min(best))
  }
})

test_that("only learned weights on common rows share delta with the margin", {
  set.seed(5)
  made <- noisy_voters(500, rep(0.2, 5))
  found <- certify(made$votes, posterior = 1:5)
  budget <- learned_budget(500, 0.05 * 0.98 / 3, log(5))
  expect_equal(
    found$candidates[["first_order"]],
    2 * kl_inverse(found$risk, budget_value(budget, found$divergence))
  )
  has_margin <- function(...) "margin" %in% names(certify(...)$candidates)
  expect_true(has_margin(made$votes, posterior = "tandem"))
  expect_true(has_margin(made$votes, posterior = "first_order"))
  expect_false(has_margin(made$votes))
  expect_false(has_margin(made$votes, posterior = 1:5, target = "gibbs"))
  masked <- noisy_voters(500, rep(0.2, 5), 0.6)$votes
  expect_false(has_margin(masked, posterior = 1:5))
  expect_refusal(certify(masked, posterior = "margin"), "same rows")
  expect_refusal(
    certify(made$votes, posterior = "margin", target = "gibbs"), "first_order"
  )

  flags <- expand.grid(rep(list(c(FALSE, TRUE)), 3))
  for (i in seq_len(nrow(flags))) {
    shares <- do.call(share_delta, c(list(0.05), unname(flags[i, ])))
    expect_equal(sum(unlist(shares)), 0.05)
  }
})

test_that("learned weights drop useless voters, and certify as given ones do", {
  set.seed(6)
  made <- noisy_voters(2000, c(rep(0.25, 9), rep(0.5, 300)))
  stream <- .Random.seed
  found <- certify(made$votes, posterior = "margin")
  expect_identical(.Random.seed, stream)
  expect_equal(which(found$posterior > 0), 1:9)
  expect_plain_margin(found, made$wrong)
  again <- certify(made$votes, posterior = found$posterior)
  expect_equal(again$candidates, found$candidates)
  expect_equal(
    as.character(predict(found, made$predictions)),
    as.character(+(made$predictions %*% found$posterior > 0.5))
  )
  true_error <- pbinom(4, 9, 0.25, lower.tail = FALSE)
  expect_gt(found$bound, true_error)
  expect_lt(found$bound, certify(made$votes, posterior = "tandem")$bound / 2)
})

test_that("learned weights do as well as optim() on every set of voters", {
  set.seed(7)
  made <- noisy_voters(400, c(0.1, 0.14, 0.17, 0.3))
  found <- certify(made$votes, posterior = "margin")
  for (set in list(1, 1:3, 1:4)) {
    peer <- optim(c(rep(3, length(set)), 0), function(x) {
      masses <- replace(numeric(4), set, exp(x[set]))
      gamma <- plogis(x[length(x)]) / 4
      plain_margin(made$wrong, masses / sum(masses), gamma, sum(masses))[[3]]
    }, control = list(reltol = 1e-4))
    expect_lt(found$bound, 1.02 * peer$value)
  }
})

test_that("a search on some of many rows still gives the bound on all", {
  set.seed(8)
  made <- noisy_voters(70000, c(0.2, 0.2, 0.2, 0.5))
  found <- certify(made$votes, posterior = "margin")
  expect_equal(found$posterior > 0, c(TRUE, TRUE, TRUE, FALSE))
  expect_plain_margin(found, made$wrong)
})

test_that("odd votes get a margin bound that is safe", {
  bound <- function(predictions, truth, posterior = "margin") {
    found <- expect_no_warning(
      certify(votes(predictions, truth), posterior = posterior)
    )
    found$candidates[["margin"]]
  }
  truth <- rep(0:1, 100)
  expect_equal(bound(cbind(1 - truth, 1 - truth), truth), 1)
  expect_equal(bound(cbind(truth, 1 - truth), truth, c(1, 1)), 1)
  expect_equal(bound(cbind(truth, NA), truth, c(1, 1)), 1)
  expect_equal(bound(cbind(truth, 1 - truth), truth, c(1, 1e-300)), 1)
  expect_gt(bound(cbind(1, 1), 1), 0.99)
  expect_gt(bound(cbind(truth), truth), bound_test_set(0, 200))
  expect_lt(bound(cbind(truth, 1 - truth), truth), 0.08)
})

test_that("the mushroom stumps get a small bound, and learning beats a round", {
  set.seed(1)
  rows <- sample(nrow(mushroom), 6499)
  train <- mushroom[rows, ]
  pool <- stump_voters(class ~ ., mushroom[-rows, ])
  fit <- adaboost(class ~ ., train, voters = pool)
  own <- certify(fit, data = train)
  expect_lt(own$bound, 0.035)
  # Voters without weight are not run, which changes nothing.
  wrong <- predict(pool, train) != as.character(train$class)
  expect_plain_margin(own, wrong)
  given <- certify(fit, data = train, posterior = fit$posterior)
  expect_equal(given$candidates, own$candidates)

  learned <- certify(fit, data = train, posterior = "margin")
  expect_lt(learned$bound, 0.018)
  expect_lt(sum(learned$posterior > 0), 15)
  expect_lt(learned$bound, certify(fit, data = train, rounds = 30)$bound)
  expect_lt(mean(predict(learned, mushroom) != mushroom$class), learned$bound)
})

test_that("the rounds of boosting are a start, within the prior's support", {
  set.seed(9)
  pool <- tree_voters(y ~ ., graded_rows(200), size = 30)
  train <- graded_rows(400)
  fit <- adaboost(y ~ ., train, 12, voters = pool)
  bound <- function(...) certify(fit, data = train, ...)$candidates[["margin"]]
  by_round <- vapply(seq_len(fit$rounds), function(k) bound(rounds = k), 0)
  expect_lte(bound(posterior = "margin"), min(by_round) * (1 + 1e-9))

  prior <- replace(rep(1, 30), fit$chosen[1], 0)
  found <- certify(fit, data = train, posterior = "margin", prior = prior)
  expect_equal(found$posterior[fit$chosen[1]], 0)
  new <- certify(fit, newdata = graded_rows(300), posterior = "margin")
  expect_equal(new$method, "margin")
})
