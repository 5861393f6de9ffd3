#!/usr/bin/env bash
# Usage: tidy.sh [FILE...]
# Runs clang-tidy on these sources and headers, or without any on all C++.
set -eu
cd "$(dirname "$0")/.."
# shellcheck source=cmake/setup.sh
source cmake/setup.sh

# clang_tidy BUILD_FOLDER FILE
clang_tidy() {
  local checks=
  # The analyser spends minutes inside GoogleTest's macros, and the sanitizers run every path of a
  # test anyway.
  [[ /${2#"$PWD"} != */@(tests|tidy_tests.dir)/* ]] || checks='-clang-analyzer-*'
  # The builds warn of shadowed names. Here, files that never meet would shadow each other's.
  clang-tidy-16 -p "$1" --quiet --checks="$checks" --extra-arg=-Wno-unknown-warning-option \
    --extra-arg=-Wno-pragma-once-outside-header --extra-arg=-Qunused-arguments \
    --extra-arg=-fno-caret-diagnostics --extra-arg=-Wno-shadow "$2"
}
export -f clang_tidy

install_packages clang-tidy-16 libomp-16-dev
if (($# > 0)); then
  folder=build-tidy/files
  quietly cmake --preset native -B "$folder" "${test_flags[@]}" -DLUDOLAB_UNITY=OFF
  units=("$@")
else
  # The analyser follows a unit into its files only if the unit's path has the word UnifiedSource.
  folder=build-tidy/UnifiedSource
  quietly cmake --preset native -B "$folder" "${test_flags[@]}" -DLUDOLAB_TIDY=ON
  mapfile -t units < <(sed -n 's/^ *"file": "\([^"]*\)".*/\1/p' "$folder/compile_commands.json")
fi
printf '%s\0' "${units[@]}" | xargs -0 -n 1 -P "$(cores)" bash -c 'clang_tidy "$@"' - "$folder"
