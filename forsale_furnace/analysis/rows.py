"""The plain rows behind the tidy tables of one game, which `tables.py` describes. The charts draw them without pandas.

They read events alone, and no event holds a secret.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from ..rules.event import GOODS, Event, Goods
from ..rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from ..rules.narration import narrate
from ..rules.state import State
from ..storage.records import Game as Game
from ..storage.records import record_of

Row = dict[str, Any]

STEPS = ("held", "start", "purchase", "compensation", "extraction", "conversion", "upgrade", "rerun", "sale", "count")
_HELD = ("held", "held-coins", "held-cheques")  # at the position that a game started from
_STEP_OF_KIND = dict.fromkeys(_HELD, "held") | {
    "coins": "start",
    "startup": "start",
    "head-start": "start",
    "buy": "purchase",
    "pass": "purchase",
    "win": "purchase",
    "compensate": "compensation",
    "extract": "extraction",
    "convert": "conversion",
    "upgrade": "upgrade",
    "rerun": "rerun",
    "sell": "sale",
    "sale": "sale",
    "count": "count",
}
_TAKING = ("buy", "take", "pass", "win", "win-company")
_OWNING = ("startup", "held", "held-properties")  # a seat has these cards before its first move
_CARD_TYPES = ByGame("table", {SOLO: int, DUEL: int, BASE: int, FURNACE: str})
_OR_MISSING = {int: "Int64", str: "string"}  # pandas's types for a column with gaps


def onlooker(game: Game) -> State:
    """Return what anyone at the table knows of a state or a record."""
    return record_of(game).state.view()


class Rows(list[Row]):
    """A table's rows, as dicts. `columns` has each column's name and pandas type, which an empty table needs too."""

    def __init__(self, rows: Iterable[tuple[Any, ...]], columns: Mapping[str, Any]) -> None:
        super().__init__(dict(zip(columns, row, strict=True)) for row in rows)
        self.columns = columns


def where(rows: Iterable[Row], **like: Any) -> list[Row]:
    return [row for row in rows if like.items() <= row.items()]


def column(rows: Iterable[Row], name: str) -> list[Any]:
    return [row[name] for row in rows]


def grouped(rows: Iterable[Row], name: str) -> dict[Any, list[Row]]:
    """Return the rows by their value in one column, in the order in which the values first come."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[name]].append(row)
    return dict(groups)


def _income(event: Event) -> int:
    return event.gained.money - event.paid.money


def _worded(goods: Goods) -> str:
    return str(goods) if goods else ""


def events(game: Game) -> Rows:
    state = onlooker(game)
    plies = [ply for ply, turn in enumerate(state.history) for _ in turn.events]
    log = state.log
    rows = (
        (
            *(ply, e.phase, e.round, e.seat, e.rule, e.kind),
            *(e.card, " ".join(map(str, e.cards)), e.slot, e.disc, e.amount),
            *(_worded(e.paid), _worded(e.gained), _income(e), narrate(e)),
        )
        for ply, e in zip([-1] * (len(log) - len(plies)) + plies, log, strict=True)
    )
    return Rows(
        rows,
        {"ply": int, "phase": str, "round": int, "seat": "string", "rule": str, "kind": str}
        | {"card": _OR_MISSING[_CARD_TYPES[state.game]], "cards": str}
        | {"slot": "Int64", "disc": "Int64", "amount": "Int64", "paid": str, "gained": str, "income": int, "text": str},
    )


def rounds(game: Game) -> Rows:
    state = onlooker(game)
    scores = dict.fromkeys(state.seats, 0)
    incomes: dict[tuple[str, int], Counter[str | None]] = defaultdict(Counter)
    for event in state.log:
        if event.kind in ("coins", "head-start", *_HELD) and event.seat:
            scores[event.seat] += _income(event)
        elif event.phase == "production" or event.kind in ("buy", "pass", "win", "sell"):
            incomes[event.phase, event.round][event.seat] += _income(event)
    rows = []
    for (phase, number), income in incomes.items():
        for seat in state.seats:
            scores[seat] += income[seat]
            rows.append((seat, phase, number, income[seat], scores[seat]))
    return Rows(rows, {"seat": str, "phase": str, "round": int, "income": int, "score": int})


def cards(game: Game) -> Rows:
    state = onlooker(game)
    log = state.log
    earned: Counter[tuple[str | None, int | str | None]] = Counter()
    for event in log:
        earned[event.seat, event.card] += event.gained.money
    rows = (
        (e.seat, card, e.round * (e.kind in _TAKING), e.disc or e.paid.money, earned[e.seat, card])
        for e in log
        if e.kind in _TAKING + _OWNING and e.seat in state.seats
        for card in e.cards or [e.card]
    )
    return Rows(rows, {"seat": str, "card": _CARD_TYPES[state.game], "round": int, "paid": int, "income": int})


def flows(game: Game) -> Rows:
    state = onlooker(game)
    paid: Counter[tuple[str | None, str, str]] = Counter()
    gained: Counter[tuple[str | None, str, str]] = Counter()
    for event in state.log:
        for ledger, goods in (paid, event.paid), (gained, event.gained):
            for kind, amount in state.kept(event.seat, goods).items():
                ledger[event.seat, _STEP_OF_KIND[event.kind], kind] += amount
    keys = ((seat, step, kind) for seat in state.seats for step in STEPS for kind in GOODS)
    rows = ((*key, paid[key], gained[key]) for key in keys if paid[key] or gained[key])
    return Rows(rows, {"seat": str, "step": str, "goods": str, "paid": int, "gained": int})


def ledger(game: Game) -> Rows:
    state = onlooker(game)
    stocks: Counter[tuple[str | None, str]] = Counter()
    rows = []
    for e in state.log:
        card = e.cards[0] if e.kind == "upgrade" and len(e.cards) == 1 else e.card
        for sign, goods in (-1, e.paid), (1, e.gained):
            for kind, amount in state.kept(e.seat, goods).items() if goods else ():
                stocks[e.seat, kind] += sign * amount
                stock, cause = stocks[e.seat, kind], _STEP_OF_KIND[e.kind]
                rows.append((e.round, e.phase, e.seat, kind, sign * amount, stock, card, cause))
    return Rows(
        rows,
        {"round": int, "phase": str, "seat": str, "goods": str, "amount": int, "stock": int}
        | {"card": _OR_MISSING[_CARD_TYPES[state.game]], "cause": str},
    )


def bids(game: Game) -> Rows:
    state = onlooker(game)
    return _BIDS[state.game](state.log)


def _purchases(log: tuple[Event, ...]) -> Rows:
    coins, rows = 0, []
    for event in log:
        coins += _income(event) if event.kind in ("coins", "held-coins", "buy") else 0
        if event.kind == "buy":
            choice = event.rule.removeprefix("solo.buy-")
            rows.append((event.round, event.seat, event.amount, choice, event.card, event.paid.money, coins))
    return Rows(rows, {"round": int, "seat": str, "bid": int, "action": str, "card": int, "paid": int, "coins": int})


def _auction_turns(log: tuple[Event, ...]) -> Rows:
    gap, rows = 0, []
    for event in log:
        if event.kind in ("deal", "properties-on-offer"):
            gap = int(event.cards[-1]) - int(event.cards[0])
        elif event.kind in ("bid", "pass", "win"):
            rows.append((event.round, event.seat, event.amount, event.kind, event.card, event.paid.money, gap))
    return Rows(rows, {"round": int, "seat": str, "bid": int, "action": str, "card": "Int64", "paid": int, "gap": int})


def _discs(log: tuple[Event, ...]) -> Rows:
    placed: list[Event] = []
    fates: dict[tuple[Any, ...], Event] = {}
    settled = set()
    for event in log:
        if event.kind == "place":
            placed.append(event)
        elif event.disc and event.kind in ("compensate", "compensate-at-table", "cannot-pay", "win-company"):
            fates[event.card, event.seat, event.disc] = event
            if event.kind == "win-company":
                settled.add(event.card)
    rows = []
    for disc in placed:
        fate = fates.get((disc.card, disc.seat, disc.disc))
        if fate is None:
            outcome, paid, gained = "lost" if disc.card in settled else "open", "", ""
        else:
            outcome = "won" if fate.kind == "win-company" else "compensated"
            paid, gained = _worded(fate.paid), _worded(fate.gained)
        rows.append((disc.round, disc.seat, disc.disc, disc.slot, disc.card, outcome, paid, gained))
    return Rows(
        rows,
        {"round": int, "seat": str, "disc": int, "slot": int, "card": str, "outcome": str, "paid": str, "gained": str},
    )


_BIDS = ByGame("table", {SOLO: _purchases, DUEL: _auction_turns, BASE: _auction_turns, FURNACE: _discs})
