# Shared by ./dev and the scripts beside this file. Run from the project's root.

build_packages=(g++ cmake ninja-build ccache git libboost1.81-dev libfast-float-dev libxxhash-dev
                libfmt-dev libcli11-dev)
fuzz_packages=(clang-19 libclang-rt-19-dev llvm-19 python3)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev libmpfr-dev libbox2d-dev clang gdb
               libxml2-utils parallel procps "${fuzz_packages[@]}")

# Installs those of the Debian packages that are missing, and says which.
need_packages() {
  local missing=() package sudo=()
  if ! command -v dpkg-query >/dev/null; then
    echo "dev: not Debian, so make sure of these yourself: $*" >&2
    return
  fi
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "dev: installing ${missing[*]}" >&2
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# build_preset PRESET [TARGET...]. Output goes to standard error, to keep results apart.
build_preset() {
  local preset=$1
  shift
  need_packages "${build_packages[@]}"
  [[ $preset != release && $preset != debug ]] || need_packages "${test_packages[@]}"
  [[ -f build/$preset/build.ninja ]] || cmake --preset "$preset" >&2
  cmake --build --preset "$preset" ${1:+--target "$@"} >&2
}

export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER-ccache}
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

# need_conda_program PACKAGE[=VERSION] PROGRAM: for what Debian lacks. It goes into the user's cache,
# and last on the PATH, so that the compilers and linkers which come with it shadow nothing.
need_conda_program() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/reprise/${1%%=*}
  if [[ ! -x $prefix/bin/$2 ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "dev: $1 comes from conda-forge, and micromamba is not on the PATH. Install micromamba" \
        "(https://mamba.readthedocs.io), or put your own $2 on the PATH." >&2
      exit 2
    fi
    echo "dev: installing $1 into $prefix" >&2
    micromamba create -y -q -p "$prefix" -c conda-forge "$1" >&2
  fi
  PATH=$PATH:$prefix/bin
}
