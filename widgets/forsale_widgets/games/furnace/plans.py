"""A production in words, as something to do."""

from collections.abc import Sequence

from forsale_furnace import Event, Move, State
from forsale_furnace.rules.furnace.pieces import PLAYER
from forsale_furnace.rules.wording import listed

_PROPOSED = {
    "use": "Use {card}.",
    "rerun": "Pay {paid} to use {card} again.",
    "extract": "Extract {gained}.",
    "convert": "Turn {paid} into {gained}.",
    "sale": "Sell {paid} for {gained}.",
    "upgrade": "Pay {paid} to upgrade {cards}.",
}


def _proposed(event: Event) -> str:
    return _PROPOSED[event.kind].format_map(event._asdict() | {"cards": listed(event.cards)})


def plan_in_words(start: State, moves: Sequence[Move]) -> tuple[int, list[str]]:
    """What it earns, and a line for each card."""
    state, lines = start, list[str]()
    for move in moves:
        state = state.play(move)
        if move.verb in ("use", "rerun") or not lines:
            lines.append("")
        own = (e for e in state.events if e.seat == PLAYER and (e.paid or e.gained or e.kind == "use"))
        lines[-1] = " ".join([lines[-1], *map(_proposed, own)]).strip()
    return state.scores[PLAYER] - start.scores[PLAYER], [line for line in lines if line]
