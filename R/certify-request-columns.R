# Arguments that name columns.

# An argument that may name a column of `rows` bare, or several in c(). A
# variable of that name comes first, if it could be meant.
read_column_argument <- function(arg, frame, rows) {
  if (!arg %in% names(frame)) {
    return(NULL)
  }
  quosure <- eval(rlang::call2(rlang::enquo, as.name(arg)), frame)
  read <- function(code) {
    value <- function() eval(code, rlang::quo_get_env(quosure))
    if (rlang::is_call(code, "c") && arg == "estimate") {
      return(unlist(lapply(as.list(code)[-1], read)))
    }
    if (!is.name(code) || !is_column_name(as.character(code), rows)) {
      return(with_context(value(), paste0("`", arg, "` could not be found.")))
    }
    variable <- tryCatch(value(), error = identity)
    column_or_variable(as.character(code), variable, rows, arg)
  }
  read(rlang::quo_get_expr(quosure))
}

column_or_variable <- function(name, variable, rows, arg) {
  if (is.null(variable) || is_column_name(variable, rows)) {
    return(variable)
  }
  is_rival <- is.atomic(variable) && length(variable) == nrow(rows) &&
    !identical(label_text(variable), label_text(row_frame(rows, name)[[1]]))
  if (is_rival) {
    stop_pacbayes(c(
      "{.code {arg} = {name}} may be a column or a variable, and they differ.",
      i = "Write {.code {quote_labels(name)}} for the column, or
           {.code ({name})} for the variable."
    ))
  }
  name
}
