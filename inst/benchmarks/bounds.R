# The bound engine against plain R, and the mushroom experiment against ranger.
# Rscript inst/benchmarks/bounds.R

library(pacbayes)
set.seed(1)

# The median of the seconds that one call takes, over `times` batches.
seconds <- function(f, times = 5, batch = 1) {
  stats::median(replicate(times, {
    system.time(for (i in seq_len(batch)) f())[["elapsed"]] / batch
  }))
}

q <- runif(1e6, 0.001, 0.9)
budget <- 10^runif(1e6, -4, -0.5)
inverse <- seconds(function() kl_inverse(q, budget)) / 1e6
root_loop <- seconds(function() {
  for (i in 1:1e4) {
    gap <- function(p) {
      q[i] * log(q[i] / p) + (1 - q[i]) * log((1 - q[i]) / (1 - p)) - budget[i]
    }
    stats::uniroot(gap, c(q[i], 1 - 1e-15), tol = 1e-12)
  }
}) / 1e4

full_sums <- seconds(times = 3, function() {
  k <- 0:1e4
  share <- k / 1e4
  max(vapply(1:1000 / 1001, function(r) {
    kl <- share * log(share / r) + (1 - share) * log((1 - share) / (1 - r))
    kl[c(1, length(k))] <- -log(c(1 - r, r))
    sum(stats::dbinom(k, 1e4, r) * kl^3)
  }, 0))
})
supremum <- vapply(c(1e4, 1e6, 1e9), function(n) {
  seconds(function() binomial_sup(n, "kl", alpha = 1.5), batch = 20)
}, 0)

# What a forest's certificate asks for, with fixed and with learned weights.
one_sided <- comparator("kl", one_sided = TRUE)
for (n in c(1e5, 1e9)) {
  for (setting in list(c(1.5, 1), c(1, 1 - 2^-7))) {
    prove <- function() binomial_sup(n, one_sided, setting[1], setting[2] * n)
    cat(sprintf(
      "n = %g, alpha = %g: %.1e wide, in %.3f s\n", n, setting[1],
      prove()$log_value - prove()$log_lower, seconds(prove)
    ))
  }
}

complete <- mushroom[names(mushroom) != "stalk_root"]
forest <- seconds(function() {
  ranger::ranger(class ~ ., complete, num.trees = 500, num.threads = 2)
})
experiment <- seconds(mushroom_experiment)

results <- data.frame(
  ratio_of = c(
    "uniroot() loop / kl_inverse(), per value",
    "full sums / binomial_sup(), n = 1e4",
    "binomial_sup(), n = 1e6 / n = 1e4", "binomial_sup(), n = 1e9 / n = 1e4",
    "ranger, 500 trees / mushroom_experiment()"
  ),
  first = c(root_loop, full_sums, supremum[2:3], forest),
  second = c(inverse, rep(supremum[1], 3), experiment),
  target = c(">= 100", ">= 100", "<= 20", "finishes", ">= 1")
)
results$ratio <- results$first / results$second
figures <- c("first", "second", "ratio")
results[figures] <- lapply(results[figures], formatC, digits = 3, format = "g")
print(results, right = FALSE, row.names = FALSE)
