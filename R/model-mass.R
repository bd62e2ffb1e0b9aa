#' @export
model_adapter.lda <- function(object, ...) { # nolint
  terms <- model_terms(object)
  inputs <- colnames(object$means)
  ask <- function(newdata) {
    predict(object, model_rows(newdata, terms, object$xlevels, inputs))
  }
  adapter_fields(
    class = function(newdata) ask(newdata)$class,
    prob = function(newdata) ask(newdata)$posterior, levels = object$lev,
    outcomes = rep(names(object$counts), object$counts),
    n = object$N, fields = c(formula_fields(terms), list(inputs = inputs))
  )
}

#' @export
model_adapter.qda <- model_adapter.lda # nolint

#' @export
model_adapter.polr <- function(object, ...) { # nolint
  ask <- function(newdata, type) {
    predict(object, model_rows(newdata, object$terms, object$xlevels), type)
  }
  adapter_fields(
    class = function(newdata) ask(newdata, "class"),
    prob = chances_of(function(newdata) ask(newdata, "probs"), object$lev),
    levels = object$lev, n = nrow(object$fitted.values),
    fields = formula_fields(object$terms, object[["model"]])
  )
}

# Its `terms` are those of the working response.
#' @export
model_adapter.glmmPQL <- function(object, ...) { # nolint
  fields <- NextMethod()
  fields[c("response", "inputs")] <- list(stats::formula(object)[[2]], NULL)
  fields
}

package_learners$MASS <- list(response = "factor")
