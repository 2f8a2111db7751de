name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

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
      - name: Install what fetches micromamba
        run: apt-get update -qq && apt-get install -y -qq ca-certificates bzip2
      - name: Install micromamba, for Emscripten
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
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
    steps:
      - uses: actions/checkout@v4
      - run: >-
          vcpkg install --triplet x64-windows
          boost-json boost-describe boost-process fast-float xxhash fmt cli11
      - run: >-
          cmake -B build -DREPRISE_BUILD_TESTS=OFF
          "-DCMAKE_PREFIX_PATH=$env:VCPKG_INSTALLATION_ROOT/installed/x64-windows"
      - run: cmake --build build --config Release --target reprise --parallel
      - run: build/bin/Release/reprise.exe verify corpora

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: brew install boost fast_float xxhash fmt cli11
      - run: cmake -B build -DREPRISE_BUILD_TESTS=OFF "-DCMAKE_PREFIX_PATH=$(brew --prefix)"
      - run: cmake --build build --target reprise --parallel 3
      - run: build/bin/reprise verify corpora
