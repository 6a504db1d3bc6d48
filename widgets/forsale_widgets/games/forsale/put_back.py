"""What takes a real table of For Sale solo from one position to any other, as after an undo."""

from collections import Counter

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


def _places(state: Solo) -> dict[str, Counter[str]]:
    def cards(properties: tuple[int, ...], cheques: tuple[int, ...]) -> Counter[str]:
        return Counter([*(f"property {n}" for n in properties), *(f"cheque {n}" for n in cheques)])

    places = {
        "middle": cards(state.properties, state.cheques),
        "deck": cards(state.unseen_properties, state.unseen_cheques),
    }
    for seat, held in zip(state.seats, state.holdings, strict=True):
        places[seat] = cards((*held.hand, *filter(None, [held.played])), held.cheques)
    return places | {"out": cards(PROPERTIES, CHEQUES) - sum(places.values(), Counter())}


def solo_put_back(was: Solo, now: Solo) -> list[Step]:
    steps, goes_back = [], solo_moment(now) < solo_moment(was)
    if goes_back and was.awaits in _DEALS:
        steps.append("If you have turned up the next cards, put them back on top of their deck.")
    if now.awaits in _DEALS and was.history[: len(now.history)] == now.history != was.history:
        now = now.play(was.history[len(now.history)].move)  # those cards stay where they can be entered again
    before, after = _places(was), _places(now)
    for place, words in _PLACES.items():
        come, gone = after[place] - before[place], before[place] - after[place]
        # A mended entry gives a real card its true number, and moves nothing.
        if (come & before["deck"]).total() == (gone & after["deck"]).total():
            come -= before["deck"]
        if come and (place != "deck" or goes_back):
            steps.append(words.format(cards=listed(come.elements())))
    if (coins := now.holding(PLAYER).coins) != was.holding(PLAYER).coins:
        steps.append(f"You should have {counted(coins, 'coin')}.")
    if now.phase == "buying" and now.bid != was.bid:
        steps.append(f"The dummy's bid should be {now.bid}.")
    return list(map(Step, steps))
