"""The user's own copy of the course, kept up to date without ever overwriting their work."""

import hashlib
import json
from contextlib import suppress
from importlib.metadata import files
from pathlib import Path
from typing import NamedTuple

from ..rules.errors import GameError
from ..storage.disk import write_atomically

# What each notebook said when we put it there, which is how an edit is told from an upgrade.
_MANIFEST = ".course.json"


class Delivery(NamedTuple):
    written: list[Path]
    outdated: list[Path]  # edited by the user, while the kit has a newer one
    untouched: list[Path]  # the same as the kit's, byte for byte


def shipped_notebooks() -> list[Path]:
    """Those of the checkout that this code runs from, or else those that were installed with it."""
    checkout = Path(__file__).parents[2]
    if (checkout / "pyproject.toml").is_file() and (found := sorted(checkout.glob("notebooks/*.ipynb"))):
        return found
    installed = [Path(str(file.locate())) for file in files("forsale-furnace") or () if file.parent.name == "course"]
    if not installed:
        raise GameError("The course's notebooks are missing from this installation. Install forsale-furnace again.")
    return sorted(installed)


def deliver(notebooks: list[Path], folder: Path) -> Delivery:
    """Copy what is missing, and replace what is out of date and unedited."""
    known = _read_manifest(folder)
    manifest, delivery = dict(known), Delivery([], [], [])
    for source in notebooks:
        target, latest = folder / source.name, source.read_bytes()
        present = target.read_bytes() if target.exists() else None
        ours, theirs = _cells(latest), None if present is None else _cells(present)
        if theirs is None or theirs == known.get(source.name) != ours:
            write_atomically(target, latest)
            delivery.written.append(target)
            present, theirs = latest, ours
        if theirs == ours:
            manifest[source.name] = ours
        elif known.get(source.name) != ours:
            delivery.outdated.append(target)
        if present == latest:
            delivery.untouched.append(target)
    if manifest != known and not folder.samefile(notebooks[0].parent):
        write_atomically(folder / _MANIFEST, json.dumps(manifest, indent=1).encode())
    return delivery


def _cells(content: bytes) -> str:
    """A digest of what the cells say. Running a notebook changes only its outputs, and is not an edit."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        cells = json.loads(content)["cells"]
        content = json.dumps([(cell["cell_type"], "".join(cell["source"])) for cell in cells]).encode()
    return hashlib.sha256(content).hexdigest()


def _read_manifest(folder: Path) -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / _MANIFEST).read_bytes()))
    return {}
