#!/usr/bin/env bash
# Builds the C++ for other platforms, with warnings as errors, and runs the checks
# in tools/core-checks/ on each: tools/portability.sh [part ...]. The default is all.
#
#   part      builds                  runs               Debian's packages
#   gcc       src/                    natively
#   clang     src/, with libc++       natively           clang libc++-dev libc++abi-dev
#   windows   src/, with mingw-w64    under wine         g++-mingw-w64-x86-64-posix wine wine64
#   arm       the core, for aarch64   under qemu         g++-aarch64-linux-gnu qemu-user
#   syntax    nothing: mingw-w64 only reads src/         g++-mingw-w64-x86-64-posix
#   fma       the package, with fused multiply-adds, for the tests of stored results
#   workflow  nothing: actionlint, from conda-forge unless installed, reads .github/
#
# PACBAYES_BUILD names a folder in which to keep the objects between runs.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
build=${PACBAYES_BUILD:-$scratch}
export MAKEFLAGS=${MAKEFLAGS:--j2}
mingw=x86_64-w64-mingw32

source tools/cpp-flags.sh
mapfile -t core < <(find src -mindepth 2 -name '*.cpp' | sort)
glue=(src/*.cpp)
checks=(tools/core-checks/*.cpp)

fail() { echo "$1" >&2; exit 1; }

# Compiles the sources with the command $cxx, into the folder $out, and lists the objects.
compile() {
  local objects=("${@/#/$out/}")
  objects=("${objects[@]/%.cpp/.o}")
  make -s -f - "${objects[@]}" >&2 <<MAKE || return
$out/%.o: %.cpp
	mkdir -p \$(@D)
	$cxx ${flags[*]} \$(EXCUSED) -MMD -MP -c \$< -o \$@
# R's table of routines needs these casts.
$out/src/RcppExports.o: EXCUSED = -Wno-cast-function-type
-include ${objects[*]/%.o/.d}
MAKE
  printf '%s\n' "${objects[@]}"
}

# Links the core and its checks, without R. The arguments go to the linker.
link_checks() {
  compile "${core[@]}" "${checks[@]}" >"$scratch/objects"
  $cxx "@$scratch/objects" -pthread "$@" -o "$out/checks.exe"
}

part_gcc() {
  cxx="g++ -O2 -fPIC -flto -ffat-lto-objects"
  compile "${core[@]}" "${glue[@]}" >"$scratch/package"
  # Linking with LTO finds two types that share a name.
  $cxx -flto=2 -Wall -Wextra -Werror -shared "@$scratch/package" -o "$out/package.so"
  link_checks -fno-lto
  "$out/checks.exe"
  if xargs readelf -sW <"$scratch/package" | grep -E '^File:|align_val_t' | grep -B1 align_val_t; then
    fail "Over-aligned new needs macOS 10.14. On the heap, pad a type instead of aligning it."
  fi
  if grep -rnE 'long +double' src --include='*.cpp' --include='*.h'; then
    fail "A long double is a plain double on Apple's ARM."
  fi
}

part_clang() {
  cxx="clang++ -O2 -stdlib=libc++"
  compile "${glue[@]}" >/dev/null
  link_checks
  "$out/checks.exe"
}

part_windows() {
  cxx="$mingw-g++-posix -O2"
  compile "${glue[@]}" >/dev/null
  link_checks -static
  # A run could not show this: Debian has patched its compiler, and R's for Windows may differ.
  if $mingw-objdump -d "$out/checks.exe" | grep -E 'vmov(ap[sd]|dqa).*%[yz]mm'; then
    fail "An aligned AVX move may crash on Windows. See src/support/cpu.h."
  fi
  WINEPREFIX=$out/wine WINEDEBUG=-all wine "$out/checks.exe"
  WINEPREFIX=$out/wine wineserver --wait
}

# Here GCC fuses multiply-adds, and a char has no sign.
part_arm() {
  cxx="aarch64-linux-gnu-g++ -O2 -Wno-psabi"
  link_checks -static
  qemu-aarch64 "$out/checks.exe"
}

part_syntax() {
  cxx="$mingw-g++-posix -fsyntax-only"
  compile "${core[@]}" "${glue[@]}" >/dev/null
}

part_fma() {
  # A copy, so that the checkout's own object files stay as they are.
  mkdir -p "$out/library" "$out/pacbayes"
  cp -rp DESCRIPTION NAMESPACE R data inst src tests tools "$out/pacbayes"
  find "$out/pacbayes/src" \( -name '*.o' -o -name '*.so' \) -delete
  echo "CXX17FLAGS = -O2 -mfma -ffp-contract=fast" >"$out/Makevars"
  local stored
  stored=$(grep -lE 'fixture|snapshot' tests/testthat/test-*.R |
    sed -E 's/.*test-(.*)\.R/^\1$/' | paste -sd '|')
  R_MAKEVARS_USER=$out/Makevars R_LIBS=$out/library${R_LIBS:+:$R_LIBS} \
    Rscript "$out/pacbayes/tools/test.R" "$stored"
}

part_workflow() {
  command -v actionlint >/dev/null ||
    micromamba create -q -y -p "$out/conda" -c conda-forge actionlint
  PATH=$PATH:$out/conda/bin actionlint .github/workflows/*
}

[ $# -gt 0 ] || set -- gcc clang windows arm fma workflow
for part; do
  declare -F "part_$part" >/dev/null || fail "There is no part called $part."
  echo "-- $part"
  out=$build/$part
  "part_$part"
done
echo "Passed: $*."
