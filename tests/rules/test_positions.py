"""Games that start from a position."""

import random
from contextlib import suppress

import cut_games
import pytest
from any_options import any_options
from furnace_decks import random_options
from hypothesis import given, settings
from hypothesis import strategies as st

import forsale_furnace as ff
from forsale_furnace.rules.games import GAMES

# No discard is forgotten in these.
FURNACE = cut_games.FURNACE.replace("? ? ? ?", "C13 C14 C15 C16")
SOLO = cut_games.SOLO.replace("?", "2")
DUEL = cut_games.DUEL.replace("? ?", "4 4")
BASE = """game forsale-base
set players 4
position buying round 2
p1 coins 15
p1 properties 20
p1 bid 3
p2 coins 17
p2 properties 2 5
p2 passed
p3 coins 18
p3 properties 1
p4 coins 12
p4 properties 30
p4 bid 2
turn p3
offer 9 14 26
"""


def changed(record, old, new):
    assert old in record
    return record.replace(old, new)


def random_line(state, rng):
    """Return the states of a random game from here on."""
    states = [state]
    while state.to_move:
        move = state.sample_chance(rng) if state.to_move == "chance" else rng.choice(state.legal_moves())
        states.append(state := state.play(move))
    return states


def any_game(game, rng):
    if game != "furnace-solo":
        return ff.new_game(game, **any_options(game, rng.choice))
    return ff.new_game(game, **random_options(rng) | {"production": rng.choice(["kit"] * 4 + ["table"])})


def asks(state):
    chance = state.to_move == "chance" and (state.chance_pool(), state.seeded_chance(1))
    return state.to_move, state.phase, state.round, state.awaits, state.legal_moves(), chance, state.scores


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_a_game_that_is_cut_anywhere_plays_on_as_the_whole_one(game, seed):
    rng = random.Random(seed)
    whole = random_line(any_game(game, rng), rng)
    for at in (*rng.sample(range(len(whole)), 3), len(whole) - 1):
        cut = ff.read_record(text := ff.write_record(whole[at], history=False))
        assert text.startswith("format 2\n" if cut.is_from_position else "format 1\n")
        assert ff.write_record(cut) == text
        for before, after in zip(whole[at:], whole[at + 1 :], strict=False):
            assert asks(cut) == asks(before)
            cut = cut.play(after.history[-1].move)
            assert cut.events == after.events
        assert (cut.winners, cut.scores) == (whole[-1].winners, whole[-1].scores)
        assert ff.read_record(ff.write_record(cut)) == cut
        assert ff.write_record(cut, history=False) == ff.write_record(whole[-1], history=False)
        for seat, score in cut.scores.items():
            assert score == sum(event.gained.money - event.paid.money for event in cut.log if event.seat == seat)


@pytest.mark.parametrize("game", GAMES)
def test_only_the_moves_since_the_last_decision_are_written(game):
    decisions = 0
    for state in random_line(ff.new_game(game), random.Random(1)):
        opens_a_sale = state.awaits == "play" and state.turn == state.seats[0]
        if state.awaits in ("bid", "buy") or opens_a_sale or (state.awaits == "use" and not state.used):
            decisions = len(state.history)
        cut = ff.read_record(ff.write_record(state, history=False))
        assert cut.is_from_position == bool(decisions)
        assert cut.history == state.history[decisions:]
        assert cut.positions()[0] == cut.root and not cut.root.history


@pytest.mark.parametrize("record", [FURNACE, SOLO, DUEL, BASE])
def test_a_typed_position_is_written_as_it_was_typed(record):
    state = ff.read_record(record)
    written = ff.write_record(state, seed=3).splitlines()
    assert written[0] == "format 2" and set(record.splitlines()) <= set(written)
    assert state.to_move in state.deciders and all(map(ff.narrate, state.log))
    assert random_line(state, random.Random(1))[-1].root == state


@pytest.mark.parametrize(
    "typed",
    [
        FURNACE.upper().replace("\n", "  # a remark\r\n"),
        "".join(FURNACE.splitlines(keepends=True)[::-1]),
        f"What now?\n```\n{FURNACE}```\nplayer has no idea",
        "".join(f"> {line}\n" for line in FURNACE.splitlines()),
        changed(FURNACE, "auction round 3", "Round 3, auction").replace("S1 C03", "c03, s1").replace("1 on", "１ on"),
        changed(FURNACE, "3 on 2, 1 on 6", "3 on c06, 1 on C12"),
        changed(FURNACE, "5 resources,", "3 coal and 2 tokens +"),
        f"format 1\n{FURNACE}marker C09\n".encode("utf-16"),
    ],
)
def test_a_position_may_be_typed_loosely(typed):
    assert ff.read_record(typed) == ff.read_record(FURNACE)


def test_cheques_may_be_typed_as_money():
    assert ff.read_record(changed(DUEL, "offer 6 8", "offer $8,000 6k")) == ff.read_record(DUEL)


def test_talk_around_a_whole_game_is_not_taken_for_a_position():
    assert ff.read_record("Turn 3\n```\ngame forsale-solo\n```\ndummy bid 4") == ff.new_game("forsale-solo")


def test_a_position_line_outside_the_fence_is_not_passed_over():
    with pytest.raises(ff.RecordError, match="outside the code fence"):
        ff.read_record(f"```\n{changed(FURNACE, 'marker C09', '')}```\nmarker C09")


@pytest.mark.parametrize(
    ("record", "old", "new", "message"),
    [
        (
            FURNACE,
            "offer C05",
            "offer C03",
            "Line 12: Company C03 is in two places: your cards, and the cards on offer",
        ),
        (FURNACE, "cards S2", "cards S1", "Line 7: Card S1 is in two places: your cards, and the automa's cards"),
        (FURNACE, "C17 C22", "C17 C17", "Card C17 is named twice among your cards"),
        (FURNACE, "gone C01", "gone C99", "There is no company C99"),
        (FURNACE, "offer C05", "offer S3", "There is no company S3"),
        (FURNACE, "cards S1", "cards", "Your start-up is missing"),
        (FURNACE, "cards S1", "cards S1 S3", "more than one start-up"),
        (FURNACE, "1 on 2, 2 on 5", "1 on 2, 1 on 5", "Line 13: The dummy's 1 is placed twice"),
        (FURNACE, "4 on 1", "5 on 1", "Your discs have no 5"),
        (FURNACE, "4 on 1", "4 on 7", "Your 4 is on no card"),
        (FURNACE, "4 on 1", "3 on 2", "Your 3 cannot be on card 2, which holds another 3"),
        (FURNACE, "2 on 5", "2 on 2", "Two of the dummy's discs cannot be on card 2"),
        (FURNACE, "player discs 4 on 1", "", "One of your discs is missing"),
        (FURNACE, "4 on 1", "4 on C01", "Your 4 is on no card"),
        (FURNACE, "offer C05 C06 C07 C08 C11 C12", "", "The dummy's discs need six companies on offer"),
        (FURNACE, "offer", "row", 'the cards face up follow "offer"'),
        (FURNACE, "4 on 1", "4 at 1", "it takes discs with their slots"),
        (FURNACE, "round 3", "round 1", "Your companies are too many for round 1: 3, where the discs can have won 0"),
        (FURNACE.replace("round 3", "round 2"), "S1 C03", "S1 C30 C03", "too many companies for round 2: 7"),
        (FURNACE, "round 3", "round 5", "a round from 1 to 4"),
        (FURNACE, "marker C09", "marker C03", "Line 11: The marker is on no card of the automa's"),
        (FURNACE, "upgraded C03", "upgraded S1", "S1 cannot be upgraded"),
        (FURNACE, "rerun", "bonus", "The capitalist bonus is in two places"),
        (FURNACE, "rerun", "re-run", 'There is no capitalist re-run. Did you mean "rerun"?'),
        (FURNACE, "automa capitalist bonus", "", 'capitalist is missing, .* No line begins with "automa capitalist"'),
        (FURNACE, "position", "set capitalists none\nposition", "Your capitalist does not fit"),
        (FURNACE, "position", "set production table\nposition", "your resources and money are not part"),
        (FURNACE, "14 money", "1000000 money", "Your amounts run from 0 to 999,999"),
        (FURNACE, "5 resources", "6 coal, -1 iron", "The automa's amounts run from 0"),
        (FURNACE, "2 coal", "2 resources", "Your resources have kinds"),
        (FURNACE, "2 coal", "2 coal, 1 coal", "it takes each kind once"),
        (FURNACE, "automa has 5 resources, 31 money", "", "The automa's resources and money are missing"),
        (FURNACE, " C15 C16", "", r"The discarded cards should number 6 in round 3, not 4\. If the round"),
        (FURNACE, " C11 C12", "", "The cards on offer should number 6 in round 3, not 4"),
        (FURNACE, "auction", "production", "The cards on offer should number 0"),
        (FURNACE, "position auction round 3", "", "Line 3: A position needs a line"),
        (FURNACE, "player cards", "player crads", 'no line "player crads". Did you mean "player cards"'),
        (FURNACE, "marker C09", "marker C09\nmarker C04", "Line 12: .* contradicts line 11"),
        (FURNACE, "gone", "bid 1 on 3\ngone", "belongs in the header"),
        (SOLO, "gone 1 2", "gone 1 12", "Property 12 is in two places: your properties, and the discarded cards"),
        (SOLO, "17 30", "17 31", "There is no property 31"),
        (SOLO, "17 30", "17 ?", "The dummy's properties must all be named"),
        (SOLO, "coins 9", "coins 17", "Your coins run from 0 to 16 here, not 17"),
        (SOLO, "player coins 9", "", "Your coins are missing"),
        (SOLO, "bid 4", "bid 6", "The dummy's bid runs from 0 to 5 here, not 6"),
        (SOLO, "dummy bid 4", "dummy coins 4", 'no line "dummy coins"'),
        (DUEL, "offer 6 8", "offer 6 9", "Cheque 9 is named too often: the deck has 2"),
        (DUEL, "offer 6 8", "offer 1 8", "There is no cheque 1"),
        (DUEL, "p2 coins 0", "p2 coins 0\np2 bid 1", "Bids and passes need properties on offer"),
        (BASE, "p1 bid 3", "p1 bid 16", "Player 1's bid runs from 0 to 15 here, not 16"),
        (BASE, "p4 bid 2", "p4 bid 3", "must be higher"),
        (BASE, "turn p3", "turn p4", "it is Player 3's turn"),
        (BASE, "p2 passed", "p2 passed\np2 bid 1", "cannot stand after a pass"),
        (BASE, "turn p3", "p5 coins 3", 'no line "p5 coins"'),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(record, old, new, message):
    with pytest.raises(ff.RecordError, match=message):
        ff.read_record(changed(record, old, new))


def test_a_forgotten_discard_may_be_any_card_that_is_left():
    state = ff.read_record(changed(SOLO, "gone 1 2", "gone 1 ?") + "low\n")
    assert 1 not in state.chance_pool()[0]
    assert "gone 1 18 ?\n" in ff.write_record(state.play("deal 2 3 5"), history=False)


@pytest.mark.parametrize("record", [changed(SOLO, "offer 4 18 27\n", ""), FURNACE.split("offer")[0] + "gone ??????"])
def test_a_position_may_come_before_the_deal(record):
    state = ff.read_record(record)
    assert state.to_move == "chance" and state.round == 3
    assert ff.read_record(ff.write_record(state, history=False)) == state


def test_a_secret_choice_is_a_move_and_a_view_stops_before_it():
    state = ff.read_record(DUEL + "play 28")
    assert ff.write_record(state, history=False).endswith("play 28\n")
    assert ff.read_record(ff.write_record(state.view("p2"), history=False)) == state.root


@settings(max_examples=300)
@given(st.sampled_from([FURNACE, SOLO, DUEL, BASE]), st.integers(0, 10**6))
def test_a_garbled_position_is_refused_or_plays_to_the_end(record, seed):
    rng, lines = random.Random(seed), [line.split() for line in record.splitlines()]
    known = [word for line in lines for word in line] + ["?", "-1", "0", "nothing", "{x}", "9" * 12]
    for line in rng.sample(lines[1:], rng.randint(1, 2)):
        at = rng.randrange(len(line))
        line[at : at + rng.choice([0, 1, 1, 9])] = rng.sample(known, rng.randint(0, 1))
    state = None
    with suppress(ff.RecordError):
        state = ff.read_record("\n".join(map(" ".join, lines)))
    if state:
        end = random_line(state, rng)[-1]
        assert ff.read_record(ff.write_record(end)) == end
        assert ff.read_record(ff.write_record(end, history=False)).scores == end.scores
