# The names and functions of the yardstick package, as metrics of ours.

# Its other names for our metrics. Those that it spells as we do need no entry.
yardstick_aliases <- c(
  sens = "sensitivity", spec = "specificity", ppv = "precision", f_meas = "f1",
  bal_accuracy = "balanced_accuracy", detection_prevalence = "selection_rate",
  brier_class = "brier", mn_log_loss = "log_loss", roc_auc = "auc",
  gain_capture = "gini"
)

# Its metrics that are not ours, under the nearest that is. As strings, "mape"
# and "miss_rate" are ours. Its miss_rate() is about classes.
yardstick_others <- list(
  balanced_accuracy = c("kap", "mcc", "j_index", "roc_dist"),
  sensitivity = "miss_rate", specificity = "fall_out",
  precision = c("pr_auc", "average_precision", "markedness"),
  auc = c("roc_aunp", "roc_aunu", "roc_auc_survival", "concordance_survival"),
  brier = c("brier_survival", "brier_survival_integrated", "ranked_prob_score"),
  cost = "classification_cost", bias = "msd", mape = c("mape", "smape", "mpe"),
  mae = c("mase", "huber_loss", "huber_loss_pseudo", "poisson_log_loss"),
  rmse = c(
    "mse", "rmse_relative", "rsq", "rsq_trad", "rpd", "rpiq", "ccc", "iic",
    "gini_coef"
  ),
  gap = c("demographic_parity", "equal_opportunity", "equalized_odds")
)

is_yardstick <- function(x) {
  is.function(x) && (inherits(x, c("metric", "metric_set", "metric_factory")) ||
    identical(environmentName(environment(x)), "yardstick"))
}

# The `metrics` with each `metric_set()` replaced by its members.
unpack_metric_sets <- function(metrics) {
  unlist(recursive = FALSE, lapply(metrics, function(x) {
    if (inherits(x, "metric_set")) unname(attr(x, "metrics")) else list(x)
  }))
}

# A function is known by what it is, since a changed one can have any name.
yardstick_name <- function(x, arg) {
  members <- unpack_metric_sets(list(x))
  if (length(members) != 1) {
    stop_pacbayes(c(
      "{.arg {arg}} must be one metric, not a set of {length(members)}.",
      i = "Give the set to `certify_metrics(metrics = )`."
    ))
  }
  x <- members[[1]]
  is_it <- function(name) identical(getExportedValue("yardstick", name), x)
  name <- if (isNamespaceLoaded("yardstick")) {
    Find(is_it, getNamespaceExports("yardstick"))
  }
  if (!is.null(name)) {
    return(sub("_vec$", "", name))
  }
  # new_groupwise_metric() and metric_tweak() keep their names here.
  kept <- function(name) get0(name, rlang::fn_env(x), "character")
  if (!is.null(attr(x, "by"))) refuse_yardstick(kept("name"))
  stop_pacbayes(c(
    "{.arg {kept('.name') %||% arg}} is not one of yardstick's own metrics, so
     it may be another quantity.",
    i = "Give the plain metric, with an {.arg event} in place of an
         {.arg event_level}. For a loss of your own, see `?metric`."
  ))
}

# Stops if `name` is among `yardstick_others`, and shows the nearest call.
refuse_yardstick <- function(name) {
  is_nearest <- vapply(yardstick_others, function(x) any(name %in% x), TRUE)
  for (type in names(which(is_nearest))) {
    stop_pacbayes(c(
      "yardstick's {.fn {name}} cannot be certified.",
      i = if (type == "gap") {
        "Gaps between subgroups can: `certify_metrics(metrics = , event = ,
         by = , reference = )`. Use \"selection_rate\" for demographic parity,
         \"sensitivity\" for equal opportunity, and that with \"specificity\"
         for equalised odds."
      } else {
        "The nearest is `{metric_call(type)}`."
      },
      i = switch(name,
        msd = "That is the same with the other sign.",
        mape = "That is the same as a share, so 0.5 is 50%."
      )
    ))
  }
}

metric_call <- function(type) {
  entry <- metric_types[[type]]()
  needs <- c(if (entry$classes_without_event <= 2) "event", rev(entry$needs))
  settings <- sprintf(", %s = ", utils::head(needs, 1))
  paste0("metric(", quote_labels(type), settings, ")")
}

document_aliases <- function() {
  aliases <- names(yardstick_aliases)
  toString(sprintf("`\"%s\"` (%s)", aliases, yardstick_aliases))
}
