# The function that fits and judges fold `k`. It may be sent to another process,
# so its environment holds just these values.
fold_task <- function(design, fold, learner, arguments, predictor) {
  inputs <- names(design$columns)
  design <- design[c("rows", "truth", "formula")]
  force(list(fold, learner, arguments, predictor))
  function(k) {
    rows <- training_fold(design, fold != k, learner)
    model <- with_context(
      call_learner(learner, design$formula, rows, arguments),
      paste0("`learner` failed without fold ", k, "."), NULL
    )
    runner <- model_predictor(
      model, predictor, levels(design$truth), rows, NULL
    )
    if (!is.null(predictor) || !inherits(model, handles_new_labels)) {
      runner$factors <- lapply(Filter(is.factor, rows[inputs]), `[`, 0)
    }
    held_out <- design$rows[fold == k, , drop = FALSE]
    check_fold_pool(model, held_out, design$truth[fold == k])
    labels <- as.character(run_predictor(runner, held_out, NULL))
    # The model is stored once, beside its predictor.
    runner$model <- NULL
    list(model = model, predictor = runner, labels = labels)
  }
}

# A pool passed through `...` may have been made from all the rows.
check_fold_pool <- function(model, held_out, truth) {
  if (inherits(model, "pacbayes_adaboost") && !is.null(model[["voters"]])) {
    x <- bridge_replay(model$blueprint, held_out, "data", NULL)$predictors
    check_pool_rows(model$voters, x, truth, "data", NULL)
  }
}

# A predictor's unused levels would tell of the held-out rows. Few learners take
# strings as a response, and the tree packages take numbers to ask for
# regression. randomForest also refuses a class without rows.
training_fold <- function(design, is_kept, learner) {
  rows <- design$rows[is_kept, , drop = FALSE]
  response <- design$formula[[2]]
  for (name in setdiff(names(rows), variable_names(response))) {
    x <- rows[[name]]
    if (is.factor(x) && any(tabulate(x, nlevels(x)) == 0)) {
      rows[[name]] <- droplevels(x)
    }
  }
  if (is.name(response)) {
    y <- rows[[as.character(response)]]
    package <- environmentName(environment(learner) %||% baseenv())
    if (is.character(y) || package %in% c("ranger", "randomForest", "rpart")) {
      rows[[as.character(response)]] <- droplevels(design$truth[is_kept])
    }
  }
  rows
}

# The call names `rows` rather than holding them, as many models store it. Its
# other values are in place, where glm() and forests' checks look for them.
call_learner <- function(learner, formula, rows, arguments) {
  quoted <- lapply(arguments, function(x) {
    if (is.language(x) && !is.object(x)) call("quote", x) else x
  })
  eval(
    as.call(c(quote(learner), formula, data = quote(rows), quoted)),
    list(learner = learner, rows = rows), globalenv()
  )
}

# The global variables and attached packages that the functions and formulas in
# `values` need in another process.
task_needs <- function(values) {
  if (!has_parallel_plan()) {
    return(list(globals = list()))
  }
  # Dispatch finds a user's own predict() methods without naming them.
  methods <- mget(ls(globalenv(), pattern = "^predict[.]"), globalenv())
  found <- lapply(code_within(c(values, methods)), function(code) {
    expr <- if (is.function(code)) code else as.call(as.list(code))
    future::getGlobalsAndPackages(
      expr, environment(code) %||% globalenv(),
      globals = TRUE, maxSize = Inf
    )
  })
  globals <- c(methods, unlist(
    lapply(found, function(needs) unclass(needs$globals)[names(needs$globals)]),
    recursive = FALSE
  ))
  names <- intersect(names(globals), names(globalenv()))
  list(
    globals = mget(as.character(names), globalenv()),
    packages = unique(unlist(lapply(found, `[[`, "packages")))
  )
}

# The formulas, and the functions from outside packages, in a nested list.
code_within <- function(x) {
  if (is.list(x) && !is.data.frame(x)) {
    return(unlist(lapply(unname(unclass(x)), code_within), recursive = FALSE))
  }
  is_own <- rlang::is_closure(x) && !isNamespace(environment(x))
  if (is_own || inherits(x, "formula")) list(x) else list()
}
