#!/usr/bin/env bash
# Runs the tests under AddressSanitizer and UndefinedBehaviorSanitizer, with gcc
# on Linux: tools/sanitize.sh [file pattern]
# PACBAYES_ODD_SHARE=1 widens the tests of odd input to every combination.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A copy, so that the checkout's own object files stay as they are.
mkdir "$scratch/library" "$scratch/pacbayes"
cp -r "$root"/{DESCRIPTION,NAMESPACE,R,data,inst,src,tests,tools} "$scratch/pacbayes"
find "$scratch/pacbayes/src" \( -name '*.o' -o -name '*.so' \) -delete

checks="-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
cat >"$scratch/Makevars" <<MAKEVARS
CXX17FLAGS = -O1 -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS $checks
LDFLAGS = $checks
MAKEVARS
export R_MAKEVARS_USER=$scratch/Makevars MAKEFLAGS=${MAKEFLAGS:--j2}
export R_LIBS=$scratch/library${R_LIBS:+:$R_LIBS}
R CMD INSTALL --no-test-load -l "$scratch/library" "$scratch/pacbayes"

# R itself is not instrumented, so the runtime is loaded ahead of it, and the
# memory that R never frees at exit is not counted as leaked.
LD_PRELOAD="$(g++ -print-file-name=libasan.so) $(g++ -print-file-name=libstdc++.so)" \
  ASAN_OPTIONS=detect_leaks=0 UBSAN_OPTIONS=print_stacktrace=1 \
  Rscript "$scratch/pacbayes/tools/test.R" "$@"
