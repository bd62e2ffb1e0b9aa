# A seed for the core's random numbers, drawn from R's own so that set.seed()
# governs both. It is a whole double below 2^52.
draw_seed <- function() {
  sum(floor(stats::runif(2) * 2^26) * c(2^26, 1))
}

# A function that takes the share of the work done and shows it as a progress
# bar called `name`, until `frame` exits. The core's r_monitor() takes it. The
# bar is made on first use, so quick calls pay nothing.
progress_reporter <- function(name, frame = parent.frame()) {
  force(frame)
  id <- NULL
  function(done) {
    if (is.null(id)) {
      id <<- cli::cli_progress_bar(
        name,
        total = 1000, current = FALSE, auto_terminate = FALSE, .envir = frame
      )
    }
    cli::cli_progress_update(set = floor(1000 * done), id = id, .envir = frame)
    invisible()
  }
}

# Calls `task(i)` for `i` in `1:count` and returns a list. Each task has a seed
# of its own, so the results are the same under any future::plan(), or none.
# `globals` is a named list of what tasks need from the global environment.
map_tasks <- function(count, task, name, globals = list(), packages = NULL) {
  seeds <- sample.int(.Machine$integer.max, count)
  run <- seeded_task(task, seeds, RNGkind())
  if (has_parallel_plan()) {
    return(future.apply::future_lapply(
      seq_len(count), run_boxed, list(run),
      future.seed = NULL, future.globals = globals,
      future.packages = c("pacbayes", packages)
    ))
  }
  progress <- progress_reporter(name)
  lapply(seq_len(count), function(i) {
    on.exit(progress(i / count))
    run(i)
  })
}

# Older versions of future strip a function of its environment, unless it
# travels inside a list.
run_boxed <- function(i, box) box[[1]](i)

# The task, run from its own seed. The caller's stream is left as it was.
seeded_task <- function(task, seeds, kind) {
  force(task)
  force(seeds)
  force(kind)
  function(i) {
    home <- globalenv()
    before <- home[[".Random.seed"]]
    on.exit(if (is.null(before)) {
      rm(".Random.seed", envir = home)
    } else {
      home[[".Random.seed"]] <- before
    })
    suppressWarnings(set.seed(seeds[i], kind[1], kind[2], kind[3]))
    task(i)
  }
}

has_parallel_plan <- function() {
  isNamespaceLoaded("future") &&
    !inherits(future::plan(), "sequential") &&
    requireNamespace("future.apply", quietly = TRUE)
}

# For work that has no `threads` argument of its own.
default_threads <- function(call = caller_env()) {
  check_count(
    getOption("pacbayes.threads", 2),
    max = limits$threads, arg = "options(pacbayes.threads)", call = call
  )
}
