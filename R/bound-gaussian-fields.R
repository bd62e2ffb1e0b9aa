# How a Gaussian stores its matrices, and the methods that hand them out whole.
# A large one packs them, and holds these words for a covariance that it can
# compute.
derived_cov <- "the inverse of crossprod(precision_root)"

# `root` and `cov` may be packed already. A `cov` of NULL follows from `root`.
# `learned_from` records the rows behind a fitted posterior, so that it cannot
# pass for a prior that is independent of them. See record_rows().
new_gaussian <- function(mean, root, cov = NULL, learned_from = NULL) {
  root <- pack(root)
  cov <- pack(cov) %||% if (is_packed(root)) derived_cov else chol2inv(root)
  new_object(
    list(
      mean = mean, cov = name_covariance(cov, mean), precision_root = root,
      learned_from = learned_from
    ),
    "gaussian"
  )
}

name_covariance <- function(cov, mean) {
  labels <- if (!is.null(names(mean))) list(names(mean), names(mean))
  if (is_packed(cov)) {
    cov$attributes$dimnames <- labels %||% cov$attributes$dimnames
  } else if (is.matrix(cov) && !is.null(labels)) {
    dimnames(cov) <- labels
  }
  cov
}

# The whole covariance, or NULL where it would have to be computed.
stored_cov <- function(gaussian) {
  cov <- .subset2(gaussian, "cov")
  if (!identical(cov, derived_cov)) unpack(cov)
}

gaussian_sd <- function(gaussian, call = caller_env()) {
  cov <- .subset2(gaussian, "cov")
  if (!identical(cov, derived_cov)) {
    return(sqrt(diagonal_of(cov)))
  }
  sqrt(with_core(cpp_variances(
    gaussian$precision_root, length(gaussian$mean), default_threads(call)
  ), call))
}

# The diagonal of a stored field. Beyond the limit for a matrix, that is all
# that it holds.
diagonal_of <- function(x) {
  if (is_packed(x) && length(x$values) == x$attributes$dim[1]) {
    return(x$values)
  }
  x <- unpack(x)
  if (is.matrix(x)) diag(x, names = FALSE) else x
}

root_diagonal <- function(gaussian) {
  diagonal_of(.subset2(gaussian, "precision_root"))
}

is_diagonal <- function(gaussian) {
  root <- .subset2(gaussian, "precision_root")
  if (is_packed(root)) {
    return(length(root$values) == length(gaussian$mean))
  }
  !is.matrix(root) || sum(root != 0) == nrow(root)
}

# What the user sees of a stored `field` of the `gaussian`.
whole_field <- function(field, gaussian) {
  if (!identical(field, derived_cov)) {
    return(unpack(field))
  }
  cov <- with_core(cpp_covariance(
    gaussian$precision_root, length(gaussian$mean), default_threads(NULL)
  ), NULL)
  name_covariance(cov, gaussian$mean)
}

#' @export
`$.pacbayes_gaussian` <- function(x, name) whole_field(NextMethod(), x)

#' @export
`[[.pacbayes_gaussian` <- function(x, ...) whole_field(NextMethod(), x)

#' @export
`[.pacbayes_gaussian` <- function(x, ...) {
  fields <- NextMethod()
  fields[] <- lapply(unclass(fields), whole_field, x)
  fields
}

#' @export
as.list.pacbayes_gaussian <- function(x, ...) x[]

#' @export
with.pacbayes_gaussian <- function(data, expr, ...) {
  eval(substitute(expr), as.list(data), parent.frame())
}

#' @method all.equal pacbayes_gaussian
#' @export
all.equal.pacbayes_gaussian <- function(target, current, ...) {
  if (inherits(current, "pacbayes_gaussian")) current <- as.list(current)
  all.equal.list(as.list(target), current, ...)
}
