# Results are plain lists or data frames, so that saveRDS() and parallel
# workers can carry them. Raise the version when a field changes its meaning,
# and add the migration to utils-upgrade.R.
format_version <- 7L

# `fields` is a named list; `class` lacks the prefix "pacbayes_".
new_object <- function(fields, class) {
  structure(
    c(fields, list(format_version = format_version)),
    class = paste0("pacbayes_", class)
  )
}

# A data frame with a class of ours. `...` are further attributes. No table has
# changed since format 1, so each still has that version.
new_table <- function(data, class, ...) {
  rownames(data) <- NULL
  structure(
    data, ...,
    format_version = 1L, class = c(paste0("pacbayes_", class), "data.frame")
  )
}

# What a certificate predicts with: the plain fields in `...`, and a class for
# which run_predictor() has a method.
new_predictor <- function(kind, ...) {
  structure(list(...), class = paste0("pacbayes_run_", kind))
}

run_predictor <- function(predictor, newdata) UseMethod("run_predictor")

# Checks that one of our tables still has rows and the named `columns`, since
# users subset tables before they plot them.
check_table <- function(x, columns, arg = caller_arg(x)) {
  lost <- setdiff(columns, names(x))
  if (length(lost) > 0) {
    stop_pacbayes("{.arg {arg}} lacks the column{?s} {lost}.")
  }
  if (NROW(x) == 0) stop_pacbayes("{.arg {arg}} has no rows.")
}

stop_damaged <- function(field, arg = "object") {
  stop_pacbayes(c(
    "{.arg {arg}} is damaged: its {.field {field}} is not as it was made.",
    i = "Make the object again."
  ))
}

is_number <- function(x) is.numeric(x) && length(x) == 1 && !is.na(x)

without_nulls <- function(x) x[!vapply(x, is.null, TRUE)]
