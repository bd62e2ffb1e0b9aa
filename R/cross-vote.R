#' Cross-validation with a guarantee
#'
#' Splits the rows at random into folds and fits a learner once without each.
#' The result predicts by the models' majority vote, and [certify()] bounds that
#' vote's error. Every row is used both to train and to certify.
#'
#' @details
#' The \eqn{K} models are voters with equal weights, each valid on its own fold.
#' Their mean true error \eqn{G} is bounded from the cross-validation error,
#' with \eqn{n} the size of the smallest fold (see [certify_votes]). The vote is
#' wrong only if at least `ceiling(K / 2)` models are, so its error is at most
#' `G * K / ceiling(K / 2)`. That is `1.5 * G` for three folds. An even number
#' makes the factor 2, and more folds make \eqn{n} smaller.
#'
#' The certificate covers this vote only: not averaged probabilities, and not a
#' model refitted on all the rows.
#'
#' Whatever is learned from data (scaling, imputation, tuning) must happen
#' inside `learner`. It gets only the levels of a predictor that its own rows
#' have. Trees route a row with another label; any other model counts as wrong
#' on it. A term that changes with the other rows, such as `I(x - mean(x))`, is
#' refused. Folds are not stratified, as that would look at the labels.
#'
#' With `groups`, whole groups go to folds, a group's mean error is the loss,
#' and \eqn{n} counts groups.
#'
#' Folds run through the future.apply package if you have set a
#' `future::plan()`. After `set.seed()`, the result is the same with any plan.
#'
#' @param formula A formula, with the class on the left.
#' @param data A data frame. Rows without a label are dropped. For `certify()`,
#'   it is not needed.
#' @param learner A function, called as `learner(formula, data = rows, ...)`. A
#'   response of strings reaches it as a factor; for ranger, randomForest and
#'   rpart, so does one of numbers or logicals.
#' @param ... For `cross_vote()`, further arguments of `learner`, the same for
#'   each fold. Otherwise empty.
#' @param folds A whole number of folds, from 2.
#' @param groups For clustered rows, a column's name or a vector that gives each
#'   row's group. Such a column is hidden from the learner. For `certify()`, it
#'   is the groups of `newdata`.
#' @param object,x A result of `cross_vote()`.
#' @param newdata A data frame of rows to predict, or for `certify()` rows never
#'   seen, which give the vote the test-set bound instead.
#' @inheritParams certify
#' @inheritSection certify Assumptions
#' @return A list of class `pacbayes_cross_vote`, with the `models`, each row's
#'   `fold`, the cross-validation `error`, and the `votes` behind it.
#'   `predict()` gives a factor with the training levels; a tie goes to the
#'   earliest model. `augment()` adds it to `newdata` as `.pred_class`. `tidy()`
#'   gives each fold's size and error, and `certify()` a [certificate].
#' @inherit certify_votes references
#' @examples
#' set.seed(1)
#' fit <- cross_vote(class ~ ., mushroom, rounds = 20)
#' certify(fit)
#' predict(fit, mushroom[1:3, ])
#'
#' rows <- data.frame(x = rnorm(900), clinic = rep(1:300, each = 3))
#' rows$sick <- rows$x + rnorm(900, sd = 0.3) > 0
#' fit <- cross_vote(sick ~ ., rows, glm, family = binomial, groups = "clinic")
#' certify(fit)
#'
#' if (requireNamespace("rpart", quietly = TRUE)) {
#'   certify(cross_vote(Species ~ ., iris, rpart::rpart))
#' }
#' if (requireNamespace("ranger", quietly = TRUE)) {
#'   certify(cross_vote(Species ~ ., iris, ranger::ranger, num.threads = 1))
#' }
#' @export
cross_vote <- function(formula, data, learner = adaboost, ..., predictor = NULL,
                       folds = 3, groups = NULL) {
  call <- rlang::current_env()
  check_formula(formula, call)
  data <- check_data(data)
  check_has_rows(data, "data", call)
  check_function(learner)
  if (!is.null(predictor)) check_function(predictor)
  folds <- check_count(folds, 2, limits$folds)
  arguments <- with_context(
    list(...), "An argument in `...` could not be found."
  )
  design <- read_design(formula, data, groups, call)
  fold <- draw_folds(design, folds, call)
  if (is.null(groups)) warn_repeated_rows(design$columns)
  task <- fold_task(design, fold, learner, arguments, predictor)
  needs <- task_needs(list(design$formula, learner, predictor, arguments))
  fits <- map_tasks(folds, task, "Fitting folds", needs$globals, needs$packages)
  votes <- fold_votes(fits, fold, design, call)
  new_object(list(
    models = lapply(fits, `[[`, "model"), fold = fold,
    error = mean(new_tally(votes)$risks), n = length(fold), votes = votes,
    predictors = lapply(fits, `[[`, "predictor"), levels = levels(design$truth),
    formula = design$formula, inputs = names(design$columns),
    fingerprint = fingerprint_rows(design$columns, design$truth)
  ), "cross_vote")
}

# The labelled rows as the learner gets them, its formula, and the `columns`
# that this names.
read_design <- function(formula, data, groups, call) {
  home <- environment(formula) %||% globalenv()
  check_unique_names(names(data), names(data), "data", call)
  response <- variable_names(formula[[2]])
  if (!any(response %in% names(data))) {
    stop_lost_columns(deparse1(formula[[2]]), names(data), "data", call)
  }
  truth <- read_truth(NULL, formula[[2]], data, home, "data", call)
  design <- judged_rows(data, drop_blank_labels(truth), groups, call)
  name <- deparse1(formula[[2]])
  check_classes(design$truth, column_kind(data[[name]]), name, call)
  if (rlang::is_string(groups) && groups %in% names(data)) {
    formula <- without_group(formula, data, groups, call)
    design$rows[[groups]] <- NULL
  }
  named <- variable_names(formula[[3]])
  check_outside_columns(setdiff(named, c(names(data), ".")), home, data, call)
  check_rowwise(formula_variables(formula)[-1], design$rows, home, "data", call)
  if ("." %in% named) {
    named <- with_context(
      variable_names(used_terms(formula, design$rows)[[3]]),
      "`formula` could not be read.", call
    )
  }
  c(
    design,
    list(formula = formula, columns = hashable_columns(design$rows, named))
  )
}

without_group <- function(formula, data, name, call) {
  if (name %in% variable_names(formula)) {
    formula <- with_context(
      stats::formula(used_terms(formula, data)), "`formula` could not be read.",
      call
    )
  }
  if (name %in% variable_names(formula)) {
    stop_pacbayes(
      "{.arg formula} must not use {.val {name}}, the column of {.arg groups}.",
      call = call
    )
  }
  formula
}

# A column outside `data` would not be split with it.
check_outside_columns <- function(names, home, data, call) {
  for (name in names) {
    value <- get0(name, home)
    if (is.null(value) || NROW(value) == nrow(data)) {
      stop_lost_columns(name, names(data), "data", call)
    }
  }
}

# Each row's fold. Only the number of rows or groups is looked at.
draw_folds <- function(design, folds, call) {
  has_groups <- !is.null(design$groups)
  unit <- design$groups %||% seq_along(design$truth)
  unit <- match(unit, unique(unit))
  if (max(unit) < folds) {
    noun <- if (has_groups) "groups" else "rows"
    expected <- paste0("at most the number of ", noun, " (", max(unit), ")")
    stop_argument("folds", expected, folds, call = call)
  }
  if (folds %% 2 == 0 || folds > 5) {
    inform_pacbayes(c(
      "{folds} folds loosen the bound; three are usually tightest.",
      i = if (folds %% 2 == 0) {
        "An even number can tie, so the error is multiplied by 2, not 1.5."
      },
      i = if (folds > 3) "The bound rests on one fold, which gets smaller."
    ), class = "pacbayes_loose_folds")
  }
  sample(rep_len(seq_len(folds), max(unit)))[unit]
}

# Each model's ballots on its own fold, and nowhere else.
fold_votes <- function(fits, fold, design, call) {
  predicted <- lapply(fits, `[[`, "labels")
  labels <- unique(unlist(predicted))
  check_label_overlap(labels, levels(design$truth), call)
  valid <- outer(fold, seq_along(fits), `==`)
  codes <- matrix(NA_integer_, length(fold), length(fits))
  codes[valid] <- match(unlist(predicted), labels, incomparables = NA)
  new_votes(
    new_ballots(codes, labels), design$truth, valid, design$groups,
    design$dropped, call
  )
}
