# A large matrix is kept without its zeros, which halves a triangle and leaves
# next to nothing of a diagonal. One of up to this many columns stays as it is.
most_plain_columns <- 500

pack <- function(x) {
  if (!is.matrix(x) || ncol(x) <= most_plain_columns) {
    return(x)
  }
  runs <- lapply(cpp_nonzero_runs(x), as.integer)
  values <- x[sequence(runs$length, runs$start)]
  new_packed(values, runs$start, runs$length, attributes(x))
}

# As pack(diag(values, size)), without the zeros in between.
pack_diagonal <- function(values, size) {
  if (size <= most_plain_columns) {
    return(diag(values, size))
  }
  size <- as.integer(size)
  new_packed(
    rep_len(values, size), seq(1L, by = size + 1L, length.out = size),
    rep(1L, size), list(dim = c(size, size))
  )
}

# The `values` lie in runs, each with its `start` and `length`. A process that
# reads the `home` from a file loads this package, and so has the methods that
# unpack a Gaussian's fields.
new_packed <- function(values, start, length, attributes) {
  structure(
    list(
      values = values, start = start, length = length, attributes = attributes
    ),
    home = topenv(), class = "pacbayes_packed"
  )
}

is_packed <- function(x) inherits(x, "pacbayes_packed")

# The matrix that was packed. Anything else is returned as it is.
unpack <- function(x) {
  if (!is_packed(x)) {
    return(x)
  }
  whole <- vector(typeof(x$values), prod(x$attributes$dim))
  whole[sequence(x$length, x$start)] <- x$values
  attributes(whole) <- x$attributes
  whole
}
