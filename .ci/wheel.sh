#!/usr/bin/env bash
# Builds the Python wheel, and uses it outside the checkout, in a conda-forge environment with
# NumPy 2. It tests how the parts fit, so it compiles without optimising.
set -eu
cd "$(dirname "$0")/.."
# shellcheck source=.ci/helpers.sh
source .ci/helpers.sh

install_packages "${build_packages[@]}" git
command -v micromamba >/dev/null || die "this step needs micromamba, to install from conda-forge"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
quietly micromamba create --yes --prefix "$work/env" --channel conda-forge python=3.12 'numpy>=2' \
  gymnasium pip pybind11 pytest pytorch-cpu scikit-build-core
python=("$work/env/bin/python" -B)

copy_sources "$work/source"
cd "$work"
kernels=portable
! grep -qw avx2 /proc/cpuinfo || kernels=avx2
! grep -qw avx512vl /proc/cpuinfo || kernels=avx512
CMAKE_BUILD_PARALLEL_LEVEL=$(cores) quietly "${python[@]}" -m pip install --no-build-isolation \
  --no-index --config-settings cmake.define.CMAKE_CXX_FLAGS_RELEASE=-O0 "git+file://$work/source"
rm -rf source

expect "($kernels kernels)" env/bin/ludolab bench othello --seconds 0
print_kernels=("${python[@]}" -c "import ludolab; print(ludolab.KERNELS)")
expect "$kernels" "${print_kernels[@]}"
expect portable env LUDOLAB_KERNELS=portable "${print_kernels[@]}"
"${python[@]}" -m pytest -q -ra -p no:cacheprovider "$root/tests/python"

cat "$root/README.md" "$root/docs/python.md" | code_blocks python >manual.py
quietly "${python[@]}" manual.py
alphazero=("${python[@]}" "$root/examples/python/alphazero.py" --games 4 --simulations 4
  --test-simulations 4 --test-games 6 --opponent random --minutes 0.02)
expect "alphazero scores" "${alphazero[@]}" high-voltage:players=3 --out voltage.pt
expect "alphazero scores" "${alphazero[@]}" connect-four --algorithm puct
expect bestmove "${alphazero[@]}" connect-four --serve <<<$'ugi\nposition startpos\ngo nodes 4'
