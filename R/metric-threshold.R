# The `threshold` at which the `rate`, "sensitivity" or "specificity", is at
# least `share`, except with chance `delta`, and its `rule` in words. Only the
# rows of the rate's own class are looked at. A row without a score, or with an
# unknown outcome, is wrong at any threshold.
pick_threshold <- function(run, metric, share, delta, sampling) {
  rate <- metric$type
  is_sensitivity <- rate == "sensitivity"
  chances <- event_chances(run$predicted, run$event)
  chances[run$is_unknown] <- NA
  is_own <- (run$truth == run$event) == is_sensitivity | run$is_unknown
  units <- if (!is.null(sampling$units)) slice_rows(sampling$units, is_own)
  sign <- if (is_sensitivity) -1 else 1
  own <- worse_end(pmin(sign * chances, Inf, na.rm = TRUE), run)[is_own]
  strata <- known_strata(sampling$strata, metric)
  if (isFALSE(strata$is_class)) stop_other_strata("A threshold", strata)
  metric$share <- share
  # The widest limit holds for either kind of split.
  splits <- c(list(strata), if (!is.null(strata$totals)) list(NULL))
  found <- lapply(splits, function(strata) {
    limit_quantile(list(list(loss = own)), delta, units, strata, metric)
  })
  for (short in Filter(function(x) !is.null(x$needs), found)) {
    stop_pacbayes(c(
      "A {rate} of {share} needs at least {format_count(short$needs)} rows that
       are {if (!is_sensitivity) 'not ' else ''}{.val {run$event}} at this
       {.arg delta}, but there {cli::qty(short$n)}{?is/are} {short$n}.",
      i = "Use more rows, or ask for less."
    ))
  }
  edge <- sign * max(vapply(found, `[[`, 0, "candidates"))
  if (is.infinite(edge)) {
    stop_pacbayes(
      "No threshold gives a {rate} of {share}, since {sum(is.infinite(own))}
       of {length(own)} rows have no finite score, or an outcome that the model
       does not know."
    )
  }
  threshold_fields(edge, chances, is_sensitivity, run)
}

# The `threshold` just at which a score of `edge` `is_called` the event, or else
# cleared, with its `rule` and the `noun` for the run's `chances`.
threshold_fields <- function(edge, chances, is_called, run) {
  above <- edge + max(abs(edge) * .Machine$double.eps, 2^-1022)
  threshold <- if (is_called) edge else above
  text <- sprintf("%.4g", edge)
  rule <- if (as.double(text) != edge) {
    at_least_rule(quote_threshold(threshold, chances, is_called))
  } else if (is_called) {
    at_least_rule(text)
  } else {
    paste("above", text)
  }
  noun <- threshold_noun(run$predicted, run$event, list(rule = rule))
  list(threshold = threshold, rule = rule, noun = noun)
}

# A short form that does no harm if it is used: it is on the side that keeps the
# rate, and gives each of the `chances` the same label.
quote_threshold <- function(threshold, chances, is_down) {
  called <- function(threshold) sum(chances >= threshold, na.rm = TRUE)
  for (digits in 4:14) {
    text <- sprintf("%.15g", round_digits(threshold, digits, !is_down))
    short <- as.double(text)
    is_safe <- if (is_down) short <= threshold else short >= threshold
    if (is_safe && called(short) == called(threshold)) {
      return(paste("about", text))
    }
  }
  format(threshold, digits = 17)
}

threshold_claim <- function(metric, bounds, subject) {
  fill_words(
    "{subject} finds at least {found} of the cases that are {event} and clears
     at least {cleared} of the others, when it answers {event} at a {noun}
     {rule}",
    metric,
    subject = subject, found = percent_down(bounds[["sensitivity"]]),
    cleared = percent_down(bounds[["specificity"]])
  )
}
