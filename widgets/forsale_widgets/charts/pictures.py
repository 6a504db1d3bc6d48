"""A chart as a picture: in a cell's output, in a saved notebook and in a file."""

import base64
import html
import io
import json
import os
import re
import sys
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import altair as alt
from altair.utils.schemapi import debug_mode

from forsale_furnace.rules.arguments import bad_argument
from forsale_furnace.rules.errors import GameError, quoted
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.spelling import printable
from forsale_furnace.storage.edition import require_full_kit

from .look import Spec as Spec

T = TypeVar("T")

# JupyterLab bundles Vega-Lite 5, which draws what Altair 6 writes but does not know its media type.
VEGA_LITE = "application/vnd.vegalite.v5+json"
_NAME = "forsale-furnace"
STILL_SCALE = 1.25
INK = "#22262b"
_PLACEHOLDER = "currentColor"
_DATA = ("datasets", "values", "domain")  # where that word is no colour
_BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")
# Altair's settings are global, and JupyterLab runs a widget's callbacks beside a running cell.
ALTAIR = threading.RLock()


def _inline(data: Any) -> Any:
    """Return a chart's data as Altair's default transformer would, in a tenth of the time."""
    pd = sys.modules.get("pandas")
    if pd and isinstance(data, pd.DataFrame) and not len(data.select_dtypes(["datetime", "datetimetz"]).columns):
        return {"values": json.loads(data.to_json(orient="records", double_precision=6))}
    return alt.to_values(data)


def spec_of(chart: alt.TopLevelMixin) -> Spec:
    """Return a chart's Vega-Lite. Validation takes longer than playing thousands of games, so only the tests do it."""
    with ALTAIR, debug_mode(False), alt.data_transformers.enable(_NAME):
        return chart.to_dict(validate=False)


def _each_text(part: Any, change: Callable[[str], str], but: tuple[str, ...] = ()) -> Any:
    if isinstance(part, dict):
        return {
            change(str(key)): value if key in but else _each_text(value, change, but) for key, value in part.items()
        }
    if isinstance(part, list | tuple):
        return [_each_text(value, change, but) for value in part]
    return change(part) if isinstance(part, str) else part


def _is_ours(spec: Spec) -> bool:
    return isinstance(spec.get("usermeta"), dict) and "headline" in spec["usermeta"]


def _printed(spec: Spec) -> Spec:
    """Return the spec in dark on white, since a picture cannot follow the page's theme."""
    if _is_ours(spec):
        spec = _each_text(spec, lambda text: INK if text == _PLACEHOLDER else text, but=_DATA)
        spec |= {"background": "white", "padding": 12}
    # A letter that XML forbids would make the converter abort the whole process, in a user's own chart too.
    safe: Spec = _each_text(spec, printable)
    return safe


def _converted(convert: Callable[[Spec], T], spec: Spec) -> T:
    spec = _printed(spec)
    try:
        return convert(spec)
    except ValueError:
        # Vega may cut a long label in the middle of an emoji, and the converter refuses the half.
        plainer = _each_text(spec, partial(_BEYOND_16_BITS.sub, lambda letter: f"U+{ord(letter[0]):X}"))
        if plainer == spec:
            raise
        return convert(plainer)


def svg(spec: Spec) -> str:
    import vl_convert  # the browser's edition has neither this nor Pillow

    return _converted(vl_convert.vegalite_to_svg, spec)


def png(spec: Spec, scale: float = 2) -> bytes:
    import vl_convert

    return _converted(partial(vl_convert.vegalite_to_png, scale=scale), spec)


def _still(spec: Spec) -> tuple[str, int]:
    """Return a PNG in base 64, and its width on the page. A palette makes it a third of the size."""
    from PIL import Image

    image: Image.Image = Image.open(io.BytesIO(png(spec, STILL_SCALE)))
    if _is_ours(spec):
        image = image.convert("RGB").quantize(40, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)
    file = io.BytesIO()
    image.save(file, "PNG", optimize=True)
    return base64.b64encode(file.getvalue()).decode(), round(image.width / STILL_SCALE)


def still(spec: Spec) -> str:
    """Return the chart as an `<img>`, which shows even in a notebook that is not trusted."""
    data, width = _still(spec)
    words = html.escape(spec.get("description", tr("A chart")))
    return f'<img src="data:image/png;base64,{data}" alt="{words}" width="{width}" style="max-width:100%">'


def save(chart: alt.TopLevelMixin, path: str | Path) -> None:
    """Write an Altair chart to a file whose name ends in `.svg` or `.png`, dark on white.

    >>> import forsale_furnace as ff, forsale_widgets as fw
    >>> game = ff.new_game("forsale-solo").play("deal 3 14 27").play("high")
    >>> fw.charts.save(fw.charts.bids(game), "bids.svg")
    """
    require_full_kit(tr("Saving a chart needs the full kit: see {address}"))
    if not isinstance(chart, alt.TopLevelMixin):
        raise bad_argument("chart", chart, tr("an Altair chart, such as an explorer's .chart"))
    is_path = isinstance(path, str | os.PathLike) and "\0" not in str(path)
    if not is_path or Path(path).suffix.lower() not in (".svg", ".png"):
        raise bad_argument("path", path, tr("a name ending in .svg or .png"))
    path, spec = Path(os.path.expanduser(path)), spec_of(chart)
    try:
        path.write_bytes(png(spec) if path.suffix.lower() == ".png" else svg(spec).encode())
    except OSError as error:
        said = tr("The chart could not be saved as {path}: {reason}.", path=quoted(path), reason=error.strerror)
        raise GameError(said) from None


def _render(spec: Spec, **options: Any) -> tuple[Spec, Spec]:
    """Return a cell's output: the chart itself for a trusted notebook, and a picture for all other readers."""
    words = spec["usermeta"]["headline"] if _is_ours(spec) else spec.get("description")
    schema = re.sub(r"v6[\d.]*json$", "v5.json", spec.get("$schema", ""))
    bundle = {
        VEGA_LITE: spec | {"$schema": schema},
        "text/plain": tr("<Chart: {words}>", words=words) if words else tr("<Chart>"),
    }
    metadata = {VEGA_LITE: options} if options else {}
    try:
        bundle["image/png"], width = _still(spec)
    except ValueError:
        return bundle, metadata  # such as data at an address that only the browser can reach
    return bundle, metadata | {"image/png": {"width": width, "alt": spec.get("description", tr("A chart"))}}


alt.data_transformers.register(_NAME, _inline)
alt.renderers.register(_NAME, _render)
# The default needs the internet, except in marimo, which fails on our output. A renderer that the user chose stays.
_marimo = sys.modules.get("marimo")
if alt.renderers.active == "default" and not (_marimo and _marimo.running_in_notebook()):
    alt.renderers.enable(_NAME, **alt.renderers.options)
