"""Check that a wheel holds the two packages and the course, whole, and nothing else.

python scripts/check_wheel.py CHECKOUT WHEEL
"""

import re
import subprocess
import sys
import zipfile

checkout, wheel = sys.argv[1:]
command = ["git", "ls-files", "forsale_furnace", "widgets/forsale_widgets", "notebooks"]
tracked = subprocess.run(command, cwd=checkout, check=True, capture_output=True, text=True).stdout.splitlines()
wanted = {name.removeprefix("widgets/") for name in tracked}
with zipfile.ZipFile(wheel) as archive:
    names = [name for name in archive.namelist() if ".dist-info/" not in name]
wanted.add("jupyter_server_config.d/forsale-furnace.json")  # so that any JupyterLab beside the kit starts its notebooks
found = {
    re.sub(".*/share/forsale-furnace/course/", "notebooks/", re.sub(".*/etc/jupyter/", "", name)) for name in names
}
if found != wanted:
    sys.exit(f"The wheel lacks {sorted(wanted - found)} and should not have {sorted(found - wanted)}.")
print(f"The wheel has all {len(wanted)} files.")
