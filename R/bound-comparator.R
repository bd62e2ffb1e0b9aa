#' Comparators
#'
#' A comparator \eqn{D(q, p)} measures how far a true risk \eqn{p} lies from an
#' empirical risk \eqn{q}. A bound limits \eqn{D}, and then finds the largest
#' \eqn{p} within that limit. Every `comparator` argument takes the result of
#' this function, or a name or function directly.
#'
#' | `type` | \eqn{D(q, p)} |
#' |---|---|
#' | `"kl"` | `q log(q / p) + (1 - q) log((1 - q) / (1 - p))` |
#' | `"quadratic"` | `2 (q - p)^2` |
#' | `"linear"` | `p - q` |
#' | `"catoni"` | `-log(1 - p (1 - exp(-C))) - C q` |
#'
#' @section Your own function:
#' It takes two numeric vectors of one length, `q` and `p`, and returns a third.
#' It must be jointly convex on the unit square, with `D(q, q) <= 0`, and it may
#' be `Inf` at `p = 0` or 1. These conditions are tested at some 30,000 points,
#' which catches mistakes but is no proof. It must be chosen without looking at
#' the data.
#'
#' @param type One of the names above, or a vectorised `function(q, p)`.
#' @param one_sided `TRUE` or `FALSE`. The one-sided form is \eqn{D} where
#'   `p > q` and 0 elsewhere. It bounds the risk from above only, and usually
#'   more tightly. For kl that takes a `lambda` below `n` and a small
#'   divergence, or an `alpha` above 1; see [pac_bound()]. Catoni's comparator
#'   has no such form.
#' @param C One positive number: Catoni's constant.
#' @return A `pacbayes_comparator`. `autoplot()` draws \eqn{D(q, p)} against
#'   \eqn{p}.
#' @references `r cite_sources("begin2016")`
#' @seealso `vignette("bounds")`
#' @examples
#' pac_bound(0.1, 2, n = 500, comparator = comparator("kl", one_sided = TRUE),
#'   lambda = 450
#' )
#'
#' hellinger <- comparator(function(q, p) {
#'   (sqrt(q) - sqrt(p))^2 + (sqrt(1 - q) - sqrt(1 - p))^2
#' })
#' pac_bound(0.1, 2, n = 500, comparator = hellinger)
#' plot(hellinger)
#' @export
comparator <- function(type, one_sided = FALSE, C = 1) {
  check_given(type)
  one_sided <- check_flag(one_sided)
  if (!missing(C) && !identical(type, "catoni") && check_positive(C) != 1) {
    stop_pacbayes("{.arg C} belongs to the \"catoni\" comparator only.")
  }
  new_comparator(type, one_sided, check_positive(C), "type")
}

comparator_types <- c("kl", "quadratic", "linear", "catoni")

new_comparator <- function(type, one_sided, C, arg) {
  is_custom <- is.function(type)
  if (!is_custom && !(rlang::is_string(type) && type %in% comparator_types)) {
    names <- toString(encodeString(comparator_types, quote = "\""))
    stop_argument(arg, paste(names, "or a function(q, p)"), type)
  }
  if (one_sided && identical(type, "catoni")) {
    stop_pacbayes(
      "{.arg one_sided} must be FALSE for Catoni's comparator, which already
       bounds one side only."
    )
  }
  if (is_custom) check_custom(guard_custom(type, one_sided, arg), arg)
  fields <- list(
    type = if (is_custom) "custom" else as.vector(type),
    one_sided = one_sided, C = C, fun = if (is_custom) type
  )
  new_object(fields, "comparator")
}

# Whatever a `comparator` argument holds, as a comparator.
as_comparator <- function(x, arg = "comparator") {
  if (!inherits(x, "pacbayes_comparator")) {
    return(new_comparator(x, FALSE, 1, arg))
  }
  upgrade(x, "comparator", arg)
}

# What the core reads: the comparator, with a user's function made safe to call.
comparator_spec <- function(comparator) {
  spec <- unclass(comparator)
  if (spec$type == "custom") {
    spec$fun <- guard_custom(spec$fun, spec$one_sided, "comparator")
  }
  spec
}

comparator_label <- function(comparator) {
  paste0(
    if (comparator$one_sided) "one-sided ", comparator$type,
    if (comparator$C != 1) paste0(" (C = ", format(comparator$C), ")")
  )
}

#' @export
print.pacbayes_comparator <- function(x, ...) {
  x <- upgrade(x, "comparator")
  cat("Comparator: ", comparator_label(x), "\n", sep = "")
  if (x$type == "custom") cat(deparse(x$fun), sep = "\n")
  invisible(x)
}

#' @rdname comparator
#' @param object,x A comparator.
#' @param risk Numbers in \[0, 1\]: the empirical risks to draw a curve for.
#' @param ... Passed from `plot()` to `autoplot()`; otherwise unused.
#' @export
autoplot.pacbayes_comparator <- function(object, ..., risk = c(0.1, 0.3, 0.5)) {
  check_dots(...)
  spec <- comparator_spec(as_comparator(object, "object"))
  risk <- check_numbers(risk, 0, 1, allow_na = FALSE)
  curves <- expand.grid(p = seq(0.005, 0.995, 0.005), q = unique(risk))
  curves$value <- cpp_compare(spec, curves$q, curves$p)
  ggplot(curves, aes(.data$p, .data$value, colour = factor(.data$q))) +
    geom_line() +
    scale_groups(length(unique(risk))) +
    labs(
      title = paste("The", comparator_label(object), "comparator"),
      x = "True risk p", y = "D(q, p)", colour = "Empirical risk q"
    ) +
    theme_pacbayes()
}

#' @rdname comparator
#' @export
plot.pacbayes_comparator <- function(x, ...) draw_plot(x, ...)
