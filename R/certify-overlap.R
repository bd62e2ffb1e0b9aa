# The one check that new rows had no part in making a model.

# Refuses `judged` rows that the model was trained on. Gives whether they were
# compared with all of its training rows (`is_checked`), and an `assumption` if
# the comparison left a doubt. Unlabelled rows have no `truth`.
check_overlap <- function(adapter, judged, request) {
  check_new_groups(adapter, judged, request)
  found <- find_overlap(adapter, judged, request)
  for (relation in found$relations) refuse_seen_rows(relation, request)
  for (relation in found$relations) warn_if_doubtful(relation)
  if ("doubtful" %in% found$relations) {
    found$assumption <- "The rows that equal training rows are other cases, and
      not copies made before the split."
  }
  found
}

# The `relations` of the `judged` rows to all that is known of the training
# rows, and whether that `is_checked` in full.
find_overlap <- function(adapter, judged, request) {
  withr::local_preserve_seed()
  sets <- training_sets(adapter, request)
  exact <- lapply(sets, compare_set, judged)
  is_whole <- vapply(sets, `[[`, TRUE, "is_whole")
  found <- list(
    relations = c(
      unlist(exact, recursive = FALSE),
      lapply(adapter$records, compare_with_record, adapter, judged),
      if (!is.null(adapter$compare) && !is.null(judged$truth)) {
        list(adapter$compare(judged$rows, judged$truth, request$call))
      },
      if (isTRUE(quietly(is_forest_training_set(adapter, judged)))) "shared"
    ),
    is_checked = any(is_whole & lengths(exact) > 0)
  )
  if (!is.null(adapter$engine)) {
    if (!is.null(adapter$prepare)) {
      judged$rows <- quietly(prepare_rows(adapter, judged$rows, NULL))
    }
    request[c("data", "newdata", "truth")] <- list(NULL, judged$rows, NULL)
    inner <- if (!is.null(judged$rows)) {
      find_overlap(adapter$engine, judged, request)
    }
    found$relations <- c(found$relations, inner$relations)
    found$is_checked <- found$is_checked ||
      isTRUE(inner$is_checked) && is.null(adapter$processed)
  }
  found
}

# Each set of training rows in hand (see data-sets.R), with whether it
# `is_whole`: whether any training row would be found in it.
training_sets <- function(adapter, request) {
  column <- if (rlang::is_string(request$truth)) request$truth
  is_response <- is.null(request$truth)
  raw_set <- function(rows, is_whole) {
    truth <- quietly(read_truth(
      column, if (is_response) adapter$response, rows, adapter$home,
      request$type, "data", NULL
    ))
    read <- intersect(adapter$inputs, colnames(request$newdata))
    has_inputs <- read %in% (colnames(rows) %||% read)
    if (length(read) == 0 || any(has_inputs)) {
      list(
        rows = rows, truth = truth, inputs = adapter$inputs,
        is_whole = is_whole && all(has_inputs)
      )
    }
  }
  # A recipe may give the engine more rows than it got.
  is_whole <- !isTRUE(adapter$is_partial)
  least <- sum(if (is_whole) adapter$n, adapter$n_earlier)
  is_whole <- is_whole && sum(adapter$n_earlier) == 0
  sets <- list(
    if (NROW(request$data) > 0) {
      raw_set(request$data, nrow(request$data) >= least)
    },
    if (NROW(adapter$training_rows) > 0) {
      raw_set(adapter$training_rows, is_whole)
    } else if (NROW(adapter$processed$rows) > 0) {
      list(
        rows = adapter$processed$rows, process = adapter$process,
        truth = if (is_response) adapter$processed$truth,
        is_whole = is_whole && is_repeatable(adapter$process, request$newdata)
      )
    }
  )
  Filter(Negate(is.null), sets)
}

# A step such as jitter() gives a training row another hash each time.
is_repeatable <- function(process, rows) {
  run <- function() {
    quietly(process(slice_rows(rows, spaced_rows(nrow(rows), 50))))
  }
  is.null(rows) || identical(run(), run())
}

# A fingerprint that stands in for a set once its rows are gone.
new_record <- function(set) {
  columns <- input_columns(set$rows, set$inputs)
  list(
    columns = names(columns), is_processed = !is.null(set$process),
    has_truth = !is.null(set$truth),
    fingerprint = fingerprint_rows(columns, set$truth)
  )
}

compare_with_record <- function(record, adapter, judged) {
  rows <- judged$rows
  if (record$is_processed) rows <- quietly(adapter$process(rows))
  columns <- if (NROW(rows) == nrow(judged$rows)) {
    input_columns(rows, record$columns)
  }
  if (length(columns) == 0 || !identical(names(columns), record$columns)) {
    return("unrelated")
  }
  compare_rows(record$fingerprint, columns, if (record$has_truth) judged$truth)
}

# The argument that holds the rows which must be new.
new_rows_arg <- function(request) {
  if (is.null(request$unlabelled)) "newdata" else "unlabelled"
}

# Refuses new rows that compare_rows() found to be "same" or "shared".
refuse_seen_rows <- function(relation, request) {
  if (!is_seen(relation)) {
    return(invisible())
  }
  stop_pacbayes(
    c(
      "{.arg {new_rows_arg(request)}} holds {if (relation == 'same')
       'the very ' else ''}rows that the model was trained on.",
      i = "{.arg {new_rows_arg(request)}} is for rows never seen, {.arg data}
           for training rows.",
      i = "`cross_vote()` uses every row both to train and to certify."
    ),
    class = "pacbayes_seen_rows", call = request$call
  )
}
