# A certificate in words: in the console, as a string, and in a knitted report.

#' @rdname certificate
#' @export
format.pacbayes_certificate <- function(x, ...) {
  x <- upgrade(x, "certificate")
  claims <- unique(x$limits$claim)
  opening <- if (length(claims) > 1) paste0(joint_claim, ": ")
  claim <- with_confidence(x, paste0(opening, paste(claims, collapse = "; ")))
  # One side of a difference says it in so many words.
  if (!identical(x$side, "both") || is.na(x$verdict)) {
    return(claim)
  }
  metric <- list(type = x$limits$type, reference = x[["reference"]])
  paste(claim, verdict_sentence(metric, x$verdict, "both"))
}

joint_claim <- "all of these limits hold together"

with_confidence <- function(x, claim) {
  paste0(
    "With ", percent_confidence(x$delta), " confidence, ", claim,
    paste(sprintf(", %s", x[["provisos"]]), collapse = ""),
    if (x$dropped > 0) {
      rows <- count_of(x$dropped, "incomplete row")
      paste0(", counting complete cases only (", rows, " dropped)")
    },
    "."
  )
}

# What is shown of a certificate: its `heading`, then a `table` of text if it
# has several claims, its `notes` and its particular `assumptions`.
report_of <- function(x) UseMethod("report_of")

#' @export
report_of.pacbayes_certificate <- function(x) { # nolint
  table <- x$limits
  # The two limits of a picked threshold make one claim.
  is_table <- sum(table$is_main) > 1
  heading <- with_confidence(x, if (is_table) {
    paste0(
      joint_claim,
      if (x$is_compared) " for the model's metric less the baseline's",
      sprintf(
        " for each subgroup's metric less that in %s",
        quote_typed(as.character(x[["reference"]]))
      ),
      if (table$unit[1] == "group") ", on a random row of a new group"
    )
  } else {
    table$claim[1]
  })
  observed <- table$observed
  if (nrow(table) > 1) {
    observed <- paste0("Observed ", table$metric, substring(observed, 9))
  }
  if (isTRUE(table[["mean_size"]][1] >= 0)) {
    size <- format_estimate(table$mean_size[1], "number")
    observed <- c(observed, paste0("Mean size: ", size, "."))
  }
  observed <- c(observed, "`summary()` has the terms of the bound.")
  list(
    heading = heading, table = if (is_table) limits_text(table, x),
    notes = c(
      if (isFALSE(x$is_overlap_checked)) unchecked_note,
      if (!is_table) paste(observed, collapse = " "),
      if (!is_table && all(says_nothing(table))) {
        "This limit is true of any model, and says nothing."
      },
      x$notes
    ),
    assumptions = setdiff(x$assumptions, squish(standing_assumptions))
  )
}

unchecked_note <- paste(
  "Overlap with the training rows was not checked.",
  "`data =`, with all of them, would check it."
)

# Some of the limits of the certificate `x`, as a table of text.
limits_text <- function(table, x) {
  named <- paste0(table$metric, ": ", table$label)
  estimates <- function(x, scale = table$scale) {
    if (!all(is.na(x))) ifelse(is.na(x), "", mapply(format_estimate, x, scale))
  }
  is_binned <- !is.null(table[["predicted"]])
  new_data_frame(without_nulls(list(
    subgroup = if (!is_binned && any(table$subgroup != "all")) {
      paste0(sprintf("%s = ", x[["by"]]), table$subgroup)
    },
    metric = ifelse(startsWith(table$label, table$metric), table$label, named),
    bin = if (is_binned) table$subgroup,
    predicted = estimates(table[["predicted"]]),
    estimate = mapply(format_estimate, table$estimate, table$scale),
    limit = limit_text(table), n = format_count(table$n),
    "treat all" = estimates(table[["treat_all"]]),
    "mean size" = estimates(table[["mean_size"]], "number"),
    verdict = if (!anyNA(table$verdict)) verdict_text(table, x[["reference"]])
  )))
}

# One side can show only one verdict, so "neither" would pass for a tie.
verdict_text <- function(table, reference) {
  metrics <- lapply(table$type, \(x) list(type = x, reference = reference))
  unshown <- paste("not shown", mapply(possible_verdicts, metrics, table$side))
  is_unshown <- table$verdict == "neither" & table$side != "both"
  ifelse(is_unshown, unshown, table$verdict)
}

limit_text <- function(table) {
  ends <- limit_ends(table)
  text <- function(x, side) unname(mapply(format_limit, x, side, table$scale))
  one <- paste(
    ifelse(table$side == "upper", "at most", "at least"),
    text(table$bound, table$side)
  )
  lower <- sub(" points", "", text(ends$lower, "lower"))
  both <- paste(lower, "to", text(ends$upper, "upper"))
  ifelse(says_nothing(table), "none", ifelse(table$side == "both", both, one))
}

#' @rdname certificate
#' @export
print.pacbayes_certificate <- function(x, ...) {
  write_report(report_of(upgrade(x, c("certificate", "monitor"))))
  invisible(x)
}

#' @rdname certificate
#' @export
summary.pacbayes_certificate <- function(object, ...) {
  check_dots(...)
  x <- upgrade(object, "certificate")
  table <- each_candidate(x$limits)
  if (!is.null(x[["margin"]])) {
    terms <- c("risk", "divergence")
    table[table$method == "margin", terms] <- x$margin[terms]
  }
  report <- report_of(x)
  report$table <- data.frame(
    metric = limit_names(table), bound = table$method,
    limit = limit_text(table), n = format_count(table$n),
    signif(table[c("risk", "divergence")], 3)
  )
  report$notes <- c(x$notes, if (isFALSE(x$is_overlap_checked)) unchecked_note)
  new_object(replace(report, "assumptions", list(x$assumptions)), "terms")
}

# The `table` with a row for each candidate bound, and whether that `is_best`.
each_candidate <- function(table) {
  candidates <- unlist(table$candidates)
  table <- table[rep(seq_len(nrow(table)), lengths(table$candidates)), ]
  table$is_best <- table$method == names(candidates)
  replace(table, c("method", "bound"), list(names(candidates), candidates))
}

#' @export
print.pacbayes_terms <- function(x, ...) {
  write_report(upgrade(x, "terms"))
  invisible(x)
}

# The heading and each note stay on one line, to be copied or searched for.
write_report <- function(report) {
  # print() would double a backslash in a label.
  columns <- Map(function(name, cells) {
    cells <- c(name, as_typed(as.character(cells)))
    pad <- strrep(" ", max(nchar(cells, "width")) - nchar(cells, "width"))
    if (name %in% number_names) paste0(pad, cells) else paste0(cells, pad)
  }, names(report$table), report$table)
  bullets <- lapply(report$assumptions, strwrap, initial = "* ", prefix = "  ")
  writeLines(c(
    report$heading,
    if (length(columns) > 0) "", do.call(paste, c(unname(columns), sep = "  ")),
    report$notes, if (length(bullets) > 0) "It assumes:", unlist(bullets)
  ))
}

number_names <- c(
  "predicted", "estimate", "n", "treat all", "mean size", "risk", "divergence"
)

#' @exportS3Method knitr::knit_print
knit_print.pacbayes_certificate <- function(x, ..., inline = FALSE) { # nolint
  x <- upgrade(x, c("certificate", "monitor"))
  escape <- switch(knitr::opts_knit$get("out.format") %||% "markdown",
    markdown = ,
    jekyll = escape_markdown,
    latex = ,
    sweave = ,
    listings = escape_latex,
    html = escape_html,
    identity
  )
  if (inline) {
    return(knitr::asis_output(escape(format(x))))
  }
  if (!identical(escape, escape_markdown)) {
    return(NextMethod())
  }
  prose <- function(text) {
    code <- "\\\\`(\\\\?[a-z?_]+(\\(\\)| =)?)\\\\`"
    gsub(code, "`\\1`", escape_markdown(text))
  }
  report <- report_of(x)
  table <- report$table
  if (!is.null(table)) {
    table[] <- lapply(table, escape_markdown)
    align <- ifelse(names(table) %in% number_names, "r", "l")
    table <- c(knitr::kable(table, "pipe", align = align), "")
  }
  # A report's reader cannot call summary(), so it has every assumption.
  notes <- prose(sub(" `summary[(][)]` has .*", "", report$notes))
  is_listed <- length(x$assumptions) > 0 &&
    !isFALSE(knitr::opts_current$get("pacbayes.assumptions"))
  lines <- c(
    paste0("**", escape_markdown(report$heading), "**"), "", table,
    rbind(notes, rep("", length(notes))),
    if (is_listed) c("It assumes:", "", paste("*", prose(x$assumptions)))
  )
  knitr::asis_output(paste0("\n", paste0("> ", lines, "\n", collapse = "")))
}
