import re
from dataclasses import replace

import pytest
from files import C01, CLEAN_DECK, FIXTURES, SAVED_AS, fixture, full_width, played
from hypothesis import given, settings
from hypothesis import strategies as st

import forsale_furnace as ff
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.move import read_move
from forsale_furnace.storage.decks import load_deck, read_deck
from forsale_furnace.storage.records import load_record, parse_record

FORMAT_1 = {
    "forsale-solo.txt": ({"player": 76, "dummy": 111}, "dummy"),
    "forsale-duel.txt": ({"p1": 93, "p2": 82}, "p1"),
    "forsale-base.txt": ({"p1": 45, "p2": 44, "p3": 56, "p4": 44, "p5": 50}, "p3"),
    "furnace-solo.txt": ({"player": 10, "automa": 112}, "automa"),
    "furnace-custom.txt": ({"player": 4, "automa": 139}, "automa"),
}
SOLO = "game forsale-solo\n"
CUSTOM = "game furnace-solo\nset deck custom\n"
CARDS = "".join(f"card {row}\n" for row in CLEAN_DECK.splitlines()[1:])


@pytest.mark.parametrize("name", FORMAT_1)
def test_records_of_format_1_open(name):
    state, seed = load_record(FIXTURES / name)
    assert (state.scores, state.winner, seed) == (*FORMAT_1[name], 7)


def test_a_record_carries_its_deck():
    assert ff.read_record(fixture("furnace-custom.txt")).deck == load_deck(FIXTURES / "deck.csv")


def test_a_changed_deck_is_carried_whatever_its_name():
    deck = replace(standard_deck(), cards=standard_deck().cards[:-1])
    assert ff.read_record(ff.write_record(ff.new_game("furnace-solo", deck=deck))).deck.cards == deck.cards


def test_a_written_record_names_every_option():
    assert ff.write_record(ff.read_record(SOLO + "deal 28 4 17\nhigh"), seed=0) == (
        "format 1\ngame forsale-solo\nset coins 16\nset opening-bid 3\nset bid-floor 0\nset bid-step 1\n"
        "seed 0\ndeal 4 17 28\nhigh\n"
    )
    assert "set deck standard-1\n" in ff.write_record(ff.read_record("game furnace-solo"))


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_record_reads_the_same_however_it_was_saved(way):
    text = fixture("furnace-custom.txt")
    assert parse_record(SAVED_AS[way](text)) == parse_record(text)


TYPED_AS = {
    "upper case": str.upper,
    "lower case": str.lower,
    "long vowels for dashes": lambda text: re.sub(r"(?m)^(?!card).*", lambda line: line[0].replace("-", "ー"), text),
    "full width": lambda text: full_width(text).replace("-", "－").replace("\n", "＃メモ\n"),
    "commas": lambda text: re.sub(r"(\d) (?=[\dC])", r"\1, ", text),
    "tight commas": lambda text: re.sub(r"(\d) (?=[\dC])", r"\1,", text),
    "cells": lambda text: text.replace(" ", "\t").replace("\n", "\t\t\n"),
    "colons": lambda text: re.sub(r"(?m)^(\w+) ", r"\1: ", text),
    "underscores": lambda text: text.replace("-", "_"),
    "dashes": lambda text: text.replace("-", "–"),
    "comments": lambda text: text.replace("\n", ' # "why, not\n'),
    "money": lambda text: re.sub(r"(?m)^cheques.*", lambda line: re.sub(r"(\d+)", r"$\1,000", line[0]), text),
}


@pytest.mark.parametrize("name", ["forsale-solo.txt", "furnace-solo.txt"])
@pytest.mark.parametrize("way", TYPED_AS)
def test_a_record_reads_the_same_however_it_was_typed(way, name):
    assert parse_record(TYPED_AS[way](fixture(name))) == parse_record(fixture(name))


@pytest.mark.parametrize(
    "cards",
    [
        CARDS.replace("\n", " # a comment, with a comma\n"),
        CARDS.replace(",", ";"),
        CARDS.replace(",", "\t").replace("card ", "CARD\t"),
        CARDS.replace("card ", "card, "),
        CARDS.replace("card ", "card,"),
        "".join(f"card {','.join(row.split(',')[::-1])}\n" for row in CLEAN_DECK.splitlines()),
    ],
    ids=["comments", "semicolons", "tabs", "comma and space", "comma", "own header"],
)
def test_card_lines_are_read_as_rows_of_a_deck(cards):
    assert ff.read_record(CUSTOM + cards).deck.cards == standard_deck().cards


@pytest.mark.parametrize(
    "typed",
    [
        "cheques $0 $7,000 $12,000",
        "cheques 0,7,12",
        "cheques 0,7,000,12,000",
        "cheques $0, $7000, $12000",
        "cheques $0.00 $7,000.00 $12,000.00",
        "cheques 0 € 7.000 € 12.000 €",
        "cheques 0 7\u202f000 12\u202f000",
        "cheques 0k 7K $12k",
        "cheques $0 $7 $12",
        "ＣＨＥＱＵＥＳ\u3000０、＄７，０００、１２０００ドル",
    ],
)
def test_cheques_may_be_typed_as_money(typed):
    assert read_move(typed) == ff.Move("cheques", (0, 7, 12))


def test_a_japanese_keyboards_dash_is_a_minus_but_stays_a_letter_of_an_id():
    state, seed = parse_record("game furnaceｰsolo\nset headーstart ー15\nseed ー7")
    assert (state.options.head_start, seed) == (-15, -7)
    assert "カード1" in read_deck(CLEAN_DECK.replace("C01", "カード1")).companies


def test_a_state_takes_the_same_spellings():
    assert ff.new_game("forsale-solo").play("Deal 4,17,28").properties == (4, 17, 28)
    assert ff.new_game("forsale-duel").play("deal 4 17").play("bid $3,000").holding("p1").bid == 3
    assert read_move("BID3ON2") == read_move("bid 3, 2") == ff.Move("bid", (3, 2))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "No game is named"),
        ("# notes\ndeal 1 2 3", 2, "before a game is named"),
        ("gmae forsale-solo", 1, 'Did you mean "game"?'),
        ("My best game\n" + SOLO, 1, "not a line of a record"),
        ("game forsale-sollo", 1, 'Did you mean "forsale-solo"?'),
        ("game forsale solo", 1, 'Did you mean "forsale-solo"?'),
        (SOLO + "game forsale-duel", 2, "contradicts line 1"),
        (SOLO + "deal 1 2 3\n" + SOLO, 3, "A file holds one game"),
        ("format 3\ngame unheard-of\nnew line", 1, "Upgrade forsale-furnace"),
        ("format 3 packed", 1, "Upgrade forsale-furnace"),
        ("format one\n" + SOLO, 1, "Accepted: 1"),
        ("format 0\n" + SOLO, 1, "Accepted: 1"),
        (SOLO + "set coins 1,5", 2, 'Option coins cannot be "1,5"'),
        ("game furnace-solo\nset deck my deck.csv", 2, 'There is no deck "my deck.csv"'),
        (f"Look:\n\n```\n{SOLO}deal 1 2 31\n```", 5, "there is no property 31"),
        (f"```\n{SOLO}deal 1 2 3\n```\nand then\nhigh", 6, "outside the code fence"),
        (f"```\n{SOLO}deal 1 2 3\n```\nand another:\n```\n{SOLO}```", 7, "A file holds one game"),
        (CUSTOM + CARDS.replace(C01, C01.replace(",two", ',"two')).replace("be 2 coal\n", 'be 2"\n'), 8, '"C02"'),
        (SOLO + "seed x", 2, "whole number"),
        (SOLO + "set coins", 2, "an option and its value"),
        (SOLO + "set coin 3", 2, 'Did you mean "coins"?'),
        (SOLO + "sett coins 3\nseed 1", 2, 'Did you mean "set"?'),
        (SOLO + "\nset coins 41", 3, "Accepted: 0 to 40"),
        (SOLO + "set coins 3\nset coins 4", 3, "another value on line 2"),
        (SOLO + "set opening-bid 0\nset bid-floor 1", 3, "opening-bid"),
        (SOLO + "deal 1 2 3\nset coins 3", 3, "belongs in the header"),
        (SOLO + "deal 1 2 3\r\n\r\nhihg", 4, 'Did you mean "high"?'),
        (SOLO + "deal 1 2 31", 2, "there is no property 31"),
        (SOLO + "set coins 0\ndeal 1 2 3\nhigh", 4, "solo.afford"),
        ("game furnace-solo\nstartups \x1aS1 S2", 2, "control character"),
        (SOLO + "deal 1 2 x", 2, "not a whole number"),
        (SOLO + "cheques $7,500 0 2", 2, "whole number of thousands"),
        (SOLO + "deal " + "9" * 5000, 2, "far too long"),
        (SOLO + CARDS, 2, "set deck custom"),
        ("game furnace-solo\n" + CARDS, 2, "set deck custom"),
        ("game furnace-solo\nset deck standard-2", 2, "Upgrade forsale-furnace"),
        (f"game furnace-solo\nset deck {FIXTURES / 'deck.csv'}", 2, "There is no deck"),
        (CUSTOM, 2, "a line for each card"),
        (CUSTOM + CARDS[: CARDS.index("card C09")], 2, "8 companies"),
        (CUSTOM + 'card X,,1 oil,1 oil,1 oil,"two\nlines"\ncard Y,,1 oill', "5, column compensation", '"oil"'),
    ],
    ids=lambda value: str(value)[-30:] if isinstance(value, str) and "/" not in value else "",
)
def test_a_wrong_line_is_named_with_its_cause(text, line, cause):
    with pytest.raises(ff.RecordError, match=f"^Line {line}: .*{re.escape(cause)}"):
        ff.read_record(text)


def test_a_record_may_be_pasted_in_several_fences():
    lines = fixture("forsale-solo.txt").splitlines(keepends=True)
    parts = "".join(lines[:20]), "Traceback: no idea\n", "".join(lines[20:])
    assert parse_record("".join(f"More:\n```\n{part}```\n" for part in parts)) == parse_record("".join(lines))


def test_ditto_marks_in_card_lines_swallow_none():
    cards = CARDS.replace("two sources", '"')
    assert len(ff.read_record(CUSTOM + cards).deck.cards) == len(standard_deck().cards)


def test_a_record_keeps_a_note_that_holds_rows_of_a_deck():
    """As format 1 was written from a deck with ditto marks."""
    note = "C37,,1 coal,1 iron,1 oil,\nC38,,1 coal,1 iron,1 oil,"
    state = ff.read_record(f'{CUSTOM}{CARDS}card X,,1 oil,1 oil,1 oil,"{note}"\nstartups S1 S2\n')
    assert state.deck["X"].note == note
    assert ff.read_record(ff.write_record(state)) == state


def test_what_is_no_record_is_refused():
    with pytest.raises(ff.RecordError, match="limit of 1 MB"):
        ff.read_record(SOLO + "#" + "炭" * 400_000)
    with pytest.raises(ff.RecordError, match="text or the bytes"):
        ff.read_record(FIXTURES / "forsale-solo.txt")
    with pytest.raises(ff.RecordError, match="Only a game's state"):
        ff.write_record(SOLO)
    with pytest.raises(ff.RecordError, match="whole number"):
        ff.write_record(ff.new_game("forsale-solo"), seed="7\nhigh")


def test_the_record_of_a_view_stops_before_a_secret():
    positions = ff.read_record(fixture("forsale-duel.txt")).positions()
    before = next(state for state in positions if state.awaits == "play")
    assert ff.read_record(ff.write_record(before.play(before.legal_moves()[0]).view("p2"))) == before


@given(st.sampled_from(list(GAMES)), st.integers(0, 999), st.integers(0, 60), st.none() | st.integers())
@settings(max_examples=25)
def test_any_position_and_seed_round_trip(game, game_seed, moves, seed):
    state = played(game, game_seed, moves)
    assert parse_record(ff.write_record(state, seed)) == (state, seed)


@given(st.sampled_from(list(FORMAT_1)), st.integers(0, 400), st.integers(0, 9), st.binary(max_size=6))
def test_a_damaged_record_is_refused_or_reads_as_a_sound_one(name, at, cut, junk):
    data = (FIXTURES / name).read_bytes()
    try:
        state = ff.read_record(data[:at] + junk + data[at + cut :])
    except ff.RecordError as error:
        assert re.fullmatch(r"(Line \d+[:,]|This file is) .*", str(error))
    else:
        assert ff.read_record(ff.write_record(state)) == state


@pytest.mark.parametrize("typed", ["format 1.0\nset coins 12", "set bid floor 0\nset coins 12"])
def test_a_header_that_an_earlier_release_read_still_opens(typed):
    assert ff.read_record(f"game forsale-solo\n{typed}").options.coins == 12


def test_a_record_with_a_terminals_colours_on_every_line_is_still_utf_8():
    coloured = "".join(f"\x1b[1m{line}\x1b[0m\n" for line in fixture("forsale-solo.txt").splitlines())
    assert parse_record(coloured.encode()) == parse_record(fixture("forsale-solo.txt"))
