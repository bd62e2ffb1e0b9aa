load_study <- function() {
  skip_if_not_installed("ranger")
  study <- new.env(parent = globalenv())
  folder <- system.file("benchmarks", "coverage", package = "pacbayes")
  for (file in list.files(folder, full.names = TRUE)) sys.source(file, study)
  study
}

test_that("no route fails too often, and every leak is caught", {
  study <- load_study()
  set.seed(1)
  table <- study$coverage_study(25, c("noise", "small", "lax"))
  expect_gt(length(unique(table$route[!table$is_leak])), 30)
  expect_length(unique(table$route[table$is_leak]), 6)
  is_caught <- table$p_value < 0.001
  expect_identical(table$route[is_caught], table$route[table$is_leak])
})

test_that("two worker processes give the sequential study", {
  study <- load_study()
  run <- function() {
    set.seed(2)
    study$coverage_study(2, "signal", batch = 1)
  }
  sequential <- run()
  local_workers()
  expect_identical(run(), sequential)
})
