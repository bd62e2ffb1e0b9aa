# The function that fits and judges fold `k`, or fits all the rows where `k` is
# past the last fold. It may be sent to another process, so its environment
# holds just these values.
fold_task <- function(design, fold, learner, arguments, predictor) {
  design$inputs <- names(design$columns)
  hashes <- hash_rows(design$columns, design$truth)
  design <- design[names(design) != "columns"]
  design$formula <- portable(design$formula, names(design$rows))
  learner <- portable(learner, names(design$rows))
  arguments <- portable(arguments, names(design$rows))
  predictor <- portable(predictor, NULL)
  force(fold)
  function(k) {
    is_kept <- fold != k
    is_refit <- all(is_kept)
    training <- training_fold(design, is_kept, learner, !is.null(predictor))
    values <- fold_arguments(arguments, design$kept, is_kept)
    where <- if (is_refit) "on all the rows" else paste("without fold", k)
    fit <- with_context(
      call_learner(learner, design, training$rows, values),
      paste0("`learner` failed ", where, ".")
    )
    adapter <- read_adapter(fit$model)
    if (is.null(predictor)) check_fold_type(adapter, design$type)
    check_rows_were_read(fit$is_read)
    # A held-out row that equals a training row proves nothing.
    is_apart <- !is_kept & !hashes %in% hashes[is_kept]
    check_fold_rows(adapter, design, is_apart)
    runner <- fold_predictor(adapter, predictor, c(training, fit), design)
    # A refit has no rows to be judged on, but its predictor needs the tests.
    held_out <- slice_rows(design$rows, fold == if (is_refit) 1 else k)
    answers <- run_predictor(runner, held_out)
    if (inherits(runner, "pacbayes_run_model")) {
      runner <- keep_predictor(runner, held_out, answers, with_record)
    }
    model <- runner[["model"]]
    # The refit is for the user to work with, so it stays whole.
    is_copy <- is_refit && !is.null(attr(model, "pacbayes_seen"))
    if (!is_copy) runner$model <- NULL
    if (is_copy || is.null(model)) {
      model <- keep_values(fit$model, names(design$rows))
    }
    list(
      model = model, predictor = runner, answers = as.vector(answers),
      n = adapter$n
    )
  }
}

# The fold's `rows` for the learner, and the `classes` that their response now
# stands for, if it has become codes. A predictor's unused levels would tell of
# the held-out rows, and some learners refuse a class without rows.
training_fold <- function(design, is_kept, learner, has_predictor) {
  response <- design$formula[[2]]
  columns <- as.list(slice_rows(design$rows, is_kept))
  wants_factors <- isTRUE(learner$wants_factors) && !has_predictor
  is_input <- !names(columns) %in% variable_names(response)
  columns[is_input] <- map_special(columns[is_input], function(x) {
    if (is.factor(x) && any(tabulate(x, nlevels(x)) == 0)) x <- droplevels(x)
    if (wants_factors && is.character(x)) factor(x) else x
  })
  coded <- if (is.name(response) && design$type == "class") {
    form <- if (!has_predictor || isTRUE(learner$is_strict)) learner$response
    name <- as.character(response)
    code_response(columns[[name]], droplevels(design$truth[is_kept]), form)
  }
  if (!is.null(coded)) columns[[name]] <- coded$values
  list(rows = new_data_frame(columns, sum(is_kept)), classes = coded$classes)
}

# The response `y`, whose factor is `labels`, in the `form` that a learner
# needs.
code_response <- function(y, labels, form) {
  if (identical(form, "codes")) {
    return(list(values = as.integer(labels) - 1, classes = levels(labels)))
  }
  list(values = if (!is.null(form) || is.character(y)) labels else y)
}

# `kept` is the rows of `data` that have a label, or NULL for all.
fold_arguments <- function(arguments, kept, is_kept) {
  rows <- (kept %||% seq_along(is_kept))[is_kept]
  values <- arguments$values
  are_split <- arguments$are_split
  values[are_split] <- lapply(values[are_split], slice_rows, rows)
  lapply(values, function(x) {
    if (is.language(x) && !is.object(x)) call("quote", x) else x
  })
}

# The `model`, whether the learner read its rows (`is_read`), and for a learner
# of `x, y` the `blueprint` of its matrix. The call names the rows rather than
# holding them, as many models store it. It names functions too, as some
# learners read it as text. Its other values are in place, where glm() and
# forests' checks look for them.
call_learner <- function(learner, design, rows, arguments) {
  lapply(learner$packages, requireNamespace, quietly = TRUE)
  formula <- design$formula
  delayedAssign("y", eval(formula[[2]], rows, environment(formula)))
  blueprint <- NULL
  given <- list(rows = rows)
  first <- list(formula, data = quote(rows))
  inputs <- if (!is.null(learner$by_columns)) plain_inputs(formula, rows)
  if (!is.null(inputs)) {
    given <- list(x = rows[inputs], y = y)
    first <- c(formula, x = quote(x), y = quote(y), learner$by_columns(formula))
  } else if (!is.null(learner$data)) {
    task <- if (design$type == "class") "classification" else "regression"
    bridged <- bridge_formula(formula, rows, task, needs_terms = FALSE)
    blueprint <- bridged$blueprint
    given <- learner$data(predictor_matrix(blueprint, bridged$predictors), y)
    symbols <- c("x", "y")[seq_along(given)]
    first <- stats::setNames(rlang::syms(symbols), names(given))
    names(given) <- symbols
  }
  scope <- list2env(list(learner = learner$fit), parent = globalenv())
  for (name in names(given)) watch_reading(name, given[[name]], scope)
  for (i in which(vapply(arguments, is.function, TRUE))) {
    name <- paste0("argument_", i)
    scope[[name]] <- arguments[[i]]
    arguments[[i]] <- as.name(name)
  }
  model <- eval(as.call(c(quote(learner), first, arguments)), scope)
  list(model = model, is_read = isTRUE(scope$.is_read), blueprint = blueprint)
}

# Binds `name` in `scope`, and sets `.is_read` there when it is first used.
watch_reading <- function(name, value, scope) {
  force(value)
  delayedAssign(name, assign.env = scope, {
    scope$.is_read <- TRUE
    value
  })
}

# `fit` has the fold's training `rows`, and perhaps `classes` and a `blueprint`.
fold_predictor <- function(adapter, predictor, fit, design) {
  truth <- design$truth
  is_plain <- is.null(predictor) && is.null(fit$blueprint)
  if (is_plain && is_bare_forest(adapter)) {
    forest <- adapter$structure$import(levels(truth))
    voters <- forest_voters(forest, fit$rows, "data")
    check_import(forest, voters, some_rows(fit$rows, 200))
    return(forest_predictor(voters, forest$cutoff))
  }
  # A learner may transform the response that it was given.
  scale <- read_scale(adapter$response)
  if (identical(scale$outcome, design$formula[[2]])) adapter$undo <- scale$undo
  runner <- model_predictor(adapter, predictor, truth, design$type)
  runner[c("blueprint", "classes", "hidden")] <- list(
    fit$blueprint, fit$classes, design$hidden
  )
  if (!is.null(fit$classes)) runner$levels <- fit$classes
  takes_new_labels <- is_plain && isTRUE(adapter$takes_new_labels)
  if (is.null(fit$blueprint) && !takes_new_labels) {
    runner$factors <- lapply(Filter(is.factor, fit$rows[design$inputs]), `[`, 0)
  }
  runner
}
