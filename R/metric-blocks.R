# Metrics that average over classes. Given the labels, blocks of rows that each
# have every class are independent, and their scores have the metric as mean.

limit_balanced <- function(scores, delta, units, metric) {
  class <- scores[[1]]$class
  average <- function(losses) Reduce(`+`, losses) / length(losses)
  found <- limit_blocks(
    scores, delta,
    whole = function(losses) average(lapply(losses, mean)),
    blocks = function(losses, count) average(lapply(losses, block_means, count))
  )
  c(found, list(leaves_out = levels(class)[table(class) == 0]))
}

limit_auc <- function(scores, delta, units, metric) {
  if (any(table(scores[[1]]$class) == 0)) {
    return(list(candidates = c(blocks = 1), observed = NA_real_, n = 0))
  }
  limit_blocks(
    scores, delta,
    whole = function(ranks) {
      sizes <- as.double(lengths(ranks))
      others <- rank(unlist(ranks, use.names = FALSE))[-seq_len(sizes[1])]
      (sum(others) - sizes[2] * (sizes[2] + 1) / 2) / prod(sizes)
    },
    blocks = function(ranks, count) {
      # Each row of the larger class meets its block's one row of the smaller.
      ranks <- lapply(ranks, rep_len, max(lengths(ranks)))
      block_means((1 + sign(ranks[[2]] - ranks[[1]])) / 2, count)
    }
  )
}

# `whole` and `blocks` take a list of each class's scores. They give the loss of
# all the rows, and that of each of `count` blocks. The median of 25 limits
# fails only if 13 do, which by Markov's inequality has a chance below delta.
limit_blocks <- function(scores, delta, whole, blocks) {
  losses <- unname(lapply(scores, `[[`, "loss"))
  sorted <- do.call(order, losses)
  classes <- split(sorted, scores[[1]]$class[sorted], drop = TRUE)
  loss_of <- function(rows, score, ...) {
    paired_loss(lapply(losses, function(loss) {
      score(lapply(rows, function(i) loss[i]), ...)
    }))
  }
  limits <- numeric(25)
  deal <- function(k) {
    dealt <- lapply(classes, function(i) i[sample.int(length(i))])
    block_losses <- loss_of(dealt, blocks, min(lengths(classes)))
    limits[k] <<- ratio_limit(block_losses, 1, delta / 2)
  }
  # The rows are sorted so that their order cannot matter. One seed would then
  # put the same ranks together in every sample, which is no random deal. With a
  # hash of the scores as the seed, each sample has a deal of its own.
  hash <- fingerprint_rows(losses, as.integer(scores[[1]]$class))$checksum
  with_own_stream(
    each_piece(25, 25 * length(sorted), "Dealing rows", deal), hash
  )
  list(
    candidates = c(blocks = stats::median(limits)),
    observed = loss_of(classes, whole), n = length(sorted)
  )
}

# The means of `count` blocks, to which the values of `x` go in turn.
block_means <- function(x, count) {
  turns <- ceiling(length(x) / count)
  .rowMeans(x[seq_len(count * turns)], count, turns, na.rm = TRUE)
}
