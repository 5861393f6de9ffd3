#!/usr/bin/env bash
# Usage: tests/fuzz/fuzz.sh SECONDS [TARGET...]
# Fuzzes each target for SECONDS. Its corpus, log and findings stay in build-fuzz/TARGET.
set -eu
cd "$(dirname "$0")/../.."
# shellcheck source=cmake/setup.sh
source cmake/setup.sh

seconds=${1:?how many seconds for each target?}
install_packages "${build_packages[@]}" clang-16 libclang-rt-16-dev libomp-16-dev llvm-16
quietly cmake --preset fuzz
quietly cmake --build --preset fuzz --parallel "$(cores)"
cd build-fuzz

targets=("${@:2}")
((${#targets[@]} > 0)) || mapfile -t targets < <(./ludolab_fuzz)

# Usage: fuzz SECONDS TARGET
fuzz() {
  mkdir -p "$2/corpus"
  cd "$2"
  if LUDOLAB_FUZZ=$2 ../ludolab_fuzz -max_total_time="$1" -timeout=20 corpus >log 2>&1; then
    echo "$2: $(tail -n 1 log)"
  else
    echo "$2: FAILED; see $PWD/log"
    return 1
  fi
}
export -f fuzz
printf '%s\n' "${targets[@]}" | xargs -n 1 -P "$(cores)" bash -c 'fuzz "$@"' - "$seconds"
