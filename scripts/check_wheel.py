"""Check that a wheel holds the two packages and the course, whole, and nothing else.

python scripts/check_wheel.py CHECKOUT WHEEL
"""

import subprocess
import sys
import zipfile
from pathlib import PurePosixPath

checkout, wheel = sys.argv[1:]
command = ["git", "ls-files", "forsale_furnace", "widgets/forsale_widgets", "notebooks"]
tracked = subprocess.run(command, cwd=checkout, check=True, capture_output=True, text=True).stdout.splitlines()
wanted = {name.removeprefix("widgets/") for name in tracked}
with zipfile.ZipFile(wheel) as archive:
    paths = [PurePosixPath(name) for name in archive.namelist() if ".dist-info/" not in name]
wanted.add("jupyter_server_config.d/forsale-furnace.json")  # so that any JupyterLab beside the kit starts its notebooks
folders = {"course": "notebooks", "jupyter_server_config.d": "jupyter_server_config.d"}
found = {f"{folders[path.parent.name]}/{path.name}" if path.parent.name in folders else str(path) for path in paths}
if found != wanted:
    sys.exit(f"The wheel lacks {sorted(wanted - found)} and should not have {sorted(found - wanted)}.")
print(f"The wheel has all {len(wanted)} files.")
