#!/usr/bin/env bash
# Builds the tarball, with vignettes, and runs R CMD check --as-cran on it with
# the R that is first on the PATH. Any error, warning or note fails, and so does a
# skipped test. The tarball's README is then run with the copy that the check
# installed, outside the checkout.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# These two checks ask servers that an offline machine cannot reach.
export _R_CHECK_CRAN_INCOMING_REMOTE_=false _R_CHECK_SYSTEM_CLOCK_=false

export NOT_CRAN=true

# The flags that this R was built with, such as conda's -march, are not the
# package's. The check still notes any other that is not portable.
_R_CHECK_COMPILATION_FLAGS_KNOWN_=$(R CMD config --no-user-files CXX17FLAGS)
export _R_CHECK_COMPILATION_FLAGS_KNOWN_

R CMD build "$root"
if ! R CMD check --as-cran --no-manual pacbayes_*.tar.gz; then
  tail -n 200 pacbayes.Rcheck/tests/*.fail 2>/dev/null || true
  exit 1
fi
if ! grep 'FAIL 0 .* SKIP 0 ' pacbayes.Rcheck/tests/testthat.Rout | tail -n 1; then
  tail -n 40 pacbayes.Rcheck/tests/testthat.Rout
  exit 1
fi
Rscript "$root/tools/run-readme.R" \
  pacbayes.Rcheck/00_pkg_src/pacbayes/README.md pacbayes.Rcheck
if ! grep -x 'Status: OK' pacbayes.Rcheck/00check.log; then
  grep -A 5 -E 'ERROR|WARNING|NOTE' pacbayes.Rcheck/00check.log
  exit 1
fi
