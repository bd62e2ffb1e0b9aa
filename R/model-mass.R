#' @export
model_adapter.lda <- function(object, ...) { # nolint
  inputs <- colnames(object$means)
  way <- formula_ways(object, inputs)
  adapter_fields(
    class = way(then = \(x) x$class), prob = way(then = \(x) x$posterior),
    levels = object$lev, n = object$N,
    outcomes = rep(names(object$counts), object$counts),
    fields = formula_fields(model_terms(object), columns = inputs)
  )
}

#' @export
model_adapter.qda <- model_adapter.lda # nolint

#' @export
model_adapter.polr <- function(object, ...) { # nolint
  way <- formula_ways(object)
  adapter_fields(
    class = way("class"), prob = chances_of(way("probs"), object$lev),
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
