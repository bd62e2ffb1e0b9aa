#' The binomial supremum
#'
#' The constant \eqn{I} in the two general theorems of [pac_bound()]: the
#' largest value, over every true risk \eqn{r} in \[0, 1\], of
#' \deqn{M(r) = \sum_k Bin(k; n, r) e^{\lambda D(k/n, r)}}{
#'   M(r) = sum_k Bin(k; n, r) exp(lambda D(k/n, r))}
#' at `alpha = 1`, and with \eqn{a = \alpha / (\alpha - 1)} of
#' \deqn{M(r) = \sum_k Bin(k; n, r) |D(k/n, r)|^a}{
#'   M(r) = sum_k Bin(k; n, r) |D(k/n, r)|^a}
#' above that. Textbook bounds replace \eqn{I} by something larger, such as
#' \eqn{2 \sqrt{n}}{2 sqrt(n)}.
#'
#' @param n One whole number: the size of the sample.
#' @param comparator A [comparator()], its name, or a `function(q, p)`.
#' @param alpha One number in \[1, `Inf`\]: 1 for the KL theorem, or else the
#'   order of the Rényi divergence.
#' @param lambda One positive number, used only at `alpha = 1`.
#' @return A list with the four arguments and these. `autoplot()` draws
#'   \eqn{M(r)}.
#'
#'   * `log_value`: \eqn{\ln I}{ln I} rounded up, which is what the bounds use.
#'     It is `Inf` where \eqn{M} has no bound.
#'   * `is_proved`: whether it is proved that no \eqn{r} exceeds `log_value`.
#'     That is so for every built-in comparator, and for no function of yours.
#'   * `log_lower`: a value that \eqn{\ln M}{ln M} reaches or approaches, so
#'     that \eqn{\ln I}{ln I} lies between the two.
#'   * `argmax`: the \eqn{r} where it does so, and its `logit`, which keeps its
#'     precision next to 0 and 1.
#'
#' @section Method:
#' Closed forms serve for kl at `lambda >= n`, catoni at `alpha = 1`, and the
#' two-sided linear comparator at `alpha` of 1 or 2. Otherwise there are two
#' steps.
#'
#' **The search** gives `log_lower`. \eqn{M} has several peaks, some of them far
#' closer to 0 or 1 than `1 / n`. It is scanned on a grid that is fine at those
#' scales, and every peak that could be the highest is climbed. Smooth stretches
#' of a sum are extrapolated from a sample of their terms, and an estimate of
#' that error is taken off.
#'
#' **The proof** gives `log_value`, and does not rely on the search. On a cell
#' of \eqn{k} and \eqn{r}, the log probability lies below a tangent and \eqn{D}
#' below a chord. That puts the cell's terms below a geometric series, and the
#' sum over all cells is convex in \eqn{r}, so it is largest at an end of the
#' interval. The interval with the highest such cap is halved until no cap is
#' far above `log_lower`. No term is left out. Each has an allowance for
#' rounding, of 256 units in the last place of what it is computed from.
#'
#' Neither step grows much with `n`, but for kl with `lambda` within a few units
#' of `n`, where every term matters and the cost grows like `sqrt(n)`, and for
#' an `alpha` within about 1e-6 of 1.
#'
#' @section Accuracy:
#' The proof aims for `log_value - log_lower` below 1e-7, and settles for 1e-6
#' where \eqn{M} is so flat that this would take seconds. The allowance for
#' rounding adds about 1e-12 of the value and of \eqn{a}, and more from `n` of
#' about 1e8. If the work runs out first, the two are further apart and
#' `log_value` still holds.
#'
#' For a function of your own, `log_value` is the search's result with its
#' estimated error and a small margin added. A comparator built to have a peak
#' narrower than 0.005 in \eqn{r}, on the flank of another, could defeat it. The
#' function is extrapolated within 2^-200 of `p = 0` and 2^-42 of `p = 1`.
#'
#' @references `r cite_sources("begin2016")`
#' @examples
#' binomial_sup(1000) # compare log(2 * sqrt(1000))
#'
#' sup <- binomial_sup(1000, "kl", alpha = 1.5)
#' sup
#' plot(sup)
#' @export
binomial_sup <- function(n, comparator = "kl", alpha = 1, lambda = n) {
  settings <- check_theorem(n, comparator, alpha, lambda)
  found <- find_supremum(settings)
  fields <- list(
    log_value = found[1], log_lower = found[2],
    is_proved = settings$comparator$type != "custom",
    argmax = stats::plogis(found[3]), logit = found[3]
  )
  new_object(c(fields, settings), "binomial_sup")
}

# The settings of one theorem.
check_theorem <- function(n, comparator, alpha, lambda) {
  comparator <- as_comparator(comparator)
  n <- check_number(n, 1, limits$n, whole = TRUE)
  check_supremum_size(n, comparator)
  list(
    n = n, comparator = comparator, alpha = check_number(alpha, 1),
    lambda = check_positive(lambda)
  )
}

check_supremum_size <- function(n, comparator) {
  limit <- if (comparator$type == "custom") "n_custom" else "n_supremum"
  check_limit(max(n, 0, na.rm = TRUE), limit, "n")
}

# The log of the supremum from above and below, and the logit of where it lies.
find_supremum <- function(settings) {
  progress <- progress_reporter("Finding the supremum")
  with_core(cpp_binomial_sup(
    comparator_spec(settings$comparator),
    settings$n, settings$alpha, settings$lambda, progress
  ))
}

describe_theorem <- function(settings) {
  paste0(
    comparator_label(settings$comparator), " comparator, n = ",
    format_count(settings$n), ", ",
    if (settings$alpha == 1) {
      paste("lambda =", format_count(settings$lambda))
    } else {
      paste("alpha =", format(settings$alpha, digits = 15))
    }
  )
}

check_binomial_sup <- function(x, arg = caller_arg(x)) {
  x <- upgrade(x, "binomial_sup", arg)
  check_theorem(x[["n"]], x[["comparator"]], x[["alpha"]], x[["lambda"]])
}

#' @export
print.pacbayes_binomial_sup <- function(x, ...) {
  x <- upgrade(x, "binomial_sup")
  cat(
    "Binomial supremum (", describe_theorem(check_binomial_sup(x)), ")\n",
    "ln I = ", format(x$log_value), " at r = ", format_rate(x$logit),
    if (isTRUE(x$is_proved)) ", proved\n" else ", by search\n",
    sep = ""
  )
  invisible(x)
}

format_rate <- function(logit) {
  small <- vapply(stats::plogis(-abs(logit)), format, "", digits = 4)
  large <- vapply(stats::plogis(logit), format, "", digits = 4)
  ifelse(logit > 6 & logit < Inf, paste("1 -", small), large)
}

#' @rdname binomial_sup
#' @param object,x A result of `binomial_sup()`.
#' @param ... Unused.
#' @export
autoplot.pacbayes_binomial_sup <- function(object, ...) {
  check_dots(...)
  settings <- check_binomial_sup(object)
  peak <- data.frame(logit = object$logit, value = object$log_value)
  peak <- peak[is.finite(peak$logit) & abs(peak$logit) < 600, ]
  reach <- max(log(settings$n) + 5, 1.15 * abs(peak$logit))
  curve <- data.frame(logit = seq(-reach, reach, length.out = 801))
  curve$value <- with_core(cpp_log_moment_curve(
    comparator_spec(settings$comparator),
    settings$n, settings$alpha, settings$lambda, curve$logit
  ))
  powers <- floor(reach / log(10) / 2.2) * 1:2
  breaks <- c(0, stats::qlogis(10^-powers) %o% c(1, -1))
  ggplot(curve, aes(.data$logit, .data$value)) +
    geom_hline(
      yintercept = object$log_value, linetype = "dashed", colour = "grey40"
    ) +
    geom_line(colour = plot_colours[["blue"]]) +
    geom_point(data = peak, colour = plot_colours[["vermilion"]]) +
    scale_x_continuous(breaks = breaks, labels = format_rate) +
    labs(
      title = paste("The supremum: ln I =", signif(object$log_value, 4)),
      subtitle = describe_theorem(settings),
      x = "True risk r (logit scale)", y = "ln M(r)"
    ) +
    theme_pacbayes()
}

#' @rdname binomial_sup
#' @export
plot.pacbayes_binomial_sup <- function(x, ...) draw_plot(x, ...)
