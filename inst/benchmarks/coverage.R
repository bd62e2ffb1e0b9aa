# Runs the coverage study and rewrites coverage.csv, the table that
# vignette("coverage") shows. It fails if a bound is too often wrong, or if a
# control goes unnoticed. Needs ranger, randomForest and future.apply.
# Rscript inst/benchmarks/coverage.R [workers] [part]
#
# With a part, "errors", "metrics", "own_rows", "gibbs", "sampling", "report"
# or "production", the others keep their rows.

library(pacbayes)
script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)[1])
folder <- dirname(script)

# An environment of their own travels to the workers with these functions.
study <- new.env()
for (file in Sys.glob(file.path(folder, "coverage", "*.R"))) {
  sys.source(file, study)
}

arguments <- commandArgs(trailingOnly = TRUE)
workers <- as.integer(c(arguments, 2)[1])
parts <- study$coverage_parts()
chosen <- if (length(arguments) > 1) arguments[-1] else names(parts)
if (!all(chosen %in% names(parts))) {
  stop("Choose from: ", toString(names(parts)))
}

future::plan(future::multisession, workers = workers)
path <- file.path(folder, "coverage.csv")
table <- do.call(rbind, lapply(names(parts), function(name) {
  if (!name %in% chosen) {
    kept <- utils::read.csv(path)
    return(kept[kept$part == name, ])
  }
  set.seed(parts[[name]]$seed)
  cbind(part = name, study$coverage_study(parts[[name]]))
}))
table[c("ratio", "p_value")] <- signif(table[c("ratio", "p_value")], 3)
utils::write.csv(table, path, row.names = FALSE)

options(width = 120)
shown <- table[table$part %in% chosen, !names(table) %in% "is_control"]
print(shown, right = FALSE, row.names = FALSE)
stopifnot((table$p_value < 0.001) == table$is_control)
