# Rows of which a few have true labels, and all have cheap ones.

# The outcomes `truth` with the `proxy`'s in their gaps. The result also has the
# `cheap` ones alone, and whether each row `is_labelled`.
with_proxy <- function(truth, request) {
  strata <- Find(is.character, list(request$strata, request$split$strata))
  refuse_arguments(
    replace(request, "strata", list(strata)),
    c("groups", "weights", "prevalence", "strata"),
    "A `proxy` is for a plain random sample of rows."
  )
  rows <- request$newdata
  values <- column_or_vector(request$proxy, rows, nrow(rows), "proxy")
  cheap <- read_outcome(values, request$type, "proxy")
  if (is.factor(cheap)) {
    levels(cheap) <- respell(levels(cheap), levels(truth))
    check_spelling(used_levels(cheap), used_levels(truth), NULL)
    check_label_overlap(levels(truth), used_levels(cheap))
    is_gap <- is_missing_mark(levels(cheap)) & !levels(cheap) %in% levels(truth)
    levels(truth) <- union(levels(truth), levels(cheap)[!is_gap])
    cheap <- factor(cheap, levels(truth), ordered = is.ordered(truth))
  }
  if (anyNA(cheap)) {
    stop_pacbayes(c(
      "{.arg proxy} must have a label for every row.",
      i = "Any guess will do in a gap, such as the model's own prediction."
    ))
  }
  is_labelled <- !is.na(truth)
  if (all(is_labelled) || !any(is_labelled)) {
    stop_pacbayes(
      "With a {.arg proxy}, {.arg truth} must be known for a random few rows,
       and `NA` for the others."
    )
  }
  truth[!is_labelled] <- cheap[!is_labelled]
  list(truth = truth, cheap = cheap, is_labelled = is_labelled)
}

# Refuses `scored` rows that a proxy's limit does not cover.
check_proxy <- function(scored) {
  refuse_weights(scored, "A `proxy`")
  # Rows that were picked for what the judge or the model said differ in that.
  answers <- comparable(scored$answers[[1]][[1]]$predicted)
  said <- data.frame(scored$cheap, answers)
  said[] <- lapply(said, function(x) {
    if (is.numeric(x)) x > stats::median(x, na.rm = TRUE) else x
  })
  counts <- scored$units$count %||% 1
  sums <- rowsum(
    cbind(scored$is_labelled, !scored$is_labelled) * counts,
    vctrs::vec_group_id(said)
  )
  sizes <- colSums(sums)
  tails <- stats::phyper(
    sums - 1, rep(sizes, each = nrow(sums)), rep(rev(sizes), each = nrow(sums)),
    rowSums(sums),
    lower.tail = FALSE
  )
  if (min(tails) * length(tails) < 1e-6) {
    stop_pacbayes(c(
      "The rows with a true label differ from the others in their {.arg proxy}
       or their prediction, so they are no random sample.",
      i = "Pick the rows to label at random, whatever was said of them."
    ))
  }
}
