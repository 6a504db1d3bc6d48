#!/usr/bin/env bash
# Install the last commit outside the checkout, from a wheel and then from a git URL, and try the commands each time.
# The argument is a Python that has the test tools.
set -euo pipefail
cd "$(dirname "$0")/.."
python=${1:-.venv/bin/python}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

home="$scratch/ボード games"
git clone --quiet . "$scratch/clone"
"$python" -m build --outdir "$scratch/dist" "$scratch/clone" >"$scratch/build.log" 2>&1 || { cat "$scratch/build.log"; exit 1; }
"$python" scripts/check_wheel.py "$scratch/clone" "$scratch"/dist/*.whl
"$python" -m venv "$home"
pip=("$home/bin/python" -m pip --disable-pip-version-check --quiet)

for source in "$scratch"/dist/*.whl "git+file://$scratch/clone"; do
    echo "Installing $source"
    # The pins only constrain, so a dependency that the package forgets to declare is not there.
    "${pip[@]}" install --no-compile --constraint binder/requirements.txt "$source"
    FORSALE_FURNACE_COMMAND="$home/bin/forsale-furnace" "$python" -m pytest -q -rfEs tests/browser/test_commands_in_browser.py
    "${pip[@]}" uninstall --yes forsale-furnace
done
