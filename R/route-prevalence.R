# A stated prevalence: see ?certify_data.

# The classes as strata, at the shares that the user states.
stated_strata <- function(adapter, request, judged, weighing) {
  name <- truth_name(request$truth, adapter$response)
  split_strata <- request$strata %||% request$split$strata
  is_mixed <- !is.null(judged$groups %||% weighing$mass) ||
    is.character(split_strata) && !identical(split_strata, name)
  if (is_mixed || !is.factor(judged$truth)) {
    refuse_arguments(request, "prevalence", "It is for classes whose rows are
      each a plain random sample, without groups, weights or other strata. If
      the chance of each row is known, `weights` alone can say it all.")
  }
  shares <- check_prevalence(request$prevalence, judged$truth)
  of <- factor(as.character(judged$truth), names(shares))
  parts <- sprintf(
    "%s%% are %s", vapply(100 * signif(shares, 10), format_setting, ""),
    quote_typed(names(shares))
  )
  new_strata(
    of, count_units(of, NULL, weighing$counts), name, TRUE,
    shares = shares / sum(shares),
    proviso = paste("in a population where", toString(parts))
  )
}

# A share for each class, of which the last may be left out.
check_prevalence <- function(prevalence, truth) {
  shares <- check_numbers(prevalence, 0, 1, c(TRUE, TRUE), allow_na = FALSE)
  names(shares) <- names(prevalence)
  classes <- used_levels(truth)
  lacking <- setdiff(classes, names(shares))
  if (length(lacking) == 1) shares[lacking] <- 1 - sum(shares)
  is_sound <- are_class_names(names(prevalence)) && all(shares > 0) &&
    setequal(names(shares), classes) && abs(sum(shares) - 1) < 1e-6
  if (!is_sound) {
    stop_pacbayes(c(
      "{.arg prevalence} must give each class's share by name, and sum to 1.",
      i = "Each needs rows, and these have {.val {classes}}."
    ))
  }
  shares
}
