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
    timeout-minutes: 50
    # Debian, since .ci/run installs its Chromium; Ubuntu's is a snap.
    container:
      image: python:${{ matrix.python }}-bookworm
      options: --init --shm-size=1g
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: "24"
      - name: Let git read a checkout that another user made
        run: git config --global --add safe.directory '*'
      - run: bash .ci/run

  other-machines:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.15" }
          - { os: windows-latest, python: "3.11" }
          - { os: windows-latest, python: "3.15" }
          - { os: macos-latest, python: "3.15" }
          - { os: macos-15-intel, python: "3.13" }
    defaults:
      run:
        shell: bash
    env:
      PIP_ONLY_BINARY: ":all:"  # a runner has compilers, which a user may not
      BIN: ${{ startsWith(matrix.os, 'windows') && 'Scripts' || 'bin' }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install as a package, and use it away from the checkout
        run: |
          python -m venv "$RUNNER_TEMP/kit"
          "$RUNNER_TEMP/kit/$BIN/python" -m pip install --quiet --constraint binder/requirements.txt .
          cd "$RUNNER_TEMP"
          "kit/$BIN/forsale-furnace" --folder course --copy-only
          "kit/$BIN/forsale-furnace" simulate forsale-solo --bot steady --games 1000
          "kit/$BIN/python" -c "import forsale_widgets as fw; print(fw.app())"
      - name: The quick tests, with make
        if: runner.os != 'Windows'
        run: make quick
      - name: The quick tests, with pip as the manual says for Windows
        if: runner.os == 'Windows'
        run: |
          python -m venv .venv
          .venv/Scripts/python -m pip install --quiet -r binder/requirements.txt -r requirements-dev.txt --editable .
          .venv/Scripts/python -m pytest tests --quick -q -n 2
      - name: Tournaments, since each system starts processes in its own way
        run: .venv/$BIN/python -m pytest tests/analysis/test_tournament.py -q

  wheels:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make wheels-check
