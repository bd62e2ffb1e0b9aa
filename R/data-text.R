# Signs that a file was misread, for the bridge: numbers or dates left as text,
# and one label spelled in two ways. These warn and never change the data.

reading_hint <- "If it holds numbers that were read as text, see `dec` and
  `na.strings` in `?read.csv`."

# What programs write for a missing value. Unlike "None", none is a class.
export_marks <- c("", "NULL", "nan", "NaN", "\\N", "<NA>", "#N/A", "(null)")

# What people type for one too, in lower case.
missing_marks <- c(
  tolower(encodeString(export_marks)), "na", "n/a", "n.a.", "none", "?", "-",
  "--", "."
)

is_missing_mark <- function(labels) label_keys(labels) %in% missing_marks

# `factors` is a named list, and `is_text` says which came as strings. All their
# labels are screened at once, since each pattern is slow to compile.
warn_misread <- function(factors, is_text) {
  labels <- lapply(factors, levels)
  column <- rep(seq_along(labels), lengths(labels))
  keys <- label_keys(unlist(labels, use.names = FALSE))
  for (j in unique(column[grepl("[0-9]", keys)])) {
    warn_numbers_as_text(factors[[j]], names(factors)[j], is_text[j])
  }
  pairs <- column + length(labels) * as.double(match(keys, keys))
  for (j in unique(column[duplicated(pairs)])) {
    warn_similar_labels(labels[[j]], names(factors)[j])
  }
}

numeral_pattern <- paste0(
  "^[-+(\u2212]?[$\u20ac\u00a3\u00a5']?[-.,]?[0-9][0-9.,'\u2019]*",
  "(e[-+]?[0-9]+)?[-%)$\u20ac\u00a3]?$"
)
date_pattern <- paste0(
  "^[0-9]{1,4}([-/.])[0-9]{1,2}\\1[0-9]{2,4}($|.*:)|", "^[-0-9.]*(",
  paste(tolower(month.abb), collapse = "|"), ")[a-z]*[-0-9.,]{3,}$"
)

# Warns of a column whose labels are mostly numbers or dates. A factor of clean
# numbers is taken to be meant, and so is one with few of them beside a word.
warn_numbers_as_text <- function(x, name, is_text) {
  keys <- label_keys(levels(x))
  is_clean <- !is.na(suppressWarnings(as.double(clean_text(levels(x)))))
  is_date <- grepl(date_pattern, keys, perl = TRUE)
  is_numeral <- is_clean | is_date | grepl(numeral_pattern, keys, perl = TRUE)
  is_word <- !is_numeral & !keys %in% missing_marks
  counts <- tabulate(x, length(keys))
  is_misread <- if (all(is_clean)) {
    is_text && length(keys) >= 3
  } else if (any(is_word)) {
    row_share <- sum(counts[is_numeral]) / max(sum(counts), 1)
    sum(is_numeral) >= 3 && max(mean(is_numeral), row_share) >= 0.8
  } else {
    sum(is_numeral) >= 2
  }
  if (is_misread) {
    are_dates <- sum(is_date) > sum(is_numeral) / 2
    warn_pacbayes(c(
      "Column {.val {name}} looks like {if (are_dates) 'dates' else 'numbers'}
       read as text, with values such as {.val {odd_value(levels(x))}} in it. It
       is used as a factor.",
      i = if (are_dates) "Convert it with `as.Date()`." else reading_hint
    ), cause = paste("text in", name))
  }
}

# The label that most likely kept a column from being read as numbers.
odd_value <- function(labels) {
  text <- setdiff(clean_text(as.character(labels)), c("", NA))
  is_odd <- is.na(suppressWarnings(as.double(text)))
  c(text[is_odd & !grepl("[0-9]", text)], text[is_odd], text, "")[1]
}

warn_similar_labels <- function(labels, name) {
  keys <- label_keys(labels)
  twin <- anyDuplicated(keys)
  if (twin > 0) {
    warn_pacbayes(c(
      "Column {.val {name}} has labels that differ only by case or spaces:
       {quote_labels(labels[keys %in% keys[twin]])}.",
      i = "They count as different. `trimws()` and `tolower()` merge them."
    ), cause = paste("similar labels in", name))
  }
}

# Warns of `unseen` labels that are training's `levels` spelled another way.
warn_respelled <- function(unseen, levels, name) {
  known <- levels[match(label_keys(unseen), label_keys(levels))]
  first <- which(!is.na(known))[1]
  if (!is.na(first)) {
    warn_pacbayes(c(
      "Column {.val {name}} has {quote_labels(unseen[first])} where training had
       {quote_labels(known[first])}. They differ only by case or spaces.",
      i = "It counts as a level never seen. Spell it as in training."
    ))
  }
}

# Warns of classes that are more likely to stand for a missing label.
warn_missing_marks <- function(classes, name) {
  is_mark <- label_keys(classes) %in% c("n/a", "n.a.", "?") |
    classes %in% c("NA", export_marks)
  if (any(is_mark)) {
    warn_pacbayes(c(
      "Column {.val {name}} has the label {quote_labels(classes[is_mark])},
       which counts as a class.",
      i = "If it marks a missing label, see `na.strings` in `?read.csv`."
    ), cause = paste("missing marks in", name))
  }
}

# Labels without case or spaces.
label_keys <- function(labels) {
  tolower(gsub(space_pattern, "", printable(labels), perl = TRUE))
}

# Matches one space of any kind in printable() text.
space_pattern <- paste0(
  "([[:space:]\u00a0\u202f\u200b\ufeff]|",
  "\\\\([tnrfv]|u(00a0|202f|200b|feff)))"
)

clean_text <- function(x) trimws(printable(x), whitespace = "( |\\\\[tnr])")

# Labels in quotes, with their spaces kept.
quote_labels <- function(labels) encodeString(labels, quote = "\"")
