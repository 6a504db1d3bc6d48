"""Furnace solo: what the game waits for, and which rules answer each move."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from ..move import Move
from ..state import Awaited, Objection
from ..wording import listed
from . import auction, production, resolution, scoring, setup
from .pieces import AUTOMA, CAPITALISTS, DISCS, DUMMY, PLAYER, SLOTS, FurnaceOptions
from .state import Furnace

# What follows each verb of a Furnace move, and how an error says so. No rule is here.

DEALS = ("startups", "capitalists", "row")

# How many numbers and how many names follow a verb, and the same in words.
_NUMBER, _CARD = (1, 0, "one number"), (0, 1, "one card")
_SHAPES = {
    **dict.fromkeys(("roll", "draw", "convert", "money", "resources"), _NUMBER),
    **dict.fromkeys(("use", "rerun", "upgrade"), _CARD),
    "bid": (2, 0, "a disc and a slot"),
    "done": (0, 0, "nothing"),
}
_WANTED = {
    "startups": "{number} different start-ups",
    "capitalists": "{number} of {pool}",
    "row": "{number} companies not dealt before",
    "roll": "a number from 1 to 6",
    "draw": "{number} of {pool}",
}


def with_slot(state: Furnace, bid: Move) -> Move:
    """A bid that names a company of the row, as the bid on its slot."""
    for slot, lot in enumerate(state.row, 1):
        if bid.names == (lot.card,):
            return Move("bid", (*bid.numbers, slot))
    return bid


def misspelt(state: Furnace, move: Move) -> Objection | None:
    if move.verb == "bid" and len(move.numbers) == len(move.names) == 1:
        row = listed(lot.card for lot in state.row)
        return Objection(state.rule, f"{move.names[0][:30]} is not in the row, which holds {row}")
    if move.verb in DEALS:
        numbers, names = 0, state.chance_pool()[1]
        reason = f"it must name {names}, not {len(move.names)}"
    else:
        numbers, names, words = _SHAPES[move.verb]
        reason = f'"{move.verb}" is followed by {words}'
    return None if (len(move.numbers), len(move.names)) == (numbers, names) else Objection(state.rule, reason)


def chance_wanted(state: Furnace) -> str:
    pool, number = state.chance_pool()
    return _WANTED[state.awaits].format(number=number, pool=listed(dict.fromkeys(pool), "or"))


_BIDS = {disc: [Move("bid", (disc, slot)) for slot in SLOTS] for disc in DISCS}


@dataclass(frozen=True, kw_only=True, repr=False)
class FurnaceSolo(Furnace):
    game = "furnace-solo"
    title = "Furnace solo"
    options_type = FurnaceOptions
    score_rule = "furnace.score"
    waits_for: ClassVar = {
        "startups": Awaited("furnace.setup", ("startups",), by_chance=True),
        "capitalists": Awaited("automa.capitalist", ("capitalists",), by_chance=True),
        "row": Awaited("furnace.bid", ("row",), by_chance=True),
        "roll": Awaited("dummy.place", ("roll",), by_chance=True),
        "draw": Awaited("automa.place", ("draw",), by_chance=True),
        "bid": Awaited("furnace.bid", ("bid",)),
        "convert": Awaited("furnace.produce", ("convert",)),
        "use": Awaited("furnace.produce", ("use", "rerun", "done")),
        "upgrade": Awaited("furnace.upgrade", ("upgrade", "done")),
        "money": Awaited("furnace.score", ("money",)),
        "resources": Awaited("furnace.score", ("resources",)),
    }

    @classmethod
    def set_up(cls, options: FurnaceOptions) -> Self:
        return cls(options=options, phase="setup", awaits="startups", turn=DUMMY)

    @property
    def rule(self) -> str:
        if self.awaits == "roll" and self.turn == AUTOMA:
            return "automa.place"
        return self.offer.rule if self.offer else super().rule

    def chance_pool(self) -> tuple[tuple[Any, ...], int]:
        match self.awaits:
            case "startups":
                return self.deck.startups, 2
            case "capitalists":
                return CAPITALISTS, 2 if self.options.capitalists == "both" else 1
            case "row":
                return tuple([card for card in self.deck.companies if card not in self.dealt]), len(SLOTS)
            case "draw":
                return auction.drawable(self), 1
        return SLOTS, 1

    @property
    def _occasion(self) -> str:
        return f"{super()._occasion}/{self.turn}/{len(self.discs(self.turn))}"

    def _chance_wanted(self) -> str:
        return chance_wanted(self)

    def _tidied(self, move: Move) -> Move:
        return with_slot(self, move) if move.names and move.verb == "bid" else move

    def _misspelt(self, move: Move) -> Objection | None:
        return misspelt(self, move)

    def _candidates(self) -> Iterable[Move]:
        match self.awaits:
            case "bid":
                return [bid for disc in dict.fromkeys(self.discs(PLAYER)) for bid in _BIDS[disc]]
            case "use" | "upgrade":
                return production.candidates(self)
        most = self.offer.effect.limit if self.offer else scoring.MOST_ENTERED
        return [Move(self.awaits, (number,)) for number in range(most + 1)]

    def _objection(self, move: Move) -> Objection | None:
        match move.verb:
            case "bid":
                return auction.object_to_placing(self, PLAYER, *move.numbers)
            case "use" | "rerun" | "upgrade" | "done":
                return production.object_to(self, move)
            case "convert":
                return production.object_to_converting(self, *move.numbers)
            case "roll":
                return auction.object_to_roll(self, *move.numbers)
            case "draw":
                return auction.object_to_draw(self, *move.numbers)
            case "money" | "resources":
                return scoring.object_to_entering(*move.numbers)
        return setup.object_to_deal(self, move.names)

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
                go_on = resolution.resolve if self.phase == "resolution" else production.run_card
                return go_on(production.convert(self, *move.numbers))
            case "use":
                return production.use(self, *move.names)
            case "rerun":
                return production.rerun(self, *move.names)
            case "upgrade":
                return production.upgrade(self, *move.names)
            case "done":
                return production.done(self)
        return scoring.enter(self, move.verb, *move.numbers)
