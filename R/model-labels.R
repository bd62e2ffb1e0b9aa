# new_predictor("model", ...) gets labels from anyone's model: through the
# user's `predictor`, or else by what is known of the model's class. `levels`
# are labels that the response has, and `rows` the training rows if known, or
# else rows like them.
model_predictor <- function(model, predictor, levels, rows, call) {
  if (is.null(predictor) && inherits(model, c("ranger", "randomForest"))) {
    forest <- import_forest(model, levels, call)
    return(forest_predictor(forest, forest_voters(forest, rows, "data", call)))
  }
  new_predictor(
    "model",
    model = model, predictor = predictor, packages = predict_packages(model),
    levels = model_levels(model) %||% levels
  )
}

# Other models get a field `factors`, a named list of their training factors
# without rows, and are not asked about a row with another label.
handles_new_labels <- c(
  "glm", "pacbayes_adaboost", "randomForest", "ranger", "rpart"
)

# The `rows` whose labels are all among the levels of `factors`, coded as those
# are, and which rows `are_known` so.
known_rows <- function(rows, factors) {
  are_known <- rep(TRUE, nrow(rows))
  for (name in intersect(names(factors), colnames(rows))) {
    if (is.matrix(rows)) rows <- as.data.frame(rows)
    codes <- match_labels(rows[[name]], levels(factors[[name]]))
    are_known <- are_known & (!is.na(codes) | is.na(rows[[name]]))
    rows[[name]] <- `attributes<-`(codes, attributes(factors[[name]]))
  }
  if (!all(are_known)) rows <- rows[are_known, , drop = FALSE]
  list(rows = rows, are_known = are_known)
}

# The packages with a predict() method for the model, which a new R process
# would not load by itself.
predict_packages <- function(model) {
  homes <- lapply(class(model), function(class) {
    method <- utils::getS3method("predict", class, optional = TRUE)
    home <- if (is.function(method)) topenv(environment(method))
    if (isNamespace(home)) environmentName(home)
  })
  unique(c(character(), unlist(homes), attr(class(model), "package")))
}

# The training levels of the response, if the model records them.
model_levels <- function(model) {
  if (inherits(model, "pacbayes_adaboost")) {
    return(model$blueprint$levels)
  }
  if (!inherits(model, "glm")) {
    return(attr(model, "ylevels"))
  }
  y <- tryCatch(glm_response(model), error = function(error) NULL)
  if (is.logical(y)) y <- factor(y, c(FALSE, TRUE))
  if (is.numeric(y) && NCOL(y) == 1 && all(y %in% c(0:1, NA))) {
    y <- factor(y, 0:1)
  }
  levels(y)
}

glm_response <- function(model) {
  if (!is.null(model[["model"]])) {
    return(model[["model"]][[1]])
  }
  y <- eval(model$terms[[2]], model$data, model_home(model))
  if (is.factor(y)) droplevels(y) else y
}

#' @export
run_predictor.pacbayes_run_model <- function(predictor, newdata, call) { # nolint
  own <- predictor[["predictor"]]
  is_sound <- is.character(predictor[["packages"]]) &&
    is.character(predictor[["levels"]]) && (is.null(own) || is.function(own))
  if (!is_sound) stop_damaged("predictor", call = call)
  factors <- as.list(predictor[["factors"]])
  if (!all(vapply(factors, is.factor, TRUE))) {
    stop_damaged("predictor", call = call)
  }
  known <- known_rows(check_data(newdata, TRUE, "newdata", call), factors)
  labels <- rep(NA_character_, length(known$are_known))
  if (any(known$are_known)) {
    labels[known$are_known] <- ask_model(predictor, known$rows, call)
  }
  label_factor(labels, predictor$levels)
}

ask_model <- function(predictor, rows, call) {
  own <- predictor[["predictor"]]
  labels <- with_context(
    {
      for (package in setdiff(predictor$packages, ".GlobalEnv")) {
        loadNamespace(package)
      }
      if (is.null(own)) {
        default_labels(predictor[["model"]], rows, call)
      } else {
        own(predictor[["model"]], rows)
      }
    },
    "The model could not predict. If it needs a `predictor`, give one.",
    call
  )
  check_predicted(labels, nrow(rows), call)
}

default_labels <- function(model, rows, call) {
  if (inherits(model, "glm")) {
    return(glm_labels(model, rows, call))
  }
  if (inherits(model, "rpart")) {
    rows <- blank_unseen(rows, attr(model, "xlevels"))
    return(predict(model, rows, type = "class"))
  }
  # An S4 model's generic lives in its own package.
  home <- if (isS4(model)) attr(class(model), "package")
  method <- if (!is.null(home) && isNamespaceLoaded(home)) {
    get0("predict", asNamespace(home), "function")
  }
  labels <- (method %||% predict)(model, rows)
  if (is.data.frame(labels) && ncol(labels) == 1) {
    return(labels[[1]])
  }
  if (is.list(labels)) labels[["class"]] %||% labels else labels
}

glm_labels <- function(model, rows, call) {
  classes <- model_levels(model)
  is_binomial <- model$family$family %in% c("binomial", "quasibinomial")
  if (!is_binomial || length(classes) != 2) {
    stop_pacbayes(
      c(
        "A {.cls glm} gives labels only with `family = binomial` and a response
         of two classes.",
        i = "Otherwise, give a {.arg predictor}."
      ),
      call = call
    )
  }
  rows <- blank_unseen(rows, model$xlevels)
  classes[1 + (predict(model, rows, type = "response") > 0.5)]
}

# One level that the model never saw would stop the whole batch.
blank_unseen <- function(rows, levels) {
  rows <- as.data.frame(rows)
  for (term in names(levels)) {
    name <- sub("^(as[.])?factor[(](.*)[)]$", "\\2", term)
    if (name == term && name %in% names(rows)) {
      x <- rows[[name]]
      rows[[name]] <- factor(
        label_text(x), levels[[term]], ordered = is.ordered(x)
      )
    } else if (name %in% names(rows)) {
      rows[[name]][!as.character(rows[[name]]) %in% levels[[term]]] <- NA
    }
  }
  rows
}

# The labels as strings.
check_predicted <- function(labels, rows, call) {
  is_labels <- is.atomic(labels) && column_kind(labels) != "unusable" &&
    length(labels) == rows &&
    (!is.double(labels) || all(labels == round(labels), na.rm = TRUE))
  if (!is_labels) {
    stop_pacbayes(
      c(
        "The model must predict one class label for each of the {rows} row{?s},
         not {describe(labels)}.",
        i = "Give a {.arg predictor}: a `function(model, newdata)` that returns
             labels, with `NA` where it has none."
      ),
      call = call
    )
  }
  label_text(if (is.factor(labels)) labels else as.vector(labels))
}
