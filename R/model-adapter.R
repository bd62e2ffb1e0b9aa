#' Teach `certify()` about a model
#'
#' All that [certify()] and [cross_vote()] know about a kind of model comes from
#' its method of `model_adapter()`. Write one for a class of your own, and both
#' work with it. `vignette("adapters")` shows how.
#'
#' @section Models that have one:
#' | package | models | note |
#' |---|---|---|
#' | stats, mgcv | `lm()`, `glm()`, `gam()`, `bam()` | binomial: cut at 0.5 |
#' | rpart, partykit | `rpart()`, `ctree()`, `cforest()` | |
#' | nnet | `nnet()`, `multinom()` | |
#' | MASS | `lda()`, `qda()`, `polr()` | |
#' | e1071, kernlab | `svm()`, `naiveBayes()`, `ksvm()` | |
#' | gbm | `gbm()` | takes `n.trees` |
#' | glmnet | `glmnet()`, `cv.glmnet()` | takes `s` |
#' | ranger, randomForest | forests | see [certify_forest] |
#' | xgboost | `xgboost()`, `xgb.train()` | |
#' | lightgbm | `lightgbm()`, `lgb.train()` | |
#' | caret, mlr3 | `train()`, a trained `Learner` | |
#' | tidymodels | fits, workflows, `last_fit()` | see [certify_tidymodels] |
#' | base | a data frame of predictions | see [certify_table] |
#' | pacbayes | every fit, and certificates | `adaboost()` takes `rounds` |
#'
#' What a model "takes" is given by name to `certify()`. The default method
#' calls `predict(object, newdata)`, and reads the response from the model's
#' formula. A model that was fitted to class codes, such as 0 and 1, is judged
#' against `truth` in those codes.
#'
#' @param object A fitted model.
#' @param ... The method's `settings`, if it has any.
#' @return A list with these fields, of which only `predict` is required.
#'
#' * `predict`: a `function(newdata, type)` that calls the model's own
#'   `predict()`. It gives a label for each row where `type` is `"class"`, a
#'   matrix with the classes as column names for `"prob"`, and a number for each
#'   row for `"numeric"`.
#' * `response`: the response as an expression, such as `quote(y)`, or `NULL` if
#'   the model does not record it for certain. Users then give `truth`.
#' * `levels`: the training classes as strings, or `NULL`.
#' * `training_rows`: a data frame or matrix of all the raw rows that made the
#'   model, or `NULL`. With it, overlap is checked without `data`.
#' * `types`: those values of `type` that the model has, or `NULL` if unknown.
#' * `inputs`: the names of the columns that it reads, or `NULL` if unknown.
#' * `n`: the number of training rows, or `NULL`.
#' * `settings`: the names of further arguments of the method, which `certify()`
#'   then accepts and its certificate keeps.
#'
#' The package's own methods add other fields, which may change.
#' @seealso [certify()]
#' @examples
#' adapter <- model_adapter(glm(am ~ wt, binomial, mtcars))
#' adapter$response
#' adapter$predict(data.frame(wt = c(2, 4)), "prob")
#' @export
model_adapter <- function(object, ...) {
  check_given(object)
  UseMethod("model_adapter")
}

#' @rdname model_adapter
#' @export
model_adapter.default <- function(object, ...) {
  # An S4 model's generic lives in its own package.
  home <- if (isS4(object)) attr(class(object), "package")
  generic <- if (!is.null(home) && isNamespaceLoaded(home)) {
    get0("predict", asNamespace(home), "function")
  }
  ask <- function(newdata, ...) {
    rows <- blank_unseen(newdata, model_field(object, "xlevels"))
    (generic %||% predict)(object, rows, ...)
  }
  adapter <- new_adapter(
    class = function(newdata) {
      labels <- ask(newdata)
      if (is.list(labels)) labels[["class"]] %||% labels else labels
    },
    prob = function(newdata) as.matrix(ask(newdata, type = "prob")),
    numeric = ask,
    fields = formula_fields(model_terms(object), model_field(object, "model")),
    levels = attr(object, "ylevels")
  )
  adapter$types <- NULL
  adapter
}

# An adapter that predicts by the functions `class`, `prob` and `numeric` of the
# rows, of which those that the model lacks are NULL. Without `class`, the label
# is the likeliest class. `...` and the list `fields` are its other fields.
new_adapter <- function(..., class = NULL, prob = NULL, numeric = NULL,
                        fields = list()) {
  if (is.null(class) && !is.null(prob)) {
    class <- function(newdata) likeliest_class(prob(newdata))
  }
  ways <- list(class = class, prob = prob, numeric = numeric)
  ways <- Filter(Negate(is.null), ways)
  predict <- function(newdata, type = names(ways)[1]) {
    values <- ways[[check_choice(type, names(ways))]](newdata)
    if (type == "prob") values else unname(as_column(values))
  }
  adapter <- c(list(predict = predict, types = names(ways)), list(...), fields)
  adapter[!duplicated(names(adapter))]
}

# Probabilities with a column for each of the `classes`. With two, `values` may
# be those of the second alone.
class_matrix <- function(values, classes, rows) {
  values <- as.vector(values)
  if (length(classes) == 2 && length(values) == rows) {
    values <- c(1 - values, values)
  }
  matrix(values, ncol = length(classes), dimnames = list(NULL, classes))
}

# A table of one column as a vector. Anything else is returned as it is.
as_column <- function(x) {
  if (is.data.frame(x) && ncol(x) == 1) x <- x[[1]]
  if (is.array(x) && length(x) == nrow(x)) dim(x) <- NULL
  x
}

# The adapter of `object` at the `settings`, with every field present. Beside
# those of ?model_adapter, ours may have these.
#
# For labels and rows:
#   home           where the response's functions and constants are
#   is_ordered     whether the classes are ordered, or NULL if unknown
#   find_response  function(rows, home): a response that the fit only hints at
#   drops_blanks   whether a blank label means a missing one
#   newdata        new rows that the object brings along
#   is_table       whether those hold its predictions, so that it has no others
#   takes_new_labels    whether it can predict a row with a label it never saw
# For overlap:
#   processed      list(rows, truth): the training rows as the model keeps them
#   process        the function that makes raw rows so
#   records        fingerprints of rows that are gone: see new_record()
#   unlabelled_records  such fingerprints of the inputs alone
#   outside_records     such fingerprints of rows that made it, beside the data
#                  that it was fitted to
#   n_earlier      how many other rows made its pool or prior, or validated it,
#                  if only a sample of them is known
#   is_partial     whether some training rows may be absent or altered there
#   compare        function(rows, truth, call): the relation to its fingerprint
#   groups         list(name, values) of the training groups
# For the certificate:
#   model          the object as a certificate should store it
#   predictor      what predicts, if not the `model` through this adapter
#   is_rowwise     whether that is a function of one row by construction
#   voters, posterior   the voters that it is made of, and their weights
#   is_calibrated  whether it adjusts their scores, and so is not their vote
#   rounds         list(voters, weights): how boosting came by those weights
#   refit          the predictor of the same learner, fitted to all the rows
#   spread         function(rows): the standard deviation of a drawn prediction
#   subject, noun, assumptions, hint   words for the certificate and for errors
# For more than new rows:
#   rows_hint      why it has no route without them, where one might expect it
#   route          the name of its route on the training rows
#   forest         function(labels, call): see model-forest.R
#   linear         its linear score: see model-stats-scores.R
#   engine, prepare, check_training    for a wrapper: the adapter of the model
#                  inside, the function from raw rows to that model's rows, and
#                  a check that it learned nothing from its rows
read_adapter <- function(object, settings = list(), call = caller_env()) {
  adapter <- with_context(
    do.call(function(...) model_adapter(object, ...), as.list(settings)),
    "`object` could not be read. Is it a fitted model?", call
  )
  check_adapter(adapter, call)
  defaults <- list(model = object, home = globalenv())
  fields <- rlang::set_names(adapter_fields)
  lapply(fields, function(name) adapter[[name]] %||% defaults[[name]])
}

adapter_fields <- c(
  "predict", "response", "levels", "training_rows", "types", "inputs", "n",
  "settings", "home", "is_ordered", "find_response", "drops_blanks", "newdata",
  "takes_new_labels", "processed", "process", "records", "n_earlier",
  "is_partial", "compare", "groups", "model", "predictor", "is_rowwise",
  "voters", "posterior", "spread", "subject", "noun", "assumptions", "hint",
  "route", "forest", "engine", "prepare", "check_training", "is_table",
  "rows_hint", "rounds", "refit", "unlabelled_records", "linear",
  "is_calibrated", "outside_records"
)

check_adapter <- function(adapter, call) {
  if (!is.list(adapter)) {
    stop_argument("model_adapter()", "a list", adapter, call = call)
  }
  check <- function(name, expected, is_sound) {
    value <- adapter[[name]]
    if (!is_sound(value) && (!is.null(value) || name == "predict")) {
      arg <- paste0("model_adapter()$", name)
      stop_argument(arg, expected, value, call = call)
    }
  }
  check("predict", "a function", is.function)
  check("response", "an expression such as `quote(y)`", is.language)
  check("training_rows", "a table of rows", function(x) length(dim(x)) == 2)
  check("n", "a number", is_number)
  for (name in c("levels", "types", "inputs", "settings")) {
    check(name, "strings", is.character)
  }
}

unseen_assumption <- "None of these rows had any part in making the model."
