# Two real worker processes until the test ends. They load the installed
# package, so a copy loaded from source cannot be tested this way.
local_workers <- function(frame = parent.frame()) {
  testthat::skip_if_not_installed("future")
  testthat::skip_if_not_installed("future.apply")
  skip_unless_installed_copy()
  withr::local_options(pacbayes.threads = 1, .local_envir = frame)
  before <- future::plan(future::multisession, workers = 2)
  withr::defer(future::plan(before), frame)
}

skip_unless_installed_copy <- function() {
  home <- getNamespaceInfo("pacbayes", "path")
  testthat::skip_if_not(dir.exists(file.path(home, "Meta")), "not installed")
}

# `f(x)` in an R process that has loaded only this package. Both travel by
# saveRDS(), and `f` without its environment.
in_new_process <- function(f, x) {
  testthat::skip_on_cran()
  skip_unless_installed_copy()
  file <- withr::local_tempfile(fileext = ".rds")
  script <- withr::local_tempfile(fileext = ".R")
  saveRDS(list(f = rootless(f), x = x), file)
  writeLines(c(
    "library(pacbayes)", "file <- commandArgs(TRUE)", "job <- readRDS(file)",
    "saveRDS(job$f(job$x), file)"
  ), script)
  withr::local_envvar(
    R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep), R_TESTS = ""
  )
  system2(file.path(R.home("bin"), "Rscript"), shQuote(c(script, file)))
  readRDS(file)
}
