"""The expert's bids: expectimax over the rest of an auction.

A lap is a turn each for the dummy, the automa and the player. A rollout is one way for the auction to end. What it is
worth falls into two parts, each of which depends only on which of one seat's discs won and where the others lie. There
are about a thousand such outcomes for a seat, so each is valued once, and a rollout then costs two look-ups. The order
of earlier bids does not matter either, so a cache of positions joins the lines that meet. Where a lap can go more
ways than the search's width, that many are sampled, with the same dice for every bid.
"""

import numpy as np

from ...jit import inlined, njit
from ...rng import branch, uniform
from .. import discs
from ..discs import ALL_SLOTS, count_bits, first_bit, placements, slot_of, slots_of, value_of
from ..firms import automa_produces, automas_compensation, copy_firm, take
from ..layout import AUTOMA, DUMMY, FIRM, GAME, LAPS, MIXED, NO_CAPITALIST, PLAYER, ROW, WITH_EXTRA_DISC, Struct
from .annealing import improve
from .plan import FIRST, JOB, PLAN, add_step, first_plan, lift_caps, load, try_plan
from .value import FUTURES, automa_worth, price_job, win_chance

WIDEST = ROW * ROW * 4  # no lap goes more ways than this
LEAD_WEIGHT = 2e-4  # of 1 money beside the chance to win, so that a game that is won or lost is still played well
_OUTCOME_BITS, _POSITION_BITS = 14, 18
WON = 32  # an outcome is a seat's losing discs, and above them a bit for each slot that it wins
_KEPT = 16  # plans for one set of companies; an outcome's search starts from whichever suits its stock best
_HEAT = 4.0
_FIRST_TRIES = 6  # times the usual number, for a set of companies that has no plan yet

_OUTCOME = np.dtype([("outcome", "i8"), ("worth", "f8")])
SEARCH = np.dtype(
    [
        ("game", GAME),
        ("key", "i8"),
        ("tries", "i8"),  # of production plans for each outcome, with about ten cards
        ("width", "i8"),
        ("rollouts", "i8"),
        ("sampled", "?"),  # whether any lap was
        *((name, FIRM) for name in ("player", "automa", "spare")),  # after the outcome last valued
        ("earnings", "f8", FUTURES),
        ("job", JOB),
        ("plan", PLAN),
        ("plans", PLAN, (ALL_SLOTS + 1, _KEPT)),  # by the set of slots won
        ("planned", "i8", ALL_SLOTS + 1),
        ("ways", [("dummy", "i8"), ("automa", "i8"), ("chance", "f8")], (LAPS, WIDEST)),
        ("player_outcomes", _OUTCOME, 1 << _OUTCOME_BITS),
        ("automa_outcomes", _OUTCOME, 1 << _OUTCOME_BITS),
        ("positions", [("key", "i8"), ("chance", "f4"), ("lead", "f4")], 1 << _POSITION_BITS),
    ],
    align=True,
)

# The chance that the die leads to a slot, by [the slots that are open, slot].
_SHARE = np.zeros((ALL_SLOTS + 1, ROW))
for _open in range(1, ALL_SLOTS + 1):
    for _die in range(ROW):
        _SHARE[_open, next(slot % ROW for slot in range(_die, 2 * ROW) if _open >> slot % ROW & 1)] += 1 / ROW


@inlined
def outcome_of(own: int, rivals: int, capitalist: int) -> int:
    won = discs.winning(own, rivals, capitalist)
    return own ^ won | slots_of(won) << WON | 1 << WON + ROW  # never 0, which marks a free entry


@inlined
def _take_companies(game: Struct, firm: Struct, to: Struct, outcome: int) -> None:
    copy_firm(firm, to)
    for slot in range(ROW):
        if outcome >> WON + slot & 1:
            take(to, game.dealt[game.round, slot])


@njit(_nrt=False)
def value_for_player(rules: Struct, values: Struct, search: Struct, outcome: int) -> float:
    """Return the player's worth after this outcome and the best production found for it."""
    game, job, won = search.game, search.job, outcome >> WON & ALL_SLOTS
    _take_companies(game, game.player, search.player, outcome)
    load(job, rules, search.player, int(game.used), True)
    price_job(job, rules, values, game, search.player)
    for slot in range(ROW):
        for shift in range(slot, WON, 8):
            if outcome >> shift & 1:
                effect = rules.cards[game.dealt[game.round, slot]].compensation
                add_step(job, FIRST, effect, discs.points(1 << shift, game.player.capitalist))
    plans, known, plan = search.plans[won], search.planned[won], search.plan
    first_plan(job, search.player, plan)
    start = plan.value = try_plan(job, plan)
    for index in range(min(known, _KEPT)):
        lift_caps(plans[index], FIRST)
        value = try_plan(job, plans[index])
        if value > start:
            start, search.plan = value, plans[index]
    tries = 1 + search.tries * (job.owned * job.owned + 10) * (1 if known else _FIRST_TRIES) // 100
    worth = improve(job, plan, tries, _HEAT, branch(search.key, outcome))
    if worth > start or not known:
        plans[known % _KEPT] = plan
        search.planned[won] += 1
    return worth


@njit(_nrt=False)
def value_for_automa(rules: Struct, values: Struct, search: Struct, outcome: int) -> float:
    game, automa = search.game, search.automa
    _take_companies(game, game.automa, automa, outcome)
    automa.stock[MIXED] += automas_compensation(rules, game, outcome & (1 << WON) - 1)
    automa_produces(rules, automa)
    return automa_worth(rules, values, game.round, automa, search.spare, search.earnings)


@inlined
def _entry(outcomes: Struct, outcome: int) -> Struct:
    """Return an outcome's entry in a hash table, or the free entry where it belongs."""
    index = outcome * 0x2545F4914F6CDD1D >> 64 - _OUTCOME_BITS & (1 << _OUTCOME_BITS) - 1
    while outcomes[index].outcome != outcome and outcomes[index].outcome:
        index = index + 1 & (1 << _OUTCOME_BITS) - 1
    return outcomes[index]


@inlined
def _rollout(rules: Struct, values: Struct, search: Struct, dummy: int, automa: int, player: int) -> float:
    """Return the lead to expect when the auction ends with these discs."""
    search.rollouts += 1
    outcome = outcome_of(player, dummy | automa, search.game.player.capitalist)
    mine = _entry(search.player_outcomes, outcome)
    if not mine.outcome:
        mine.outcome, mine.worth = outcome, value_for_player(rules, values, search, outcome)
    outcome = outcome_of(automa, dummy | player, search.game.automa.capitalist)
    its = _entry(search.automa_outcomes, outcome)
    if not its.outcome:
        its.outcome, its.worth = outcome, value_for_automa(rules, values, search, outcome)
    return float(mine.worth - its.worth)


@inlined
def _list_ways(rules: Struct, search: Struct, ways: Struct, dummy: int, automa: int, player: int) -> int:
    """Fill `ways` with the discs that the dummy and the automa may place next, and say how many there are."""
    capitalist, everyone = search.game.automa.capitalist, dummy | automa | player
    legal, two_twos = placements(dummy, everyone, NO_CAPITALIST), discs.holds_two_twos(automa, capitalist)
    slots, count = slots_of(legal), 0
    if search.width < count_bits(slots) * count_bits(placements(automa, everyone, capitalist)):
        search.sampled = True
        key = branch(search.key, dummy << 32 | automa)
        for count in range(search.width):
            # Spread evenly: the dummy's die in steps, the automa's die and draw by two irrational strides.
            first = discs.dummy_places(legal, int(ROW * (uniform(key, 0) + count) / search.width))
            open_ = placements(automa, everyone | first, capitalist)
            die, roll = int(ROW * ((uniform(key, 1) + 0.618034 * count) % 1)), (uniform(key, 2) + 0.414214 * count) % 1
            second = 0
            if open_:
                second = discs.automa_places(open_, die, discs.drawable(open_, die, rules.slide, two_twos), roll)
            ways[count].dummy, ways[count].automa, ways[count].chance = first, second, 1 / search.width
        return int(search.width)
    rest = slots
    while True:  # once even for a seat that is skipped, which places the empty set
        first = discs.dummy_places(legal, first_bit(rest)) if rest else 0
        share = _SHARE[slots, first_bit(rest)] if rest else 1.0
        left = open_ = placements(automa, everyone | first, capitalist)
        while True:
            second, chance = left & -left, share
            if second and open_ >> 8 * (value_of(open_) - 1) <= ALL_SLOTS:  # one value fits, so the draw is sure
                chance *= _SHARE[slots_of(open_), slot_of(second)]
            elif second:
                slot, shift = slot_of(second), 8 * (value_of(second) - 1)
                pool = discs.drawable(open_, slot, rules.slide, two_twos)
                chance *= _SHARE[open_ >> shift & ALL_SLOTS if rules.slide else slots_of(open_), slot]
                chance *= count_bits(pool >> shift & 3) / count_bits(pool)
            ways[count].dummy, ways[count].automa, ways[count].chance = first, second, chance
            count += 1
            left ^= second
            if not left:
                break
        rest &= rest - 1
        if not rest:
            return count


@njit(_nrt=False)
def expect(
    rules: Struct, values: Struct, search: Struct, dummy: int, automa: int, player: int, laps: int
) -> tuple[float, float]:
    """Return the chance to win and the lead, with these discs placed and `laps` whole laps to come."""
    if not laps:
        lead = _rollout(rules, values, search, dummy, automa, player)
        return win_chance(values, lead), lead
    key = branch(branch(search.key + search.width, dummy << 32 | automa), player << 8 | laps)
    known = search.positions[key & (1 << _POSITION_BITS) - 1]
    if known.key == key:
        return float(known.chance), float(known.lead)
    ways, mean_chance, mean_lead = search.ways[laps], 0.0, 0.0
    for index in range(_list_ways(rules, search, ways, dummy, automa, player)):
        first, second = dummy | ways[index].dummy, automa | ways[index].automa
        legal = placements(player, first | second | player, search.game.player.capitalist)
        best_chance, best_lead = 0.0, -1e30
        while True:
            disc = legal & -legal
            if laps == 1:
                best_lead = max(best_lead, _rollout(rules, values, search, first, second, player | disc))
            else:
                chance, lead = expect(rules, values, search, first, second, player | disc, laps - 1)
                if chance - best_chance > (best_lead - lead) * LEAD_WEIGHT / values.unit:
                    best_chance, best_lead = chance, lead
            legal ^= disc
            if not legal:
                break
        mean_chance += ways[index].chance * (win_chance(values, best_lead) if laps == 1 else best_chance)
        mean_lead += ways[index].chance * best_lead
    known.key, known.chance, known.lead = key, mean_chance, mean_lead
    return mean_chance, mean_lead


@inlined
def laps_after(game: Struct) -> int:
    """Return how many laps follow the bid that the player is about to make."""
    extra = WITH_EXTRA_DISC in (game.player.capitalist, game.automa.capitalist)
    return int(LAPS - 2 + extra - count_bits(game.discs[PLAYER]))


@njit(_nrt=False)
def rate(rules: Struct, values: Struct, search: Struct, bids: Struct, ratings: Struct) -> None:
    """Fill `ratings[bid, (chance to win, lead)]` for the player's legal bids."""
    game = search.game
    laps = laps_after(game)
    for index in range(len(bids)):
        after = game.discs[PLAYER] | bids[index]
        chance, lead = expect(rules, values, search, game.discs[DUMMY], game.discs[AUTOMA], after, laps)
        ratings[index, 0], ratings[index, 1] = chance, lead
