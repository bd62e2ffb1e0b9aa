# The scores of a design `x`, and a linear model whose coefficients are drawn
# anew for each row.

linear_scores <- function(x, coefficients) {
  design_scores(list(x), nrow(x), coefficients)
}

# The standard deviation of each row's score under the `gaussian`.
linear_sd <- function(x, gaussian) {
  with_core(cpp_predictor_sd(
    list(x), nrow(x), gaussian$precision_root, default_threads()
  ))
}

# The model of the predictor `fixed` supplies the design.
drawn_predictor <- function(fixed, posterior) {
  new_predictor(
    "drawn",
    model = fixed$model, posterior = posterior, levels = fixed$levels,
    is_ordered = fixed$is_ordered
  )
}

#' @export
run_predictor.pacbayes_run_drawn <- function(predictor, newdata) { # nolint
  rows <- check_rows(newdata, "newdata")
  linear <- held_adapter(predictor)$structure
  if (is.null(linear$link)) stop_damaged("predictor")
  scores <- numeric()
  if (nrow(rows) > 0) {
    x <- linear$design(rows, "newdata")$x
    scores <- linear_scores(x, predictor$posterior$mean) +
      linear_sd(x, predictor$posterior) * stats::rnorm(nrow(x))
    scores[is.na(scores)] <- NA
  }
  if (score_type(linear) == "numeric") {
    return(if (linear$link == "log") exp(scores) else scores)
  }
  levels <- predictor$levels
  label_factor(levels[1 + (scores > 0)], levels, predictor$is_ordered)
}
