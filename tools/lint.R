# Lints all R code, tests and vignettes included: Rscript tools/lint.R
# The package must be installed, so that lintr can see its functions.

library(pacbayes)
library(testthat)

# Files that only define functions for their neighbours.
shared <- c(
  "tests/testthat/helper-*.R", "inst/benchmarks/coverage/*.R",
  "inst/benchmarks/peak-memory.R", "inst/benchmarks/boost-data.R"
)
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

# A file may use only its own room and those before it: see CONTRIBUTING.md.
ranks <- c(
  RcppExports.R = 0, aaa = 0, utils = 1, data = 2, bound = 3, metric = 4,
  vote = 5, boost = 6, gibbs = 6, lm = 6, model = 7, route = 8, certify = 9,
  monitor = 10, experiment = 10
)
code <- lapply(stats::setNames(nm = list.files("R")), function(file) {
  Filter(function(x) is.call(x) && x[[1]] == "<-", parse(file.path("R", file)))
})
rank <- stats::setNames(ranks[sub("-.*", "", names(code))], names(code))
homes <- unlist(lapply(names(code), function(file) {
  names <- vapply(code[[file]], function(x) deparse(x[[2]]), "")
  stats::setNames(rep(rank[[file]], length(names)), names)
}))
misplaced <- unlist(lapply(names(code), function(file) {
  used <- unlist(lapply(code[[file]], function(x) {
    codetools::findGlobals(as.function(list(x[[3]])))
  }))
  later <- intersect(used, names(which(homes > rank[[file]])))
  c(if (is.na(rank[[file]])) file, sprintf("%s uses %s", file, later))
}))
if (length(misplaced) > 0) cat("Out of its room:", misplaced, sep = "\n")

faults <- c(lints, list(twice, misplaced))
quit(status = as.integer(any(lengths(faults) > 0)))
