"""The course's notebooks in JupyterLite, started by the same extension as in the kit's JupyterLab."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from parts import LITE_KERNEL, LIVE_NOTEBOOKS, PARTS

from forsale_furnace.cli.course_folder import in_language
from forsale_furnace.cli.lab_extension import kit_code
from forsale_furnace.cli.serving import STATIC
from forsale_furnace.rules.language import ENGLISH, languages

_EXTENSIONS = (
    LITE_KERNEL,
    *(LITE_KERNEL.parents[1] / name for name in ("@jupyter-widgets/jupyterlab-manager", "anywidget")),
)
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


def answers(code: str, words: dict[str, dict[str, str]]) -> bytes:
    """Return what lite.js tells the extension of one language's notebooks."""
    cells = {path.name: kit_code(in_language(path, code).read_bytes()) for path in LIVE_NOTEBOOKS}
    return json.dumps({"code": cells, "words": words["lite"], "notices": words["notices"]}).encode()


def _copy_notebook(english: Path, code: str, folder: Path) -> None:
    pages = "notebooks" if code == ENGLISH else f"{code}/notebooks"
    text = in_language(english, code).read_text(encoding="utf-8")
    notebook = json.loads(_NEEDS_THE_KIT.sub(rf"](#site/{pages}/\1.html)", text))
    notebook["metadata"] |= _METADATA
    (copy := in_language(folder / english.name, code)).parent.mkdir(parents=True, exist_ok=True)
    copy.write_text(json.dumps(notebook))


def build(folder: Path, stage: Path, kernel_js: str, lite_js: str, first_js: str) -> None:
    """Build JupyterLite in `folder`. Two scripts are named from the site's edition/, and the third is given whole."""
    for path in LIVE_NOTEBOOKS:
        for code in languages():
            _copy_notebook(path, code, stage / "files")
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
            "languages": languages(),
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
    head = head.replace("<script>", f"<script>{first_js}</script><script>", 1)
    page.write_text(f'{head}await import("../../edition/{lite_js}"); {boot}{rest}', encoding="utf-8")
