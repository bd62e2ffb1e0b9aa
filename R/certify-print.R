# The words of a certificate.

# A share as a percentage, rounded up to a tenth or to two significant digits.
percent_up <- function(x) {
  digits <- min(12, max(1, 1 - floor(log10(100 * x))))
  format_percent(ceiling(100 * x * 10^digits) / 10^digits, digits)
}

# 1 - delta as a percentage, rounded down. signif() undoes the binary
# representation of a delta such as 0.07, and nothing more.
percent_confidence <- function(delta) {
  digits <- min(10, max(1, 1 - floor(log10(100 * delta))))
  doubt <- ceiling(signif(100 * delta * 10^digits, 14)) / 10^digits
  format_percent(100 - doubt, digits)
}

format_percent <- function(percent, digits) {
  paste0(sub("\\.?0+$", "", sprintf("%.*f", as.integer(digits), percent)), "%")
}

certificate_sentence <- function(x) {
  paste0(
    "With ", percent_confidence(x$delta), " confidence, ",
    sub("{bound}", percent_up(x$bound), x$claim, fixed = TRUE),
    if (x$unit == "group") ", each a random row of a new group",
    if (x$dropped > 0) {
      rows <- count_of(x$dropped, "incomplete row")
      paste0(", counting complete cases only (", rows, " dropped)")
    },
    "."
  )
}

unchecked_note <- paste(
  "Overlap with the training rows was not checked.",
  "`data =`, with all of them, would check it."
)

method_label <- function(method) {
  known <- c(
    test_set = "test-set", first_order = "first-order", cantelli = "Cantelli",
    hoeffding = "Hoeffding", gibbs = "PAC-Bayes"
  )
  unname(
    ifelse(method %in% names(known), known[method], chartr("_", "-", method))
  )
}

#' @rdname certificate
#' @export
print.pacbayes_certificate <- function(x, ...) {
  x <- upgrade(x, "certificate")
  basis <- paste0(
    "From the ", method_label(x$method), " bound: ", x$risk_name, " ",
    format(100 * x$risk, digits = 3), "%, n = ", count_of(x$n, x$unit),
    if (x$divergence > 0) paste(", divergence", signif(x$divergence, 3)), ".",
    if (x$unanswered > 0) {
      paste0(
        " It counts ", count_of(x$unanswered, "NA prediction"), " as wrong."
      )
    },
    if (x$bound == 1) " A bound of 100% is true of any model, and says nothing."
  )
  bullets <- lapply(x$assumptions, strwrap, initial = "* ", prefix = "  ")
  # The sentence stays on one line, to be copied or searched for whole.
  writeLines(c(
    certificate_sentence(x),
    if (isFALSE(x$is_overlap_checked)) unchecked_note,
    "", strwrap(basis), "It assumes:", unlist(bullets)
  ))
  invisible(x)
}
