"""The catalogues hold all that the code and the notebooks say, and nothing else."""

import ast
import json
import re
from collections import Counter
from pathlib import Path

import nbformat
import pytest
from babel.messages import Catalog

from forsale_furnace.rules.language import LOCALE, languages
from scripts import catalogue, rebuild_notebooks

ROOT = Path(__file__).parents[2]
TRANSLATIONS = sorted(path.name for path in LOCALE.iterdir() if path.is_dir())


def code_in(notebook):
    """Each cell's names and operations, in any order, without its texts."""
    trees = [ast.parse(cell.source) for cell in notebook.cells if cell.cell_type == "code"]
    parts = [[node for node in ast.walk(tree) if not isinstance(getattr(node, "value", 0), str)] for tree in trees]
    return [Counter((type(node), getattr(node, "id", "")) for node in nodes) for nodes in parts]


@pytest.fixture(scope="module")
def template():
    return catalogue.template()


@pytest.mark.parametrize("code", TRANSLATIONS)
def test_a_catalogue_is_whole_and_compiled(template, code):
    entries = catalogue.read(code)
    assert list(catalogue.faults(entries, template)) == [], "Run `make words`, and translate what it lists."
    assert catalogue.po_file(code).with_suffix(".mo").read_bytes() == catalogue.compiled(entries), "Run `make words`."
    assert languages()[code] == entries.get(catalogue.OWN_NAME, catalogue.SWITCH).string


@pytest.mark.parametrize(
    ("source", "english", "entry", "fault"),
    [
        ("a.py", "Pay {coins}.", {"string": "{coins}を支払います。"}, None),
        ("a.py", "Pay {coins}.", {"string": ""}, "missing"),
        ("a.py", "Pay {coins}.", {"string": "{coins}を支払います。", "flags": ["fuzzy"]}, "out of date"),
        ("a.py", "Pay {coins}.", {"string": "{coin}を支払います。"}, "its fields differ"),
        ("a.py", "Pay {coins}.", {"string": "{coins を支払います。"}, "its fields differ"),
        ("a.py", "Pay {coins:.1f}.", {"string": "{coins}を支払います。"}, "its fields differ"),
        ("a.py", "<b>Pay</b>", {"string": "<b>支払い"}, "its fields differ"),
        ("a.py", "usage: %s", {"string": "使い方"}, "its fields differ"),
        ("a.ipynb", "See [this](01.ipynb).", {"string": "[こちら](02.ipynb)へ。"}, "its fields differ"),
    ],
)
def test_the_check_finds_each_kind_of_fault(source, english, entry, fault):
    wanted, entries = Catalog(), Catalog("ja")
    wanted.add(english, locations=[(source, None)])
    entries.add(english, **entry)
    assert list(catalogue.faults(entries, wanted)) == [f"{fault}: {english!r}"] * bool(fault)
    assert list(catalogue.faults(entries, Catalog())) == [f"not used: {english!r}"]
    assert list(catalogue.faults(Catalog("ja"), wanted)) == [f"missing: {english!r}"]


def test_no_message_is_a_piece_to_be_spliced(template):
    """A space at either end, or a comma at the start, is the mark of a fragment."""
    texts = [message.id for message in template if isinstance(message.id, str) and not message.context]
    assert [text for text in texts if re.search(r"\A[\s,;]|\s\Z", text)] == ["usage: "]  # argparse's own


@pytest.mark.parametrize("code", TRANSLATIONS)
@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_a_translated_notebook_is_the_english_one_with_the_catalogues_prose(path, code):
    english, saved = nbformat.read(path, 4), nbformat.read(path.parent / code / path.name, 4)
    made = rebuild_notebooks.translated(english, code)
    assert [(cell.id, cell.source) for cell in saved.cells] == [(cell.id, cell.source) for cell in made.cells]
    assert code_in(saved)[1:] == code_in(english)


def test_japanese_bold_is_rendered_and_no_sentence_has_western_stops():
    """Markdown leaves the stars in when Japanese punctuation stands just inside them."""
    from markdown_it import MarkdownIt

    entries = [entry.string for entry in catalogue.read("ja") if entry.id and isinstance(entry.string, str)]
    assert [text for text in entries if "**" in MarkdownIt().render(text).replace(" ** ", "")] == []
    assert [text for text in entries if re.search(r"[ぁ-ん][.,?!](?!\w)", text)] == []


def test_the_list_of_languages_is_that_of_the_catalogues():
    assert list(json.loads((LOCALE / "languages.json").read_bytes())) == ["en", *TRANSLATIONS]
