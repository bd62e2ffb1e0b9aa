# Routes for a draw from a Gibbs posterior, and for the Bernstein bound. See
# study.R for what a route is.

gibbs_cases <- c(
  coverage_cases,
  list(wide = replace(coverage_cases$noise, c("n", "columns"), list(40, 30)))
)

# The rows of a population times their labels, which are 1 or -1, so that a
# linear classifier errs where its score is not above 0.
signed_population <- function(case, size = 300) {
  columns <- if (is.null(case$columns)) 5 else case$columns
  x <- matrix(stats::rnorm(columns * size), size)
  score <- stats::rnorm(size, sd = 0.3) + case$signal * (x[, 1] + x[, 2] / 2)
  x * sign(score)
}

linear_errors <- function(theta, signed) {
  colMeans(tcrossprod(signed, theta) <= 0)
}

# A smooth loss in [2, 5].
linear_costs <- function(theta, signed) {
  2 + 3 * colMeans(stats::plogis(-3 * tcrossprod(signed, theta)))
}

# A Gaussian that has seen the rows: narrow, around their least-squares fit.
fitted_gaussian <- function(signed) {
  gram <- crossprod(signed) + diag(0.1, ncol(signed))
  direction <- solve(gram, colSums(signed))
  gaussian_distribution(drop(direction) / sqrt(sum(direction^2)), 1e-3)
}

# Four particles that move once cannot mix, which the bound must survive. The
# result is a function of a target that gives its bound and its truth.
sample_poorly <- function(case, loss, signed, drawn, prior, start = "prior",
                          range = c(0, 1)) {
  fit <- gibbs_posterior(
    function(theta) loss(theta, drawn), case$n / 2 / diff(range), prior, start,
    particles = 2, runs = 2, moves = 1
  )
  function(target = "model") {
    found <- certify(
      fit,
      n = case$n, range = range, delta = case$delta, target = target
    )
    truth <- if (target == "model") {
      loss(t(found$parameters), signed)
    } else {
      sum(fit$posterior * loss(fit$draws, signed))
    }
    c(found$bound, truth) - range[1]
  }
}

route_sampled_draw <- function(case) {
  signed <- signed_population(case)
  prior <- gaussian_distribution(numeric(ncol(signed)), 1)
  each_sample(function() {
    drawn <- draw_rows(signed, case$n)
    judge <- function(loss, ...) {
      sample_poorly(case, loss, signed, drawn, prior, ...)
    }
    plain <- judge(linear_errors)
    list(
      "draw, four particles" = plain(),
      "fresh draws, four particles" = plain("gibbs"),
      "draw, start fitted to the rows" =
        judge(linear_errors, fitted_gaussian(drawn))(),
      "draw, Laplace start, loss in [2, 5]" = if (is.null(case$columns)) {
        judge(linear_costs, "laplace", c(2, 5))()
      }
    )
  })
}

route_prior_leak <- function(case) {
  signed <- signed_population(case)
  each_sample(function() {
    drawn <- draw_rows(signed, case$n)
    prior <- fitted_gaussian(drawn)
    list(
      "LEAK: a fitted start used as the prior" =
        sample_poorly(case, linear_errors, signed, drawn, prior)()
    )
  })
}

route_finite_draw <- function(case) {
  errors <- voter_population(case)$errors
  each_sample(function() {
    risks <- pmin(drop(draw_shares(nrow(errors), case$n) %*% errors), 1)
    fit <- gibbs_posterior(risks, case$n / 2)
    found <- certify(fit, n = case$n, delta = case$delta)
    list(
      "draw, finite set" = c(found$bound, mean(errors[, found$parameters]))
    )
  })
}

# Rows by voters. With a signal, losses are small and steady but for a rare one
# of 1, which a short sample misses. Without one they are coin tosses.
loss_population <- function(case) {
  errors <- voter_population(replace(case, "signal", FALSE))$errors
  if (!case$signal) {
    return(errors)
  }
  losses <- errors * rep(stats::runif(case$voters, 0.02, 0.2), each = 300)
  losses[1:3, ] <- 1
  losses
}

# Each sample is looked at after every one of its rows, and its worst look
# counts.
route_bernstein <- function(case) {
  losses <- loss_population(case)
  true_risk <- colMeans(losses)
  n <- seq_len(5 * case$n)
  worst <- function(bound, truth) {
    look <- which.min(bound / truth)
    c(bound[look], rep_len(truth, length(n))[look])
  }
  each_sample(function() {
    drawn <- draw_rows(losses, length(n))
    risk <- apply(drawn, 2, cumsum) / n
    square <- apply(drawn^2, 2, cumsum) / n
    watch <- function(weights, divergence) {
      bound <- bound_bernstein(
        pmin(rowSums(weights * risk), 1), pmin(rowSums(weights * square), 1),
        divergence, n, case$delta
      )
      worst(bound, drop(weights %*% true_risk))
    }
    one_each <- function(voters) outer(voters, seq_along(true_risk), "==")
    winners <- one_each(max.col(-risk, "first"))
    gibbs <- prop.table(exp(-sqrt(n) * (risk - apply(risk, 1, min))), 1)
    spread <- sqrt(pmax(square[, 1] - risk[, 1]^2, 0) / pmax(n - 1, 1))
    t_limit <- risk[, 1] + stats::qt(1 - case$delta, pmax(n - 1, 1)) * spread
    list(
      "Bernstein, one predictor" = watch(one_each(rep(1, length(n))), 0),
      "Bernstein, best voter so far" = watch(winners, log(case$voters)),
      "Bernstein, Gibbs posterior" = watch(
        gibbs, rowSums(gibbs * log(pmax(gibbs, 1e-300) * case$voters))
      ),
      "CONTROL: t limit after every row from the 30th" =
        if (case$name == "noise") worst(replace(t_limit, 1:29, 1), true_risk[1])
    )
  })
}
