# A large matrix is kept and saved without its zeros, which halves a triangle
# and leaves next to nothing of a diagonal. To its readers it is still a matrix,
# which src/r_packed.cpp makes whole when they first need it.

# One of up to this many columns stays as it is.
most_plain_columns <- 500

# `x` is a matrix of doubles or integers, or anything that is not a matrix.
pack <- function(x) {
  if (!is.matrix(x) || ncol(x) <= most_plain_columns || is_packed(x)) {
    return(x)
  }
  runs <- lapply(cpp_nonzero_runs(x), as.integer)
  runs$values <- x[sequence(runs$length, runs$start)]
  new_packed(runs, attributes(x))
}

# As pack(diag(values, size)), without the zeros in between.
pack_diagonal <- function(values, size) {
  if (size <= most_plain_columns) {
    return(diag(values, size))
  }
  size <- as.integer(size)
  runs <- list(
    start = seq(1L, by = size + 1L, length.out = size), length = rep(1L, size),
    values = rep_len(as.double(values), size)
  )
  new_packed(runs, list(dim = c(size, size)))
}

# The `values` lie in `runs`, each with its `start` and `length`. They are held
# in an environment, so that a file has them once however many matrices do.
new_packed <- function(runs, attributes) {
  state <- list(
    size = prod(attributes$dim), runs = list2env(runs, parent = emptyenv()),
    is_inverse = FALSE
  )
  cpp_packed(state, attributes)
}

is_packed <- function(x) !is.null(cpp_packed_state(x))

# chol2inv(root), which for a packed triangle takes no room or time until read.
inverse_square <- function(root) {
  if (!is_packed(root)) {
    return(chol2inv(root))
  }
  state <- replace(cpp_packed_state(root), "is_inverse", TRUE)
  cpp_packed(state, list(dim = dim(root)))
}

# `dimnames<-` would give a matrix that is_packed() does not know.
with_dimnames <- function(x, dimnames) {
  if (!is_packed(x)) {
    return(`dimnames<-`(x, dimnames))
  }
  cpp_packed(cpp_packed_state(x), list(dim = dim(x), dimnames = dimnames))
}
