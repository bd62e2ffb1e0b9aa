# The predictor of a Gibbs posterior: the user's function, at fixed parameters
# or at parameters drawn anew for each row.
#
#   parameters  a matrix with one vector per row, or the positions of hypotheses
#   weights     the chance of each, or NULL if there is just one
#   predictor   the user's function(parameters, newdata), or NULL

parameter_predictor <- function(parameters, weights, predictor) {
  new_predictor(
    "parameters",
    parameters = parameters, weights = weights,
    predictor = keep_values(predictor)
  )
}

# The `i`-th of the `parameters`, with its names.
one_of <- function(parameters, i) {
  if (!is.matrix(parameters)) {
    return(parameters[i])
  }
  stats::setNames(parameters[i, ], colnames(parameters))
}

#' @export
run_predictor.pacbayes_run_parameters <- function(predictor, newdata) { # nolint
  own <- predictor[["predictor"]]
  if (is.null(own)) {
    stop_pacbayes(c(
      "This certificate does not know how its parameters predict.",
      i = "Use its `$parameters` yourself, or give `certify()` a
           `predictor = function(parameters, newdata)`."
    ))
  }
  rows <- check_rows(newdata, "newdata")
  ask <- function(i, rows) {
    ask_parameters(own, one_of(predictor$parameters, i), rows)
  }
  weights <- predictor[["weights"]]
  if (is.null(weights) || nrow(rows) == 0) {
    return(ask(1, rows))
  }
  groups <- vctrs::vec_group_loc(draw_by_weight(weights, nrow(rows)))
  answers <- Map(ask, groups$key, lapply(groups$loc, slice_rows, rows = rows))
  joined <- with_context(
    vctrs::vec_c(!!!answers), "`predictor` must always give one type."
  )
  if (is.matrix(joined)) {
    if (length(unique(lapply(answers, colnames))) > 1) {
      stop_pacbayes("{.arg predictor} must always give the same columns.")
    }
    colnames(joined) <- colnames(answers[[1]])
  }
  vctrs::vec_slice(joined, order(unlist(groups$loc)))
}

draw_by_weight <- function(weights, count) {
  sample.int(length(weights), count, replace = TRUE, prob = weights)
}

# A vector with a value for each of the `rows`, or a matrix with a row for each.
ask_parameters <- function(own, parameters, rows) {
  values <- with_context(own(parameters, rows), "`predictor` failed.")
  values <- as_column(values)
  if (is.data.frame(values)) values <- as.matrix(values)
  if (is.null(values) || !is.atomic(values) || NROW(values) != nrow(rows)) {
    stop_pacbayes(
      "{.arg predictor} must give one prediction for each of the {nrow(rows)}
       row{?s} that it gets, not {describe(values)}."
    )
  }
  values
}
