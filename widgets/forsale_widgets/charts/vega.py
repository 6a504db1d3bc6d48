"""Vega for the browser, without the internet. It is 0.9 MB, so a kernel sends it once for all its charts."""

from __future__ import annotations

import anywidget

from forsale_furnace.storage import edition
from forsale_furnace.storage.cache import cached

# `static/chart.js` takes it from the shelf.
_ENTRY = """
const shelf = (globalThis.forsaleFurnaceVega ??= {});
shelf.embed ??= vegaEmbed;
for (const ready of shelf.waiting?.splice(0) ?? []) ready(shelf.embed);
export default { render() {} };
"""
_carriers: list[anywidget.AnyWidget] = []


def bundle() -> str:
    """Bundling takes two seconds and 100 MB, so it is kept. The browser's edition brings it."""
    if edition.IN_BROWSER:
        return edition.shipped("vega.js").decode()
    from importlib.metadata import version

    def build() -> bytes:
        import vl_convert

        return str(vl_convert.javascript_bundle(_ENTRY)).encode()

    return cached("vega.js", version("vl-convert-python") + _ENTRY, build).decode()


def send() -> None:
    """A widget that is never shown carries it, so a page that is reloaded gets it again with the other widgets."""
    if not _carriers or _carriers[0].comm is None:
        carrier = type("Vega", (anywidget.AnyWidget,), {"_esm": bundle()})
        _carriers[:] = [carrier()]
