"""The coach and the experts of the browser edition, held to those that numba compiles for this machine."""

import inspect
import json
import math
import random

import pytest
from any_options import any_options
from files import fixture
from furnace_decks import random_options
from hosting import run_in_edition
from lab import NOTEBOOKS

import forsale_furnace as ff
from forsale_furnace.coach.judging import EQUAL_LEAD, EQUAL_WITHIN, RESOLUTION

pytestmark = pytest.mark.browser
CASES = NOTEBOOKS.parent / "tests" / "cases"


def case(name):
    return (CASES / f"{name}.txt").read_text("utf-8")


def played(game, **options):
    seats = ["steady"] * len(ff.new_game(game, **options).deciders)
    return ff.simulation(game, seats, games=1, seed=1, progress=False, **options).record(0)


def opinions(records):
    """The hint and the expert's move in every so many decisions of each game. It runs in both editions."""
    import json

    import forsale_furnace as ff
    from forsale_furnace.coach.hints import hint

    found = []
    for record, step in records:
        decisions = [state for state in ff.read_record(record).positions() if state.to_move not in ("chance", None)]
        for state in decisions[step // 2 :: step]:
            verdicts = {str(v.move): [v.equal, v.win_chance, v.noise, v.margin] for v in hint(state)}
            found.append([state.game, state.awaits, str(ff.bot("expert", 1).choose(state)), verdicts])
    return json.dumps(found)


def test_both_builds_advise_alike_under_any_deck_and_house_rule(lab_server, host):
    rng = random.Random(1)
    records = [(case(name), 1) for name in ("solo-win", "duel")]
    records += [(played(game, **any_options(game, rng.choice)), 2) for game in ("forsale-solo", "forsale-duel")]
    records += [(case("base-4"), 5), (played("forsale-base", **any_options("forsale-base", rng.choice)), 7)]
    records += [(case("furnace-rerun-v-bonus"), 5), (case("furnace-other-rulings"), 13)]
    records += [(fixture("furnace-custom.txt"), 13), (played("furnace-solo", **random_options(rng)), 13)]
    with lab_server.browser.new_page() as page:
        theirs = json.loads(run_in_edition(page, host, f"{inspect.getsource(opinions)}\nopinions({records!r})"))
    ours = json.loads(opinions(records))
    assert {awaits for game, awaits, *_ in ours if game == "furnace-solo"} == {"bid", "convert", "upgrade", "use"}
    assert any(math.isnan(chance) for *_, verdicts in ours for _, chance, _, _ in verdicts.values())
    for (*where, experts, browsers), (_, _, our_experts, desktops) in zip(theirs, ours, strict=True):
        assert browsers.keys() == desktops.keys() and desktops[next(iter(browsers))][0], where
        assert experts == our_experts or desktops[experts][0], where
        within = EQUAL_WITHIN * max(noise for _, _, noise, _ in desktops.values())
        for move, (_, chance, _, margin) in desktops.items():
            assert browsers[move][1] == pytest.approx(chance, abs=RESOLUTION + max(0, within), nan_ok=True)
            assert browsers[move][3] == pytest.approx(margin, abs=EQUAL_LEAD, rel=1e-3), where


def test_a_kernel_refuses_an_array_of_another_kind_and_frees_those_that_it_returns(lab_server, host):
    code = """
import ctypes, numpy as np
from forsale_furnace.kernels.forsale.search import duel, selling
try:
    selling.draw_from_mix(np.ones((2, 5), np.float32), 0.5)
except TypeError as error:
    refusal = str(error)
arguments = np.zeros((2, 2)), np.zeros((1, 25, 25)), 0, 24, 24, 0, 0, False
heap_end = lambda: [duel.weigh_bids(*arguments) for _ in range(1000)] and ctypes.CDLL(None).sbrk(0)
settled = max(heap_end() for _ in range(2))
[refusal, max(heap_end() for _ in range(3)) - settled < 5e5].__repr__()"""
    with lab_server.browser.new_page() as page:
        said = run_in_edition(page, host, code)
    assert "is given float32" in said and said.endswith("True]")
