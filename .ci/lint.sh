#!/usr/bin/env bash
# Usage: lint.sh FILE...
# Runs each language's linters on those of the files that are in it. tidy.sh runs clang-tidy.
set -eu
cd "$(dirname "$0")/.."
# shellcheck source=cmake/setup.sh
source cmake/setup.sh

files=("$@")

# matching REGEX sets `chosen`, and fails if no file matches.
matching() {
  mapfile -t chosen < <(printf '%s\n' "${files[@]}" | grep -E "$1")
  ((${#chosen[@]} > 0))
}

if matching '\.[ch]pp$'; then
  install_packages clang-format-16
  clang-format-16 --dry-run --Werror "${chosen[@]}"
  if grep -nHE '#include ["<](\.\./|/|ludolab/.*\.\.)' "${chosen[@]}"; then
    die "include headers as ludolab/LAYER/..., so that no include goes round the layers"
  fi
fi

if matching '\.(sh|bash)$|^(run|check|\.ci/run)$'; then
  install_packages shellcheck
  shellcheck --external-sources "${chosen[@]}"
fi

if matching '\.pyi?$'; then
  install_packages flake8 mypy python3-numpy
  flake8 --max-line-length 100 "${chosen[@]}"
  mapfile -t sources < <(printf '%s\n' "${chosen[@]}" | grep -v '^tests/')
  ((${#sources[@]} == 0)) || /usr/bin/mypy --cache-dir build-tidy/mypy "${sources[@]}"
fi

if matching '\.(m?js|css)$'; then
  command -v npm >/dev/null || install_packages npm
  quietly npm ci --prefix .ci/web --ignore-scripts --no-audit --no-fund
  web=.ci/web/node_modules/.bin
  if matching '\.m?js$'; then
    "$web/eslint" --config .ci/web/eslint.config.mjs "${chosen[@]}"
  fi
  if matching '\.js$'; then
    "$web/tsc" --noEmit --strict --allowJs --checkJs --target es2021 "${chosen[@]}"
  fi
  if matching '\.css$'; then
    "$web/stylelint" --config .ci/web/stylelint.json "${chosen[@]}"
  fi
fi
