"""What takes a real table of For Sale solo from any of some positions to another, as after an undo."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_

from forsale_furnace.rules.forsale.solo import DUMMY, PLAYER, Solo
from forsale_furnace.rules.forsale.state import CHEQUES, PROPERTIES
from forsale_furnace.rules.wording import counted, listed

from ..real_table import Step

_PLACES = {
    "middle": "Face up in the middle: {cards}.",
    PLAYER: "With you: {cards}.",
    DUMMY: "With the dummy: {cards}.",
    "out": "With the discards: {cards}.",
    "deck": "Back on top of the deck: {cards}.",
}
_DEALS = ("deal", "cheques")


def solo_moment(state: Solo) -> tuple[int, ...]:
    return ("buying", "selling", "over").index(state.phase), state.round


def _cards(properties: tuple[int, ...], cheques: tuple[int, ...]) -> Counter[str]:
    return Counter([*(f"property {n}" for n in properties), *(f"cheque {n}" for n in cheques)])


def _places(state: Solo) -> dict[str, Counter[str]]:
    places = {
        "middle": _cards(state.properties, state.cheques),
        "deck": _cards(state.unseen_properties, state.unseen_cheques),
    }
    for seat, held in zip(state.seats, state.holdings, strict=True):
        places[seat] = _cards((*held.hand, *filter(None, [held.played])), held.cheques)
    return places | {"out": _cards(PROPERTIES, CHEQUES) - sum(places.values(), Counter())}


def _moved(was: Solo, now: Solo) -> dict[str, Counter[str]]:
    """The cards that come to each place."""
    if now.awaits in _DEALS and was.history[: len(now.history)] == now.history != was.history:
        now = now.play(was.history[len(now.history)].move)  # those cards stay where they can be entered again
    before, after, moved = _places(was), _places(now), {}
    true, mistaken = before["deck"] - after["deck"], after["deck"] - before["deck"]
    for place in _PLACES:
        come, gone = after[place] - before[place], before[place] - after[place]
        # A mended entry gives a real card its true number, and moves nothing.
        moved[place] = come - true if (come & true).total() == (gone & mistaken).total() else come
        if place != "deck":  # of two alike, both are named, since one may be there already
            moved[place] = Counter({card: after[place][card] for card in moved[place]})
    return moved if solo_moment(now) < solo_moment(was) else moved | {"deck": Counter()}


def solo_put_back(were: Sequence[Solo], now: Solo) -> list[Step]:
    steps, moves, in_order = [], [_moved(was, now) for was in were], list(_cards(PROPERTIES, CHEQUES))
    if any(was.awaits in _DEALS and solo_moment(now) < solo_moment(was) for was in were):
        steps.append("If you have turned up the next cards, put them back on top of their deck.")
    for place, words in _PLACES.items():
        come = reduce(or_, (moved[place] for moved in moves), Counter[str]())
        if come:
            steps.append(words.format(cards=listed(sorted(come.elements(), key=in_order.index))))
    if any(was.holding(PLAYER).coins != now.holding(PLAYER).coins for was in were):
        steps.append(f"You should have {counted(now.holding(PLAYER).coins, 'coin', 'coins')}.")
    if now.phase == "buying" and any(was.bid != now.bid for was in were):
        steps.append(f"The dummy's bid should be {now.bid}.")
    return list(map(Step, steps))
