#' @export
model_adapter.lm <- function(object, ...) { # nolint
  adapter_fields(
    numeric = function(newdata) {
      predict(object, model_rows(newdata, object$terms, object$xlevels))
    },
    fields = c(linear_fields(object, object[["model"]]), score_fields(object))
  )
}

#' @export
model_adapter.glm <- function(object, ...) { # nolint
  frame <- object[["model"]] %||%
    quietly(stats::model.frame(object$terms, object$data))
  classes <- binomial_classes(object, frame)
  respond <- function(newdata) {
    rows <- model_rows(newdata, object$terms, object$xlevels)
    predict(object, rows, type = "response")
  }
  adapter_fields(
    prob = if (length(classes) == 2) {
      function(newdata) class_matrix(respond(newdata), classes, nrow(newdata))
    },
    numeric = respond, levels = classes, is_ordered = is.ordered(frame[[1]]),
    hint = "A `glm()` gives labels only with `family = binomial` and a response
      of two classes. Otherwise, give a `predictor`.",
    fields = c(
      glm_rows(object), linear_fields(object, frame),
      score_fields(object, classes)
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
    return(if (NCOL(y) == 1 && all(y %in% 0:1)) c("0", "1"))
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
  c(formula_fields(object$terms, frame), list(
    n = if (length(object$residuals) > 0) NROW(object$residuals),
    model = if (class(object)[1] %in% c("lm", "glm")) trim_linear(object, frame)
  ))
}

# The fit without its rows. It keeps what print() reads, and predict() for new
# rows.
trim_linear <- function(object, frame) {
  kept <- c(
    "coefficients", "rank", "terms", "xlevels", "contrasts", "qr", "deviance",
    "null.deviance", "aic", "df.null", "df.residual"
  )
  trimmed <- unclass(object)[intersect(kept, names(object))]
  if (!is.null(object[["qr"]])) {
    trimmed$qr$qr <- unname(utils::head(object$qr$qr, ncol(object$qr$qr)))
  }
  trimmed$call <- call(class(object)[1])
  trimmed$call$offset <- object$call$offset
  trimmed$family <- object[["family"]][c("family", "link", "linkinv")]
  y <- frame[[1]]
  if (is.factor(y) && length(y) > 0) y <- droplevels(y)
  if (is.factor(y) || is.logical(y) || all(y %in% 0:1)) {
    trimmed$model <- new_data_frame(list(y = utils::head(y, 0)), 0L)
  }
  structure(trimmed, class = class(object))
}
