# Out-of-bag rows are valid only if the bags ignored the data, and nothing
# learned from all the rows shaped a tree. Neither package records all of its
# settings, so they are read from the call, the fit and the bags themselves.

# For each watched setting: whether a value breaks the rule, and why. Where
# `is_strict`, a computed value is taken to break it; the rest can be computed
# innocently, or are also judged from the fit.
watch <- function(breaks, reason, is_strict = TRUE) {
  list(breaks = breaks, reason = reason, is_strict = is_strict)
}

watch_weights <- watch(
  function(x) length(unique(x)) > 1, "draws the bags by case weights"
)

watch_class_sizes <- watch(
  function(x) length(x) > 1, "draws the bags class by class", FALSE
)

refuse_out_of_bag <- function(reason) {
  stop_pacbayes(c(
    "This forest has no out-of-bag certificate: {reason}.",
    i = "Use `certify(fit, newdata = )` on rows it has never seen, or
         `cross_vote()`."
  ), class = "pacbayes_no_out_of_bag")
}

# Refuses `watched` settings that break the rule, and gives the assumption about
# those that the call hides. `home` is where the user's variables are.
check_forest_call <- function(object, watched, home) {
  arguments <- call_arguments(object)
  hidden <- character()
  for (name in names(watched)) {
    given <- matched_arguments(arguments, name)
    if (length(given) == 0) next
    verdict <- judge_setting(given[[1]], watched[[name]], home)
    if (verdict == "breaks") {
      refuse_out_of_bag(paste0("`", name, "` ", watched[[name]]$reason))
    }
    if (verdict == "hidden") hidden <- c(hidden, name)
  }
  has_dots <- any(vapply(arguments, identical, TRUE, quote(...)))
  if (has_dots || length(arguments) == 0) hidden <- names(watched)
  if (length(hidden) > 0) {
    say("The forest's call does not show the value of
         `{paste(hidden, collapse = '`, `')}`. It is assumed that none was
         learned from the rows, or asks for case weights, per-class sampling,
         label-ordered factors or split regularisation.")
  }
}

# Gives "breaks", "fine" or "hidden". A variable may have changed since the fit,
# or belong to a wrapper. So a bad value in it now is reason to refuse, but a
# good one proves nothing.
judge_setting <- function(expr, setting, home) {
  breaks <- function(home) isTRUE(quietly(setting$breaks(eval(expr, home))))
  plain <- c("c", "rep", "(", "-", "+", "*", "/", ":", "T", "F")
  if (!is.language(expr) || all(all.names(expr) %in% plain)) {
    return(if (breaks(baseenv())) "breaks" else "fine")
  }
  if (is.name(expr)) {
    is_dot <- startsWith(as.character(expr), "..")
    return(if (!is_dot && breaks(home)) "breaks" else "hidden")
  }
  if (setting$is_strict) "breaks" else "hidden"
}
