# Numeric matrices from bridged predictors.

# What a learner of `x, y` gets. A factor becomes one indicator column for each
# level after its first. A row with a missing value or an unseen level stays,
# with `NA`.
predictor_matrix <- function(blueprint, predictors) {
  columns <- lapply(predictors, function(x) {
    if (!is.factor(x)) {
      return(x + 0)
    }
    kept <- if (nlevels(x) > 1) seq(2, nlevels(x)) else 1
    indicators <- outer(as.integer(x), kept, `==`) + 0
    `colnames<-`(indicators, levels(x)[kept])
  })
  if (!is.null(blueprint[["terms"]])) {
    terms <- whole_terms(blueprint$terms)
    x <- model_matrix(terms, columns, NULL, nrow(predictors))
    return(x[, attr(x, "assign") > 0, drop = FALSE])
  }
  names <- Map(function(x, name) {
    paste0(name, if (is.matrix(x)) colnames(x) %||% seq_len(ncol(x)))
  }, columns, names(columns))
  matrix(
    unlist(columns, use.names = FALSE), nrow(predictors),
    dimnames = list(NULL, unlist(names, use.names = FALSE))
  )
}

model_matrix <- function(terms, predictors, contrasts,
                         rows = nrow(predictors)) {
  with_context(
    {
      # model.matrix() looks for the offsets' columns, but does not read them.
      variables <- term_variables(terms)
      frame <- vector("list", length(variables))
      is_offset <- seq_along(frame) %in% attr(terms, "offset")
      frame[is_offset] <- list(numeric(rows))
      frame[!is_offset] <- predictors
      names(frame) <- vapply(variables, variable_name, "")
      frame <- structure(new_data_frame(frame, rows), terms = terms)
      stats::model.matrix(terms, frame, contrasts)
    },
    "The design matrix could not be built."
  )
}

# The name that model.frame() gives a variable.
variable_name <- function(x) {
  paste(deparse(x, 500L, backtick = !is.symbol(x)), collapse = " ")
}
