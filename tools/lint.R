# Lints all R code, tests and vignettes included: Rscript tools/lint.R
# The package must be installed, so that lintr can see its functions.

library(pacbayes)
library(testthat)

# Files that only define functions for their neighbours.
shared <- c("tests/testthat/helper-*.R", "inst/benchmarks/coverage/*.R")
for (file in Sys.glob(shared)) source(file)

files <- list.files(
  c("R", "inst", "tests", "tools", "vignettes"), "\\.R(md)?$",
  recursive = TRUE, full.names = TRUE
)
lints <- lapply(setdiff(files, "R/RcppExports.R"), lintr::lint)
for (found in Filter(length, lints)) print(found)
cat(sum(lengths(lints)), "lints in", length(lints), "files\n")

# A name that is defined twice silently loses its first meaning.
is_shared <- grepl("^(R/|tests/testthat/helper-)", files)
lines <- unlist(lapply(files[is_shared], readLines))
defined <- sub(" <- .*", "", grep("^[[:alnum:]._]+ <- ", lines, value = TRUE))
twice <- unique(defined[duplicated(defined)])
if (length(twice) > 0) cat("Defined twice:", twice, "\n")
quit(status = as.integer(any(lengths(lints) > 0) || length(twice) > 0))
