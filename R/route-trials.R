# A binomial response of two columns, such as cbind(yes, no), as single cases.

# The `request` with a row for the successes of each new row and one for its
# failures. Whole rows were drawn, so each is a group.
trials_request <- function(request) {
  adapter <- request$adapter
  rows <- request$newdata
  is_plain <- all(lengths(request[c("truth", "counts", "weights")]) == 0)
  trials <- if (is_plain && identical(adapter$levels, c("0", "1"))) {
    quietly(evaluate_response(adapter$response, rows, adapter$home))
  }
  if (!identical(dim(trials), c(nrow(rows), 2L))) {
    return(request)
  }
  if (request$type == "numeric" || !is.null(request$rate)) {
    stop_pacbayes(c(
      "The response {.code {deparse1(adapter$response)}} has two columns.",
      i = "For this certificate, give one outcome for each row as {.arg truth}."
    ))
  }
  trials[!stats::complete.cases(trials), ] <- NA
  counts <- check_numbers(c(trials), 0, whole = TRUE, arg = "response")
  outcomes <- replace(rep(1:0, each = nrow(rows)), is.na(counts), NA)
  # A row without counts is kept once, to be reported as incomplete.
  kept <- which(counts > 0 | is.na(counts) & c(col(trials)) == 1)
  at <- c(row(trials))[kept]
  spread <- function(x, arg) {
    if (is.null(x) || is_column_name(x, rows)) {
      return(x)
    }
    column_or_vector(x, rows, nrow(rows), arg)[at]
  }
  replace(request, c("newdata", "truth", "counts", "groups", "by"), list(
    slice_rows(rows, at), outcomes[kept], counts[kept],
    spread(request$groups, "groups") %||% at, spread(request$by, "by")
  ))
}
