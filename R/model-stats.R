#' @export
model_adapter.lm <- function(object, ...) { # nolint
  way <- formula_ways(object)
  adapter_fields(
    numeric = way(),
    fields = c(linear_fields(object, object[["model"]]), score_fields(object))
  )
}

#' @export
model_adapter.glm <- function(object, ...) { # nolint
  frame <- object[["model"]] %||%
    quietly(stats::model.frame(object$terms, object$data))
  classes <- binomial_classes(object, frame)
  respond <- formula_ways(object)(type = "response")
  adapter_fields(
    prob = if (length(classes) == 2) chances_of(respond, classes),
    numeric = respond, levels = classes, is_ordered = is.ordered(frame[[1]]),
    hint = "A `glm()` gives labels only with `family = binomial` and a response
      of two classes. Otherwise, give a `predictor`.",
    fields = c(
      glm_rows(object), linear_fields(object, frame),
      score_fields(object, if (NCOL(frame[[1]]) == 1) classes)
    )
  )
}

# The classes of a binomial fit, from its model `frame`, or else NULL.
binomial_classes <- function(object, frame) {
  y <- frame[[1]]
  if (!object$family$family %in% c("binomial", "quasibinomial")) {
    return(NULL)
  }
  if (is.logical(y)) {
    return(c("FALSE", "TRUE"))
  }
  if (is.numeric(y)) {
    return(if (NCOL(y) == 2 || all(y %in% 0:1)) c("0", "1"))
  }
  levels(if (length(y) > 0) droplevels(y) else y)
}

# A glm() keeps the whole of its `data`, also the rows that `subset` left out.
glm_rows <- function(object) {
  data <- object[["data"]]
  if (!is.data.frame(data) || length(object$residuals) == 0) {
    return(list())
  }
  if (!is.null(object$call$subset) || nrow(data) != length(object$residuals)) {
    data <- data[rownames(data) %in% names(object$residuals), , drop = FALSE]
  }
  list(training_rows = data)
}

linear_fields <- function(object, frame) {
  is_plain <- class(object)[1] %in% c("lm", "glm", "aov")
  c(formula_fields(object$terms, frame), list(
    n = if (is.numeric(object$residuals)) NROW(object$residuals),
    model = if (is_plain) trim_linear(object, frame)
  ))
}

# The fit without its rows. The model `frame` still shows the classes.
trim_linear <- function(object, frame) {
  # An aov() predicts as an lm() does, but cannot print without its residuals.
  class(object) <- setdiff(class(object), "aov")
  object$model <- frame
  if (is.factor(frame[[1]]) && nrow(frame) > 0) {
    object$model[[1]] <- droplevels(frame[[1]])
  }
  object[c("data", "offset", "na.action")] <- NULL
  object$family <- object[["family"]][c("family", "link", "linkinv")]
  without_rows(object, 1)
}
