#' @export
model_adapter.constparty <- function(object, ...) { # nolint
  frame <- model_field(object, "data")
  y <- model_field(object, "fitted")[["(response)"]]
  levels <- lapply(Filter(is.factor, frame[-1]), levels)
  way <- formula_ways(object, levels = levels)
  adapter_fields(
    class = if (is.factor(y)) way(type = "response"),
    prob = if (is.factor(y)) way(type = "prob"),
    numeric = if (!is.factor(y)) way(type = "response"),
    obstacle = if (inherits(y, "Surv")) "censored",
    levels = levels(y), is_ordered = is.ordered(y), n = NROW(y),
    model = without_rows(replace(object, c("update", "trafo"), list(NULL)), 1),
    fields = formula_fields(model_terms(object), frame)
  )
}

#' @export
model_adapter.cforest <- model_adapter.constparty # nolint

package_learners$partykit <- list(response = "factor")
