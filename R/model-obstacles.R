# Models whose own predictions are not of the outcome. An adapter's `obstacle`
# says so, and what would work. Only the user's `predictor` gets past it.

obstacles <- list(
  censored = c(
    "This is a survival model, and censored outcomes are not covered.",
    i = "For an outcome that is known in every row, such as the status after a
         year, give it as `truth`, and a `predictor` of it."
  ),
  offset = c(
    "The model was fitted with an offset, which its `predict()` leaves out.",
    i = "Give a `predictor` that adds the offset to its prediction on the link
         scale, and applies the inverse link."
  ),
  link = c(
    "The model's `predict()` answers on the scale of its link.",
    i = "Give a `predictor`, such as
         `function(model, newdata) predict(model, newdata, type = \"response\")`
         for numbers or probabilities."
  ),
  unskipped = c(
    "The recipe transforms the outcome of new rows too, so the workflow cannot
     predict.",
    i = "Give the outcome a step of its own with `skip = TRUE`, and fit again."
  ),
  objective = c(
    "The model has an objective of its own, so its `predict()` gives raw
     scores.",
    i = "Give a `predictor` that turns them into the outcome's labels,
         probabilities or numbers."
  )
)

# The name of the first of these flags that is true, or NULL.
first_obstacle <- function(...) {
  applies <- list(...)
  Find(function(name) applies[[name]], names(applies))
}

check_obstacle <- function(adapter) {
  if (!is.null(adapter$obstacle)) stop_pacbayes(obstacles[[adapter$obstacle]])
}

# Whether a model of any package shows that its outcome is a Surv().
is_survival <- function(object, response) {
  rlang::is_call(response, "Surv") || inherits(object, c("coxph", "survreg")) ||
    !is.data.frame(object) && inherits(model_field(object, "y"), "Surv")
}

# Whether the predict() of a model without an adapter answers on another scale
# than the response's.
predicts_link <- function(object) {
  methods <- lapply(class(object), find_method, generic = "predict")
  type <- quietly(eval(formals(Find(is.function, methods))$type, baseenv()))
  identical(type[1], "link") && isTRUE(quietly(
    (model_field(object, "family") %||% stats::family(object))$link
  ) != "identity")
}
