#' Certify a random forest
#'
#' How [certify()] treats classification and probability forests of the
#' packages ranger and randomForest: from `newdata`, or at no cost in data from
#' the rows that each tree left out of its bag. A regression forest needs
#' `newdata`, or [cross_vote()].
#'
#' @section Out of bag:
#' Fit with `keep.inbag = TRUE`, and give the training rows as `data`, in their
#' order; they are checked against the trees. Each tree is judged on its
#' out-of-bag rows, by the bounds of [certify_votes]. The certificate is about
#' the trees' hard majority vote, and is often several times the true error. The
#' [metric()] can be the error, accuracy, sensitivity or specificity. Rows
#' without labels tighten it: see [certify_unlabelled].
#'
#' The certificate assumes, and says, that new cases have no labels but the
#' predictors' levels. If three or more labels occur just once, that is in
#' doubt, and it pays instead: a tree counts as wrong on each row with a rare
#' label (of at most 30 rows) that its bag lacks, as it may be on a new label.
#' For the forest's own `predict()`, it also assumes that new rows have their
#' levels in the training order.
#'
#' It needs bags drawn without regard to the data, and trees that learned
#' nothing from their out-of-bag rows. So these are refused:
#'
#' * ranger: `case.weights`, `holdout`, `inbag`, a `sample.fraction` per class,
#'   `respect.unordered.factors = "order"`, `regularization.factor`, computed
#'   `class.weights`, corrected impurity importance, and `deforest()`.
#' * randomForest: `weights`, `strata`, a `sampsize` per class, `classwt`,
#'   `cutoff`, imputation by `na.action`, and a class so rare that one bag in
#'   twenty would be drawn again for lacking it.
#'
#' Settings are read from the fit, from its call, and from the pattern of the
#' bags. Where a wrapper or a variable hides one, the certificate names it as an
#' assumption.
#'
#' @section On new rows:
#' The forest as it is deployed, with its `cutoff` or averaged probabilities,
#' gets the test-set bound, whatever its settings. A row that it cannot predict
#' counts as an error. Other values of `target` and `posterior` treat the trees
#' as voters. Metrics of probabilities use the package's own `predict()`.
#'
#' ranger records its response only in its call. If the formula was in a
#' variable, that must still hold it, with a plain column on the left; otherwise
#' give `truth`.
#'
#' @section Prediction:
#' The certificate holds a copy of the trees, and predicts without their
#' package. A tied vote goes to the earliest tree, where both packages toss a
#' coin. Columns of labels keep one coding, whereas randomForest and older
#' versions of ranger code a character column anew at each call. The copy is
#' compared with the package's own `predict()` on the rows in hand, ties aside,
#' and a forest that differs is refused.
#'
#' @inheritSection certify Assumptions
#' @inherit bound_vote references
#' @examplesIf requireNamespace("ranger", quietly = TRUE)
#' set.seed(1)
#' forest <- ranger::ranger(
#'   Species ~ ., iris,
#'   num.trees = 50, keep.inbag = TRUE, num.threads = 1
#' )
#' certify(forest, data = iris)
#' reweighted <- certify(forest, data = iris, posterior = "first_order")
#' predict(reweighted, iris[c(1, 51, 101), ])
#' @name certify_forest
NULL

routes$out_of_bag <- function() {
  new_route(
    "a random forest", "certify_forest",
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
  vote <- list(
    voters = hard_voters(voters), posterior = uniform_weights(voters$count),
    noun = "tree"
  )
  subject <- forest_subject(voters, verdict)
  vote_finding(
    votes, vote, request, "out-of-bag", NULL,
    if (has_shares(voters)) "the trees' hard vote" else subject,
    unlabelled = unlabelled, c(
      bag_assumption, hidden, if (has_shares(voters)) hard_vote_assumption,
      import_assumptions(forest, voters, verdict, "data"),
      factor_assumptions(voters, may_lack_levels, request)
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
    stop_other_rows(paste(
      "Give its", count_of(forest$rows, "row"), "in the same order."
    ))
  }
  kept
}
