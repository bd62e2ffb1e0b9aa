# How accurate is the evidence that gibbs_posterior() samples at its default
# settings, and how honest is its standard error? How do divergences scale?
#
#   Rscript inst/benchmarks/gibbs.R [gaussian] [logistic] [errors] [modes]
#     [hierarchical] [diagonal]
#
# It fails if a goal is missed. Memory is measured on Linux.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)[1])
shared <- new.env()
for (file in c("boost-data.R", "peak-memory.R")) {
  sys.source(file.path(dirname(script), file), shared)
}
options(cli.progress_show_after = Inf, width = 120)

# A model is a list of `risk`, `lambda`, `prior` and the `exact` log evidence.
# "Covered" counts the seeds whose error is within two finite standard errors.
# A model's `share` is a function of a fit, whose range over the seeds is shown.
judge <- function(name, model, start = NULL, seeds = 100) {
  force(model)
  results <- vapply(seq_len(seeds), function(seed) {
    seconds <- system.time(fit <- withr::with_seed(seed, suppressWarnings(
      gibbs_posterior(model$risk, model$lambda, model$prior, start),
      classes = "pacbayes_runs_disagree"
    )), gcFirst = FALSE)[["user.self"]]
    share <- if (is.null(model$share)) NA else model$share(fit)
    c(fit$log_evidence - model$exact, fit$std_error, seconds, share)
  }, numeric(4))
  errors <- results[1, ]
  data.frame(
    model = name, start = c(start, "default")[1], seeds,
    worst_error = max(abs(errors)), std_error = stats::median(results[2, ]),
    covered = sum(abs(errors) <= 2 * results[2, ] & results[2, ] < Inf),
    seconds = stats::median(results[3, ]),
    least_share = min(results[4, ]), most_share = max(results[4, ])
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

# The mean error of `size` thresholds, each on `n` rows of its own. They are a
# rotation of the parameters, so the evidence is a product of finite sums.
thresholds <- function(size, n = 50) {
  turn <- qr.Q(qr(matrix(stats::rnorm(size^2), size)))
  x <- replicate(size, sort(stats::rnorm(n)))
  cuts <- rep(stats::rnorm(size, sd = 0.5), each = n)
  labels <- xor(x > cuts, stats::runif(n * size) < 0.1)
  errors <- apply(labels, 2, function(y) cumsum(c(sum(!y), 2 * y - 1)))
  chances <- diff(stats::pnorm(rbind(-Inf, x, Inf)))
  list(
    risk = function(w) {
      w <- w %*% turn
      count <- function(j) errors[findInterval(w[, j], x[, j]) + 1, j]
      Reduce(`+`, lapply(seq_len(size), count)) / (n * size)
    },
    lambda = n * size, prior = gaussian_distribution(numeric(size), 1),
    exact = sum(log(colSums(chances * exp(-errors))))
  )
}

# Gaussian modes at 2 and -2 in the first parameter. The share is one's weight.
two_modes <- function(size, variance = 0.04) {
  list(
    risk = function(w) {
      first <- abs(w[, 1])
      (rowSums(w^2) - 4 * first + 4) / (2 * variance) -
        log1p(exp(-4 * first / variance))
    },
    lambda = 1, prior = gaussian_distribution(numeric(size), 1),
    exact = log(2) - size / 2 * log1p(1 / variance) - 2 / (1 + variance),
    share = function(fit) sum(fit$posterior[fit$draws[, 1] > 0])
  )
}

# Sixteen groups with one observation each, of unit noise. The parameters are
# their common mean, the logarithm of their scale, and their standard scores.
# The share is the true mass below the fit's 2.5% quantile of the scale.
groups <- function(scale) {
  y <- 1 + sqrt(1 + scale^2) * stats::qnorm(stats::ppoints(16))
  grid <- seq(-12, 5, by = 0.002)
  within <- 1 + exp(2 * grid)
  mass <- 0.002 * stats::dnorm(grid, sd = 1.5) * exp(-(
    16 * log(2 * pi) + 15 * log(within) + log(within + 400) +
      sum((y - 1)^2) / within + 16 / (within + 400)
  ) / 2)
  below <- stats::approxfun(grid, cumsum(mass) / sum(mass))
  list(
    risk = function(w) {
      means <- w[, 1] + exp(w[, 2]) * w[, -(1:2), drop = FALSE]
      (log(2 * pi) + colMeans((t(means) - y)^2)) / 2
    },
    lambda = 16, prior = gaussian_distribution(0, c(25, 1.5^2, rep(1, 16))),
    exact = log(sum(mass)), share = function(fit) below(confint(fit)[2, 1])
  )
}

# Each part gives a `table`, and whether its goals `are_met`. The tables come
# from judge(), and their shares should be within `slack` of `share`.
verdict <- function(tables, share = NA, slack = NA) {
  table <- do.call(rbind, tables)
  off <- abs(c(table$least_share, table$most_share) - share)
  list(table = table, are_met = c(
    table$worst_error <= 0.3, table$seeds < 100 | table$covered >= 90,
    is.na(off) | off <= slack
  ))
}

gaussian <- function() {
  verdict(lapply(c(5, 12, 50, 100), function(size) {
    judge(paste("Gaussian,", size), regression(size, 500, 9))
  }))
}

logistic <- function() {
  verdict(list(judge("logistic, 12", logistic_regression())))
}

errors <- function() {
  verdict(list(
    judge("0-1, 2", classifier()), judge("0-1, 12", thresholds(12), seeds = 5),
    judge("0-1, 25", thresholds(25), seeds = 2)
  ))
}

modes <- function() {
  verdict(share = 0.5, slack = 0.1, lapply(c(2, 12), function(size) {
    judge(paste("two modes,", size), two_modes(size), seeds = 3)
  }))
}

hierarchical <- function() {
  tables <- lapply(list(NULL, "laplace", "prior"), function(start) {
    judge("hierarchical, 18", groups(1.3), start, seeds = 10)
  })
  verdict(tables, share = 0.025, slack = 0.01)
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
  gaussian = gaussian, logistic = logistic, errors = errors, modes = modes,
  hierarchical = hierarchical, diagonal = diagonal
)
are_met <- lapply(parts[shared$chosen_sets(names(parts))], function(part) {
  set.seed(1)
  result <- part()
  print(result$table, digits = 3, row.names = FALSE)
  result$are_met
})
stopifnot(unlist(are_met))
