# How plain AdaBoost grows with rows: 50 Gaussian columns, depth 3, 100 rounds,
# two threads. The targets are at most twelve times as long for ten times the
# rows, and extra memory below the size of `x`.
#
#   Rscript inst/benchmarks/boost-scaling.R
#
# Memory is the rise in the process's peak resident size, so it includes what
# C++ allocates. It is measured on Linux only.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
source(file.path(dirname(script), "boost-data.R"))
source(file.path(dirname(script), "peak-memory.R"))

# Runs in a new process, where no memory freed earlier can be used again.
extra_megabytes <- function(rows) {
  if (!file.exists("/proc/self/clear_refs")) {
    return(NA)
  }
  script_numbers(script, rows) / 2^20
}

set.seed(1)
rows <- as.double(commandArgs(trailingOnly = TRUE))
if (length(rows) == 1) {
  set <- gaussian_set(rows)
  warm_up <- adaboost(set$x[1:100, ], set$y[1:100], rounds = 1)
  cat(peak_bytes(fit_plain(set$x, set$y, threads = 2)), "\n")
  quit()
}

results <- NULL
for (rows in c(2e4, 2e5, 2e6)) {
  set <- gaussian_set(rows)
  seconds <- replicate(if (rows < 1e6) 7 else 3, {
    timed(function() fit_plain(set$x, set$y, threads = 2))$seconds
  })
  results <- rbind(results, data.frame(
    rows = as.integer(rows), seconds = median(seconds),
    x_mb = 8 * length(set$x) / 2^20, extra_mb = extra_megabytes(rows)
  ))
}
results$time_ratio <- results$seconds / c(NA, utils::head(results$seconds, -1))
results$memory_ratio <- results$extra_mb / results$x_mb
results$met <- results$memory_ratio < 1 &
  (is.na(results$time_ratio) | results$time_ratio <= 12)
print(results, digits = 3, row.names = FALSE)
