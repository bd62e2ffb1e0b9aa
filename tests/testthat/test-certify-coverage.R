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
  part <- study$coverage_parts()$errors
  table <- study$coverage_study(part, 25, c("noise", "small", "lax"))
  expect_gt(length(unique(table$route[!table$is_control])), 30)
  expect_length(unique(table$route[table$is_control]), 6)
  is_caught <- table$p_value < 0.001
  expect_identical(table$route[is_caught], table$route[table$is_control])
})

test_that("no limit on a metric fails too often, or is far from the truth", {
  study <- load_study()
  set.seed(1)
  table <- study$coverage_study(study$coverage_parts()$metrics, 8)
  sound <- table[!table$is_control, ]
  expect_gt(length(unique(sound$route)), 35)
  expect_identical(sound$route[sound$p_value < 0.001], character())
  # A limit that is about the wrong thing can also be too safe.
  is_vote <- grepl("cross_vote|out of bag", sound$route)
  fixed <- sound[sound$case == "ordinary" & !is_vote, ]
  expect_identical(fixed$route[fixed$ratio > 2.5], character())
  expect_lt(table$p_value[startsWith(table$route, "LEAK")], 0.001)
})

test_that("bound_mean() holds where the usual limits are caught", {
  study <- load_study()
  part <- list(cases = study$metric_cases, plan = list(
    list(study$route_mean, "huge"), list(study$route_mean_controls, "huge"),
    list(study$route_auc_control, "rare")
  ))
  set.seed(1)
  table <- study$coverage_study(part, 250)
  expect_identical(table$is_control, rep(c(FALSE, TRUE), each = 3))
  expect_identical(table$p_value < 0.001, table$is_control)
})

test_that("the routes on a model's own rows hold, and their leaks are caught", {
  study <- load_study()
  part <- study$coverage_parts()$own_rows
  leaks <- mget(ls(study, pattern = "^route_.*_leak$"), study)
  is_leak <- vapply(part$plan, function(entry) {
    any(vapply(leaks, identical, TRUE, entry[[1]]))
  }, TRUE)
  run <- function(plan, samples) {
    study$coverage_study(replace(part, "plan", list(plan)), samples)
  }
  first_case <- function(entry) list(entry[[1]], entry[[2]][1])
  set.seed(1)
  # These bounds have so much slack that even one failure is a sign.
  sound <- run(lapply(part$plan[!is_leak], first_case), 1)
  expect_gt(length(unique(sound$route)), 20)
  expect_identical(sound$route[sound$failures > 0], character())
  # One leak for each route. The linear one shows in only two samples of three.
  controls <- rbind(
    run(list(list(study$route_pool_leak, "noise")), 3),
    run(list(list(study$route_linear_leak, "wide")), 16),
    run(list(list(study$route_unlabelled_leak, "signal")), 3)
  )
  expect_identical(controls$route[controls$p_value >= 0.001], character())
})

test_that("certified draws and the watched Bernstein bound hold", {
  study <- load_study()
  set.seed(1)
  part <- study$coverage_parts()$gibbs
  table <- study$coverage_study(part, 25, c("noise", "wide", "lax"))
  expect_length(unique(table$route[!table$is_control]), 8)
  expect_length(unique(table$route[table$is_control]), 2)
  is_caught <- table$p_value < 0.001
  expect_identical(table$route[is_caught], table$route[table$is_control])
})

test_that("two worker processes give the sequential study", {
  study <- load_study()
  run <- function() {
    set.seed(2)
    study$coverage_study(study$coverage_parts()$errors, 2, "signal", batch = 1)
  }
  sequential <- run()
  local_workers()
  expect_identical(run(), sequential)
})
