"""Puzzles: earn the most money in Furnace's last production. It also explains why an attempt earned less."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from ...bots import seasoned, steady
from ...coach.hints import best_production
from ...rules.errors import GameError
from ...rules.event import RESOURCES, Goods
from ...rules.furnace.pieces import PLAYER, ROUNDS
from ...rules.furnace.state import Furnace
from ...rules.games import FURNACE
from ...rules.language import tr
from ...rules.move import Move
from ...rules.narration import move_in_words
from ...rules.wording import sentences
from ..seeded_games import decisions

GRADES = (3, 4, 5, 6, 8, 10)  # cards, the start-up among them
MOST_GAMES = 500
_TRAP = 3  # money that `steady` misses, at least
_MOST_NAMED = 3  # cards in an explanation


class Plan(NamedTuple):
    """A production, played to its end."""

    start: Furnace
    moves: Sequence[Move]

    @property
    def states(self) -> list[Furnace]:
        return list(accumulate(self.moves, Furnace.play, initial=self.start))

    @property
    def money(self) -> int:
        return self.states[-1].scores[PLAYER]

    def earned(self, card: str) -> int:
        return sum(
            e.gained.money for state in self.states[1:] for e in state.events if (e.seat, e.card) == (PLAYER, card)
        )


def best_from(state: Furnace) -> Plan:
    return Plan(state, best_production(state) if state.to_move else [])


def find(cards: int, seed: int) -> Plan:
    """Return the best plan found for a last production with `cards` cards, in which `steady` earns clearly less."""
    for start in _firms(cards, seed):
        end = start
        while end.to_move:
            end = end.play(steady.furnace(end, random.Random(0)))
        if (best := best_from(start)).money >= end.scores[PLAYER] + _TRAP:
            return best
    words = tr("No puzzle of {cards} cards turned up in {games} games from seed {seed}. Try another one.")
    raise GameError(words.format(cards=cards, games=MOST_GAMES, seed=seed))


def _firms(cards: int, seed: int) -> Iterator[Furnace]:
    """Yield last productions with some of the companies that `seasoned` won. Only large firms have a capitalist."""
    rng = random.Random(f"{cards}/{seed}")
    capitalists = "player" if cards > GRADES[-3] else "none"
    for number in range(MOST_GAMES):
        game = decisions(FURNACE, f"production/{cards}/{seed}/{number}", seasoned.choose, capitalists=capitalists)
        view = next(view for view, _ in game if (view.round, view.phase) == (ROUNDS, "production"))
        startup, *companies = view.player.cards
        if len(companies) >= cards - 1:
            kept = sorted(rng.sample(companies, cards - 1), key=companies.index)
            upgraded = view.player.upgraded.intersection(kept)
            stock = Goods(**{kind: min(cards, getattr(view.player.stock, kind)) for kind in RESOURCES})
            yield view.with_firm(PLAYER, cards=(startup, *kept), upgraded=upgraded, stock=stock).but(events=())


def explained(tried: Plan, best: Plan) -> list[str]:
    """Say why a try made less: the move that cost most, the cards that earned less, and what was left unsold."""
    plans = [best]
    for move, state in zip(tried.moves, tried.states[1:], strict=True):
        goes_on = [Plan(state, plans[-1].moves[1:])] * (move == plans[-1].moves[0])
        plans.append(max([*goes_on, best_from(state)], key=lambda plan: plan.money))
    reach = list(accumulate((plan.money for plan in reversed(plans)), max))[::-1]  # a search may miss a later find
    slip = max(range(len(tried.moves)), key=lambda at: reach[at] - reach[at + 1])
    made, better = (move_in_words(tried.states[slip], move) for move in (tried.moves[slip], plans[slip].moves[0]))
    said = tr(
        "Your costliest step was {made}: the best that the kit finds fell from {before} to {after}. "
        "Better was {better}."
    ).format(made=made, before=reach[slip], after=reach[slip + 1], better=better)
    mine, its = tried.states[-1].player, best.states[-1].player
    gaps = {card: best.earned(card) - tried.earned(card) for card in mine.cards}
    plain = tr("{card} made {yours} for you and {kits} for the kit.")
    upgraded = tr("{card} made {yours} for you and {kits} for the kit, which upgraded it.")
    cards = (
        (upgraded if card in its.upgraded - mine.upgraded else plain).format(
            card=card, yours=tried.earned(card), kits=best.earned(card)
        )
        for card in sorted(gaps, key=lambda card: -abs(gaps[card]))[:_MOST_NAMED]
        if gaps[card]
    )
    yours, kits = (replace(firm.stock, money=0) for firm in (mine, its))
    return [said, sentences(*cards), tr("You had {yours} left, and the kit had {kits}.", yours=yours, kits=kits)]
