# Every condition that the package signals goes through these functions.
# `message` is a character vector of cli bullets, interpolated in `.envir`.

stop_pacbayes <- function(message, ..., class = NULL, call = caller_env(),
                          .envir = parent.frame()) {
  cli::cli_abort(
    message, ...,
    class = c(class, "pacbayes_error"), call = call, .envir = .envir
  )
}

warn_pacbayes <- function(message, class = NULL, .envir = parent.frame()) {
  cli::cli_warn(message, class = c(class, "pacbayes_warning"), .envir = .envir)
}

inform_pacbayes <- function(message, class = NULL, .envir = parent.frame()) {
  cli::cli_inform(
    message,
    class = c(class, "pacbayes_message"), .envir = .envir
  )
}

# The standard complaint: the argument's name, what was expected and what came.
# `arg` and `expected` are plain strings; `hint` is an optional bullet.
stop_argument <- function(arg, expected, value, hint = NULL,
                          call = caller_env()) {
  stop_pacbayes(
    c("{.arg {arg}} must be {expected}, not {describe(value)}.", i = hint),
    call = call
  )
}

# A few words for any R value.
describe <- function(x) {
  if (is.null(x)) {
    return("NULL")
  }
  if (is.object(x) || !is.atomic(x)) {
    return(paste0("an object of class <", class(x)[1], ">"))
  }
  if (!is.null(dim(x))) {
    return(paste("a", paste(dim(x), collapse = " x "), typeof(x), "array"))
  }
  if (length(x) != 1) {
    return(paste("a vector of", length(x), mode(x), "values"))
  }
  if (is.character(x)) encodeString(x, quote = "\"") else format(x, digits = 15)
}

# Evaluates a call into C++, and turns its exceptions into our errors.
with_core <- function(expr, call = caller_env()) {
  withCallingHandlers(expr, "C++Error" = function(error) {
    stop_pacbayes("{conditionMessage(error)}", call = call)
  })
}

# Evaluates other people's code, such as a formula or a learner. If it fails,
# `message` (a plain string) heads our error and theirs is shown as its cause.
with_context <- function(expr, message, call = caller_env()) {
  withCallingHandlers(expr, error = function(error) {
    if (!inherits(error, "pacbayes_error")) {
      stop_pacbayes("{message}", parent = error, call = call)
    }
  })
}
