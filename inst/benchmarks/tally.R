# votes() and certify() on 1e5 rows by 500 masked voters, against the two
# crossprod() calls that tally the same pairs in R. The target of speed is for
# R's reference BLAS.
#
#   Rscript inst/benchmarks/tally.R
library(pacbayes)

set.seed(1)
rows <- 1e5
voters <- 500
truth <- sample(2L, rows, replace = TRUE)
wrong <- matrix(stats::runif(rows * voters) < 0.15, rows)
valid <- matrix(stats::runif(rows * voters) < 0.37, rows)
predictions <- truth + wrong * (3L - 2L * truth)

seconds <- function(run, times = 5) {
  stats::median(replicate(times, system.time(run())[["elapsed"]]))
}

ours <- seconds(function() certify(votes(predictions, truth, valid)))
tallied <- votes(predictions, truth, valid)
learning <- seconds(function() certify(tallied, posterior = "tandem"))

# The conversion to doubles is left out of the peer's time.
wrong <- (wrong & valid) + 0
valid <- valid + 0
peer <- system.time(rates <- crossprod(wrong) / crossprod(valid))[["elapsed"]]
stopifnot(all.equal(certify(tallied)$tandem_risk, mean(rates)))

size <- as.double(object.size(tallied) / object.size(predictions))
cat(
  paste("BLAS:", basename(utils::sessionInfo()$BLAS)),
  sprintf("two crossprod() calls  %7.3f s", peer),
  sprintf("votes() and certify()  %7.3f s", ours),
  sprintf("learning tandem weights%7.3f s", learning),
  sprintf("times as fast          %7.0f   (target: at least 30)", peer / ours),
  sprintf("size over predictions  %7.3f   (target: at most 0.1)", size),
  "", "Pair tallies alone, by popcount kernel:",
  sep = "\n"
)
for (kernel in pacbayes:::cpp_popcount_kernels()) {
  tally <- pacbayes:::new_tally(tallied, kernel = kernel)
  pairs <- function() pacbayes:::tally_pairs(tally, rep(1 / voters, voters))
  cat(sprintf("%-22s %7.3f s\n", kernel, seconds(pairs)))
}
