#' AdaBoost as a parsnip engine
#'
#' Loading pacbayes adds the engine `"pacbayes"` to `parsnip::boost_tree()`, for
#' classification. It fits [adaboost()].
#'
#' | `boost_tree()` | `adaboost()` | default |
#' |---|---|---|
#' | `trees` | `rounds` | 100 |
#' | `tree_depth` | `depth` | 3 |
#' | `learn_rate` | `learning_rate` | 1 |
#'
#' `voters` and `threads` can be given to `parsnip::set_engine()`. Case weights
#' work, and factors and missing values need no preprocessing. Predictions are
#' of type `"class"`, `"prob"` or `"raw"`.
#'
#' @seealso [certify_tidymodels]
#' @examplesIf requireNamespace("parsnip", quietly = TRUE)
#' model <- parsnip::boost_tree("classification", "pacbayes", trees = 20)
#' fit <- parsnip::fit(model, Species ~ ., iris)
#' predict(fit, iris[c(1, 51, 101), ], type = "prob")
#' @name parsnip_engine
NULL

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
  arguments <- c(
    trees = "rounds", tree_depth = "depth", learn_rate = "learning_rate"
  )
  for (name in names(arguments)) {
    parsnip::set_model_arg(
      "boost_tree", "pacbayes", name, arguments[[name]],
      func = list(pkg = "dials", fun = name), has_submodel = FALSE
    )
  }
  register(parsnip::set_fit, value = list(
    interface = "formula", protect = c("formula", "data", "weights"),
    func = c(pkg = "pacbayes", fun = "adaboost"), defaults = list()
  ))
  register(parsnip::set_encoding, options = list(
    predictor_indicators = "none", compute_intercept = FALSE,
    remove_intercept = FALSE, allow_sparse_x = FALSE
  ))
  predictions <- list(
    class = engine_prediction(), raw = engine_prediction(),
    prob = engine_prediction(type = "prob", post = all_class_columns)
  )
  for (type in names(predictions)) {
    register(parsnip::set_pred, type = type, value = predictions[[type]])
  }
}

engine_prediction <- function(..., post = NULL) {
  list(
    pre = NULL, post = post, func = c(fun = "predict"),
    args = list(object = quote(object$fit), newdata = quote(new_data), ...)
  )
}

# parsnip wants a column for every level, also those that training never saw.
all_class_columns <- function(result, object) {
  columns <- matrix(0, nrow(result), length(object$lvl))
  colnames(columns) <- object$lvl
  shared <- intersect(colnames(result), object$lvl)
  columns[, shared] <- result[, shared]
  as.data.frame(columns)
}
