# What a monitor takes from a certificate.

# `watched` has the arguments of risk_monitor(), and the certificate as `model`.
# With a `level` and a `metric` or `settings` of its own, that is just a model.
watch_certificate <- function(watched, settings) {
  x <- upgrade(watched$model, "certificate", "object")
  inherited <- x[["arguments"]]
  inherited[names(watched$arguments)] <- watched$arguments
  watched$arguments <- inherited
  predictor <- certified_predictor(x)
  is_table <- is_plain_table(predictor[["model"]]) &&
    is.null(predictor[["predictor"]])
  is_own <- !is.null(watched$level) && length(c(watched$metric, settings)) > 0
  if (is_own && !isTRUE(watched$metric %in% x$limits$metric[length(settings) == 0])) {
    return(replace(watched, "model", list(if (!is_table) x)))
  }
  limit <- watched_limit(x, watched$metric)
  metric <- Find(function(metric) metric$name == limit$metric, x[["metrics"]])
  if (is.null(metric) || is_difference(metric) || limit$subgroup != "all" ||
    metric$type == "coverage") {
    stop_pacbayes(c(
      "This limit cannot be a monitor's level. That takes one model's metric on
       all cases, certified with this version of pacbayes.",
      i = "Give the model, with a {.arg metric} and a {.arg level}."
    ))
  }
  watched$side <- watched$side %||%
    if (limit$side == "both") metric_entry(metric)$side else limit$side
  level <- limit_ends(limit)[[watched$side]]
  if (metric$type == "error_quantile" && watched$side == "upper") {
    tolerance <- max(level, 1e-300)
    level <- signif(1 - metric$share, 15)
    metric <- c(new_metric("miss_rate", list(tolerance = tolerance)), input = "numeric")
  }
  if (is.null(watched$level)) {
    watched[c("level", "level_delta")] <- list(level, x$delta)
    check_certified_groups(limit, metric, watched$arguments)
  }
  # The metric applies any threshold itself.
  if (metric$input == "prob" && inherits(predictor, "pacbayes_run_model")) {
    x$predictor[c("threshold", "confidence")] <- NULL
    x$predictor$type <- x$prediction <- "prob"
  }
  replace(watched, c("model", "metric"), list(if (!is_table) x, metric))
}

# The row of the limit of that `name`. By default it is the only one, or the one
# that was asked for.
watched_limit <- function(x, name) {
  table <- x$limits
  is_watched <- if (is.null(name)) {
    !table$is_main | all(table$is_main)
  } else {
    table$metric %in% Filter(rlang::is_string, list(name))
  }
  if (length(unique(table$metric[is_watched])) != 1) {
    stop_pacbayes(c(
      "{.arg metric} must name one of the certificate's limits:
       {.val {unique(table$metric)}}.",
      i = "For another metric, give a {.arg level} too."
    ))
  }
  table[which(is_watched)[1], ]
}

# A certificate weighs a group by its share of rows in a rate's denominator,
# where a monitor weighs all groups alike.
check_certified_groups <- function(limit, metric, arguments) {
  is_rate <- !is.null(metric_entry(metric)$empty)
  if ((limit$unit == "group") != !is.null(arguments$groups) ||
    limit$unit == "group" && is_rate) {
    stop_pacbayes(c(
      "The certificate's limit is not about the mean that would be watched.",
      i = "Both need the same {.arg groups}, or neither. For a rate among some of
           a group's rows, give a {.arg level} of your own."
    ))
  }
}
