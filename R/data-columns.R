# Predictor columns, for the bridge. Their specification is a list of parallel
# vectors: `name`, `kind` ("numeric", "logical", "factor", "ordered" or
# "character", as the user gave it), `width` (above 1 for a matrix), `unit` (see
# time_unit()) and `levels` (a list: every declared level of a factor, used or
# not, or else NULL).

learn_columns <- function(predictors) {
  size <- ncol(predictors)
  name <- column_names(colnames(predictors), size)
  kind <- rep("numeric", size)
  width <- rep(1L, size)
  unit <- character(size)
  levels <- vector("list", size)
  if (is.matrix(predictors)) {
    check_finite(predictors, name)
  } else {
    values <- stats::setNames(as.list(predictors), name)
    at <- cpp_special_columns(values, with_infinite = TRUE)
    kind[at] <- vapply(values[at], column_kind, "")
    unit[at] <- vapply(values[at], time_unit, "")
    values[at] <- Map(learn_column, values[at], kind[at], name[at])
    width[at] <- vapply(values[at], NCOL, 1L)
    is_label <- kind %in% label_kinds
    levels[is_label] <- lapply(values[is_label], base::levels)
    if (any(is_label)) {
      warn_misread(values[is_label], kind[is_label] == "character")
    }
    predictors <- new_data_frame(values, nrow(predictors))
  }
  list(predictors = predictors, columns = list(
    name = name, kind = kind, width = width, unit = unit, levels = levels
  ))
}

label_kinds <- c("factor", "ordered", "character")

has_names <- function(names) !is.null(names) && !any(names %in% c("", NA))

# The names given, with x1, x2 and so on by position for any that are not.
column_names <- function(names, width) {
  if (has_names(names)) {
    return(names)
  }
  made <- sprintf("x%d", seq_len(width))
  is_given <- !names %in% c("", NA)
  make.unique(replace(made, which(is_given), as.character(names[is_given])))
}

# What a column of times counts once it is numbers, or "" for any other column.
time_unit <- function(x) {
  if (inherits(x, "difftime")) {
    return(units(x))
  }
  units <- c(Date = "dates", POSIXt = "date-times")
  c(units[names(units) %in% class(x)], "")[[1]]
}

duration_units <- c("secs", "mins", "hours", "days", "weeks")

# A column with a class of its own as plain numbers or strings. Only its own
# methods know what it holds: SPSS declares codes to be missing, and 64-bit
# integers are stored in the bits of doubles.
plain_column <- function(x) {
  if (!is.object(x) || is.factor(x) || is.matrix(x)) {
    return(x)
  }
  # After readRDS(), nothing else has loaded the methods.
  homes <- c(integer64 = "bit64", haven_labelled = "haven")
  for (home in homes[names(homes) %in% class(x)]) loadNamespace(home)
  convert <- switch(typeof(x),
    character = as.character, logical = as.logical, as.double
  )
  replace(convert(x), is.na(x), NA)
}

column_kind <- function(x) {
  if (is.factor(x)) {
    return(factor_kind(x))
  }
  if (inherits(x, "POSIXlt")) {
    return("numeric")
  }
  if (length(dim(x)) > 2) {
    return("unusable")
  }
  switch(typeof(x),
    double = ,
    integer = "numeric",
    logical = if (is.matrix(x)) "numeric" else "logical",
    character = if (is.matrix(x)) "unusable" else "character",
    "unusable"
  )
}

factor_kind <- function(x) {
  codes <- unclass(x)
  is_sound <- is.character(levels(x)) && min(codes, 1L, na.rm = TRUE) >= 1 &&
    max(codes, 0L, na.rm = TRUE) <= nlevels(x)
  if (!is_sound) "unusable" else if (is.ordered(x)) "ordered" else "factor"
}

# Dates count in days, times in seconds, and durations in their own unit.
learn_column <- function(x, kind, name) {
  switch(kind,
    numeric = check_finite(plain_column(x), name),
    logical = as.logical(x),
    character = as_labels(x, name),
    unusable = stop_pacbayes(
      "Column {.val {name}} must hold numbers, dates or labels, not
       {describe(x)}."
    ),
    x
  )
}

check_finite <- function(x, names) {
  column <- cpp_infinite_column(x)
  if (column > 0) {
    stop_pacbayes(c(
      "Column {.val {names[min(column, length(names))]}} holds `Inf` or
       `-Inf`.",
      i = "Replace infinite values with a number or with `NA`."
    ))
  }
  x
}

replay_columns <- function(data, columns, arg) {
  is_number <- columns$kind == "numeric" & columns$width == 1
  if (is.matrix(data)) {
    if (all(is_number)) {
      check_finite(data, columns$name)
      return(list(predictors = data, unseen = character()))
    }
    data <- as.data.frame(data)
  }
  values <- stats::setNames(as.list(data), columns$name)
  unseen <- character()
  special <- cpp_special_columns(values, with_infinite = TRUE)
  for (j in sort(union(which(!is_number), special))) {
    before <- values[[j]]
    after <- replay_column(before, lapply(columns, `[[`, j), arg)
    values[[j]] <- after
    is_lost <- if (is.factor(after) && has_missing(after)) {
      is.na(after) & !is.na(before)
    }
    if (any(is_lost)) {
      unseen <- c(unseen, columns$name[j])
      labels <- as.character(unique(before[is_lost]))
      warn_respelled(labels, levels(after), columns$name[j])
    }
  }
  list(predictors = new_data_frame(values, nrow(data)), unseen = unseen)
}

# As anyNA(), which for a factor first builds all of is.na().
has_missing <- function(x) anyNA(unclass(x))

replay_column <- function(x, column, arg) {
  kind <- column_kind(x)
  if (kind == "unusable" || NCOL(x) != column$width) {
    stop_column_kind(x, column, arg)
  }
  if (column$kind %in% label_kinds) {
    return(structure(
      match_labels(plain_column(x), column$levels),
      levels = column$levels,
      class = c(if (column$kind == "ordered") "ordered", "factor")
    ))
  }
  replay <- if (column$kind == "logical") replay_flags else replay_numbers
  replay(x, kind, column) %||% stop_column_kind(x, column, arg)
}

# This and replay_numbers() give NULL for a column that cannot be read so.
replay_flags <- function(x, kind, column) {
  if (nzchar(time_unit(x))) {
    return(NULL)
  }
  x <- plain_column(x)
  if (kind %in% label_kinds) x <- sub("^$", NA, clean_text(as.character(x)))
  flags <- as.logical(x)
  is_flag <- if (kind == "numeric") x %in% 0:1 else !is.na(flags)
  if (all(is_flag | is.na(x))) flags
}

replay_numbers <- function(x, kind, column) {
  if (kind != "numeric") {
    return(if (all(is.na(x))) rep(NA_real_, length(x)))
  }
  if (inherits(x, "difftime") && column$unit %in% duration_units) {
    units(x) <- column$unit
  }
  unit <- time_unit(x)
  if (unit == column$unit || !nzchar(unit) || !nzchar(column$unit)) {
    check_finite(plain_column(x), column$name)
  }
}

stop_column_kind <- function(x, column, arg) {
  is_time <- nzchar(column$unit)
  if (column$unit %in% duration_units) column$unit <- "durations"
  is_text <- column_kind(x) %in% label_kinds
  stop_pacbayes(c(
    "Column {.val {column$name}} of {.arg {arg}} must be {if (is_time)
     column$unit else column$kind}, as it was in training, not {describe(x)}.",
    i = if (is_text) "It has values such as {.val {odd_value(unique(x))}}.",
    i = if (is_text && column$kind == "numeric" && !is_time) reading_hint
  ))
}
