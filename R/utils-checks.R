# Checks of arguments. Each returns the value in the form that the caller
# should use. `arg` is the argument's name.

# A numeric vector within [min, max]; `open` excludes the lower and the upper
# end. `whole` asks for whole numbers. Returns bare doubles.
check_numbers <- function(x, min = -Inf, max = Inf, open = c(FALSE, FALSE),
                          whole = FALSE, allow_na = TRUE, hint = NULL,
                          arg = caller_arg(x)) {
  check_given(x, arg)
  refuse <- function(value) {
    expected <- describe_range(min, max, open, whole)
    stop_argument(arg, expected, value, hint)
  }
  if (!is.numeric(x) && !(is.logical(x) && all(is.na(x)))) refuse(x)
  values <- as.double(x)
  if (!allow_na && anyNA(values)) refuse(NA)
  lowest <- base::min(values, Inf, na.rm = TRUE)
  highest <- base::max(values, -Inf, na.rm = TRUE)
  outside <- c(lowest < min, highest > max) |
    (open & c(lowest == min, highest == max))
  if (any(outside)) refuse(c(lowest, highest)[outside][1])
  fractions <- if (whole) which(values != floor(values))
  if (length(fractions) > 0) refuse(values[fractions[1]])
  values
}

describe_range <- function(min, max, open, whole) {
  noun <- if (whole) "a whole number" else "a number"
  if (min == -Inf && max == Inf) {
    return(if (any(open)) sub("^a", "a finite", noun) else noun)
  }
  paste0(
    noun, " in ", if (open[1]) "(" else "[", format(min), ", ", format(max),
    if (open[2]) ")" else "]"
  )
}

# One number, never `NA`.
check_number <- function(x, min = -Inf, max = Inf, open = c(FALSE, FALSE),
                         whole = FALSE, hint = NULL, arg = caller_arg(x)) {
  check_given(x, arg)
  if (length(x) != 1) {
    expected <- sub("^a", "one", describe_range(min, max, open, whole))
    stop_argument(arg, expected, x, hint)
  }
  check_numbers(x, min, max, open, whole, FALSE, hint, arg)
}

# One finite number above zero.
check_positive <- function(x, arg = caller_arg(x)) {
  check_number(x, 0, Inf, open = c(TRUE, TRUE), arg = arg)
}

# One whole number, returned as an integer.
check_count <- function(x, min = 1, max = .Machine$integer.max,
                        arg = caller_arg(x)) {
  as.integer(check_number(x, min, max, whole = TRUE, arg = arg))
}

check_flag <- function(x, arg = caller_arg(x)) {
  if (!rlang::is_bool(x)) stop_argument(arg, "TRUE or FALSE", x)
  x
}

# One of the strings in `choices`, spelled in full.
check_choice <- function(x, choices, arg = caller_arg(x)) {
  check_given(x, arg)
  if (!rlang::is_string(x) || !x %in% choices) {
    expected <- paste("one of", toString(encodeString(choices, quote = "\"")))
    stop_argument(arg, expected, x)
  }
  as.vector(x)
}

check_function <- function(x, arg = caller_arg(x)) {
  check_given(x, arg)
  if (!is.function(x)) stop_argument(arg, "a function", x)
  x
}

check_given <- function(x, arg = caller_arg(x)) {
  if (missing(x)) stop_pacbayes("{.arg {arg}} is missing.")
}

# The chance that a bound fails: one number, or any number of them with `NA`s
# allowed where `single` is FALSE.
check_delta <- function(delta, single = TRUE) {
  check <- if (single) check_number else check_numbers
  delta <- check(
    delta, 0, 1,
    open = c(TRUE, TRUE), hint = "For 95% confidence, use `delta = 0.05`.",
    arg = "delta"
  )
  if (any(delta > 0.5, na.rm = TRUE)) {
    warn_pacbayes(c(
      "{.arg delta} is above 0.5, so the bound may fail more often than not.",
      i = "It is the chance of failure: for 95% confidence, use `delta = 0.05`."
    ), class = "pacbayes_large_delta")
  }
  delta
}

check_threads <- function(threads) check_count(threads, max = limits$threads)

# Finite non-negative weights, not all zero, and `size` of them unless `size`
# is NULL. Returns them divided by their sum.
check_weights <- function(x, size = NULL, arg = caller_arg(x)) {
  weights <- check_numbers(
    x, 0, Inf,
    open = c(FALSE, TRUE), allow_na = FALSE, arg = arg
  )
  if (!is.null(size) && length(weights) != size) {
    stop_pacbayes(
      "{.arg {arg}} must hold {size} weight{?s}, not {length(weights)}."
    )
  }
  if (!any(weights > 0)) {
    stop_pacbayes("{.arg {arg}} must hold a weight above 0.")
  }
  if (is.infinite(sum(weights))) weights <- weights / max(weights)
  weights / sum(weights)
}

# Refuses anything in `...`. Call it as `check_dots(...)`.
check_dots <- function(...) {
  # Quoting is slow, even where there is nothing to quote.
  given <- if (...length() > 0) {
    names(rlang::enquos(..., .named = TRUE, .ignore_empty = "all"))
  }
  if (length(given) > 0) {
    stop_pacbayes("`...` must be empty, but it has {.arg {given}}.")
  }
}

# Brings the named vectors in `...` to one length. Only length 1 recycles.
recycle <- function(...) {
  values <- list(...)
  with_context(
    vctrs::vec_recycle_common(!!!values, .call = NULL),
    "The arguments must have the same length, or length 1."
  )
}

# A count within the named `limit`.
check_size <- function(x, limit, arg = caller_arg(x)) {
  size <- check_number(x, 1, Inf, whole = TRUE, arg = arg)
  as.integer(check_limit(size, limit, arg))
}
