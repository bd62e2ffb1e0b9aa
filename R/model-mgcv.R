#' @export
model_adapter.gam <- function(object, ...) { # nolint
  family <- object$family
  # These families take their classes as codes.
  codes <- if (identical(family$family, "multinom")) {
    seq(0, family$nlp)
  } else if (startsWith(family$family, "Ordered Categorical")) {
    seq_len(family$n.theta + 2)
  }
  classes <- if (is.null(codes)) {
    binomial_classes(object, object$model)
  } else {
    label_text(codes)
  }
  # `xlevels` lacks the factors inside smooths.
  levels <- lapply(Filter(is.factor, object$var.summary), levels)
  levels <- c(object$xlevels, levels)
  # bam() would round each column to a grid that depends on the batch.
  object$dinfo <- NULL
  way <- formula_ways(object, levels = levels[unique(names(levels))])
  has_chances <- length(classes) == max(2, length(codes))
  adapter_fields(
    prob = if (has_chances) chances_of(way(type = "response"), classes),
    numeric = if (is.null(codes)) way(type = "response"),
    levels = classes, is_ordered = is.ordered(object$model[[1]]),
    n = nrow(object$model),
    obstacle = first_obstacle(
      censored = family$family == "Cox PH",
      offset = "(offset)" %in% names(object$model)
    ),
    fields = formula_fields(object$terms, object$model)
  )
}
