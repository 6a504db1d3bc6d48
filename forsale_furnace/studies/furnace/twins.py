"""Pairs of Furnace games that share every deal, die and bid, and differ in one thing: the rules, or one card."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...analysis import intervals, tables
from ...bots.entrants import Player, entrant
from ...kernels.batch import BOTS
from ...kernels.furnace.layout import MONEY, card_names
from ...kernels.furnace.play import experiments
from ...kernels.furnace.play.batch import by_seat
from ...kernels.furnace.play.experiments import gifts
from ...rules.arguments import one_of, whole
from ...rules.errors import GameError, OptionError, with_accepted
from ...rules.event import Event
from ...rules.furnace import resolution, setup
from ...rules.furnace.cards import Card
from ...rules.furnace.pieces import AUTOMA, DUMMY, PLAYER, ROUNDS, Disc, Lot
from ...rules.furnace.state import Furnace
from ...rules.language import tr
from .income import SEATS, Array, Sample, estimate_row

Producer = Callable[[Furnace], Iterator[Furnace]]  # the states from the end of an auction to the end of its round

_SWAPPED = {PLAYER: AUTOMA, AUTOMA: PLAYER, DUMMY: DUMMY}


def finished_game(game: tables.Game) -> Furnace:
    state = tables.onlooker(game)
    if not isinstance(state, Furnace) or state.winner is None or state.produces_at_table:
        raise GameError(tr("This needs a finished game of furnace-solo in which the kit kept the player's resources."))
    return state


def _bots_production(state: Furnace, bot: Player = "steady") -> Iterator[Furnace]:
    player = entrant(bot)
    choose = player.seated("0")
    while state.to_move == PLAYER:
        state = player.moved(state, choose)
        yield state


def _experts_production(state: Furnace) -> Iterator[Furnace]:
    from ...bots.expert import furnace as expert  # its kernels are many, and only this needs them

    return (after for _, after in expert.production(state, key=0).moves)


def replay(
    state: Furnace, swap: bool = False, gift: tuple[str, int] | None = None, producer: Producer = _bots_production
) -> list[Event]:
    """Replay a game's auctions on the readable rules and return the events, with `producer` deciding for the player.

    With `swap`, each seat has the other's start-up, capitalist and discs. `gift` is a company and a round: the automa
    takes it before that round's others.
    """
    role = _SWAPPED if swap else {seat: seat for seat in _SWAPPED}
    twin = state.root
    if not state.is_from_position:
        twin = setup.deal_startups(twin, tuple(state.firm(role[seat]).cards[0] for seat in SEATS))
    elif swap:
        raise GameError(
            tr("The automa's resources have no kinds, so this cannot take a game that started from a position.")
        )
    for seat in SEATS:
        twin = twin.with_firm(seat, capitalist=state.firm(role[seat]).capitalist)
    log, placed = list(twin.events), [event for event in state.log if event.kind == "place"]
    rows = {event.round: event.cards for event in state.log if event.kind == "row"}
    for round_ in range(twin.round, ROUNDS + 1):
        row = tuple(
            Lot(str(card), tuple(Disc(role[e.seat or ""], e.disc or 0) for e in placed if e.card == card))
            for card in rows.get(round_, ())  # a position may come after its round's auction
        )
        if gift and gift[1] == round_:
            twin = twin.with_firm(AUTOMA, cards=(*twin.automa.cards, gift[0]))
        if row:
            twin = resolution.begin(twin.but(row=row, events=()))
            log += twin.events
        for step in producer(twin) if twin.to_move == PLAYER else ():
            log, twin = log + list(step.events), step
    return log


def _earned(log: list[Event] | tuple[Event, ...], seat: str, **like: object) -> int:
    sales = (e for e in log if (e.seat, e.kind) == (seat, "sale"))
    return sum(e.gained.money for e in sales if all(getattr(e, k) == v for k, v in like.items()))


def _sales(card: Card) -> str:
    """Return a card's sales for a table, so in English, as in "1 token → 5 ×2"."""
    written = ", ".join(str(effect) for effect in card.effects(True) if effect.is_sale)
    return written.replace("->", "→").replace(" x", " ×").replace(" money", "")


def best_price(card: Card) -> float:
    """Return the most money that one resource fetches on a card, whatever its kind."""
    return max((e.gives.money / e.takes.resources for e in card.effects(True) if e.is_sale), default=0)


def same_cards(game: tables.Game, bot: Player = "steady") -> pd.DataFrame:
    """Return what each of the automa's cards earned in a finished game, and earns for `bot` by the player's rules.

    >>> import forsale_furnace as ff, forsale_widgets as fw
    >>> game = ff.simulation("furnace-solo", "steady", games=1, seed=1).record(0)
    >>> fw.explore.same_cards(game).columns.tolist()
    ['sells', "by the automa's rules", "by the player's"]
    """
    state, player = finished_game(game), entrant(one_of(tr("bot"), bot, BOTS) if isinstance(bot, str) else bot)
    twin, log = replay(state, swap=True, producer=partial(_bots_production, bot=player)), state.log
    rows = [
        (card, _sales(state.deck[card]), _earned(log, AUTOMA, card=card), _earned(twin, PLAYER, card=card))
        for card in state.automa.cards
    ]
    rows.append(("all", "", _earned(log, AUTOMA), _earned(twin, PLAYER)))
    return pd.DataFrame(rows, columns=["card", "sells", "by the automa's rules", "by the player's"]).set_index("card")


def with_card(game: tables.Game, card: str, round: int | None = None) -> pd.DataFrame:
    """Return the automa's income by round in a finished game, as played and had it also taken `card` in `round`.

    Without a `round`, it takes the card in the first that was played.

    >>> import forsale_furnace as ff, forsale_widgets as fw
    >>> game = ff.simulation("furnace-solo", "steady", games=1, seed=1).record(0)
    >>> fw.explore.with_card(game, "C15").index.tolist()
    ['as played', 'with C15', 'gain']
    """
    state = finished_game(game)
    card, first = one_of(tr("company"), card, state.deck.companies), state.root.round
    round = first if round is None else whole("round", round, first, ROUNDS)
    if card in (taken := state.player.cards + state.automa.cards):
        free = [name for name in state.deck.companies if name not in taken]
        raise OptionError(
            with_accepted(tr("{card} is not a company that neither seat took in this game.", card=card), free)
        )
    logs = {"as played": state.log, f"with {card}": tuple(replay(state, gift=(card, round)))}
    columns = {f"round {n}": [_earned(log, AUTOMA, round=n) for log in logs.values()] for n in range(first, ROUNDS + 1)}
    table = pd.DataFrame(columns, index=list(logs))
    table.loc["gain"] = table.iloc[1] - table.iloc[0]
    return table.assign(all=table.sum(axis=1))


class SwappedRules(NamedTuple):
    money: Array  # by [game, whose cards, whose rules]
    cards: Array  # the automa's, by [game, place]; -1 past the last
    earned: Array  # by each of those, by [game, place, whose rules]
    left: Array  # the automa's unsold resources, by [game]


def swap(sample: Sample) -> SwappedRules:
    """Return what each seat's firm earns under its own rules and under the other's."""

    def keep(batch: tuple[Array, Array]) -> tuple[Array, ...]:
        games, twins = batch
        own, other = by_seat(games, "earned").sum(axis=2), by_seat(twins, "earned").sum(axis=2)
        money = np.stack([own[:, 0], other[:, 1], other[:, 0], own[:, 1]], axis=1).reshape(-1, 2, 2)
        firm = games[AUTOMA]
        cards = np.where(np.arange(firm["cards"].shape[1]) < firm["count"][:, None], firm["cards"], -1)
        earned = np.stack([twins[PLAYER]["earned"], firm["earned"]], axis=2)
        return money, cards, earned, firm["stock"][:, :MONEY].sum(axis=1)

    return SwappedRules(*sample.in_batches(experiments.swapped, keep))


def swap_for_the_expert(sample: Sample, number: int) -> tuple[int, int]:
    """Return the automa's money in one game, and what the expert makes of that firm by the player's rules."""
    state = finished_game(sample.end(number))
    return _earned(state.log, AUTOMA), _earned(replay(state, swap=True, producer=_experts_production), PLAYER)


def earnings_by_sale(sample: Sample, played: SwappedRules) -> pd.DataFrame:
    """Return what one of the automa's companies earns in a game under each seat's rules, by the sales on it."""
    deck = sample.options.deck
    kinds: dict[str, list[int]] = {}
    for index, name in enumerate(card_names(deck)):
        if not deck[name].is_startup and (sales := _sales(deck[name])):
            kinds.setdefault(sales, []).append(index)
    kind_of = np.full(len(deck.cards) + 1, len(kinds))
    for number, members in enumerate(kinds.values()):
        kind_of[members] = number
    game, place = np.nonzero(kind_of[played.cards] < len(kinds))
    kind, earned, rows = kind_of[played.cards[game, place]], played.earned[game, place], []
    for number, (sales, members) in enumerate(kinds.items()):
        # One value a game, since two such cards in one firm share its resources.
        found = kind == number
        held = np.bincount(game[found])
        names = " ".join(card_names(deck)[index] for index in members)
        for rules, seat in enumerate(SEATS if held.any() else ()):
            each = np.bincount(game[found], earned[found, rules])[held > 0] / held[held > 0]
            rows.append(estimate_row(intervals.mean(each), sells=sales, cards=names, rules=seat))
    return pd.DataFrame(rows, columns=["sells", "cards", "rules", *intervals.Estimate._fields])


def devil_cards(sample: Sample) -> pd.DataFrame:
    """Return what the automa gains from winning each company in each round, in the `games` where neither seat did."""
    deck, (sums,) = sample.options.deck, sample.in_batches(gifts, lambda batch: (batch[None],))
    pairs, total, squares = sums.sum(axis=0).reshape(-1, 3).T
    with np.errstate(invalid="ignore", divide="ignore"):  # rows with too few pairs are dropped below
        gain = total / pairs
        reach = intervals.Z * np.sqrt(np.maximum(0, squares / pairs - gain**2) / (pairs - 1))
    table = pd.DataFrame(
        {
            "card": np.repeat(deck.companies, ROUNDS),
            "sells": np.repeat([_sales(deck[card]) for card in deck.companies], ROUNDS),
            "price": np.repeat([best_price(deck[card]) for card in deck.companies], ROUNDS),
            "round": np.tile(np.arange(1, ROUNDS + 1), len(deck.companies)),
            "value": gain,
            "low": gain - reach,
            "high": gain + reach,
            "games": pairs.astype(int),
        }
    )
    table = table[table["games"] > 1].sort_values(["round", "value"], ascending=[True, False], kind="stable")
    return table.assign(rank=table.groupby("round").cumcount() + 1).reset_index(drop=True)
