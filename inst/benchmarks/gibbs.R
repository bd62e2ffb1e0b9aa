# How accurate is the evidence that gibbs_posterior() samples at its default
# settings, and how honest is its standard error? How do divergences scale?
#
#   Rscript inst/benchmarks/gibbs.R [small] [logistic] [wide] [diagonal]
#
# It fails if a goal is missed. Memory is measured on Linux.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)[1])
shared <- new.env()
for (file in c("boost-data.R", "peak-memory.R")) {
  sys.source(file.path(dirname(script), file), shared)
}
options(cli.progress_show_after = Inf, width = 120)

# A model is a list of `risk`, `lambda`, `prior` and the `exact` log evidence.
# "Covered" counts the seeds whose error is within two standard errors.
judge <- function(name, model, start = NULL, seeds = 100) {
  results <- vapply(seq_len(seeds), function(seed) {
    set.seed(seed)
    run <- shared$timed(function() {
      suppressWarnings(
        gibbs_posterior(model$risk, model$lambda, model$prior, start),
        classes = "pacbayes_runs_disagree"
      )
    })
    c(run$value$log_evidence - model$exact, run$value$std_error, run$seconds)
  }, numeric(3))
  errors <- results[1, ]
  data.frame(
    model = name, start = c(start, "prior")[1], seeds,
    worst_error = max(abs(errors)), rms_error = sqrt(mean(errors^2)),
    std_error = stats::median(results[2, ]),
    infinite = sum(results[2, ] == Inf),
    covered = sum(abs(errors) <= 2 * results[2, ]),
    seconds = stats::median(results[3, ])
  )
}

regression <- function(size, n, variance) {
  x <- matrix(stats::rnorm(n * size), n)
  y <- drop(x %*% stats::rnorm(size)) + stats::rnorm(n)
  stacked <- crossprod(cbind(x, y))
  prior <- gaussian_distribution(numeric(size), variance)
  fit <- bayes_lm(x, y, sigma = 1, prior = prior, intercept = FALSE)
  list(
    risk = function(w) {
      w <- cbind(w, -1)
      (log(2 * pi) + rowSums(w %*% stacked * w) / n) / 2
    },
    lambda = n, prior = prior, exact = fit$log_evidence
  )
}

# A half-plane through the origin is an angle, uniform under this prior, and its
# errors change only where its edge crosses a point. That makes Z a finite sum.
classifier <- function(n = 100) {
  x <- matrix(stats::rnorm(2 * n), n)
  label <- xor(x[, 1] > x[, 2], stats::runif(n) < 0.1)
  risk <- function(w) colMeans((tcrossprod(x, w) > 0) != label)
  edges <- atan2(x[, 2], x[, 1]) + rep(c(-1, 1), each = n) * pi / 2
  edges <- sort(edges %% (2 * pi))
  widths <- diff(c(edges, edges[1] + 2 * pi))
  middles <- edges + widths / 2
  risks <- risk(cbind(cos(middles), sin(middles)))
  list(
    risk = risk, lambda = n, prior = gaussian_distribution(c(0, 0), 1),
    exact = gibbs_posterior(risks, n, widths)$log_evidence
  )
}

# The truth comes from importance sampling, with four million draws from a t
# distribution of 10 degrees of freedom around the fit of glm().
logistic_regression <- function(size = 12, n = 200, df = 10) {
  x <- cbind(1, matrix(stats::rnorm(n * (size - 1)), n))
  y <- drop(x %*% stats::rnorm(size, sd = 0.5)) + stats::rlogis(n) > 0
  signed <- x * ifelse(y, 1, -1)
  risk <- function(w) {
    -colMeans(stats::plogis(tcrossprod(signed, w), log.p = TRUE))
  }
  fit <- stats::glm(y ~ x - 1, stats::binomial)
  root <- chol(1.1 * stats::vcov(fit))
  logs <- replicate(400, {
    steps <- matrix(stats::rnorm(1e4 * size), 1e4) /
      sqrt(stats::rchisq(1e4, df) / df)
    w <- sweep(steps %*% root, 2, 1.08 * stats::coef(fit), "+")
    proposal <- lgamma((df + size) / 2) - lgamma(df / 2) -
      size / 2 * log(df * pi) - sum(log(diag(root))) -
      (df + size) / 2 * log1p(rowSums(steps^2) / df)
    rowSums(stats::dnorm(w, sd = 10, log = TRUE)) - n * risk(w) - proposal
  })
  ratios <- exp(logs - max(logs))
  error <- stats::sd(ratios) / mean(ratios) / sqrt(length(ratios))
  cat("Importance sampling has a standard error of", signif(error, 2), "\n")
  list(
    risk = risk, lambda = n, prior = gaussian_distribution(numeric(size), 100),
    exact = max(logs) + log(mean(ratios))
  )
}

# Each part gives a `table`, and whether its goals `are_met`.
small <- function() {
  models <- list(regression(5, 100, 9), classifier())
  table <- rbind(
    judge("Gaussian, 5 coefficients", models[[1]]),
    judge("0-1, 2 coefficients", models[[2]])
  )
  list(table = table, are_met = table$covered >= 88)
}

with_and_without <- function(name, model, seeds) {
  rbind(judge(name, model, "laplace", seeds), judge(name, model, NULL, seeds))
}

logistic <- function() {
  model <- logistic_regression()
  table <- with_and_without("logistic, 12 coefficients", model, 100)
  list(
    table = table, are_met = c(table$worst_error[1] <= 0.1, table$covered >= 88)
  )
}

wide <- function() {
  model <- regression(100, 500, 1)
  table <- with_and_without("Gaussian, 100 coefficients", model, 1)
  list(
    table = table,
    are_met = c(table$worst_error[1] <= 0.3, diff(table$seconds) >= 0)
  )
}

# The peer is the textbook formula for KL, in plain R.
diagonal <- function() {
  table <- do.call(rbind, lapply(c(1e5, 1e6, 1e7), function(size) {
    mean <- stats::rnorm(size, sd = 0.01)
    variance <- stats::runif(size, 0.5, 1)
    q <- gaussian_distribution(mean, variance)
    p <- gaussian_distribution(numeric(size), 1)
    tasks <- list(
      kl = function() kl_divergence(q, p),
      renyi = function() renyi_divergence(q, p, 1.5),
      textbook = function() {
        sum(((q$mean - p$mean)^2 + q$cov) / p$cov - 1 - log(q$cov / p$cov)) / 2
      }
    )
    seconds <- replicate(5, vapply(tasks, function(task) {
      shared$timed(task)$seconds
    }, 0))
    data.frame(
      size, t(apply(seconds, 1, stats::median)),
      kl_bytes_each = shared$peak_bytes(tasks$kl()) / size
    )
  }))
  table$kl_over_textbook <- table$kl / table$textbook
  list(table = table, are_met = table$kl[3] <= 20 * table$kl[2])
}

parts <- list(
  small = small, logistic = logistic, wide = wide, diagonal = diagonal
)
are_met <- lapply(parts[shared$chosen_sets(names(parts))], function(part) {
  set.seed(1)
  result <- part()
  print(result$table, digits = 3, row.names = FALSE)
  result$are_met
})
stopifnot(unlist(are_met))
