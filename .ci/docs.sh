#!/usr/bin/env bash
# Runs the README's examples in an empty folder, one after the other, as a newcomer would.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd -P)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
ln -s "$root/run" run

# .ci/run has run ./check already.
# shellcheck disable=SC2016  # the backticks are Markdown's
sed -n '/^```sh$/,/^```$/{/^```/d;/^\.\/check/d;p}' "$root/README.md" >examples.sh
grep -q '^\./run ' examples.sh
bash -ex examples.sh </dev/null >output.txt
