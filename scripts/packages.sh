# shellcheck shell=bash
# Installs what a command needs. Packages go by their Debian names on every system.
# macOS has bash 3.2, which lacks associative arrays and takes an empty array for an unset one.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/reprise
oldest_boost=1.81
oldest_cmake=4.4
oldest_gcc=16
system_prefixes=/usr/local:/usr

fail() {
  echo "dev: $*" >&2
  exit 2
}

has_program() { command -v "$1" >/dev/null; }

# Prints apt, brew or none.
package_manager() {
  if [[ $(uname -s) == Darwin ]]; then
    if has_program brew; then echo brew; else echo none; fi
  elif has_program apt-get && has_program dpkg-query; then
    echo apt
  else
    echo none
  fi
}

# The program that a package is wanted for, if any. A copy from anywhere else does as well.
program_of() {
  case $1 in
    g++ | ninja-build) echo "${1%-build}" ;;
    clang | clang-[0-9]*) echo "${1/clang/clang++}" ;;
    nodejs) echo node ;;
    cmake | ccache | git | gdb | python3 | shellcheck | clang-format-* | clang-tidy-*)
      echo "$1"
      ;;
  esac
}

# Homebrew's name for a package. It has none for those that only Linux needs.
formula_of() {
  case $1 in
    cmake | ccache | git | shellcheck) echo "$1" ;;
    ninja-build) echo ninja ;;
    libboost-dev) echo boost ;;
    libfast-float-dev) echo fast_float ;;
    libxxhash-dev) echo xxhash ;;
    libfmt-dev) echo fmt ;;
    libcli11-dev) echo cli11 ;;
    libbenchmark-dev) echo google-benchmark ;;
    gnu-g++) echo gcc ;;
  esac
}

is_debian_package_installed() {
  [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

as_root() {
  if [[ $(id -u) == 0 ]]; then
    "$@"
  else
    has_program sudo || fail "this takes root, and there is no sudo. As root, run: $*"
    sudo "$@"
  fi
}

update_apt_lists() {
  [[ -z ${are_apt_lists_new:-} ]] || return 0
  # One repository that is out of reach need not stop the others' packages.
  as_root apt-get update -qq >&2 || true
  are_apt_lists_new=yes
}

is_new_boost() { dpkg --compare-versions "${1:-0}" ge "$oldest_boost"; }

# Prints the version of the newest Boost whose headers are installed, by apt or by hand.
installed_boost() {
  local folders folder version prefixes=${CMAKE_PREFIX_PATH:-}:$system_prefixes:
  IFS=: read -ra folders <<<"${CMAKE_INCLUDE_PATH:-}:${prefixes//://include:}"
  for folder in "${folders[@]}"; do
    [[ -f $folder/boost/version.hpp ]] || continue
    version=$(sed -n 's/^#define BOOST_LIB_VERSION "\(.*\)"/\1/p' "$folder/boost/version.hpp")
    echo "${version//_/.}"
  done | sort -V | tail -n 1
}

# Prints the package to take Boost from: the system's default if that is new enough, since its other
# packages are built against it, and else the newest that it has.
choose_boost_package() {
  local version
  version=$(LC_ALL=C apt-cache policy libboost-dev | sed -n 's/^ *Candidate: \([0-9].*\)/\1/p')
  if is_new_boost "$version"; then
    echo libboost-dev
    return
  fi
  version=$(apt-cache pkgnames libboost1. | sed -n 's/^libboost\([0-9.]*\)-dev$/\1/p' |
    sort -V | tail -n 1)
  is_new_boost "$version" ||
    fail "Reprise needs Boost $oldest_boost or later, and apt has none. Unpack a release from" \
      "boost.org, and put its folder in CMAKE_INCLUDE_PATH; it need not be built."
  echo "libboost$version-dev"
}

# Debian holds one Boost at a time, and would remove the old one with all that depends on it.
unpack_boost_in_cache() {
  echo "dev: unpacking $1 into $cache/boost, and leaving the system's older Boost alone." \
    "For a project of your own, put $cache/boost/usr/include in CMAKE_INCLUDE_PATH." >&2
  rm -rf "$cache/boost.new"
  mkdir -p "$cache/boost.new"
  (cd "$cache/boost.new" && apt-get download -qq "$1" && dpkg-deb -x ./*.deb . && rm ./*.deb) >&2
  rm -rf "$cache/boost"
  mv "$cache/boost.new" "$cache/boost"
  use_cached_boost
}

use_cached_boost() {
  [[ ! -d $cache/boost ]] ||
    export CMAKE_INCLUDE_PATH=${CMAKE_INCLUDE_PATH:+$CMAKE_INCLUDE_PATH:}$cache/boost/usr/include
}

install_with_apt() {
  local missing=() package boost removal=--no-remove
  [[ ${REPRISE_MAY_REMOVE_PACKAGES:-} != ON ]] || removal=--remove
  for package in "$@"; do
    if [[ $package == libboost-dev ]]; then
      boost=$(installed_boost)
      ! is_new_boost "$boost" || continue
      update_apt_lists
      package=$(choose_boost_package)
      if [[ -n $boost ]]; then
        unpack_boost_in_cache "$package"
        continue
      fi
    fi
    is_debian_package_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "dev: installing ${missing[*]}" >&2
  update_apt_lists
  # A system that has just started may still be installing its own updates.
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq -o DPkg::Lock::Timeout=300 \
    --no-install-recommends "$removal" "${missing[@]}" >&2 ||
    fail "apt could not install these: ${missing[*]}. If it has to remove others for that, as it" \
      "does another version of libc++, set REPRISE_MAY_REMOVE_PACKAGES=ON to let it."
}

install_with_brew() {
  local missing=() unknown=() package formula
  for package in "$@"; do
    formula=$(formula_of "$package")
    if [[ -z $formula ]]; then
      unknown+=("$package")
    elif ! brew list --versions "$formula" >/dev/null 2>&1; then
      missing+=("$formula")
    fi
  done
  ((${#unknown[@]} == 0)) || fail "this command needs Linux, for: ${unknown[*]}"
  ((${#missing[@]})) || return 0
  echo "dev: installing ${missing[*]}" >&2
  brew install "${missing[@]}" >&2
}

# CMake says which libraries are missing, so this names just the programs.
report_missing_programs() {
  local missing=() package program
  for package in "$@"; do
    program=$(program_of "$package")
    [[ -z $program ]] || missing+=("$program")
  done
  ((${#missing[@]} == 0)) ||
    fail "install these programs, since there is no apt or Homebrew to do it: ${missing[*]}"
}

# need_packages PACKAGE...: installs those that are missing, and says which.
need_packages() {
  local wanted=() package program
  for package in "$@"; do
    program=$(program_of "$package")
    [[ -n $program ]] && has_program "$program" || wanted+=("$package")
  done
  ((${#wanted[@]})) || return 0
  case $(package_manager) in
    apt) install_with_apt "${wanted[@]}" ;;
    brew) install_with_brew "${wanted[@]}" ;;
    none) report_missing_programs "${wanted[@]}" ;;
  esac
}

# need_conda_packages FOLDER PACKAGE...: for what Debian lacks. Does nothing if the folder has them.
need_conda_packages() {
  local folder=$1
  shift
  [[ $(cat "$folder/reprise-packages" 2>/dev/null) != "$*" ]] || return 0
  has_program micromamba ||
    fail "$* come from conda-forge, and micromamba is not on the PATH (https://mamba.readthedocs.io)"
  echo "dev: installing $* into $folder" >&2
  micromamba create -y -q -p "$folder" --override-channels -c conda-forge "$@" >&2
  echo "$*" >"$folder/reprise-packages"
}

# is_older VERSION COMMAND...: whether the first version that the command prints is before VERSION.
is_older() {
  local least=$1 found
  shift
  found=$("$@" 2>/dev/null | sed -n '1s/^[^0-9]*\([0-9][0-9.]*\).*/\1/p')
  [[ -n $found && $(printf '%s\n' "$least" "$found" | sort -V | head -n 1) != "$least" ]]
}

# Debian's and Ubuntu's own CMake and g++ are too old, so conda-forge's go first on the PATH.
need_new_build_tools() {
  local name
  if is_older "$oldest_cmake" cmake --version; then
    need_conda_packages "$cache/cmake" "cmake>=$oldest_cmake"
    PATH=$cache/cmake/bin:$PATH
  fi
  [[ -z ${CXX:-} && $(uname -s) == Linux ]] && is_older "$oldest_gcc" g++ -dumpversion || return 0
  need_conda_packages "$cache/gcc" "gxx>=$oldest_gcc"
  mkdir -p "$cache/gcc/for-system"
  for name in cc c++ gcc g++; do
    # With its own sysroot it would not see the system's libraries.
    printf '#!/bin/sh\nexec "%s" --sysroot=/ -B/usr/lib/%s -idirafter /usr/include/%s "$@"\n' \
      "$cache/gcc/bin/$name" "$(uname -m)-linux-gnu"{,} >"$cache/gcc/for-system/$name"
    chmod +x "$cache/gcc/for-system/$name"
  done
  PATH=$cache/gcc/for-system:$PATH
}

use_cached_boost
