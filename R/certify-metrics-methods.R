# A table of limits, printed, knitted and drawn. Its attribute `about` has, for
# each metric by name, its `labels`, `scales` and `worst` value, and for the
# whole its `heading`, `notes`, `assumptions`, `is_overlap_checked`, the name
# of the column `by`, and the `keys` of its rows.

metrics_heading <- function(certificate) {
  paste0(
    "With ", percent_confidence(certificate$delta),
    " confidence, all of these limits hold together",
    if (certificate$is_compared) " for the model's metric less the baseline's",
    if (certificate$unit == "group") ", on a random row of a new group",
    dropped_clause(certificate$dropped), "."
  )
}

metrics_columns <- c("subgroup", "metric", "estimate", "bound", "side", "n")

# Whether `x` has only rows that were made together, as they were made.
is_whole_table <- function(x) {
  identical(names(x), metrics_columns) && nrow(x) > 0 &&
    all(row_keys(x) %in% attr(x, "about")$keys)
}

row_keys <- function(x) do.call(paste, unname(c(x)))

# The table as text.
metrics_text <- function(x) {
  about <- attr(x, "about")
  scales <- about$scales[x$metric]
  labels <- about$labels[x$metric]
  is_type <- startsWith(labels, x$metric)
  limits <- paste(
    ifelse(x$side == "upper", "at most", "at least"),
    mapply(format_limit, x$bound, x$side, scales)
  )
  text <- data.frame(
    subgroup = x$subgroup,
    metric = ifelse(is_type, labels, paste0(x$metric, ": ", labels)),
    estimate = mapply(format_estimate, x$estimate, scales),
    limit = ifelse(x$bound == about$worst[x$metric], "none", limits),
    n = format_count(x$n), row.names = NULL
  )
  if (!is.null(about[["by"]])) text$subgroup <- paste(about$by, "=", x$subgroup)
  if (all(text$subgroup == "all")) text[-1] else text
}

#' @rdname certify_metrics
#' @export
print.pacbayes_metrics <- function(x, ...) {
  if (!is_whole_table(x)) {
    return(NextMethod())
  }
  about <- attr(x, "about")
  text <- metrics_text(x)
  # print() would double a backslash in a label.
  columns <- Map(function(name, cells) {
    cells <- c(name, as_typed(cells))
    pad <- strrep(" ", max(nchar(cells, "width")) - nchar(cells, "width"))
    if (name %in% c("estimate", "n")) paste0(pad, cells) else paste0(cells, pad)
  }, names(text), text)
  write_report(
    about$heading, do.call(paste, c(unname(columns), sep = "  ")), about
  )
  invisible(x)
}

#' @exportS3Method knitr::knit_print
knit_print.pacbayes_metrics <- function(x, ..., inline = FALSE) { # nolint
  if (!is_whole_table(x) || !is_knitting_markdown()) {
    return(NextMethod())
  }
  about <- attr(x, "about")
  text <- metrics_text(x)
  text[] <- lapply(text, escape_markdown)
  if (inline) {
    where <- if (!is.null(text$subgroup)) paste0(" (", text$subgroup, ")")
    limits <- paste0(text$metric, where, " ", text$limit, collapse = "; ")
    opening <- sub(".$", ": ", about$heading)
    return(knitr::asis_output(paste0(opening, limits, ".")))
  }
  is_number <- names(text) %in% c("estimate", "n")
  table <- knitr::kable(text, "pipe", align = ifelse(is_number, "r", "l"))
  knit_report(about$heading, table, about)
}

#' @rdname certify_metrics
#' @export
autoplot.pacbayes_metrics <- function(object, ...) {
  check_dots(...)
  check_table(object, metrics_columns)
  if (!is_whole_table(object)) {
    stop_pacbayes(
      "{.arg object} must be one result of `certify_metrics()`, or some of its
       rows."
    )
  }
  about <- attr(object, "about")
  text <- metrics_text(object)
  subgroups <- text$subgroup %||% ""
  unit <- ifelse(about$scales[object$metric] == "number", 1, 100)
  is_trivial <- object$bound == about$worst[object$metric]
  marks <- data.frame(
    panel = factor(text$metric, unique(text$metric)), label = text$limit,
    subgroup = factor(subgroups, rev(unique(subgroups))),
    estimate = unit * object$estimate,
    limit = ifelse(is_trivial, NA, unit * object$bound)
  )
  marks$middle <- rowMeans(marks[c("estimate", "limit")], na.rm = TRUE)
  marks$label[is_trivial] <- "no limit"
  marks[is.infinite(marks$estimate), c("estimate", "middle")] <- NA
  draw_limits(marks, about$heading, any(unit == 100))
}

draw_limits <- function(marks, title, has_percent) {
  at <- function(x, name) ggplot2::aes(.data[[x]], shape = name, colour = name)
  ggplot2::ggplot(marks, ggplot2::aes(y = .data$subgroup)) +
    ggplot2::geom_segment(
      ggplot2::aes(.data$estimate, xend = .data$limit, yend = .data$subgroup),
      colour = plot_colours[["blue"]], na.rm = TRUE
    ) +
    ggplot2::geom_point(at("estimate", "estimate"), size = 2.5, na.rm = TRUE) +
    ggplot2::geom_point(at("limit", "limit"), size = 2.5, na.rm = TRUE) +
    ggplot2::geom_text(
      ggplot2::aes(.data$middle, label = .data$label),
      vjust = -1, size = 3, na.rm = TRUE
    ) +
    ggplot2::facet_wrap("panel", ncol = 2, scales = "free_x") +
    ggplot2::scale_x_continuous(expand = ggplot2::expansion(0.2)) +
    ggplot2::scale_shape_manual(NULL, values = c(estimate = 16, limit = 15)) +
    ggplot2::scale_colour_manual(
      NULL,
      values = c(estimate = "grey30", limit = plot_colours[["blue"]])
    ) +
    ggplot2::labs(
      x = if (has_percent) "Value (rates in percent)" else "Value", y = NULL,
      title = wrap_title(title)
    ) +
    theme_pacbayes() +
    ggplot2::theme(
      axis.ticks.y = ggplot2::element_blank(),
      panel.spacing.x = ggplot2::unit(1.5, "lines")
    )
}

#' @rdname certify_metrics
#' @export
plot.pacbayes_metrics <- function(x, ...) draw_plot(x, ...)
