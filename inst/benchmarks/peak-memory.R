# Measures memory for the scripts beside it, on Linux.

status_bytes <- function(field) {
  line <- grep(field, readLines("/proc/self/status"), value = TRUE)
  1024 * as.double(gsub("\\D", "", line))
}

# How far the process's resident size rises while `expr` is evaluated.
peak_bytes <- function(expr) {
  gc()
  cat("5", file = "/proc/self/clear_refs") # Resets the peak.
  before <- status_bytes("VmRSS")
  force(expr)
  status_bytes("VmHWM") - before
}

# The numbers that `script` prints, one a line, when run with the `arguments`.
script_numbers <- function(script, arguments) {
  rscript <- file.path(R.home("bin"), "Rscript")
  as.double(system2(rscript, shQuote(c(script, arguments)), stdout = TRUE))
}
