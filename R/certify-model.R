#' @rdname certify
#' @export
certify.default <- function(object, ..., data = NULL, newdata = NULL, # nolint
                            truth = NULL, delta = 0.05, target = "model",
                            posterior = NULL, prior = NULL, groups = NULL,
                            tries = 1, predictor = NULL) {
  check_certify_dots(...)
  request <- new_request(
    data, newdata, truth, delta, target, posterior, prior, groups, tries
  )
  certify_model(object, request, predictor)
}

certify_model <- function(model, request, predictor) {
  call <- request$call
  if (!is.null(predictor)) check_function(predictor, call = call)
  check_single_model(model, request)
  terms <- model_terms(model)
  response <- if (inherits(model, "ranger")) {
    forest_response(model, request$newdata)
  } else {
    terms[[2]]
  }
  judged <- read_new_rows(request, response, model_home(model))
  check_rowwise(
    formula_variables(terms)[-1], judged$rows, model_home(model), "newdata",
    call
  )
  refuse_seen_rows(recorded_relation(model, judged), call)
  inputs <- variable_names(terms)
  columns <- check_new_rows(request, judged, if (!"." %in% inputs) inputs)
  runner <- model_predictor(
    model, predictor, levels(judged$truth), judged$rows, call
  )
  predicted <- run_predictor(runner, judged$rows, call)
  check_label_overlap(
    union(model_levels(model), as.character(unique(predicted))),
    levels(judged$truth), call
  )
  assumptions <- c(
    unseen_assumption, rowwise_assumption,
    level_assumption(Filter(is.factor, columns), judged)
  )
  certify_predictor(
    runner, judged, request,
    assumptions = assumptions, predicted = predicted
  )
}

check_single_model <- function(model, request) {
  if (is.null(request$newdata)) {
    stop_pacbayes(
      c(
        "{.arg newdata} is needed to certify {describe(model)}.",
        i = "Call `certify(fit, newdata = test)` with rows it has never seen.",
        i = "`cross_vote()` uses every row both to train and to certify."
      ),
      call = request$call
    )
  }
  hint <- "A single model has no voters. To compare or combine several, see
    `votes()`."
  refuse_arguments(request, c("posterior", "prior"), squish(hint))
  if (request$target != "model") {
    stop_argument("target", "\"model\"", request$target, hint, request$call)
  }
}

# What compare_rows() says of the judged rows, as far as the model records its
# own. A record that cannot be read tells nothing.
recorded_relation <- function(model, judged) {
  compare <- function() {
    if (inherits(model, c("ranger", "randomForest"))) {
      forest_relation(model, judged)
    } else if (is.data.frame(model[["model"]])) {
      frame_relation(model[["model"]], model_terms(model), judged)
    } else if (inherits(model, "glm")) {
      frame <- stats::model.frame(model$terms, model$data)
      frame_relation(frame, model$terms, judged)
    } else if (inherits(model, "rpart")) {
      rpart_relation(model, judged)
    } else {
      fitted_relation(model, judged)
    }
  }
  relation <- tryCatch(suppressWarnings(compare()), error = function(e) NULL)
  is_sure <- !is.null(relation) &&
    (relation != "unrelated" || !inherits(model, "rpart"))
  if (!is_sure) warn_called_rows(model, judged$rows)
  relation %||% "unrelated"
}

# The variable named in a model's call may have changed since, so it is cause
# for a warning only.
warn_called_rows <- function(model, rows) {
  arguments <- if (is.list(model)) call_arguments(model)
  name <- arguments[["data"]]
  if (!is.name(name) || "subset" %in% names(arguments)) {
    return(invisible())
  }
  relation <- tryCatch(
    {
      old <- hashable_columns(eval(name, model_home(model)), colnames(rows))
      new <- hashable_columns(rows, names(old))
      stopifnot(length(old) > 0)
      compare_rows(fingerprint_rows(old, NULL), new, NULL)
    },
    error = function(error) "unrelated"
  )
  if (relation != "unrelated") {
    warn_pacbayes(c(
      "{.arg newdata} has rows of `{as.character(name)}`, which the model's call
       names as its training data.",
      i = "If the model was trained on these rows, the certificate is false."
    ))
  }
}

frame_relation <- function(frame, terms, judged) {
  new <- stats::model.frame(
    stats::delete.response(terms), as.data.frame(judged$rows),
    na.action = stats::na.pass
  )
  is_complete <- stats::complete.cases(new)
  old <- fingerprint_rows(
    hashable_columns(frame, names(new)), as_labels(frame[[1]], "response")
  )
  compare_rows(
    old, hashable_columns(new[is_complete, , drop = FALSE]),
    judged$truth[is_complete]
  )
}

forest_relation <- function(model, judged, call = caller_env()) {
  forest <- import_forest(model, levels(judged$truth), call)
  voters <- forest_voters(forest, judged$rows, "newdata", call)
  x <- forest_matrix(voters, judged$rows, "newdata", call)
  leaves <- forest_leaves(voters, x, call)
  is_seen <- holds_training_rows(model, forest, voters, leaves, judged$truth)
  if (is_seen) "shared" else "unrelated"
}

# rpart keeps each row's leaf and label. Other rows can give the same table of
# the two only by a chance that is slight, unless the table is tiny.
rpart_relation <- function(model, judged) {
  fitted <- predict(model, type = "prob")[names(model$where), , drop = FALSE]
  rows <- blank_unseen(judged$rows, attr(model, "xlevels"))
  cells <- function(shares, labels) {
    paste(shares %*% sqrt(seq_len(ncol(shares))), labels)
  }
  old <- cells(fitted, attr(model, "ylevels")[model$y])
  new <- cells(predict(model, rows, type = "prob"), judged$truth)
  is_telling <- length(unique(old)) > 4 ||
    (identical(old, new) && sum(old[-1] != old[-length(old)]) > 8)
  if (is_telling && identical(sort(old), sort(new))) "same" else "unrelated"
}

# Many models keep their fitted probabilities, which are as good as a hash.
fitted_relation <- function(model, judged) {
  fitted <- as.matrix(model[["fitted.values"]])
  type <- if (inherits(model, "multinom")) "probs" else "raw"
  new <- as.matrix(predict(model, judged$rows, type = type))
  stopifnot(is.double(fitted), ncol(new) == ncol(fitted))
  is_open <- function(x) x[, 1] > 1e-6 & x[, 1] < 1 - 1e-6
  open <- function(x) x[which(is_open(x)), , drop = FALSE]
  stopifnot(length(unique(open(fitted)[, 1])) >= 10)
  compare_rows(fingerprint_rows(open(fitted), NULL), open(new), NULL)
}
