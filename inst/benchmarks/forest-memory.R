# The memory that certify() needs beside a forest and its rows: 2e5 rows by 250
# fully grown trees. The target is at most 8 bytes for each row and tree. It
# needs ranger, Linux and about half an hour.
#
#   Rscript inst/benchmarks/forest-memory.R [rows] [trees]
#
# Memory is the rise in the process's peak resident size, so it includes what
# C++ allocates, and the garbage that R has yet to collect. The peer is ranger's
# own predict() on the same rows.

library(pacbayes)
script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
source(file.path(dirname(script), "peak-memory.R"))

tasks <- alist(
  "out of bag" = certify(forest, data = train),
  "new rows" = certify(forest, newdata = test, data = train),
  "new rows, tandem weights" = certify(
    forest,
    newdata = test, posterior = "tandem"
  ),
  "ranger's predict()" = predict(forest, test, num.threads = 2)
)

arguments <- commandArgs(trailingOnly = TRUE)
if (length(arguments) > 0 && file.exists(arguments[1])) {
  # A new process for each task, where no memory freed earlier can be reused.
  loadNamespace("ranger")
  saved <- readRDS(arguments[1])
  seconds <- system.time(
    bytes <- peak_bytes(eval(tasks[[as.integer(arguments[2])]], saved))
  )
  cat(bytes, seconds[["elapsed"]], sep = "\n")
  quit()
}

size <- replace(c(2e5, 250), seq_along(arguments), as.double(arguments))
draw <- function(n) {
  rows <- as.data.frame(matrix(stats::rnorm(n * 10), n))
  cbind(rows, y = factor(xor(rows$V1 + rows$V2 > 0, stats::runif(n) < 0.2)))
}
set.seed(1)
train <- draw(size[1])
test <- draw(size[1])
file <- tempfile()
results <- NULL
for (probability in c(FALSE, TRUE)) {
  forest <- ranger::ranger(
    y ~ ., train,
    num.trees = size[2], probability = probability, keep.inbag = TRUE,
    num.threads = 2, verbose = FALSE
  )
  saved <- list(forest = forest, train = train, test = test)
  saveRDS(saved, file, compress = FALSE)
  for (i in seq_along(tasks)) {
    found <- script_numbers(script, c(file, i))
    results <- rbind(results, data.frame(
      probability, task = names(tasks)[i], bytes = found[1] / prod(size),
      seconds = found[2]
    ))
  }
}
print(results, digits = 3, row.names = FALSE)
