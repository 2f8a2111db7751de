name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  REPRISE_WERROR: "ON"

jobs:
  checks:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
        with:
          key: checks
      - run: .ci/run

  # A shard for each build of reprise-matrix.json but the reference, which every shard makes.
  # With fewer shards than builds, some shards take two: none is left out.
  toolchain:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17]
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
        with:
          key: toolchain-${{ matrix.shard }}
      - run: >-
          ./dev matrix --shard ${{ matrix.shard }}/${{ strategy.job-total }}
          --json shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.json

  verdict:
    needs: toolchain
    if: ${{ !cancelled() }}
    uses: ./.github/workflows/merge.yml

  # These compare with the committed goldens, and so with every build above.
  windows:
    runs-on: windows-latest
    env:
      # Until someone has seen what MSVC warns of.
      REPRISE_WERROR: "OFF"
    steps:
      - uses: actions/checkout@v4
      - run: choco upgrade cmake --yes
      # The toolchain file installs the ports of vcpkg.json.
      - run: >-
          cmake -B build -DREPRISE_BUILD_TESTS=OFF -DVCPKG_TARGET_TRIPLET=x64-windows-static-md
          --toolchain "$env:VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build build --config Release --target reprise --parallel
      - run: build/bin/Release/reprise.exe verify corpora

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: ./dev build
      - run: build/release/bin/reprise verify corpora
