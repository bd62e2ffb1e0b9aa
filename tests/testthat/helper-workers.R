# Two real worker processes until the test ends. They load the installed
# package, so a copy loaded from source cannot be tested this way.
local_workers <- function(frame = parent.frame()) {
  testthat::skip_if_not_installed("future")
  testthat::skip_if_not_installed("future.apply")
  skip_unless_installed_copy()
  before <- future::plan(future::multisession, workers = 2)
  withr::defer(future::plan(before), frame)
}

skip_unless_installed_copy <- function() {
  home <- getNamespaceInfo("pacbayes", "path")
  testthat::skip_if_not(dir.exists(file.path(home, "Meta")), "not installed")
}
