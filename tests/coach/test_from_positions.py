"""The coach, the bots and simulations in a game that starts from a position."""

import json
import math
import random
import re

import pytest
from beside_box import tap
from clicking import click_on
from cut_games import AT_TABLE, DUEL, FURNACE, POSITIONS, SOLO, cut, played_out

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.cli import main
from forsale_furnace.coach.hints import hint
from forsale_furnace.coach.judging import RESOLUTION
from forsale_furnace.coach.reviews import remembered_review
from forsale_furnace.rules.games import GAMES
from forsale_widgets.boards.coaching import CoachRequest

LAST_ROUND = """game furnace-solo
set capitalists none
position auction round 4
player cards S1 C03 C17 C22
player has 999999 coal, 999999 iron, 999999 oil, 999999 tokens, 999999 money
automa cards S2
automa has 999999 resources, 999999 money
offer C05 C06 C07 C08 C11 C12
dummy discs 1 on 2, 2 on 5, 3 on 6
automa discs 3 on 2, 1 on 6, 2 on 3
player discs 4 on 1, 1 on 4
gone ? ? ? ? ? ? ? ? ? ? ? ? ? ? ?
"""
ODD = {
    "largest amounts": LAST_ROUND,
    "nothing held": re.sub("has .*", "has nothing", LAST_ROUND),
    "forgotten companies": FURNACE,
    "forgotten cheques": DUEL,
    "highest bid": SOLO.replace("bid 4", "bid 5").replace("coins 9", "coins 16"),
    "no coins": SOLO.replace("coins 9", "coins 0"),
    "p2 opens": "game forsale-duel\nposition buying round 1\np1 coins 0\np2 coins 22\nturn p2\noffer 1 30",
}


@pytest.mark.parametrize("game", GAMES)
def test_hints_agree_between_a_whole_game_and_the_same_game_cut(game):
    line = played_out(ff.new_game(game)).positions()
    choices = [state for state in line[len(line) // 4 :] if len(state.legal_moves()) > 1]
    for phase in dict.fromkeys(state.phase for state in choices):
        whole = random.Random(1).choice([state for state in choices if state.phase == phase])
        ours, theirs = ({v.move: v for v in hint(state)} for state in (cut(whole), whole))
        assert cut(whole).is_from_position and ours.keys() == theirs.keys()
        for move, verdict in ours.items():
            noise = 3 * max(verdict.noise, theirs[move].noise) + RESOLUTION
            assert verdict.win_chance == pytest.approx(theirs[move].win_chance, abs=noise)
            assert verdict.margin == pytest.approx(theirs[move].margin, abs=0.5)


@pytest.mark.parametrize("record", ODD.values(), ids=ODD)
def test_the_coach_and_the_bots_take_an_odd_position(record):
    state = ff.read_record(record)
    verdicts, scores = hint(state), state.scores
    assert {verdict.move for verdict in verdicts} == set(state.legal_moves())
    lead = scores.pop(state.turn) - max(scores.values())
    assert all(0 <= v.win_chance <= 1 and math.fabs(v.margin - lead) < 200 for v in verdicts)
    assert all(ff.bot(name, 1).choose(state) in state.legal_moves() for name in ("seasoned", "expert"))


@pytest.mark.parametrize("record", POSITIONS.values(), ids=POSITIONS)
def test_a_simulation_starts_at_the_position(record):
    root = ff.read_record(record)
    played = ff.simulation(record, ["steady"] * len(root.deciders), games=3, seed=1)
    end = ff.read_record(played.record(2))
    assert end == played.final_state(2) and end.root == root
    money = played.ledger.query("game == 2 and goods == 'money'").groupby("seat")["amount"].sum()
    assert dict(money) == end.scores == {seat: played.games[f"score_{seat}"][2] for seat in root.seats}
    assert "Money held at the position" in " ".join(fw.charts.income(played).title["subtitle"])
    assert all("position" in " ".join(chart(played).title["text"]) for chart in (fw.charts.bids, fw.charts.flows))


def test_what_needs_a_whole_game_says_so():
    with pytest.raises(ff.OptionError, match="compare takes a game's name"):
        ff.compare(SOLO, "steady", {"coins": 20})
    with pytest.raises(ff.GameError, match="started from a position"):
        fw.explore.same_cards(played_out(FURNACE))


def test_a_gift_to_the_automa_is_replayed_from_the_position():
    whole = played_out(ff.new_game("furnace-solo"))
    card = next(card for card in whole.deck.companies if card not in whole.dealt)
    expected = fw.explore.with_card(whole, card, 4)[["round 3", "round 4"]]
    for awaits in "bid", "use":
        at = next(state for state in whole.positions() if (state.round, state.awaits) == (3, awaits))
        end = ff.read_record(
            "\n".join([ff.write_record(cut(at)), *(str(t.move) for t in whole.history[len(at.history) :])])
        )
        assert fw.explore.with_card(end, card, 4).drop(columns="all").equals(expected)
        assert fw.explore.with_card(end, card).equals(fw.explore.with_card(end, card, 3))


def test_a_kept_review_is_of_its_own_root():
    def review(record):
        steps = remembered_review(ff.read_record(record + "low"), lambda *_: None)
        with pytest.raises(StopIteration) as stop:
            while True:
                next(steps)
        return stop.value.value[0].win_chance

    assert review(SOLO) > review(SOLO.replace("coins 9", "coins 0"))


def test_the_mistakes_of_a_game_from_a_position_come_back(no_threads):
    board = click_on(fw.board(SOLO, seed=1), random.Random(1))
    assert [state.root for state, _ in fw.mistakes()._played.values()] == [board.state.root]


def test_a_companion_gives_a_hint_at_its_position(no_threads):
    board = fw.board(AT_TABLE)
    board.model.coach.ask(CoachRequest())
    assert set(tap(board, "button:ask").model.coach.advice.verdicts) == set(board.state.legal_moves())


def test_the_review_command_tells_the_part_played(tmp_path, capsys):
    end = played_out(SOLO)
    (path := tmp_path / "game.txt").write_text(ff.write_record(end))
    main(["review", str(path), "--json"])
    found = json.loads(capsys.readouterr().out)
    assert 3 <= len(found["story"]) <= 8 and "a position in round 3" in found["story"][0]
    assert any("of your 9 coins" in sentence for sentence in found["story"])
    assert len(found["decisions"]) == sum(turn.seat == "player" for turn in end.history)
