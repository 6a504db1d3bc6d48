"""Each game's views and moves as numbers. docs/learning.md has the layout."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..rules.event import GOODS, NOTHING, RESOURCES
from ..rules.forsale.auction import Auction
from ..rules.forsale.duel import DuelOptions
from ..rules.forsale.solo import CHOICES, Solo
from ..rules.forsale.state import CHEQUES, PROPERTIES
from ..rules.furnace.card_text import MOST_EFFECTS, MOST_LIMIT
from ..rules.furnace.cards import Card, Effect
from ..rules.furnace.deck import MOST_CARDS
from ..rules.furnace.pieces import BIDDING_ORDER, CAPITALISTS, DISCS, ROUNDS, SLOTS, Disc, Firm
from ..rules.furnace.state import Furnace
from ..rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from ..rules.move import Move
from ..rules.options import Options

Fields = dict[str, Sequence[int]]

_LARGEST_FIRM = 1 + ROUNDS * (len(DISCS) + 1)  # the start-up, and a company for every disc, the extra one too
_NO_EFFECT = Effect(NOTHING, NOTHING, 0)
_NO_CARD = Card("", ())


class Encoding(NamedTuple):
    moves: tuple[Move, ...]  # one for each action
    fields: Callable[[Any, str], Fields]  # of a view, for its seat
    most: int  # no number in the fields is larger


def _counts(present: tuple[Any, ...], kinds: Sequence[Any]) -> bytes:
    return bytes(map(present.count, kinds))


@lru_cache(maxsize=64)  # most cards stay as they are from one step to the next
def _by_value(cards: Sequence[int], size: int, first: int) -> bytearray:
    counts = bytearray(size)
    for card in cards:
        counts[card - first] += 1
    return counts


@lru_cache(maxsize=8)
def _options(options: Options) -> list[int]:
    """Return each option's place among its choices. The deck is left out, since the cards describe themselves."""
    choices: dict[str, Any] = {name: about.choices for name, about in options.described().items()}
    return [choices[name].index(value) for name, value in options.named().items() if name != "deck"]


def _for_sale(view: Solo | Auction, seat: str) -> Fields:
    place, shown = view.seats.index(seat), 3 if isinstance(view, Solo) else len(view.seats)
    holdings = view.holdings[place:] + view.holdings[:place]
    coins, hands, cheques, bids, passed, _ = zip(*holdings, strict=True)
    return {
        "options": _options(view.options),
        "round": [view.round],
        "selling": [view.phase == "selling"],
        "properties": (*view.properties, *[0] * shown)[:shown],
        "cheques": (*view.cheques, *[0] * shown)[:shown],
        "bid": [view.bid if isinstance(view, Solo) else view.highest_bid],
        "coins": coins,
        "earned": [*map(sum, cheques)],
        "bids": bids,
        "passed": passed,
        "hands": b"".join([_by_value(hand, len(PROPERTIES), 1) for hand in hands]),
        "unseen_properties": _by_value(view.unseen_properties, len(PROPERTIES), 1),
        "unseen_cheques": _by_value(view.unseen_cheques, max(CHEQUES) + 1, 0),
    }


def _effect(effect: Effect | None) -> bytes:
    takes, gives, limit = effect or _NO_EFFECT
    return bytes([*(getattr(goods, kind) for goods in (takes, gives) for kind in RESOURCES), gives.money, limit])


@lru_cache(maxsize=MOST_CARDS)
def _card(card: Card) -> bytes:
    sides = [(*side, *[None] * MOST_EFFECTS)[:MOST_EFFECTS] for side in (card.basic, card.upgraded)]
    return b"".join(map(_effect, [card.compensation, *sides[0], *sides[1]]))


def _furnace(view: Furnace, _seat: str) -> Fields:
    def described(cards: Sequence[str], places: int) -> bytes:
        return b"".join(_card(view.deck[card]) for card in cards).ljust(places * len(_card(_NO_CARD)), b"\0")

    def marked(firm: Firm, cards: Any) -> bytes:
        return bytes(card in cards for card in firm.cards).ljust(_LARGEST_FIRM, b"\0")

    firms, discs = (view.player, view.automa), tuple(Disc(seat, value) for seat in BIDDING_ORDER for value in DISCS)
    return {
        "options": _options(view.options),
        "round": [view.round],
        "awaits": _counts((view.awaits,), ("bid", "convert", "use", "upgrade")),
        "capitalists": b"".join(_counts((firm.capitalist,), CAPITALISTS) for firm in firms),
        "stocks": [getattr(firm.stock, kind) for firm in firms for kind in GOODS],
        "discs": b"".join(_counts(view.discs(seat), DISCS) for seat in BIDDING_ORDER),
        "row": described([lot.card for lot in view.row], len(SLOTS)),
        "placed": b"".join(_counts(lot.discs, discs) for lot in view.row).ljust(len(SLOTS) * len(discs), b"\0"),
        "firms": b"".join(described(firm.cards, _LARGEST_FIRM) for firm in firms),
        "upgraded": b"".join(marked(firm, firm.upgraded) for firm in firms),
        "marker": marked(view.automa, [view.marker]),
        "used": marked(view.player, view.used),
        "running": marked(view.player, [view.running]),
        "offer": _effect(view.offer.effect if view.offer else None),
        "step": [view.slot or 0, view.compensated, len(view.pending), view.has_rerun],
        "unseen": bytes(card not in view.dealt for card in view.deck.companies).ljust(MOST_CARDS, b"\0"),
    }


def by_place_in_firm(view: Any, move: Move) -> Move:
    """Return a Furnace move with its card's place in the firm for its id, so that every deck has the same actions."""
    return Move(move.verb, (view.player.cards.index(move.names[0]),))


_PLAYS = tuple(Move("play", (card,)) for card in PROPERTIES)
_COINS: Any = DuelOptions.described()["coins"].choices
_MOST_MONEY = sum(CHEQUES)
_AUCTION = Encoding((Move("pass"), *(Move("bid", (bid,)) for bid in _COINS[1:]), *_PLAYS), _for_sale, _MOST_MONEY)
_FURNACE_MOVES = (
    *(Move("bid", (disc, slot)) for disc in DISCS for slot in SLOTS),
    *(Move("convert", (times,)) for times in range(MOST_LIMIT + 1)),
    *(Move(verb, (place,)) for verb in ("use", "rerun", "upgrade") for place in range(_LARGEST_FIRM)),
    Move("done"),
)
ENCODINGS = ByGame(
    "environment",
    {
        SOLO: Encoding((*map(Move, CHOICES), *_PLAYS), _for_sale, _MOST_MONEY),
        DUEL: _AUCTION,
        BASE: _AUCTION,
        FURNACE: Encoding(_FURNACE_MOVES, _furnace, 10**6),
    },
)
