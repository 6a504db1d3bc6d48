"""In Pyodide: import the kit and the named modules, and leave bytecode beside the source of all that they load."""

import marshal
import os
import sys
import sysconfig
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType, SimpleNamespace
from typing import Any

STAGE = Path("/stage")
KIT = STAGE / "parts" / "kit"
STDLIB = next(path for path in sys.path if path.endswith(".zip"))
_UNCHECKED = b"\1" + bytes(11)  # in place of the source's date, so that the same source gives the same bytes
_compile = SourceFileLoader.source_to_code


def write(source: object, code: CodeType) -> CodeType:
    Path(f"{source}c").write_bytes(MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code))
    return code


def compile_and_keep(loader: SourceFileLoader, source: bytes, path: str, **options: Any) -> CodeType:
    return write(path, _compile(loader, source, path, **options))


SourceFileLoader.source_to_code = compile_and_keep
sys.path[:0] = map(str, KIT.parent.iterdir())
sys.modules["_page"] = SimpleNamespace(partOf=lambda module: None)  # every part is here already
for name in os.environ["MODULES"].split():
    import_module(name)
for path in sorted(KIT.glob("forsale_*/*/**/*.py")):
    if "cli" not in path.parts:
        try:
            import_module(".".join(path.relative_to(KIT).with_suffix("").parts).removesuffix(".__init__"))
        except ModuleNotFoundError as missing:  # it needs the full kit, so only its failure is worth a download
            write(path, compile(f"import {missing.name}", path, "exec"))

for module in list(sys.modules.values()):
    if (file := getattr(module, "__dict__", {}).get("__file__") or "").startswith(STDLIB):
        source = Path(file.replace(STDLIB, f"{STAGE}/stdlib"))
        level = 0 if "pyodide" in file else 2  # without docstrings, but that Pyodide reads its own
        write(source, compile(source.read_bytes(), file, "exec", dont_inherit=True, optimize=level))
(STAGE / "site-packages").write_text(sysconfig.get_path("purelib"))
