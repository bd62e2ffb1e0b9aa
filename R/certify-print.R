# A certificate in words: in the console, as a string, and in a knitted report.

#' @rdname certificate
#' @export
format.pacbayes_certificate <- function(x, ...) {
  x <- upgrade(x, "certificate")
  paste0(
    "With ", percent_confidence(x$delta), " confidence, ", x$claim,
    dropped_clause(x$dropped), "."
  )
}

dropped_clause <- function(dropped) {
  if (dropped > 0) {
    rows <- count_of(dropped, "incomplete row")
    paste0(", counting complete cases only (", rows, " dropped)")
  }
}

unchecked_note <- paste(
  "Overlap with the training rows was not checked.",
  "`data =`, with all of them, would check it."
)

unanswered_note <- function(type, count) {
  if (count > 0) {
    paste0(
      "It counts ", count_of(count, "NA prediction"), " ",
      metric_types[[type]]$unanswered, "."
    )
  }
}

method_label <- function(method) {
  known <- c(
    test_set = "test-set", cantelli = "Cantelli", hoeffding = "Hoeffding",
    gibbs = "PAC-Bayes", gaffke = "Gaffke", blocks = "block",
    unlabelled = "unlabelled-rows"
  )
  unname(
    ifelse(method %in% names(known), known[method], chartr("_", "-", method))
  )
}

margin_risk_name <- "margin loss of draws"

# What the bound rests on, as one paragraph.
certificate_basis <- function(x) {
  if (x$method == "margin" && !is.null(x[["margin"]])) {
    x[c("risk", "divergence")] <- x$margin[c("risk", "divergence")]
    x$risk_name <- margin_risk_name
  }
  estimate <- paste(x$estimate_name, format_estimate(x$estimate, x$scale))
  is_direct <- identical(x$risk_name, x$estimate_name)
  is_news <- isTRUE(signif(x$estimate, 2) != signif(x$risk, 2))
  used <- if (is_direct) {
    estimate
  } else {
    paste(x$risk_name, format_estimate(x$risk, "percent"))
  }
  paste(collapse = " ", c(
    paste0(
      "From the ", method_label(x$method), " bound: ", used, ", n = ",
      count_of(x$n, x$unit),
      if (x$method == "unlabelled") {
        paste(" and", format_count(x$n_unlabelled), "unlabelled")
      },
      if (x$divergence > 0) paste(", divergence", signif(x$divergence, 3)), "."
    ),
    if (!is_direct && is_news) paste0("Estimate: ", estimate, "."),
    unanswered_note(x$metric, x$unanswered),
    if (x$bound == x$worst) {
      paste(
        "A bound of", format_estimate(x$worst, x$scale),
        "is true of any model, and says nothing."
      )
    }
  ))
}

#' @rdname certificate
#' @export
print.pacbayes_certificate <- function(x, ...) {
  x <- upgrade(x, "certificate")
  write_report(format(x), strwrap(certificate_basis(x)), x)
  invisible(x)
}

#' @exportS3Method knitr::knit_print
knit_print.pacbayes_certificate <- function(x, ..., inline = FALSE) { # nolint
  x <- upgrade(x, "certificate")
  if (!is_knitting_markdown()) {
    return(if (inline) format(x) else NextMethod())
  }
  if (inline) {
    return(knitr::asis_output(escape_markdown(format(x))))
  }
  knit_report(format(x), escape_markdown(certificate_basis(x)), x)
}

# A `sentence`, the lines of its `body`, and what `about` has of `notes`,
# `assumptions` and `is_overlap_checked`. The sentence and the notes each stay
# on one line, to be copied or searched for whole.
write_report <- function(sentence, body, about) {
  bullets <- lapply(about$assumptions, strwrap, initial = "* ", prefix = "  ")
  writeLines(c(
    sentence, if (isFALSE(about$is_overlap_checked)) unchecked_note, "", body,
    about$notes, "It assumes:", unlist(bullets)
  ))
}

# The same as a block quotation. The `body` is Markdown already.
knit_report <- function(sentence, body, about) {
  prose <- function(text) {
    code <- "\\\\`(\\\\?[a-z?_]+(\\(\\)| =)?)\\\\`"
    gsub(code, "`\\1`", escape_markdown(text))
  }
  notes <- c(
    if (isFALSE(about$is_overlap_checked)) unchecked_note, about$notes
  )
  lines <- c(
    paste0("**", escape_markdown(sentence), "**"), "",
    rbind(prose(notes), rep("", length(notes))), body, "", "It assumes:", "",
    paste("*", prose(about$assumptions))
  )
  knitr::asis_output(paste0("\n", paste0("> ", lines, "\n", collapse = "")))
}

is_knitting_markdown <- function() {
  (knitr::opts_knit$get("out.format") %||% "markdown") %in%
    c("markdown", "jekyll")
}
