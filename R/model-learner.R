# How cross_vote() calls a learner.

# `arguments` is the list that the user gave for the learner. The result is a
# list of `fit`, the function to call, and perhaps:
#   response  what a response of numbers or logicals must become for it to
#             classify: a "factor", or "codes" from 0
#   is_strict whether that holds with a `predictor` too, which might otherwise
#             want a regression
#   wants_factors   whether it must be given each column of strings as a factor,
#             to code it alike in every batch
#   data      for a learner without a formula, function(x, y) that gives the
#             list of its first arguments
#   packages  those that another process must load for it
#   by_columns   if it takes `x` and `y` in place of `data`, and then does not
#             read its formula, function(formula) that gives further arguments
# A package's file puts those fields in `package_learners`, or a function that
# gives them from the names of the learner's formals and the `arguments`.
learner_adapter <- function(learner, arguments) UseMethod("learner_adapter")

#' @export
learner_adapter.default <- function(learner, arguments) {
  check_function(learner)
  names <- names(formals(learner))
  is_xy <- identical(names[1:2], c("x", "y")) &&
    !any(c("formula", "data") %in% names)
  package <- environmentName(topenv(environment(learner) %||% baseenv()))
  own <- if (nzchar(package)) package_learners[[package]]
  if (is.function(own)) own <- own(names, arguments)
  utils::modifyList(list(fit = learner, data = if (is_xy) list), as.list(own))
}

# A learner that is an object holds its own settings, and takes only the
# `arguments` that are `known`.
check_learner_arguments <- function(arguments, known) {
  unknown <- setdiff(rlang::names2(arguments), known)
  if (length(unknown) > 0) {
    stop_pacbayes(c(
      "This {.arg learner} takes {if (length(known) > 0) 'only ' else
       'nothing'}{.arg {known}} in `...`, but got {.val {unknown}}.",
      i = "Put its other settings in the {.arg learner} itself."
    ))
  }
}
