# Whether new rows are among some old ones. Equal rows are normal in discrete
# data, so what counts is whether chance explains them.

# How some rows relate to those behind `fingerprint`: "same", "shared" (more
# are equal than chance explains), "copied" (the old rows may repeat as much,
# but such rows should not), "doubtful" (a few such are equal) or "unrelated".
compare_rows <- function(fingerprint, predictors, response) {
  hashes <- hash_rows(predictors, response)
  is_same <- length(hashes) == fingerprint$n &&
    same_fingerprint(fingerprint, fingerprint_rows(predictors, response))
  if (is_same) {
    return("same")
  }
  first <- vctrs::vec_duplicate_id(hashes)
  is_first <- first == seq_along(first)
  is_known <- hashes %in% fingerprint$hashes
  if (!any(is_known)) {
    return("unrelated")
  }
  if (sum(fingerprint$counts) < fingerprint$n) {
    is_known[hashes > max(fingerprint$hashes)] <- NA
  }
  known <- which(is_known & is_first)
  tested <- sum(is_first & !is.na(is_known))
  # Counting equal rows once favours those whose twins are not among the old.
  count <- min(length(known), ceiling(tested * mean(is_known, na.rm = TRUE)))
  if (exceeds_chance(fingerprint, count, tested)) {
    return("shared")
  }
  rows <- describe_rows(predictors, response, first, class_numbers(response))
  has_repeats <- !all(is_first, fingerprint$counts == 1)
  if (!has_repeats && is_telling(rows$precise[known])) {
    return("shared")
  }
  grade_known_rows(rows, is_known, fingerprint$n)
}

is_seen <- function(relation) relation %in% c("same", "shared")

# An honest new row equals an old one about as often as an old row equals
# another old one. Fisher's test compares the two rates. Its threshold is
# strict, because equal rows come in pairs and so are not independent.
exceeds_chance <- function(fingerprint, known, tested) {
  old <- sum(fingerprint$counts)
  repeated <- old - sum(fingerprint$counts == 1)
  chance <- stats::phyper(
    known - 1, tested, old, known + repeated,
    lower.tail = FALSE
  )
  chance < 1e-8
}

# Whether equal rows with so many `precise` values are the same cases. One such
# value may only look it, as the logarithm of a whole number does.
is_telling <- function(precise) sum(precise >= 2) >= 3 || sum(precise >= 1) >= 8

# `is_known` says which of the described `rows` are among `n` old ones. The
# attribute "count" is how many of those chance would hardly explain.
grade_known_rows <- function(rows, is_known, n) {
  is_sure <- rows$precise >= 2
  is_rare <- is_sure | n * rows$chance < 0.01
  is_copied <- has_copies(is_known, is_sure, is_rare, rows$class) ||
    !is.null(rows$class) && is_oversampled(rows, is_known, n)
  if (is_copied) {
    return("copied")
  }
  count <- sum(is_known & (is_rare | rows$precise > 0), na.rm = TRUE)
  is_doubtful <- any(is_known & is_sure, na.rm = TRUE)
  structure(if (is_doubtful) "doubtful" else "unrelated", count = count)
}
