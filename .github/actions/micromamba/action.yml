name: Install micromamba
description: ./dev takes GCC, CMake, Node.js and Emscripten from conda-forge with it.
runs:
  using: composite
  steps:
    - shell: bash
      run: apt-get update -qq && apt-get install -y -qq ca-certificates bzip2
    - uses: mamba-org/setup-micromamba@v2
      with:
        init-shell: none
