"""The course's notebooks in JupyterLite, started by the same extension as in the kit's JupyterLab."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from parts import FIRST_JS, LITE_KERNEL, LIVE_NOTEBOOKS, PARTS

from forsale_furnace.cli.lab_extension import WORDS, kit_code
from forsale_furnace.cli.serving import STATIC

_EXTENSIONS = (
    LITE_KERNEL,
    *(LITE_KERNEL.parents[1] / name for name in ("@jupyter-widgets/jupyterlab-manager", "anywidget")),
)
_RESTORING = {
    "restore-tip": "Put the notebook back as it came. Your version is kept as a copy.",
    "restored-with-copy": "The notebook is as it came. Your version is kept as {copy}.",
}
_NEEDS_THE_KIT = re.compile(r"\]\((2\d-[\w-]+)\.ipynb(#[^)]*)?\)")
# As the kernel writes it, or merely opening a notebook would save a copy, which would hide later versions.
_METADATA = {
    "kernelspec": {"name": "python", "display_name": "Python (Pyodide)", "language": "python"},
    "language_info": {
        "name": "python",
        "version": "3.8",
        "file_extension": ".py",
        "mimetype": "text/x-python",
        "codemirror_mode": {"name": "python", "version": 3},
        "nbconvert_exporter": "python",
        "pygments_lexer": "ipython3",
    },
}


def build(folder: Path, stage: Path, kernel_js: str, lite_js: str) -> None:
    """Build JupyterLite in `folder`. The two scripts are named from the site's edition/."""
    (stage / "files").mkdir(parents=True)
    for path in LIVE_NOTEBOOKS:
        notebook = json.loads(_NEEDS_THE_KIT.sub(r"](#site/notebooks/\1.html)", path.read_text(encoding="utf-8")))
        notebook["metadata"] |= _METADATA
        (stage / "files" / path.name).write_text(json.dumps(notebook))
    kernel = {
        "pyodideUrl": f"./../edition/{kernel_js}",
        "disablePyPIFallback": True,
        # Named as loaded, or the kernel would fetch them.
        "loadPyodideOptions": {"packages": [*PARTS["kernel"].packages.split(), "pyodide-kernel", "comm", "jedi"]},
    }
    overrides = json.loads((STATIC / "overrides.json").read_text())
    overrides["@jupyterlab/apputils-extension:themes"] = {"adaptive-theme": True}
    settings = {
        "appName": "For Sale and Furnace",
        "disabledExtensions": ["@jupyterlite/application-extension:service-worker-manager"],  # the site has its own
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        "settingsOverrides": overrides,
        "forsaleFurnace": {
            "notebooks": [path.name for path in LIVE_NOTEBOOKS],
            "code": {path.name: kit_code(path.read_bytes()) for path in LIVE_NOTEBOOKS},
            "words": WORDS | _RESTORING,
            "kernel": "python",
        },
    }
    (stage / "jupyter-lite.json").write_text(
        json.dumps({"jupyter-lite-schema-version": 0, "jupyter-config-data": settings})
    )
    extensions = [*_EXTENSIONS, STATIC / "labextensions" / "forsale-furnace"]
    config = {"federated_extensions": list(map(str, extensions)), "ignore_sys_prefix": True, "apps": ["lab"]}
    config |= {"no_sourcemaps": True, "no_unused_shared_packages": True, "output_dir": str(folder)}
    (stage / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": config}))
    built = subprocess.run(
        [sys.executable, "-m", "jupyterlite_core", "build"], cwd=stage, capture_output=True, text=True
    )
    if built.returncode:
        raise SystemExit(built.stdout + built.stderr)
    shutil.rmtree(folder / "extensions/@jupyterlite/pyodide-kernel-extension/static/pypi")
    (folder / "service-worker.js").unlink()
    page = folder / "lab" / "index.html"
    head, boot, rest = page.read_text(encoding="utf-8").partition("await import(")
    assert boot, "JupyterLite's page starts in another way now."
    head = head.replace("<script>", f"<script>{FIRST_JS}</script><script>", 1)
    page.write_text(f'{head}await import("../../edition/{lite_js}"); {boot}{rest}', encoding="utf-8")
