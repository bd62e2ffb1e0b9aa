# Predictor columns, for the bridge. Their specification is a list of parallel
# vectors: `name`, `kind` ("numeric", "logical", "factor", "ordered" or
# "character", as the user gave it), `width` (above 1 for a matrix) and `levels`
# (a list: every declared level of a factor, used or not, or else NULL).

learn_columns <- function(predictors, call) {
  if (is.matrix(predictors)) {
    width <- ncol(predictors)
    columns <- list(
      name = colnames(predictors) %||% sprintf("x%d", seq_len(width)),
      kind = rep("numeric", width), width = rep(1L, width),
      levels = vector("list", width)
    )
    check_finite(predictors, columns$name, call)
    return(list(predictors = predictors, columns = columns))
  }
  values <- as.list(predictors)
  kind <- vapply(values, column_kind, "", USE.NAMES = FALSE)
  for (j in seq_along(values)) {
    values[[j]] <- learn_column(values[[j]], kind[j], names(values)[j], call)
  }
  list(
    predictors = plain_frame(values, nrow(predictors)),
    columns = list(
      name = names(values), kind = kind,
      width = vapply(values, NCOL, 1L, USE.NAMES = FALSE),
      levels = unname(lapply(values, levels))
    )
  )
}

column_kind <- function(x) {
  if (is.factor(x)) {
    return(if (is.ordered(x)) "ordered" else "factor")
  }
  if (inherits(x, "POSIXlt")) {
    return("numeric")
  }
  switch(typeof(x),
    double = ,
    integer = "numeric",
    logical = if (is.matrix(x)) "numeric" else "logical",
    character = if (is.matrix(x)) "unusable" else "character",
    "unusable"
  )
}

learn_column <- function(x, kind, name, call) {
  if (kind == "unusable") {
    stop_pacbayes(
      "Column {.val {name}} must hold numbers, dates or labels, not
       {describe(x)}.",
      call = call
    )
  }
  if (kind == "numeric") {
    return(numeric_column(x, name, call))
  }
  if (kind == "logical") {
    return(as.logical(x))
  }
  if (kind == "character") x <- factor(as.vector(x))
  warn_numbers_as_text(x, name, is_factor = kind != "character")
  warn_similar_labels(levels(x), name)
  x
}

# Dates count in days, and times and durations in seconds.
numeric_column <- function(x, name, call) {
  if (inherits(x, "difftime")) {
    x <- as.double(x, units = "secs")
  } else if (is.object(x) && !is.matrix(x)) {
    x <- as.double(x)
  }
  check_finite(x, name, call)
  x
}

check_finite <- function(x, names, call) {
  column <- cpp_infinite_column(x)
  if (column > 0) {
    stop_pacbayes(
      c(
        "Column {.val {names[min(column, length(names))]}} holds `Inf` or
         `-Inf`.",
        i = "Replace infinite values with a number or with `NA`."
      ),
      call = call
    )
  }
}

is_column_spec <- function(x) {
  is.list(x) && all(
    is.character(x[["name"]]), is.character(x[["kind"]]),
    is.integer(x[["width"]]), is.list(x[["levels"]]),
    lengths(x) == length(x[["name"]])
  ) && !anyNA(x[["kind"]]) && !anyNA(x[["width"]])
}

replay_columns <- function(data, columns, arg, call) {
  if (is.matrix(data)) {
    if (all(columns$kind == "numeric")) {
      check_finite(data, columns$name, call)
      return(list(predictors = data, unseen = character()))
    }
    data <- as.data.frame(data)
  }
  values <- stats::setNames(as.list(data), columns$name)
  unseen <- character()
  for (j in seq_along(values)) {
    before <- values[[j]]
    values[[j]] <- replay_column(before, lapply(columns, `[[`, j), arg, call)
    if (anyNA(values[[j]]) && any(is.na(values[[j]]) & !is.na(before))) {
      unseen <- c(unseen, columns$name[j])
    }
  }
  list(predictors = plain_frame(values, nrow(data)), unseen = unseen)
}

replay_column <- function(x, column, arg, call) {
  kind <- column_kind(x)
  is_label <- !column$kind %in% c("numeric", "logical")
  if (kind == "unusable" || NCOL(x) != column$width) {
    stop_column_kind(x, column, arg, call)
  }
  if (is_label) {
    return(structure(
      match_labels(x, column$levels),
      levels = column$levels,
      class = c(if (column$kind == "ordered") "ordered", "factor")
    ))
  }
  if (column$kind == "logical") {
    flags <- as.logical(x)
    is_flag <- if (kind == "numeric") x %in% 0:1 else !is.na(flags)
    if (!all(is_flag | is.na(x))) stop_column_kind(x, column, arg, call)
    return(flags)
  }
  if (kind == "numeric") {
    return(numeric_column(x, column$name, call))
  }
  if (!all(is.na(x))) stop_column_kind(x, column, arg, call)
  rep(NA_real_, length(x))
}

stop_column_kind <- function(x, column, arg, call) {
  stop_pacbayes(
    c(
      "Column {.val {column$name}} of {.arg {arg}} must be {column$kind}, as it
       was in training, not {describe(x)}.",
      i = if (is.character(x) || is.factor(x)) reading_hint
    ),
    call = call
  )
}
