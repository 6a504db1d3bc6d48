import csv
import io
import random
import re
from itertools import cycle

import pytest
from files import C01, CLEAN_DECK, FIXTURES, SAVED_AS, deck_with, fixture, full_width
from hypothesis import example, given
from hypothesis import strategies as st

import forsale_furnace as ff
from forsale_furnace.rules.event import Goods
from forsale_furnace.rules.furnace.cards import Effect
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.furnace.notes import other_reading
from forsale_furnace.storage.decks import load_deck, read_deck, write_deck
from forsale_furnace.storage.text import decode

ROWS = list(csv.reader(io.StringIO(CLEAN_DECK)))


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def with_note(note):
    return as_csv([*ROWS[:6], [*ROWS[6][:5], note], *ROWS[7:]])


def respelt(change):
    return as_csv([[*map(change, row[:5]), row[5]] for row in ROWS])


def test_the_deck_of_format_1_opens():
    deck = load_deck(FIXTURES / "deck.csv")
    assert (deck.name, len(deck.startups), len(deck.companies)) == ("custom", 5, 24)
    assert deck["C01"].compensation == Effect(Goods(), Goods(iron=2))
    assert deck["C01"].basic == (Effect(Goods(), Goods(iron=1)), Effect(Goods(), Goods(coal=1)))
    assert deck["C01"].upgraded == (Effect(Goods(coal=1, oil=1), Goods(money=7), 3),)
    notes = [deck[card].note for card in ("C01", "C02", "C03")]
    assert notes == ['checked, see "box" #2\nsecond line', "=not a formula", "箱で確認した"]


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_deck_reads_the_same_however_it_was_saved(way):
    assert read_deck(SAVED_AS[way](fixture("deck.csv"))) == read_deck(fixture("deck.csv"))


SPREADSHEETS = {
    "semicolons": as_csv(ROWS, delimiter=";"),
    "tabs": as_csv(ROWS, delimiter="\t"),
    "all quoted": as_csv(ROWS, quoting=csv.QUOTE_ALL),
    "spaces round quotes": as_csv(ROWS, quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "columns reversed": as_csv(row[::-1] for row in ROWS),
    "numbered rows": as_csv(["", n or "", *row, "" if n else "mine, really", ""] for n, row in enumerate(ROWS)),
    "notes in Japanese": CLEAN_DECK.replace("note", "備考", 1),
    "title": 'My "Furnace, with id, start and basic notes;;\n,,,\n' + CLEAN_DECK,
    "sep line": "sep=;\n" + as_csv(ROWS, delimiter=";"),
    "empty rows": CLEAN_DECK.replace("\n", "\n,,,,,\n"),
    "repeated header": deck_with(f"{','.join(ROWS[0])}\n{C01}"),
    "remarks": deck_with(f"# companies\n,,,,,to check\n{C01}"),
    "all in one column": as_csv(([line] for line in CLEAN_DECK.splitlines()), delimiter="\t", quoting=csv.QUOTE_ALL),
    "notes": CLEAN_DECK.replace("note", "Notes", 1),
    "upper case": respelt(str.upper),
    "lower case": respelt(str.lower),
    "full width": respelt(full_width),
    "signs": respelt(lambda cell: cell.replace("->", "→").replace(" x", " ×")),
    "autocorrected": respelt(lambda cell: cell.replace("->", "–>").replace("token", "tokens")),
    "no spaces": respelt(lambda cell: cell.replace(" ", "")),
    "wrapped cells": respelt(lambda cell: cell.replace(" then ", ",\nthen ").replace("x2", "(x 2)")),
    "invisible letters": respelt(lambda cell: f"\u200b{cell}\u200e"),
}


@pytest.mark.parametrize("way", SPREADSHEETS)
def test_a_deck_reads_the_same_however_it_was_laid_out(way):
    assert read_deck(SPREADSHEETS[way]).cards == standard_deck().cards


def test_columns_of_the_users_own_are_kept_in_the_notes():
    own = {0: ["備考", "Box"], 6: ["箱で確認", "=2"], 9: ["", "x" * 2000]}
    deck = read_deck(as_csv([*row, *own.get(n, ())] for n, row in enumerate(ROWS)))
    assert (deck["C01"].note, deck["C02"].note) == ("two sources (備考: 箱で確認) (Box: =2)", "two sources")
    assert deck["C04"].note.endswith("xx…") and other_reading(deck["C04"]).compensation.gives == Goods(coal=2)
    assert read_deck(write_deck(deck)) == deck


WINDOWS_NOTES = [
    *(("cp1252", note) for note in ("vérifié", "Händler", "it’s “sure”", "×2", "Größe", "créée à Noël", "5 €")),
    *(("cp932", note) for note in ("鉄", "石炭2", "確認済み", "カード", "A面", "×2", "→", "表", "箱で確認した")),
]
AMBIGUOUS_NOTES = [("cp1252", "a–b"), ("cp932", "ｶｰﾄﾞ"), ("cp932", "①")]  # too few bytes to tell the code pages apart


@pytest.mark.parametrize(("encoding", "note"), WINDOWS_NOTES + AMBIGUOUS_NOTES)
def test_one_short_note_is_right_in_unicode_and_costs_no_card_in_a_code_page(encoding, note):
    deck, notices = read_deck(with_note(note)), []
    for unicode in "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32":
        assert read_deck(with_note(note).encode(unicode), pytest.fail) == deck
    guessed = read_deck(with_note(note).encode(encoding), notices.append)
    assert (guessed.with_card(guessed["C01"]._replace(note=note)), len(notices)) == (deck, 1)


def test_a_deck_full_of_short_japanese_notes_is_read_as_japanese():
    notes = cycle(note for encoding, note in WINDOWS_NOTES + AMBIGUOUS_NOTES if encoding == "cp932")
    text = as_csv([ROWS[0], *([*row[:5], next(notes)] for row in ROWS[1:])])
    assert read_deck(text.encode("cp932")) == read_deck(text)


@pytest.mark.parametrize(("encoding", "note"), WINDOWS_NOTES)
def test_western_and_japanese_windows_are_told_apart(encoding, note):
    assert read_deck(with_note(note).encode(encoding))["C01"].note == note


@pytest.mark.parametrize(("encoding", "note"), [("cp1252", "vérifié"), ("cp932", "確認済み")])
def test_a_code_page_is_named_and_unicode_is_not(encoding, note, tmp_path):
    (path := tmp_path / "deck.csv").write_text(with_note(note), encoding=encoding)
    with pytest.warns(UserWarning, match=f"Windows {encoding[2:]}"):
        ff.new_game("furnace-solo", deck=path)
    for unicode in "utf-8", "utf-8-sig", "utf-16":
        assert read_deck(with_note(note).encode(unicode), pytest.fail)["C01"].note == note


@pytest.mark.parametrize(
    ("row", "column", "cause"),
    [
        ("C01,,1 iron,1 iorn,1 oil,", "basic", 'Did you mean "iron"?'),
        ("C01,,1 iron,iron,1 oil,", "basic", 'Did you mean "1 iron"?'),
        ("C01,,1 iron,1 iron 1 oil,1 oil,", "basic", 'Put "+" between goods'),
        ("C01,,1 iron,1 iron + 1 iron,1 oil,", "basic", "iron twice"),
        ("C01,,1 iron,1 iron +,1 oil,", "basic", "lacks an amount"),
        ("C01,,1 iron,0 iron,1 oil,", "basic", "from 1 to 99"),
        ("C01,,1 iron,100 iron,1 oil,", "basic", "from 1 to 99"),
        ("C01,,1 iron,1.5 iron,1 oil,", "basic", "from 1 to 99"),
        ("C01,,1 iron,-1 iron,1 oil,", "basic", "from 1 to 99"),
        (f"C01,,1 iron,{'9' * 5000} iron,1 oil,", "basic", "from 1 to 99"),
        ("C01,,1 iron,1 iron -> 1 oil x10,1 oil,", "basic", "from 1 to 9,"),
        ("C01,,1 iron,1 iron x2,1 oil,", "basic", 'Did you mean "1 iron"?'),
        ("C01,,1 iron,-> 1 oil,1 oil,", "basic", "lacks goods on one side"),
        ("C01,,1 iron,1 iron -> 1 oil -> 1 coal,1 oil,", "basic", "more than one arrow"),
        ("C01,,1 iron,1 iron then,1 oil,", "basic", 'before or after "then"'),
        (f"C01,,1 iron,{' then '.join(['1 oil'] * 5)},1 oil,", "basic", "the limit is 4"),
        ("C01,,1 iron,,1 oil,", "basic", "needs an effect"),
        ("C01,,1 iron,1 iron", "upgraded", "needs an effect"),
        ("C01,,1 iron,1 iron,3 money,", "upgraded", "sole output of a sale"),
        ("C01,,1 iron,1 iron,1 money -> 1 oil,", "upgraded", "sole output of a sale"),
        ("C01,,1 iron,1 iron,1 oil -> 1 coal + 2 money,", "upgraded", "sole output of a sale"),
        ("C01,,,1 iron,1 oil,", "compensation", "needs a compensation"),
        ("C01,,1 iron then 1 oil,1 iron,1 oil,", "compensation", "is one effect"),
        ("C01,,1 iron -> 2 money,1 iron,1 oil,", "compensation", "gives no money"),
        ("C01,,1 iron -> 1 oil x1,1 iron,1 oil,", "compensation", 'Did you mean "1 iron -> 1 oil"?'),
        ("C01,,1 iron -> 1 oil + 1 coal,1 iron,1 oil,", "compensation", "one kind of output"),
        ("S6,1 coal,1 iron,1 iron,,", "compensation", "is a start-up"),
        ("S6,1 coal,,1 iron,1 oil,", "upgraded", "is a start-up"),
        ("S6,1 money,,1 iron,,", "start", "resources alone"),
        ("S6,1 coal -> 1 oil,,1 iron,,", "start", "resources alone"),
        ("C-01,,1 iron,1 iron,1 oil,", "id", 'Did you mean "C01"?'),
        (",,1 iron,1 iron,1 oil,", "id", "no id"),
        ("s1,,1 iron,1 iron,1 oil,", "id", "also in row 2"),
        ("C01,,1 iron,1 iron,1 oil,sure, I think", "7", "Put double quotes round a note"),
        (f"C01,,1 iron,1 iron,1 oil,{'n' * 1001}", "note", "the limit is 1,000"),
    ],
    ids=lambda value: value[:45],
)
def test_a_wrong_cell_is_named_with_its_cause(row, column, cause):
    with pytest.raises(ff.DeckError, match=f"^Row 7, column {column}: .*{re.escape(cause)}"):
        read_deck(deck_with(row))


def test_rows_are_counted_as_a_spreadsheet_counts_them():
    text = "A title\n\n" + with_note("two\nlines").replace("C02,,2 coal", "C02,,2 cole")
    with pytest.raises(ff.DeckError, match=r"^Row 10, column compensation"):
        read_deck(text)


def many_cards(number):
    return CLEAN_DECK + "".join(f"X{n},,1 iron,99 iron,1 oil -> 99 money x9,\n" for n in range(number - 41))


WRONG_FILES = {
    "The file is empty": "\n",
    'Row 1: "game forsale-solo" is not a header': "game forsale-solo\n",
    'Did you mean "compensation" for "compensaton"?': CLEAN_DECK.replace("compensation", "compensaton", 1),
    "column basic: two columns": CLEAN_DECK.replace("note", "basic", 1),
    "has 1 start-up and 36 companies": as_csv([ROWS[0], *ROWS[5:]]),
    "has 5 start-ups and 23 companies": as_csv(ROWS[:29]),
    "Row 502: a deck has at most 500 cards": many_cards(501),
    "larger than the limit of 1 MB": CLEAN_DECK + "\n" * 2**20,
    "Shorten the notes": many_cards(500).replace("x9,", "x9," + "炭" * 730),
    "a spreadsheet, a document or a zip file": b"PK\x03\x04\x14\x00",
    "Line 7: this is not plain text": deck_with(C01 + "\0"),
    "Line 1: this is not plain text, or the file is damaged": CLEAN_DECK.encode("utf-8-sig") + b"\xff",
    "not text in a known encoding": random.Random(1).randbytes(2000),
}


@pytest.mark.parametrize("cause", WRONG_FILES)
def test_a_wrong_file_is_refused_with_its_cause(cause):
    with pytest.raises(ff.DeckError, match=re.escape(cause)):
        read_deck(WRONG_FILES[cause])


def test_a_deck_may_reach_the_limits():
    deck = read_deck(many_cards(500))
    assert len(deck.cards) == 500
    assert deck["X0"].upgraded == (Effect(Goods(oil=1), Goods(money=99), 9),)


def test_a_stray_quote_swallows_no_rows():
    deck = read_deck(deck_with(C01.replace("two sources", '"sure')))
    assert (len(deck.cards), deck["C01"].note) == (41, '"sure')


def with_notes(columns, **notes):
    """As typed by hand, with no quoting."""
    rows = ([*row[:5], notes.get(row[0], row[5])] for row in ROWS)
    return "".join(",".join(row[column] for column in columns) + "\n" for row in rows)


@pytest.mark.parametrize("marked", ["C02 C12", "C02 C03", "S1 C02 C12", "C02 C03 C04 C36"])
def test_ditto_marks_swallow_no_rows(marked):
    deck = read_deck(with_notes(range(6), **dict.fromkeys(marked.split(), '"'), C20='"sure, I think"'))
    assert [card._replace(note="") for card in deck.cards] == [card._replace(note="") for card in standard_deck().cards]
    assert [card.id for card in deck.cards if card.note == '"'] == marked.split()


@pytest.mark.parametrize("columns", [range(6), (0, 5, 1, 2, 3, 4), range(5, -1, -1)])
@pytest.mark.parametrize("last", ["C03", "C12"])
def test_two_stray_quotes_that_would_hide_a_card_name_their_row(columns, last):
    with pytest.raises(ff.DeckError, match=r'^Row 8: a double quote .* card "C0[23]"'):
        read_deck(with_notes(columns, C02='"sure', **{last: 'about 3"'}))


@pytest.mark.parametrize(
    "note",
    [
        "one\ntwo, three, four, five, six, seven",
        "\nafter an empty line",
        "I counted\nhere, 1 coal, 2 iron, 1 oil, on the box",
        "Mended.\nwas: C01,,2 iron,1 iron,1 oil,",
        "An idea:\nC37,,2 iron,1 iron,1 oil,\nbut it is too good",
        "An idea:\n# C37,,2 iron,1 iron,1 oil,",
        "```\nfenced\n```\n> and quoted",
    ],
)
@pytest.mark.parametrize("way", ["crlf", "fence within talk"])
def test_a_real_note_may_have_several_lines(note, way):
    deck = read_deck(SAVED_AS[way](with_note(note)))
    assert (len(deck.cards), deck["C01"].note) == (len(standard_deck().cards), note.strip())


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("My deck\nC37,,1 iron,1 iron,1 oil,\n" + CLEAN_DECK, 2),
        (as_csv([n or "no.", *row] for n, row in enumerate(ROWS)) + "42;C37;;1 iron;1 iron;1 oil;\n", 43),
    ],
    ids=["above the header", "other separators"],
)
def test_a_card_in_the_wrong_place_is_not_dropped(text, row):
    with pytest.raises(ff.DeckError, match=f'^Row {row}: card "C37" would be left out'):
        read_deck(text)


def test_a_deck_is_found_by_name_or_path(tmp_path):
    path = tmp_path / "私の deck.csv"
    path.write_text(deck_with("C01,,1 iorn"), encoding="utf-8")
    assert load_deck(" Standard-1") is standard_deck()
    causes = {
        path: "私の deck.csv: Row 7",
        str(tmp_path / "私の dekc.csv"): 'Did you mean "私の deck.csv"?',
        path / "below.csv": "Cannot read",
        path / "further" / "below.csv": "Cannot read",
        tmp_path: "it is a folder",
        "standard": 'Did you mean "standard-1"?',
        "nul\0.csv": "Cannot read",
        None: "the path of a CSV file",
    }
    for source, cause in causes.items():
        with pytest.raises(ff.DeckError, match=re.escape(cause)):
            ff.new_game("furnace-solo", deck=source)


NOTES = st.text(st.sampled_from("=+-@'\";,#＃＝ \n\t\rab炭`"), max_size=12) | st.text(max_size=20)


@example("a\n ```\nb")
@given(NOTES.filter(lambda note: "\0" not in note))
def test_any_note_survives_export_and_a_record_and_is_no_formula(note):
    deck = read_deck(with_note(note))
    text = write_deck(deck)
    assert read_deck(text) == deck
    state = ff.new_game("furnace-solo", deck=deck)
    assert ff.read_record(ff.write_record(state)) == state
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))] == []


def goods(kinds, most_kinds=4):
    return st.dictionaries(st.sampled_from(kinds), st.integers(1, 99), min_size=1, max_size=most_kinds).map(
        lambda amounts: Goods(**amounts)
    )


RESOURCES = goods(["coal", "iron", "oil", "token"])
EFFECTS = st.builds(Effect, st.just(Goods()), RESOURCES, st.just(1)) | st.builds(
    Effect, RESOURCES, RESOURCES | goods(["money"], 1), st.integers(1, 9)
)


@given(st.lists(EFFECTS, min_size=1, max_size=4))
def test_any_allowed_side_reads_back(effects):
    deck = read_deck(deck_with(f"C01,,1 iron,{' then '.join(map(str, effects))},1 oil,"))
    assert deck["C01"].basic == tuple(effects)


@given(st.integers(0, 600), st.integers(0, 9), st.binary(max_size=6) | NOTES.map(str.encode))
def test_a_damaged_deck_is_refused_or_reads_as_a_sound_one(at, cut, junk):
    data = CLEAN_DECK.encode()
    try:
        deck = read_deck(data[:at] + junk + data[at + cut :])
    except ff.DeckError as error:
        assert "\n" not in str(error)
    else:
        assert read_deck(write_deck(deck)) == deck


@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cf", "Zl", "Zp"]), min_size=1), st.integers(1, 300))
@example("炭", 300)
@example("Ã©", 1)
def test_sound_utf_8_is_never_taken_for_anything_else(letters, times):
    text = f"note,{letters * times}\n"
    assert decode(text.encode(), ff.DeckError, pytest.fail) == text
