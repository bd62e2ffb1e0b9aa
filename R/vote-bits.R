# Votes as bits: one for each error, and one for each row that a voter may be
# judged on.

# The bits of `ballots` against `truth`, a factor without `NA`. Where all voters
# may be judged everywhere, `vote_errors` marks the errors of their equal-weight
# vote: with more than two classes, the voters' own errors do not determine
# those. `unanswered` counts the `NA`s among the judged predictions.
tally_ballots <- function(ballots, truth, valid, threads = default_threads()) {
  right <- truth_codes(ballots, truth)
  pack <- function(codes, mask) {
    with_core(cpp_pack_errors(codes, right, mask, threads))
  }
  codes <- ballots$codes
  if (!is.null(valid) && isTRUE(all(valid))) valid <- NULL
  bits <- pack(codes, valid)
  vote_errors <- if (is.null(valid)) {
    weights <- uniform_weights(ncol(codes))
    pack(matrix(winning_codes(ballots, weights, threads)), NULL)$errors
  }
  list(
    n = length(truth), voter_names = colnames(codes), errors = bits$errors,
    valid = bits$valid, vote_errors = vote_errors,
    unanswered = if (anyNA(codes)) sum(is.na(codes) & (valid %||% TRUE)) else 0
  )
}

# The bits of several sets of rows as those of one.
join_shards <- function(shards) {
  field <- function(name) lapply(shards, `[[`, name)
  rows <- unlist(field("n"))
  check_limit(sum(as.double(rows)), "rows", "...")
  join <- function(name, columns = ncol(shards[[1]]$errors)) {
    with_core(cpp_join_bits(field(name), rows, columns))
  }
  is_masked <- any(lengths(field("valid")) > 0)
  list(
    n = sum(rows), voter_names = shards[[1]][["voter_names"]],
    errors = join("errors"), valid = if (is_masked) join("valid"),
    vote_errors = if (!is_masked) join("vote_errors", 1),
    unanswered = sum(as.double(unlist(field("unanswered"))))
  )
}

# `truth` is the factor of the rows' labels, or a shorter one with their levels.
new_votes <- function(bits, truth, groups, dropped) {
  if (!is.null(bits$valid) && !is.null(groups)) {
    mask_groups(bits$valid, groups)
  }
  new_object(list(
    n = bits$n, voters = ncol(bits$errors), voter_names = bits$voter_names,
    levels = levels(truth), is_ordered = is.ordered(truth),
    truth = if (length(truth) == bits$n) pack_labels(truth),
    errors = bits$errors, valid = bits$valid, vote_errors = bits$vote_errors,
    groups = groups, dropped = as.double(dropped),
    unanswered = as.double(bits$unanswered)
  ), "votes")
}

# A factor as a column of bits for each binary digit of its codes.
pack_labels <- function(labels) {
  digits <- 2^seq(0, log2(max(1, nlevels(labels) - 1)))
  do.call(cbind, lapply(digits, function(digit) {
    pack_flags(bitwAnd(as.integer(labels) - 1L, digit) > 0)
  }))
}

# The true labels of the `votes` as a factor, or NULL if they kept none.
true_labels <- function(votes) {
  bits <- votes[["truth"]]
  if (!is.null(bits)) {
    codes <- 1
    for (j in seq_len(ncol(bits))) {
      codes <- codes + 2^(j - 1) * unpack_flags(bits[, j], votes$n)
    }
    structure(as.integer(codes), levels = votes$levels, class = "factor")
  }
}

# Flags as one column of bits, padded to whole 64-bit words.
pack_flags <- function(flags) packBits(c(flags, logical(-length(flags) %% 64)))

unpack_flags <- function(bits, rows) as.logical(rawToBits(bits))[seq_len(rows)]

# Room for `count` such columns of `rows` flags, all unset.
blank_bits <- function(rows, count) {
  matrix(raw(1), 8 * ceiling(rows / 64), count)
}
