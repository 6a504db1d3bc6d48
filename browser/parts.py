"""The Python that the browser runs, as a few zips. What is imported comes as bytecode, which starts sooner."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from importlib import import_module
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from forsale_furnace.rules.language import ENGLISH, LOCALE, languages
from forsale_furnace.storage.cache import source_digest

HERE = Path(__file__).parent
ROOT = HERE.parent
PYODIDE = HERE / "node_modules" / "pyodide"
LITE_KERNEL = Path(sys.prefix, "share/jupyter/labextensions/@jupyterlite/pyodide-kernel-extension")
LIVE_NOTEBOOKS = sorted(ROOT.glob("notebooks/[01]*.ipynb"))  # the later ones need pandas
TRANSLATIONS = [code for code in languages() if code != ENGLISH]
KIT = "forsale_furnace", "forsale_widgets"


class Part(NamedTuple):
    packages: str  # each is a wheel of requirements.txt or of JupyterLite's kernel, or else installed here
    imports: str  # what a visit is likely to import


PARTS = {
    "kit": Part(
        "anywidget comm ipywidgets lazy_loader mistune platformdirs psygnal traitlets typing_extensions",
        "asyncio forsale_page mistune.plugins.table",
    ),
    "kernel": Part(
        "asttokens executing ipykernel ipython ipython_pygments_lexers matplotlib_inline micropip piplite "
        "prompt_toolkit pure_eval pygments pyodide_kernel stack_data wcwidth",
        "piplite.piplite pyodide_kernel",
    ),
    "numpy": Part("numpy", "numpy numpy.typing numpy.lib.format"),
    "charts": Part(
        "altair attrs jinja2 jsonschema jsonschema_specifications markupsafe narwhals packaging referencing rpds_py",
        "altair",
    ),
    "encodings": Part("charset_normalizer", "charset_normalizer"),
    "qr": Part("segno", "segno"),
}
# Fetched when they are first imported.
LATER = {"numpy": "numpy.zip", "altair": "charts.zip", "charset_normalizer": "encodings.zip", "segno": "qr.zip"}
_UNUSED_FOLDERS = {
    *("__pycache__", "tests", "nbextension", "labextension", "cli", "sboms"),
    *("f2py", "include", "random", "fft", "polynomial"),  # of NumPy
    *("_metadata", "_pandas_like", "_arrow", "_polars", "_duckdb", "_spark_like", "_dask", "_ibis"),  # for data frames
}
_UNUSED_ENDINGS = ".a", ".po", ".pxd", ".c", ".h", ".typed", "RECORD", "-gnu.so", "-darwin.so", ".pyd"


def build(stage: Path) -> tuple[dict[str, bytes], str]:
    """Return each zip by its name, and the folder that they are unpacked into."""
    wheels = [*_downloaded_wheels(stage / "wheels"), *LITE_KERNEL.glob("static/pypi/*.whl")]
    for name, part in PARTS.items():
        for package in part.packages.split():
            _add(package, wheels, stage / "parts" / name)
    _add_the_kit(stage / "parts" / "kit")
    for code in TRANSLATIONS:  # each is a part of its own, so that nobody else downloads it
        inside = Path(KIT[0], LOCALE.name, code)
        os.renames(stage / "parts" / "kit" / inside, stage / "parts" / code / inside)
    shutil.unpack_archive(PYODIDE / "python_stdlib.zip", stage / "stdlib")
    imports = [module for part in PARTS.values() for module in part.imports.split()]
    subprocess.run(["node", HERE / "bytecode.mjs", stage, *imports], check=True)
    zips = {f"{folder.name}.zip": _zipped(folder) for folder in [stage / "stdlib", *(stage / "parts").iterdir()]}
    return zips, (stage / "site-packages").read_text()


def _downloaded_wheels(folder: Path) -> list[Path]:
    info = json.loads((PYODIDE / "pyodide-lock.json").read_text())["info"]
    platform = f"--platform=pyemscripten_{info['abi_version']}_wasm32", f"--python-version={info['python']}"
    wanted = "--no-deps", "--only-binary=:all:", f"--requirement={HERE / 'requirements.txt'}"
    subprocess.run([sys.executable, "-m", "pip", "download", "-qq", f"--dest={folder}", *platform, *wanted], check=True)
    return list(folder.iterdir())


def _add(package: str, wheels: list[Path], folder: Path) -> None:
    if wheel := next((wheel for wheel in wheels if wheel.name.startswith(f"{package}-")), None):
        shutil.unpack_archive(wheel, folder, "zip")
        return
    for file in distribution(package).files or ():
        if file.parts[0] != ".." and _is_used(Path(file)):
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file.locate(), folder / file)


def _add_the_kit(folder: Path) -> None:
    """Copy the kit in, laid out as a checkout so that the course finds its notebooks."""
    for package in KIT:
        shutil.copytree(import_module(package).__path__[0], folder / package, ignore=lambda *_: ["__pycache__"])
    # The cache knows the kit's version by its sources, and bytecode takes their place.
    (folder / KIT[0] / "rules" / "recipe.json").write_text(json.dumps(source_digest("")))
    for path in ROOT / "pyproject.toml", *HERE.glob("page/*.py"):
        shutil.copy(path, folder)
    (folder / "notebooks").mkdir()
    for path in LIVE_NOTEBOOKS:
        cells = [cell | {"outputs": []} for cell in json.loads(path.read_bytes())["cells"]]
        (folder / "notebooks" / path.name).write_text(json.dumps({"cells": cells}))


def _is_used(path: Path) -> bool:
    if path.suffix == ".pyi":
        return path.parts[0] in KIT  # lazy_loader reads these
    return _UNUSED_FOLDERS.isdisjoint(path.parts) and not path.name.endswith(_UNUSED_ENDINGS)


def _zipped(folder: Path) -> bytes:
    """Return a zip with no dates, so that an unchanged part keeps its name, and is not downloaded again."""
    with zipfile.ZipFile(content := BytesIO(), "w") as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder)
            has_bytecode = Path(f"{path}c").exists()
            if path.is_file() and _is_used(name) and not has_bytecode:
                archive.writestr(zipfile.ZipInfo(name.as_posix()), path.read_bytes(), zipfile.ZIP_DEFLATED, 9)
    return content.getvalue()
