# Regenerates the Rcpp exports, NAMESPACE and man/: Rscript tools/document.R

invisible(Rcpp::compileAttributes())

# Help pages need the R code only, so the C++ is not compiled.
load_sources <- function(path) {
  suppressWarnings(pkgload::load_all(
    path,
    compile = FALSE, helpers = FALSE, attach_testthat = FALSE, quiet = TRUE
  ))$env
}
roxygen2::roxygenise(load_code = load_sources)
