# A number that remembers which divergence it is. `kind` is "kl", "renyi" or
# "chi2", and `alpha` the order (1 for KL, 2 for chi-squared).
new_divergence <- function(value, alpha,
                           kind = if (alpha == 1) "kl" else "renyi") {
  structure(
    value,
    kind = kind, alpha = alpha, format_version = format_version,
    class = c("pacbayes_divergence", "numeric")
  )
}

is_divergence <- function(x) inherits(x, "pacbayes_divergence")

divergence_kind <- function(x) attributes(x)[c("kind", "alpha")]

divergence_name <- function(kind, alpha) {
  switch(kind,
    kl = "KL divergence",
    chi2 = "chi-squared divergence",
    paste("R\u00e9nyi divergence of order", format(alpha, digits = 15))
  )
}

# `divergence` as bare doubles of the kind that a bound needs: the order `alpha`
# (a vector), or chi-squared. Plain numbers are taken to be of that kind.
divergence_value <- function(divergence, alpha = 1, chi2 = FALSE) {
  check_given(divergence)
  value <- bare_divergence(divergence)
  # A divergence summed by hand may fall below 0 by rounding.
  if (rlang::is_bare_double(value)) value[value < 0 & value > -1e-12] <- 0
  value <- check_numbers(value, 0, arg = "divergence")
  if (!is_divergence(divergence)) {
    return(value)
  }
  given <- divergence_kind(divergence)
  if (chi2) alpha <- 2
  other <- alpha[which(alpha != given$alpha)]
  if (length(other) > 0) stop_wrong_divergence(given, other[1], chi2)
  if (chi2 == (given$kind == "chi2")) {
    return(value)
  }
  round_up(if (chi2) expm1(value) else log1p(value))
}

stop_wrong_divergence <- function(given, alpha, chi2) {
  kind <- if (chi2) "chi2" else if (alpha == 1) "kl" else "renyi"
  order <- if (kind == "renyi") paste0(", alpha = ", format(alpha, digits = 15))
  stop_pacbayes(c(
    "{.arg divergence} is a {divergence_name(given$kind, given$alpha)}, but
     this bound needs the {divergence_name(kind, alpha)}.",
    i = paste0("Use `", kind, "_divergence(posterior, prior", order, ")`.")
  ))
}

bare_divergence <- function(x) if (is_divergence(x)) as.vector(x) else x

#' @export
print.pacbayes_divergence <- function(x, ...) {
  kind <- divergence_kind(x)
  cat(divergence_name(kind$kind, kind$alpha), ": ", sep = "")
  cat(format(x, ...), fill = TRUE)
  invisible(x)
}

#' @export
format.pacbayes_divergence <- function(x, ...) format(as.vector(x), ...)

# The result of arithmetic is no longer that divergence.
#' @export
Ops.pacbayes_divergence <- function(e1, e2) {
  e1 <- bare_divergence(e1)
  if (!missing(e2)) e2 <- bare_divergence(e2)
  NextMethod()
}

#' @export
Math.pacbayes_divergence <- function(x, ...) {
  x <- bare_divergence(x)
  NextMethod()
}

#' @export
`[.pacbayes_divergence` <- function(x, ...) {
  kind <- divergence_kind(x)
  new_divergence(as.vector(x)[...], kind$alpha, kind$kind)
}

#' @export
`[[.pacbayes_divergence` <- `[.pacbayes_divergence`

#' @export
`[<-.pacbayes_divergence` <- function(x, ..., value) {
  values <- as.vector(x)
  values[...] <- bare_divergence(value)
  with_common_kind(values, list(x, value))
}

#' @export
`[[<-.pacbayes_divergence` <- `[<-.pacbayes_divergence`

#' @export
rep.pacbayes_divergence <- function(x, ...) x[rep(seq_along(x), ...)]

#' @export
c.pacbayes_divergence <- function(...) {
  parts <- list(...)
  with_common_kind(do.call(c, lapply(parts, bare_divergence)), parts)
}

# Divergences of one kind stay of that kind; a mixture is plain numbers.
with_common_kind <- function(values, parts) {
  parts <- Filter(function(x) is_divergence(x) || !all(is.na(x)), parts)
  kinds <- unique(lapply(parts, function(x) {
    if (is_divergence(x)) divergence_kind(x)
  }))
  if (length(kinds) > 1) {
    return(values)
  }
  new_divergence(values, kinds[[1]]$alpha, kinds[[1]]$kind)
}

#' @export
as.data.frame.pacbayes_divergence <- function(x, ...,
                                              nm = deparse1(substitute(x))) {
  as.data.frame(as.vector(x), ..., nm = nm)
}
