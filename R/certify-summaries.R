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
  if (is.matrix(predicted)) {
    columns <- colnames(predicted) %||% seq_len(ncol(predicted))
    rows[paste0(".pred_", columns)] <- as.data.frame(predicted)
  } else {
    rows[[if (is.numeric(predicted)) ".pred" else ".pred_class"]] <- predicted
  }
  rows
}

#' @rdname certificate
#' @param row.names,optional Ignored.
#' @export
as.data.frame.pacbayes_certificate <- function(x, row.names = NULL, # nolint
                                               optional = FALSE, ...) {
  x <- upgrade(x, "certificate")
  data.frame(
    metric = names(x[["bounds"]]) %||% x$metric,
    estimate = x[["estimates"]] %||% x$estimate,
    bound = x[["bounds"]] %||% x$bound, side = x$side,
    n = x[["sizes"]] %||% x$n, delta = x$delta, sentence = format(x),
    row.names = NULL
  )
}
