"""Which language a process speaks, and how text is measured and broken."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from forsale_furnace.rules import language
from forsale_furnace.rules.wording import columns, wrapped

CASE = Path(__file__).parents[1] / "cases" / "furnace-plain.txt"
LIBRARY = "-c", "import forsale_furnace as ff; print(ff.RULES['base.pass'].title)"
COMMAND = "-m", "forsale_furnace", "replay", CASE
JAPANESE_SYSTEM = {"LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": "", "LANG": "ja_JP.UTF-8"}


def run(*arguments, **settings):
    env = os.environ | {"PYTHONUTF8": "1"} | settings
    return subprocess.run([sys.executable, *arguments], env=env, capture_output=True, encoding="utf-8")


def is_japanese(*arguments, **settings):
    done = run(*arguments, **settings)
    assert (done.returncode, done.stderr) == (0, "")
    return columns(done.stdout) > len(done.stdout)


def test_a_japanese_system_changes_the_commands_but_no_programs_result():
    assert is_japanese(*COMMAND, **JAPANESE_SYSTEM)
    assert not is_japanese(*COMMAND)
    assert not is_japanese(*LIBRARY, **JAPANESE_SYSTEM)
    failure = *COMMAND[:-1], "missing.txt", "--json"
    assert run(*failure, **JAPANESE_SYSTEM).stderr == run(*failure).stderr


def test_the_switch_outranks_the_system_and_the_variable_outranks_both():
    language.remember("en")
    assert not is_japanese(*COMMAND, **JAPANESE_SYSTEM)
    assert is_japanese(*LIBRARY, FORSALE_FURNACE_LANGUAGE="ja")
    language.remember("ja")
    assert is_japanese(*LIBRARY)
    assert not is_japanese(*COMMAND, FORSALE_FURNACE_LANGUAGE="en", **JAPANESE_SYSTEM)


def test_an_unknown_language_is_refused_and_a_damaged_choice_is_ignored(data_folder):
    done = run(*COMMAND, FORSALE_FURNACE_LANGUAGE="klingon")
    said = "forsale-furnace: FORSALE_FURNACE_LANGUAGE cannot be 'klingon'. Accepted: en or ja.\n"
    assert (done.returncode, done.stderr) == (2, said)
    data_folder.mkdir()
    (data_folder / "language").write_bytes(b"\xff\0../x")
    assert not is_japanese(*LIBRARY)


@pytest.mark.parametrize(
    ("wishes", "code"),
    [("ja_JP.UTF-8", "ja"), ("fr-FR,ja;q=0.8,en;q=0.5", "ja"), ("en-US,ja", "en"), ("de:JA", "ja"), ("jam,C", None)],
)
def test_the_first_known_wish_counts(wishes, code):
    assert language.first_known(wishes) == code


def test_windows_names_its_language_in_words(monkeypatch):
    for name in JAPANESE_SYSTEM:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("locale.getlocale", lambda: ("Japanese_Japan", "932"))
    assert language.first_known(language.of_system()) == "ja"


def test_what_a_program_reads_is_the_same_in_japanese():
    script = f"""
import forsale_furnace as ff
from forsale_furnace.storage.decks import write_deck
for state in list(ff.read_record(open({str(CASE)!r}).read()).positions())[::9]:
    print(ff.write_record(state), ff.write_record(state, history=False), state.legal_moves()[:9], state.events)
print(write_deck(state.options.deck), state.options.named().keys(), list(ff.RULES))
print(ff.tables.ledger(state).to_csv(), ff.tables.bids(state).columns, ff.tables.events(state).columns)
"""
    english, japanese = (run("-c", script, FORSALE_FURNACE_LANGUAGE=code) for code in ("en", "ja"))
    assert (english.stderr, japanese.stderr) == ("", "")
    assert english.stdout == japanese.stdout


@pytest.mark.parametrize("width", range(22, 40))
def test_japanese_is_broken_by_its_width_and_never_before_a_closing_mark(width):
    text = "オートマは「C17」を落札しました。改善トークンは、資源（お金12）に数えません。"
    lines = wrapped(text, width)
    assert "".join(lines) == text and len(lines) > 1
    assert max(map(columns, lines)) <= width
    assert not [line for line in lines if line[0] in "、。」）ー" or line[-1] in "「（"]
    assert all(any(word in line for line in lines) for word in ("C17", "オートマ", "トークン", "改善"))
