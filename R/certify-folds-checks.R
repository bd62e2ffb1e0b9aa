# Whether a learner's models can be judged on their folds.

check_fold_type <- function(adapter, type) {
  check_obstacle(adapter)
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

# A learner that never read its rows may have taken all of them from elsewhere.
check_rows_were_read <- function(is_read) {
  if (!is_read) {
    stop_seen(c(
      "{.arg learner} never read the rows that it was given, so it may have used
       other rows, and the held-out ones among them.",
      i = learner_hint,
      i = "A fixed rule needs no folds:
           `certify(NULL, newdata = , truth = , predictor = )`."
    ))
  }
}

# Refuses a model that knows the held-out rows in `is_apart`.
check_fold_rows <- function(adapter, design, is_apart) {
  for (trace in if (any(is_apart)) adapter$seen$traces) {
    judged <- lapply(design[c("rows", "truth")], slice_rows, is_apart)
    trace <- with_outcomes(trace, trace$truth, design$type)
    relations <- relate_rows(trace, judged)
    # Repeats among its own rows cannot explain these, so many doubts will do.
    doubts <- max(0, unlist(lapply(relations, attr, "count")))
    is_known <- any(is_seen(relations)) || "copied" %in% relations
    if (is_known || doubts > sum(is_apart) / 5) {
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
    i = learner_hint
  ))
}

learner_hint <- "Fit to its argument, as in
  `\\(formula, data) fit(formula, data)`."
