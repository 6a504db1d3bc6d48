"""A game of Furnace solo: the table, what may be played on it, and which rules answer each move."""

from __future__ import annotations

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from ..errors import nearest
from ..event import NOTHING, Goods
from ..move import Move
from ..state import Objection, State, Step, tell
from ..wording import listed, times
from . import auction, automa, production, resolution, scoring, setup
from .cards import Deck, Effect
from .pieces import AUTOMA, CAPITALISTS, DUMMY, PLAYER, ROUNDS, SLOTS, Firm, FurnaceOptions, Lot, Offer

MOST_ENTERED = 9999  # of money or resources counted at a real table

_STEPS = {
    "startups": Step("furnace.setup", ("startups",), '"startups" and 2 different start-ups'),
    "capitalists": Step("automa.capitalist", ("capitalists",)),
    "row": Step("furnace.bid", ("row",), '"row" and 6 companies not dealt before'),
    "roll": Step("dummy.place", ("roll",), '"roll" and a number from 1 to 6'),
    "draw": Step("automa.place", ("draw",)),
    "bid": Step("furnace.bid", ("bid",)),
    "convert": Step("furnace.produce", ("convert",)),
    "use": Step("furnace.produce", ("use", "rerun", "done")),
    "upgrade": Step("furnace.upgrade", ("upgrade", "done")),
    "money": Step("furnace.score", ("money",)),
    "resources": Step("furnace.score", ("resources",)),
}
# How many numbers and how many names each of these verbs takes.
_SHAPES = {"bid": (2, 0), "done": (0, 0), "use": (0, 1), "rerun": (0, 1), "upgrade": (0, 1)}


@dataclass(frozen=True, kw_only=True, repr=False)
class Furnace(State):
    game = "furnace-solo"
    title = "Furnace solo"
    options_type = FurnaceOptions
    score_rule = "furnace.score"

    options: FurnaceOptions
    player: Firm = Firm()  # noqa: RUF009
    automa: Firm = Firm()  # noqa: RUF009
    dealt: frozenset[str] = frozenset()
    row: tuple[Lot, ...] = ()
    slot: int | None = None  # where the die points, or the card being resolved
    compensated: int = 0  # losing discs already dealt with on that card
    offer: Offer | None = None
    used: tuple[str, ...] = ()  # the player's cards, in this production
    running: str | None = None  # the card in use
    pending: tuple[Effect, ...] = ()  # its effects still to come
    has_rerun: bool = False
    marker: str | None = None  # the last card on which the automa sold

    @classmethod
    def set_up(cls, options: FurnaceOptions) -> Self:
        return cls(options=options, phase="setup", awaits="startups", turn=DUMMY)

    @property
    def seats(self) -> tuple[str, ...]:
        return PLAYER, AUTOMA

    @property
    def deciders(self) -> tuple[str, ...]:
        return (PLAYER,)

    @property
    def rounds(self) -> int:
        return ROUNDS

    @property
    def scores(self) -> dict[str, int]:
        return {PLAYER: self.player.stock.money, AUTOMA: self.automa.stock.money}

    @property
    def deck(self) -> Deck:
        return self.options.deck

    def firm(self, seat: str) -> Firm:
        """The dummy's is always empty."""
        return {PLAYER: self.player, AUTOMA: self.automa}.get(seat, Firm())

    def discs(self, seat: str) -> tuple[int, ...]:
        """The discs that a seat has still to place, lowest first."""
        held = [1, 2, 2, 3, 4] if self.firm(seat).capitalist == "extra-disc" else [1, 2, 3, 4]
        for lot in self.row:
            for disc in lot.discs:
                if disc.seat == seat:
                    held.remove(disc.value)
        return tuple(held)

    def effects(self, seat: str, card: str) -> tuple[Effect, ...]:
        """What one of a seat's cards does as it now stands."""
        return self.deck[card].effects(card in self.firm(seat).upgraded)

    def chance_pool(self) -> tuple[tuple[Any, ...], int]:
        """What chance draws from now, and how many it draws."""
        match self.awaits:
            case "startups":
                return self.deck.startups, 2
            case "capitalists":
                return CAPITALISTS, 2 if self.options.capitalists == "both" else 1
            case "row":
                return tuple(card for card in self.deck.companies if card not in self.dealt), len(SLOTS)
            case "draw":
                return auction.drawable(self), 1
        return SLOTS, 1

    def _changed(self, seat: str, **changes: Any) -> Self:
        firm = self.firm(seat)._replace(**changes)
        return replace(self, player=firm) if seat == PLAYER else replace(self, automa=firm)

    def _trade(
        self, rule: str, kind: str, seat: str, paid: Goods = NOTHING, gained: Goods = NOTHING, **facts: Any
    ) -> Self:
        """Every change of stock goes through here, so the events account for all of it."""
        kept = automa.pooled(gained) if seat == AUTOMA else gained
        state = self._changed(seat, stock=self.firm(seat).stock - paid + kept)
        return tell(state, rule, kind, seat, paid=paid, gained=gained, **facts)

    @property
    def _step(self) -> Step:
        step = _STEPS[self.awaits]
        if self.awaits in ("capitalists", "draw"):
            pool, number = self.chance_pool()
            return step._replace(accepts=f'"{self.awaits}" and {number} of {listed(dict.fromkeys(pool), "or")}')
        if self.awaits == "roll" and self.turn == AUTOMA:
            return step._replace(rule="automa.place")
        return step._replace(rule=self.offer.rule) if self.offer else step

    @property
    def _occasion(self) -> str:
        return f"{super()._occasion}/{self.turn}/{len(self.discs(self.turn))}"

    def _sample(self, rng: random.Random) -> Move:
        drawn = tuple(rng.sample(*self.chance_pool()))
        return Move(self.awaits, drawn) if self.awaits in ("roll", "draw") else Move(self.awaits, names=drawn)

    def _candidates(self) -> Iterable[Move]:
        if self.awaits == "bid":
            return (Move("bid", (disc, slot)) for disc in sorted(set(self.discs(PLAYER))) for slot in SLOTS)
        if self.awaits in ("use", "upgrade"):
            verbs = self._step.verbs[:-1]
            return [*(Move(verb, names=(card,)) for verb in verbs for card in self.player.cards), Move("done")]
        most = self.offer.effect.limit if self.offer else MOST_ENTERED
        return (Move(self.awaits, (number,)) for number in range(most + 1))

    def _objection(self, move: Move) -> Objection | None:
        if move.verb in ("startups", "capitalists", "row"):
            return self._object_to_deal(move)
        if (len(move.numbers), len(move.names)) != _SHAPES.get(move.verb, (1, 0)):
            wanted = {"bid": "a disc and a slot", "done": "nothing"}.get(move.verb)
            wanted = wanted or ("one card" if move.verb in _SHAPES else "one number")
            return Objection(self.rule, f'"{move.verb}" is followed by {wanted}')
        match move.verb:
            case "roll":
                return None if move.numbers[0] in SLOTS else Objection(self.rule, "the die shows 1 to 6")
            case "draw":
                return auction.object_to_draw(self, move.numbers[0])
            case "bid":
                return auction.object_to_placing(self, PLAYER, *move.numbers)
            case "convert":
                return self._object_to_converting(move.numbers[0])
            case "money" | "resources":
                fits = 0 <= move.numbers[0] <= MOST_ENTERED
                return None if fits else Objection(self.rule, f"the number runs from 0 to {MOST_ENTERED}")
        return production.object_to(self, move)

    def _object_to_deal(self, move: Move) -> Objection | None:
        pool, wanted = self.chance_pool()
        noun = {"startups": "start-up", "capitalists": "capitalist", "row": "company"}[move.verb]
        if len(move.names) != wanted or move.numbers:
            return Objection(self.rule, f"it must name {wanted}, not {len(move.names)}")
        for name in move.names:
            if name in self.dealt:
                return Objection(self.rule, f"{name} was dealt before")
            if name not in pool:
                return Objection(self.rule, f"there is no {noun} {name[:30]}.{nearest(name, pool)}")
            if move.names.count(name) > 1:
                return Objection(self.rule, f"{name} is named twice")
        return None

    def _object_to_converting(self, number: int) -> Objection | None:
        assert self.offer
        effect = self.offer.effect
        if not 0 <= number <= effect.limit:
            return Objection(self.rule, f"this conversion may be done at most {times(effect.limit)}, or not at all")
        if number > self.player.stock.pays_for(effect.takes):
            return Objection(self.rule, f"that takes {effect.takes * number}, more than you have")
        return None

    def _convert(self, number: int) -> Furnace:
        assert self.offer
        rule, card, effect, slot, disc = self.offer
        kind = "compensate" if disc else "sale" if effect.is_sale else "convert"
        paid, gained = effect.takes * number, effect.gives * number
        state = replace(self, offer=None)
        state = state._trade(rule, kind, PLAYER, paid, gained, card=card, slot=slot, disc=disc, amount=number)
        return resolution.resolve(state) if disc else production.run_card(state)

    def _apply(self, move: Move) -> Any:
        match move.verb:
            case "startups":
                return setup.deal_startups(self, move.names)
            case "capitalists":
                return setup.deal_capitalists(self, move.names)
            case "row":
                return auction.lay_row(self, move.names)
            case "roll":
                return auction.roll(self, *move.numbers)
            case "draw":
                return auction.draw(self, *move.numbers)
            case "bid":
                return auction.place(self, "furnace.bid", *move.numbers)
            case "convert":
                return self._convert(*move.numbers)
            case "use":
                return production.use(self, *move.names)
            case "rerun":
                return production.rerun(self, *move.names)
            case "upgrade":
                return production.upgrade(self, *move.names)
            case "done":
                return production.done(self)
        return scoring.enter(self, move.verb, *move.numbers)
