# Routes from numbers to a bound. See study.R for what a route is.

theorem_bounds <- function(case) {
  hellinger <- comparator(function(q, p) {
    (sqrt(q) - sqrt(p))^2 + (sqrt(1 - q) - sqrt(1 - p))^2
  })
  comparators <- list(
    kl = "kl", "one-sided kl" = comparator("kl", one_sided = TRUE),
    quadratic = "quadratic", linear = "linear", catoni = "catoni",
    hellinger = hellinger
  )
  lambda <- case$n * c(1, 0.9, 1, 4 / sqrt(case$n), 1, 1)
  general <- function(comparator, lambda, alpha, divergence) {
    force(comparator)
    force(lambda)
    function(x) {
      pac_bound(
        x$risk, x[[divergence]], case$n, case$delta, comparator, alpha, lambda
      )
    }
  }
  named <- function(bound, divergence) {
    function(x) bound(x$risk, x[[divergence]], case$n, case$delta)
  }
  titled <- function(bounds, theorem) {
    stats::setNames(bounds, paste(theorem, "theorem,", names(bounds)))
  }
  c(
    titled(Map(general, comparators, lambda, 1, "kl"), "KL"),
    titled(Map(general, comparators, lambda, 1.5, "renyi"), "Renyi"),
    list(
      "bound_seeger()" = named(bound_seeger, "kl"),
      "bound_mcallester()" = named(bound_mcallester, "kl"),
      "bound_catoni()" = named(bound_catoni, "kl"),
      "bound_chi2()" = named(bound_chi2, "chi2")
    )
  )
}

# A bound holds for all posteriors at once, so each sample is tried with four,
# from the prior itself to the empirical winner, and the worst of them counts.
route_theorems <- function(case) {
  errors <- voter_population(case)$errors
  true_risk <- colMeans(errors)
  bounds <- theorem_bounds(case)
  temperatures <- c(0, sqrt(case$n), case$n, 1e4 * case$n)
  posteriors <- function(sample) {
    risk <- drop(draw_shares(nrow(errors), case$n) %*% errors)
    t(vapply(temperatures, function(lambda) {
      weights <- prop.table(exp(-lambda * (risk - min(risk))))
      c(
        risk = min(1, sum(weights * risk)), truth = sum(weights * true_risk),
        kl = kl_divergence(weights), chi2 = chi2_divergence(weights),
        renyi = renyi_divergence(weights, alpha = 1.5)
      )
    }, numeric(5)))
  }
  function(samples) {
    x <- as.data.frame(do.call(rbind, lapply(seq_len(samples), posteriors)))
    do.call(rbind, lapply(names(bounds), function(route) {
      bound <- bounds[[route]](x)
      ratio <- matrix(bound / x$truth, nrow = 4)
      worst <- 4 * (seq_len(samples) - 1) + apply(ratio, 2, which.min)
      data.frame(route, bound = bound[worst], truth = x$truth[worst])
    }))
  }
}

# Lines through the origin under a round Gaussian prior. Only their angle
# matters, and the loss changes only where a line passes a row, so the exact
# Gibbs posterior is a finite one over the arcs between those angles.
route_evidence <- function(case) {
  rows <- class_population(case, 300)
  signed <- as.matrix(rows[1:2]) * ifelse(rows$class == "a", 1, -1)
  angles <- atan2(signed[, 2], signed[, 1])
  cuts <- sort(c(angles + pi / 2, angles - pi / 2) %% (2 * pi))
  arcs <- diff(c(cuts, cuts[1] + 2 * pi))
  middles <- cuts + arcs / 2
  errors <- (signed %*% rbind(cos(middles), sin(middles)) <= 0) + 0
  prior <- gaussian_distribution(c(0, 0), 1)
  lambda <- case$n / 5
  each_sample(function() {
    shares <- draw_shares(300, case$n)
    exact <- gibbs_posterior(pmin(drop(shares %*% errors), 1), lambda, arcs)
    drawn <- signed[shares > 0, , drop = FALSE]
    loss <- function(theta) {
      pmin(drop((tcrossprod(theta, drawn) <= 0) %*% shares[shares > 0]), 1)
    }
    # So few particles make the estimate noisy, which the bound must survive.
    sampled <- gibbs_posterior(
      loss, lambda, prior, "prior",
      particles = 10, runs = 2, moves = 2
    )
    bound <- function(...) {
      c(
        bound_evidence(..., n = case$n, delta = case$delta),
        sum(exact$posterior * colMeans(errors))
      )
    }
    list(
      "exact evidence" = bound(exact), "sampled evidence" = bound(sampled),
      "LEAK: evidence at the wrong lambda" = if (case$name == "noise") {
        bound(exact$log_evidence, lambda = case$n)
      }
    )
  })
}
