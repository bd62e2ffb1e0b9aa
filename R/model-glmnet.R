#' @export
model_adapter.glmnet <- function(object, ..., s = NULL, classes = NULL) { # nolint
  path <- object[["glmnet.fit"]] %||% object
  if (!is.null(s) && !rlang::is_string(s)) check_number(s, 0)
  beta <- if (is.list(path$beta)) path$beta[[1]] else path$beta
  is_binomial <- is.list(path[["family"]]) &&
    path$family$family == "binomial"
  lacks_classes <- is_binomial && is.null(classes)
  classes <- path[["classnames"]] %||% if (is_binomial) two_classes(classes)
  ask <- function(newdata, type = "response") {
    if (is.null(s) && inherits(object, "glmnet") && length(path$lambda) > 1) {
      stop_pacbayes(c(
        "This glmnet fit is a path of {length(path$lambda)} models.",
        i = "Pick one with `certify(fit, s = )`, fit with one `lambda`, or use
             `cv.glmnet()`."
      ))
    }
    x <- model_columns(newdata, rownames(beta))
    if (is.null(s)) {
      predict(object, x, type = type)
    } else {
      predict(object, x, s = s, type = type)
    }
  }
  adapter_fields(
    prob = chances_of(ask, classes), numeric = if (is.null(classes)) ask,
    levels = classes, inputs = rownames(beta), n = path$nobs,
    settings = c("s", if (is_binomial) "classes"),
    is_rowwise = !has_user_predict(object), lacks_classes = lacks_classes,
    obstacle = first_obstacle(
      censored = inherits(path, "coxnet"), offset = path$offset
    )
  )
}

two_classes <- function(classes) {
  labels <- if (is.atomic(classes %||% 0)) label_text(classes %||% 0:1)
  if (length(labels) != 2 || !are_class_names(labels)) {
    stop_argument("classes", "two different labels", classes)
  }
  labels
}

#' @export
model_adapter.cv.glmnet <- model_adapter.glmnet # nolint

# With a family object, glmnet does not record the labels of its classes.
package_learners$glmnet <- function(names, arguments) {
  list(response = if (is.character(arguments$family)) "factor" else "codes")
}
