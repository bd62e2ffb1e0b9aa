#' @rdname cross_vote
#' @export
predict.pacbayes_cross_vote <- function(object, newdata, ...) {
  check_dots(...)
  object <- upgrade(object, "cross_vote")
  check_given(newdata)
  run_predictor(folds_predictor(object), newdata)
}

#' @rdname cross_vote
#' @export
print.pacbayes_cross_vote <- function(x, ...) {
  x <- upgrade(x, "cross_vote")
  tally <- new_tally(x$votes)
  writeLines(c(
    paste0(
      if (is_regression(x)) "Median of " else "Majority vote of ",
      length(x$models), " <", class(x$models[[1]])[1],
      "> models, each fitted without one fold"
    ),
    paste0(
      "Data: ", count_of(x$votes$n, "row"),
      if (tally$unit == "group") paste(" in", count_of(tally$units, "group"))
    ),
    if (is_regression(x)) {
      paste("Cross-validation mean absolute error:", signif(x$error, 3))
    } else {
      paste0("Cross-validation error: ", signif(100 * x$error, 3), "%")
    },
    paste(
      "certify() bounds",
      if (is_regression(x)) "its miss rate." else "this vote's error.",
      if (is.null(x[["refit_predictor"]])) {
        "A refit on all rows is not covered."
      } else {
        "For the refit on all rows, use `target = \"refit\"`."
      }
    )
  ))
  invisible(x)
}

#' @rdname cross_vote
#' @export
tidy.pacbayes_cross_vote <- function(x, ...) {
  check_dots(...)
  x <- upgrade(x, "cross_vote")
  tally <- new_tally(x$votes)
  risk <- if (is_regression(x)) {
    fold_errors(x$residuals, x$fold, x$votes$groups)
  } else {
    tally$risks
  }
  data.frame(fold = seq_along(x$models), n = tally$counts, risk = risk)
}
