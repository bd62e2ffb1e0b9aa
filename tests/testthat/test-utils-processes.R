skip_on_os("windows")

# Large enough that each of them really starts threads.
threaded_jobs <- function(rows) {
  set.seed(1)
  x <- matrix(rnorm(20 * rows), rows)
  y <- x[, 1] * x[, 2] + rnorm(rows) > 0
  frame <- data.frame(x, y)
  ballots <- x > 0
  list(
    boost = function(threads, rounds = 5) {
      adaboost(x, y, rounds, threads = threads)$weights
    },
    pool = function(threads, size = 200) {
      tree_voters(y ~ ., frame, size, 6, NULL, 5000, threads = threads)$trees
    },
    regression = function(threads) {
      coef(bayes_lm(x = x, y = y, threads = threads))
    },
    tally = function(threads) {
      withr::local_options(pacbayes.threads = threads)
      certify(votes(ballots, y, x < 1), posterior = "tandem")$bound
    }
  )
}

test_that("threads work in forked children, after the parent has used them", {
  skip_on_cran() # Two children with two threads each are more than it allows.
  for (job in threaded_jobs(6e4)) {
    run <- function(threads) withr::with_seed(2, job(threads))
    parent <- run(2)
    children <- parallel::mclapply(1:2, run, mc.cores = 2)
    expect_identical(children, list(parent, parent))
  }
})

# Runs `work` in a child and presses Ctrl-C. The work is far from done by then.
interrupt_child <- function(work) {
  started <- withr::local_tempfile()
  child <- parallel::mcparallel(tryCatch(
    {
      file.create(started)
      work()
      "finished"
    },
    interrupt = function(condition) "stopped"
  ))
  withr::defer(tools::pskill(child$pid, tools::SIGKILL))
  for (i in 1:600) if (!file.exists(started)) Sys.sleep(0.1)
  Sys.sleep(0.7)
  tools::pskill(child$pid, tools::SIGINT)
  unname(unlist(parallel::mccollect(child, wait = FALSE, timeout = 60)))
}

test_that("Ctrl-C stops long work", {
  skip_on_cran()
  jobs <- threaded_jobs(6e4)
  ballots <- matrix(runif(1.5e6) < 0.4, 100)
  shard <- votes(ballots, ballots[, 1], matrix(runif(1.5e6) < 0.9, 100))
  tallied <- do.call(rbind, lapply(1:500, function(voter) {
    shard$errors[, voter + 1] <- as.raw(0)
    shard
  }))
  long_work <- list(
    function() jobs$boost(2, rounds = 1e6),
    function() jobs$pool(2, size = 1e6),
    function() certify(tallied),
    function() binomial_sup(1e12, lambda = 1e12 - 1)
  )
  for (work in long_work) expect_equal(interrupt_child(work), "stopped")
})
