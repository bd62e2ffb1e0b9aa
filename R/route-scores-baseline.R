# A second model on the same new rows, for a paired comparison.

# As score_model(), for the request's baseline. `model` is that of the model.
score_baseline <- function(judged, request, model) {
  score <- function() {
    adapter <- read_adapter(request$baseline)
    if (request$type == "numeric") {
      adapter <- on_scale(adapter, request$scale, request$truth)
    }
    is_table <- has_structure(adapter, "table")
    # A table is asked about its own rows, which are the model's cases.
    asked <- request
    if (is_table) {
      asked$newdata <- check_paired_table(adapter$newdata, request)
      judged$rows <- slice_rows(asked$newdata, judged$kept %||% TRUE)
    }
    for (metric in request$metrics) check_type(adapter, metric)
    # Both are judged against one truth, so its own response must be the same.
    # That holds of a transformed one even where the user gives the `truth`.
    is_scaled <- !is.null(adapter$scale %||% request$adapter$scale)
    reading <- if (is_scaled) replace(asked, "truth", list(NULL)) else asked
    own <- quietly(request_truth(adapter, reading, "newdata"))
    values <- own$values[judged$kept %||% TRUE]
    if (!is.null(own)) check_same_values(values, judged$truth, own$name)
    scored <- score_model(adapter, NULL, judged, asked)
    further <- setdiff(scored$assumptions, model$assumptions)
    replace(scored, "assumptions", list(c(
      sprintf("For the baseline: %s", further),
      if (anyNA(scored$answers[[1]]$predicted)) {
        "It is fair to count the baseline's NA predictions against it."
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

# A table's rows are paired with the new rows by their position, so whatever
# else the two have in common must agree.
check_paired_table <- function(table, request) {
  if (nrow(table) != nrow(request$newdata)) {
    stop_pacbayes(
      "It must have a prediction for each of the {nrow(request$newdata)}
       row{?s}, not for {nrow(table)}."
    )
  }
  shared <- intersect(names(table), colnames(request$newdata))
  shared <- shared[!startsWith(shared, ".") | shared == ".row"]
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
  codes <- function(x) {
    sub("^TRUE$", "1", sub("^FALSE$", "0", printable(label_text(x))))
  }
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

# The worst loss is the cautious choice for the model's `NA` predictions, but
# for the baseline's it flatters the model. Gives the clause that says so.
baseline_gaps <- function(run, metric) {
  count <- sum(run$unanswered)
  if (count == 0) {
    return(NULL)
  }
  if (all(run$unanswered)) stop_pacbayes("{.arg baseline} predicts only `NA`.")
  warn_pacbayes(
    "{.arg baseline} has no prediction for {count} row{?s}. That counts against
     it, and so in favour of the model."
  )
  say(", counting the baseline's NA predictions
       {metric_entry(metric)$unanswered}")
}
