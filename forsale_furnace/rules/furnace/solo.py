"""Furnace solo: what the game waits for, and which rules answer each move."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

from ..language import tr, tr_in
from ..move import Move
from ..state import Awaited, Objection
from ..wording import listed
from . import auction, production, resolution, scoring, setup
from .pieces import AUTOMA, CAPITALISTS, DISCS, DUMMY, PLAYER, SLOTS, FurnaceOptions
from .state import Furnace


class _Verb(NamedTuple):
    """The functions that check and apply moves with one verb. Both take the state, then the move's arguments."""

    follows: tuple[int, int, str]  # how many numbers and how many names, and the same in words
    objection: Callable[..., Objection | None]
    apply: Callable[..., Furnace]


def _convert(state: Furnace, number: int) -> Furnace:
    go_on = resolution.resolve if state.phase == "resolution" else production.run_card
    return go_on(production.convert(state, number))


_NUMBER, _CARD = (1, 0, tr("one number")), (0, 1, tr("one card"))
_VERBS = {
    "roll": _Verb(_NUMBER, auction.object_to_roll, auction.roll),
    "draw": _Verb(_NUMBER, auction.object_to_draw, auction.draw),
    "bid": _Verb((2, 0, tr("a disc and a slot")), auction.object_to_bid, auction.bid),
    "convert": _Verb(_NUMBER, production.object_to_converting, _convert),
    "use": _Verb(_CARD, production.object_to_use, production.use),
    "rerun": _Verb(_CARD, production.object_to_rerun, production.rerun),
    "upgrade": _Verb(_CARD, production.object_to_upgrade, production.upgrade),
    "done": _Verb((0, 0, tr_in("after a verb", "nothing")), production.object_to_done, production.done),
    "money": _Verb(_NUMBER, scoring.object_to_count, scoring.count_money),
    "resources": _Verb(_NUMBER, scoring.object_to_count, scoring.count_resources),
}
# These verbs are followed by as many names as chance draws.
_DEALS = {"startups": setup.deal_startups, "capitalists": setup.deal_capitalists, "row": auction.lay_row}
_BIDS = {disc: [Move("bid", (disc, slot)) for slot in SLOTS] for disc in DISCS}


@dataclass(frozen=True, kw_only=True, repr=False)
class FurnaceSolo(Furnace):
    game = "furnace-solo"
    title = tr("Furnace solo")
    options_type = FurnaceOptions
    score_rule = "furnace.score"
    waits_for: ClassVar = {
        "startups": Awaited("furnace.setup", ("startups",), tr("{number} different start-ups")),
        "capitalists": Awaited("automa.capitalist", ("capitalists",), tr("{number} of {any}")),
        "row": Awaited("furnace.bid", ("row",), tr("{number} companies not dealt before")),
        "roll": Awaited("dummy.place", ("roll",), tr("a number from 1 to 6")),
        "draw": Awaited("automa.place", ("draw",), tr("{number} of {any}")),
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
    def _chance_key(self) -> str:
        return f"{super()._chance_key}/{self.turn}/{len(self.discs(self.turn))}"

    def _canonical_move(self, move: Move) -> Move:
        """Turn a bid that names a company of the row into the bid on its slot."""
        if move.verb == "bid" and move.names:
            for slot, lot in enumerate(self.row, 1):
                if move.names == (lot.card,):
                    return Move("bid", (*move.numbers, slot))
        return move

    def _check_arguments(self, move: Move) -> Objection | None:
        given = len(move.numbers), len(move.names)
        if move.verb in _DEALS:
            wanted = self.chance_pool()[1]
            if given == (0, wanted):
                return None
            return Objection(self.rule, tr("it must name {wanted}, not {given}", wanted=wanted, given=given[1]))
        if move.verb == "bid" and given == (1, 1):
            card, row = move.names[0][:30], listed(lot.card for lot in self.row)
            return Objection(self.rule, tr("{card} is not in the row, which holds {row}", card=card, row=row))
        numbers, names, words = _VERBS[move.verb].follows
        if given == (numbers, names):
            return None
        return Objection(self.rule, tr('"{verb}" is followed by {arguments}', verb=move.verb, arguments=words))

    def _candidates(self) -> Iterable[Move]:
        match self.awaits:
            case "bid":
                return [bid for disc in dict.fromkeys(self.discs(PLAYER)) for bid in _BIDS[disc]]
            case "use" | "upgrade":
                return production.candidates(self)
        most = self.offer.effect.limit if self.offer else scoring.MOST_ENTERED
        return [Move(self.awaits, (number,)) for number in range(most + 1)]

    def _objection(self, move: Move) -> Objection | None:
        if move.verb in _DEALS:
            return setup.object_to_deal(self, move.names)
        return _VERBS[move.verb].objection(self, *(move.numbers or move.names))

    def _apply(self, move: Move) -> Any:
        if move.verb in _DEALS:
            return _DEALS[move.verb](self, move.names)
        return _VERBS[move.verb].apply(self, *(move.numbers or move.names))
