#' AdaBoost as a parsnip engine
#'
#' Loading pacbayes adds the engine `"pacbayes"` to `parsnip::boost_tree()`, for
#' classification. It fits [adaboost()].
#'
#' | `boost_tree()` | `adaboost()` |
#' |---|---|
#' | `trees` | `rounds` |
#' | `tree_depth` | `depth` |
#' | `learn_rate` | `learning_rate` |
#' | `stop_iter` | `patience` |
#'
#' The defaults are those of [adaboost()], so a number of `trees` is kept whole
#' unless `stop_iter` or `validation` is given.
#' `min_n`, `mtry`, `sample_size` and `loss_reduction` have no counterpart, and
#' setting one is an error.
#'
#' `validation`, `voters` and `threads` can be given to `parsnip::set_engine()`.
#' In a workflow give `validation` as a share, since rows of your own would miss
#' the preprocessing.
#'
#' Case weights work, and factors and missing values need no preprocessing.
#' Predictions are of type `"class"`, `"prob"` or `"raw"`.
#'
#' @section Tuning:
#' `parsnip::multi_predict()` takes `trees`, whole numbers up to that of the
#' fit, and a `type` of `"class"` or `"prob"`. It gives what fits with so many
#' trees would, so tune fits just the largest. The default range of `learn_rate`
#' is 0.01 to 1.
#'
#' @param formula,data,... Passed to [adaboost()] by `adaboost_engine()`, which
#'   parsnip calls and you need not.
#' @param validation As in [adaboost()].
#' @return `adaboost_engine()` returns the fit of [adaboost()].
#' @seealso [certify()]
#' @examplesIf requireNamespace("parsnip", quietly = TRUE)
#' model <- parsnip::boost_tree("classification", "pacbayes", trees = 20)
#' fit <- parsnip::fit(model, Species ~ ., iris)
#' predict(fit, iris[c(1, 51, 101), ], type = "prob")
#' parsnip::multi_predict(fit, iris[71, ], trees = c(1, 20))$.pred
#' @name parsnip_engine
#' @export
adaboost_engine <- function(formula, data, ..., validation = "auto") {
  given <- intersect(...names(), unsupported_arguments)
  if (length(given) > 0) {
    stop_pacbayes(c(
      "The engine \"pacbayes\" does not support {.arg {given}}.",
      i = "It takes {.arg {names(engine_arguments)}}."
    ))
  }
  # In a workflow and in fit_xy(), parsnip gives the labels a name of its own.
  if (is.data.frame(validation) && identical(formula[[2]], quote(..y))) {
    stop_pacbayes(c(
      "The engine cannot tell which column of {.arg validation} to predict.",
      i = "Give it as a share such as 0.2, or as `list(x = , y = )` with rows
           that are preprocessed as the training rows are."
    ))
  }
  adaboost(formula, data, ..., validation = validation)
}

engine_arguments <- c(
  trees = "rounds", tree_depth = "depth", learn_rate = "learning_rate",
  stop_iter = "patience"
)

# These are registered too, or parsnip would drop them without a word.
unsupported_arguments <- c("min_n", "mtry", "sample_size", "loss_reduction")

# parsnip may be loaded before this package, after it, or never.
.onLoad <- function(libname, pkgname) {
  if (isNamespaceLoaded("parsnip")) register_engine()
  setHook(packageEvent("parsnip", "onLoad"), function(...) register_engine())
}

register_engine <- function() {
  if ("pacbayes" %in% parsnip::get_from_env("boost_tree")$engine) {
    return(invisible())
  }
  register <- function(setter, ...) {
    setter(model = "boost_tree", mode = "classification", eng = "pacbayes", ...)
  }
  register(parsnip::set_model_engine)
  register(parsnip::set_dependency, pkg = "pacbayes")
  arguments <- c(engine_arguments, rlang::set_names(unsupported_arguments))
  for (name in names(arguments)) {
    dial <- list(pkg = "dials", fun = name)
    # In powers of ten. dials' own range is mostly too slow to learn anything.
    if (name == "learn_rate") dial$range <- c(-2, 0)
    parsnip::set_model_arg(
      "boost_tree", "pacbayes", name, arguments[[name]],
      func = dial, has_submodel = name == "trees"
    )
  }
  register(parsnip::set_fit, value = list(
    interface = "formula", protect = c("formula", "data", "weights"),
    func = c(pkg = "pacbayes", fun = "adaboost_engine"), defaults = list()
  ))
  register(parsnip::set_encoding, options = list(
    predictor_indicators = "none", compute_intercept = FALSE,
    remove_intercept = FALSE, allow_sparse_x = FALSE
  ))
  inputs <- list(object = quote(object$fit), newdata = quote(new_data))
  for (type in c("class", "raw", "prob")) {
    register(parsnip::set_pred, type = type, value = list(
      pre = NULL, post = if (type == "prob") all_class_columns,
      func = c(fun = "predict"),
      args = c(inputs, type = if (type == "prob") "prob")
    ))
  }
}

# parsnip wants a column for every level, also those that training never saw.
all_class_columns <- function(result, object) {
  columns <- matrix(0, nrow(result), length(object$lvl))
  colnames(columns) <- object$lvl
  shared <- intersect(colnames(result), object$lvl)
  columns[, shared] <- result[, shared]
  as.data.frame(columns)
}

#' @rawNamespace S3method(parsnip::multi_predict, "_pacbayes_adaboost")
multi_predict._pacbayes_adaboost <- function(object, new_data, type = NULL, # nolint
                                             trees = NULL, ...) {
  check_dots(...)
  check_given(new_data)
  type <- check_choice(type %||% "class", c("class", "prob"), arg = "type")
  most <- upgrade(object$fit, "adaboost")$max_rounds
  trees <- check_numbers(
    trees %||% most, 1, most,
    whole = TRUE, allow_na = FALSE, arg = "trees",
    hint = "For more trees, fit the model again."
  )
  if (length(trees) == 0) stop_argument("trees", "at least one number", trees)
  tables <- lapply(sort(unique(as.integer(trees))), function(rounds) {
    object$spec$method$pred[[type]]$args$rounds <- rounds
    tibble::tibble(trees = rounds, predict(object, new_data, type = type))
  })
  size <- nrow(tables[[1]])
  rows <- unname(split(seq_len(size * length(tables)), seq_len(size)))
  tibble::tibble(.pred = vctrs::vec_chop(vctrs::vec_rbind(!!!tables), rows))
}
