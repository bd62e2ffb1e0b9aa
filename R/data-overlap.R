# Whether new rows are among some old ones. Equal rows are normal in discrete
# data, so what counts is whether chance explains them.

# How some rows relate to those behind `fingerprint`: "same", "shared" (more
# are equal than chance explains), "doubtful" (some are equal that hardly would
# be by chance; their number is the attribute "count") or "unrelated".
# `is_exact` says that the fingerprint was just made from all the old rows.
compare_rows <- function(fingerprint, predictors, response, is_exact = FALSE) {
  hashes <- hash_rows(predictors, response)
  is_same <- length(hashes) == fingerprint$n &&
    same_fingerprint(fingerprint, fingerprint_rows(predictors, response))
  if (is_same) {
    return("same")
  }
  is_first <- !duplicated(hashes)
  is_complete <- sum(fingerprint$counts) == fingerprint$n
  is_tested <- is_first & (is_complete | hashes <= max(fingerprint$hashes))
  is_known <- is_tested & hashes %in% fingerprint$hashes
  if (!any(is_known)) {
    return("unrelated")
  }
  if (exceeds_chance(fingerprint, sum(is_known), sum(is_tested))) {
    return("shared")
  }
  rarity <- row_rarity(hashed_columns(predictors, response), is_first)
  grade_equal_rows(
    fingerprint$n * rarity$chance, rarity$precise, is_known, is_tested,
    has_repeats = !all(is_first, fingerprint$counts == 1), is_exact
  )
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

# `copies` is how many old rows each new one would equal by chance, and
# `precise` how many precise values it has. One such value may only look it, as
# the logarithm of a whole number does. Real data sets hold some duplicate
# records, and so do samples from a finite population, so equal rows are refused
# only where no other row repeats.
grade_equal_rows <- function(copies, precise, is_known, is_tested, has_repeats,
                             is_exact) {
  is_rare <- copies < 0.01
  rare <- sum(is_known & is_rare)
  sure <- sum(is_known & precise >= 2)
  is_telling <- sure >= 3 || sum(is_known & precise >= 1) >= 8
  if (is_exact && !has_repeats && is_telling) {
    return("shared")
  }
  least <- if (has_repeats) max(5, sum(is_tested & is_rare) / 4) else 3
  if (sure == 0 && rare < least) {
    return("unrelated")
  }
  structure("doubtful", count = rare)
}

# For each row: the `chance` that another has the same measurements, were the
# `columns` independent, and how many of its values are `precise`: of over six
# digits, in a column that tells the rows apart. `is_first` marks one of each
# set of equal rows.
row_rarity <- function(columns, is_first) {
  n <- length(is_first)
  rarity <- list(chance = rep(1, n), precise = numeric(n))
  most <- 0.9 * sum(is_first)
  taken <- 0
  for (x in number_columns(columns)) {
    value <- match(x, x)
    counts <- tabulate(value, n)
    # Measurements are the first 50 columns of at least 20 different numbers.
    distinct <- sum(counts > 0L)
    if (distinct < 20) next
    counts <- counts[value]
    share <- counts / n
    is_own <- if (distinct > most) tabulate(value[is_first], n)[value] == 1
    if (sum(is_own[is_first]) > most) {
      # A common value, such as an imputed mean, is no measurement of its row.
      is_precise <- is_own & counts <= max(5, n / 20) & is.finite(x) &
        x != round(x) & abs(x - signif(x, 6)) > 1e-9 * abs(x)
      share[is_precise] <- 2^-30
      rarity$precise <- rarity$precise + is_precise
    }
    rarity$chance <- rarity$chance * share
    taken <- taken + 1
    if (taken == 50) break
  }
  rarity
}

# The numeric vectors in a list of vectors and matrices, with at most 50 from
# one matrix.
number_columns <- function(columns) {
  vectors <- lapply(Filter(is.numeric, unname(columns)), function(x) {
    x <- unclass(x)
    if (!is.matrix(x)) {
      return(list(x))
    }
    lapply(seq_len(min(ncol(x), 50)), function(j) x[, j])
  })
  unlist(vectors, recursive = FALSE)
}

# Warns where a tenth of the rows repeat whose measurements should tell them
# apart. Real data sets hold some duplicates, and fewer move a bound little. `x`
# is a matrix or data frame.
warn_repeated_rows <- function(x, response = NULL, hint = NULL) {
  is_first <- !duplicated(hash_rows(x, response))
  if (mean(!is_first) < 0.1) {
    return(invisible())
  }
  chance <- row_rarity(hashed_columns(x, response), is_first)$chance
  repeats <- mean(!is_first & chance * sum(is_first) < 0.01)
  if (repeats >= 0.1) {
    warn_pacbayes(c(
      "About {round(100 * repeats)}% of the rows repeat another row of
       continuous data, so the rows may not be independent.",
      i = hint %||% "If they come in groups, use `cross_vote(groups = )`.",
      i = "If they were oversampled, certify on the rows as they were before."
    ), class = "pacbayes_repeated_rows", cause = "copied rows")
  }
}

warn_equal_rows <- function(count) {
  warn_pacbayes(c(
    "At least {count} of these rows equal rows that the model or its prior was
     made from, which continuous data hardly do by chance.",
    i = "If they are the same cases, as after oversampling before the split, the
         certificate does not hold."
  ), class = "pacbayes_equal_rows", cause = "copied rows")
}
