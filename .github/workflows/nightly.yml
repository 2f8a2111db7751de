name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  REPRISE_WERROR: "ON"

jobs:
  # What a newcomer does, on a system with nothing but micromamba.
  systems:
    runs-on: ubuntu-latest
    container: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: ["debian:12", "debian:13", "ubuntu:24.04"]
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/micromamba
      - run: ./dev verify
      - run: ./dev package
      - run: apt-get install -y ./build/release/reprise_*.deb
      - run: reprise verify corpora

  # Not on each push: a new release of a compiler can fail it with no change of ours.
  newest:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/micromamba
      - run: ./dev newest

  slow-tests:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
        with:
          key: slow-tests
      - run: ./dev test --all

  sweep:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
        with:
          key: sweep
      - run: ./dev build
      # Each night plays seeds that no night has played.
      - run: |
          first=$((GITHUB_RUN_NUMBER * 10000))
          seeds="--seeds=$first..$((first + 9999))"
          status=0
          build/release/bin/reprise sweep world "$seeds" --ticks 1000 --set scenario=small \
            --shard "$SHARD/4" --stop-after 10 --json "shard-$SHARD.json" || status=$?
          build/release/bin/reprise sweep idle "$seeds" --ticks 1000 \
            --shard "$SHARD/4" --stop-after 10 || status=$?
          exit "$status"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: |
            shard-*.json
            sweep-*/*.replay.jsonl

  verdict:
    needs: sweep
    if: ${{ !cancelled() }}
    uses: ./.github/workflows/merge.yml

  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
        with:
          key: fuzz
      - uses: actions/cache@v4
        with:
          path: fuzz-work
          key: fuzz-work-${{ github.run_id }}
          restore-keys: fuzz-work-
      - run: ./dev fuzz --minutes 240
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: fuzz-work
          path: fuzz-work

  planted-faults:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
        with:
          key: planted-faults
      - run: ./dev matrix --self-test
