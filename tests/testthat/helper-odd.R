# Odd arguments and damaged objects, for test-robustness.R.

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

path_label <- function(x, path) {
  label <- names(x)[path[1]] %||% path[1]
  if (length(path) == 1) {
    return(label)
  }
  paste0(label, "$", path_label(x[[path[1]]], path[-1]))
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

# Every field of `object`, and those one level down, removed, retyped and made
# missing in turn.
expect_survives_damage <- function(object, uses) {
  foreign <- lapply(field_paths(object, 2), function(path) {
    lapply(harms[c(1, 2, 10)], function(harm) {
      damaged <- damage(object, path, harm)
      label <- path_label(object, path)
      lapply(uses, function(use) foreign_error(use(damaged), label))
    })
  })
  testthat::expect_equal(unlist(foreign), NULL)
}
