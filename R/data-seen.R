# `seen` is the record of the rows that made a model. It answers two questions:
# check_new_rows() and check_same_rows(). Both take `judged`, a list of `rows`,
# their `truth` if they have one, and perhaps their `groups`.

# `n` is the least number of rows that could hold all the training rows, and
# `groups` has the `name` of their column of groups and the groups' `hashes`.
new_seen <- function(traces = list(), n = NULL, groups = NULL) {
  traces <- without_nulls(traces)
  structure(list(traces = traces, n = n, groups = groups), class = "seen")
}

# What is left of one set of those rows. That is one of:
#   rows, truth     the set itself. The model reads the columns `inputs`.
#   fingerprint     of the columns `inputs`, or all, and if `has_truth` the
#                   outcomes. `checksums` are those of sets that it may miss.
#   recognises      function(rows, truth): whether they hold the whole set
# `process` brings `judged` into the set's `form`, which is a name for it. The
# `role` is "training", "given" for the user's `data`, "apart" for rows beside
# the training data such as those behind a prior, or "hint" for a set that may
# be incomplete. `made` ends the sentence "It holds rows that".
new_trace <- function(rows = NULL, truth = NULL, inputs = NULL,
                      fingerprint = NULL, has_truth = TRUE, checksums = NULL,
                      recognises = NULL, process = NULL, form = "",
                      role = "training", made = "the model was trained on") {
  as.list(environment())
}

has_rows <- function(trace) NROW(trace$rows) > 0

traces_of <- function(seen, role) {
  Filter(function(trace) trace$role %in% role, seen$traces)
}

# The `process` that applies `step` to the rows, and then `inner`.
by_rows <- function(step, inner = NULL) {
  force(list(step, inner))
  function(judged) {
    rows <- step(judged$rows)
    if (NROW(rows) == nrow(judged$rows)) {
      (inner %||% identity)(list(rows = rows, truth = judged$truth))
    }
  }
}

# The `judged` rows as the trace has them, or NULL if they cannot be so.
trace_view <- function(trace, judged) {
  view <- (trace$process %||% identity)(judged)
  if (is.null(view) || has_rows(trace)) {
    return(view)
  }
  inputs <- trace$inputs
  if (!is.null(inputs)) view$rows <- input_columns(view$rows, inputs)
  is_lost <- !is.null(inputs) &&
    (length(inputs) == 0 || !identical(names(view$rows), inputs))
  if (!trace$has_truth) view$truth <- NULL
  if (!is_lost && trace$has_truth == !is.null(view$truth)) view
}

# A list of the relations that compare_rows() names. It is empty if the rows
# cannot be compared with the trace.
relate_rows <- function(trace, judged) {
  is_empty <- !has_rows(trace) &&
    is.null(trace$fingerprint %||% trace$checksums %||% trace$recognises)
  view <- if (!is_empty) quietly(trace_view(trace, judged))
  if (is.null(view)) {
    return(list())
  }
  if (has_rows(trace)) {
    return(compare_set(trace, view))
  }
  is_known <- isTRUE(quietly(trace$recognises(view$rows, view$truth))) ||
    length(trace$checksums) > 0 &&
      fingerprint_rows(view$rows, view$truth)$checksum %in% trace$checksums
  c(
    if (!is.null(trace$fingerprint)) {
      list(compare_rows(trace$fingerprint, view$rows, view$truth))
    },
    if (is_known) list("shared")
  )
}

# Are these rows new? Refuses them if not, blaming the argument `arg`. Says
# whether they were compared with any training rows (`is_compared`) and with all
# (`is_checked`), and gives an `assumption` if that left a doubt. A group
# for each row, or `counts` of 1, states that equal rows are other cases.
check_new_rows <- function(seen, judged, arg, counts = NULL) {
  check_new_groups(seen, judged, arg)
  relations <- lapply(seen$traces, function(trace) {
    found <- relate_rows(trace, judged)
    if (any(is_seen(found))) {
      stop_seen(c(
        "{.arg {arg}} holds {if ('same' %in% found) 'the very ' else ''}rows
         that {trace$made}.",
        i = "The same rows cannot both make a model, or its prior, and judge it.
             Rows that it has never seen go in {.arg newdata}.",
        i = cross_vote_hint
      ))
    }
    found
  })
  found <- unlist(relations)
  is_stated <- !is.null(judged$groups) && !anyDuplicated(judged$groups) ||
    length(counts) > 0 && isTRUE(all(counts == 1))
  if ("copied" %in% found && !is_stated) stop_copied_rows(arg)
  compared <- seen$traces[lengths(relations) > 0]
  list(
    is_compared = length(compared) > 0,
    is_checked = is_all_compared(seen, Filter(has_rows, compared), judged),
    assumption = if (any(c("copied", "doubtful") %in% found)) {
      "The rows that equal training rows are other cases, and not copies made
       before the split."
    }
  )
}

stop_copied_rows <- function(arg) {
  stop_seen(c(
    "Many rows of {.arg {arg}} equal rows that made the model or its prior,
     which rows like these hardly do by chance.",
    i = oversampling_hint,
    i = "If cases have several rows, hold out whole cases. If each row is a case
         of its own, give {.arg newdata} with `counts` of 1, or where those are
         not taken with `groups` that number its rows."
  ))
}

cross_vote_hint <- "`cross_vote()` uses every row both to train and to certify."

stop_seen <- function(message, .envir = parent.frame()) {
  stop_pacbayes(message, class = "pacbayes_seen_rows", .envir = .envir)
}

# Whether every row that made the model is in the `sets` that `judged` was
# compared with.
is_all_compared <- function(seen, sets, judged) {
  data <- traces_of(seen, "given")
  are_in_data <- function(role) {
    traces <- Filter(\(x) !is.null(x$fingerprint), traces_of(seen, role))
    all(vapply(traces, \(x) length(data) > 0 && holds_trace(data[[1]], x), NA))
  }
  is_whole <- function(set) {
    has_inputs(set, judged) && switch(set$role,
      given = nrow(set$rows) >= sum(seen$n) && are_in_data("training"),
      training = is_repeatable(set$process, judged),
      FALSE
    )
  }
  !is.null(Find(is_whole, sets)) && are_in_data("apart")
}

# Whether the user's `data` has every row of a fingerprint. A checksum settles
# that where it has just so many, and the sample where it has more.
holds_trace <- function(data, trace) {
  known <- trace$fingerprint
  data <- data[c("rows", "truth")]
  labelled <- which(!is.na(data$truth))
  if (anyNA(data$truth)) data <- lapply(data, slice_rows, labelled)
  if (trace$has_truth && is.null(data$truth)) {
    trace$has_truth <- FALSE
    trace$fingerprint$checksum <- c(known$input_checksum, -1)[1]
  }
  view <- quietly(trace_view(trace, data))
  if (NROW(view$rows) <= known$n) {
    return(is_trace_of(trace, view))
  }
  at <- match(hash_rows(view$rows, view$truth), known$hashes)
  all(tabulate(at, length(known$hashes)) >= known$counts)
}

is_trace_of <- function(trace, view) {
  !is.null(view) &&
    same_fingerprint(trace$fingerprint, fingerprint_rows(view$rows, view$truth))
}

# A step such as jitter() gives a training row another hash each time.
is_repeatable <- function(process, judged) {
  some <- list(rows = some_rows(judged$rows, 50))
  is.null(process) || identical(quietly(process(some)), quietly(process(some)))
}

# Are these the very rows, in any order? It is for a model whose first trace is
# a fingerprint of its data. Gives them in that form, or refuses them.
check_same_rows <- function(seen, judged, hint) {
  view <- trace_view(seen$traces[[1]], judged)
  if (!is_trace_of(seen$traces[[1]], view)) stop_other_rows(hint)
  view
}

stop_other_rows <- function(hint) {
  stop_pacbayes(c(
    "{.arg data} must be the rows that the model was trained on, but it holds
     other rows.",
    i = hint, i = "Rows that it has never seen go in {.arg newdata}."
  ), class = "pacbayes_other_rows")
}

# The traces as plain data, with a fingerprint in place of any rows. Those that
# a model holds in its own form stay with the model.
plain_traces <- function(seen) {
  plain <- lapply(seen$traces, function(trace) {
    if (has_rows(trace)) {
      columns <- input_columns(trace$rows, trace$inputs)
      trace[c("inputs", "has_truth", "fingerprint", "role")] <- list(
        as.character(names(columns)), !is.null(trace$truth),
        fingerprint_rows(columns, trace$truth),
        sub("given", "training", trace$role)
      )
    }
    if (!is.null(trace$fingerprint) && !is.null(trace$inputs)) {
      trace[c("inputs", "has_truth", "fingerprint", "form", "role", "made")]
    }
  })
  unique(without_nulls(plain))
}

# Those traces again, each with the `process` that the model's own traces `held`
# have for its form.
restore_traces <- function(plain, held) {
  lapply(plain, function(fields) {
    own <- Find(function(trace) trace$form == fields$form, held)
    if (fields$form == "" || !is.null(own)) {
      do.call(new_trace, c(fields, list(process = own$process)))
    }
  })
}
