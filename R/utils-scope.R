# A function or a formula reads variables from the place where it was written.
# They may change later, and saveRDS() would save all their neighbours too.

# `x`, with each function or formula in it given copies of just the variables
# that it names, and with copies of what could change in place. Those in
# `columns` reach a formula from the data instead. Inside an object with a
# class, a package's own functions and environments are left alone. `copies`
# holds the copy of each environment met so far.
keep_values <- function(x, columns = NULL, copies = new.env(),
                        is_inside = FALSE) {
  if (inherits(x, "formula")) {
    return(keep_scope(x, columns, copies))
  }
  if (rlang::is_closure(x)) {
    is_users <- !is_inside || identical(topenv(environment(x)), globalenv())
    return(if (is_users) keep_scope(x, columns, copies) else x)
  }
  x <- own_copy(x)
  if (is.environment(x)) {
    return(keep_environment(x, copies, is_inside))
  }
  if (inherits(attr(x, "terms", exact = TRUE), "formula")) {
    attr(x, "terms") <- keep_scope(attr(x, "terms"), columns, copies)
  }
  if (may_hold_code(x)) {
    x <- keep_parts(x, columns, copies, is_inside || is.object(x))
  }
  x
}

# A copy of an object that could change in place. Any other is left as it is.
own_copy <- function(x) UseMethod("own_copy")

#' @export
own_copy.default <- function(x) {
  if (inherits(x, "R6") && is.function(x[["clone"]])) {
    return(x$clone(deep = TRUE))
  }
  if (inherits(x, "data.table")) rlang::duplicate(x) else x
}

keep_environment <- function(x, copies, is_inside) {
  if (is_inside || is.object(x) || nzchar(environmentName(x))) {
    return(x)
  }
  copy_variables(x, list(x), names(x), parent.env(x), copies)
}

# A long list without names is taken to be data, such as a forest's trees.
may_hold_code <- function(x) {
  (is.list(x) || is.call(x)) && !is.data.frame(x) && !isS4(x) &&
    (!is.null(attr(x, "names")) || length(unclass(x)) <= 50)
}

keep_parts <- function(x, columns, copies, is_inside) {
  parts <- unclass(x)
  for (i in which(vapply(as.list(parts), is.recursive, TRUE))) {
    kept <- keep_values(parts[[i]], columns, copies, is_inside)
    if (!rlang::is_reference(kept, parts[[i]])) {
      parts[[i]] <- kept
      x <- `oldClass<-`(parts, oldClass(x))
    }
  }
  x
}

keep_scope <- function(code, columns, copies) {
  home <- environment(code) %||% emptyenv()
  frames <- user_frames(home)
  if (length(frames) == 0) {
    return(code)
  }
  names <- if (is.function(code)) {
    free_names(call("function", formals(code), body(code)))
  } else {
    c(setdiff(variable_names(code), columns), called_names(code))
  }
  # What code looks up by a computed name cannot be known beforehand.
  is_dynamic <- any(names %in% c("get", "get0", "mget", "eval"))
  parent <- if (is_dynamic) home else topenv(home)
  copy <- copy_variables(home, frames, names, parent, copies)
  # Another process may not have attached the same packages.
  known <- c(names(copy), names(baseenv()), getNamespaceExports("stats"), "")
  for (name in setdiff(names, known)) {
    value <- get0(name, home)
    if (rlang::is_closure(value)) copy[[name]] <- value
  }
  environment(code) <- copy
  code
}

# The environments from `home` outwards that belong to no package.
user_frames <- function(home) {
  if (identical(home, globalenv())) {
    return(list(home))
  }
  if (identical(home, emptyenv()) || identical(home, topenv(home))) {
    return(list())
  }
  c(list(home), user_frames(parent.env(home)))
}

# The copy of `home`, with the `names` that `frames` hold added to it.
copy_variables <- function(home, frames, names, parent, copies) {
  key <- rlang::obj_address(home)
  copy <- copies[[key]] <- copies[[key]] %||% new.env(parent = parent)
  for (frame in frames) {
    # Dispatch finds a method such as `predict.mine` without naming it.
    methods <- names(frame)[sub("[.].*", "", names(frame)) %in% names]
    methods <- Filter(function(x) is.function(quietly(frame[[x]])), methods)
    wanted <- union(intersect(names, names(frame)), methods)
    for (name in setdiff(wanted, names(copy))) {
      # Reserving the name first ends the search at a recursive function.
      copy[[name]] <- NULL
      value <- quietly(get(name, frame))
      copy[[name]] <- keep_values(value, NULL, copies)
    }
  }
  copy
}

# The names that `code` may read from outside itself.
free_names <- function(code) {
  if (!is.call(code) && !is.pairlist(code)) {
    return(if (is.name(code)) as.character(code))
  }
  parts <- as.list(code)
  if (rlang::is_call(code, c("$", "@")) && !identical(code[[2]], quote(.env))) {
    parts <- parts[2]
  }
  names <- unlist(lapply(parts, free_names), use.names = FALSE)
  if (rlang::is_call(code, name_takers)) {
    names <- c(names, unlist(Filter(is.character, parts)))
  }
  setdiff(names, if (rlang::is_call(code, "function")) names(code[[2]]))
}

# Functions that take a variable's name as a string.
name_takers <- c(
  "apply", "do.call", "get", "get0", "lapply", "Map", "mapply", "match.fun",
  "sapply", "vapply"
)

called_names <- function(expr) {
  setdiff(all.names(expr), all.vars(expr, unique = FALSE))
}

# As all.vars(), but in `a$b` only `a` is a variable.
variable_names <- function(expr) {
  if (!any(c("$", "@") %in% all.names(expr))) {
    # Its own search for repeats takes time in the square of their number.
    return(unique(all.vars(expr, unique = FALSE)))
  }
  parts <- as.list(unclass(expr))
  is_field <- rlang::is_symbol(parts[[1]], c("$", "@"))
  found <- lapply(if (is_field) parts[2] else parts[-1], variable_names)
  unique(as.character(unlist(found)))
}
