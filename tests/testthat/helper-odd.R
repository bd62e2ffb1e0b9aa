# Odd arguments and damaged objects, for test-utils-robustness.R.

# PACBAYES_ODD_SHARE=1 tries every combination, which takes half an hour.
odd_subset <- function(cases) {
  share <- as.double(Sys.getenv("PACBAYES_ODD_SHARE", "0.015"))
  cases[sample.int(length(cases), ceiling(share * length(cases)))]
}

odd_values <- list(
  NULL, NA, NA_real_, NA_character_, NaN, Inf, -Inf, -1, 0, 1, 2.5, 1e-320,
  1e18, 2^31, .Machine$integer.max, TRUE, "", "a", "{stop()}", "\xff", 1i,
  as.raw(1), numeric(), character(), c(0.2, 0.4), c(1, NA), c("a", "b"),
  factor("a"), Sys.Date(), list(), list(1, "a"), matrix(0.5, 2, 2),
  matrix(0, 0, 3), array(1, c(1, 1, 1)), data.frame(), data.frame(a = 1),
  y ~ 1, ~a, quote(a), quote(f(a)), emptyenv(), sum, function(...) NULL,
  function(...) stop("no"), structure(list(), class = "pacbayes_gaussian")
)

harms <- list(
  function(x) NULL, function(x) "a", function(x) list(), function(x) NA,
  function(x) x[0], function(x) x[-1], function(x) c(x, x), unclass, as.vector,
  function(x) replace(x, 1, NA), function(x) replace(x, length(x), 1000000L),
  function(x) replace(x, 1, -5L), function(x) x * 0L, function(x) x + 0.5,
  function(x) x * Inf, function(x) x[rev(seq_along(x))]
)

# The position of every field of `x`, down to `depth`, with three of any long
# list standing for the rest. Other packages' objects are left whole.
field_paths <- function(x, depth = 5) {
  is_ours <- !is.object(x) || startsWith(class(x)[1], "pacbayes_")
  if (!is.list(x) || !is_ours || depth == 0) {
    return(list())
  }
  fields <- seq_len(if (is.null(names(x))) min(length(x), 3) else length(x))
  unlist(recursive = FALSE, lapply(fields, function(i) {
    c(list(i), lapply(field_paths(x[[i]], depth - 1), append, i, after = 0))
  }))
}

# `x` with one field harmed, or as it was where the harm does not apply.
damage <- function(x, path, harm) {
  fields <- unclass(x)
  fields[[path[1]]] <- if (length(path) > 1) {
    damage(fields[[path[1]]], path[-1], harm)
  } else {
    field <- fields[[path]]
    tryCatch(suppressWarnings(harm(field)), error = function(error) field)
  }
  `oldClass<-`(fields, oldClass(x))
}

# NULL if `expr` gives a result or one of our errors, or else what went wrong.
foreign_error <- function(expr, label) {
  tryCatch(
    {
      utils::capture.output(suppressMessages(suppressWarnings(expr)))
      NULL
    },
    pacbayes_error = function(error) NULL,
    error = function(error) paste0(label, ": ", conditionMessage(error))
  )
}

# Whether each use of some damaged copies of an example gave a "result" or an
# "error".
use_damaged <- function(name, examples) {
  x <- examples$objects[[name]]
  uses <- c(example_uses(name), quote(print(x)))
  paths <- field_paths(x)
  cases <- expand.grid(path = seq_along(paths), harm = seq_along(harms))
  lapply(odd_subset(split(cases, seq_len(nrow(cases)))), function(case) {
    damaged <- damage(x, paths[[case$path]], harms[[case$harm]])
    lapply(utils::head(sample(uses), 4), function(use) {
      outcome <- try(silent = TRUE, utils::capture.output(
        suppressMessages(suppressWarnings(use_example(use, damaged, examples)))
      ))
      if (inherits(outcome, "try-error")) "error" else "result"
    })
  })
}
