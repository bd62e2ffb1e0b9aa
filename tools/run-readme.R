# Runs the R code of a README with the package in a given library:
# Rscript tools/run-readme.R README.md path/to/library
# It fails at an error or a warning, and if a "#>" line is not printed by the
# code above it. A line may end in "...", and a block that follows the line
# "<!-- not run -->" is left out.

arguments <- normalizePath(commandArgs(trailingOnly = TRUE), mustWork = TRUE)
stopifnot(length(arguments) == 2)
lines <- readLines(arguments[1], encoding = "UTF-8")
.libPaths(c(arguments[2], .libPaths()))
invisible(loadNamespace("pacbayes", lib.loc = arguments[2]))
setwd(tempdir())
options(warn = 2, cli.progress_show_after = Inf)

# Printouts are wrapped to the console, so white space does not count.
squeeze <- function(text) trimws(gsub("\\s+", " ", text))

# `piece` is some lines of code, and then the lines that they should print.
run_piece <- function(piece, session) {
  printed <- utils::capture.output(
    source(exprs = parse(text = piece), local = session, print.eval = TRUE)
  )
  shown <- sub("^#>", "", piece[startsWith(piece, "#>")])
  rest <- paste0(" ", squeeze(paste(printed, collapse = " ")), " ")
  for (line in Filter(nzchar, squeeze(shown))) {
    wanted <- paste0(" ", squeeze(sub("\\.\\.\\.$", "", line)), " ")
    at <- regexpr(wanted, rest, fixed = TRUE)
    if (at < 0) {
      writeLines(c(piece, "", "printed:", printed))
      stop("The README shows, but R did not print: ", line, call. = FALSE)
    }
    rest <- substring(rest, at + nchar(wanted) - 1)
  }
}

starts <- which(lines == "```r" & c("", head(lines, -1)) != "<!-- not run -->")
stopifnot(length(starts) > 0)
ends <- which(lines == "```")
session <- new.env()
for (start in starts) {
  block <- lines[(start + 1):(min(ends[ends > start]) - 1)]
  is_after_output <- c(FALSE, diff(startsWith(block, "#>")) < 0)
  for (piece in split(block, cumsum(is_after_output))) run_piece(piece, session)
}
cat("The README's", length(starts), "blocks print what it shows.\n")
