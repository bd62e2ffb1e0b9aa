# Numeric matrices from bridged predictors.

# What a learner of `x, y` gets. A factor becomes one indicator column for each
# level after its first. A row with a missing value or an unseen level stays,
# with `NA`.
predictor_matrix <- function(blueprint, predictors) {
  columns <- as.list(predictors)
  names <- as.list(names(columns))
  for (j in cpp_special_columns(columns)) {
    x <- columns[[j]] <- as_indicators(columns[[j]])
    if (is.matrix(x)) {
      names[[j]] <- paste0(names[[j]], colnames(x) %||% seq_len(ncol(x)))
    }
  }
  terms <- blueprint[["terms"]]
  if (!is.null(attr(terms, "factors"))) {
    x <- model_matrix(terms, columns, NULL, nrow(predictors))
    return(x[, attr(x, "assign") > 0, drop = FALSE])
  }
  x <- as.double(unlist(columns, use.names = FALSE))
  dim(x) <- c(nrow(predictors), sum(lengths(names)))
  dimnames(x) <- list(NULL, unlist(names))
  x
}

as_indicators <- function(x) {
  if (!is.factor(x)) {
    return(x + 0)
  }
  kept <- if (nlevels(x) > 1) seq(2, nlevels(x)) else 1
  `colnames<-`(outer(as.integer(x), kept, `==`) + 0, levels(x)[kept])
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
  if (is.name(x)) as.character(x) else deparse1(x, backtick = TRUE)
}
