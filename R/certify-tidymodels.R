#' Certify a parsnip fit or a workflow
#'
#' Methods of [certify()] for the classifiers of tidymodels. Give the rows as
#' you would to `fit()` and `predict()`, before any preprocessing.
#'
#' On `newdata`, every engine and recipe gets the test-set bound. The engines
#' `"ranger"`, `"randomForest"` and `"pacbayes"` also have all the certificates
#' of [certify_forest] and [certify_adaboost]. For out-of-bag rows, use
#' `parsnip::set_engine("ranger", keep.inbag = TRUE)`.
#'
#' @section Recipes that learn:
#' A recipe is part of the model. If it learned from the training rows, as
#' `step_normalize()` and the imputation steps do, then no tree is independent
#' of any of them, and `data` is refused. The same goes for `poly()` or
#' `scale()` in a formula. Use `newdata`, or fit the whole workflow inside
#' [cross_vote()].
#'
#' These steps are known to learn nothing: `r toString(rowwise_steps)`. So are
#' `step_dummy()` on factors, and `step_mutate()` with plain arithmetic. Any
#' other step, and any with `skip = TRUE`, is taken to learn. So is the encoding
#' of a column in which some label occurs just once.
#'
#' @inheritSection certify Assumptions
#' @inheritParams certify
#' @param object A fitted parsnip model or workflow, for classification.
#' @param ... `rounds` for the `"pacbayes"` engine; otherwise empty.
#' @return A [certificate], whose `predict()` does the preprocessing too.
#' @seealso [parsnip_engine]
#' @examplesIf rlang::is_installed(c("parsnip", "workflows", "recipes"))
#' set.seed(1)
#' is_train <- runif(150) < 0.6
#' recipe <- recipes::recipe(Species ~ ., iris) |>
#'   recipes::step_normalize(recipes::all_predictors())
#' model <- parsnip::boost_tree("classification", "pacbayes", trees = 20)
#' fit <- parsnip::fit(workflows::workflow(recipe, model), iris[is_train, ])
#' certify(fit, newdata = iris[!is_train, ])
#' @name certify_tidymodels
#' @export
certify.model_fit <- function(object, ..., data = NULL, newdata = NULL, # nolint
                              truth = NULL, delta = 0.05, target = "model",
                              posterior = NULL, prior = NULL, groups = NULL,
                              tries = 1) {
  call <- rlang::current_env()
  parts <- tidymodel_parts(object, call)
  if (!inherits(parts$engine, "pacbayes_adaboost")) check_certify_dots(...)
  raw <- list(
    data = if (!is.null(data)) check_data(data),
    newdata = if (!is.null(newdata)) check_data(newdata), call = call
  )
  arg <- if (is.null(newdata)) "data" else "newdata"
  rows <- raw[[arg]]
  if (arg == "data") check_training_route(object, parts, rows, call)
  if (arg == "newdata") check_has_rows(rows, arg, call)
  truth <- tidymodel_truth(object, parts, rows, truth, arg, call)
  raw$groups <- groups
  groups <- read_groups(groups, rows)
  check_new_groups(raw, if (arg == "newdata") groups)
  if (arg == "newdata") refuse_known_rows(object, parts, rows, truth, call)
  # Other engines, and postprocessors, are run through their own predict().
  prepare <- function(rows) {
    is_needed <- parts$is_open && !is.null(rows)
    if (is_needed) engine_rows(object, rows, call) else rows
  }
  model <- if (parts$is_open) parts$engine else sealed_model(object, truth)
  certificate <- certify(
    model, ...,
    data = prepare(raw$data), newdata = prepare(raw$newdata), truth = truth,
    delta = delta, target = target, posterior = posterior, prior = prior,
    groups = groups, tries = tries
  )
  if (parts$is_open) {
    certificate$predictor <- new_predictor(
      "prepared",
      model = object, inner = certificate$predictor
    )
    certificate$assumptions <- c(certificate$assumptions, rowwise_assumption)
  }
  certificate
}

#' @rdname certify_tidymodels
#' @export
certify.workflow <- certify.model_fit # nolint

#' @export
run_predictor.pacbayes_run_prepared <- function(predictor, newdata, call) { # nolint
  rows <- check_data(newdata, call = call)
  rows <- engine_rows(predictor[["model"]], rows, call)
  run_predictor(predictor[["inner"]], rows, call)
}

# Hides a fit's class from certify(), which then treats it as any other model.
sealed_model <- function(object, truth) {
  structure(list(object), class = "pacbayes_sealed", ylevels = levels(truth))
}

#' @export
predict.pacbayes_sealed <- function(object, newdata, ...) {
  load_tidymodels(object[[1]])
  predict(object[[1]], newdata, type = "class")
}

tidymodel_truth <- function(object, parts, rows, truth, arg, call) {
  if (is.null(truth) && inherits(object, "workflow")) {
    truth <- with_context(
      forge_rows(object, rows, outcomes = TRUE)$outcomes[[1]],
      paste0("`", arg, "` must hold the workflow's predictors and outcome."),
      call
    )
  }
  terms <- parts$fit$preproc$terms %||% model_terms(parts$engine)
  response <- if (inherits(parts$engine, "pacbayes_adaboost")) {
    parts$engine$blueprint$response
  } else {
    terms[[2]]
  }
  home <- environment(terms) %||% globalenv()
  read_truth(truth, response, rows, home, arg, call)
}

# A workflow keeps its processed training rows, and many engines do too.
refuse_known_rows <- function(object, parts, rows, truth, call) {
  kept <- !is.na(truth)
  rows <- rows[kept, , drop = FALSE]
  if (inherits(object, "workflow")) {
    mold <- workflows::extract_mold(object)
    new <- with_context(
      hashable_columns(forge_rows(object, rows)$predictors),
      "The rows could not be preprocessed.", call
    )
    old <- fingerprint_rows(
      hashable_columns(mold$predictors, names(new)), mold$outcomes[[1]]
    )
    check_row_count(new, rows, call)
    refuse_seen_rows(compare_rows(old, new, truth[kept]), call, "the workflow")
  } else if (!parts$is_open) {
    judged <- list(rows = engine_rows(object, rows, call), truth = truth[kept])
    refuse_seen_rows(recorded_relation(parts$engine, judged), call)
  }
}

check_training_route <- function(object, parts, rows, call) {
  if (is.null(rows) || !parts$is_open) {
    stop_pacbayes(
      c(
        "Give {.arg newdata}, rows that the model has never seen.",
        i = "Training rows, as {.arg data}, can certify only the engines ranger,
             randomForest and pacbayes, without a postprocessor.",
        i = "`cross_vote()` uses every row both to train and to certify."
      ),
      call = call
    )
  }
  learned <- learning_steps(object, parts$fit, rows)
  if (length(learned) > 0) {
    stop_pacbayes(
      c(
        "The preprocessing may have learned from the training rows, in
         {.code {learned}}, so those rows cannot judge the model.",
        i = "Use `certify(fit, newdata = )` on rows it has never seen, or fit
             the whole workflow inside `cross_vote()`."
      ),
      class = "pacbayes_seen_rows", call = call
    )
  }
  check_encoded_labels(object, rows, call)
  # parsnip names these only if it was given case weights.
  given <- names(call_arguments(parts$engine))
  if (any(c("case.weights", "weights") %in% given)) {
    refuse_out_of_bag("its bags were drawn by case weights", call)
  }
}

# A forest pays for its own rare labels, but cannot see those behind indicator
# columns or a recipe's coding.
check_encoded_labels <- function(object, rows, call) {
  prepared <- engine_rows(object, rows, call)
  is_labels <- function(x) is.factor(x) || is.character(x)
  hidden <- setdiff(
    intersect(predictor_names(object), names(Filter(is_labels, rows))),
    names(Filter(is_labels, as.data.frame(prepared)))
  )
  lone <- hidden[count_lone_labels(rows[hidden]) > 0]
  if (length(lone) > 0) {
    stop_pacbayes(
      c(
        "Some labels of {.val {lone}} occur just once, so the preprocessing has
         learned its coding from the rows that would judge the model.",
        i = "Give the engine the factor itself, merge its rare labels, or use
             `certify(fit, newdata = )`."
      ),
      class = "pacbayes_seen_rows", call = call
    )
  }
}
