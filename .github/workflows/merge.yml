# Joins the calling run's shard-*.json into one verdict. A shard that left none is a failure.
name: Merge

on:
  workflow_call:

permissions:
  contents: read

jobs:
  merge:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
        with:
          key: merge
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      - run: ./dev build
      - run: build/release/bin/reprise merge shard-*.json --mixed-builds --junit verdict.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: verdict
          path: verdict.xml
