#!/usr/bin/env bash
# Usage: changed.sh [COMMIT]
# Builds, tests and lints what differs from a commit, by default HEAD. It is `./check --changed`.
set -eu
cd "$(dirname "$0")/.."
# shellcheck source=cmake/setup.sh
source cmake/setup.sh

# The test files that cover a file: itself if it is one, and else those of its layer.
tests_of() {
  case $1 in
    tests/*_test.cpp) echo "$1" ;;
    tests/data/* | tests/support/* | tests/reference/*) find tests -name '*_test.cpp' ;;
    tests/*/*) find "${1%/*}" -name '*_test.cpp' ;;
    weights/* | tiles/*) find tests/catalog -name '*_test.cpp' ;;
    workflows/*) find tests/workflows tests/cli -name '*_test.cpp' ;;
    util/*) find tests/core tests/records tests/selfplay tests/workflows tests/cli/learning_test.cpp -name '*_test.cpp' ;;
    docs/examples/* | docs/games/* | docs/adding-* | experiments/*) find tests/catalog tests/core -name '*_test.cpp' ;;
    */*) [[ ! -d tests/${1%%/*} ]] || find "tests/${1%%/*}" -name '*_test.cpp' ;;
  esac
}

install_packages git "${build_packages[@]}" "${test_packages[@]}"
base=$(git rev-parse --verify --quiet "${1:-HEAD}^{commit}") || die "'${1:-HEAD}' is not a commit"
mapfile -d '' -t changed < <(git diff -z --name-only --no-renames "$base" --; git ls-files -z --others --exclude-standard)
if ((${#changed[@]} == 0)); then
  echo "Nothing differs from ${1:-HEAD}." >&2
  exit 0
fi
present=()
for file in "${changed[@]}"; do
  [[ ! -f $file ]] || present+=("$file")
done

# Linting takes the core that a build of one unit leaves idle.
lint() {
  .ci/lint.sh "${present[@]}"
  mapfile -t sources < <(printf '%s\n' "${present[@]}" | grep -E '\.[ch]pp$')
  ((${#sources[@]} == 0)) || .ci/tidy.sh "${sources[@]}"
}
lint &
linting=$!
trap 'wait' EXIT

build all "${test_flags[@]}"
suites=$(for file in "${changed[@]}"; do tests_of "$file"; done | sort -u |
  xargs -r grep -shoP '^\w*(TEST|PROP)(_F|_P)?\(\K\w+' | sort -u | paste -sd '|')
if printf '%s\n' "${changed[@]}" | grep -qE '^(rl|python|tests/python|examples/python)/'; then
  suites+=${suites:+|}python
fi
if [[ -n $suites ]]; then
  ctest --preset native --parallel "$(cores)" --progress --tests-regex "(^|/)($suites)[./]"
else
  echo "No test is about these files; ./check runs them all." >&2
fi
wait "$linting"
echo "The changes pass. .ci/run checks everything." >&2
