# What a monitor takes from a certificate.

# `watched` has the arguments of risk_monitor(), and the certificate as `model`.
# With a `level` and a `metric` or `settings` of its own, that is just a model.
watch_certificate <- function(watched, settings) {
  x <- upgrade(watched$model, "certificate", "object")
  inherited <- replace(as.list(x[["arguments"]]), "max_weight", NULL)
  watched$arguments <- utils::modifyList(inherited, watched$arguments)
  x$predictor <- certified_predictor(x)
  is_named <- rlang::is_string(watched$metric, x$limits$metric)
  is_own <- length(c(settings, if (!is_named) watched$metric)) > 0
  if (!is_own || is.null(watched$level)) {
    watched <- watch_limit(watched, x, watched_limit(x, watched$metric))
    if (watched$metric$input == "prob") x <- without_threshold_rule(x)
  }
  # A table that is read as it is needs no model, and may then be lazy.
  rules <- x$predictor[c("predictor", "threshold", "confidence")]
  is_table <- is_plain_table(x$predictor[["model"]]) && all(lengths(rules) == 0)
  if (!is_table) watched$arguments$estimate <- NULL
  replace(watched, "model", list(if (!is_table) x))
}

# The certificate `x` with its probabilities, for a metric that cuts them.
without_threshold_rule <- function(x) {
  if (inherits(x$predictor, "pacbayes_run_model")) {
    x$predictor[c("threshold", "confidence")] <- NULL
    x$predictor$type <- x$prediction <- "prob"
  }
  x
}

# `watched` with the metric, side and level of that `limit` of `x`.
watch_limit <- function(watched, x, limit) {
  metric <- Find(function(metric) metric$name == limit$metric, x[["metrics"]])
  is_unfit <- any(
    is.null(metric), is_difference(metric), limit$subgroup != "all",
    limit$type %in% c("coverage", "share")
  )
  if (is_unfit) {
    stop_pacbayes(c(
      "This limit cannot be a monitor's level. That takes one model's metric on
       all cases, certified with this version of pacbayes.",
      i = "Give the model, with a {.arg metric} and a {.arg level}."
    ))
  }
  sides <- c(watched$side, limit$side, metric_entry(metric)$side)
  side <- setdiff(sides, "both")[1]
  level <- limit_ends(limit)[[side]]
  if (metric$type == "error_quantile" && side == "upper") {
    tolerance <- round_digits(max(level, 1e-300), 3, TRUE)
    level <- signif(1 - metric$share, 15)
    metric[c("type", "name", "tolerance", "share")] <- list(
      "miss_rate", "miss_rate", tolerance, NULL
    )
  }
  if (is.null(watched$level)) {
    watched[c("level", "level_delta")] <- list(level, x$delta)
    check_certified_mean(x, limit, metric, watched$arguments$groups)
  }
  replace(watched, c("metric", "side"), list(metric, side))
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

# A monitor weighs all cases, or all `groups`, alike. The certificate `x` weighs
# a group by its share of rows in a rate's denominator.
check_certified_mean <- function(x, limit, metric, groups) {
  is_grouped <- limit$unit == "group"
  is_rate <- !is.null(metric_entry(metric)$empty)
  is_weighted <- !is.null(x[["arguments"]]$max_weight)
  if (is_grouped == is.null(groups) || is_grouped && is_rate || is_weighted) {
    stop_pacbayes(c(
      "The certificate's limit is not about the mean that would be watched.",
      i = "Both need the same {.arg groups}, or neither.",
      i = "After {.arg weights}, or for a rate among some of a group's rows,
           give a {.arg level} of your own. Batches must be plain samples."
    ))
  }
}
