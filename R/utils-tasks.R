# Tasks that may run in other processes, with the same results.

# Calls `task(i)` for `i` in `1:count` and returns a list. Each task has a seed
# of its own, so the results are the same under any future::plan(), or none.
# `globals` is a named list of what tasks need from the global environment.
map_tasks <- function(count, task, name, globals = list(), packages = NULL) {
  seeds <- sample.int(.Machine$integer.max, count)
  run <- seeded_task(task, seeds)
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

# The global variables and attached packages that the functions and formulas in
# `values` need in another process.
task_needs <- function(values) {
  if (!has_parallel_plan()) {
    return(list(globals = list()))
  }
  # Dispatch finds a user's own methods without naming them.
  pattern <- "^(predict|model_adapter)[.]"
  methods <- mget(ls(globalenv(), pattern = pattern), globalenv())
  found <- lapply(code_within(c(values, methods)), function(code) {
    expr <- if (is.function(code)) code else as.call(as.list(code))
    future::getGlobalsAndPackages(
      expr, environment(code) %||% globalenv(),
      globals = TRUE, maxSize = Inf
    )
  })
  globals <- c(methods, unlist(
    lapply(found, function(needs) unclass(needs$globals)[names(needs$globals)]),
    recursive = FALSE
  ))
  names <- intersect(names(globals), names(globalenv()))
  list(
    globals = mget(as.character(names), globalenv()),
    packages = unique(unlist(lapply(found, `[[`, "packages")))
  )
}

# The formulas, and the functions from outside packages, in a nested list.
code_within <- function(x) {
  if (is.list(x) && !is.data.frame(x)) {
    return(unlist(lapply(unname(unclass(x)), code_within), recursive = FALSE))
  }
  is_own <- rlang::is_closure(x) && !isNamespace(environment(x))
  if (is_own || inherits(x, "formula")) list(x) else list()
}
