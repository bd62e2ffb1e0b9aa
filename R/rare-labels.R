# A factor's levels are usually read from all the rows, so a row with a label of
# its own has helped to make the model's coding. A new case with such a label
# has no code, and may fare far worse.

# Whether the codes `x` of a forest's labelled columns look like a sample from
# more labels than they show. The share of rows with a label of their own
# estimates the chance of a new one (Good and Turing). Up to two such rows are
# normal on a fixed scale, whose levels are then assumed to be complete.
has_open_labels <- function(x, voters) {
  labelled <- x[, lengths(voters$codings) > 0, drop = FALSE]
  sum(count_lone_labels(as.data.frame(labelled))) > 2
}

declared_assumption <- "New cases have no labels but the predictors' levels."

# Rows by trees: whether the row has a rare label that the tree's bag lacks.
# Commoner labels would be among the levels whichever bag was drawn. `x` holds
# the forest's codes.
lacks_label <- function(x, voters, inbag) {
  is_lacking <- matrix(FALSE, nrow(inbag), ncol(inbag))
  for (j in which(lengths(voters$codings) > 0)) {
    codes <- x[, j]
    rare <- which(tabulate(codes, max(codes, 1, na.rm = TRUE))[codes] <= 30)
    if (length(rare) == 0) next
    label <- match(codes[rare], unique(codes[rare]))
    is_absent <- rowsum(inbag[rare, , drop = FALSE], label) == 0
    is_absent <- is_absent[label, , drop = FALSE]
    is_lacking[rare, ] <- is_lacking[rare, ] | is_absent
    share <- sum(is_absent) / sum(inbag == 0)
    if (share >= 0.05) {
      warn_pacbayes(c(
        "{round(100 * share)}% of the out-of-bag rows have a label of
         {.val {voters$inputs[j]}} that the tree never saw, and count as
         errors.",
        i = "Drop that column, make it numeric or merge its rare labels."
      ), class = "pacbayes_rare_labels")
    }
  }
  is_lacking
}

# For each column of labels, how many rows are the only one with their label.
count_lone_labels <- function(columns) {
  vapply(columns, function(x) {
    sum(tabulate(match(x, unique(x), incomparables = NA)) == 1)
  }, 0)
}

# The coding of these `columns` may have been read from the `judged` rows.
level_assumption <- function(columns, judged) {
  is_response <- vapply(columns, identical, TRUE, judged$truth)
  lone <- count_lone_labels(columns[!is_response])
  many <- names(lone)[lone >= max(20, length(judged$truth) / 10)]
  if (length(many) > 0) {
    warn_pacbayes(c(
      "Many labels of {.val {many}} occur just once in {.arg newdata}.",
      i = "If new cases bring labels that are not among the levels, the
           certificate may be false. Drop such a column, make it numeric or
           merge its rare labels."
    ), class = "pacbayes_rare_labels")
  }
  if (any(lone > 0)) {
    paste0(
      "The levels of ", toString(names(lone)[lone > 0]),
      " were not read from these rows, or new cases have no other labels."
    )
  }
}
