# Whether a learner's models can be judged on their folds.

check_fold_type <- function(adapter, type) {
  has_type <- type %in% (adapter$types %||% type)
  if (!has_type && type == "class") {
    stop_pacbayes(c(
      "{.arg learner} must fit a classifier, but its model predicts numbers.",
      i = "{squish(adapter$hint %||% 'Give it a factor, or a `predictor`.')}"
    ), class = "pacbayes_predicts_numbers")
  } else if (!has_type) {
    stop_pacbayes("The response is continuous, but {.arg learner} classifies.")
  }
}

# Refuses a model whose learner never read the rows that it was given. A model
# of an unknown kind may be a fixed rule that needs none, so it gets a warning.
check_rows_were_read <- function(adapter, is_read) {
  if (is_read) {
    return(invisible())
  }
  is_fitted <- !is.null(adapter$types %||% adapter$n %||% adapter$training_rows)
  if (is_fitted) stop_ignored_data()
  warn_pacbayes(c(
    "{.arg learner} never read the rows that it was given.",
    i = "If it fitted its model to all the rows, the certificate does not hold."
  ), class = "pacbayes_ignored_data")
}

# Refuses a model that knows the held-out rows in `is_apart`.
check_fold_rows <- function(adapter, design, is_apart) {
  judged <- list(
    rows = slice_rows(design$rows, is_apart), truth = design$truth[is_apart]
  )
  for (trace in if (any(is_apart)) adapter$seen$traces) {
    trace["truth"] <- list(quietly(read_outcome(trace$truth, design$type, "y")))
    relations <- relate_rows(trace, judged)
    # Repeats among its own rows cannot explain these, so many doubts will do.
    doubts <- max(0, unlist(lapply(relations, attr, "count")))
    if (any(is_seen(relations)) || doubts > sum(is_apart) / 5) {
      stop_ignored_data(trace$made)
    }
  }
}

# A learner may resample its rows, but hardly to one of the `totals` of the
# whole data in every fold.
check_fold_sizes <- function(fits, fold, totals) {
  sizes <- unique(unlist(lapply(fits, `[[`, "n")))
  given <- length(fold) - min(tabulate(fold))
  if (length(sizes) == 1 && sizes > given && sizes %in% totals) {
    stop_ignored_data()
  }
}

stop_ignored_data <- function(made = "the model was trained on") {
  stop_seen(c(
    "{.arg learner} used other rows than it was given, so the held-out rows may
     be among those that {made}.",
    i = "Fit to its argument, as in `\\(formula, data) fit(formula, data)`."
  ))
}
