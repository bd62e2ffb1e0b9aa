# Runs the coverage study and rewrites coverage.csv, the table that
# vignette("coverage") shows. It fails if a bound is too often wrong, or if a
# leak goes unnoticed. Needs ranger and future.apply.
# Rscript inst/benchmarks/coverage.R [workers]

library(pacbayes)
script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)[1])
folder <- dirname(script)

# An environment of their own travels to the workers with these functions.
study <- new.env()
for (file in Sys.glob(file.path(folder, "coverage", "*.R"))) {
  sys.source(file, study)
}

workers <- as.integer(c(commandArgs(trailingOnly = TRUE), 2)[1])
future::plan(future::multisession, workers = workers)
set.seed(1)
table <- study$coverage_study()
table[c("ratio", "p_value")] <- signif(table[c("ratio", "p_value")], 3)
utils::write.csv(table, file.path(folder, "coverage.csv"), row.names = FALSE)

options(width = 120)
print(table[names(table) != "is_leak"], right = FALSE, row.names = FALSE)
stopifnot((table$p_value < 0.001) == table$is_leak)
