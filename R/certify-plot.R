#' @rdname certificate
#' @export
autoplot.pacbayes_certificate <- function(object, ...) {
  check_dots(...)
  object <- upgrade(object, "certificate")
  bars <- if (is.null(object[["bounds"]])) {
    certificate_bars(object)
  } else {
    threshold_bars(object)
  }
  # A limit that any model has is no result, so it is only named.
  is_trivial <- bars$role != "observed" & bars$value == object$worst
  caption <- if (any(is_trivial)) {
    paste0("Not drawn, as saying nothing: ", toString(bars$name[is_trivial]))
  }
  bars <- bars[!is_trivial & is.finite(bars$value), ]
  bars$name <- factor(bars$name, rev(unique(bars$name)))
  roles <- c("observed", "reported", "also holds")
  bars$role <- factor(bars$role, roles)
  is_share <- object$scale != "number"
  ggplot2::ggplot(bars, ggplot2::aes(.data$value, .data$name)) +
    ggplot2::geom_col(ggplot2::aes(fill = .data$role), width = 0.6) +
    ggplot2::geom_text(
      ggplot2::aes(pmax(.data$value, 0), label = .data$label),
      hjust = -0.15
    ) +
    ggplot2::scale_x_continuous(
      labels = function(x) if (is_share) paste0(100 * x, "%") else x,
      expand = ggplot2::expansion(c(0, 0.25))
    ) +
    ggplot2::scale_fill_manual(
      values = unname(c("grey55", plot_colours[c("blue", "sky")])),
      limits = roles, breaks = intersect(roles, bars$role)
    ) +
    ggplot2::labs(
      x = if (object$is_compared) {
        "Difference from the baseline"
      } else if (is_share) {
        "Share of cases"
      } else {
        sub("^custom", "mean loss", object$label)
      },
      y = NULL, fill = NULL, title = wrap_title(format(object)),
      caption = caption
    ) +
    theme_pacbayes()
}

# The model's own estimate, or failing that the risk that went into the bound,
# and then each candidate.
certificate_bars <- function(x) {
  has_estimate <- !is.na(x$estimate)
  is_loss <- x$side == "upper"
  observed <- if (has_estimate) x$estimate else if (is_loss) x$risk else NA
  bounds <- tidy(x)
  data.frame(
    name = c(
      if (has_estimate) x$estimate_name else x$risk_name,
      paste(method_label(bounds$method), "bound")
    ),
    value = c(observed, bounds$bound),
    role = c("observed", ifelse(bounds$reported, "reported", "also holds")),
    label = c(
      format_estimate(observed, x$scale),
      vapply(bounds$bound, format_limit, "", x$side, x$scale)
    )
  )
}

threshold_bars <- function(x) {
  rates <- names(x$bounds)
  data.frame(
    name = c(rbind(paste("observed", rates), paste(rates, "bound"))),
    value = c(rbind(x$estimates, x$bounds)), role = c("observed", "reported"),
    label = c(rbind(
      vapply(x$estimates, format_estimate, "", x$scale),
      vapply(x$bounds, percent_down, "")
    ))
  )
}

#' @rdname certificate
#' @export
plot.pacbayes_certificate <- function(x, ...) draw_plot(x, ...)
