# A route is one argument for why a limit holds. Each has a file, in which it
# adds itself to `routes`.
#
#   about      what the user has, in words for the help's table
#   help       the name of its help page
#   applies    function(adapter, request). No two routes apply at once. It is
#              NULL for the one that takes whatever the others do not.
#   run        function(adapter, request): the result of new_finding()
#   needs      the argument that it cannot do without, or NULL
#   takes      the optional arguments that it takes besides. Every route takes
#              `delta` and `tries`.
#   reasons    by name, why it refuses an argument, or what would do instead
#   targets    the values that `target` may have
#   metrics    "any", or "rates" for error rates on all rows or on one class's
#   verbs      the functions that it serves
#   is_drawn   whether it draws its predictor, and so follows set.seed()
new_route <- function(about, help, applies, run, needs = NULL, takes = NULL,
                      reasons = NULL, targets = "model", metrics = "rates",
                      verbs = "certify", is_drawn = FALSE) {
  takes <- c(needs, takes)
  structure(as.list(environment()), class = "route")
}

# The `applies` of a route for one `kind` of structure, without new rows.
without_newdata <- function(kind) {
  function(adapter, request) {
    has_structure(adapter, kind) && is.null(request$newdata)
  }
}

vote_targets <- c("model", "gibbs", "best")

# What a route found: a list of `limits` from new_limit(), the `predictor` that
# they are about, the `type` of its answers, and how many rows were `dropped`.
# `assumptions` are plain sentences. `is_checked` is from check_new_rows(), and
# `details` are further fields for the certificate. With `is_fitted`, the new
# rows have shaped the predictor. `sampling` is from read_sampling().
new_finding <- function(limits, predictor, type, dropped = 0,
                        assumptions = NULL, is_checked = NULL, posterior = NULL,
                        details = NULL, is_fitted = FALSE, sampling = NULL) {
  as.list(environment())
}

# The help's table of routes.
document_routes <- function() {
  code <- function(x) toString(sprintf("`%s`", x))
  rows <- vapply(as.list(routes, sorted = TRUE), function(make) {
    route <- make()
    cells <- c(
      paste0(route$about, ": [", route$help, "]"), code(route$needs),
      code(setdiff(route$takes, route$needs)), toString(route$targets),
      if ("metric" %in% route$takes) route$metrics else ""
    )
    paste("|", paste(cells, collapse = " | "), "|")
  }, "")
  c(
    "@section What can be certified:",
    "| you have | needs | also takes | `target` | metrics |",
    "|---|---|---|---|---|", rows, "",
    "\"Rates\" are the error, accuracy, sensitivity, specificity and miss rate."
  )
}

# What nearly every certificate assumes. Only summary() prints these.
standing_assumptions <- c(
  rows = "The rows are independent draws from the population that new cases
    will come from.",
  unseen = "None of these rows had any part in making the model.",
  rowwise = "Each row is predicted without regard to the other rows.",
  tries = "No other model or setting was tried on these rows."
)

newdata_hint <- function(verb) {
  paste0("For rows it has never seen: `", verb, "(fit, newdata = test)`.")
}
