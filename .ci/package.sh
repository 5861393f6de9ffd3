#!/usr/bin/env bash
# Uses ludolab as others do: from its Debian package, with find_package, and with FetchContent.
# It tests how the parts fit, so it compiles without optimising, in a third of the time.
set -eu
cd "$(dirname "$0")/.."
# shellcheck source=.ci/helpers.sh
source .ci/helpers.sh

install_packages "${build_packages[@]}" ccache dpkg-dev file git
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
quick=(-G Ninja -DCMAKE_CXX_FLAGS_RELEASE=-O0)
export CCACHE_DIR=$work/ccache CMAKE_BUILD_PARALLEL_LEVEL
CMAKE_BUILD_PARALLEL_LEVEL=$(cores)

# play_the_example NAME CMAKE_FLAG...
play_the_example() {
  quietly cmake -S example -B "$1" "${quick[@]}" "${@:2}"
  quietly cmake --build "$1"
  expect 2401 "$1/connect-four" perft connect-four 4
  expect "20 games" "$1/connect-four" tournament connect-four --agent cautious mcts:nodes=100 --games 20
  expect "100 games" "$1/connect-four" selfplay connect-four --agent greedy --explore 0.3 --games 100 --seed 1
  expect "84 inputs" "$1/connect-four" tune connect-four --out "$1/net.safetensors" --test-games 0
  expect "2 games" "$1/connect-four" tournament othello --agent cautious random --games 2
}

# A copy of the sources, so that it can be taken away.
copy_sources "$work/source"
cd "$work"
cp -r source/examples/connect-four example

echo "FetchContent, without MPI"
play_the_example fetched -DLUDOLAB_URL="file://$work/source" -DLUDOLAB_MPI=OFF \
  -DCMAKE_CXX_COMPILER_LAUNCHER=ccache

echo "The package"
# In the folders that FetchContent used, ccache has all that does not depend on MPI.
fetched=$work/fetched/_deps/ludolab
rm -rf "$fetched-build"
quietly cmake -S "$fetched-src" -B "$fetched-build" --preset package "${quick[@]}" -DLUDOLAB_KERNELS=avx2
quietly cmake --build "$fetched-build"
ln -s "$fetched-build" "$fetched-src/build-package"
quietly env -C "$fetched-src" cpack --preset package -B "$work/packages"
expect libsqlite3 dpkg-deb --field packages/ludolab_*.deb Depends
dpkg-deb --extract packages/ludolab_*.deb system
rm -rf source fetched
kernels=portable
! grep -qw avx2 /proc/cpuinfo || kernels=avx2
expect "($kernels kernels)" system/usr/bin/ludolab bench othello --seconds 0
expect "(portable kernels)" env LUDOLAB_KERNELS=portable system/usr/bin/ludolab bench othello --seconds 0
expect "2 games" system/usr/bin/ludolab tournament xiangqi --agent auto:nodes=100 random --games 2
expect tournament zcat -f system/usr/share/man/man6/ludolab.6*
expect complete cat system/usr/share/bash-completion/completions/ludolab

echo "find_package"
play_the_example found -DCMAKE_PREFIX_PATH="$work/system/usr"
quietly cmake -S system/usr/share/doc/ludolab/examples/tournament-and-fit -B workflows "${quick[@]}" \
  -DCMAKE_PREFIX_PATH="$work/system/usr"
quietly cmake --build workflows
expect "Elo in 200 games" workflows/tournament-and-fit
