#' Teach `certify()` about a model
#'
#' All that [certify()] and [cross_vote()] know about a kind of model comes from
#' its method of `model_adapter()`. Write one for a class of your own, and both
#' work with it. `vignette("adapters")` shows how.
#'
#' @section Models that have one:
#' | package | models | note |
#' |---|---|---|
#' | stats, mgcv | `lm()`, `glm()`, `gam()`, `bam()` | the likelier class |
#' | rpart, partykit | `rpart()`, `ctree()`, `cforest()` | |
#' | nnet | `nnet()`, `multinom()` | |
#' | MASS | `lda()`, `qda()`, `polr()`, `glmmPQL()` | |
#' | e1071, kernlab | `svm()`, `naiveBayes()`, `ksvm()` | |
#' | gbm | `gbm()` | takes `n.trees` |
#' | glmnet | `glmnet()`, `cv.glmnet()` | takes `s` and `classes` |
#' | ranger, randomForest | forests | see [certify_training] |
#' | xgboost | `xgboost()`, `xgb.train()` | |
#' | lightgbm | `lightgbm()`, `lgb.train()` | |
#' | caret, mlr3 | `train()`, `knn3()`, a trained `Learner` | |
#' | tidymodels | fits, workflows, `last_fit()` | see [certify()] |
#' | base | a data frame of predictions | see [certify_data] |
#' | pacbayes | every fit, and certificates | `adaboost()` takes `rounds` |
#'
#' What a model "takes" is given by name to `certify()`. The default method
#' calls `predict(object, newdata)`, and reads the response from the model's
#' formula. A model that was fitted to class codes, such as 0 and 1, is judged
#' against `truth` in those codes. [certify()] says how a response such as
#' `log(price)` is judged.
#'
#' @section Particular models:
#' * A `predictor` is needed where `predict()` leaves out an offset, or answers
#'   on the scale of a link or of a booster's own objective. Survival models are
#'   refused, since censored outcomes are not covered.
#' * glmnet with `family = binomial()` does not record its classes. They are
#'   taken to be the levels of `truth`, in that order, unless `classes` gives
#'   the two training levels.
#' * With a response such as `cbind(yes, no)`, a success is the class 1. Without
#'   `truth`, each new row is a group, and its successes and failures the cases.
#' * The rows that stopped xgboost or lightgbm early are refused as `newdata`
#'   where the fit's log of scores shows them. That may fail for a part of them,
#'   or for weighted rows, so the certificate names the assumption.
#' * A `bam()` predicts as with `discrete = FALSE`, each row by itself.
#' * A label that training lacked is taken as missing. Where rpart then answers,
#'   the sentence is about `predict()` on the certificate.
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
#' Any other name is an error, apart from those that the package's own methods
#' add, which may change. A certificate keeps the whole of a model that has a
#' method of yours, with any training rows that it holds.
#' @seealso [certify()]
#' @examples
#' adapter <- model_adapter(glm(am ~ wt, binomial, mtcars))
#' adapter$response
#' adapter$predict(data.frame(wt = c(2, 4)), "prob")
#' @export
model_adapter <- function(object, ...) {
  check_given(object)
  # After readRDS(), nothing has loaded the model's methods.
  is_needed <- names(class_packages) %in% class(object)
  lapply(class_packages[is_needed], loadNamespace)
  UseMethod("model_adapter")
}

class_packages <- c(
  cforest = "partykit", constparty = "partykit", cv.glmnet = "glmnet",
  gam = "mgcv", gbm = "gbm", glmmPQL = "MASS", glmnet = "glmnet",
  knn3 = "caret", lda = "MASS", lgb.Booster = "lightgbm", model_fit = "parsnip",
  naiveBayes = "e1071", nnet = "nnet", polr = "MASS", qda = "MASS",
  randomForest = "randomForest", ranger = "ranger", rpart = "rpart",
  svm = "e1071", train = "caret", workflow = "workflows"
)

#' @rdname model_adapter
#' @export
model_adapter.default <- function(object, ...) {
  # An S4 model's generic lives in its own package.
  home <- if (isS4(object)) attr(class(object), "package")
  generic <- if (!is.null(home) && isNamespaceLoaded(home)) {
    get0("predict", asNamespace(home), "function")
  }
  known <- function(rows) blank_unseen(rows, model_field(object, "xlevels"))
  way <- predict_ways(object, known, generic %||% predict)
  adapter_fields(
    class = way(then = \(x) if (is.list(x)) x[["class"]] %||% x else x),
    prob = way(type = "prob", then = as.matrix), numeric = way(),
    has_types = FALSE, levels = attr(object, "ylevels"),
    obstacle = if (predicts_link(object)) "link",
    fields = formula_fields(model_terms(object), model_field(object, "model"))
  )
}

# The ways in which a model predicts. `way(...)` is the function of rows that
# calls its predict() with those arguments, on what `prepare` makes of the rows,
# and `then` converts the answer.
predict_ways <- function(object, prepare = identity, generic = predict) {
  function(..., then = identity) {
    function(newdata) {
      # Made first, since a method may catch errors or read its own call.
      rows <- prepare(newdata)
      then(generic(object, rows, ...))
    }
  }
}

# What a method returns, for a model that predicts by the functions `class`,
# `prob` and `numeric` of the rows, of which those that it lacks are NULL.
# Without `class`, the label is the likeliest class. `...` and then the list
# `fields` are its other fields, of which the first of each name counts.
adapter_fields <- function(..., class = NULL, prob = NULL, numeric = NULL,
                           has_types = TRUE, fields = list()) {
  if (is.null(class) && !is.null(prob)) {
    class <- function(newdata) likeliest_class(prob(newdata))
  }
  ways <- without_nulls(list(class = class, prob = prob, numeric = numeric))
  predict <- function(newdata, type = names(ways)[1]) {
    values <- ways[[check_choice(type, names(ways))]](newdata)
    if (type == "prob") values else unname(as_column(values))
  }
  fields <- c(
    list(predict = predict, ...), fields,
    list(types = if (has_types) names(ways))
  )
  fields[!duplicated(names(fields))]
}
