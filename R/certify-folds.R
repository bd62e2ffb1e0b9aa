#' Cross-validation with a guarantee
#'
#' Splits the rows at random into folds and fits a learner once without each.
#' The result predicts by the models' majority vote, and [certify()] bounds that
#' vote's error, sensitivity or specificity. Regressions predict by their
#' median. Every row is used both to train and to certify.
#'
#' @details
#' The \eqn{K} models are voters with equal weights, each valid on its own fold.
#' Their mean true error \eqn{G} is bounded from the cross-validation error,
#' with \eqn{n} the size of the smallest fold (see [certify_training]). The vote
#' is wrong only if at least `ceiling(K / 2)` models are, so its error is at
#' most `G * K / ceiling(K / 2)`. That is `1.5 * G` for three folds. An even
#' number makes the factor 2, and more folds make \eqn{n} smaller.
#'
#' The certificate covers this vote only, and not averaged probabilities. It
#' needs no `data`. With `newdata`, the vote gets the test-set bound instead.
#'
#' With `refit = TRUE`, the learner is also fitted to all the rows. The folds
#' alone say nothing of that model, but `certify(fit, target = "refit")`
#' certifies it on `newdata`, or for a classifier with the help of `unlabelled`
#' rows: see [certify_training]. `predict()` on that certificate runs it.
#'
#' Whatever is learned from data (scaling, imputation, tuning) must happen
#' inside `learner`. It gets only the levels of a predictor that its own rows
#' have. Trees still predict a row with another label; any other model counts as
#' wrong on it. A model whose answer for a row changes with the other rows is
#' refused, and so is one that was plainly fitted to more than its `data`, or
#' never read it. Oversample inside `learner` too: copied rows are refused, as
#' in [certify()]. Folds are not stratified, as that would look at the labels.
#'
#' With `groups`, whole groups go to folds, a group's mean error is the loss,
#' and \eqn{n} counts groups.
#'
#' Folds run through the future.apply package if you have set a
#' `future::plan()`. After `set.seed()`, the result is the same with any plan.
#'
#' @section Regression:
#' The median misses by more than a `tolerance` only if `ceiling(K / 2)` of the
#' models do, so `certify(fit, tolerance = )` bounds its miss rate in the same
#' way. A model that gives `NA` counts as missing, and is left out of the
#' median.
#'
#' A continuous response makes a regression. Whole numbers are labels, unless
#' most rows have one of their own, or the learner can only predict numbers. To
#' make one such as `rpart()` regress on them, write `as.numeric(y) ~ .`.
#'
#' @param formula A formula, with the class or number on the left.
#' @param data A data frame. Rows without a label are dropped.
#' @param learner A function, called as `learner(formula, data = rows, ...)`; or
#'   one whose first arguments are `x` and `y`, which gets a numeric matrix with
#'   indicators for factors; or a parsnip model, a workflow or an mlr3 learner.
#'   The fitting functions of the packages in [model_adapter()] work as they
#'   are, and get the response in the form that makes them classify. Any other
#'   gets it as it is in `data`, with strings as a factor.
#' @param ... For `cross_vote()`, further arguments of `learner`, the same for
#'   each fold. Weights, `subset`, `strata` and `foldid` are instead split with
#'   the folds, and may name a column of `data`; the certified error is not
#'   weighted. An offset goes in the formula, unless a `predictor` supplies it
#'   for new rows. Parsnip models and mlr3 learners take only `weights`. For the
#'   methods, it must be empty.
#' @param folds A whole number of folds, from 2.
#' @param groups For clustered rows, a column's name or a vector that gives each
#'   row's group. Such a column is hidden from the learner and the
#'   `predictor`.
#' @param refit `TRUE` to fit the learner once more, to all the rows.
#' @param object,x A result of `cross_vote()`.
#' @param newdata A data frame of rows to predict.
#' @inheritParams certify
#' @inheritSection certify Assumptions
#' @return A list of class `pacbayes_cross_vote`, with the `models`, each
#'   row's `fold`, the cross-validation `error`, and the `votes` behind it. The
#'   `models` keep only what their point predictions need, so no training rows
#'   as a rule. For a regression, `error` is the mean absolute error of the
#'   held-out `residuals`. `refit` is `NULL`, or the model of all the rows as
#'   the learner made it, with any rows that it holds.
#'
#'   `predict()` runs the folds' models. It gives numbers, or a factor with the
#'   training levels in which a tie goes to the earliest model. `augment()` adds
#'   it to `newdata` as `.pred` or `.pred_class`. `tidy()` gives each fold's
#'   size and error, and `certify()` a [certificate].
#' @inherit bound_vote references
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
#' certify(cross_vote(eruptions ~ waiting, faithful, lm), tolerance = 1)
#'
#' if (requireNamespace("rpart", quietly = TRUE)) {
#'   certify(cross_vote(Species ~ ., iris, rpart::rpart))
#' }
#' if (requireNamespace("ranger", quietly = TRUE)) {
#'   certify(cross_vote(Species ~ ., iris, ranger::ranger, num.threads = 1))
#' }
#' @export
cross_vote <- function(formula, data, learner = adaboost, ..., predictor = NULL,
                       folds = 3, groups = NULL, refit = FALSE) {
  check_formula(formula)
  data <- check_data(data)
  check_has_rows(data, "data")
  arguments <- learner_arguments(rlang::enquos0(...), data)
  learner <- learner_adapter(learner, arguments$values)
  if (is.null(predictor)) refuse_offset(arguments)
  if (!is.null(predictor)) check_function(predictor)
  folds <- check_count(folds, 2, limits$folds)
  check_flag(refit)
  once_per_cause({
    design <- read_design(formula, data, groups)
    fold <- draw_folds(design, folds)
    fitted <- fit_folds(design, fold, refit, learner, arguments, predictor)
  })
  design <- fitted$design
  fits <- fitted$fits[seq_len(folds)]
  whole <- if (refit) fitted$fits[[folds + 1]]
  if (is.null(groups)) check_repeats(design$columns, design$truth)
  check_fold_sizes(fits, fold, c(
    nrow(data), length(fold), sum(stats::complete.cases(design$columns))
  ))
  judge <- if (design$type == "numeric") fold_residuals else fold_votes
  found <- judge(fits, fold, design)
  new_object(list(
    models = lapply(fits, `[[`, "model"), fold = fold, error = found$error,
    n = length(fold), votes = found$votes, residuals = found$residuals,
    outcome_residuals = found$outcome_residuals,
    predictors = lapply(fits, `[[`, "predictor"), levels = levels(design$truth),
    formula = keep_values(design$formula, names(data)),
    inputs = names(design$columns), group_name = group_column(groups, data),
    fingerprint = fingerprint_rows(design$columns, design$truth),
    input_fingerprint = fingerprint_rows(design$columns, NULL),
    refit = whole$model, refit_predictor = whole$predictor
  ), "cross_vote")
}

# The `fits` of all folds and then any `refit`, and the `design` that they
# turned out to have. Whole numbers are labels, unless a model fitted to them
# predicts numbers.
fit_folds <- function(design, fold, refit, learner, arguments, predictor) {
  fit <- function(design) {
    task <- fold_task(design, fold, learner, arguments, predictor)
    fits <- map_tasks(max(fold) + refit, task, "Fitting folds")
    list(design = design, fits = fits)
  }
  if (design$type == "numeric" || is.null(design$numbers)) {
    return(fit(design))
  }
  as_numbers <- function(error) {
    fit(replace(design, c("truth", "type"), list(design$numbers, "numeric")))
  }
  fitted <- tryCatch(fit(design), pacbayes_predicts_numbers = as_numbers)
  if (fitted$design$type == "class") {
    check_classes(design$truth, design$kind, design$name)
  }
  fitted
}

# Each row's fold. Only the number of rows or groups is looked at.
draw_folds <- function(design, folds) {
  unit <- design$groups %||% seq_along(design$truth)
  unit <- match(unit, unique(unit))
  if (max(unit) < folds) {
    noun <- if (is.null(design$groups)) "rows" else "groups"
    expected <- paste0("at most the number of ", noun, " (", max(unit), ")")
    hint <- if (has_few_groups(design$groups)) subgroup_hint
    stop_argument("folds", expected, folds, hint)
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
fold_votes <- function(fits, fold, design) {
  predicted <- lapply(fits, `[[`, "answers")
  labels <- unique(unlist(predicted))
  check_label_overlap(labels, levels(design$truth))
  valid <- outer(fold, seq_along(fits), `==`)
  codes <- matrix(NA_integer_, length(fold), length(fits))
  codes[valid] <- match(unlist(predicted), labels, incomparables = NA)
  bits <- tally_ballots(new_ballots(codes, labels), design$truth, valid)
  votes <- new_votes(bits, design$truth, design$groups, design$dropped)
  list(votes = votes, error = mean(new_tally(votes)$risks))
}
