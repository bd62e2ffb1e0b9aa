# Installs the package and runs its tests: Rscript tools/test.R [file pattern]
# The tests of parsnip and workflows run where those are installed.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)[1])
root <- dirname(dirname(normalizePath(gsub("~+~", " ", script, fixed = TRUE))))
source(file.path(root, "tools", "setup.R"))
set_up(root, c(
  "testthat", "withr", "tibble", "future", "future.apply", "mlbench",
  "randomForest", "ranger", "rpart"
))

Sys.setenv(NOT_CRAN = "true")
pattern <- commandArgs(trailingOnly = TRUE)
results <- as.data.frame(testthat::test_dir(
  file.path(root, "tests", "testthat"),
  filter = if (length(pattern) > 0) pattern[1], reporter = "check",
  package = "pacbayes", load_package = "installed", stop_on_failure = FALSE
))
failed <- sum(results$failed) + sum(results$error)
cat(sprintf(
  "%d passed, %d failed, %d skipped\n",
  sum(results$passed), failed, sum(results$skipped)
))
quit(status = as.integer(failed > 0 || sum(results$passed) == 0))
