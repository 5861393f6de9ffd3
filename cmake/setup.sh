# shellcheck shell=bash
# What ./run, ./check and .ci/run share: installing packages, and building.
# Everything here prints to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

# shellcheck disable=SC2034  # the scripts that source this file use these
{
  build_packages=(g++ cmake ninja-build libcereal-dev libcli11-dev libedit-dev libeigen3-dev libfmt-dev
    libsqlite3-dev libtomlplusplus-dev libuchardet-dev libutf8proc-dev libzip-dev nlohmann-json3-dev)
  test_packages=(libbenchmark-dev libgmock-dev libgtest-dev librapidcheck-dev python3
    python3-numpy python3-selenium chromium chromium-driver fairy-stockfish fairymax grhino hoichess sjaakii
    libopenmpi-dev openmpi-bin iproute2 man-db pybind11-dev python3-dev python3-pytest)
  # Debian's packages serve the system's Python, whichever one is first on the PATH.
  test_flags=(-DLUDOLAB_TESTS=ON -DLUDOLAB_PYTHON=ON -DPython_EXECUTABLE=/usr/bin/python3)
}

die() {
  printf 'ludolab: %s\n' "$@" >&2
  exit 1
}

cores() { getconf _NPROCESSORS_ONLN; }

# Without Debian's tools we can only look for the programs. CMake then names any missing library.
require_programs() {
  local program missing=()
  for program in cmake ninja "${CXX:-c++}"; do
    command -v "$program" >/dev/null || missing+=("$program")
  done
  ((${#missing[@]} == 0)) || die "these programs are missing: ${missing[*]}" \
    "on Debian, the build takes these packages: $*"
}

# sudo may ask for a password only when somebody is there to type it.
can_sudo() {
  command -v sudo >/dev/null && { sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v; }; }
}

install_packages() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    require_programs "$@"
    return
  fi
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  local advice=("these packages are missing: ${missing[*]}"
    "as root, run: apt-get update && apt-get install ${missing[*]}")
  if (($(id -u) != 0)); then
    can_sudo || die "${advice[@]}"
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  "${apt[@]}" update >&2 </dev/null || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 </dev/null || die "${advice[@]}"
}

# Runs a command, and shows what it printed only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || {
    printf '%s\n' "$output" >&2
    return 1
  }
}

# Prints the checkout's path and the processor's features. A change in either needs a fresh build.
build_environment() {
  echo "$root"
  grep -m 1 '^flags' /proc/cpuinfo 2>/dev/null || true
}

# Prints the path of mpi.h. CMake looks for MPI only when it configures, so a change must rerun it.
mpi_library() {
  local folder
  folder=$(mpicxx --showme:incdirs 2>/dev/null) || return 0
  ls "${folder%% *}/mpi.h" 2>/dev/null || true
}

# configure [CMAKE_FLAG...]
configure() {
  local noted=$root/build/.circumstances fresh=() mpi=$root/build/.mpi
  if [[ $(cat "$noted" 2>/dev/null) != "$(build_environment)" ]]; then
    fresh=(--fresh)
    [[ ! -d $root/build ]] || find "$root/build" -name '*.o' -delete
  fi
  if (($# > 0 || ${#fresh[@]} > 0)) || [[ ! -f $root/build/build.ninja ]] ||
    [[ $(cat "$mpi" 2>/dev/null) != "$(mpi_library)" ]]; then
    quietly cmake -S "$root" --preset native "${fresh[@]}" "$@" || return
    build_environment >"$noted"
    mpi_library >"$mpi"
  fi
}

# build TARGET [CMAKE_FLAG...]
build() (
  mkdir -p "$root/build"
  exec 9>"$root/build/.lock"
  ! command -v flock >/dev/null || flock 9
  configure "${@:2}" || die "the build could not be configured"
  local make=(ninja -C "$root/build" -j "$(cores)" "$1")
  if "${make[@]}" -n 2>/dev/null | grep -E 'Building CXX|Re-running' | grep -qv version.cpp; then
    "${make[@]}" >&2 </dev/null
  else
    quietly "${make[@]}"
  fi || die "the build failed"
)
