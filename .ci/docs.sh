#!/usr/bin/env bash
# Runs the examples of the README, the tutorials and the how-to pages, each page in an empty folder, as a newcomer would.
set -eu
# shellcheck source=.ci/helpers.sh
source "$(dirname "$0")/helpers.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

run_examples() (
  cd "$(mktemp -d -p "$work")"
  ln -s "$root/run" run
  code_blocks sh >examples.sh
  grep -q '^\./run ' examples.sh
  bash -ex examples.sh </dev/null >output.txt
)

# .ci/run has run ./check already.
grep -v '^\./check' "$root/README.md" | run_examples
for page in designing-a-game for-engine-authors for-researchers; do
  run_examples <"$root/docs/$page.md"
done
# What follows the tutorial's patch needs a changed program, so the patch is only checked.
# shellcheck disable=SC2016  # the backticks are Markdown's
sed '/^```diff$/,$d' "$root/docs/tutorial.md" | run_examples
code_blocks diff <"$root/docs/tutorial.md" | git -C "$root" apply --check
