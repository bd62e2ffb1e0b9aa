routes$out_of_bag <- function() {
  new_route(
    "a random forest", "certify_training",
    without_newdata("forest"), on_training_rows(run_out_of_bag),
    needs = "data", targets = vote_targets,
    takes = c("truth", "metric", "posterior", "prior", "unlabelled"),
    reasons = c(groups = "Bags split groups, so out-of-bag rows are not new to a
      tree. Use `cross_vote(groups = )`, or `newdata` from other groups.")
  )
}

run_out_of_bag <- function(adapter, own, request) {
  grown <- read_grown_rows(adapter, own, request)
  forest <- grown$forest
  truth <- grown$truth
  voters <- forest_voters(forest, grown$rows, "data")
  voters$is_ordered <- adapter$is_ordered %||% is.ordered(truth)
  columns <- forest_columns(forest, grown$rows, "data")
  hidden <- forest$check_fit(columns, truth, request$home)
  check_bags(forest, truth)
  x <- forest_matrix(voters, grown$rows, "data")
  bits <- replay_bags(forest, voters, x, truth) %||% stop_other_rows(
    "These rows, labels or factor levels do not reproduce its trees. The rows
     must be in the same order too."
  )
  check_repeats(lapply(columns, plain_column), truth, ungrouped_hint)
  may_lack_levels <- has_many_lone_labels(x, voters)
  if (may_lack_levels) {
    bits$errors <- bits$errors | lacking_labels(x, forest, voters)
  }
  verdict <- check_import(forest, voters, grown$rows)
  unlabelled <- own$unlabelled
  if (!is.null(unlabelled)) {
    unlabelled <- forest_help(unlabelled, forest, voters, x, grown$dropped)
    other <- check_import(forest, voters, unlabelled$rows, "unlabelled")
    if (verdict == "same") verdict <- other
  }
  votes <- new_votes(bits, truth, NULL, grown$dropped)
  stored <- if (!has_shares(voters)) forest$stored
  if (length(stored) == length(truth)) {
    votes$own_errors <- replace(label_losses(stored, truth), is.na(stored), NA)
  }
  vote <- forest_vote(forest, voters, verdict, "data")
  vote_finding(
    votes, vote, request, "out-of-bag", NULL,
    if (has_shares(voters)) "the trees' hard vote" else vote$subject,
    unlabelled = unlabelled, c(
      bag_assumption, hidden, if (has_shares(voters)) hard_vote_assumption,
      vote$assumptions, factor_assumptions(voters, may_lack_levels, request)
    )
  )
}

# A package's own predict() may read a factor by its codes. That matters only
# where the certificate covers that predict().
factor_assumptions <- function(voters, may_lack_levels, request) {
  is_covered <- !has_shares(voters) && has_own_weights(request)
  if (any(lengths(voters$codings) > 0)) {
    c(
      if (!may_lack_levels) declared_assumption,
      if (is_covered) level_order_assumption
    )
  }
}

bag_assumption <- "The bags were drawn without regard to the data, and nothing
  learned from all the rows (an imputation, an encoding, a choice of columns)
  shaped a tree."

level_order_assumption <- "New rows have their factors' levels in the training
  order, or you predict with `predict()` on this certificate."

hard_vote_assumption <- "You predict with `predict()` on this certificate. The
  forest's averaged probabilities are another predictor, and are not covered."

# The imported `forest`, the `rows` of `data` that it was grown on, their
# `truth`, and how many it `dropped`.
read_grown_rows <- function(adapter, own, request) {
  data <- own$rows
  # The labels are checked against the trees, so a hinted response will do.
  read <- function() own$truth(NULL)$values
  forest <- adapter$structure$import(levels(quietly(read())))
  is_kept <- is.null(request$truth %||% request$adapter$response)
  truth <- (if (is_kept) forest$labels) %||% read()
  if (is.null(forest$bag)) {
    stop_pacbayes(c(
      "The forest did not keep its in-bag counts.",
      i = "Fit it with `{forest$package}(..., keep.inbag = TRUE)`, or use
           `certify(fit, newdata = )`."
    ))
  }
  kept <- grown_positions(forest, data)
  if (length(truth) > length(kept)) truth <- truth[kept]
  if (length(truth) != forest$rows || anyNA(truth)) {
    stop_other_rows("Some of the labels are missing.")
  }
  list(
    forest = forest, truth = truth,
    rows = if (length(kept) < nrow(data)) slice_rows(data, kept) else data,
    dropped = max(nrow(data) - length(kept), length(forest$omitted))
  )
}

# Where in `data` the forest's rows are, since it may have omitted some.
grown_positions <- function(forest, data) {
  kept <- seq_len(nrow(data))
  omitted <- forest$omitted
  if (nrow(data) > forest$rows) {
    kept <- if (is.numeric(omitted)) {
      setdiff(kept, omitted)
    } else {
      columns <- forest_columns(forest, data, "data")
      which(Reduce(`&`, lapply(columns, stats::complete.cases)))
    }
  }
  if (length(kept) != forest$rows) {
    count <- count_of(forest$rows, "row")
    stop_other_rows(paste("Give its", count, "in the same order."))
  }
  kept
}
