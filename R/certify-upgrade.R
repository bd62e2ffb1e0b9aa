# Certificates as format 6 saved them.

# It had one limit in its fields, or a threshold's two in `bounds`.
#' @export
from_format_6.pacbayes_certificate <- function(x) { # nolint
  old <- unclass(x)
  is_pair <- !is.null(old[["bounds"]])
  if (is_pair) {
    old[c("bound", "estimate", "n")] <- old[c("bounds", "estimates", "sizes")]
    old$metric <- old$label <- names(old$bounds)
    old$method <- ifelse(old$metric == x$metric, old$method, "order_statistic")
  }
  table <- saved_limits(old, "all", old$metric == x$metric)
  table$candidates[table$is_main] <- list(old$candidates)
  table$notes[table$is_main] <- list(as.character(old[["notes"]]))
  table$unanswered[table$is_main] <- old$unanswered
  table$risk[table$is_main] <- old$risk
  origin <- old[["origin"]]
  x$origin <- list(
    response = origin$response, inputs = origin$inputs,
    traces = lapply(origin$records, function(record) {
      list(
        inputs = as.character(record$columns), has_truth = record$has_truth,
        fingerprint = record$fingerprint,
        form = if (record$is_processed) "processed" else ""
      )
    }),
    groups = record_groups(origin$groups$name, origin$groups$values)
  )
  x$assumptions <- sub(" Each look at a growing .*", "", old$assumptions)
  with_limits(x, table)
}

# The table of new_limit(), from vectors in `old`. The best value of a cost or
# of a user's loss was not kept.
saved_limits <- function(old, subgroup, is_main) {
  is_open <- old$is_compared | grepl("^(cost|custom)", old$label)
  is_lower <- old$side == "lower"
  shown <- mapply(format_estimate, old$estimate, old$scale)
  table <- data.frame(
    subgroup, old[c("metric", "estimate", "bound", "side", "n")],
    delta = old$delta / old$tries / length(old$bound), method = old$method,
    risk = NA_real_, divergence = old$divergence, unanswered = 0,
    unit = old$unit, best = ifelse(is_open, (is_lower - 0.5) * Inf, +is_lower),
    old[c("worst", "label", "scale", "claim")],
    observed = paste0("Observed: ", shown, "."), is_main, row.names = NULL
  )
  table[c("other", "verdict", "is_open")] <-
    list(table$best, NA_character_, FALSE)
  table$type <- sub(" .*", "", table$label)
  table$candidates <- Map(stats::setNames, table$bound, table$method)
  table$notes <- list(character())
  table
}

# certify_metrics() gave a data frame of the class `pacbayes_metrics`. This is
# its certificate, or a plain data frame if its rows were not made together.
from_metrics_table <- function(x) {
  about <- attr(x, "about")
  table <- as.data.frame(x)
  if (nrow(x) == 0 || !all(do.call(paste, unname(c(x))) %in% about$keys)) {
    return(table)
  }
  number <- function(pattern) {
    found <- regmatches(about$heading, regexec(pattern, about$heading))
    as.double(gsub(",", "", found[[1]][2]))
  }
  fields <- list(
    delta = signif(1 - number("([0-9.]+)%") / 100, 12), tries = 1,
    dropped = max(0, number("([0-9,]+) incomplete"), na.rm = TRUE),
    is_compared = grepl("baseline", about$heading), by = about[["by"]],
    is_overlap_checked = about$is_overlap_checked, target = "model",
    assumptions = sub(" Each look at a growing .*", "", about$assumptions)
  )
  old <- c(table, fields, list(
    label = about$labels[x$metric], scale = about$scales[x$metric],
    worst = about$worst[x$metric], method = "saved", divergence = 0,
    unit = if (grepl("new group", about$heading)) "group" else "row"
  ))
  old$claim <- paste0(
    "the ", limit_names(old), if (old$is_compared) " less the baseline's",
    " is ", limit_text(c(old, other = 0, best = 0))
  )
  certificate <- with_limits(
    new_object(fields, "certificate"), saved_limits(old, x$subgroup, TRUE)
  )
  replace(certificate, "notes", list(as.character(about$notes)))
}

#' @export
print.pacbayes_metrics <- function(x, ...) print(from_metrics_table(x), ...)

#' @exportS3Method knitr::knit_print
knit_print.pacbayes_metrics <- function(x, ...) { # nolint
  knitr::knit_print(from_metrics_table(x), ...)
}

#' @export
autoplot.pacbayes_metrics <- function(object, ...) {
  autoplot.pacbayes_certificate(from_metrics_table(object), ...)
}

#' @export
tidy.pacbayes_metrics <- function(x, ...) tidy(from_metrics_table(x), ...)

#' @export
plot.pacbayes_metrics <- function(x, ...) draw_plot(x, ...)
