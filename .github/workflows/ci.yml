name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    # Debian, since .ci/run installs its Chromium; Ubuntu's is a snap.
    container:
      image: python:${{ matrix.python }}-bookworm
      options: --init --shm-size=1g
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Let git read a checkout that another user made
        run: git config --global --add safe.directory '*'
      - run: bash .ci/run
