#' Certify a random forest
#'
#' Methods of [certify()] for classification and probability forests of the
#' packages ranger and randomForest: from `newdata`, or at no cost in data from
#' the rows that each tree left out of its bag.
#'
#' @section Out of bag:
#' Fit with `keep.inbag = TRUE`, and give the training rows as `data`, in their
#' order; they are checked against the trees. Each tree is judged on its
#' out-of-bag rows, by the bounds of [certify_votes]. The certificate is about
#' the trees' hard majority vote, and is often several times the true error.
#'
#' The certificate assumes, and says, that new cases have no labels but the
#' predictors' levels. If three or more labels occur just once, that is in
#' doubt, and it pays instead: a tree counts as wrong on each row with a rare
#' label (of at most 30 rows) that its bag lacks, as it may be on a new label.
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
#' as voters.
#'
#' @section Prediction:
#' The certificate holds a copy of the trees, and predicts without their
#' package. A tied vote goes to the earliest tree, where both packages toss a
#' coin. Columns of labels keep one coding, whereas randomForest and older
#' versions of ranger code a character column anew at each call.
#'
#' @inheritSection certify Assumptions
#' @inheritParams certify
#' @param object A fit of `ranger::ranger()` or `randomForest::randomForest()`.
#' @param predictor `NULL`, or a `function(model, newdata)` that gives labels,
#'   to certify on `newdata` in place of the forest's own rule.
#' @return A [certificate].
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
#' @export
certify.ranger <- function(object, ..., data = NULL, newdata = NULL, # nolint
                           truth = NULL, delta = 0.05, target = "model",
                           posterior = NULL, prior = NULL, groups = NULL,
                           tries = 1, predictor = NULL) {
  check_certify_dots(...)
  request <- new_request(
    data, newdata, truth, delta, target, posterior, prior, groups, tries
  )
  check_forest(object, request$call, any_type = !is.null(predictor))
  if (!is.null(predictor)) {
    return(certify_model(object, request, predictor))
  }
  if (!is.null(newdata)) {
    return(certify_forest_on_new(object, request))
  }
  if (is.null(data)) {
    stop_pacbayes(c(
      "A forest needs {.arg data} or {.arg newdata} to be certified.",
      i = "For the rows it was trained on: `certify(fit, data = train)`.",
      i = "For rows it has never seen: `certify(fit, newdata = test)`."
    ))
  }
  certify_out_of_bag(object, request, parent.frame())
}

#' @rdname certify_forest
#' @export
certify.randomForest <- certify.ranger # nolint

certify_forest_on_new <- function(object, request) {
  call <- request$call
  response <- forest_response(object, request$newdata)
  judged <- read_new_rows(request, response, model_home(object))
  forest <- import_forest(object, levels(judged$truth), call)
  arg <- if (is.null(request$data)) "newdata" else "data"
  voters <- forest_voters(forest, request[[arg]], arg, call)
  x <- forest_matrix(voters, judged$rows, "newdata", call)
  leaves <- forest_leaves(voters, x, call)
  if (holds_training_rows(object, forest, voters, leaves, judged$truth)) {
    refuse_seen_rows("shared", call, "the forest")
  }
  columns <- check_new_rows(request, judged, forest$inputs)
  is_open <- vapply(columns, is.factor, TRUE) |
    (arg == "newdata" & names(columns) %in% voters$recoded)
  check_label_overlap(forest$levels, levels(judged$truth), call)
  assumptions <- c(
    unseen_assumption, coding_assumption(forest, voters, arg),
    level_assumption(columns[is_open], judged),
    if (is.null(voters$trees$shares)) tie_assumption
  )
  if (!is_own_model(request)) {
    return(certify_new_ballots(
      leaf_ballots(voters, leaves), judged, hard_voters(voters), request,
      own = uniform_weights(voters$count), subject = "the trees' hard vote",
      noun = "tree", assumptions = assumptions
    ))
  }
  certificate <- certify_predictor(
    forest_predictor(forest, voters), judged, request, "this forest",
    assumptions, uniform_weights(voters$count)
  )
  warn_below_out_of_bag(object, certificate)
  certificate
}

# `home` is where the variables named in the forest's call may be.
certify_out_of_bag <- function(object, request, home) {
  call <- request$call
  refuse_arguments(request, "groups", squish(
    "Bags split groups, so out-of-bag rows are not new to a tree. Use
     `cross_vote(groups = )`, or `newdata` from other groups."
  ))
  truth <- training_truth(object, request)
  forest <- import_forest(object, levels(truth), call)
  check_inbag(forest, call)
  hidden <- check_forest_call(object, forest$engine, home, call)
  kept <- training_rows(object, forest, request$data, call)
  rows <- request$data[kept, , drop = FALSE]
  if (length(truth) > length(kept)) truth <- truth[kept]
  voters <- forest_voters(forest, rows, "data", call)
  check_forest_fit(object, forest, rows, truth, call)
  x <- forest_matrix(voters, rows, "data", call)
  leaves <- forest_leaves(voters, x, call)
  if (!is_training_order(object, forest, voters, leaves, truth)) {
    stop_other_rows(
      "These rows, labels or factor levels do not reproduce its trees.", call
    )
  }
  warn_repeated_rows(x)
  dropped <- max(
    nrow(request$data) - length(kept), length(object[["na.action"]])
  )
  is_open <- has_open_labels(x, voters)
  if (is_open) leaves[lacks_label(x, voters, forest$inbag)] <- NA
  votes <- new_votes(
    leaf_ballots(voters, leaves), truth, forest$inbag == 0,
    dropped = dropped, call = call
  )
  is_soft <- !is.null(voters$trees$shares)
  certify_vote(
    votes, hard_voters(voters), request,
    own = uniform_weights(voters$count),
    subject = if (is_soft) "the trees' hard vote" else "this forest",
    noun = "tree", assumptions = c(
      bag_assumptions(object, hidden, is_soft),
      coding_assumption(forest, voters, "data"),
      if (!is_open && any(lengths(voters$codings) > 0)) declared_assumption
    )
  )
}

hard_voters <- function(voters) {
  voters$trees$shares <- NULL
  voters
}

# randomForest keeps its labels, which serve if the formula names none.
training_truth <- function(object, request) {
  is_kept <- is.factor(object[["y"]]) && is.null(object[["terms"]])
  if (is_kept && is.null(request$truth)) {
    return(object$y)
  }
  response <- forest_response(object, request$data)
  read_truth(
    request$truth, response, request$data, model_home(object), "data",
    request$call
  )
}

check_inbag <- function(forest, call) {
  if (is.null(forest$inbag)) {
    stop_pacbayes(
      c(
        "The forest did not keep its in-bag counts.",
        i = "Fit it with `{forest$engine}(..., keep.inbag = TRUE)`, or use
             `certify(fit, newdata = )`."
      ),
      call = call
    )
  }
  if (!is_inbag(forest)) {
    refuse_out_of_bag("its in-bag counts do not match its rows and trees", call)
  }
  if (any(colSums(forest$inbag == 0) == 0)) {
    refuse_out_of_bag("some trees were grown on all the rows", call)
  }
}

tie_assumption <- "A tied vote goes to the earliest tree, as in `predict()` on
  this certificate."

bag_assumptions <- function(object, hidden, is_soft) {
  c(
    "The bags were drawn without regard to the data, and nothing learned from
     all the rows (an imputation, an encoding, a choice of columns) shaped a
     tree.",
    if (length(hidden) > 0) {
      paste0(
        "The forest's call does not show the value of ",
        toString(paste0("`", hidden, "`")), ". It is assumed that none was ",
        "learned from the rows, or asks for case weights, per-class sampling, ",
        "label-ordered factors or split regularisation."
      )
    },
    if (is_combined(object)) {
      "That holds for every forest that was combined into this one, though only
       the first one's settings are recorded."
    },
    if (is_soft) {
      "You predict with `predict()` on this certificate. The forest's averaged
       probabilities are another predictor, and are not covered."
    }
  )
}

# Warns of character columns that the forest's package recodes at each call.
coding_assumption <- function(forest, voters, arg) {
  recoded <- voters$recoded
  if (length(recoded) == 0) {
    return(NULL)
  }
  warn_pacbayes(c(
    "{forest$engine} codes the character {cli::qty(recoded)}column{?s}
     {.val {recoded}} anew at each call, so its own `predict()` may give a row
     another label alone than in a batch.",
    i = "Use `predict()` on the certificate, or fit the forest on factors."
  ))
  paste0(
    "You predict with `predict()` on this certificate, which keeps one coding ",
    "of ", toString(recoded),
    if (arg == "newdata") ", and `newdata` has just their training labels",
    "."
  )
}
