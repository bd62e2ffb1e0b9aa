# What a split by the rsample package says of its rows.

is_split <- function(x) inherits(x, c("rsplit", "three_way_split"))

# Its test rows as `newdata` and all the others as `data`, the name of its
# column of `groups`, and that of its `strata` with their `breaks` and `pool`.
# `strata` is FALSE if it had none, and NULL if it does not say.
read_split <- function(split) {
  loadNamespace("rsample")
  about <- attr(split, "val_att") %||% attributes(split)
  rows <- check_data(split$data)
  training <- split[["in_id"]] %||% c(split$train_id, split$val_id)
  test <- if (is.null(split[["in_id"]])) {
    seq_len(nrow(rows))[-training]
  } else {
    rsample::complement(split)
  }
  # last_fit() keeps only the positions of a split into three.
  is_bare <- is.null(about[["prop"]]) && anyNA(split[["out_id"]])
  if (any(grepl("time_split$|^rof_|^sliding_", class(split))) ||
    is_bare && length(test) > 20 && max(training) < min(test)) {
    stop_pacbayes(c(
      "The split is ordered in time, so its test rows are no random sample of
       the cases to come.",
      i = "Following a model through time is the job of `risk_monitor()`.",
      i = "If the order does not matter, use `rsample::initial_split()`."
    ))
  }
  strata <- unname(about[["strata"]])
  list(
    data = slice_rows(rows, training), newdata = slice_rows(rows, test),
    groups = unname(about[["group"]]) %||%
      if (is_bare) unsplit_column(rows, training, test),
    strata = strata %||% if (!is.null(about[["prop"]])) FALSE,
    breaks = about[["breaks"]], pool = about[["pool"]] %||% 0,
    may_hide_strata = is_bare && identical(class(split), "rsplit")
  )
}

# The column with the fewest values of those that keep each value on one side of
# a split, where chance would not. It is NULL if there is none.
unsplit_column <- function(rows, training, test) {
  share <- length(test) / (length(test) + length(training))
  counts <- vapply(hashable_columns(rows), function(x) {
    if (is.matrix(x) || any(x[test] %in% x[training])) {
      return(Inf)
    }
    sizes <- tabulate(match(x, unique(x)))
    is_telling <- sum(log(share^sizes + (1 - share)^sizes)) < log(1e-8)
    if (is_telling) length(sizes) else Inf
  }, 0)
  if (any(is.finite(counts))) names(which.min(counts))
}
