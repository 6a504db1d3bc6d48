"""A chart as a picture: in a cell's output, in a saved notebook and in a file."""

import base64
import html
import io
import json
import os
import re
import threading
from pathlib import Path
from typing import Any

import altair as alt
import pandas as pd
import vl_convert
from PIL import Image

from forsale_furnace.rules.arguments import refusal
from forsale_furnace.rules.errors import GameError, quoted

Spec = dict[str, Any]

# JupyterLab bundles Vega-Lite 5, which draws what Altair 6 writes but does not know its media type.
VEGA_LITE = "application/vnd.vegalite.v5+json"
_NAME = "forsale-furnace"
STILL_SCALE = 1.25
INK = "#22262b"
_PLACEHOLDER = "currentColor"
# Altair's settings are global, and JupyterLab runs a widget's callbacks beside a running cell.
ALTAIR = threading.RLock()


def _inline(data: Any) -> Any:
    """Like Altair's default, in a tenth of the time."""
    if isinstance(data, pd.DataFrame) and not len(data.select_dtypes(["datetime", "datetimetz"]).columns):
        return {"values": json.loads(data.to_json(orient="records", double_precision=6))}
    return alt.to_values(data)


def spec_of(chart: alt.TopLevelMixin) -> Spec:
    """Without validation, which takes longer than playing thousands of games; the tests validate every chart."""
    with ALTAIR, alt.data_transformers.enable(_NAME):
        return chart.to_dict(validate=False)


def _on_paper(part: Any) -> Any:
    if isinstance(part, dict):
        return {key: value if key in ("datasets", "values") else _on_paper(value) for key, value in part.items()}
    if isinstance(part, list):
        return [_on_paper(value) for value in part]
    return INK if part == _PLACEHOLDER else part


def _is_ours(spec: Spec) -> bool:
    return isinstance(spec.get("usermeta"), dict) and "headline" in spec["usermeta"]


def _printed(spec: Spec) -> Spec:
    """A picture cannot follow the page's theme, so it brings its own paper and ink."""
    return _on_paper(spec) | {"background": "white", "padding": 12} if _is_ours(spec) else spec


def svg(spec: Spec) -> str:
    return vl_convert.vegalite_to_svg(_printed(spec))


def png(spec: Spec, scale: float = 2) -> bytes:
    return vl_convert.vegalite_to_png(_printed(spec), scale=scale)


def _still(spec: Spec) -> tuple[str, int]:
    """A PNG in base 64, with its width on the page. A palette makes it a third of the size."""
    image = Image.open(io.BytesIO(png(spec, STILL_SCALE)))
    if _is_ours(spec):
        small = image.convert("RGB").quantize(40, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)
    else:
        small = image
    file = io.BytesIO()
    small.save(file, "PNG", optimize=True)
    return base64.b64encode(file.getvalue()).decode(), round(image.width / STILL_SCALE)


def still(spec: Spec) -> str:
    """An `<img>`, which shows even in a notebook that is not trusted."""
    data, width = _still(spec)
    words = html.escape(spec.get("description", "A chart"))
    return f'<img src="data:image/png;base64,{data}" alt="{words}" width="{width}" style="max-width:100%">'


def save(chart: alt.TopLevelMixin, path: str | Path) -> None:
    """Write a chart to a file whose name ends in `.svg` or `.png`, dark on white."""
    if not isinstance(chart, alt.TopLevelMixin):
        raise refusal("chart", chart, "an Altair chart, such as an explorer's .chart")
    if (
        not isinstance(path, str | os.PathLike)
        or Path(path).suffix.lower() not in (".svg", ".png")
        or "\0" in str(path)
    ):
        raise refusal("path", path, "a name ending in .svg or .png")
    path, spec = Path(os.path.expanduser(path)), spec_of(chart)
    try:
        path.write_bytes(png(spec) if path.suffix.lower() == ".png" else svg(spec).encode())
    except OSError as error:
        raise GameError(f"The chart could not be saved as {quoted(path)}: {error.strerror}.") from None


def _render(spec: Spec, **options: Any) -> tuple[Spec, Spec]:
    """The chart itself for a trusted notebook, and a picture for all other readers."""
    words = spec["usermeta"]["headline"] if _is_ours(spec) else spec.get("description")
    schema = re.sub(r"v6[\d.]*json$", "v5.json", spec.get("$schema", ""))
    bundle = {VEGA_LITE: spec | {"$schema": schema}, "text/plain": f"<Chart: {words}>" if words else "<Chart>"}
    metadata = {VEGA_LITE: options} if options else {}
    try:
        bundle["image/png"], width = _still(spec)
    except ValueError:
        return bundle, metadata  # such as data at an address that only the browser can reach
    return bundle, metadata | {"image/png": {"width": width, "alt": spec.get("description", "A chart")}}


alt.data_transformers.register(_NAME, _inline)
alt.renderers.register(_NAME, _render)
# The default needs the internet. A renderer that the user chose stays.
if alt.renderers.active == "default":
    alt.renderers.enable(_NAME, **alt.renderers.options)
