# A seed for the core's random numbers, drawn from R's own so that set.seed()
# governs both. It is a whole double below 2^52.
draw_seed <- function() sum(floor(stats::runif(2) * 2^26) * c(2^26, 1))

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

# For work that has no `threads` argument of its own.
default_threads <- function() {
  check_count(
    getOption("pacbayes.threads", 2),
    max = limits$threads, arg = "options(pacbayes.threads)"
  )
}

# At most `most` evenly spaced numbers from 1 to `n`.
spaced_rows <- function(n, most) round(seq(1, n, length.out = min(n, most)))

# Calls `visit(i)` for `i` in `1:count`, with a progress bar called `name`, for
# work on a table of `cells` cells in all. R lets garbage grow in proportion to
# the memory in use, which beside a large forest would undo the gain of working
# in pieces, so it is collected as the work goes. That frees only recent
# objects, so `visit` should update a running total in place.
each_piece <- function(count, cells, name, visit) {
  progress <- progress_reporter(name)
  stride <- if (cells > 2^20) ceiling(count / 64) else Inf
  for (i in seq_len(count)) {
    visit(i)
    if (i %% stride == 0) {
      gc(full = FALSE)
      progress(i / count)
    }
  }
}

# Evaluates `expr` with random numbers of the package's own, and leaves the
# user's as they were. So no seed can be tried until a limit pleases. For a
# model that predicts at random, `seed` is a hash of the sample: with a
# constant, its noise would be the same in every sample, which is a bias.
with_own_stream <- function(expr, seed = 1868920413) {
  withr::with_seed(
    seed %% 2^31, expr, "Mersenne-Twister", "Inversion", "Rejection"
  )
}
