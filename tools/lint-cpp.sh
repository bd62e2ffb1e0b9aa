#!/usr/bin/env bash
# Checks the C++ that we wrote: layout, a strict compile, and clang-tidy.
set -euo pipefail
cd "$(dirname "$0")/.."

ours() { find src -name "$1" ! -name RcppExports.cpp | sort; }

# Other people's headers count as system headers, which silences their warnings.
flags=(-std=c++17 -DNDEBUG -Isrc)
while read -r path; do flags+=(-isystem "$path"); done < <(Rscript -e '
  include <- function(name) system.file("include", package = name, mustWork = TRUE)
  writeLines(c(R.home("include"), include("Rcpp"), include("RcppEigen")))')

{ ours '*.cpp'; ours '*.h'; } | xargs clang-format --dry-run --Werror
# Linking with LTO also finds two types that share a name.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mapfile -t sources < <(ours '*.cpp')
g++ "${flags[@]}" -O2 -flto=2 -ffat-lto-objects -fPIC -shared \
  -Wall -Wextra -Wpedantic -Werror "${sources[@]}" -o "$scratch/strict.so"
ours '*.cpp' | xargs -P 2 -I{} clang-tidy --quiet {} -- "${flags[@]}" 2>&1 |
  { grep -v 'warnings\? generated' || true; }
echo "The C++ is clean."
