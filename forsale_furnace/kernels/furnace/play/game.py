"""A whole game of Furnace solo between the automa and one of `batch.BOTS`, move for move as the rules play it."""

import numpy as np

from ....rules.furnace.deck import MOST_CARDS
from ....rules.furnace.pieces import CAPITALISTS, DISCS, ROUNDS
from ...batch import BOTS, DRAWN, RANDOM, SEASONED, STEADY
from ...jit import inlined, njit
from ...rng import CHANCE, FIRST_BOT, below, branch, stream, uniform
from .. import discs, firms, journal, layout
from ..discs import COLUMN, count_bits, everyone, first_bit, nth_bit, slot_of, value_of, would_lead
from ..layout import AUTOMA, COAL, DUMMY, IRON, MIXED, MONEY, NO_CAPITALIST, NONE, OIL, PLAYER, ROW, TOKEN, Struct
from . import seasoned, steady

Script = tuple[int, ...]  # the decisions of one game that any bot has played, each as an index into the legal moves

VERBS = ("row", "roll", "draw", "bid", "convert", "use", "rerun", "upgrade", "done")
_ROW, _ROLL, _DRAW, _BID, _CONVERT, _USE, _RERUN, _UPGRADE, _DONE = range(len(VERBS))
LISTED = len(BOTS)  # a bidder that looks each bid's appeal up in a list
_MOST_MOVES = ROUNDS * (30 + layout.MOST_OWNED * (layout.MOST_EFFECTS + 2))

# What a game needs beside its position: its luck, its bot and its record.
RUN = np.dtype(
    [
        ("luck", "i8"),
        ("bot_luck", "i8"),  # the stream of `random`, which takes one number for each decision
        ("decisions", "i8"),
        ("is_scripted", "?"),  # so `random` takes its numbers from the script instead
        ("script", "i2", _MOST_MOVES),
        ("bidder", "i8"),  # one of BOTS, or LISTED
        ("producer", "i8"),  # one of BOTS
        ("without", "i8"),  # the number of a principle that `seasoned` drops, or 0
        ("appeals", "f8", (len(DISCS), MOST_CARDS, 2)),  # for LISTED, by [disc - 1, card, whether it would lead]
        ("count", "i4", layout.KINDS),  # for the bots to work in
        ("length", "i8"),
        ("moves", "i4", (_MOST_MOVES, 2)),  # a verb and a round, number, disc or place
        ("journal", journal.JOURNAL),
    ],
    align=True,
)

# Each deal, roll and draw has a counter of its own, so that games with one seed share their luck whatever is played.
_STARTUPS, _CAPITALISTS, _ROWS, _DICE, _DRAWS = 0, 2, 100, 200, 400


@inlined
def _two_of(luck: int, counter: int, number: int) -> tuple[int, int]:
    first, second = below(luck, counter, number), below(luck, counter + 1, number - 1)
    return first, second + (second >= first)


@njit(_nrt=False)
def set_up(rules: Struct, game: Struct, luck: int) -> None:
    """Deal to a game that is all zeros."""
    player, automa = game.player, game.automa
    mine, its = _two_of(luck, _STARTUPS, rules.startups)
    firms.give_startups(rules, game, mine, its)
    firms.book(player, layout.START, MONEY, 0, rules.starting_money[0])
    firms.book(automa, layout.START, MONEY, 0, rules.starting_money[1])
    mine, its = _two_of(luck, _CAPITALISTS, len(CAPITALISTS))
    player.capitalist = mine if rules.capitalists > 0 else NO_CAPITALIST
    automa.capitalist = its if rules.capitalists > 1 else NO_CAPITALIST


@njit(_nrt=False)
def lay_row(rules: Struct, game: Struct, luck: int) -> None:
    for slot in range(ROW):
        before = ROW * game.round + slot
        key, tries, card, seen = branch(luck, _ROWS + before), 0, 0, True
        while seen:
            card, seen = rules.startups + below(key, tries, rules.companies), False
            tries += 1
            for earlier in range(before):
                seen |= game.dealt[earlier // ROW, earlier % ROW] == card
        game.dealt[game.round, slot] = card
    game.discs[DUMMY] = game.discs[AUTOMA] = game.discs[PLAYER] = 0


@inlined
def rival_bid(rules: Struct, game: Struct, seat: int, luck: int) -> tuple[int, int]:
    """Return the die and the disc of the dummy's or the automa's bid. The disc is 0 if the seat is skipped."""
    capitalist = game.automa.capitalist if seat == AUTOMA else NO_CAPITALIST
    return roll_and_draw(game.round, seat, capitalist, game.discs[seat], everyone(game), rules.slide, luck)


@njit(_nrt=False)
def roll_and_draw(
    round: int, seat: int, capitalist: int, own: int, placed: int, slide: bool, luck: int
) -> tuple[int, int]:
    legal, turn = discs.placements(own, placed, capitalist), 8 * (2 * round + seat) + count_bits(own)
    die = below(luck, _DICE + turn, ROW)
    if not legal:
        return die, 0
    if seat == DUMMY:
        return die, discs.dummy_places(legal, die)
    pool = discs.drawable(legal, die, slide, discs.holds_two_twos(own, capitalist))
    return die, discs.automa_places(legal, die, pool, uniform(luck, _DRAWS + turn))


@inlined
def _note(run: Struct, verb: int, what: int) -> None:
    run.moves[run.length, 0], run.moves[run.length, 1] = verb, what
    run.length += 1


@inlined
def _place(game: Struct, run: Struct, seat: int, disc: int) -> None:
    if run.journal.is_kept:
        run.journal.auctions.discs[game.round, count_bits(game.discs[seat]), seat] = disc
    game.discs[seat] |= disc


@inlined
def _random_choice(run: Struct, number: int) -> int:
    run.decisions += 1
    return int(run.script[run.decisions - 1]) if run.is_scripted else below(run.bot_luck, run.decisions - 1, number)


@njit(_nrt=False)
def _rivals_bid(rules: Struct, game: Struct, run: Struct) -> int:
    """Let the rivals bid until the player can. Return the player's legal bids, or 0 once the auction is over."""
    while True:
        bidding = False
        for seat in range(PLAYER):
            die, disc = rival_bid(rules, game, seat, run.luck)
            if disc:
                bidding = True
                _place(game, run, seat, disc)
                _note(run, _ROLL, die + 1)
                if seat == AUTOMA:
                    _note(run, _DRAW, value_of(disc))
        legal = discs.placements(game.discs[PLAYER], everyone(game), game.player.capitalist)
        if legal or not bidding:
            return legal


@inlined
def _listed_bid(game: Struct, run: Struct, legal: int) -> int:
    best, most = 0, -np.inf
    while legal:
        disc = legal & -legal
        legal ^= disc
        card = game.dealt[game.round, slot_of(disc)]
        appeal = run.appeals[value_of(disc) - 1, card, int(would_lead(game, disc))]
        if appeal > most:
            best, most = disc, appeal
    return best


@inlined
def _bots_bid(rules: Struct, game: Struct, run: Struct, legal: int) -> int:
    if run.bidder == SEASONED:
        return seasoned.bid(rules, game, legal, run)
    if run.bidder == STEADY:
        return steady.bid(rules, game, legal)
    if run.bidder == LISTED:
        return _listed_bid(game, run, legal)
    return nth_bit(legal, _random_choice(run, count_bits(legal)))


@njit(_nrt=False)
def auction(rules: Struct, game: Struct, run: Struct) -> None:
    for _ in range(layout.LAPS):
        legal = _rivals_bid(rules, game, run)
        if not legal:
            break
        disc, turn = _bots_bid(rules, game, run, legal), count_bits(game.discs[PLAYER])
        game.bids[turn], game.led[turn] = disc, would_lead(game, disc)
        _place(game, run, PLAYER, disc)
        _note(run, _BID, disc)


@njit(_nrt=False)
def _times_used(rules: Struct, game: Struct, run: Struct, effect: Struct, limit: int, place: int, index: int) -> int:
    """Return how often the player uses effect `index` of the card at `place`. For a compensation, both are NONE."""
    if not effect.taken:
        return limit
    most = firms.affordable(game.player.stock, effect, limit)
    if not most:
        return 0
    if run.producer == SEASONED:
        number = most if place == NONE else seasoned.conversions(rules, game, place, index, most, run)
    elif run.producer == STEADY:
        number = steady.conversions(rules, game, effect, most, place == 0, run.count)
    else:
        number = _random_choice(run, most + 1)
    _note(run, _CONVERT, number)
    return number


@inlined
def _award(game: Struct, firm: Struct, disc: int) -> None:
    if disc:
        firm.won_in[firm.count], firm.won_with[firm.count] = game.round + 1, value_of(disc)
        firms.take(firm, game.dealt[game.round, slot_of(disc)])


@njit(_nrt=False)
def _enter_automas_compensation(rules: Struct, game: Struct, run: Struct, lap: int, lost: int) -> None:
    """Enter what the automa's disc of one lap brings, if it is among `lost`."""
    disc = run.journal.auctions.discs[game.round, lap, AUTOMA] & lost
    if disc:
        card, gained = game.dealt[game.round, slot_of(disc)], firms.automas_compensation(rules, game, disc)
        run.journal.auctions.times[game.round, lap, AUTOMA] = discs.points(disc, game.automa.capitalist)
        journal.enter(run.journal, journal.AUTOMAS, layout.COMPENSATION, card, MIXED, gained)


@njit(_nrt=False)
def _resolve(rules: Struct, game: Struct, run: Struct) -> None:
    player, automa, placed = game.player, game.automa, game.discs
    mine = discs.players_wins(game)
    its = discs.winning(placed[AUTOMA], placed[DUMMY] | placed[PLAYER], automa.capitalist)
    automa.compensated[game.round] = firms.automas_compensation(rules, game, placed[AUTOMA] & ~its)
    firms.book(automa, layout.COMPENSATION, MIXED, 0, automa.compensated[game.round])
    auctions, turns = run.journal.auctions, count_bits(placed[PLAYER])
    auctions.won[game.round, PLAYER], auctions.won[game.round, AUTOMA] = mine, its
    auctions.won[game.round, DUMMY] = placed[DUMMY] & ~discs.beaten(everyone(game))
    for slot in range(ROW):
        card, here = game.dealt[game.round, slot], COLUMN << slot
        effect = rules.cards[card].compensation
        for lap in range(layout.LAPS if run.journal.is_kept else turns):
            if run.journal.is_kept:
                _enter_automas_compensation(rules, game, run, lap, here & ~its)
            disc = game.bids[lap] & here & ~mine
            if disc and lap < turns:
                number = _times_used(rules, game, run, effect, discs.points(disc, player.capitalist), NONE, NONE)
                firms.trade(player, layout.COMPENSATION, effect, number)
                journal.enter_trade(run.journal, layout.COMPENSATION, card, effect, number)
                auctions.times[game.round, lap, PLAYER] = number
        _award(game, player, mine & here)
        _award(game, automa, its & here)


@njit(_nrt=False)
def _run_card(rules: Struct, game: Struct, run: Struct, place: int) -> None:
    player = game.player
    card = rules.cards[player.cards[place]]
    for index in range(card.count[firms.side(player, place)]):
        effect = card.effects[index]
        number = _times_used(rules, game, run, effect, int(effect.limit), place, index)
        step = layout.SALE if effect.money else layout.CONVERSION if effect.taken else layout.EXTRACTION
        firms.trade(player, step, effect, number)
        journal.enter_trade(run.journal, step, player.cards[place], effect, number)
        player.earned[place] += effect.money * number


@inlined
def _pick(places: int, index: int) -> int:
    """Return the place at an index into a set, or NONE past its end."""
    return first_bit(nth_bit(places, index)) if index < count_bits(places) else NONE


@njit(_nrt=False)
def _upgrade(rules: Struct, game: Struct, run: Struct) -> None:
    player = game.player
    while firms.upgradable(player):
        places = firms.upgradable(player)
        price = firms.upgrade_price(player.capitalist == layout.WITH_IRON_UPGRADE, player.stock[TOKEN])
        if not firms.can_pay(player, price):
            return
        if run.producer == RANDOM:
            place = _pick(places, _random_choice(run, count_bits(places) + 1))
        elif run.producer == STEADY:
            place = steady.upgrade(rules, game, run.count)[0]
        else:
            place = seasoned.upgrade(rules, game, run)
        _note(run, _DONE if place == NONE else _UPGRADE, place)
        if place == NONE:
            return
        player.upgraded |= 1 << place
        firms.pay(player, layout.UPGRADE, price)
        journal.enter_price(run.journal, layout.UPGRADE, player.cards[place], price)


@njit(_nrt=False)
def _produce(rules: Struct, game: Struct, run: Struct) -> None:
    player = game.player
    may_rerun = player.capitalist == layout.WITH_RERUN
    while True:
        unused = (1 << player.count) - 1 & ~game.used
        again = game.used & ~1 if may_rerun and firms.can_pay(player, layout.RERUN_PRICE) else 0
        if not unused | again:
            break
        if run.producer == SEASONED and unused:
            place = seasoned.next_card(rules, game, unused, run)
        elif run.producer == SEASONED:
            place = seasoned.rerun(rules, game, run.count)
        elif run.producer == STEADY:
            place = steady.next_card(rules, game, unused) if unused else steady.rerun(rules, player, run.count)
        else:
            index = _random_choice(run, count_bits(unused | again) + (not unused))
            place = _pick(unused, index) if index < count_bits(unused) else _pick(again, index - count_bits(unused))
        _note(run, _DONE if place == NONE else _USE if unused >> place & 1 else _RERUN, place)
        if place == NONE:
            break
        if again >> place & 1:
            may_rerun = False
            firms.pay(player, layout.RERUN, layout.RERUN_PRICE)
            journal.enter_price(run.journal, layout.RERUN, player.cards[place], layout.RERUN_PRICE)
        game.used |= 1 << place
        _run_card(rules, game, run, place)
        if place == 0:
            _upgrade(rules, game, run)
    game.used = 0


def run_of(bot: str | Script) -> Struct:
    """Return a RUN record in which one bot, or one script, both bids and produces."""
    run = layout.blank(RUN)
    if isinstance(bot, str):
        run["bidder"] = run["producer"] = BOTS.index(bot)
    else:
        run["is_scripted"], run["script"][: len(bot)] = True, bot
    return run


@njit(_nrt=False)
def start_run(run: Struct, seed: int, number: int) -> None:
    run.luck, run.bot_luck = stream(seed, number, CHANCE), stream(seed, number, FIRST_BOT)
    run.decisions = run.length = 0


@njit(_nrt=False)
def end_round(rules: Struct, game: Struct, run: Struct) -> None:
    """Resolve the row, and let both seats produce."""
    _resolve(rules, game, run)
    _produce(rules, game, run)
    firms.automa_produces(rules, game.automa, run.journal)
    for firm in game.player, game.automa:
        firm.scores[game.round] = firm.stock[MONEY]


@njit(_nrt=False)
def play(rules: Struct, game: Struct, run: Struct, seed: int, number: int) -> None:
    """Play game `number` of a seed on a `game` that is all zeros."""
    start_run(run, seed, number)
    set_up(rules, game, run.luck)
    if run.journal.is_kept:
        journal.begin(run.journal, game)
    for turn in range(ROUNDS):
        game.round = run.journal.round = turn
        lay_row(rules, game, run.luck)
        _note(run, _ROW, turn)
        auction(rules, game, run)
        end_round(rules, game, run)


@inlined
def winner(player: Struct, automa: Struct) -> int:
    """Return 0 for the player, 1 for the automa, or DRAWN."""
    resources = player.stock[COAL] + player.stock[IRON] + player.stock[OIL] + player.stock[TOKEN]
    gap = int(player.stock[MONEY] - automa.stock[MONEY])
    gap = gap or int(player.count - automa.count) or int(resources - automa.stock[MIXED])
    return int(gap < 0) if gap else DRAWN
