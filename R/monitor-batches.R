# The batches among scored rows: which they are, whether they are new, and their
# losses.

# The rows of each batch, named by their label in the column `batch`.
split_batches <- function(rows, batch) {
  if (is.null(batch)) {
    return(list(seq_len(nrow(rows))))
  }
  values <- column_or_vector(batch, rows, nrow(rows), "batch")
  if (anyNA(values)) stop_pacbayes("{.arg batch} must not hold `NA`.")
  labels <- if (is.character(values)) unique(values) else sort(unique(values))
  stats::setNames(
    split(seq_along(values), match(values, labels)), label_text(labels)
  )
}

# For each of the `scored` rows, a hash of the `whole` row, and one of its
# `core`: the outcome and the prediction. They come with its `count` and
# `class`.
row_hashes <- function(scored) {
  hash <- function(x) hash_rows(c(x, list(scored$counts)), scored$truth)
  columns <- as.list(input_columns(scored$rows, NULL))
  data.frame(
    whole = hash(columns[order(names(columns), method = "radix")]),
    core = hash(list(comparable(scored$answers[[1]][[1]]$predicted))),
    count = scored$counts,
    class = if (is.factor(scored$truth)) scored$truth else 1
  )
}

# What a batch of these `rows` is known by: a checksum of each kind of hash. The
# `core` one `is_telling` if it has many values. Where whole rows have few, and
# repeat, their order counts too. `chance` is about how often another batch
# would be equal, were each run of equal rows but a class's longest a Poisson
# count.
batch_marks <- function(rows) {
  is_plain <- length(unique(rows$whole)) < min(20, nrow(rows))
  positions <- if (is_plain) list(seq_len(nrow(rows)))
  run <- vctrs::vec_identify_runs(rows$whole)
  sizes <- split(rowsum(rows$count, run), rows$class[!duplicated(run)])
  free <- unlist(lapply(sizes, function(x) x[-which.max(x)]))
  list(
    whole = fingerprint_rows(positions, rows$whole)$checksum,
    core = fingerprint_rows(NULL, rows$core)$checksum,
    is_telling = length(unique(rows$core)) >= 40,
    chance = prod(1 / sqrt(4 * pi * pmax(free, 1)))
  )
}

# Whether the monitor `x` has counted the batch with these `marks` and `label`.
is_repeat <- function(x, marks, label) {
  is_whole <- x$state$wholes == marks$whole
  is_core <- x$state$cores == marks$core
  at <- which(x$history$label == label)
  if (length(at) > 0 && !is_whole[at] && !is_core[at]) {
    stop_pacbayes(c(
      "The batch {.val {label}} was counted before, with other rows.",
      i = "Give a batch once its labels are complete, or give the rows that came
           later a label of their own."
    ))
  }
  if (!is.na(label)) {
    return(length(at) > 0 || any(is_whole))
  }
  # So the chance of ever dropping a new batch stays below one in a thousand.
  if (any(is_whole) && marks$chance * length(is_whole)^2 > 1e-3) {
    stop_pacbayes(c(
      "These rows equal those of batch {which(is_whole)[1]}, as rows so few or
       so alike may do by chance.",
      i = "To tell a new batch from a repeated one, add a column with its date
           or number, and give that as {.arg batch}."
    ))
  }
  any(is_whole, is_core & marks$is_telling)
}

# The `loss` and `count` of the units among the `scored` rows `within`, and the
# `n` that is reported.
batch_units <- function(scored, within) {
  scores <- slice_rows(scored$scores, within)
  counts <- scored$counts[within] * scores[["counted"]] %||% 1
  if (!is.null(scores[["class"]])) {
    rows <- with_unknown_events(list(scores), data.frame(count = counts), NULL)
    blocks <- block_losses(rows$scores[[1]], rows$units$count)
    return(c(blocks, n = sum(counts) * (length(blocks$loss) > 0)))
  }
  loss <- scores$loss
  if (!is.null(scored$groups)) {
    sums <- rowsum(cbind(counts * loss, counts), scored$groups[within])
    loss <- pmin(sums[, 1] / sums[, 2], 1, na.rm = TRUE)
    counts <- as.double(sums[, 2] > 0)
  }
  list(loss = loss, count = counts, n = sum(counts))
}

# One less the AUC in each block of one deal, which has one case of the smaller
# class. Over all deals, the log of a product is on average no less than if each
# block were wholly right or wrong. That serves where the cases are too many.
block_losses <- function(scores, counts) {
  is_event <- as.integer(scores$class) == 1
  sizes <- c(sum(counts[is_event]), sum(counts[!is_event]))
  if (min(sizes) == 0) {
    return(list(loss = numeric(), count = numeric()))
  }
  if (!is_dealt(counts, sizes)) {
    ranking <- list(scores = scores$loss, order = order(scores$loss))
    loss <- cpp_ranking_loss(ranking, !is_event, counts)
    return(list(loss = c(1, 0), count = min(sizes) * c(loss, 1 - loss)))
  }
  pairs <- lapply(list(is_event, !is_event), function(is_own) {
    ranks <- rep(as.double(scores$loss[is_own]), counts[is_own])
    rep_len(ranks[sample.int(length(ranks))], max(sizes))
  })
  wrong <- (1 + sign(pairs[[2]] - pairs[[1]])) / 2
  blocks <- rep_len(seq_len(min(sizes)), max(sizes))
  loss <- rowsum(wrong, blocks) / tabulate(blocks)
  list(loss = loss, count = rep(1, length(loss)))
}
