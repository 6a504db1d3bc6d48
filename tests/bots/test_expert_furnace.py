"""The Furnace expert's searches against brute force on the readable rules, and its judge."""

import random
import re
import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from furnace_decks import random_deck, random_options

import forsale_furnace as ff
from forsale_furnace.bots.expert import furnace as expert
from forsale_furnace.coach.furnace import judge
from forsale_furnace.coach.furnace.limits import has_chances
from forsale_furnace.kernels.furnace.discs import bid_move
from forsale_furnace.kernels.furnace.layout import COAL, TOKEN
from forsale_furnace.kernels.furnace.search import value
from forsale_furnace.rules.event import RESOURCES, Goods
from forsale_furnace.rules.furnace import production
from forsale_furnace.rules.furnace.pieces import CAPITALISTS, Firm


def positions(seed, bot="random", **options):
    """Each position of a game in which the player must move."""
    state, player = ff.new_game("furnace-solo", **options), ff.bot(bot, seed)
    while state.to_move:
        if state.to_move != "chance":
            yield state
        state = state.play(state.seeded_chance(seed) if state.to_move == "chance" else player.choose(state))


def brute_force(state, score, known):
    """The best `score` of the game's end that the player can expect, over every move and every roll."""
    if state.to_move is None:
        return score(state)
    row = tuple(lot._replace(discs=tuple(sorted(lot.discs))) for lot in state.row)
    key = replace(state, history=(), events=(), used=tuple(sorted(state.used)), row=row)
    if key not in known:
        is_chance = state.to_move == "chance"
        moves = [ff.Move(state.awaits, (n,)) for n in state.chance_pool()[0]] if is_chance else state.legal_moves()
        values = [brute_force(state.play(move), score, known) for move in moves]
        known[key] = sum(values) / len(values) if is_chance else max(values)
    return known[key]


def lead(end):
    return end.scores["player"] - end.scores["automa"]


def last_production(rng, companies):
    options = {"deck": random_deck(rng, limit=2)} if rng.random() < 0.4 else {}
    state = ff.new_game("furnace-solo", **options)
    cards = (rng.choice(state.deck.startups), *rng.sample(state.deck.companies, companies))
    stock = Goods(**{kind: rng.randint(0, most) for kind, most in zip(RESOURCES, (5, 3, 1, 1), strict=True)})
    player = Firm(cards, frozenset(rng.sample(cards[1:], rng.randint(0, companies))), stock, rng.choice(CAPITALISTS))
    return production.begin(replace(state, round=4, player=player, automa=Firm(state.deck.startups[:1])))


@pytest.mark.parametrize("seed", range(12))
def test_the_last_production_is_the_best_there_is(seed):
    rng, known = random.Random(seed), {}
    state = last_production(rng, 3)
    while state.to_move:  # from every point of a random line, so from the middle of a card too
        end = state
        for move in judge.best_production(state, seed):
            end = end.play(move)
        assert end.to_move is None
        assert lead(end) == brute_force(state, lead, known)
        state = state.play(rng.choice(state.legal_moves()))


@pytest.mark.parametrize("seed", range(8))
def test_a_plan_brings_what_the_search_says(seed):
    """The plan is followed on the readable rules, and where it ends is valued afresh."""
    for state in positions(seed, **random_options(random.Random(seed))):
        if state.awaits != "bid" and (state.phase == "resolution" or len(state.history) % 4 == 0):
            found = expert.production(state, seed, restarts=1)
            *_, (_, end) = found.moves
            if end.winner:
                assert round(found.lead) == lead(end)
                assert found.win_chance == {"player": 1, "draw": 0.5, "automa": 0}[end.winner]
            else:
                assert (end.round, end.awaits) == (state.round + 1, "row")
                assert found.lead == pytest.approx(expert.production(end, seed).lead, rel=1e-4, abs=1e-2)


def last_auction(seed, capitalists, discs_left, **options):
    """The last round with next to nothing owned, so that brute force reaches the end of the game."""
    rng, state = random.Random(seed), ff.new_game("furnace-solo", capitalists="none", **options)
    state = state.play(state.sample_chance(rng))
    state = state.with_firm("player", capitalist=capitalists[0]).with_firm("automa", capitalist=capitalists[1])
    state = replace(state, round=4, dealt=frozenset(state.deck.companies[:18]))
    while state.to_move == "chance" or len(state.discs("player")) > discs_left:
        state = state.play(state.sample_chance(rng) if state.to_move == "chance" else rng.choice(state.legal_moves()))
    return state


@pytest.mark.parametrize(
    ("capitalists", "clash"),
    [
        ((None, None), "redraw"),
        (("bonus", "extra-disc"), "redraw"),
        (("iron-upgrade", "extra-disc"), "slide"),
        (("unbound", "bonus"), "slide"),
        (("extra-disc", "unbound"), "redraw"),
    ],
)
def test_bids_are_rated_as_by_brute_force(capitalists, clash):
    state = last_auction(1, capitalists, 2, automa_clash=clash)
    thinker = expert.thinker(state, 0, effort=10)
    thinker.values = thinker.values.copy()
    thinker.values["slope"], thinker.values["offset"] = 1.0, -1e6  # no win in sight, so the lead alone decides
    ratings, known = thinker.rate(expert.legal_bids(state), 1e9, halving=False), {}
    assert ratings.exact
    assert sorted(map(bid_move, ratings.bids)) == sorted(state.legal_moves())

    def with_tie_break(end):
        return lead(end) + (len(end.player.cards) - len(end.automa.cards)) / 100

    for index in 0, -1:
        after = state.play(bid_move(ratings.bids[index]))
        assert ratings.leads[index] == pytest.approx(brute_force(after, with_tie_break, known), abs=2e-3)


def test_a_sampled_search_is_near_the_exact_one():
    state = next(state for state in positions(2, capitalists="none") if len(state.discs("player")) == 3)
    thinker = expert.thinker(state, 0)
    exact = thinker.rate(expert.legal_bids(state), 1e9, halving=False)
    thinker.search["width"] = 12
    sampled = np.mean([thinker.rate_again(exact.bids)[:, 1] for _ in range(40)], axis=0)
    assert exact.exact and thinker.search["sampled"]
    assert sampled == pytest.approx(exact.leads, abs=0.5)


def test_the_expert_beats_the_automa_where_steady_does_not(monkeypatch):
    monkeypatch.setattr(expert, "ROLLOUTS", 20_000)
    monkeypatch.setattr(expert, "PLAN_TRIES", (30,) * 5)
    monkeypatch.setattr(expert, "RESTARTS", 1)
    games = {bot: ff.simulate("furnace-solo", bot, 12, 5, cores=1, capitalists="none") for bot in ("expert", "steady")}
    leads = {bot: (frame.score_player - frame.score_automa).mean() for bot, frame in games.items()}
    assert leads["expert"] > 0 > leads["steady"] + 25


def test_values_follow_the_deck_and_not_its_ids():
    """With all money doubled and the cards renamed, every worth is doubled."""
    deck = ff.new_game("furnace-solo").deck

    def doubled(effects):
        return tuple(e._replace(gives=e.gives + Goods(money=e.gives.money)) for e in effects)

    cards = [c._replace(id=f"X{c.id}", basic=doubled(c.basic), upgraded=doubled(c.upgraded)) for c in deck.cards]
    plain, rich = (
        ff.new_game("furnace-solo", deck=d) for d in (deck, replace(deck, name="custom", cards=tuple(cards)))
    )
    plain, rich = value.values_for(plain.options)[0], value.values_for(rich.options)[0]
    for name in "cards", "prices", "bias", "automa_bias", "automa_resource":
        assert rich[name] == pytest.approx(2 * plain[name], rel=1e-4, abs=1e-4)
    assert rich["slope"] == pytest.approx(plain["slope"] / 2)
    assert plain["prices"][TOKEN].mean() > plain["prices"][COAL].mean()


def test_a_deck_without_sales_is_played():
    deck = ff.new_game("furnace-solo").deck
    mine = deck["C07"].basic
    barren = replace(
        deck, name="custom", cards=tuple(c._replace(basic=mine, upgraded=c.upgraded and mine) for c in deck.cards)
    )
    state = next(positions(0, deck=barren))
    assert all(np.isnan(verdict.win_chance) and np.isfinite(verdict.margin) for verdict in judge.judge(state, 0, 0.01))


@pytest.mark.parametrize("seed", range(3))
def test_the_judge_covers_every_move_with_a_reason(seed):
    for state in list(positions(seed, **random_options(random.Random(seed + 3))))[::3]:
        verdicts = judge.judge(state, seed, 0.01)
        assert sorted(verdict.move for verdict in verdicts) == sorted(state.legal_moves())
        for verdict in verdicts:
            assert 0 <= verdict.win_chance <= 1 + 1e-6 if has_chances(state) else np.isnan(verdict.win_chance)
            assert np.isfinite(verdict.margin) and (verdict.noise >= 0 or not has_chances(state))
            assert re.fullmatch(r"[A-Z][^.]*(\d|nothing)[^.]*\.( [A-Z][^.]*\.)?", verdict.why), verdict.why
            assert not re.search(r"nan|about -|about 0\b", verdict.why), verdict.why


def test_the_judge_warns_of_a_devil_card():
    state = ff.read_record(
        "game furnace-solo\nset capitalists none\nstartups S1 S2\nrow C06 C07 C16 C12 C18 C26\n"
        "roll 2\nroll 1\ndraw 3\nbid 1 on 3\n"
        "roll 3\nroll 4\ndraw 1\nbid 3 on 2\nroll 4\nroll 5\ndraw 2\nbid 2 on 6\nroll 5\nroll 6\ndraw 4"
    )
    best, *others = judge.judge(state, 0)
    assert str(best.move) == "bid 4 on 1"
    assert re.search(r"A block: it bars the automa's 4 from C06|A denial: .* C06, .* falls to 0%", best.why)
    assert others
    for other in others:
        assert re.search(r"It misses a (block|denial): .*C06", other.why)


def test_the_fit_follows_the_slope_of_its_model():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "fit_furnace_values.py"))
    rng = np.random.default_rng(0)
    weights, samples = script["first_weights"](2, rng), [[], [], []]
    script["games"](value.fitted(), "test", 4, (1000, 2), samples)
    data = {name: np.array([sample[name] for sample in samples[2]], float) for name in samples[2][0]}
    _, shares = script["player_worth"](weights, data, 1.0)
    for name, gradient in script["gradients"](weights, data, shares).items():
        step = rng.normal(size=gradient.shape) * 1e-6
        worths = [
            script["player_worth"](weights | {name: weights[name] + s}, data, 1.0)[0].sum() for s in (step, -step)
        ]
        assert (worths[0] - worths[1]) / 2 == pytest.approx((gradient * step).sum(), rel=1e-3, abs=1e-9)
    assert weights.keys() == value.fitted()[2].keys()
