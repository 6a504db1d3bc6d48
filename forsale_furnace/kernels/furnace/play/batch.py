"""Many games of Furnace solo as arrays: the `batch.Kernel` of `game.py`."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import product
from operator import or_

import numpy as np

from ....rules.errors import GameError
from ....rules.event import GOODS, NOTHING
from ....rules.furnace.pieces import BIDDING_ORDER, CAPITALISTS, DISCS, PLAYER, ROUNDS, FurnaceOptions
from ....rules.furnace.state import Furnace
from ....rules.language import tr
from ....rules.move import Move
from ...batch import NO_CARD, Details, Ints, Results, Table
from ...jit import njit
from ...rng import CHANCE, stream
from .. import layout
from ..discs import bid_move, value_of
from ..journal import AUCTIONS, ENTRY
from ..layout import GAINED, GAME, MONEY, NO_CAPITALIST, START, STEPS, Struct, blank, card_names, packed_rules
from .game import VERBS, Script, lay_row, play, roll_and_draw, run_of, set_up, winner

_CHUNK = 2048  # games whose books are kept at once
_USUAL_ENTRIES = 200  # in a game's journal
_TIMES = max(DISCS) + 2  # a compensation is had from 0 times, up to the highest disc with the bonus
_PHASES = {"start": "setup", "compensation": "resolution"}  # of the steps outside production


@njit(_nrt=False)
def _play_all(rules: Struct, games: Struct, run: Struct, seed: int, first: int, winners: Ints) -> None:
    for index in range(len(games)):
        play(rules, games[index], run, seed, first + index)
        winners[index] = winner(games[index].player, games[index].automa)


def _playable(options: FurnaceOptions) -> Struct:
    if options.production == "table":
        raise GameError(tr('With production "table" the kit does not see your resources, so it cannot play for you.'))
    return packed_rules(options)


def played(
    options: FurnaceOptions, bot: str | Script, seed: int, first: int, count: int
) -> tuple[Struct, Ints, Struct]:
    """Return finished games with their books, their winners, and the run of the last one."""
    games, winners, run = np.zeros(count, GAME), np.empty(count, np.int8), run_of(bot)
    _play_all(_playable(options), games, run, seed, first, winners)
    return games, winners, run


def by_seat(games: Struct, field: str) -> Ints:
    return np.stack([games["player"][field], games["automa"][field]], axis=1)


def results(options: FurnaceOptions, bots: Sequence[str], seed: int, first: int, count: int) -> Results:
    return results_of(_playable(options), run_of(bots[0]), seed, first, count)


def results_of(rules: Struct, run: Struct, seed: int, first: int, count: int) -> Results:
    scores, winners = np.empty((count, 2), np.int32), np.empty(count, np.int8)
    for start in range(0, count, _CHUNK):
        part = slice(start, min(count, start + _CHUNK))
        games = np.zeros(part.stop - start, GAME)
        _play_all(rules, games, run, seed, first + start, winners[part])
        scores[part] = by_seat(games, "stock")[..., MONEY]
    return Results(scores, winners)


def details(options: FurnaceOptions, bots: Sequence[str], seed: int, first: int, count: int) -> Details:
    games, _, _ = played(options, bots[0], seed, first, count)
    scores, owned, ledger = (by_seat(games, field) for field in ("scores", "count", "ledger"))
    cards = np.stack([by_seat(games, field) for field in ("cards", "won_in", "won_with", "earned")], axis=3)
    cards[..., 0][np.arange(cards.shape[2]) >= owned[..., None]] = NO_CARD
    return Details(
        rounds=np.stack([np.diff(scores, axis=2, prepend=ledger[:, :, START, MONEY, GAINED, None]), scores], axis=3),
        periods=[("production", number) for number in range(1, ROUNDS + 1)],
        cards=cards[:, :, : owned.max(initial=0)],
        card_names=card_names(options.deck),
        flows=ledger,
        steps=STEPS,
        goods=GOODS,
    )


@njit(_nrt=False)
def _keep_journals(rules: Struct, games: Struct, run: Struct, seed: int, first: int, kept: Struct) -> tuple[int, int]:
    """Play while `kept` has room for a game's auctions and entries. Return how many games and entries it then holds."""
    (auctions, entries), length = kept, 0
    for index in range(len(games)):
        if length + len(run.journal.entries) > len(entries):
            return index, length
        play(rules, games[index], run, seed, first + index)
        auctions[index] = run.journal.auctions
        for place in range(run.journal.length):
            run.journal.entries[place].game = first + index
            entries[length + place] = run.journal.entries[place]
        length += run.journal.length
    return len(games), length


def _journals(options: FurnaceOptions, bot: str, seed: int, first: int, count: int) -> tuple[Ints, Struct, Struct]:
    """Return each game's rows of companies, each game's auctions, and the entries of all the games."""
    games, auctions, run = np.zeros(count, GAME), np.empty(count, AUCTIONS), run_of(bot)
    run["journal"]["is_kept"], parts, done = True, [], 0
    while done < count:
        entries = np.empty(len(run["journal"]["entries"]) + _USUAL_ENTRIES * (count - done), ENTRY)
        kept = auctions[done:], entries
        finished, length = _keep_journals(_playable(options), games[done:], run, seed, first + done, kept)
        parts.append(entries[:length])
        done += finished
    return games["dealt"], auctions, np.concatenate(parts) if parts[1:] else parts[0]


def ledger(options: FurnaceOptions, bots: Sequence[str], seed: int, first: int, count: int) -> Table:
    _, _, entries = _journals(options, bots[0], seed, first, count)
    columns = {name: entries[name] for name in ENTRY.names or ()}
    phases = [_PHASES.get(step, "production") for step in STEPS]
    return Table(
        columns | {"game": entries["game"] - first, "phase": entries["cause"]},
        {"phase": phases, "seat": Furnace.seats, "goods": GOODS, "card": card_names(options.deck), "cause": STEPS},
    )


def bids(options: FurnaceOptions, bots: Sequence[str], seed: int, first: int, count: int) -> Table:
    dealt, auctions, _ = _journals(options, bots[0], seed, first, count)
    placed = auctions["discs"] != 0
    game, turn, _, seat = np.nonzero(placed)
    discs, names = auctions["discs"][placed], card_names(options.deck)
    value, slot = np.divmod(np.frexp(discs)[1] - 1, 8)
    card, won = dealt[game, turn, slot], discs & auctions["won"][game, turn, seat] != 0
    trade = np.ravel_multi_index((seat, card, auctions["times"][placed]), (len(BIDDING_ORDER), len(names), _TIMES))
    paid, gained = _compensations(options)
    return Table(
        {"game": game, "round": turn + 1, "seat": seat, "disc": value + 1, "slot": slot + 1, "card": card}
        | {"outcome": np.where(won, 2, seat != layout.DUMMY), "paid": trade, "gained": trade},
        {
            "seat": BIDDING_ORDER,
            "card": names,
            "outcome": ("lost", "compensated", "won"),
            "paid": paid,
            "gained": gained,
        },
    )


@lru_cache(maxsize=16)
def _compensations(options: FurnaceOptions) -> tuple[list[str], list[str]]:
    """Return the words for what a losing disc pays and for what it gains, each by [seat, card, times] and flat."""
    paid, gained = [], []
    for seat, name, times in product(BIDDING_ORDER, card_names(options.deck), range(_TIMES)):
        takes = gives = NOTHING
        if effect := options.deck[name].compensation:
            takes, gives = (effect.takes, effect.gives) if seat == PLAYER else (NOTHING, options.automa_gets(effect))
        paid.append(str(takes * times) if takes and times else "")
        gained.append(str(gives * times) if gives and times else "")
    return paid, gained


def moves(options: FurnaceOptions, bots: Sequence[str | Script], seed: int, game: int) -> list[Move]:
    (packed,), _, run = played(options, bots[0], seed, game, 1)
    names = card_names(options.deck)
    record = list(_deals(packed, names))
    for number, what in run["moves"][: run["length"]].tolist():
        match verb := VERBS[number]:
            case "row":
                record.append(_row(packed, names, what))
            case "bid":
                record.append(bid_move(what))
            case "use" | "rerun" | "upgrade":
                record.append(Move(verb, names=(names[packed["player"]["cards"][what]],)))
            case _:
                record.append(Move(verb, () if verb == "done" else (what,)))
    return record


def _deals(packed: Struct, names: Sequence[str]) -> list[Move]:
    firms = packed["player"], packed["automa"]
    capitalists = tuple(CAPITALISTS[firm["capitalist"]] for firm in firms if firm["capitalist"] != NO_CAPITALIST)
    startups = Move("startups", names=tuple(names[firm["cards"][0]] for firm in firms))
    return [startups, Move("capitalists", names=capitalists)] if capitalists else [startups]


def _row(packed: Struct, names: Sequence[str], turn: int) -> Move:
    return Move("row", names=tuple(names[card] for card in packed["dealt"][turn]))


def chance(state: Furnace, seed: int, game: int) -> Move:
    luck = stream(seed, game, CHANCE)
    if state.awaits in ("roll", "draw"):
        seat, discs = BIDDING_ORDER.index(state.turn), layout.packed_discs(state)
        capitalist, slide = layout.packed_capitalist(state.firm(state.turn)), state.options.automa_clash == "slide"
        die, disc = roll_and_draw(state.round - 1, seat, capitalist, discs[seat], reduce(or_, discs), slide, luck)
        return Move(state.awaits, (die + 1 if state.awaits == "roll" else value_of(disc),))
    rules, names = packed_rules(state.options), card_names(state.deck)
    if state.awaits == "row":
        packed = layout.packed_game(state)
        lay_row(rules, packed, luck)
        return _row(packed, names, state.round - 1)
    packed = blank(GAME)
    set_up(rules, packed, luck)
    return next(move for move in _deals(packed, names) if move.verb == state.awaits)
