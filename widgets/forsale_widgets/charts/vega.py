"""Vega for the browser, without the internet. It is 0.9 MB, so a kernel sends it once for all its charts."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from importlib.metadata import version

import anywidget

from forsale_furnace.storage.cache import cache_folder
from forsale_furnace.storage.disk import write_atomically

# `static/chart.js` takes it from the shelf.
_ENTRY = """
const shelf = (globalThis.forsaleFurnaceVega ??= {});
shelf.embed ??= vegaEmbed;
for (const ready of shelf.waiting?.splice(0) ?? []) ready(shelf.embed);
export default { render() {} };
"""
_carriers: list[anywidget.AnyWidget] = []


def _stamp(script: bytes) -> bytes:
    return hashlib.sha256(script + _ENTRY.encode()).hexdigest().encode()


def bundle() -> str:
    """Bundling takes two seconds and 100 MB, so it is kept. A missing, damaged or read-only cache costs only that."""
    path = cache_folder() / f"vega-{version('vl-convert-python')}.js"
    with suppress(OSError):
        stamp, _, script = path.read_bytes().partition(b"\n")
        if stamp == _stamp(script):
            return script.decode()
    import vl_convert

    script = vl_convert.javascript_bundle(_ENTRY).encode()
    with suppress(OSError):
        write_atomically(path, _stamp(script) + b"\n" + script)
    return script.decode()


def send() -> None:
    """A widget that is never shown carries it, so a page that is reloaded gets it again with the other widgets."""
    if not _carriers or _carriers[0].comm is None:
        carrier = type("Vega", (anywidget.AnyWidget,), {"_esm": bundle()})
        _carriers[:] = [carrier()]
