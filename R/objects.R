# Results are plain lists or data frames, so that saveRDS() and parallel
# workers can carry them. Raise the version when a field changes its meaning,
# and migrate older objects in check_object().
format_version <- 1L

# `fields` is a named list; `class` lacks the prefix "pacbayes_".
new_object <- function(fields, class) {
  structure(
    c(fields, list(format_version = format_version)),
    class = paste0("pacbayes_", class)
  )
}

# A data frame with a class of ours. `...` are further attributes.
new_table <- function(data, class, ...) {
  rownames(data) <- NULL
  structure(
    data, ...,
    format_version = format_version,
    class = c(paste0("pacbayes_", class), "data.frame")
  )
}

# Checks that `x` is one of our lists, of a format that this version reads.
# `fields` is a named list of predicates that its fields must meet.
check_object <- function(x, class, fields = list(), arg = caller_arg(x),
                         call = caller_env()) {
  check_given(x, arg, call)
  class <- paste0("pacbayes_", class)
  if (!inherits(x, class) || !is.list(x)) {
    stop_argument(arg, paste0("a <", class[1], "> object"), x, call = call)
  }
  version <- x[["format_version"]]
  if (!is_number(version)) stop_damaged("format_version", arg, call)
  if (version > format_version) {
    stop_pacbayes(
      c(
        "{.arg {arg}} was saved by a newer version of pacbayes.",
        i = "Update the package to use it."
      ),
      call = call
    )
  }
  for (field in names(fields)) {
    if (!isTRUE(fields[[field]](x[[field]]))) stop_damaged(field, arg, call)
  }
  invisible(x)
}

# Checks that one of our tables still has rows and the named `columns`.
check_table <- function(x, columns, arg = caller_arg(x), call = caller_env()) {
  lost <- setdiff(columns, names(x))
  if (length(lost) > 0) {
    stop_pacbayes("{.arg {arg}} lacks the column{?s} {lost}.", call = call)
  }
  if (NROW(x) == 0) stop_pacbayes("{.arg {arg}} has no rows.", call = call)
  is_whole <- function(column) is.atomic(column) && length(column) == NROW(x)
  for (name in columns) {
    if (!is_whole(x[[name]])) stop_damaged(name, arg, call)
  }
  invisible(x)
}

stop_damaged <- function(field, arg = "object", call = caller_env()) {
  stop_pacbayes(
    c(
      "{.arg {arg}} is damaged: its {.field {field}} is not as it was made.",
      i = "Make the object again."
    ),
    call = call
  )
}

is_number <- function(x) is.numeric(x) && length(x) == 1 && !is.na(x)

# As check_table(), where the columns in `numbers` must also be finite numbers.
check_number_table <- function(x, numbers, labels = NULL, arg = caller_arg(x),
                               call = caller_env()) {
  check_table(x, c(labels, numbers), arg, call)
  for (name in c(labels, numbers)) {
    column <- x[[name]]
    is_sound <- is.null(dim(column)) &&
      (name %in% labels || is.numeric(column) && all(is.finite(column)))
    if (!is_sound) stop_damaged(name, arg, call)
  }
}
