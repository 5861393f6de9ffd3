#!/usr/bin/env bash
# Cross-builds for 64-bit ARM on Debian 12, runs the core and search tests and those of the network
# kernels under qemu, and checks that `bench` prints the signature of the native build.
#
#   cmake/cross-aarch64.sh [JOBS]
set -euo pipefail
# shellcheck source=cmake/setup.sh
source "$(dirname "$0")/setup.sh"

jobs=${1:-$(cores)}
[[ $# -le 1 && $jobs =~ ^[1-9][0-9]*$ ]] || die "usage: $0 [JOBS]"
folder=$root/build-aarch64
sysroot=$folder/sysroot

# apt works on a private, empty state and only downloads, so the system's packages stay as they are.
unpack_arm64_packages() {
  [[ $(cat "$sysroot/.packages" 2>/dev/null) != "$*" ]] || return 0
  local state=$folder/apt archive
  rm -rf "$state" "$sysroot"
  mkdir -p "$state"/{lists,archives}/partial
  touch "$state/status"
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state")
  quietly "${apt[@]}" update
  quietly "${apt[@]}" install -y --download-only --no-install-recommends "$@"
  for archive in "$state"/archives/*.deb; do
    dpkg-deb --extract "$archive" "$sysroot"
  done
  # Absolute links would lead out of the sysroot.
  # shellcheck disable=SC2016  # the inner shell expands these
  find "$sysroot" -lname '/*' -exec sh -c 'ln -sfn "$1$(readlink "$2")" "$2"' - "$sysroot" {} \;
  rm -r "$state"
  echo "$*" >"$sysroot/.packages"
}

signature() { "$@" bench --seconds 0 | grep Signature; }

install_packages g++-aarch64-linux-gnu qemu-user cmake ninja-build
mapfile -t libraries < <(printf '%s\n' "${build_packages[@]}" | grep -- '-dev$')
unpack_arm64_packages "${libraries[@]}" libbenchmark-dev libgmock-dev libgomp1 libgtest-dev \
  librapidcheck-dev

quietly cmake -S "$root" -B "$folder" -G Ninja --toolchain "$root/cmake/Aarch64.cmake" \
  -DLUDOLAB_INSTALL=OFF -DLUDOLAB_MPI=OFF -DLUDOLAB_TESTS=ON -DLUDOLAB_WERROR=ON \
  '-DLUDOLAB_TEST_FILES=core/*_test.cpp;search/*_test.cpp;eval/network_test.cpp'
ninja -C "$folder" -j "$jobs" -k 0 ludolab_tests

qemu=(qemu-aarch64 -L "$sysroot")
# One test starts the program as a child process, which qemu does not emulate. Those of the network's
# inputs use no vector kernel, and take minutes.
"${qemu[@]}" "$folder/ludolab_tests" --gtest_brief=1 \
  --gtest_filter='-Secrets.AnEngineIsTold*:Inputs.*'

native=$(signature "$root/run")
arm=$(signature "${qemu[@]}" "$folder/ludolab")
[[ $native == "$arm" ]] || die "native: $native" "aarch64: $arm"
echo "Both builds search alike. $arm"
