# xgboost() records its classes. xgb.train() knows them only as codes from 0.

#' @export
model_adapter.xgb.Booster <- function(object, ...) { # nolint
  learner <- xgboost::xgb.config(object)$learner
  objective <- learner$objective$name
  count <- max(2, as.integer(learner$learner_model_param$num_class))
  labels <- attr(object, "metadata")$y_levels
  is_classifier <- grepl("^(binary|multi):", objective)
  classes <- labels %||% if (is_classifier) label_text(seq_len(count) - 1)
  inputs <- xgboost::getinfo(object, "feature_name")
  ask <- function(newdata, ...) {
    # Only xgboost() matches columns by name, and it takes no xgb.DMatrix.
    if (inherits(newdata, "xgb.DMatrix")) {
      class(object) <- "xgb.Booster"
    } else if (!inherits(object, "xgboost")) {
      newdata <- model_columns(newdata, inputs, takes_frame = TRUE)
    }
    predict(object, newdata, ...)
  }
  ask_then <- function(rows, round) {
    if (inherits(object, "xgboost") && !inherits(rows, "xgb.DMatrix")) {
      return(ask(rows, iteration_range = c(1, round)))
    }
    ask(rows, iterationrange = c(1, round))
  }
  gives_codes <- objective %in% c("binary:hinge", "multi:softmax")
  link <- if (objective == "binary:logitraw") stats::plogis else identity
  adapter_fields(
    class = if (gives_codes) {
      function(newdata) factor(classes[ask(newdata) + 1], classes)
    },
    prob = if (is_classifier && !gives_codes) {
      chances_of(function(newdata) link(ask(newdata)), classes)
    },
    numeric = if (!is_classifier) ask, levels = classes, inputs = inputs,
    obstacle = xgboost_obstacle(object, learner),
    fields = if (!is.null(xgboost::xgb.attr(object, "best_iteration"))) {
      stopping_fields(xgboost_logs(object), ask_then, classes)
    }
  )
}

# Only the last set of rows stops a fit. Its columns are named <set>_<metric>.
xgboost_logs <- function(object) {
  logs <- as.list(attr(object, "evaluation_log"))
  sets <- sub("_[^_]*$", "", names(logs))
  names(logs) <- sub(".*_", "", names(logs))
  logs[sets == sets[length(sets)]]
}

# A fit keeps no objective that is a function. Its call may show one, and so
# does an intercept that was never estimated.
xgboost_obstacle <- function(object, learner) {
  params <- attr(object, "params")
  base <- gsub("[][]", "", learner$learner_model_param$base_score)
  is_custom <- !is.null(params) && is.null(params$objective) && (
    is_called_with(object, "objective") ||
      is.null(params$base_score) && identical(base, "5E-1")
  )
  first_obstacle(
    censored = startsWith(learner$objective$name, "survival:"),
    offset = is_called_with(object, "base_margin"), objective = is_custom
  )
}

package_learners$xgboost <- function(names, arguments) {
  if (names[1] != "params") {
    return(list(response = "factor"))
  }
  list(response = "codes", data = function(x, y) {
    list(data = xgboost::xgb.DMatrix(x, label = y, nthread = 1))
  })
}

#' @export
check_rows.xgb.DMatrix <- function(rows, arg) rows # nolint

#' @export
slice_rows.xgb.DMatrix <- function(rows, i) { # nolint
  xgboost::xgb.slice.DMatrix(rows, as.integer(i))
}

#' @export
row_values.xgb.DMatrix <- function(rows) { # nolint
  values <- methods::as(xgboost::xgb.get.DMatrix.data(rows), "CsparseMatrix")
  colnames(values) <- colnames(rows)
  structure(values, single = TRUE)
}

#' @export
own_copy.xgb.Booster <- function(x) { # nolint
  `attributes<-`(xgboost::xgb.copy.Booster(x), attributes(x))
}
