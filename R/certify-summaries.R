#' @rdname certificate
#' @export
tidy.pacbayes_certificate <- function(x, ...) {
  check_dots(...)
  table <- upgrade(x, "certificate")$limits
  beside <- c("threshold", "treat_all", "from", "to", "predicted", "mean_size")
  data.frame(
    table[c("subgroup", "metric", "estimate")], limit_ends(table),
    table[c("n", "method", "delta", intersect(beside, names(table)))]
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
  common <- function(values) values[match(1, length(unique(values)))]
  new_data_frame(lapply(x[fields], common), 1L)
}

#' @rdname certificate
#' @export
augment.pacbayes_certificate <- function(x, newdata, ...) {
  check_dots(...)
  rows <- check_data(newdata)
  predicted <- predict(x, newdata)
  if (is.data.frame(predicted)) {
    rows[names(predicted)] <- predicted
  } else if (is.matrix(predicted)) {
    columns <- colnames(predicted) %||% seq_len(ncol(predicted))
    rows[pred_names(columns)] <- as.data.frame(predicted)
  } else {
    rows[[if (is.numeric(predicted)) ".pred" else ".pred_class"]] <- predicted
  }
  rows
}

#' @rdname cross_vote
#' @export
augment.pacbayes_cross_vote <- augment.pacbayes_certificate

#' @rdname certificate
#' @param row.names,optional Ignored.
#' @export
as.data.frame.pacbayes_certificate <- function(x, row.names = NULL, # nolint
                                               optional = FALSE, ...) {
  x <- upgrade(x, "certificate")
  data.frame(
    x$limits[c("metric", "estimate", "bound", "side", "n")],
    delta = x$delta, sentence = with_confidence(x, x$limits$claim),
    subgroup = x$limits$subgroup, limit_ends(x$limits)
  )
}

#' @export
dim.pacbayes_certificate <- function(x) dim(as.data.frame(x))

#' @export
dimnames.pacbayes_certificate <- function(x) dimnames(as.data.frame(x))

#' @rdname certificate
#' @param i,j Rows and columns of `as.data.frame(x)`. With `j`, the result is
#'   that part of the data frame.
#' @export
`[.pacbayes_certificate` <- function(x, i, j, ...) {
  if (nargs() - ...length() < 3) {
    return(unclass(x)[i])
  }
  x <- upgrade(x, "certificate")
  table <- x$limits[i, ]
  if (!missing(j) || nrow(table) == 0 || anyNA(table$bound)) {
    return(as.data.frame(x)[i, j, ...])
  }
  with_limits(x, `rownames<-`(table, NULL))
}
