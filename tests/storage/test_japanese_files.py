"""Decks that are written in Japanese, and files that pass between the kit's languages."""

import io
import json
import os
import re
import subprocess
import sys
import zipfile

import pytest
from files import C01, CLEAN_DECK, SAVED_AS, deck_with, full_width, played

import forsale_furnace as ff
from forsale_furnace.rules import language
from forsale_furnace.rules.furnace.card_text import read_effect
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.storage.decks import read_deck, write_deck
from forsale_furnace.storage.links import fragment_of, shared_text

GOODS = {"coal": "石炭", "iron": "鉄", "oil": "オイル", "token": "改善トークン", "money": "お金"}
SHORT_NOTES = ["鉄x2", "要check", "鉄", "ｶｰﾄﾞ", "①", "×2", "A面", "表", "要", "ok?鉄"]


def japanese_deck(term="{kind}{n}", plus="＋", then="、その後、", header="ID,初期資源,補償,通常面,改善面,メモ"):
    rows = CLEAN_DECK.splitlines()[1:]
    for number, (cells, _, note) in enumerate(row.rpartition(",") for row in rows):
        cells = re.sub("([0-9]+) ([a-z]+)", lambda found: term.format(n=found[1], kind=GOODS[found[2]]), cells)
        cells = cells.replace(" + ", plus).replace(" then ", then).replace(" -> ", "→").replace(" x", "×")
        rows[number] = f"{full_width(cells)},{note}"
    return "\n".join([header, *rows, ""])


def spoken(code, script, folder, given=b""):
    """Return what a script prints in a process of that language."""
    settings = {language.VARIABLE: code, "FORSALE_FURNACE_DATA": str(folder), "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", f"import sys, json, forsale_furnace as ff\n{script}"]
    done = subprocess.run(command, input=given, capture_output=True, env=os.environ | settings, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


@pytest.mark.parametrize(
    "spelling",
    [
        {},
        {"term": "{n}{kind}", "plus": "と", "then": "そして"},
        {"term": "{kind}×{n}", "plus": "・", "then": "。次に"},
        {"term": "{kind}{n}個", "plus": "、", "then": " then "},
        {"term": "{n}個の{kind}", "header": "番号,開始資源,補償,通常,改善後,備考"},
    ],
    ids=str,
)
@pytest.mark.parametrize("way", ["cp932", "utf-8-sig", "utf-16", "fence within talk"])
def test_a_japanese_deck_opens_and_is_written_in_english(spelling, way):
    assert write_deck(read_deck(SAVED_AS[way](japanese_deck(**spelling)))) == CLEAN_DECK


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("石炭×2", "2 coal"),
        ("ｵｲﾙ１つ", "1 oil"),
        ("石油1→金4", "1 oil -> 4 money"),
        ("トークン1⇒お金5（２回まで）", "1 token -> 5 money x2"),
        ("石炭1ー＞鉄1 最大3回", "1 coal -> 1 iron x3"),
        ("石炭×1→鉄×2", "1 coal -> 2 iron"),
        ("石炭2→鉄×1", "2 coal -> 1 iron"),
        ("1石炭→1鉄×2", "1 coal -> 1 iron x2"),
        ("石炭2 + 1 iron", "2 coal + 1 iron"),
    ],
)
def test_an_effect_has_many_japanese_spellings(typed, meant):
    assert read_deck(deck_with(f"C01,,1 iron,{typed},1 oil,"))["C01"].basic == (read_effect(meant),)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("石炭1→鉄×2", "may be an amount or a limit"),
        ("石炭2×2", "only a conversion has a limit"),
        ("石炭", 'Did you mean "石炭1"?'),
        ("2石炭3", "cannot read"),
        ("石炭2 鉄1", "cannot read"),
        ("木材2", 'no goods called "木材"'),
        ("改善トーク1", 'Did you mean "改善トークン"?'),
        ("オイル1と石油1", "twice"),
        ("石炭0", "from 1 to 99"),
    ],
)
def test_a_doubtful_japanese_effect_is_refused(typed, cause):
    with pytest.raises(ff.DeckError, match=f"^Row 7, column basic: .*{re.escape(cause)}"):
        read_deck(deck_with(f"C01,,1 iron,{typed},1 oil,"))


def test_a_japanese_card_in_the_wrong_place_is_not_dropped():
    with pytest.raises(ff.DeckError, match=r'^Row 1: card "C37" would be left out'):
        read_deck("C37,,鉄1,鉄1,オイル1,\n" + japanese_deck())
    assert read_deck("＃C37,,鉄1,鉄1,オイル1,\n" + japanese_deck() + "＃以上\n").cards == standard_deck().cards


def test_a_column_of_row_numbers_is_not_taken_for_the_ids():
    rows = enumerate(japanese_deck().splitlines())
    assert read_deck("\n".join(f"{n or '番号'},{row}" for n, row in rows)).startups == standard_deck().startups


def test_in_japanese_a_file_that_is_not_unicode_is_code_page_932(tmp_path):
    script = """
from forsale_furnace.storage.text import decode
def read(data):
    try:
        return decode(bytes.fromhex(data), ff.DeckError)
    except ff.DeckError as error:
        return str(error)
print(json.dumps([*map(read, json.load(sys.stdin))]))"""
    texts = [*SHORT_NOTES, *(f"{note}\n" for note in SHORT_NOTES), *(deck_with(C01 + note) for note in SHORT_NOTES)]
    sound = [(text, text.encode(encoding)) for text in texts for encoding in ("cp932", "utf-8")]
    sound += [(text, text.encode(encoding)) for text in texts[-3:] for encoding in ("utf-16", "utf-16-le", "utf-32")]
    western = [deck_with(C01 + note).encode("cp1252") for note in ("é", " é")]  # of an even length and an odd one
    files = json.dumps([data.hex() for data in [*(data for _, data in sound), *western]])
    *read, even, odd = json.loads(spoken("ja", script, tmp_path, files.encode()))
    assert read == [text for text, _ in sound]
    assert even == odd and "Shift_JIS" in odd and "UTF-8" in odd


def test_what_is_written_is_the_same_in_every_language_and_a_zip_opens_in_the_other(tmp_path):
    writing = """
from forsale_furnace.storage import backup, decks, links, own_deck, saves
record, link = json.load(sys.stdin)
state = ff.read_record(record)
saves.Autosave().write(state, 7, {"id": "one"})
own_deck.keep_deck(state.options.deck)
written = saves.seated_record(state, 7, {"seats": "person"}), links.unpacked(link), decks.write_deck(state.options.deck)
print(json.dumps([written, backup.download()[0].hex()]))"""
    reading = """
from forsale_furnace.storage import backup, decks, own_deck, saves
backup.upload(sys.stdin.buffer.read())
(saved,), damaged = saves.saved_games()
print(json.dumps([saved.record, damaged, decks.write_deck(own_deck.kept_deck().deck)]))"""
    deck = read_deck(deck_with(C01.replace("two sources", "鉄x2")))
    state = played("furnace-solo", moves=40, deck=deck)
    given = json.dumps([ff.write_record(state), fragment_of(shared_text(state, "person"))]).encode()
    made = {}
    for code, other in ("en", "ja"), ("ja", "en"):
        (folder := tmp_path / code).mkdir()
        (folder / "language").write_text(code)
        written, zipped = json.loads(spoken(code, writing, folder, given))
        with zipfile.ZipFile(io.BytesIO(bytes.fromhex(zipped))) as archive:
            files = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
            assert "language" not in archive.namelist()
        made[code] = written, re.sub(rb'# check \w+|"time": [0-9.]+|[0-9]{4}-?[0-9]{2}[-\w:.+]+', b"", files)
        opened = json.loads(spoken(other, reading, tmp_path / f"from-{code}", bytes.fromhex(zipped)))
        assert opened == [ff.write_record(state, 7), [], write_deck(deck)]
    assert made["en"] == made["ja"]


def test_a_cached_reason_is_in_the_readers_language(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "mine.txt").write_text(f"# {tmp_path}\ngame forsale-solo\nhigh\n")
    script = "from forsale_furnace.storage.saves import saved_games\nprint(saved_games()[1][0].reason)"
    assert spoken("en", script, tmp_path).startswith(b"Line 3")
    assert spoken("ja", script, tmp_path).decode().startswith("3行目")
