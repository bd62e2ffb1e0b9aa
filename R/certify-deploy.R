# What exactly predicts, when a model is judged on new rows. Each function gives
# the model's adapter with these fields set or added:
#
#   predictor      the one to store
#   live           the original, where the stored one is a copy
#   vote_subject   the words for the voters' plain vote, if not `subject`
#   coded_columns  columns of strings whose coding was read from the new rows
#   check_labels   function(labels, rows): refuses labels that it would not give
#   wrap, prepared for a wrapper: the function that puts its preprocessing in
#                  front of a predictor, and the new rows after it

deploy <- function(adapter, judged, request) {
  # Probabilities always come from the model's own predict().
  is_open <- is.null(request$predictor) && request$type != "prob"
  has_voters <- isTRUE(adapter$engine$route %in% c("out_of_bag", "pool"))
  if (is_open && has_voters) {
    return(deploy_wrapper(adapter, judged, request))
  }
  if (is_open && !is.null(adapter$forest)) {
    adapter <- deploy_forest(adapter, judged, request)
  }
  if (is_open && !is.null(adapter$predictor)) {
    return(adapter)
  }
  deploy_model(adapter, judged, request)
}

# The model itself, run through its adapter or the user's `predictor`.
deploy_model <- function(adapter, judged, request) {
  own <- request$predictor
  # What a user's function reads of a model is unknown, so that is kept whole.
  stored <- if (is.null(own)) adapter$model else request$object
  if (!is.null(own)) {
    adapter[c(
      "voters", "posterior", "spread", "subject", "assumptions", "is_rowwise"
    )] <- list(NULL)
    # It may also turn the model's codes into the user's labels.
    is_relabelled <- !all(levels(judged$truth) %in% adapter$levels)
    if (is_relabelled) adapter[c("levels", "is_ordered")] <- list(NULL)
  }
  make <- function(model, own) {
    predictor <- model_predictor(
      model, adapter, own, judged$truth, request$type, request$settings
    )
    if (request$type == "prob" && !is.null(request$metric$event)) {
      labels <- union(predictor$levels, levels(judged$truth))
      predictor$event <- find_event(request$metric, labels, request$call)
    }
    predictor
  }
  adapter$live <- make(request$object, own)
  adapter$predictor <- make(
    keep_values(stored, colnames(judged$rows)), keep_values(own)
  )
  adapter
}

# A wrapper whose engine is made of voters is opened, and its
# preprocessing put in front of the engine's predictor.
deploy_wrapper <- function(adapter, judged, request) {
  call <- request$call
  raw <- judged$rows
  judged$rows <- request$newdata <- prepare_rows(adapter, raw, call)
  if (!is.null(request$data)) {
    request$data <- prepare_rows(adapter, request$data, call)
  }
  request$object <- adapter$engine$model
  model <- deploy(adapter$engine, judged, request)
  if (!is.null(model$check_labels)) {
    some <- spaced_rows(nrow(raw), 200)
    labels <- withr::with_preserve_seed(
      quietly(adapter$predict(slice_rows(raw, some), "class"))
    )
    model$check_labels(labels, slice_rows(judged$rows, some))
  }
  stored <- keep_values(adapter$model, colnames(raw))
  model$wrap <- function(inner) prepared_predictor(stored, inner)
  model$predictor <- model$wrap(model$predictor)
  model[c("live", "is_rowwise", "prepared")] <- list(NULL, FALSE, judged$rows)
  model$assumptions <- c(
    model$assumptions %||% unseen_assumption, rowwise_assumption
  )
  model
}

deploy_forest <- function(adapter, judged, request) {
  call <- request$call
  forest <- adapter$forest(levels(judged$truth), call)
  arg <- if (is.null(request$data)) "newdata" else "data"
  voters <- forest_voters(forest, request[[arg]], arg, call)
  voters$is_ordered <- adapter$is_ordered %||% is.ordered(judged$truth)
  verdict <- check_import(forest, voters, judged$rows, call)
  # Then the forest's own predict() is judged, with its `NA`s as errors.
  if (verdict == "gaps" && is_own_model(request)) {
    return(adapter)
  }
  adapter$assumptions <- c(
    unseen_assumption, import_assumptions(forest, voters, verdict, arg),
    if (!has_shares(voters)) tie_assumption
  )
  fields <- list(
    predictor = forest_predictor(voters, forest$cutoff), is_rowwise = TRUE,
    levels = forest$levels, voters = hard_voters(voters),
    posterior = uniform_weights(voters$count), subject = "this forest",
    vote_subject = "the trees' hard vote", noun = "tree",
    forest = function(labels, call) forest,
    coded_columns = if (arg == "newdata") voters$recoded,
    check_labels = function(labels, rows) {
      x <- forest_matrix(voters, rows, "newdata", call)
      scores <- apply_cutoff(forest_scores(voters, x, call), forest$cutoff)
      own <- if (!is.null(labels)) match_labels(labels, forest$classes)
      check_same_classes(own, scores, forest, call)
    }
  )
  replace(adapter, names(fields), fields)
}

tie_assumption <- "A tied vote goes to the earliest tree, as in `predict()` on
  this certificate."

# What remains to assume after check_import() gave its `verdict`. The argument
# `arg` gave the coding of the forest's labels.
import_assumptions <- function(forest, voters, verdict, arg) {
  c(
    coding_assumption(forest, voters, arg),
    if (verdict != "same") {
      paste0(
        "You predict with `predict()` on this certificate, since ",
        forest$package, "'s own stops at some of these rows."
      )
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
    "{forest$package} codes the character {cli::qty(recoded)}column{?s}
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
