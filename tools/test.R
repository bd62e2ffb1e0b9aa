# Installs the package and runs its tests: Rscript tools/test.R [file pattern]
# The tests of other model packages run where those are installed.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)[1])
root <- dirname(dirname(normalizePath(gsub("~+~", " ", script, fixed = TRUE))))
source(file.path(root, "tools", "setup.R"))
set_up(root, c(
  "testthat", "tibble", "future", "future.apply", "mlbench",
  "randomForest", "ranger", "rpart"
))

Sys.setenv(NOT_CRAN = "true")
pattern <- commandArgs(trailingOnly = TRUE)
# The reporter counts a file that is skipped as a whole, which the results omit.
reporter <- testthat::CheckReporter$new()
testthat::test_dir(
  file.path(root, "tests", "testthat"),
  filter = if (length(pattern) > 0) pattern[1], reporter = reporter,
  package = "pacbayes", load_package = "installed", stop_on_failure = FALSE
)
failed <- reporter$problems$size()
cat(sprintf(
  "%d passed, %d failed, %d skipped\n",
  reporter$n_ok, failed, reporter$skips$size()
))
quit(status = as.integer(failed > 0 || reporter$n_ok == 0))
