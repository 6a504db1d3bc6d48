"""Furnace games that nobody would play: seats swapped, auctions alone, a gift to the automa, bids from a list."""

import numpy as np

from ....rules.furnace.pieces import ROUNDS, FurnaceOptions
from ....rules.furnace.state import Furnace
from ...batch import Floats, Ints, Results
from ...jit import njit
from ...rng import FIRST_BOT, below, stream
from .. import layout
from ..discs import COLUMN, count_bits, disc_bit, nth_bit, players_wins, slot_of, value_of
from ..firms import automa_produces, copy_firm, give_startups, take
from ..layout import AUTOMA, DUMMY, GAME, MIXED, MONEY, NONE, PLAYER, Struct, packed_game, packed_rules
from .batch import played, results_of
from .game import LISTED, Script, auction, end_round, lay_row, run_of, set_up, start_run

Appeals = Floats  # [disc - 1, card, whether the disc would lead]
_PLACES = FIRST_BOT + 1  # the lane that says where in a round's row a gift lay


def producer_for(bot: object) -> str:
    """Return the bot that runs the twin's firm. `random` would ruin any firm, and a script has no moves for it."""
    return bot if isinstance(bot, str) and bot != "random" else "steady"


def swapped(options: FurnaceOptions, bot: str | Script, seed: int, first: int, count: int) -> tuple[Struct, Struct]:
    """Return the games of `batch.py`, and for each a twin in which the seats have each other's start-up and discs.

    So the twin's player runs the automa's firm by the player's rules, and the other way round.
    """
    games, twins = np.zeros(count, GAME), np.zeros(count, GAME)
    _play_swapped(packed_rules(options), games, twins, run_of(bot), run_of(producer_for(bot)), seed, first)
    return games, twins


@njit(_nrt=False)
def _play_swapped(
    rules: Struct, games: Struct, twins: Struct, run: Struct, twin_run: Struct, seed: int, first: int
) -> None:
    for index in range(len(games)):
        game, twin = games[index], twins[index]
        start_run(run, seed, first + index)
        start_run(twin_run, seed, first + index)
        set_up(rules, game, run.luck)
        give_startups(rules, twin, game.automa.cards[0], game.player.cards[0])
        twin.player.capitalist, twin.automa.capitalist = game.automa.capitalist, game.player.capitalist
        for turn in range(ROUNDS):
            game.round = twin.round = turn
            lay_row(rules, game, run.luck)
            auction(rules, game, run)
            for slot in range(layout.ROW):
                twin.dealt[turn, slot] = game.dealt[turn, slot]
            twin.discs[DUMMY], twin.discs[PLAYER] = game.discs[DUMMY], game.discs[AUTOMA]
            twin.discs[AUTOMA] = game.discs[PLAYER]
            for place in range(count_bits(twin.discs[PLAYER])):
                twin.bids[place] = nth_bit(twin.discs[PLAYER], place)
            end_round(rules, game, run)
            end_round(rules, twin, twin_run)


def first_auctions(options: FurnaceOptions, bot: str | Script, seed: int, first: int, count: int) -> Ints:
    """Return the player's discs in each game's first auction, by [game, turn, (value or 0, led then, won)]."""
    fates = np.zeros((count, layout.LAPS, 3), np.int8)
    _note_fates(packed_rules(options), np.zeros(count, GAME), run_of(bot), seed, first, fates)
    return fates


@njit(_nrt=False)
def _note_fates(rules: Struct, games: Struct, run: Struct, seed: int, first: int, fates: Ints) -> None:
    for index in range(len(games)):
        game = games[index]
        start_run(run, seed, first + index)
        set_up(rules, game, run.luck)
        lay_row(rules, game, run.luck)
        auction(rules, game, run)
        for turn in range(count_bits(game.discs[PLAYER])):
            fates[index, turn, 0], fates[index, turn, 1] = value_of(game.bids[turn]), game.led[turn]
            fates[index, turn, 2] = game.bids[turn] & players_wins(game) != 0


def times_won(state: Furnace, disc: int, slot: int, seed: int, games: int) -> int:
    """Return how often the player gets a bid's card, with any disc, when `steady` plays the auction out."""
    start, bid = packed_game(state), disc_bit(disc, slot)
    return _play_out(packed_rules(state.options), start["discs"].copy(), start, run_of("steady"), bid, seed, games)


@njit(_nrt=False)
def _play_out(rules: Struct, discs: Ints, game: Struct, run: Struct, bid: int, seed: int, count: int) -> int:
    wins = 0
    for number in range(count):
        start_run(run, seed, number)
        for seat in range(len(discs)):
            game.discs[seat] = discs[seat]
        game.discs[PLAYER] |= bid
        auction(rules, game, run)
        wins += COLUMN << slot_of(bid) & players_wins(game) != 0
    return wins


def gifts(options: FurnaceOptions, bot: str | Script, seed: int, first: int, count: int) -> Floats:
    """Give the automa each company in each round, at a random place among the cards that it won in that round.

    The games are those of `batch.py`, and each in which neither seat took the company has a twin. The twin has the
    same auctions, so only the automa's productions are played again. Return, by [company, round], the number of twins,
    the sum of what the automa gained in them, and the sum of its squares.
    """
    sums = np.zeros((len(options.deck.companies), ROUNDS, 3))
    finished, _, _ = played(options, bot, seed, first, count)
    _add_twins(packed_rules(options), finished, np.zeros(2, layout.FIRM), seed, first, sums)
    return sums


@njit(_nrt=False)
def _replay_round(rules: Struct, original: Struct, twin: Struct, turn: int, gift: int, luck: int) -> None:
    first = twin.count
    for place in range(original.count):
        if original.won_in[place] == turn + 1:
            take(twin, original.cards[place])
    if gift != NONE:
        spot = first + below(luck, turn, twin.count - first + 1)
        take(twin, gift)
        for place in range(twin.count - 1, spot, -1):
            twin.cards[place], twin.cards[place - 1] = twin.cards[place - 1], gift
    twin.stock[MIXED] += original.compensated[turn]
    automa_produces(rules, twin)


@njit(_nrt=False)
def _owns(firm: Struct, card: int) -> bool:
    for place in range(firm.count):  # noqa: SIM110  (numba has no generators)
        if firm.cards[place] == card:
            return True
    return False


@njit(_nrt=False)
def _add_twins(rules: Struct, games: Struct, spare: Struct, seed: int, first: int, sums: Floats) -> None:
    so_far, twin = spare[0], spare[1]
    for index in range(len(games)):
        player, automa = games[index].player, games[index].automa
        luck = stream(seed, first + index, _PLACES)
        so_far.count, so_far.upgraded, so_far.marker, so_far.cards[0] = 1, 0, NONE, automa.cards[0]
        for goods in MIXED, MONEY:
            so_far.stock[goods] = automa.ledger[layout.START, goods, layout.GAINED]
        for turn in range(ROUNDS):
            for company in range(rules.companies):
                card = rules.startups + company
                if _owns(player, card) or _owns(automa, card):
                    continue
                copy_firm(so_far, twin)
                for later in range(turn, ROUNDS):
                    _replay_round(rules, automa, twin, later, card if later == turn else NONE, luck)
                gain = twin.stock[MONEY] - automa.stock[MONEY]
                for column, amount in enumerate((1, gain, gain * gain)):
                    sums[company, turn, column] += amount
            _replay_round(rules, automa, so_far, turn, NONE, luck)


def results(options: FurnaceOptions, appeals: Appeals, seed: int, count: int) -> Results:
    """Return the results of a player who makes the bid with the most appeal, and produces as `steady` does."""
    run = run_of("steady")
    run["bidder"] = LISTED
    run["appeals"][:, : appeals.shape[1]] = appeals
    return results_of(packed_rules(options), run, seed, 0, count)
