# Ballots are voters' predictions in the form that the core reads: `codes`, an
# integer or logical matrix of rows by voters, in which `values[k]` stands for
# the class `labels[k]` and `NA` for no prediction.

new_ballots <- function(codes, labels, values = seq_along(labels)) {
  list(codes = codes, labels = labels, values = values)
}

# A user's table of predictions. Small whole numbers are not copied.
as_ballots <- function(x, arg = caller_arg(x)) {
  check_given(x, arg)
  force(arg)
  x <- prediction_matrix(x, arg)
  is_coded <- !is.factor(x) && (is.integer(x) || is.logical(x))
  values <- if (is_coded) with_core(cpp_distinct_codes(x))
  if (!is.null(values)) {
    check_limit(length(values), "classes", arg)
    labels <- if (is.logical(x)) as.logical(values) else values
    return(new_ballots(x, label_text(labels), values))
  }
  coded <- code_labels(x, arg)
  dim(coded$codes) <- dim(x)
  dimnames(coded$codes) <- list(NULL, colnames(x))
  coded
}

is_label_column <- function(x) {
  column_kind(x) != "unusable" && is.atomic(x) && length(dim(x)) < 2
}

prediction_matrix <- function(x, arg) {
  is_frame <- is.data.frame(x) && length(x) > 0
  if (is_frame && all(vapply(x, is_label_column, TRUE))) {
    return(frame_as_matrix(x))
  }
  if (is_label_column(x)) dim(x) <- c(length(x), 1)
  if (!is.matrix(x) || ncol(x) == 0 || !is_label_column(x[0])) {
    expected <- "a matrix or data frame of labels, with a column per voter"
    stop_argument(arg, expected, x)
  }
  check_limit(ncol(x), "judged_voters", arg)
  x
}

frame_as_matrix <- function(x) {
  columns <- as.list(x)
  is_number <- vapply(columns, is.numeric, TRUE)
  if (!all(is_number)) columns <- lapply(columns, label_text)
  structure(
    unlist(columns, use.names = FALSE),
    dim = dim(x), dimnames = list(NULL, names(x))
  )
}

# Ballots without dimensions, for a vector of labels.
code_labels <- function(x, arg) {
  if (is.factor(x)) {
    seen <- levels(x)
    codes <- as.integer(x)
  } else {
    # Matching against a few labels is much faster than unique() on every cell.
    seen <- unique(x[seq_len(min(length(x), 4096))])
    seen <- seen[!is.na(seen)]
    codes <- match(x, seen)
    rest <- if (anyNA(codes)) which(is.na(codes) & !is.na(x))
    seen <- c(seen, unique(x[rest]))
    if (length(rest) > 0) codes[rest] <- match(x[rest], seen)
  }
  if (is.double(seen) && !all(is.finite(seen) & seen == round(seen))) {
    stop_pacbayes(c(
      "{.arg {arg}} must hold class labels, not scores or probabilities.",
      i = "Turn them into labels first, as in `ifelse(p > 0.5, 1, 0)`."
    ))
  }
  check_limit(length(seen), "classes", arg)
  new_ballots(codes, label_text(seen))
}

# The code that is right for each label of the factor `truth`, or `NA`.
truth_codes <- function(ballots, truth) {
  ballots$values[match_labels(truth, ballots$labels)]
}

# The code that wins each row's weighted vote.
winning_codes <- function(ballots, weights, threads = default_threads()) {
  ends <- range(ballots$values, 1L)
  if (diff(ends) >= 65536) ends <- range(ballots$values)
  with_core(cpp_plurality(ballots$codes, weights, ends[1], ends[2], threads))
}

uniform_weights <- function(count) rep(1 / count, count)

row_maxima <- function(x) x[cbind(seq_len(nrow(x)), max.col(x, "first"))]
