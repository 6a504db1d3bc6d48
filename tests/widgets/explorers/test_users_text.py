"""A name, a note or an id is only text, whatever it holds."""

import csv
import io
import subprocess
import sys
from xml.etree import ElementTree

from files import C01, CLEAN_DECK, deck_with

import forsale_widgets as fw


def bot_named(name):
    def bot(view):
        return view.legal_moves()[-1]

    bot.__name__ = name
    return bot


def texts(explorer):
    assert explorer.file("png").startswith(b"\x89PNG")
    return [part.text for part in ElementTree.fromstring(explorer.file("svg")).iter() if part.text]


def test_a_bots_name_is_shown_as_it_reads(explore):
    words = ["constructor", "toString", "__proto__", "if", "currentColor", "{bot}", '<b>"&amp;\\', "$a$"]
    names = {word: word for word in words} | {"\x1b[31mred\x1b[0m": "red", "a\r\n\ufffe\ud800\u202eb\0": "a b"}
    ladder = explore("ladder", *map(bot_named, [*names, "\x1b[0m", "\r=1+1"]), games=2)
    assert set(names.values()) | {"function", "=1+1"} <= set(texts(ladder))
    saved = {row[0] for row in csv.reader(io.StringIO(ladder.file("csv").decode()))}
    assert set(names.values()) | {"'=1+1"} <= saved


def test_a_name_may_be_cut_short_within_an_emoji(explore):
    ladder = explore("ladder", bot_named("a" + "😀" * 60), bot_named("ab" + "😀" * 60), games=2)
    assert {text[:2] for text in texts(ladder) if text.endswith("…")} >= {"ab"}


def test_a_note_is_only_text_and_the_gallery_and_the_explorer_agree_on_it(explore, tmp_path):
    note = "DISPUTED: Basic may be 2 iron. \ufffe<b>$1 or $2"
    (tmp_path / "my.csv").write_text(deck_with(C01.replace("two sources", note)), encoding="utf-8")
    explorer = explore("disputed_cards", deck=tmp_path / "my.csv", games=100)
    disputed = CLEAN_DECK.count("disputed") + 1
    assert f"Disputed ({disputed})" in fw.cards(tmp_path / "my.csv").still()
    assert explorer.controls["cards"].label == f"all {disputed}"
    explorer.controls["cards"].value = ("C01",)
    assert "2 iron. &lt;b&gt;$1 or $2" in explorer.still()
    assert any("C01" in text for text in texts(explorer))


def test_no_letter_in_a_users_own_chart_ends_the_process(tmp_path):
    """In a process of its own, which the converter would abort."""
    code = """
import sys, altair as alt, pandas as pd, forsale_widgets as fw
chart = alt.Chart(pd.DataFrame({"who": ["\\x1b[1mme\\x07", "\\uffff"]}), title="\\x01title").mark_bar().encode(y="who")
fw.charts.save(chart, sys.argv[1])
"""
    subprocess.run([sys.executable, "-c", code, tmp_path / "chart.png"], check=True)
    assert (tmp_path / "chart.png").stat().st_size > 500


def test_the_designer_says_how_it_read_a_deck_that_is_not_unicode(explore):
    design = explore("variant", games=20)
    design.upload._handle_custom_msg({}, [memoryview(deck_with(C01.replace("two sources", "café")).encode("cp1252"))])
    assert "1252" in design.alert
