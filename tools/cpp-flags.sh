# Sourced from the root, it sets `flags` for a strict compile of our C++. Other
# people's headers count as system headers, which silences their warnings.
flags=(-std=c++17 -DNDEBUG -DRcppEigen__RcppEigen__h -Isrc -Wall -Wextra -Wpedantic -Werror)
while read -r path; do flags+=(-isystem "$path"); done < <(Rscript -e '
  include <- function(name) system.file("include", package = name, mustWork = TRUE)
  writeLines(c(R.home("include"), include("Rcpp"), include("RcppEigen")))')
