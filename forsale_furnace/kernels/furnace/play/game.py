"""A whole game of Furnace solo between the automa and one of `batch.BOTS`, move for move as the rules play it."""

import numpy as np

from ....rules.furnace.pieces import CAPITALISTS, ROUNDS
from ...batch import BOTS, DRAWN, RANDOM, SEASONED, STEADY
from ...jit import njit
from ...rng import CHANCE, FIRST_BOT, below, branch, stream, uniform
from ..discs import (
    ALL_SLOTS,
    COLUMN,
    automa_places,
    count_bits,
    drawable,
    dummy_places,
    first_bit,
    holds_two_twos,
    inlined,
    nth_bit,
    placements,
    points,
    slot_of,
    value_of,
    winning,
)
from ..firm import (
    affordable,
    automa_produces,
    book,
    can_pay,
    pay,
    side,
    take,
    trade,
    upgradable,
    upgrade_price,
)
from ..layout import (
    AUTOMA,
    COAL,
    COMPENSATION,
    CONVERSION,
    DUMMY,
    EXTRACTION,
    IRON,
    KINDS,
    LAPS,
    MIXED,
    MONEY,
    MOST_EFFECTS,
    MOST_OWNED,
    NO_CAPITALIST,
    NONE,
    OIL,
    PLAYER,
    RERUN,
    RERUN_PRICE,
    ROW,
    SALE,
    START,
    TOKEN,
    UPGRADE,
    WITH_IRON_UPGRADE,
    WITH_RERUN,
    Struct,
    blank,
)
from . import seasoned, steady

Script = tuple[int, ...]  # the decisions of one game that any bot has played, each as an index into the legal moves

VERBS = ("row", "roll", "draw", "bid", "convert", "use", "rerun", "upgrade", "done")
_ROW, _ROLL, _DRAW, _BID, _CONVERT, _USE, _RERUN, _UPGRADE, _DONE = range(len(VERBS))
ROLES = ("bidder", "upgrader", "producer")
ANY_ORDER, LOWEST_FIRST, HIGHEST_FIRST = range(3)
_MOST_MOVES = ROUNDS * (30 + MOST_OWNED * (MOST_EFFECTS + 2))

# What a game needs beside its position: its luck, its bot and its record.
RUN = np.dtype(
    [
        ("luck", "i8"),
        ("bot_luck", "i8"),  # the stream of `random`, which takes one number for each decision
        ("decisions", "i8"),
        ("is_scripted", "?"),  # so `random` takes its numbers from the script instead
        ("script", "i2", _MOST_MOVES),
        *((role, "i8") for role in ROLES),  # one of BOTS for each
        ("order", "i8"),  # `seasoned` may be held to its LOWEST_FIRST or its HIGHEST_FIRST
        ("spare", "i4", KINDS),
        ("length", "i8"),
        ("moves", "i4", (_MOST_MOVES, 2)),  # a verb and a round, number, disc or place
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
    take(player, mine)
    take(automa, its)
    for kind in range(KINDS):
        book(player, START, kind, 0, rules.cards[mine].start[kind])
        book(automa, START, MIXED, 0, rules.cards[its].start[kind])
    book(player, START, MONEY, 0, rules.starting_money[0])
    book(automa, START, MONEY, 0, rules.starting_money[1])
    mine, its = _two_of(luck, _CAPITALISTS, len(CAPITALISTS))
    player.capitalist = mine if rules.capitalists > 0 else NO_CAPITALIST
    automa.capitalist = its if rules.capitalists > 1 else NO_CAPITALIST
    automa.marker = NONE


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
def everyone(game: Struct) -> int:
    return int(game.discs[DUMMY] | game.discs[AUTOMA] | game.discs[PLAYER])


@inlined
def rival_bid(rules: Struct, game: Struct, seat: int, luck: int) -> tuple[int, int]:
    """The die and the disc placed for the dummy or the automa; no disc if it is skipped."""
    capitalist = game.automa.capitalist if seat == AUTOMA else NO_CAPITALIST
    return roll_and_draw(game.round, seat, capitalist, game.discs[seat], everyone(game), rules.slide, luck)


@njit(_nrt=False)
def roll_and_draw(
    round: int, seat: int, capitalist: int, own: int, placed: int, slide: bool, luck: int
) -> tuple[int, int]:
    legal, turn = placements(own, placed, capitalist), 8 * (2 * round + seat) + count_bits(own)
    die = below(luck, _DICE + turn, ROW)
    if not legal:
        return die, 0
    if seat == DUMMY:
        return die, dummy_places(legal, die)
    pool = drawable(legal, die, slide, holds_two_twos(own, capitalist))
    return die, automa_places(legal, die, pool, uniform(luck, _DRAWS + turn))


@inlined
def _note(run: Struct, verb: int, what: int) -> None:
    run.moves[run.length, 0], run.moves[run.length, 1] = verb, what
    run.length += 1


@inlined
def _any_of(run: Struct, number: int) -> int:
    run.decisions += 1
    return int(run.script[run.decisions - 1]) if run.is_scripted else below(run.bot_luck, run.decisions - 1, number)


@njit(_nrt=False)
def until_players_turn(rules: Struct, game: Struct, run: Struct) -> int:
    """The rivals bid until the player can. Gives the player's legal bids: none once the auction is over."""
    while True:
        bidding = False
        for seat in range(PLAYER):
            die, disc = rival_bid(rules, game, seat, run.luck)
            if disc:
                bidding = True
                game.discs[seat] |= disc
                _note(run, _ROLL, die + 1)
                if seat == AUTOMA:
                    _note(run, _DRAW, value_of(disc))
        legal = placements(game.discs[PLAYER], everyone(game), game.player.capitalist)
        if legal or not bidding:
            return legal


@inlined
def bots_bid(rules: Struct, game: Struct, run: Struct, legal: int) -> int:
    if run.bidder == SEASONED:
        if run.order != ANY_ORDER:
            first = nth_bit(legal, 0 if run.order == LOWEST_FIRST else count_bits(legal) - 1)
            legal &= ALL_SLOTS * (first >> slot_of(first))
        return seasoned.bid(rules, game, legal, run.spare)
    if run.bidder == STEADY:
        return steady.bid(rules, game, legal, everyone(game))
    return nth_bit(legal, _any_of(run, count_bits(legal)))


@inlined
def place_bid(game: Struct, run: Struct, disc: int) -> None:
    game.bids[count_bits(game.discs[PLAYER])] = disc
    game.discs[PLAYER] |= disc
    _note(run, _BID, disc)


@njit(_nrt=False)
def auction(rules: Struct, game: Struct, run: Struct) -> None:
    for _ in range(LAPS):
        legal = until_players_turn(rules, game, run)
        if not legal:
            break
        place_bid(game, run, bots_bid(rules, game, run, legal))


@njit(_nrt=False)
def _offer(rules: Struct, game: Struct, run: Struct, effect: Struct, limit: int, place: int, index: int) -> int:
    """How often the player uses an effect: that at `index` on the card at `place`, or with NONE a compensation."""
    if not effect.taken:
        return limit
    most = affordable(game.player.stock, effect, limit)
    if not most:
        return 0
    if run.producer == SEASONED:
        number = most if place == NONE else seasoned.conversions(rules, game, place, index, most, run.spare)
    elif run.producer == STEADY:
        number = steady.conversions(rules, game, effect, most, place == 0, run.spare)
    else:
        number = _any_of(run, most + 1)
    _note(run, _CONVERT, number)
    return number


@inlined
def _award(game: Struct, firm: Struct, disc: int) -> None:
    if disc:
        firm.won_in[firm.count], firm.won_with[firm.count] = game.round + 1, value_of(disc)
        take(firm, game.dealt[game.round, slot_of(disc)])


@njit(_nrt=False)
def _resolve(rules: Struct, game: Struct, run: Struct) -> None:
    player, automa, discs = game.player, game.automa, game.discs
    mine = winning(discs[PLAYER], discs[DUMMY] | discs[AUTOMA], player.capitalist)
    its = winning(discs[AUTOMA], discs[DUMMY] | discs[PLAYER], automa.capitalist)
    for slot in range(ROW):
        card, here = rules.cards[game.dealt[game.round, slot]], COLUMN << slot
        for turn in range(count_bits(discs[PLAYER])):
            disc = game.bids[turn] & here & ~mine
            if disc:
                number = _offer(rules, game, run, card.compensation, points(disc, player.capitalist), NONE, NONE)
                trade(player, COMPENSATION, card.compensation, number)
        lost = discs[AUTOMA] & here & ~its
        while lost:
            gained = card.automa_gets * points(lost, automa.capitalist)
            book(automa, COMPENSATION, MIXED, 0, gained)
            automa.compensated[game.round] += gained
            lost &= lost - 1
        _award(game, player, mine & here)
        _award(game, automa, its & here)


@njit(_nrt=False)
def _run_card(rules: Struct, game: Struct, run: Struct, place: int) -> None:
    player = game.player
    card = rules.cards[player.cards[place]]
    for index in range(card.count[side(player, place)]):
        effect = card.effects[index]
        number = _offer(rules, game, run, effect, int(effect.limit), place, index)
        trade(player, SALE if effect.money else CONVERSION if effect.taken else EXTRACTION, effect, number)
        player.earned[place] += effect.money * number


@inlined
def _pick(places: int, index: int) -> int:
    """The place at an index into a set, or NONE past its end."""
    return first_bit(nth_bit(places, index)) if index < count_bits(places) else NONE


@njit(_nrt=False)
def _upgrade(rules: Struct, game: Struct, run: Struct) -> None:
    player = game.player
    while upgradable(player):
        places = upgradable(player)
        price = upgrade_price(player.capitalist == WITH_IRON_UPGRADE, player.stock[TOKEN])
        if not can_pay(player, price):
            return
        if run.upgrader == RANDOM:
            place = _pick(places, _any_of(run, count_bits(places) + 1))
        elif run.upgrader == STEADY:
            place = steady.upgrade(rules, game, run.spare)[0]
        else:
            place = seasoned.upgrade(rules, game, price, run.spare)
        _note(run, _DONE if place == NONE else _UPGRADE, place)
        if place == NONE:
            return
        player.upgraded |= 1 << place
        pay(player, UPGRADE, price)


@njit(_nrt=False)
def _produce(rules: Struct, game: Struct, run: Struct) -> None:
    player = game.player
    may_rerun = player.capitalist == WITH_RERUN
    while True:
        unused = (1 << player.count) - 1 & ~game.used
        again = game.used & ~1 if may_rerun and can_pay(player, RERUN_PRICE) else 0
        if not unused | again:
            break
        if run.producer == SEASONED:
            place = (
                seasoned.next_card(rules, game, unused, run.spare) if unused else seasoned.rerun(rules, game, run.spare)
            )
        elif run.producer == STEADY:
            place = steady.next_card(rules, game, unused) if unused else steady.rerun(rules, player, run.spare)
        else:
            index = _any_of(run, count_bits(unused | again) + (not unused))
            place = _pick(unused, index) if index < count_bits(unused) else _pick(again, index - count_bits(unused))
        _note(run, _DONE if place == NONE else _USE if unused >> place & 1 else _RERUN, place)
        if place == NONE:
            break
        if again >> place & 1:
            may_rerun = False
            pay(player, RERUN, RERUN_PRICE)
        game.used |= 1 << place
        _run_card(rules, game, run, place)
        if place == 0:
            _upgrade(rules, game, run)
    game.used = 0


def run_of(bot: str | Script) -> Struct:
    run = blank(RUN)
    if isinstance(bot, str):
        for role in ROLES:
            run[role] = BOTS.index(bot)
    else:
        run["is_scripted"], run["script"][: len(bot)] = True, bot
    return run


@njit(_nrt=False)
def begin(run: Struct, seed: int, number: int) -> None:
    run.luck, run.bot_luck = stream(seed, number, CHANCE), stream(seed, number, FIRST_BOT)
    run.decisions = run.length = 0


@njit(_nrt=False)
def end_round(rules: Struct, game: Struct, run: Struct) -> None:
    """All that follows an auction."""
    _resolve(rules, game, run)
    _produce(rules, game, run)
    automa_produces(rules, game.automa)
    for firm in game.player, game.automa:
        firm.scores[game.round] = firm.stock[MONEY]


@njit(_nrt=False)
def play(rules: Struct, game: Struct, run: Struct, seed: int, number: int) -> None:
    """Play game `number` of a seed on a `game` that is all zeros."""
    begin(run, seed, number)
    set_up(rules, game, run.luck)
    for turn in range(ROUNDS):
        game.round = turn
        lay_row(rules, game, run.luck)
        _note(run, _ROW, turn)
        auction(rules, game, run)
        end_round(rules, game, run)


@inlined
def winner(player: Struct, automa: Struct) -> int:
    """0 for the player, 1 for the automa, or DRAWN."""
    resources = player.stock[COAL] + player.stock[IRON] + player.stock[OIL] + player.stock[TOKEN]
    gap = int(player.stock[MONEY] - automa.stock[MONEY])
    gap = gap or int(player.count - automa.count) or int(resources - automa.stock[MIXED])
    return int(gap < 0) if gap else DRAWN
