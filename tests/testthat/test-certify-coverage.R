# A limit may be false in at most a share `delta` of samples. Where the samples
# can be listed, that chance is computed exactly, and otherwise it is simulated.
# Each check is also given a control, a wrong limit that it must reject.
#
# Some bounds have so much slack that no quick check would notice a fault: the
# margin bounds, linear models on their own rows, unlabelled rows, sampled Gibbs
# posteriors and the watched Bernstein bound. They are left to the study in
# inst/benchmarks/coverage.R, and to the tests of their formulas.

expect_coverage <- function(failure, control, allowed, name) {
  expect_lte(failure, allowed, label = paste("The failure of", name))
  expect_gt(control, allowed, label = paste("The control's failure for", name))
}

# As worst_failure(), for two independent counts of errors and a limit per pair.
worst_pair_failure <- function(limit, n) {
  pairs <- expand.grid(first = 0:n, second = 0:n)
  bounds <- mapply(limit, pairs$first, pairs$second)
  max(vapply(pmin(unique(bounds) + 1e-12, 1), function(rate) {
    chance <- dbinom(pairs$first, n, rate) * dbinom(pairs$second, n, rate)
    sum(chance[bounds < rate])
  }, 0))
}

# The same over 5151 populations of three kinds of row. `limit` gets the kinds
# of a sample's `n` rows, and `truth` a matrix of their chances, a law per row.
worst_mixture_failure <- function(limit, truth, n) {
  splits <- function(total) {
    two <- as.matrix(expand.grid(0:total, 0:total))
    unname(cbind(two, total - rowSums(two))[rowSums(two) <= total, ])
  }
  counts <- splits(n)
  laws <- splits(100) / 100
  chances <- exp(
    lfactorial(n) - rowSums(lfactorial(counts)) +
      tcrossprod(counts, log(pmax(laws, 1e-300)))
  )
  bounds <- apply(counts, 1, function(count) limit(rep(1:3, count)))
  is_false <- outer(bounds, drop(truth(laws)) - 1e-12, "<")
  max(colSums(chances * is_false), na.rm = TRUE)
}

# `draw()` says whether a limit and its control are false on a new sample. A
# sound limit exceeds `allowed` with a chance of at most 0.001.
expect_simulated_coverage <- function(draw, samples, delta, name) {
  failures <- rowSums(replicate(samples, draw()))
  allowed <- qbinom(0.999, samples, delta)
  expect_coverage(failures[[1]], failures[[2]], allowed, name)
}

a_or_b <- function(is_a) factor(is_a, c(TRUE, FALSE), c("a", "b"))

labelled <- function(is_a, is_called_a) {
  data.frame(class = a_or_b(is_a), .pred_class = a_or_b(is_called_a))
}

# Every sample counts, even one whose rows all have the same class. That gets a
# warning, as does a control's `delta` above 0.5.
unwarned <- function(x) suppressWarnings(x, classes = "pacbayes_warning")

# A certificate's limit as an upper one, on one minus the metric if need be.
upper_limit <- function(...) {
  found <- unwarned(certify(...))
  if (found$side == "upper") found$bound else 1 - found$bound
}

test_that("a limit on a rate fails at most delta of the time, at any rate", {
  model <- glm(y ~ x, binomial, data.frame(x = -(1:6), y = c(1, 1, 0, 1, 0, 0)))
  of_table <- function(rows, ...) upper_limit(rows, truth = "class", ...)
  # The five rows that are added lie outside the rate's denominator.
  of_rate <- function(type, make_rows) {
    function(wrong, ...) {
      of_table(make_rows(wrong), metric = metric(type, event = "a"), ...)
    }
  }
  pad <- function(x, value) c(rep_len(x, 20), rep(value, 5))
  routes <- list(
    model = function(wrong, ...) {
      upper_limit(model, newdata = data.frame(x = 1:20, y = 1 - wrong), ...)
    },
    accuracy = function(wrong, ...) {
      of_table(labelled(!wrong, TRUE), metric = "accuracy", ...)
    },
    sensitivity = of_rate("sensitivity", function(wrong) {
      labelled(pad(TRUE, FALSE), pad(!wrong, FALSE))
    }),
    specificity = of_rate("specificity", function(wrong) {
      labelled(pad(FALSE, TRUE), pad(wrong, TRUE))
    }),
    precision = of_rate("precision", function(wrong) {
      labelled(pad(!wrong, FALSE), pad(TRUE, FALSE))
    }),
    npv = of_rate("npv", function(wrong) {
      labelled(pad(wrong, TRUE), pad(FALSE, TRUE))
    }),
    miss_rate = function(wrong, ...) {
      rows <- data.frame(y = 1:20 / 7, .pred = 1:20 / 7 + 2 * wrong)
      upper_limit(rows, truth = "y", tolerance = 1, ...)
    },
    groups = function(wrong, ...) {
      group <- rep(1:20, 20:1)
      of_table(labelled(!wrong[group], TRUE), groups = group, ...)
    },
    vote = function(wrong, ...) {
      truth <- rep(0:1, 10)
      voters <- cbind(truth, 1 - truth, abs(truth - wrong))
      upper_limit(votes(voters, truth), ...)
    }
  )
  for (name in names(routes)) {
    failure <- function(delta) {
      worst_failure(vapply(0:20, function(errors) {
        routes[[name]](1:20 <= errors, delta = delta)
      }, 0))
    }
    expect_coverage(failure(0.1), failure(0.101), 0.1, name)
  }
})

test_that("a limit on a mean or a ratio holds for any mix of three losses", {
  mean_of <- function(losses) function(laws) laws %*% losses
  of_rows <- function(rows, metric, truth, baseline = NULL) {
    list(truth = truth, limit = function(kinds, delta) {
      upper_limit(
        rows[kinds, ],
        truth = "class", metric = metric, baseline = baseline[kinds, ],
        delta = delta
      )
    })
  }
  scored <- data.frame(class = a_or_b(TRUE), .pred_a = c(1, 0.6, 0))
  numbers <- data.frame(class = 0.5, .pred = c(0.5, -0.5, 50))
  called <- labelled(c(TRUE, FALSE, TRUE), c(TRUE, TRUE, FALSE))
  costs <- rbind(a = c(a = 0, b = 5), b = c(a = 1, b = 0))
  routes <- list(
    bound_mean = list(
      truth = mean_of(c(-1, 0, 3)),
      limit = function(kinds, delta) {
        bound_mean(c(-1, 0, 3)[kinds], delta, range = c(-1, 3))
      }
    ),
    brier = of_rows(scored, "brier", mean_of(c(0, 0.16, 1))),
    log_loss = of_rows(
      scored, metric("log_loss", cap = 4), mean_of(c(0, -log(0.6), 4))
    ),
    mae = of_rows(numbers, metric("mae", cap = 4), mean_of(c(0, 1, 4))),
    rmse = of_rows(numbers, metric("rmse", cap = 4), function(laws) {
      sqrt(laws %*% c(0, 1, 16))
    }),
    cost = of_rows(called, metric("cost", costs = costs), mean_of(c(0, 1, 5))),
    f1 = of_rows(called, metric("f1", event = "a"), function(laws) {
      1 - 2 * laws[, 1] / (1 + laws[, 1])
    }),
    baseline = of_rows(
      labelled(TRUE, c(TRUE, TRUE, FALSE)), "error", mean_of(c(-1, 0, 1)),
      baseline = labelled(TRUE, c(FALSE, TRUE, TRUE))
    )
  )
  for (name in names(routes)) {
    route <- routes[[name]]
    failure <- function(delta) {
      worst_mixture_failure(function(x) route$limit(x, delta), route$truth, 8)
    }
    expect_coverage(failure(0.2), failure(0.22), 0.2, name)
  }
})

test_that("the AUC and balanced accuracy hold where one class is uncertain", {
  # The rows of class "b" are all alike, so every deal gives the same blocks.
  # Each deal has half of delta, which makes the controls over twice as large.
  is_a <- rep(c(TRUE, FALSE), each = 15)
  routes <- list(
    auc = function(wrong, delta) {
      rows <- data.frame(class = a_or_b(is_a), .pred_a = 0.5)
      rows$.pred_a[is_a] <- ifelse(wrong, 0.1, 0.9)
      auc <- metric("auc", event = "a")
      upper_limit(rows, truth = "class", metric = auc, delta = delta)
    },
    # Class "b" is always missed, so the loss is (1 + rate) / 2.
    balanced_accuracy = function(wrong, delta) {
      2 * upper_limit(
        labelled(is_a, c(!wrong, rep(TRUE, 15))),
        truth = "class", metric = "balanced_accuracy", delta = delta
      ) - 1
    }
  )
  set.seed(1)
  for (name in names(routes)) {
    failure <- function(delta) {
      worst_failure(vapply(0:15, function(errors) {
        routes[[name]](1:15 <= errors, delta)
      }, 0))
    }
    expect_coverage(failure(0.2), failure(0.41), 0.2, name)
  }
})

test_that("a quantile's limit holds, and the next smaller error would not", {
  # The errors are their own ranks. Whatever their continuous law, the share of
  # it below the k-th smallest of n has a beta distribution.
  for (n in c(25, 60, 400)) {
    rank <- certify(
      data.frame(y = 0.5, .pred = 0.5 + seq_len(n)),
      truth = "y", metric = metric("error_quantile", share = 0.8), delta = 0.1
    )$bound
    failure <- function(k) pbeta(0.8, k, n + 1 - k)
    expect_coverage(failure(rank), failure(rank - 1), 0.1, "the quantile")
  }
})

test_that("limits that are chosen, or read together, pay for it", {
  truth <- rep(0:1, 4)
  rows <- function(errors) labelled(1:8 > errors, TRUE)
  tally <- function(...) {
    votes(abs(truth - outer(1:8, c(...), "<=")), truth)
  }
  routes <- list(
    tries = function(first, second, delta) {
      best <- rows(min(first, second))
      upper_limit(best, truth = "class", tries = 2, delta = delta)
    },
    best = function(first, second, delta) {
      certify(tally(first, second), target = "best", delta = delta)$bound
    },
    subgroups = function(first, second, delta) {
      min(unwarned(certify_metrics(
        rbind(rows(first), rows(second)),
        truth = "class", metrics = "error", by = rep(1:2, each = 8),
        delta = delta
      ))$bound)
    },
    # The bound is nearly exact at a large lambda.
    evidence = function(first, second, delta) {
      fit <- gibbs_posterior(c(first, second) / 8, 40)
      bound_evidence(fit, n = 8, delta = delta)
    },
    draw = function(first, second, delta) {
      fit <- gibbs_posterior(c(first, second) / 8, 40)
      certify(fit, n = 8, delta = delta)$bound
    }
  )
  set.seed(1)
  for (name in names(routes)) {
    failure <- function(delta) {
      worst_pair_failure(function(...) routes[[name]](..., delta), 8)
    }
    expect_coverage(failure(0.1), failure(0.12), 0.1, name)
  }
})

test_that("the theorems hold for the luckiest of very many voters", {
  # All the weight on one voter has a divergence of log(voters), of any order.
  # With so many, that term outweighs the slack in the others.
  n <- 200
  voters <- 1e12
  risk <- 0:n / n
  general <- function(...) function(kl) pac_bound(risk, kl, n, 0.5, ...)
  routes <- list(
    kl = general(),
    one_sided = general(comparator("kl", one_sided = TRUE), lambda = 0.9 * n),
    quadratic = general("quadratic"),
    linear = general("linear", lambda = n),
    catoni = general("catoni"),
    custom = general(function(q, p) 2 * (q - p)^2),
    renyi = general(alpha = 1.02),
    bound_seeger = function(kl) bound_seeger(risk, kl, n, 0.5),
    bound_mcallester = function(kl) bound_mcallester(risk, kl, n, 0.5),
    bound_catoni = function(kl) bound_catoni(risk, kl, n, 0.5),
    bound_bernstein = function(kl) bound_bernstein(risk, risk, kl, n, 0.5)
  )
  for (name in names(routes)) {
    failure <- function(share) {
      worst_failure(routes[[name]](share * log(voters)), voters)
    }
    # The control pays only a part of the divergence.
    share <- switch(name, renyi = 0.6, bound_bernstein = 0.3, 0.7)
    expect_coverage(failure(1), failure(share), 0.5, name)
  }
})

test_that("learned weights pay for the voter that they pick", {
  truth <- rep(0:1, 15)
  winner <- c(1, numeric(999))
  failure <- function(...) {
    bounds <- vapply(0:30, function(errors) {
      wrong <- outer(1:30, c(errors, rep(30, 999)), "<=")
      tallied <- votes(abs(truth - wrong), truth)
      certify(tallied, target = "gibbs", delta = 0.5, ...)$bound
    }, 0)
    worst_failure(bounds, voters = 1000)
  }
  # The control's prior has seen the rows, and gives the winner a twentieth.
  leaky <- c(0.05, rep(0.95 / 999, 999))
  expect_coverage(
    failure(posterior = winner), failure(posterior = winner, prior = leaky),
    0.5, "learned weights"
  )
})

test_that("a vote of folds is covered where it is worse than its voters", {
  # Two voters of three err on each of the vote's errors, and none elsewhere, so
  # the vote's rate is 1.5 times theirs. Each is valid on 40 rows of its own.
  truth <- rep(0:1, 60)
  valid <- outer(rep(1:3, 40), 1:3, "==")
  failure <- function(target) {
    bounds <- vapply(0:120, function(errors) {
      wrong <- (valid | valid[, c(2, 3, 1)]) & 1:120 <= errors
      tallied <- votes(abs(truth - wrong), truth, valid)
      certify(tallied, target = target, delta = 0.5)$bound
    }, 0)
    max(vapply(1:100 / 100, function(rate) {
      sum(dbinom(0:120, 120, rate / 1.5)[bounds < rate])
    }, 0))
  }
  expect_coverage(failure("model"), failure("gibbs"), 0.5, "the vote")
})

test_that("both rates of a threshold hold together", {
  # Scores are uniform in both classes, so a threshold is its own specificity.
  class <- a_or_b(rep(c(TRUE, FALSE), 200))
  set.seed(1)
  for (rate in c("sensitivity", "specificity")) {
    draw <- function() {
      rows <- data.frame(class, .pred_a = runif(400))
      # The control spends the whole of delta on each rate.
      vapply(c(0.4, 0.8), function(delta) {
        found <- unwarned(do.call(certify_threshold, c(
          list(rows, truth = "class", event = "a", delta = delta),
          setNames(list(0.6), rate)
        )))
        found$bounds[["sensitivity"]] > 1 - found$threshold ||
          found$bounds[["specificity"]] > found$threshold
      }, TRUE)
    }
    expect_simulated_coverage(draw, 300, 0.4, rate)
  }
})

# The next tests look for leaks. Labels are coin tosses, so every voter's true
# error is 1/2, while the learners fit their own rows far better. They certify a
# drawn voter, since the factor in a vote's bound would hide a leak.
tossed_rows <- function(n) {
  data.frame(x = runif(n), z = runif(n), class = a_or_b(runif(n) < 0.5))
}

is_too_low <- function(...) {
  certify(..., target = "gibbs", delta = 0.25)$bound < 0.5
}

test_that("cross_vote() judges no model on its own rows or groups", {
  remember <- function(formula, data) list(x = data$x, class = data$class)
  nearest <- function(model, newdata) {
    model$class[max.col(-abs(outer(newdata$x, model$x, "-")), "first")]
  }
  group <- rep(1:45, each = 3)
  draw <- function() {
    rows <- tossed_rows(45)[group, ]
    rows$x <- rows$x + rnorm(135, sd = 1e-6)
    vapply(list(group, NULL), function(groups) {
      is_too_low(cross_vote(
        class ~ x, rows, remember,
        predictor = nearest, groups = groups
      ))
    }, TRUE)
  }
  set.seed(1)
  expect_simulated_coverage(draw, 100, 0.25, "cross_vote()")
})

test_that("a forest's trees are judged out of bag only", {
  skip_if_not_installed("ranger")
  draw <- function() {
    rows <- tossed_rows(100)
    forest <- ranger::ranger(
      class ~ ., rows,
      num.trees = 5, keep.inbag = TRUE, num.threads = 1
    )
    trees <- predict(forest, rows, predict.all = TRUE, num.threads = 1)
    in_bag_too <- votes(trees$predictions, as.integer(rows$class))
    c(is_too_low(forest, data = rows), is_too_low(in_bag_too))
  }
  set.seed(1)
  expect_simulated_coverage(draw, 100, 0.25, "the forest")
})

test_that("AdaBoost pays for choosing from its pool", {
  set.seed(1)
  pool <- tree_voters(
    class ~ ., tossed_rows(400),
    size = 300, depth = 5, sample_size = 30
  )
  draw <- function() {
    rows <- tossed_rows(60)
    fit <- adaboost(class ~ ., rows, rounds = 2, voters = pool)
    found <- certify(fit, data = rows, target = "gibbs", delta = 0.25)
    as_prior <- votes(predict(pool, rows), rows$class)
    c(found$bound < 0.5, is_too_low(as_prior, prior = found$posterior))
  }
  expect_simulated_coverage(draw, 100, 0.25, "the pool")
})

test_that("smoke test: every route of the coverage study still runs", {
  skip_on_cran()
  skip_if_not_installed("ranger")
  skip_if_not_installed("randomForest")
  study <- new.env(parent = globalenv())
  folder <- system.file("benchmarks", "coverage", package = "pacbayes")
  for (file in list.files(folder, full.names = TRUE)) sys.source(file, study)
  set.seed(1)
  for (part in study$coverage_parts()) {
    part$plan <- lapply(part$plan, function(x) list(x[[1]], x[[2]][1]))
    table <- study$coverage_study(part, samples = 1)
    expect_gte(nrow(table), length(part$plan))
    expect_false(anyNA(table$failures))
  }
})
