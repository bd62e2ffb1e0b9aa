# The words for a metric and its limit. An entry's `claim` follows "With 95%
# confidence, ". It may use {subject}, {bound}, {limits}, which has words such
# as "between", and the names of its settings.

fill_words <- function(template, metric, ...) {
  words <- list2env(list(...))
  format_cap <- if (metric$type == "mape") percent_setting else format_setting
  # A table has many limits, so only the words that are used are made.
  rlang::env_bind_lazy(
    words,
    event = quote_typed(label_text(metric$event %||% "")),
    threshold = toString(format_setting(metric$threshold)),
    noun = metric$noun %||% "probability",
    rule = metric$rule %||% at_least_rule(format_setting(metric$threshold)),
    units = metric$units %||% "", bins = length(metric$breaks) - 1,
    tolerance = format_setting(metric$tolerance),
    cap = format_cap(metric$cap), share = percent_setting(metric$share)
  )
  say(template, words)
}

percent_setting <- function(x) paste0(format_setting(100 * x), "%")

at_least_rule <- function(threshold) paste("of", threshold, "or more")

metric_scale <- function(metric) {
  scale <- metric_entry(metric)$scale
  if (is_difference(metric) && scale == "percent") "points" else scale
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
  fill_words(paste0(metric_name(metric), settings), metric)
}

# What a `limit` from claim_side() says of `subject`, perhaps in the subgroup
# that is called `where`.
metric_claim <- function(metric, limit, subject, where = NULL) {
  entry <- metric_entry(metric)
  opening <- paste("the", entry$full_noun, "of {subject}")
  template <- if (!is.null(metric$reference)) {
    paste(opening, "is {limits} in the subgroup {where} than in {reference}")
  } else if (isTRUE(metric$is_compared)) {
    paste(opening, "is {limits} than the baseline's")
  } else {
    (if (limit$side == default_side(metric)) entry$claim) %||%
      paste(opening, "is {limits} on new cases")
  }
  is_placed <- is.null(where) || grepl("{where}", template, fixed = TRUE)
  place <- if (!is_placed) "in the subgroup {where}"
  fill_words(
    toString(c(template, provisos(metric, template), place)), metric,
    subject = subject, where = where,
    reference = quote_typed(metric$reference %||% ""),
    bound = format_limit(limit$bound, limit$side, metric_scale(metric)),
    limits = gsub("points", "percentage points", limit_words(metric, limit))
  )
}

# As "at most 5%", or "between 2 points lower and 3 points higher".
limit_words <- function(metric, limit) {
  ends <- unlist(limit_ends(limit))
  sides <- if (limit$side == "both") names(ends) else limit$side
  ends <- ends[sides]
  words <- NULL
  if (is_difference(metric)) {
    is_below <- ifelse(sides == "upper", ends < 0, ends <= 0)
    words <- paste0(" ", direction_words(metric)[2 - is_below])
    sides <- ifelse(is_below == (sides == "upper"), "lower", "upper")
    ends <- abs(ends)
  }
  text <- paste0(mapply(format_limit, ends, sides, metric_scale(metric)), words)
  if (length(text) == 1) {
    return(paste(if (sides == "upper") "at most" else "at least", text))
  }
  if (anyDuplicated(words)) {
    text <- text[order(ends)]
    text[1] <- sub(" .*", "", text[1])
  }
  paste("between", text[1], "and", text[2])
}

# The words for a difference below 0, and for one above.
direction_words <- function(metric) {
  entry <- metric_entry(metric)
  if (entry$is_neutral || !is.null(metric$reference)) {
    return(c("lower", "higher"))
  }
  if (entry$side == "upper") c("better", "worse") else c("worse", "better")
}

# What a difference is shown to be, or `NA` for any other limit.
metric_verdict <- function(metric, limit) {
  if (!is_difference(metric)) {
    return(NA_character_)
  }
  ends <- limit_ends(limit)
  c(direction_words(metric)[c(ends$upper < 0, ends$lower > 0)], "neither")[1]
}

# What a limit on that `side` could show, as "better" or "better or worse".
possible_verdicts <- function(metric, side) {
  words <- direction_words(metric)[side != c("lower", "upper")]
  paste(sort(words), collapse = " or ")
}

# NULL without a `verdict`.
verdict_sentence <- function(metric, verdict, side) {
  if (verdict %in% "neither") {
    paste0("It is not shown to be ", possible_verdicts(metric, side), ".")
  } else if (!is.na(verdict)) {
    paste0("It is shown to be ", verdict, ".")
  }
}

# What the rows of the `sample` showed, as a sentence.
metric_observation <- function(metric, estimate, sample) {
  scale <- metric_scale(metric)
  sample <- paste0(sample, ".")
  if (is.na(estimate)) {
    return(paste("Based on", sample))
  }
  if (!is_difference(metric)) {
    is_count <- metric_entry(metric)$is_zero_one && scale == "percent" &&
      !grepl("group|proxy", sample) && is.null(metric$share)
    link <- if (is_count) "of" else "on"
    return(paste("Observed:", format_estimate(estimate, scale), link, sample))
  }
  paste(
    "Its", metric_entry(metric)$noun, "is",
    format_estimate(abs(estimate), scale),
    if (estimate < 0) "lower" else "higher", "on these", sample
  )
}

group_clause <- function(claim, is_restricted) {
  if (isTRUE(is_restricted)) {
    ", each a random such row of a new group that has any"
  } else if (endsWith(claim, "cases")) {
    ", each a random row of a new group"
  } else {
    ", where a case is a random row of a new group"
  }
}

missing_notes <- function(metric, found) {
  c(
    if (isTRUE(found$unanswered > 0)) {
      count <- count_of(found$unanswered, "NA prediction")
      paste0("It counts ", count, " ", metric_entry(metric)$unanswered, ".")
    },
    sprintf(
      "No row is %s, so its recall counts as 0, or in an upper limit as 1.",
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
      what <- if (metric$type == "log_loss") "case" else "error"
      paste("if no", what, "counts as more than {cap}")
    }
  )
}

zero_note <- function(metric, truth) {
  if (metric$type == "relative_error_quantile" && any(truth == 0)) {
    say("The outcome is 0 in {count_of(sum(truth == 0), 'row')}, where any miss
         is an infinite share of it.")
  }
}

cap_note <- function(metric, scores, units) {
  is_neutral <- metric_entry(metric)$is_neutral
  is_capped <- if (!is.null(metric$cap)) {
    scores$loss %in% c(1, if (is_neutral) 0) & !scores$unanswered
  }
  if (any(is_capped)) {
    say("The cap is reached on {percent_up(mean_over_groups(is_capped, units))}
         of these rows, so the {if (is_neutral) 'bias without it may differ'
         else 'loss without it is higher'}.")
  }
}
