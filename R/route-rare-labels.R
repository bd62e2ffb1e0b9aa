# A factor's levels are usually read from all the rows, so a row with a label of
# its own has helped to make the model's coding. A new case with such a label
# has no code, and may fare far worse.

# Whether the codes `x` of a forest's labelled columns look like a sample from
# more labels than they show. The share of rows with a label of their own
# estimates the chance of a new one (Good and Turing). Up to two such rows are
# normal on a fixed scale, whose levels are then assumed to be complete.
has_many_lone_labels <- function(x, voters) {
  labelled <- x[, lengths(voters$codings) > 0, drop = FALSE]
  sum(count_lone_labels(as.data.frame(labelled))) > 2
}

declared_assumption <- "New cases have no labels but the predictors' levels."

# Bits, rows by trees: whether the row has a rare label that the tree's bag
# lacks. Commoner labels would be among the levels whichever bag was drawn. `x`
# holds the forest's codes.
lacking_labels <- function(x, forest, voters) {
  labelled <- which(lengths(voters$codings) > 0)
  rare <- lapply(labelled, function(j) {
    which(tabulate(x[, j], max(x[, j], 1, na.rm = TRUE))[x[, j]] <= 30)
  })
  bits <- blank_bits(nrow(x), voters$count)
  lacking <- numeric(length(labelled))
  out_of_bag <- 0
  cells <- forest$rows * voters$count
  each_piece(voters$count, cells, "Reading bags", function(tree) {
    bag <- forest$bag(tree)
    is_lacking <- logical(nrow(x))
    for (k in seq_along(labelled)) {
      codes <- x[rare[[k]], labelled[k]]
      absent <- rare[[k]][!codes %in% codes[bag[rare[[k]]] > 0]]
      is_lacking[absent] <- TRUE
      lacking[k] <<- lacking[k] + length(absent)
    }
    bits[, tree] <<- pack_flags(is_lacking)
    out_of_bag <<- out_of_bag + sum(bag == 0)
  })
  for (k in which(lacking / out_of_bag >= 0.05)) {
    warn_pacbayes(c(
      "{round(100 * lacking[k] / out_of_bag)}% of the out-of-bag rows have a
       label of {.val {voters$inputs[labelled[k]]}} that the tree never saw, and
       count as errors.",
      i = "Drop that column, make it numeric or merge its rare labels."
    ), class = "pacbayes_rare_labels")
  }
  bits
}

# The levels of these `columns` may have been read from the `judged` rows too.
# Refuses if that matters for many rows, and gives the assumption to print.
# `answer(rows)` has the model's predictions.
level_assumption <- function(columns, judged, seen, answer) {
  is_response <- vapply(columns, identical, TRUE, judged$truth)
  lone <- count_lone_labels(columns[!is_response])
  most <- max(20, length(judged$truth) / 10)
  for (name in names(lone)[lone >= most]) {
    if (count_helped_rows(name, judged$rows, seen, answer) >= most) {
      stop_pacbayes(c(
        "Many labels of {.val {name}} occur just once in {.arg newdata}, and the
         model would treat a label that is new to it in another way.",
        i = "If the training rows have those labels too, give them as
             {.arg data}.",
        i = "Otherwise drop that column, make it numeric or merge its rare
             labels, and refit."
      ), class = "pacbayes_rare_labels")
    }
  }
  if (any(lone > 0)) {
    say("The levels of {toString(names(lone)[lone > 0])} were not read from
         these rows, or new cases have no other labels.")
  }
}

# How many `rows` have a label in the column `name` that no other row is known
# to have, and would get another answer if it were not among the levels.
count_helped_rows <- function(name, rows, seen, answer) {
  x <- row_frame(rows, name)[[1]]
  known <- unlist(lapply(seen$traces, function(trace) {
    if (is_column_name(name, trace$rows)) {
      as.character(unique(row_frame(trace$rows, name)[[1]]))
    }
  }))
  lone <- which(!has_twin(match(x, x)) & !x %in% c(known, NA))
  before <- slice_rows(answer(rows), lone)
  is_answered <- stats::complete.cases(before)
  novel <- utils::tail(make.unique(c(levels(as.factor(x)), known, "new")), 1)
  if (is.factor(x)) levels(x) <- c(levels(x), novel)
  after <- quietly({
    rows[[name]] <- replace(x, lone, novel)
    slice_rows(answer(rows), lone)
  })
  is_same <- quietly(vctrs::vec_equal(before, after)) %in% TRUE
  sum(is_answered) - sum(is_same)
}
