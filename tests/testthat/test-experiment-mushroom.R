test_that("the experiment gives risks and bounds of the known size", {
  set.seed(1)
  result <- mushroom_experiment()
  expect_equal(nrow(result), 3 * 2 * 3 * 4)
  final <- subset(result, step == "supremum" & comparator == "kl" & alpha == 1)
  expect_identical(final$voters, c("stumps", "weak_trees", "strong_trees"))
  expect_true(all(final$true_risk > c(0.25, 0.05, 0)))
  expect_true(all(final$true_risk < c(0.45, 0.2, 0.04)))
  expect_true(all(final$bound > final$true_risk))
  expect_equal(final$bound, pac_bound(final$risk, final$divergence, 200))
  jensen <- subset(result, step == "jensen")
  expect_true(all(jensen$bound >= jensen$true_risk - 1e-12))
  expect_draws(autoplot(result))
  expect_draws(autoplot(result, "curve", voters = "weak_trees", alpha = 1.5))
  expect_draws(autoplot(subset(result, comparator == "kl"), "curve"))
  expect_refusal(autoplot(result, alpha = 3), "`alpha`")
})

test_that("it takes any comparators, and shows the spread of replicates", {
  set.seed(2)
  result <- mushroom_experiment(
    n = 50, alpha = 1, rounds = 5, replicates = 3,
    comparator = list("linear", own = plain_comparators$hellinger)
  )
  expect_identical(unique(result$comparator), c("linear", "own"))
  expect_length(unique(result$risk[result$voters == "stumps"]), 3)
  expect_draws(autoplot(result))
  expect_draws(autoplot(result, "curve", comparator = "own"))
  expect_refusal(mushroom_experiment(replicates = 0), "`replicates`")
  expect_refusal(mushroom_experiment(alpha = numeric()), "`alpha`")
})

test_that("two worker processes give the sequential result", {
  run <- function() {
    set.seed(3)
    list(mushroom_experiment(n = 60, rounds = 10, replicates = 4), runif(1))
  }
  sequential <- run()
  local_workers()
  expect_identical(run(), sequential)
  workers <- map_tasks(2, function(i) Sys.getpid(), "Asking")
  expect_length(setdiff(unlist(workers), Sys.getpid()), 2)
})

test_that("the figures put each mark where its value is", {
  set.seed(4)
  result <- mushroom_experiment(n = 50, alpha = 1, rounds = 5, replicates = 3)
  rows <- subset(result, voters == "stumps" & comparator == "kl")

  layers <- ggplot2::ggplot_build(autoplot(rows))$data
  expect_setequal(unlist(lapply(layers, function(x) unclass(x[["x"]]))), 1:4)
  expect_equal(
    layers[[2]]$yintercept, c(median(rows$risk), median(rows$true_risk))
  )

  rows <- subset(rows, replicate > 1)
  figure <- autoplot(rows, "curve")
  expect_equal(figure$labels$subtitle, "stumps, KL, sample 2")
  is_point <- vapply(figure$layers, function(x) {
    inherits(x$geom, "GeomPoint")
  }, TRUE)
  points <- do.call(rbind, ggplot2::ggplot_build(figure)$data[is_point])
  expect_equal(sort(points$x), sort(rows$bound[1:4]))
  q <- rows$risk[1]
  on_curve <- q * log(q / points$x) + (1 - q) * log((1 - q) / (1 - points$x))
  expect_equal(points$y, on_curve, tolerance = 1e-6)
})
