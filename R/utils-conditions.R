# Every condition that the package signals goes through these functions.
# `message` is a character vector of cli bullets, interpolated in `.envir`.

stop_pacbayes <- function(message, ..., class = NULL, .envir = parent.frame()) {
  cli::cli_abort(
    message, ...,
    class = c(class, "pacbayes_error"), call = entry_frame(), .envir = .envir
  )
}

# The frame that an error blames: the latest of our functions that the user's
# own code called, or failing that the first of ours.
entry_frame <- function() {
  is_ours <- function(i) identical(environment(sys.function(i)), topenv())
  ours <- Filter(is_ours, seq_len(sys.nframe()))
  callers <- c(globalenv(), as.list(sys.frames()))[sys.parents()[ours] + 1]
  is_entry <- !vapply(lapply(callers, topenv), isNamespace, TRUE)
  sys.frame(max(ours[1], ours[is_entry]))
}

# `cause` is a string that is the same for all warnings with one cause.
warn_pacbayes <- function(message, class = NULL, cause = NULL,
                          .envir = parent.frame()) {
  cli::cli_warn(
    message,
    class = c(class, "pacbayes_warning"), cause = cause, .envir = .envir
  )
}

inform_pacbayes <- function(message, class = NULL, .envir = parent.frame()) {
  cli::cli_inform(
    message,
    class = c(class, "pacbayes_message"), .envir = .envir
  )
}

# The standard complaint: the argument's name, what was expected and what came.
# `arg` and `expected` are plain strings; `hint` is an optional bullet.
stop_argument <- function(arg, expected, value, hint = NULL) {
  stop_pacbayes(
    c("{.arg {arg}} must be {expected}, not {describe(value)}.", i = hint)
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
with_core <- function(expr) {
  withCallingHandlers(expr, "C++Error" = function(error) {
    stop_pacbayes("{conditionMessage(error)}")
  })
}

# Evaluates other people's code, such as a formula or a learner. If it fails,
# `message` (a plain string) heads our error and theirs is shown as its cause.
with_context <- function(expr, message) {
  withCallingHandlers(expr, error = function(error) {
    if (!inherits(error, "pacbayes_error")) {
      stop_pacbayes("{message}", parent = error)
    }
  })
}

# Evaluates `expr`, and passes on only the first warning or note of each cause.
# Those that name no cause have the same one if only their numbers differ.
once_per_cause <- function(expr) {
  causes <- character()
  muffle_repeat <- function(condition) {
    cause <- condition[["cause"]] %||%
      gsub("\\b[0-9]+\\b", "", squish(printable(conditionMessage(condition))))
    if (cause %in% causes) rlang::cnd_muffle(condition)
    causes <<- c(causes, cause)
  }
  withCallingHandlers(
    expr,
    warning = muffle_repeat, pacbayes_message = muffle_repeat
  )
}

# The value of `expr`, or NULL if it fails. It says nothing either way.
quietly <- function(expr) {
  tryCatch(
    suppressMessages(suppressWarnings(expr)),
    error = function(error) NULL
  )
}
