# Tasks that may run in other processes, with the same results.

# Calls `task(i)` for `i` in `1:count` and returns a list. Each task has a seed
# of its own, so the results are the same under any future::plan(), or none.
# The task must hold what it reads: see portable().
map_tasks <- function(count, task, name) {
  seeds <- sample.int(.Machine$integer.max, count)
  run <- seeded_task(task, seeds)
  if (has_parallel_plan()) {
    # Dispatch finds a user's own methods without naming them.
    methods <- ls(globalenv(), pattern = "^(predict|model_adapter)[.]")
    return(future.apply::future_lapply(
      seq_len(count), run_boxed, list(run),
      future.seed = NULL, future.packages = c("pacbayes", rev(.packages())),
      future.globals = lapply(mget(methods, globalenv()), keep_values)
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

# The task, run from its own seed and with the caller's options, which a worker
# would not have. The caller's random stream is left as it was.
seeded_task <- function(task, seeds) {
  force(list(task, seeds))
  kind <- RNGkind()
  settings <- options("contrasts", "na.action", "pacbayes.threads")
  function(i) {
    withr::local_options(settings)
    # R warns each time that the old "Rounding" sampler is chosen.
    suppressWarnings(withr::local_seed(
      seeds[i],
      .rng_kind = kind[1], .rng_normal_kind = kind[2],
      .rng_sample_kind = kind[3]
    ))
    task(i)
  }
}

has_parallel_plan <- function() {
  isNamespaceLoaded("future") &&
    !inherits(future::plan(), "sequential") &&
    requireNamespace("future.apply", quietly = TRUE)
}

# `x`, with the variables that its functions and formulas name, where it is to
# run in another process. Those in `columns` come from the data.
portable <- function(x, columns) {
  if (has_parallel_plan()) keep_values(x, columns) else x
}
