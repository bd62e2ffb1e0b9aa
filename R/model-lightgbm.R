# lightgbm() records the levels of a factor. Otherwise the classes are known
# only as codes from 0.

#' @export
model_adapter.lgb.Booster <- function(object, ...) { # nolint
  # The head of the saved form spells each setting in one way, where `params`
  # may use any alias.
  lines <- strsplit(object$save_model_to_string(num_iteration = 1), "\n")[[1]]
  setting <- function(name) {
    line <- lines[startsWith(lines, paste0(name, "="))][1]
    strsplit(sub("^[^=]*=", "", line), " ")[[1]]
  }
  objective <- setting("objective")[1]
  is_classifier <- objective %in%
    c("binary", "cross_entropy", "multiclass", "multiclassova")
  count <- max(2, as.integer(setting("num_class")))
  classes <- if (is_classifier) {
    object$data_processor$factor_levels %||% label_text(seq_len(count) - 1)
  }
  inputs <- setting("feature_names")
  ask <- function(newdata, round = NULL) {
    predict(object, model_columns(newdata, inputs), num_iteration = round)
  }
  has_field <- function(name) {
    rows <- object$.__enclos_env__$private$train_set
    length(quietly(rows$get_field(name))) > 0
  }
  adapter_fields(
    # Its own rule gives a probability of exactly a half to the second class.
    class = if (length(classes) == 2 && setting("num_class") == "1") {
      function(newdata) factor(classes[1 + (ask(newdata) >= 0.5)], classes)
    },
    prob = chances_of(ask, classes),
    numeric = if (!is_classifier) ask, levels = classes, inputs = inputs,
    has_case_weights = has_field("weight"),
    obstacle = first_obstacle(
      objective = objective %in% c(NA, "custom"),
      offset = has_field("init_score")
    ),
    # It predicts with the best round on `valids` even if it did not stop there.
    fields = if (isTRUE(object$best_iter > 0)) {
      stopping_fields(lightgbm_logs(object), ask, classes)
    }
  )
}

# Its metrics get xgboost's names, such as "merror" for "multi_error".
lightgbm_logs <- function(object) {
  sets <- unname(Filter(is.list, object$record_evals))
  logs <- lapply(unlist(sets, recursive = FALSE), \(log) unlist(log$eval))
  names <- sub("^binary_", "", sub("^multi_", "m", names(logs)))
  stats::setNames(logs, sub("^l1$", "mae", names))
}

#' @export
own_copy.lgb.Booster <- function(x) { # nolint
  copy <- lightgbm::lgb.load(model_str = x$save_model_to_string(-1L))
  fields <- c("params", "best_iter", "record_evals", "data_processor")
  for (name in fields) copy[[name]] <- x[[name]]
  lightgbm::lgb.make_serializable(copy)
}

package_learners$lightgbm <- function(names, arguments) {
  if (names[1] != "params") {
    return(list(response = "factor", data = list))
  }
  list(response = "codes", data = function(x, y) {
    list(data = lightgbm::lgb.Dataset(x, label = y))
  })
}
