#' @rdname certificate
#' @export
tidy.pacbayes_certificate <- function(x, ...) {
  check_dots(...)
  x <- upgrade(x, "certificate")
  data.frame(
    method = names(x$candidates), bound = unname(x$candidates),
    reported = names(x$candidates) == x$method
  )
}

#' @rdname certificate
#' @export
glance.pacbayes_certificate <- function(x, ...) {
  check_dots(...)
  x <- upgrade(x, "certificate")
  fields <- c(
    "bound", "delta", "n", "risk", "divergence", "method", "target", "tries",
    "dropped"
  )
  new_data_frame(unclass(x)[fields], 1L)
}

#' @rdname certificate
#' @export
augment.pacbayes_certificate <- function(x, newdata, ...) {
  check_dots(...)
  augment_rows(x, newdata)
}

augment_rows <- function(x, newdata, call = caller_env()) {
  rows <- check_data(newdata, call = call)
  predicted <- predict(x, newdata)
  rows[[if (is.factor(predicted)) ".pred_class" else ".pred"]] <- predicted
  rows
}

#' @rdname certificate
#' @export
autoplot.pacbayes_certificate <- function(object, ...) {
  check_dots(...)
  object <- upgrade(object, "certificate")
  bounds <- tidy(object)
  roles <- c("observed", "reported", "also holds")
  names <- c(object$risk_name, paste(method_label(bounds$method), "bound"))
  bars <- data.frame(
    name = factor(names, rev(unique(names))),
    value = c(object$risk, bounds$bound),
    role = factor(roles[c(1, 3 - bounds$reported)], roles),
    label = c(
      paste0(format(100 * object$risk, digits = 3), "%"),
      vapply(bounds$bound, percent_up, "")
    )
  )
  title <- paste(strwrap(certificate_sentence(object), 60), collapse = "\n")
  ggplot2::ggplot(bars, ggplot2::aes(.data$value, .data$name)) +
    ggplot2::geom_col(ggplot2::aes(fill = .data$role), width = 0.6) +
    ggplot2::geom_text(ggplot2::aes(label = .data$label), hjust = -0.15) +
    ggplot2::scale_x_continuous(
      labels = function(x) paste0(100 * x, "%"), limits = c(0, NA),
      expand = ggplot2::expansion(c(0, 0.16))
    ) +
    ggplot2::scale_fill_manual(values = stats::setNames(
      c("grey55", plot_colours[c("blue", "sky")]), roles
    )) +
    ggplot2::labs(x = "Share of cases", y = NULL, fill = NULL, title = title) +
    theme_pacbayes() +
    ggplot2::theme(plot.margin = ggplot2::margin(6, 16, 6, 6))
}

#' @rdname certificate
#' @export
plot.pacbayes_certificate <- function(x, ...) draw_plot(x, ...)
