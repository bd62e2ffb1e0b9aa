# Whether rows were copied. Discrete rows are often equal by chance, real data
# sets hold some duplicate records, and so does a sample from a finite
# population. So only many repeats, of rows that should not repeat, count.

# Refuses rows that repeat each other. `x` is a matrix, data frame or list of
# columns. `most` is the share of precise rows that may have a twin.
check_repeats <- function(x, truth = NULL, hint = groups_hint, most = 0.2) {
  class <- class_numbers(truth)
  response <- if (is.null(class)) truth
  # Twins may differ in class, as one patient's visits do.
  hashes <- hash_rows(x, response %||% integer(NROW(truth %||% x)))
  first <- vctrs::vec_duplicate_id(hashes)
  is_twin <- has_twin(first)
  twins <- count_flags(is_twin, class)
  # Neither sign can show in fewer twins or different rows than this.
  if (all(twins[, 2] < most / 2 * rowSums(twins)) || count_first(first) < 17) {
    return(invisible())
  }
  rows <- describe_rows(x, response, first, class)
  # One value may only look precise, but then its rows differ in class.
  is_mixed <- is.null(truth) || any(class != class[first])
  is_sure <- rows$precise > is_mixed
  is_rare <- is_sure | is_unlikely_twin(rows)
  cause <- if (has_copies(is_twin, is_sure, is_rare, class, most)) {
    "Many rows repeat the very measurements of another"
  } else if (!is.null(class)) {
    rows$first <- vctrs::vec_duplicate_id(hash_rows(x, truth))
    if (is_oversampled(rows, has_twin(rows$first), length(first))) {
      "One class repeats its rows far more than chance or the others do"
    }
  }
  if (!is.null(cause)) {
    stop_pacbayes(c(
      "{cause}, so the rows are not independent.",
      i = oversampling_hint, i = hint
    ), class = "pacbayes_repeated_rows")
  }
}

# Whether chance would hardly give each of the `rows` of describe_rows() a twin.
is_unlikely_twin <- function(rows) rows$chance * count_first(rows$first) < 0.01

count_first <- function(first) sum(tabulate(first) > 0)

# For each row, the first of which it looks like a copy, or else itself.
original_rows <- function(x, classes) {
  first <- vctrs::vec_duplicate_id(hash_rows(x, classes))
  own <- seq_along(first)
  if (all(first == own)) {
    return(first)
  }
  rows <- describe_rows(x, NULL, first, NULL)
  is_copy <- rows$precise > 0 | is_unlikely_twin(rows)
  replace(own, is_copy, first[is_copy])
}

has_twin <- function(first) (tabulate(first) > 1)[first]

oversampling_hint <- "If they were oversampled, start from the rows as they
  were. Oversample only the training rows after a split, or inside the
  {.arg learner} of `cross_vote()`."

groups_hint <- "If they come in groups, give {.arg groups}. If each is a case of
  its own, let `groups` number the rows."

ungrouped_hint <- "If they come in groups, use `cross_vote(groups = )`, or
  {.arg newdata} with {.arg groups}."

# NULL for an outcome that is a quantity, or for none.
class_numbers <- function(truth) {
  if (!is.null(truth) && (!is.numeric(truth) || length(unique(truth)) <= 2)) {
    as.vector(vctrs::vec_group_id(unclass(truth)))
  }
}

# The `columns`, and for each row its `first` equal row, its `class`, and the
# `chance` and `precise` of src/support/repeats.h.
describe_rows <- function(x, response, first, class) {
  columns <- hashed_columns(x, response)
  numbers <- Filter(is.numeric, columns)
  c(
    list(columns = columns, first = first, class = class),
    with_core(cpp_measure_rarity(numbers, first == seq_along(first)))
  )
}

# The vectors in a list of vectors and matrices, with at most 50 from a matrix.
single_columns <- function(columns) {
  vectors <- lapply(unname(columns), function(x) {
    if (is.numeric(x)) x <- unclass(x)
    if (!is.matrix(x)) {
      return(list(x))
    }
    lapply(seq_len(min(ncol(x), 50)), function(j) x[, j])
  })
  unlist(vectors, recursive = FALSE)
}

# Rows that are merely rare may have more twins than the surely precise ones:
# by their word counts, nearly a third of the spam in kernlab's data do.
has_copies <- function(is_twin, is_sure, is_rare, class, most = 0.2) {
  any(is_sure) && has_many(is_twin * is_sure, class, most) ||
    any(is_rare) && has_many(is_twin * is_rare, class, 0.5)
}

# Whether `is_copy` holds for the share `most` of all rows or of one class, and
# beyond any doubt for half of that. It is `NA` for a row that was not looked
# up. Twins come in pairs, so two rows count as one draw.
has_many <- function(is_copy, class, most) {
  counts <- count_flags(is_copy, class)
  pairs <- rbind(colSums(counts), counts) %/% 2
  size <- rowSums(pairs)
  chance <- stats::pbinom(pairs[, 1], size, 1 - most / 2)
  any(pairs[, 1] <= (1 - most) * size & chance < 1e-12)
}

# A row for each class, with how many of its `flags` are false and true.
count_flags <- function(flags, class) {
  size <- max(class, 1L)
  matrix(tabulate((class %||% 1L) + size * flags, 2 * size), size)
}

# Whether the different rows of some class lack a twin, among `n` rows, less
# than half as often as those of the most varied class, and as their own
# crowding explains. Counting different rows keeps common ones from mattering.
is_oversampled <- function(rows, is_twin, n) {
  kept <- which(rows$first == seq_along(is_twin))
  classes <- split(kept, rows$class[kept])
  size <- vapply(classes, function(i) sum(!is.na(is_twin[i])), 0)
  lone <- vapply(classes, function(i) sum(!is_twin[i], na.rm = TRUE), 0)
  usual <- lone[which.max(size)] / max(size)
  is_crowded <- function(k) {
    i <- classes[[k]]
    others <- n * mean(rows$class == k) * (rows$precise[i] == 0)
    columns <- utils::head(single_columns(rows$columns), 200)
    chance <- twin_chance(lapply(columns, `[`, i))
    stats::pbinom(lone[k], size[k], mean(exp(-others * chance)) / 2) > 1e-5
  }
  # Where nearly all rows have twins, copies cannot be told from chance.
  suspects <- which(usual > 0.3 & stats::pbinom(lone, size, usual / 2) < 1e-5)
  !all(vapply(suspects, is_crowded, TRUE))
}

# The chance that two cases are equal, from the `columns` of different rows.
# Where chance makes rows equal, it also makes rows that differ in one column
# alone. Copying does not.
twin_chance <- function(columns) {
  keys <- lapply(seq_along(columns), function(j) {
    hash_rows(columns[j], rep(j, length(columns[[j]]))) %% 2^40
  })
  total <- Reduce(`+`, keys)
  pairs <- function(key) sum(choose(tabulate(match(key, key)), 2))
  every <- choose(length(total), 2)
  chances <- vapply(keys, function(key) {
    # The largest of many counts is partly luck.
    near <- max(sqrt(pairs(total - key)) - 1, 0)^2
    near / every * pairs(key) / max(every - pairs(key), 1)
  }, 0)
  max(chances, 0)
}
