# Certificates as format 6 saved them.

# It had one limit in its fields, or a threshold's two in `bounds`.
#' @export
from_format_6.pacbayes_certificate <- function(x) { # nolint
  old <- unclass(x)
  is_pair <- !is.null(old[["bounds"]])
  if (is_pair) old[c("label", "bound", "estimate", "n")] <- c(
    list(names(old$bounds)), old[c("bounds", "estimates", "sizes")]
  )
  old$metric <- if (is_pair) old$label else old$metric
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
  is_open <- old$is_compared | sub("[ ].*", "", old$label) %in% c("cost", "custom")
  best <- ifelse(old$side == "upper", ifelse(is_open, -Inf, 0), ifelse(is_open, Inf, 1))
  shown <- mapply(format_estimate, old$estimate, old$scale)
  table <- data.frame(
    subgroup, old[c("metric", "estimate", "bound", "side", "n")],
    delta = old$delta / old$tries / length(old$bound), method = old$method,
    risk = NA_real_, divergence = old$divergence, unanswered = 0,
    unit = old$unit, best, old[c("worst", "label", "scale", "claim")],
    observed = paste0("Observed: ", shown, "."), is_main, row.names = NULL
  )
  table$candidates <- unname(split(stats::setNames(table$bound, table$method), seq_len(nrow(table))))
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
    as.double(gsub(",", "", regmatches(about$heading, regexec(pattern, about$heading))[[1]][2]))
  }
  fields <- list(
    delta = signif(1 - number("([0-9.]+)%") / 100, 12), tries = 1, target = "model",
    dropped = max(0, number("([0-9,]+) incomplete"), na.rm = TRUE),
    is_compared = grepl("baseline", about$heading), by = about[["by"]],
    is_overlap_checked = about$is_overlap_checked,
    assumptions = sub(" Each look at a growing .*", "", about$assumptions)
  )
  old <- c(table, fields, list(
    label = about$labels[x$metric], scale = about$scales[x$metric],
    worst = about$worst[x$metric], method = "saved", divergence = 0,
    unit = if (grepl("new group", about$heading)) "group" else "row"
  ))
  old$claim <- paste0(
    "the limit on ", limit_names(old), if (old$is_compared) " less the baseline's",
    " is ", limit_text(old)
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
plot.pacbayes_metrics <- function(x, ...) draw_plot(x, ...)
