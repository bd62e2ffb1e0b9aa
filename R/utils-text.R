# Small pieces of messages and printed output.

# format()'s own `big.mark` is too slow for a table of many subgroups.
format_count <- function(x) {
  text <- format(x, TRUE, decimal.mark = ".", scientific = any(x >= 1e10))
  gsub("[.].*(*SKIP)(*F)|\\B(?=(\\d{3})+\\b)", ",", text, perl = TRUE)
}

count_of <- function(count, noun) {
  paste0(format_count(count), " ", noun, if (count != 1) "s")
}

squish <- function(text) gsub("\\s+", " ", text, perl = TRUE)

capitalise <- function(text) sub("^(.)", "\\U\\1", text, perl = TRUE)

print_plain_table <- function(x) {
  print.data.frame(x, digits = 4, row.names = FALSE)
  invisible(x)
}

# Text that is safe to match against and to show. Control characters and invalid
# bytes become escapes.
printable <- function(x) encodeString(as.character(x), na.encode = FALSE)

# Labels as they were typed, unless they cannot be shown so.
as_typed <- function(labels) {
  is_plain <- validEnc(labels) & !grepl("[\001-\037]", labels, useBytes = TRUE)
  ifelse(is_plain, labels, printable(labels))
}

quote_typed <- function(labels) sprintf("\"%s\"", as_typed(labels))

# Text that Markdown shows as it is. A table cell needs its bar as an entity,
# and so do brackets: after a backslash, R Markdown reads them as maths.
escape_markdown <- function(text) {
  special <- "([\\\\`*_{}<>$~^&@#]|(?<=-)-|(?<=[.])[.])"
  escaped <- gsub(special, "\\\\\\1", as_typed(as.character(text)), perl = TRUE)
  swap_characters(escaped, c("|" = "&#124;", "[" = "&#91;", "]" = "&#93;"))
}

escape_latex <- function(text) {
  plain <- c("#", "$", "%", "&", "_", "{", "}")
  named <- c(
    "\\" = "backslash", "~" = "asciitilde", "^" = "asciicircum", "<" = "less",
    ">" = "greater", "|" = "bar"
  )
  swap_characters(text, stats::setNames(
    c(paste0("\\", plain), paste0("\\text", named, "{}")),
    c(plain, names(named))
  ))
}

escape_html <- function(text) {
  swap_characters(text, c("&" = "&amp;", "<" = "&lt;", ">" = "&gt;"))
}

# The `text` with each character that names one of the `swaps` replaced by it.
swap_characters <- function(text, swaps) {
  vapply(strsplit(text, ""), function(each) {
    paste(ifelse(each %in% names(swaps), swaps[each], each), collapse = "")
  }, "")
}

# One string from a `template` that may be wrapped over lines. `{}` holds R
# code, in which NULL gives nothing. Braces in the `values` stay as they are.
say <- function(template, values = parent.frame()) {
  as.character(glue::glue_data(values, squish(template), .null = ""))
}
