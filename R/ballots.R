# Ballots are voters' predictions in the form that the core reads: `codes`, an
# integer or logical matrix of rows by voters, in which `values[k]` stands for
# the class `labels[k]` and `NA` for no prediction.

new_ballots <- function(codes, labels, values = seq_along(labels)) {
  list(codes = codes, labels = labels, values = values)
}

# A user's table of predictions. Small whole numbers are not copied.
as_ballots <- function(x, arg = caller_arg(x), call = caller_env()) {
  check_given(x, arg, call)
  force(arg)
  x <- prediction_matrix(x, arg, call)
  is_coded <- !is.factor(x) && (is.integer(x) || is.logical(x))
  values <- if (is_coded) with_core(cpp_distinct_codes(x), call)
  if (!is.null(values)) {
    check_limit(length(values), "classes", arg, call)
    labels <- if (is.logical(x)) as.logical(values) else values
    return(new_ballots(x, label_text(labels), values))
  }
  coded <- code_labels(x, arg, call)
  dim(coded$codes) <- dim(x)
  dimnames(coded$codes) <- list(NULL, colnames(x))
  coded
}

is_label_column <- function(x) {
  column_kind(x) != "unusable" && is.atomic(x) && length(dim(x)) < 2
}

prediction_matrix <- function(x, arg, call) {
  is_frame <- is.data.frame(x) && length(x) > 0
  if (is_frame && all(vapply(x, is_label_column, TRUE))) {
    return(frame_as_matrix(x))
  }
  if (is_label_column(x)) dim(x) <- c(length(x), 1)
  if (!is.matrix(x) || ncol(x) == 0 || !is_label_column(x[0])) {
    expected <- "a matrix or data frame of labels, with a column per voter"
    stop_argument(arg, expected, x, call = call)
  }
  check_limit(ncol(x), "judged_voters", arg, call)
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
code_labels <- function(x, arg, call) {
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
    stop_pacbayes(
      c(
        "{.arg {arg}} must hold class labels, not scores or probabilities.",
        i = "Turn them into labels first, as in `ifelse(p > 0.5, 1, 0)`."
      ),
      call = call
    )
  }
  check_limit(length(seen), "classes", arg, call)
  new_ballots(codes, label_text(seen))
}

# The code that is right for each label of the factor `truth`, or `NA`.
truth_codes <- function(ballots, truth) {
  ballots$values[match_labels(truth, ballots$labels)]
}

# Predictions that are coded otherwise than the truth would all count as errors,
# or worse, some would count as right by accident.
check_label_overlap <- function(predicted, actual, call) {
  predicted <- predicted[!is.na(predicted)]
  stray <- setdiff(predicted, actual)
  missed <- setdiff(actual, predicted)
  if (length(stray) == 0 || length(missed) == 0) {
    return(invisible())
  }
  shown <- c(
    i = "Predicted: {.val {utils::head(predicted, 8)}}.",
    i = "True: {.val {utils::head(actual, 8)}}."
  )
  if (length(actual) > 1 && length(missed) == length(actual)) {
    stop_pacbayes(
      c("The predictions and {.arg truth} have no label in common.", shown),
      call = call
    )
  }
  warn_pacbayes(c(
    "The predictions and {.arg truth} may be coded differently. They are matched
     by label.",
    shown
  ))
}

# The code that wins each row's weighted vote.
winning_codes <- function(ballots, weights, call,
                          threads = default_threads(call)) {
  ends <- range(ballots$values, 1L)
  if (diff(ends) >= 65536) ends <- range(ballots$values)
  with_core(
    cpp_plurality(ballots$codes, weights, ends[1], ends[2], threads), call
  )
}

# Strings as a factor of `levels`, followed by any others among them.
label_factor <- function(labels, levels) {
  factor(labels, unique(c(levels, sort(setdiff(labels, levels)))))
}

# A set of voters is a list of plain fields, with `levels` (the training
# levels), `count`, and a class for which cast_ballots() has a method.
new_voters <- function(kind, count, levels, ...) {
  structure(
    list(count = count, levels = levels, ...),
    class = paste0("pacbayes_cast_", kind)
  )
}

cast_ballots <- function(voters, newdata, call) UseMethod("cast_ballots")

#' @export
cast_ballots.default <- function(voters, newdata, call) {
  stop_damaged("voters", call = call)
}

# new_predictor("vote", voters = , weights = , draw = ) takes the weighted vote,
# or where `draw` is TRUE asks one random voter per row.
#' @export
run_predictor.pacbayes_run_vote <- function(predictor, newdata, call) { # nolint
  voters <- predictor[["voters"]]
  weights <- predictor[["weights"]]
  is_sound <- is.list(voters) && is.character(voters[["levels"]]) &&
    is_weights(weights) && rlang::is_bool(predictor[["draw"]])
  if (!is_sound) stop_damaged("predictor", call = call)
  ballots <- cast_ballots(voters, newdata, call)
  size <- dim(ballots$codes)
  if (size[2] != length(weights)) stop_damaged("predictor", call = call)
  codes <- if (predictor$draw) {
    drawn <- sample.int(size[2], size[1], replace = TRUE, prob = weights)
    as.integer(ballots$codes[cbind(seq_len(size[1]), drawn)])
  } else {
    winning_codes(ballots, weights, call)
  }
  label_factor(ballots$labels[match(codes, ballots$values)], voters$levels)
}

is_weights <- function(x) {
  is.double(x) && all(is.finite(x)) && all(x >= 0) && abs(sum(x) - 1) < 1e-6
}

vote_predictor <- function(voters, weights = uniform_weights(voters$count),
                           draw = FALSE) {
  new_predictor("vote", voters = voters, weights = weights, draw = draw)
}

uniform_weights <- function(count) rep(1 / count, count)
