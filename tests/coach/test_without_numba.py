"""The coach and the experts of the browser's edition. Each `in_browser_` function runs in a process of that edition."""

import json
import os
import random
import subprocess
import sys
from functools import reduce
from pathlib import Path

import pytest
from beside_box import entered, real_game, tap
from clicking import click_on, drawer, moves_on_offer, upload

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.bots import seasoned
from forsale_furnace.bots.seasoned import CARDS
from forsale_furnace.coach.judging import judge_of
from forsale_furnace.coach.rules_of_thumb import last_production, whole_production
from forsale_furnace.rules.narration import move_in_words
from forsale_furnace.studies.seeded_games import decisions
from forsale_widgets.boards.screen import Drawer

TESTS = Path(__file__).parents[1]
_START = """
import json, runpy, sys
sys.modules.update(dict.fromkeys(sys.argv[3:]))
print(json.dumps(runpy.run_path(sys.argv[1])[sys.argv[2]]()))
"""
_ROLLOUTS = 12


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    from forsale_furnace.kernels.forsale.search.lookups import to_ship

    folder = tmp_path_factory.mktemp("site")
    for name, content in to_ship().items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    (folder / "vega.js").touch()
    return folder


@pytest.fixture
def run(site, tmp_path):
    def run(function, *also_hidden):
        hidden = "numba", "pandas", "scipy", "tqdm", *also_hidden
        env = {
            "FORSALE_FURNACE_SITE": f"{site}/",
            "FORSALE_FURNACE_CACHE": str(tmp_path),
            "PYTHONPATH": os.pathsep.join(sys.path),
        }
        command = [sys.executable, "-W", "error::RuntimeWarning", "-c", _START, __file__, function.__name__, *hidden]
        done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def test_the_plain_generator_gives_the_compiled_numbers():
    from forsale_furnace.kernels import rng

    for key in 0, 1, -1, 2**63 - 1, -(2**63), rng.seed_key("any"):
        for counter in 0, 7, -1, -2000, 2**40:
            for name, *limit in ["branch"], ["uniform"], ["below", 30], ["below", 2**31 - 1]:
                assert getattr(rng, f"plain_{name}")(key, counter, *limit) == getattr(rng, name)(key, counter, *limit)


def test_the_shipped_lookups_are_small_and_only_rounded(site):
    from forsale_furnace.kernels.forsale.search import lookups

    for game, whole in ("solo", lookups.solo_lookups()), ("duel", lookups.duel_lookups()):
        content = (site / "lookups" / f"forsale-{game}.npz").read_bytes()
        found = lookups.unpack(content)
        assert found.keys() == whole.keys() and len(content) < 600_000
        assert all(abs(found[name] - values).max() <= 1 / 128 for name, values in whole.items())


def verdicts():
    """On every decision of two games, with the same effort in either edition."""
    found = []
    for name in "solo-win", "duel":
        state = ff.read_record((TESTS / "cases" / f"{name}.txt").read_text())
        judge = judge_of(state.game)
        for seed, position in enumerate(state.positions()[:-1]):
            if position.to_move != "chance":
                view = position.view(position.to_move)
                rows = judge.judge(view, seed, (_ROLLOUTS + 0.5) / judge.ROLLOUTS[state.game])
                found.append([[str(v.move), v.why, v.win_chance, v.margin, v.noise, v.mix] for v in rows])
    return found


def in_browser_verdicts():
    from forsale_furnace.kernels.forsale.search import selling

    selling.DUEL_EXACT_ROUNDS = selling.EXACT_ROUNDS
    return verdicts()


def test_the_plain_searches_give_the_compiled_verdicts(run, site, monkeypatch):
    from forsale_furnace.kernels.forsale.search import lookups

    shipped = {path.stem: lookups.unpack(path.read_bytes()) for path in (site / "lookups").iterdir()}
    as_compiled = {name: arrays | {"hands": arrays["hands"].astype("float32")} for name, arrays in shipped.items()}
    monkeypatch.setattr(lookups, "_loaded", as_compiled)
    compiled = verdicts()
    assert len(compiled) > 50
    for plain, expected in zip(run(in_browser_verdicts), compiled, strict=True):
        assert [row[:2] for row in plain] == [row[:2] for row in expected]
        figures = [[figure for row in rows for figure in row[2:]] for rows in (plain, expected)]
        assert figures[0] == pytest.approx(figures[1], abs=1e-6, nan_ok=True)


def test_the_search_of_a_last_production_earns_more_than_the_card_and_never_less():
    gains = []
    for seed in range(5):
        views = (view for view, _ in decisions("furnace-solo", str(seed), seasoned.choose))
        start = next(view for view in views if (view.round, view.phase) == (4, "production"))
        plans = [move for move, _ in whole_production(start)], last_production(start)
        by_card, searched = (reduce(ff.State.play, plan, start) for plan in plans)
        assert searched.winner
        gains.append(searched.scores["player"] - by_card.scores["player"])
    assert min(gains) >= 0 < max(gains)


def settled(board):
    board.background.wait()
    assert board.alert == ""
    return board.table.choices


def in_browser_for_sale():
    for game, rival in ("forsale-solo", None), ("forsale-duel", "expert"):
        judge_of(game).ROLLOUTS[game] = 40
        board = fw.board(game, seed=2, opponent=rival)
        board.toolbar.hint.click()
        assert "% to win" in settled(board).lines[0]
        click_on(board, random.Random(1))
        review = drawer(board, Drawer.REVIEW)
        settled(board)
        assert "from luck" in review.verdict.value and review.retries
    assert board.state.winner == "p2" and "expert" in drawer(board, Drawer.SETTINGS).seats["p2"]._options_values
    click_on(fw.board("forsale-base", seed=2), random.Random(1))
    practice = fw.mistakes()
    assert "In one of your games" in settled(practice).lines[0] and practice.puzzle.view.game == "forsale-duel"
    assert "full kit" in settled(fw.mistakes("forsale-base")).note
    assert not [name for name in sys.modules if "kernels.furnace" in name or name.endswith("search.base")]


def test_for_sale_has_hints_reviews_an_expert_and_mistakes_to_practise(run):
    run(in_browser_for_sale)


def in_browser_rules_of_thumb():
    for game in "furnace-solo", "forsale-base":
        board = fw.board(game, seed=3)
        board.model.coach.tutor = True
        while board.state.to_move:
            state, move = board.state, ff.bot("seasoned").choose(board.state)
            board.toolbar.hint.click()
            choices = settled(board)
            marked = [key for key in moves_on_offer(board) if choices.by_key()[key].badge]
            assert {moves_on_offer(board)[key] for key in marked} == {move}
            assert choices.lines[0] == f"Seasoned advises {move_in_words(state, move)}."
            assert "%" not in "".join(choices.lines)
            assert game not in CARDS or CARDS[game].advise(state).line.words in choices.lines[1]
            if (state.phase, state.round) == ("production", 2):
                tap(board, "button:produce", "button:decline")
                assert not board.table.choices.lines
                promised = tap(board, "button:produce").table.choices.prompt
                earned = tap(board, "button:accept").state.scores["player"] - state.scores["player"]
                assert promised == f"The bot seasoned would earn {earned} like this." and board.state.round == 3
            elif (state.phase, state.round) == ("production", 4):
                promised = settled(tap(board, "button:produce")).prompt
                earned = tap(board, "button:accept").state.scores["player"] - state.scores["player"]
                assert promised == f"This production would earn {earned}." and board.state.winner
            else:
                tap(board, marked[0])
                assert board.state.history[len(state.history)].move == move
        settings = drawer(board, Drawer.SETTINGS)
        assert board.toolbar.toggles[Drawer.REVIEW].layout.display == settings.tutor.layout.display == "none"
        assert settings.no_judge.layout.display is None and '/docs/install.html"' in settings.no_judge.value
        board.model.screen.open(Drawer.REVIEW)
        assert ["full kit" in part.value for part in board.drawers[Drawer.REVIEW].box.children] == [True]

    assert "expert" not in settings.seats["p2"]._options_values
    upload(board, fw.board("forsale-base", seed=4, seats=["person", "steady", "expert"]).record)
    assert "expert needs the full kit" in board.table.choices.note and "expert" not in board.table.choices.buttons
    assert drawer(board, Drawer.SETTINGS).seats["p3"].value == "steady"
    assert click_on(tap(board, "button:seasoned"), random.Random(1)).state.winner
    for call in lambda: ff.bot("expert").choose(board.state.positions()[1]), fw.production_puzzles:
        with pytest.raises(ff.GameError, match="needs the full kit"):
            call()

    for awaits, said in ("bid", "Seasoned advises"), ("row", "The bot seasoned would earn"):
        board = entered(real_game("furnace-plain", at_table=True), lambda s, a=awaits: (s.round, s.awaits) == (3, a))
        board.toolbar.hint.click()
        told = settled(tap(board, "count:coal:1", "button:ask"))
        assert said in " ".join([told.prompt, *told.lines])


def test_a_game_with_no_judge_gives_seasoneds_advice_and_offers_nothing_dead(run):
    run(in_browser_rules_of_thumb, "numpy")
