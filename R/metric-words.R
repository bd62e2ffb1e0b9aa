# The words for a metric and its limit. An entry's `claim` follows "With 95%
# confidence, ". It may use {subject}, {bound} and the names of its settings.

fill_words <- function(template, metric, ...) {
  say(template, list(
    event = quote_typed(label_text(metric$event %||% "")),
    threshold = format_setting(metric$threshold),
    noun = metric$noun %||% "probability",
    rule = metric$rule %||% at_least_rule(format_setting(metric$threshold)),
    cap = format_setting(metric$cap), units = metric$units %||% "",
    tolerance = format_setting(metric$tolerance),
    share = paste0(format_setting(100 * metric$share), "%"), ...
  ))
}

at_least_rule <- function(threshold) paste("of", threshold, "or more")

metric_scale <- function(metric) {
  scale <- metric_entry(metric)$scale
  if (isTRUE(metric$is_compared) && scale == "percent") "points" else scale
}

# The metric's type, and in brackets the settings that tell it from its like.
metric_label <- function(metric) {
  parts <- c(
    event = "{event}", threshold = "threshold {threshold}", cap = "cap {cap}",
    tolerance = "tolerance {tolerance}", share = "{share} of cases",
    units = "in {units}"
  )
  parts <- parts[lengths(unclass(metric)[names(parts)]) > 0]
  settings <- if (length(parts) > 0) paste0(" (", toString(parts), ")")
  fill_words(paste0(metric$type, settings), metric)
}

# What the `bound` says of `subject`.
metric_claim <- function(metric, bound, subject) {
  entry <- metric_entry(metric)
  side <- entry$side
  template <- entry$claim
  if (isTRUE(metric$is_compared)) {
    is_better <- is_gain(metric, bound)
    side <- if (is_better) "lower" else "upper"
    template <- paste(
      "the", entry$compared, "of {subject} is",
      if (is_better) "at least {bound} better" else "at most {bound} worse",
      "than the baseline's"
    )
    bound <- abs(bound)
  }
  text <- format_limit(bound, side, metric_scale(metric))
  fill_words(
    toString(c(template, provisos(metric, template))), metric,
    subject = subject, bound = sub("points", "percentage points", text)
  )
}

# Whether a `difference` from the baseline is in the model's favour.
is_gain <- function(metric, difference) {
  if (metric_entry(metric)$side == "upper") difference < 0 else difference > 0
}

# What the rows of the `sample` showed, as a sentence or two.
metric_observation <- function(metric, estimate, bound, sample) {
  scale <- metric_scale(metric)
  sample <- paste0(sample, ".")
  if (is.na(estimate)) {
    return(paste("Based on", sample))
  }
  if (!isTRUE(metric$is_compared)) {
    link <- if (scale == "percent" && !grepl("group", sample)) "of" else "on"
    return(paste("Observed:", format_estimate(estimate, scale), link, sample))
  }
  paste0(
    "Its ", metric_entry(metric)$noun, " is ",
    format_estimate(abs(estimate), scale),
    if (estimate < 0) " lower" else " higher", " on these ", sample,
    if (!is_gain(metric, bound)) " It is not shown to be better."
  )
}

group_clause <- function(found, claim) {
  if (found$unit != "group") {
    return(NULL)
  }
  if (isTRUE(found$is_restricted)) {
    ", each a random such row of a new group that has any"
  } else if (endsWith(claim, "cases")) {
    ", each a random row of a new group"
  } else {
    ", where a case is a random row of a new group"
  }
}

gap_notes <- function(entry, found) {
  c(
    if (isTRUE(found$unanswered > 0)) {
      count <- count_of(found$unanswered, "NA prediction")
      paste0("It counts ", count, " ", entry$unanswered, ".")
    },
    sprintf(
      "No row is %s, so its recall counts as 0.",
      quote_typed(as.character(found$absent))
    )
  )
}

# The clauses that name the settings which the `template` does not.
provisos <- function(metric, template) {
  is_unnamed <- !is.null(metric$event) && metric$type != "cost" &&
    !grepl("{event}", template, fixed = TRUE)
  c(
    if (is_unnamed) "for {event} against the rest",
    if (!is.null(metric$threshold)) {
      who <- if (isTRUE(metric$is_compared)) "both answer" else "it answers"
      paste("when", who, "{event} at a {noun} {rule}")
    },
    if (!is.null(metric$units)) "with errors measured in {units}",
    if (!is.null(metric$cap)) {
      paste(
        "if no", if (metric$type == "log_loss") "case" else "error",
        "counts as more than {cap}"
      )
    }
  )
}

cap_note <- function(metric, scores) {
  is_capped <- scores$loss == 1 & !scores$unanswered
  if (!is.null(metric$cap) && any(is_capped)) {
    say("The cap is reached on {percent_up(mean(is_capped))} of these rows, so
         the loss without it is higher.")
  }
}

# A note for a model whose `observed` error on the labels `truth` is no lower
# than that of one fixed answer, or NULL.
constant_note <- function(metric, observed, truth, units) {
  is_plain <- metric$type %in% c("error", "accuracy") &&
    !isTRUE(metric$is_compared) && (is.null(metric$event) || nlevels(truth) < 3)
  if (!is_plain || is.na(observed) || is.null(truth)) {
    return(NULL)
  }
  shares <- if (is.null(units)) {
    tabulate(truth, nlevels(truth))
  } else {
    tapply(row_weights(units, length(truth)), truth, sum, default = 0)
  }
  if (observed >= 1 - max(shares) / sum(shares) - 1e-9) {
    say("A constant answer, {quote_typed(levels(truth)[which.max(shares)])},
         does as well on these rows. See `?metric` for other metrics.")
  }
}
