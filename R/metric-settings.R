# The settings of a metric, and how they meet the labels of some rows.

# Each takes a value that is not NULL, and returns it as it is to be used.
setting_checks <- list(
  event = function(event) as.vector(check_label(event, "event", "class")),
  threshold = function(threshold) {
    unique(check_numbers(threshold, open = c(TRUE, TRUE), allow_na = FALSE))
  },
  costs = function(costs) check_costs(costs),
  tolerance = function(tolerance) check_positive(tolerance),
  share = function(share) {
    check_number(share, 0, 1, open = c(TRUE, TRUE))
  },
  cap = function(cap) check_positive(cap),
  range = function(range) check_range(range),
  breaks = function(breaks) check_breaks(breaks)
)

check_label <- function(x, arg, noun = "subgroup") {
  if (!is.atomic(x) || length(x) != 1 || is.na(x)) {
    stop_argument(arg, paste0("one ", noun, "'s label"), x)
  }
  x
}

# Why a metric needs each setting.
setting_reasons <- c(
  event = "It is the class whose probability is judged. A regression has none,
    and needs a `cap` on its errors instead.",
  threshold = "It is the risk from which a case is treated, such as 0.1.",
  costs = "It is a matrix of true classes by predicted ones, with their names.",
  tolerance = "How large an error counts as a miss?",
  cap = "No sample can bound a mean that one huge value could ruin. With a cap,
    no case counts as more than that.",
  range = "It holds the lowest and the highest loss that could occur."
)

# Costs are by class, so they take an event only for its threshold.
settings_taken <- function(type, given) {
  entry <- metric_types[[type]]()
  needed <- needed_setting(entry, given)
  if ("event" %in% entry$needs) {
    return(needed)
  }
  input <- entry$input %||% "class"
  has_event <- input != "numeric" && (type != "cost" || "threshold" %in% given)
  c(needed, entry$takes, "event"[has_event], "threshold"[input == "class"])
}

needed_setting <- function(entry, given) {
  utils::head(c(intersect(entry$needs, given), entry$needs), 1)
}

check_thresholds <- function(type, threshold) {
  if (type == "net_benefit" && length(threshold) > 0) {
    check_numbers(threshold, 0, 1, open = c(TRUE, TRUE))
  } else if (!is.null(threshold)) {
    check_number(threshold, open = c(TRUE, TRUE))
  }
}

# A missing `event` is reported later, when its labels can be listed.
check_setting_names <- function(type, given) {
  unused <- setdiff(given, settings_taken(type, given))
  if (length(unused) > 0) {
    stop_pacbayes(
      "`metric({type_code(type)})` has no use for {.arg {unused}} here."
    )
  }
  for (name in setdiff(needed_setting(metric_types[[type]](), given), given)) {
    stop_pacbayes(c(
      "{.arg {name}} is missing: use `metric({type_code(type)}, {name} = )`.",
      i = "{squish(setting_reasons[[name]])}"
    ))
  }
}

type_code <- function(type) if (type == "custom") "loss" else quote_labels(type)

check_costs <- function(costs) {
  if (inherits(costs, "conf_mat")) costs <- costs$table
  if (is.data.frame(costs)) costs <- as.matrix(costs)
  is_named <- vapply(dimnames(costs), are_class_names, TRUE)
  if (!is.matrix(costs) || !is.numeric(costs) || sum(is_named) != 2) {
    stop_argument(
      "costs", "a numeric matrix with names on its rows and columns", costs,
      "The rows are the true classes, and the columns the predicted ones."
    )
  }
  values <- check_numbers(costs, -1e300, 1e300, allow_na = FALSE, arg = "costs")
  if (all(values == values[1])) {
    stop_pacbayes("{.arg costs} must not all be equal.")
  }
  truth_in_rows(matrix(values, nrow(costs), dimnames = dimnames(costs)))
}

# The names of the dimensions may say that the columns are the true classes, as
# in the confusion matrices of yardstick, caret and mlr3.
truth_in_rows <- function(costs) {
  names <- rlang::names2(dimnames(costs))
  keys <- label_keys(names)
  is_answer <- grepl("pred|estim|guess|decision|decid|fitted|hat$", keys)
  is_truth <- grepl("tru[et]|actual|refer|^obs|^real|outcome|target", keys)
  role <- ifelse(is_answer, 1, -is_truth)
  if (role[1] == role[2] && role[1] != 0) {
    stop_pacbayes(
      "The dimensions of {.arg costs} are named {.val {names}}. Name one
       \"truth\" and the other \"predicted\"."
    )
  }
  if (role[1] > role[2]) t(costs) else costs
}

# The one of the `labels` that is the metric's event, or NULL if it has none and
# needs none for `count` classes.
find_event <- function(metric, labels, count = length(labels)) {
  event <- metric$event
  most <- metric_entry(metric)$classes_without_event
  # For more classes, yardstick's is another average than ours.
  if (identical(metric$alias, "bal_accuracy")) most <- 2
  if (is.null(event) && is.null(metric$threshold) && count <= most) {
    return(NULL)
  }
  found <- if (!is.null(event)) {
    twin <- respell(label_text(event), labels)
    stats::na.omit(labels[c(match_labels(event, labels), match(twin, labels))])
  }
  if (length(found) == 0) stop_event(event, labels)
  found[1]
}

# Of classes that are coded as numbers, the highest is the usual event.
stop_event <- function(event, labels) {
  codes <- suppressWarnings(as.double(label_codes(printable(labels))))
  usual <- labels[if (anyNA(codes)) 1 else which.max(codes)] # nolint
  stop_pacbayes(c(
    if (is.null(event)) {
      "{.arg event} is missing: which class is the one to find?"
    } else {
      "{.arg event} must be a class's label, not {describe(event)}."
    },
    i = "The labels are {.val {labels}}.",
    i = "Name one, as in `event = {quote_labels(usual)}`."
  ))
}

# What a certificate assumes of the settings.
setting_assumptions <- function(metric) {
  chosen <- c(
    tolerance = "tolerance was", threshold = "threshold was", cap = "cap was",
    costs = "costs were", loss = "loss function and its range were",
    breaks = "bins were"
  )
  is_given <- lengths(unclass(metric)[names(chosen)]) > 0
  sprintf("The %s fixed without looking at these rows.", chosen[is_given])
}
