# A second model on the same new rows, for a paired comparison.

# As score_model(), for the request's baseline. `model` is that of the model.
score_baseline <- function(judged, request, model) {
  score <- function() {
    adapter <- baseline_adapter(request, judged$truth)
    if (request$type == "numeric") {
      adapter <- on_scale(adapter, request$scale, request$truth)
    }
    is_table <- has_structure(adapter, "table")
    # A table is asked about its own rows, which are the model's cases.
    asked <- request
    if (is_table) {
      asked$newdata <- check_paired_table(adapter, request)
      judged$rows <- slice_rows(asked$newdata, judged$kept %||% TRUE)
    }
    for (metric in request$metrics) check_type(adapter, metric)
    # Both are judged against one truth, so its own response must be the same.
    # That holds of a transformed one even where the user gives the `truth`.
    is_scaled <- !is.null(adapter$scale %||% request$adapter$scale)
    reading <- if (is_scaled) replace(asked, "truth", list(NULL)) else asked
    own <- quietly(request_truth(adapter, reading, "newdata"))
    values <- own$values[judged$kept %||% TRUE]
    known <- replace(judged$truth, !(judged$is_labelled %||% TRUE), NA)
    if (!is.null(own)) check_same_values(values, known, own$name)
    scored <- score_model(adapter, NULL, judged, asked)
    gaps <- max(vapply(scored$answers, count_baseline_gaps, 0))
    remarks <- lapply(scored$answers, function(x) {
      unknown_assumption(x$unknown, judged)
    })
    further <- setdiff(scored$assumptions, c(model$assumptions, remarks))
    # An outcome counts for the baseline where it counts against the model.
    scored$answers <- Map(function(own, other) {
      replace(own, c("unknown", "is_baseline"), list(other$unknown, TRUE))
    }, scored$answers, model$answers)
    replace(scored, "assumptions", list(c(
      sprintf("For the baseline: %s", further),
      if (gaps > 0) {
        say("Where the baseline predicts NA ({count_of(gaps, 'row')}), that
             counts against each limit.")
      },
      if (is_table) "The baseline's rows are the model's cases, in one order."
    )))
  }
  withCallingHandlers(score(), pacbayes_error = function(error) {
    stop_pacbayes(
      "{.arg baseline} cannot be judged on these rows.",
      parent = error, class = grep("^pacbayes_", class(error), value = TRUE)
    )
  })
}

# A table is read by the request's `estimate`, unless it lacks those columns and
# has its own.
baseline_adapter <- function(request, truth) {
  adapter <- read_adapter(request$baseline)
  if (!is_plain_table(request$baseline)) {
    return(adapter)
  }
  is_own <- has_structure(adapter, "table") &&
    !all(request$estimate %in% names(request$baseline))
  with_estimate(adapter, if (!is_own) request$estimate, truth, request$metrics)
}

count_baseline_gaps <- function(answers) {
  is_gap <- is_unanswered(answers$predicted)
  if (all(is_gap)) stop_pacbayes("It predicts only `NA`.")
  sum(is_gap)
}

# A table's rows are paired with the new rows by their position, so whatever
# else the two have in common must agree.
check_paired_table <- function(adapter, request) {
  table <- adapter$newdata
  if (nrow(table) != nrow(request$newdata)) {
    stop_pacbayes(
      "It must have a prediction for each of the {nrow(request$newdata)}
       row{?s}, not for {nrow(table)}."
    )
  }
  shared <- intersect(names(table), colnames(request$newdata))
  shared <- intersect(shared, c(adapter$inputs, ".row"))
  own <- hashable_columns(table, shared)
  new <- hashable_columns(request$newdata, shared)
  for (name in intersect(names(own), names(new))) {
    # A column of one value may name the model, and shows no order.
    if (NROW(unique(own[[name]])) > 1) {
      check_same_values(own[[name]], new[[name]], name)
    }
  }
  table
}

# Numbers may have been saved with fewer digits.
check_same_values <- function(own, new, name) {
  codes <- function(x) label_codes(label_text(x))
  is_same <- if (is.numeric(own) && is.numeric(new)) {
    isTRUE(all.equal(as.double(own), as.double(new), tolerance = 1e-6))
  } else {
    identical(codes(own), codes(new))
  }
  if (!is_same) {
    stop_pacbayes(c(
      "Its values of {.val {name}} differ from the model's.",
      i = "Compare models of one response, on the same rows in one order."
    ))
  }
}
