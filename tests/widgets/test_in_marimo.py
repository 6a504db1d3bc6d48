"""marimo shows what a panel's `_mime_` returns, and draws Altair's charts by itself."""

import pytest

import forsale_widgets as fw


@pytest.mark.parametrize("make", [lambda: fw.board(seed=7), lambda: fw.lesson("solo.buy-high")])
def test_a_panel_is_a_picture_that_says_where_it_can_be_used(make):
    kind, html = make()._mime_()
    assert kind == "text/html" and "<img " in html
    assert "nothing below can be clicked" in html and "JupyterLab" in html
    assert html.count("until its cell has run") == html.count("<p hidden>")
