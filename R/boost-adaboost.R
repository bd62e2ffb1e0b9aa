#' AdaBoost
#'
#' Fits a weighted vote of small decision trees, for two classes or many. Each
#' round grows a tree, or picks one from a pool, with most regard for the rows
#' that earlier rounds got wrong. By default it holds some rows out, to choose
#' the number of rounds and to calibrate the probabilities.
#'
#' @section Data:
#' Give `formula` and `data`, or else `x` and `y`; `adaboost(x, y)` works
#' without the names. Predictors may be numbers, dates, logicals, factors or
#' strings, and may be missing but not infinite. Labels may be a factor,
#' strings, logicals or whole numbers. Rows without a label are dropped, with a
#' message.
#'
#' @section Algorithm:
#' This is SAMME, which for two classes is the classic AdaBoost. With \eqn{K}
#' classes, a voter of weighted error \eqn{e} gets the weight
#' \deqn{w = \eta \left(\ln\frac{1 - e}{e} + \ln(K - 1)\right),}{
#'   w = eta (ln((1 - e) / e) + ln(K - 1)),}
#' where \eqn{\eta}{eta} is `learning_rate`, and the weights of the rows that it
#' gets wrong are multiplied by \eqn{\exp(w)}{exp(w)}. Nothing is random but the
#' rows that `validation` holds out. [adaboost_trees] has the rules
#' by which a tree is grown.
#'
#' Boosting stops early at a voter with \eqn{e \ge 1 - 1/K}{e >= 1 - 1/K}, which
#' is left out; in the first round that is an error. It also stops at a voter
#' with \eqn{e = 0}. That one gets the weight for odds \eqn{(1 - e) / e} of
#' `1e10`, plus all earlier weights, so that it decides the vote.
#'
#' Over a pool, each round picks the voter of least weighted error, and the
#' first of them in a tie.
#'
#' @section Defaults:
#' With \eqn{K} classes, let \eqn{b = \lceil \log_2 K \rceil}{
#' b = ceiling(log2(K))}.
#'
#' * `validation = "auto"` holds out 15% of each class at random, so call
#'   [set.seed()] first to get the same fit again. It holds out none with
#'   `voters`, with fewer than \eqn{100 (b + 2)} rows, or with fewer than 10
#'   outside the largest class, unless `patience` is given. Unequal `weights`
#'   count as `sum(weights)^2 / sum(weights^2)` rows.
#' * With validation, up to 500 `rounds` are run, at a `learning_rate` of 0.5
#'   and a `patience` of 150. Without it there are 100, at a rate of 1.
#' * From 50 rows on, a fit that holds out none is calibrated by five-fold
#'   cross-validation instead, unless you give `rounds` or `voters`.
#' * If you give `rounds`, the rate is 1. All of them are kept, unless you also
#'   give `validation` or `patience`, which is then 50 by default.
#' * `depth` grows with the rows, from \eqn{b + 1} to \eqn{b + 6}. If a tree
#'   makes no mistake, shallower ones are tried, and kept if they do as well.
#'
#' For plain AdaBoost on every row, give `validation = NULL`. A fit that is not
#' calibrated has cautious probabilities: see
#' [predict.pacbayes_adaboost()].
#'
#' @section Validation:
#' The validation rows are not boosted on. After each round, the vote's scores
#' \eqn{s_k} are calibrated on them: class \eqn{k} gets a probability in
#' proportion to \eqn{\exp(a s_k + b_k)}{exp(a s_k + b_k)}, with the scale
#' \eqn{a > 0} and the shifts \eqn{b_k} of least log loss. Boosting stops once
#' `patience` rounds in a row have not lowered that loss, and the best round is
#' kept. A round that gets every validation row right counts as the best so far.
#' The predicted class is the most probable one, which the shifts can make
#' differ from the plain vote's.
#'
#' To keep the scale finite where the vote makes no mistake, the label of a
#' class with \eqn{m} validation rows is taken to be wrong with chance
#' \eqn{1 / (m + 2)}, as in Platt's scaling. A few dozen rows therefore give
#' cautious probabilities.
#'
#' Validation rows have helped to make the model, so [certify()] counts them as
#' training rows and refuses them as `newdata`. Their log loss is optimistic for
#' the same reason. Exact copies of a row's measurements, as from oversampling,
#' are held out together. If rows are alike in other ways, as in groups, give
#' validation rows of your own that share nothing with the others.
#'
#' @param formula A formula such as `class ~ .`.
#' @param data A data frame.
#' @param rounds A whole number: the most rounds to run. For `NULL`, here and in
#'   the next two, see Defaults.
#' @param depth A whole number: the most splits from a tree's root to a leaf.
#'   1 gives stumps. Many classes need deeper trees.
#' @param learning_rate A number from `1e-12` to 100 that multiplies every
#'   voter's weight. Below 1 it learns more slowly; from 2 up it overshoots and
#'   fits badly.
#' @param voters `NULL` to grow trees, or a pool from [stump_voters()] or
#'   [tree_voters()] to pick from. The predictors and classes are then the
#'   pool's, and `depth` is unused.
#' @param weights `NULL`, or a non-negative number for each row: the weights
#'   that the first round starts from. It may name a column of `data`, as in
#'   [lm()]. Rows of weight 0 have no effect on the trees, and a class that has
#'   no other rows is left out.
#' @param ... Must be empty.
#' @param x A matrix or a data frame of predictors, or a vector for just one.
#' @param y A vector with the label of each row of `x`.
#' @param validation Rows to stop early and to calibrate the probabilities on:
#'
#' * `"auto"` for 15% of the rows, where they can be spared.
#' * `NULL` for none.
#' * A number in (0, 1): that share of each class is held out at random, with
#'   its `weights`. Call [set.seed()] first to get the same rows again.
#' * A data frame of further rows, with the formula's response. If `weights`
#'   names a column of `data`, it needs that too. Otherwise its rows count
#'   equally.
#' * `list(x = , y = )` of further predictors and labels, and perhaps `weights`.
#'
#' Further rows that are also among the training rows are refused.
#' @param patience A whole number, or `Inf`: how many rounds without improvement
#'   on `validation` end the boosting. For `NULL`, see Defaults.
#' @param threads A whole number: the most threads to use. Small data use one.
#'   The result does not depend on it.
#' @return A list of class `pacbayes_adaboost`, which holds the trees but not
#'   the data. Its fields include:
#'
#' * `posterior`: the voters' weights, scaled to sum to 1. There is one for each
#'   round, or for each voter of the pool, summed over the rounds that chose it.
#' * `chosen`, `weights`, `errors`: each round's voter, its weight \eqn{w} and
#'   its weighted error \eqn{e}.
#' * `rounds`: how many rounds were kept.
#' * `depth`, `learning_rate`: as given or chosen.
#' * `stopped`: why there were no more: `"rounds"`, `"perfect"`, `"chance"` or
#'   `"validation"`.
#' * `voters`: the pool, or `NULL`.
#' * `n`, `dropped`: the rows used, validation rows included, and those dropped
#'   for a missing label.
#' * `validation`: `NULL`, or a list. It has the number `n` of validation rows,
#'   their positions in the data (`rows`, for a share), the `patience` (0 if
#'   all rounds are kept), and the `log_loss` of every round that was run. For
#'   each round kept, it has the `scale`, a row of the matrix `shift`, and the
#'   `best` round up to then.
#' * `calibration`: `NULL`, or the `scale` and `shift` from cross-validation,
#'   which apply to the last round.
#' @source Zhu, Zou, Rosset and Hastie (2009), Multi-class AdaBoost, *Statistics
#'   and Its Interface* 2, 349-360.
#' @seealso [predict.pacbayes_adaboost()], [boost_errors()],
#'   [tidy.pacbayes_adaboost()] and `vignette("boost-your-data")`.
#' @examples
#' set.seed(1)
#' train <- sample(nrow(mushroom), 2000)
#' fit <- adaboost(class ~ cap_color + bruises + habitat, mushroom[train, ])
#' fit
#' round(predict(fit, mushroom[-train, ][1:3, ], type = "prob"), 2)
#' plot(fit)
#'
#' # The plain algorithm.
#' adaboost(Species ~ ., iris, rounds = 30, depth = 2, validation = NULL)
#'
#' adaboost(as.matrix(mtcars[c("wt", "hp")]), mtcars$am, depth = 1)
#' @export
adaboost <- function(formula, data, rounds = NULL, depth = NULL,
                     learning_rate = NULL, voters = NULL, weights = NULL, ...,
                     x, y, validation = "auto", patience = NULL,
                     threads = getOption("pacbayes.threads", 2)) {
  check_dots(...)
  settings <- check_boost_settings(rounds, depth, learning_rate)
  patience <- check_patience(patience, validation)
  threads <- check_threads(threads)
  if (!is.null(voters)) {
    voters <- upgrade(voters, "pool")
    settings$depth <- voters$depth
  }
  check_interface(!c(missing(formula), missing(data), missing(x), missing(y)))
  first <- if (missing(x)) formula else x
  second <- if (missing(y)) data else y
  is_xy <- !missing(x) || is_predictors(first, second)
  bridged <- bridge_boosting(first, second, is_xy, voters)
  quosure <- rlang::enquo(weights)
  columns <- weight_columns(quosure, if (!is_xy) second)
  weights <- case_weights(quosure, columns, bridged)
  settings$has_case_weights <- length(unique(weights)) > 1
  plan <- plan_boosting(
    settings, validation, patience, bridged$response, weights, !is.null(voters)
  )
  settings <- plan$settings
  if (is.null(voters)) {
    bridged <- drop_weightless_classes(bridged, weights)
    check_tree_data(bridged)
    check_growth(bridged, settings$max_rounds, settings$depth, Inf, "rounds")
  }
  weigh <- function(rows, labelled) {
    if (length(columns) > 0) {
      inputs <- list(inputs = names(columns))
      rows <- select_inputs(check_data(rows), inputs, "validation")
      case_weights(quosure, rows, labelled)
    }
  }
  sets <- divide_rows(bridged, weights, plan$validation, weigh)
  is_asked <- !is.null(validation) && !identical(validation, "auto")
  if (is_asked) warn_unvalidated_classes(sets)
  boosted <- run_boosting(sets, voters, plan, threads)
  settings$depth <- boosted$depth
  new_adaboost(boosted, voters, settings, training_record(bridged, sets$added))
}

check_boost_settings <- function(rounds, depth, learning_rate) {
  without_nulls(list(
    max_rounds = if (!is.null(rounds)) check_size(rounds, "rounds"),
    depth = if (!is.null(depth)) check_size(depth, "depth"),
    learning_rate = if (!is.null(learning_rate)) {
      check_number(learning_rate, 1e-12, 100)
    }
  ))
}

check_patience <- function(patience, validation) {
  if (is.null(patience)) {
    return(NULL)
  }
  if (is.null(validation)) {
    stop_pacbayes(c(
      "{.arg patience} needs {.arg validation} rows to watch.",
      i = "Use `validation = 0.2` to hold out a fifth of the rows."
    ))
  }
  check_number(patience, 1, Inf, whole = TRUE)
}

# Whether the first two arguments, given without names, are `x` and `y`.
is_predictors <- function(first, second) {
  !is.language(first) && (!is.null(dim(first)) || is.null(dim(second)))
}

bridge_boosting <- function(first, second, is_xy, voters) {
  if (is_xy && inherits(second, "formula")) {
    stop_pacbayes("{.arg formula} must come before {.arg data}.")
  }
  if (!is.null(voters)) {
    return(bridge_pool(voters, first, second, is_xy))
  }
  bridge <- if (is_xy) bridge_xy else bridge_formula
  bridge(first, second, "classification")
}

# The columns of `data` that the expression for the weights names, as a list.
weight_columns <- function(quosure, data) {
  columns <- if (is.data.frame(data)) as.list(data)
  columns[intersect(names(columns), variable_names(quosure))]
}

case_weights <- function(quosure, columns, bridged) {
  weights <- with_context(
    rlang::eval_tidy(quosure, columns), "`weights` could not be found."
  )
  labelled_weights(weights, bridged, "weights")
}

# The weights of the rows that have a label, summing to 1, or NULL.
labelled_weights <- function(weights, bridged, arg) {
  if (is.null(weights)) {
    return(NULL)
  }
  size <- length(bridged$response) + bridged$dropped
  if (length(weights) == size && is.atomic(weights) && bridged$dropped > 0) {
    weights <- weights[bridged$kept]
    size <- length(weights)
  }
  if (is.atomic(weights)) weights <- plain_column(weights)
  check_weights(weights, size, arg)
}

# SAMME's weights depend on the number of classes, so a class whose rows all
# have weight 0 must not count as one. Its rows stay, to be recognised later.
drop_weightless_classes <- function(bridged, weights) {
  y <- bridged$response[weights > 0]
  if (!is.null(weights) && any(tabulate(y, nlevels(y)) == 0)) {
    name <- bridged$blueprint$response_name
    bridged$blueprint$classes <- levels(
      suppressWarnings(check_classes(y, "factor", name))
    )
  }
  bridged
}

# The fit's `rounds`, `validation`, `calibration` and `depth`, from the `sets`
# of divide_rows() and the `plan` of plan_boosting().
run_boosting <- function(sets, voters, plan, threads) {
  classes <- levels(sets$boosted$y)
  settings <- plan$settings
  run <- function(depth, rows = sets$boosted) {
    c(depth = depth, with_core(cpp_boost(
      rows, sets$held_out, length(classes), voters$trees, depth,
      settings$max_rounds, settings$learning_rate,
      min(plan$patience, settings$max_rounds), threads,
      progress_reporter("Boosting")
    )))
  }
  boosted <- run(settings$depth)
  if (plan$is_depth_free) {
    judges <- sets$held_out %||% sets$boosted
    boosted <- lower_depth(boosted, run, judges, threads)
  }
  if (length(boosted$rounds$chosen) == 0) {
    stop_pacbayes(c(
      "No voter does better than chance in the first round, so there is
       nothing to boost.",
      i = if (is.null(voters)) {
        "Try a larger {.arg depth}, or predictors that say more of the class."
      } else {
        "Try another pool as {.arg voters}."
      }
    ))
  }
  if (plan$is_cross_validated) {
    boosted$calibration <- cross_calibrate(boosted, run, sets$boosted, threads)
  }
  if (!is.null(sets$held_out)) {
    colnames(boosted$validation$shift) <- classes
    boosted$validation <- c(sets$record, plan["patience"], boosted$validation)
  }
  boosted
}
