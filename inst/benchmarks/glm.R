# How fast is bayes_glm(), and how honest is the standard error of its evidence?
# The first part needs rstanarm and bridgesampling, and the second Linux.
#
#   Rscript inst/benchmarks/glm.R [stan] [tall] [hard]
#
# It fails if a goal is missed.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)[1])
shared <- new.env()
for (file in c("boost-data.R", "peak-memory.R")) {
  sys.source(file.path(dirname(script), file), shared)
}
options(cli.progress_show_after = Inf, width = 120)

# `draw` turns the rows' scores into their outcomes.
draw_rows <- function(n, width, draw = draw_classes, sd = 0.3) {
  x <- matrix(stats::rnorm(n * width), n)
  data.frame(x, y = draw(drop(x %*% stats::rnorm(width, sd = sd))))
}
draw_classes <- function(score) score + stats::rlogis(length(score)) > 0
draw_counts <- function(score) stats::rpois(length(score), exp(score))

# Both have N(0, 2.5^2) on each coefficient. rstanarm would put its intercept's
# prior at the columns' means, so it gets a column of ones instead.
stan <- function(seeds = 5) {
  rows <- draw_rows(800, 20)
  loadNamespace("rstanarm")
  fitters <- list(
    "bayes_glm()" = function() {
      fit <- bayes_glm(y ~ ., rows, stats::binomial, prior_sd = 2.5)
      c(fit$log_evidence, fit$std_error)
    },
    "rstanarm, bridgesampling" = function() {
      fit <- rstanarm::stan_glm(
        y ~ . - 1, stats::binomial, cbind(one = 1, rows),
        prior = rstanarm::normal(0, 2.5), cores = 2, refresh = 0,
        diagnostic_file = file.path(tempdir(), "draws.csv")
      )
      bridge <- bridgesampling::bridge_sampler(fit, silent = TRUE)
      c(bridge$logml, bridgesampling::error_measures(bridge)$cv)
    }
  )
  table <- do.call(rbind, lapply(names(fitters), function(name) {
    runs <- replicate(seeds, unlist(shared$timed(fitters[[name]])))
    data.frame(
      name,
      log_evidence = mean(runs[1, ]), std_error = max(runs[2, ]),
      seconds = stats::median(runs[3, ])
    )
  }))
  table$difference <- table$log_evidence - table$log_evidence[1]
  table$ratio <- table$seconds / table$seconds[1]
  list(table = table, are_met = c(
    table$ratio[2] >= 20, table$std_error[1] <= 0.02,
    abs(table$difference) <= 3 * sqrt(sum(table$std_error^2) / seeds)
  ))
}

families <- list(
  logit = stats::binomial(), probit = stats::binomial("probit"),
  log = stats::poisson()
)

# Prints the seconds and the megabytes of one fit to a million rows.
measure_tall <- function(fitter, link) {
  set.seed(1)
  rows <- draw_rows(1e6, 20, if (link == "log") draw_counts else draw_classes)
  fit <- function() match.fun(fitter)(y ~ ., rows, family = families[[link]])
  bytes <- shared$peak_bytes(run <- shared$timed(fit))
  cat(run$seconds, bytes / 1e6, sep = "\n")
}

# A new process for each fit, where no memory freed earlier can be reused.
tall <- function() {
  table <- do.call(rbind, lapply(names(families), function(link) {
    ours <- shared$script_numbers(script, c("measure", "bayes_glm", link))
    peer <- shared$script_numbers(script, c("measure", "glm", link))
    data.frame(
      link,
      seconds = ours[1], glm_seconds = peer[1], ratio = ours[1] / peer[1],
      megabytes = ours[2], glm_megabytes = peer[2]
    )
  }))
  list(table = table, are_met = c(
    table$ratio <= 10, table$megabytes <= table$glm_megabytes
  ))
}

# The log evidence and its standard error, from the `logs` of unbiased terms.
pool_terms <- function(logs) {
  ratios <- exp(logs - max(logs))
  error <- stats::sd(ratios) / mean(ratios) / sqrt(length(ratios))
  c(max(logs) + log(mean(ratios)), error)
}

# Importance sampling in plain R, from a t distribution around a fit's draws.
weighted_truth <- function(fit, x, y, df = 5) {
  size <- ncol(x)
  root <- chol(stats::vcov(fit))
  prior_root <- fit$prior$precision_root
  pool_terms(replicate(200, {
    steps <- matrix(stats::rnorm(2500 * size), ncol = size) /
      sqrt(stats::rchisq(2500, df) / df)
    w <- t(steps %*% root) + stats::coef(fit)
    proposal <- lgamma((df + size) / 2) - lgamma(df / 2) -
      size / 2 * log(df * pi) - sum(log(diag(root))) -
      (df + size) / 2 * log1p(rowSums(steps^2) / df)
    terms <- if (fit$link == "log") {
      y * (x %*% w) - exp(x %*% w) - lgamma(y + 1)
    } else {
      stats::plogis((2 * y - 1) * (x %*% w), log.p = TRUE)
    }
    colSums(stats::dnorm(prior_root %*% (w - fit$prior$mean), log = TRUE)) +
      sum(log(diag(prior_root))) + colSums(terms) - proposal
  }))
}

# With more columns than rows, the scores have a Gaussian prior of full rank,
# and the evidence is the chance that each beats its logistic noise. Each score
# in turn is drawn given that it does (Geweke, Hajivassiliou and Keane).
orthant_truth <- function(fit, x, y) {
  signed <- (2 * y - 1) * x
  centre <- drop(signed %*% fit$prior$mean)
  root <- chol(signed %*% fit$prior$cov %*% t(signed))
  pool_terms(replicate(100, {
    z <- matrix(0, 1e4, nrow(x))
    logs <- 0
    for (i in seq_len(nrow(x))) {
      lead <- centre[i] + drop(z %*% root[, i]) + stats::rlogis(1e4)
      chance <- stats::pnorm(lead / root[i, i], log.p = TRUE)
      z[, i] <- -stats::qnorm(chance - stats::rexp(1e4), log.p = TRUE)
      logs <- logs + chance
    }
    logs
  }))
}

# "Covered" counts the seeds whose error is within two standard errors.
judge <- function(name, rows, link = "logit", truth = weighted_truth,
                  seeds = 40) {
  fit <- function() bayes_glm(y ~ ., rows, families[[link]])
  exact <- truth(fit(), stats::model.matrix(y ~ ., rows), rows$y)
  runs <- replicate(seeds, {
    run <- shared$timed(fit)
    c(run$value$log_evidence - exact[1], run$value$std_error, run$seconds)
  })
  data.frame(
    name, seeds,
    truth_error = exact[2], rms_error = sqrt(mean(runs[1, ]^2)),
    std_error = stats::median(runs[2, ]), infinite = sum(runs[2, ] == Inf),
    covered = sum(abs(runs[1, ]) <= 2 * sqrt(runs[2, ]^2 + exact[2]^2)),
    seconds = stats::median(runs[3, ])
  )
}

hard <- function() {
  is_positive <- function(score) score > 0
  rare <- function(score) rank(score + stats::rlogis(length(score))) <= 3
  table <- rbind(
    judge("separated, 100 x 2", draw_rows(100, 2, is_positive)),
    judge("separated, 200 x 20", draw_rows(200, 20, is_positive)),
    judge("3 events, 1000 x 10", draw_rows(1000, 10, rare)),
    judge("counts all 0, 100 x 5", draw_rows(100, 5, function(x) 0), "log"),
    judge("wide, 50 x 200", draw_rows(50, 200), "logit", orthant_truth, 10)
  )
  list(table = table, are_met = c(
    table$infinite == 0,
    table$covered >= stats::qbinom(0.01, table$seeds, 0.95)
  ))
}

arguments <- commandArgs(trailingOnly = TRUE)
if (identical(arguments[1], "measure")) {
  measure_tall(arguments[2], arguments[3])
  quit()
}

parts <- list(stan = stan, tall = tall, hard = hard)
are_met <- lapply(parts[shared$chosen_sets(names(parts))], function(part) {
  set.seed(1)
  result <- part()
  print(result$table, digits = 3, row.names = FALSE)
  result$are_met
})
stopifnot(unlist(are_met))
