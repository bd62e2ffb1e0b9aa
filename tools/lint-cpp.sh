#!/usr/bin/env bash
# Checks the C++ that we wrote: its layout, and clang-tidy, which also gives clang's
# warnings, against macOS's standard library. tools/portability.sh has GCC's.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/cpp-flags.sh

ours() { find src tools -name "$1" ! -name RcppExports.cpp | sort; }

{ ours '*.cpp'; ours '*.h'; } | xargs clang-format --dry-run --Werror
ours '*.cpp' | xargs -P 2 -I{} clang-tidy --quiet {} -- "${flags[@]}" -stdlib=libc++ 2>&1 |
  { grep -v 'warnings\? generated' || true; }
echo "The C++ is clean."
