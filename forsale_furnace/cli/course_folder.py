"""The user's own copy of the course, kept up to date without ever overwriting their work."""

import hashlib
import json
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from ..rules.language import ENGLISH
from ..storage.disk import write_atomically

# What each notebook said when we put it there, which is how an edit is told from an upgrade.
_MANIFEST = ".course.json"


class Delivery(NamedTuple):
    written: list[Path]
    outdated: list[Path]  # edited by the user, while the kit has a newer one
    untouched: list[Path]  # the same as the kit's, byte for byte


def in_language(english: Path, code: str) -> Path:
    """Return where a notebook's translation is: in a folder beside it, which is named for the language."""
    return english if code == ENGLISH else english.parent / code / english.name


def deliver(notebooks: list[Path], folder: Path) -> Delivery:
    """Copy what is missing, and replace what is out of date and unedited."""
    known = _read_manifest(folder)
    manifest, delivery = dict(known), Delivery([], [], [])
    for source in notebooks:
        target, latest = folder / source.name, source.read_bytes()
        present = target.read_bytes() if target.exists() else None
        ours, theirs = _digest_of_cells(latest), None if present is None else _digest_of_cells(present)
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


def restore(path: Path, ours: bytes) -> Path | None:
    """Put the kit's cells back, and leave the user's own among them. Return the copy that keeps any other change."""
    theirs, notebook, copy = path.read_bytes(), json.loads(ours), None
    places = {_source(cell): n for n, cell in enumerate(notebook["cells"])}
    ids = {cell["id"]: n for n, cell in enumerate(notebook["cells"])}
    placed: list[tuple[int, Any]] = list(enumerate(notebook["cells"]))
    try:
        cells, place, is_changed = json.loads(theirs)["cells"], -1, False
        has_locks = any(map(_is_locked, cells))  # without them, an older text of the kit's looks like the user's
        for cell in cells:
            place = places.get(_source(cell), ids.get(cell.get("id"), place))
            if _source(cell).strip() and _source(cell) not in places:
                is_own = has_locks and not _is_locked(cell) and cell.get("id") not in ids
                placed += [(place, cell)] * is_own
                is_changed |= not is_own
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        is_changed = True
    if is_changed:
        copy = next(free for n in count(1) if not (free := path.with_stem(f"{path.stem}-yours-{n}")).exists())
        write_atomically(copy, theirs)
    notebook["cells"] = [cell for _, cell in sorted(placed, key=lambda each: each[0])]
    write_atomically(path, json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n")
    return copy


def _source(cell: Any) -> str:
    return "".join(cell["source"])


def _is_locked(cell: Any) -> bool:
    return cell["metadata"].get("deletable") is False


def _digest_of_cells(content: bytes) -> str:
    """Return a digest of what the cells say. Running a notebook changes only its outputs, and is not an edit."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        cells = json.loads(content)["cells"]
        content = json.dumps([(cell["cell_type"], _source(cell)) for cell in cells]).encode()
    return hashlib.sha256(content).hexdigest()


def _read_manifest(folder: Path) -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / _MANIFEST).read_bytes()))
    return {}
