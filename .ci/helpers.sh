# shellcheck shell=bash
# What the steps that use ludolab from outside share.

# shellcheck source=cmake/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cmake/setup.sh"

# expect TEXT COMMAND...
expect() {
  local output
  output=$("${@:2}")
  [[ $output == *"$1"* ]] || die "'$1' is not in the output of: ${*:2}" "$output"
}

# code_blocks LANGUAGE prints the code blocks of the Markdown on standard input.
code_blocks() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/d;p}"; }

# copy_sources FOLDER makes a Git repository of the working tree.
copy_sources() (
  cd "$root" || return
  mkdir "$1"
  git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents -t "$1"
  git -C "$1" init -q -b main
  git -C "$1" add -A
  git -C "$1" -c user.name=ci -c user.email=ci@localhost commit -qm "The sources"
)
