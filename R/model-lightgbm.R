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
  objectives <- c("binary", "cross_entropy", "multiclass", "multiclassova")
  is_classifier <- setting("objective")[1] %in% objectives
  count <- max(2, as.integer(setting("num_class")))
  classes <- if (is_classifier) {
    object$data_processor$factor_levels %||% label_text(seq_len(count) - 1)
  }
  inputs <- setting("feature_names")
  ask <- function(newdata) predict(object, model_columns(newdata, inputs))
  adapter_fields(
    # Its own rule gives a probability of exactly a half to the second class.
    class = if (length(classes) == 2 && setting("num_class") == "1") {
      function(newdata) factor(classes[1 + (ask(newdata) >= 0.5)], classes)
    },
    prob = chances_of(ask, classes),
    numeric = if (!is_classifier) ask, levels = classes, inputs = inputs
  )
}

package_learners$lightgbm <- function(names, arguments) {
  if (names[1] != "params") {
    return(list(response = "factor", data = list))
  }
  list(response = "codes", data = function(x, y) {
    list(data = lightgbm::lgb.Dataset(x, label = y))
  })
}
