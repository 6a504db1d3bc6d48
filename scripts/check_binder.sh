#!/usr/bin/env bash
# Do with the last commit what Binder would, short of building the image. The argument is a Python 3.11.
set -euo pipefail
python=${1:-python3}
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone --quiet "$checkout" "$scratch/clone"
cd "$scratch/clone"

echo "== repo2docker reads the configuration"
"$python" -m venv "$scratch/repo2docker"
"$scratch/repo2docker/bin/python" -m pip install --quiet jupyter-repo2docker
"$scratch/repo2docker/bin/jupyter-repo2docker" --no-build --no-run --user-name jovyan --user-id 1000 . 2>&1 | tee "$scratch/plan" | sed -n 1,3p
for used in python=3.11 fonts-noto-cjk binder/requirements.txt binder/postBuild binder/start; do
    grep -q "$used" "$scratch/plan" || { echo "The image would not use $used."; exit 1; }
done

echo "== The pins install, and postBuild runs"
"$python" -m venv "$scratch/env"
export PATH="$scratch/env/bin:$PATH" FORSALE_FURNACE_CACHE="$scratch/cache"
export JUPYTER_CONFIG_DIR="$scratch/config" JUPYTER_DATA_DIR="$scratch/jupyter"
python -m pip install --quiet -r binder/requirements.txt
binder/postBuild
python -m pip check

echo "== The notebooks run and the app opens, with nothing left to compile"
python -m pip install --quiet -r binder/requirements.txt -r requirements-dev.txt
# A file that is built again keeps its name, and perhaps its bytes, but not its time.
cached() { find "$FORSALE_FURNACE_CACHE" -type f -printf '%P %T@\n' | sort; }
cached >"$scratch/warmed"
test -s "$scratch/warmed" || { echo "postBuild left the cache empty."; exit 1; }
CI=true binder/start python -m pytest -q --nbval --nbval-current-env notebooks tests/browser/test_binder_in_browser.py
cached | diff "$scratch/warmed" - || { echo "scripts/warm.py missed these."; exit 1; }
