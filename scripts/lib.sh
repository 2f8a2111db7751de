# shellcheck shell=bash disable=SC2034
# Shared by ./dev and the scripts beside this file. Run from the project's root.
source scripts/packages.sh

build_packages=(cmake ninja-build libboost-dev libfast-float-dev libxxhash-dev libfmt-dev
                libcli11-dev)
# For the search for a source line, which is left out where they are missing.
[[ $(package_manager),$(uname -m) != apt,x86_64 ]] || build_packages+=(libzydis-dev libdw-dev)
# A compiler that the user has named need not be the system's.
[[ -n ${CXX:-} ]] || build_packages+=(g++)
fuzz_packages=(clang-19 clang-tools-19 libclang-rt-19-dev llvm-19 python3)
test_packages=(ccache git libgtest-dev libgmock-dev librapidcheck-dev libmpfr-dev libbox2d-dev clang
               gdb libxml2-utils parallel procps dpkg-dev file "${fuzz_packages[@]}")

cores=$(getconf _NPROCESSORS_ONLN)
# Unlike getconf, nproc knows if this process may use only some of them.
! has_program nproc || cores=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}

# configure_preset PRESET [cmake's arguments].
configure_preset() {
  need_packages "${build_packages[@]}"
  need_new_build_tools
  ! has_program ccache || export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER-ccache}
  cmake --preset "$@" >/dev/null
}

# build_preset PRESET TARGET [cmake's arguments]. Output goes to standard error, to keep results apart.
build_preset() {
  local preset=$1 target=$2
  shift 2
  configure_preset "$preset" "$@"
  cmake --build --preset "$preset" --target "$target" >&2
}
