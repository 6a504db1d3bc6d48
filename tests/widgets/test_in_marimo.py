"""marimo shows what a panel's `_mime_` returns, and draws Altair's charts by itself."""

import subprocess
import sys

import pytest

import forsale_widgets as fw


@pytest.mark.parametrize("make", [lambda: fw.board(seed=7), lambda: fw.lesson("solo.buy-high")])
def test_a_panel_is_a_picture_that_says_where_it_can_be_used(make):
    kind, html = make()._mime_()
    assert kind == "text/html" and "<img " in html
    assert "nothing below can be clicked" in html and "JupyterLab" in html
    assert html.count("until its cell has run") == html.count("<p hidden>")


@pytest.mark.parametrize(("is_running", "renderer"), [(True, "default"), (False, "forsale-furnace")])
def test_charts_are_left_to_marimo_only_within_its_notebook(is_running, renderer):
    script = f"""
import sys, types
sys.modules["marimo"] = types.SimpleNamespace(running_in_notebook=lambda: {is_running})
from forsale_widgets.charts import pictures
print(pictures.alt.renderers.active)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == renderer
