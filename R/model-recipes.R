# What the steps of a trained recipe do to the rows and to the outcome. `recipe`
# may be NULL, which has no steps.

# The outcome as its name, or as the call that the steps make of it if that can
# be undone. It is NULL if a step may change its values in another way.
recipe_response <- function(recipe) {
  outcomes <- function(info) info$variable[info$role %in% "outcome"]
  name <- outcomes(recipe$var_info)
  if (length(name) != 1 || !identical(name, outcomes(recipe$term_info))) {
    return(NULL)
  }
  response <- outcome <- as.name(name)
  for (step in Filter(function(x) may_change_column(x, name), recipe$steps)) {
    response <- replace_code(step_code(step, outcome), outcome, response)
    if (!identical(read_scale(response)$outcome, outcome)) {
      return(NULL)
    }
  }
  response
}

# Whether a step would transform the outcome of rows that are to be predicted.
needs_outcome <- function(recipe) {
  outcome <- read_scale(recipe_response(recipe))$outcome
  is_run <- function(step) {
    !step$skip && may_change_column(step, as.character(outcome))
  }
  !is.null(outcome) && any(vapply(recipe$steps, is_run, TRUE))
}

# What a step makes of the `column`, as a call, or NULL if that is not known.
step_code <- function(step, column) {
  switch(class(step)[1],
    step_sqrt = call("sqrt", column),
    step_log = if (!step$signed) {
      if (step$offset != 0) column <- call("+", column, step$offset)
      as.call(c(quote(log), column, if (step$base != exp(1)) step$base))
    },
    step_mutate = {
      is_own <- names(step$inputs) == as.character(column)
      if (sum(is_own) == 1) rlang::quo_squash(step$inputs[is_own][[1]])
    }
  )
}

row_steps <- paste0("step_", c("filter", "naomit", "sample", "slice"))

# These only choose rows, by the outcome or otherwise.
is_row_step <- function(step) {
  inherits(step, row_steps) || "themis" %in% recipes::required_pkgs(step)
}

# These leave each value of a column with the label that it had.
label_keeping_steps <- paste0("step_", c(
  "arrange", "corr", "factor2string", "lincomb", "nzv", "relevel", "select",
  "string2factor", "unorder", "zv"
))

may_change_column <- function(step, name) {
  if (inherits(step, c("check", label_keeping_steps)) || is_row_step(step)) {
    return(FALSE)
  }
  if (inherits(step, "step_mutate")) {
    inputs <- lapply(step$inputs, rlang::quo_squash)
    written <- names(inputs)
    # An input without a name of its own, such as across(), may write anything.
    is_unnamed <- !nzchar(written) | grepl("(", written, fixed = TRUE)
    return(any(is_unnamed) ||
      !all(vapply(inputs[written == name], only_declares_levels, TRUE, name)))
  }
  name %in% (quietly(tidy(step))[["terms"]] %||% name)
}

only_declares_levels <- function(expr, name) {
  rlang::is_call(expr, c("factor", "as.factor")) &&
    identical(expr[[2]], as.name(name)) &&
    length(expr) <= 3 && all(rlang::names2(expr) %in% c("", "levels"))
}

# Whether the rows that the recipe passed on in training may not be what it
# makes of the same rows now.
may_hide_rows <- function(recipe) {
  is_hiding <- function(step) isTRUE(step$skip) || is_row_step(step)
  any(vapply(recipe$steps, is_hiding, TRUE))
}

removed_columns <- function(recipe) {
  unlist(lapply(recipe$steps, \(x) if (inherits(x, "step_rm")) x$removals))
}

# The names of the steps that may have learned from the training `rows`.
learning_steps <- function(recipe, rows) {
  has_text <- is.data.frame(rows) && any(vapply(rows, is.character, TRUE))
  is_learning <- !vapply(recipe$steps, is_rowwise_step, TRUE, has_text)
  vapply(recipe$steps[is_learning], function(x) paste0(class(x)[1], "()"), "")
}

rowwise_steps <- paste0("step_", c(
  "hyperbolic", "indicate_na", "interact", "inverse", "invlogit", "log",
  "logit", "ratio", "relu", "rename", "rm", "select", "sqrt"
))

is_rowwise_step <- function(step, has_text) {
  is_plain <- function(input) is_rowwise(rlang::quo_squash(input), list())
  inherits(step, "check") || !isTRUE(step$skip) && switch(class(step)[1],
    step_dummy = !has_text,
    step_mutate = all(vapply(step$inputs, is_plain, TRUE)),
    class(step)[1] %in% rowwise_steps
  )
}
