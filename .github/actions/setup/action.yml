name: Set up
description: Installs micromamba and ccache, and keeps compiled objects from one run to the next. ./dev installs everything else.
inputs:
  key:
    description: What tells this job's cache from the others'
    required: true
runs:
  using: composite
  steps:
    - uses: ./.github/actions/micromamba
    - shell: bash
      run: source scripts/lib.sh && need_packages ccache
    - uses: actions/cache@v4
      with:
        path: ~/.cache/ccache
        key: ccache-${{ inputs.key }}-${{ github.sha }}
        restore-keys: ccache-${{ inputs.key }}-
