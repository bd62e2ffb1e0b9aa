#' @export
model_adapter.gbm <- function(object, ..., n.trees = NULL) { # nolint
  if (!is.null(n.trees)) check_count(n.trees, 1, object$n.trees)
  loss <- object$distribution$name
  classes <- if (loss == "multinomial") {
    object$classes
  } else if (loss %in% c("bernoulli", "adaboost", "huberized")) {
    c("0", "1")
  }
  has_offset <- !is.null(attr(object[["Terms"]], "offset")) ||
    any(object[["data"]]$offset != 0, na.rm = TRUE)
  ask <- function(newdata, type = "response") {
    frame <- gbm_frame(object, newdata)
    object$Terms <- NULL
    # Without `n.trees`, gbm says each time how many it chose.
    suppressMessages(predict(object, frame, n.trees, type))
  }
  adapter_fields(
    class = if (loss == "huberized") {
      function(newdata) factor(as.integer(ask(newdata, "link") > 0), classes)
    },
    prob = if (loss != "huberized") chances_of(ask, classes),
    numeric = if (is.null(classes)) ask,
    levels = classes, n = object$nTrain, settings = "n.trees",
    obstacle = first_obstacle(censored = loss == "coxph", offset = has_offset),
    caveats = if (is.null(n.trees) && isTRUE(object$train.fraction < 1)) {
      stopping_caveat
    },
    seen = new_seen(list(gbm_rows(object))),
    model = replace(without_rows(object, 2), "data", list(NULL)),
    fields = formula_fields(object[["Terms"]], columns = object$var.names)
  )
}

# The predictors as gbm's predict() makes them. That looks up a formula's
# constants among the global variables, and would miss a certificate's copies.
gbm_frame <- function(object, rows) {
  names <- object$var.names
  if (is.null(object[["Terms"]])) {
    return(row_frame(model_columns(rows, names, takes_frame = TRUE)))
  }
  formula <- stats::reformulate(names, env = environment(object$Terms))
  stats::model.frame(formula, row_frame(rows), na.action = NULL)
}

# With `keep.data`, gbm holds its predictors as numbers, with each factor coded
# from 0.
gbm_rows <- function(object) {
  x <- object[["data"]]$x
  names <- object$var.names
  process <- function(rows) {
    codes <- Map(function(x, levels) {
      if (is.character(levels)) match_labels(x, levels) - 1 else as.double(x)
    }, gbm_frame(object, rows), object$var.levels)
    new_data_frame(stats::setNames(codes, names))
  }
  x <- matrix(as.double(x), ncol = length(names), dimnames = list(NULL, names))
  processed_trace(x, NULL, process)
}

package_learners$gbm <- list(response = "codes")
