"""A player for each strategy card, written by a model from the printed cards alone, without sight of the bot.

Where one of these and the bot `seasoned` differ, the card does not say what the bot does. Comments in quotes name
the card's paragraphs.
"""

import re
from functools import cache

from forsale_furnace.rules.event import NOTHING, RESOURCES, Goods
from forsale_furnace.rules.furnace.auction import standing, with_disc
from forsale_furnace.rules.furnace.cards import Effect
from forsale_furnace.rules.furnace.pieces import Disc
from forsale_furnace.rules.furnace.production import RERUN_PRICE, unused, upgrade_price
from forsale_furnace.rules.furnace.resolution import winning_disc
from forsale_widgets.lessons.aid import strategy_sheet


def forsale_solo(view):
    me = view.holding("player")
    if view.phase == "buying":
        _, middle, high = view.properties
        choice = "middle" if high - middle <= 2 else "high"
        if high >= (20 if view.round == view.rounds else 23 + 2 * view.bid) and view.price(choice) <= me.coins:
            return choice
        return "low" if view.price("middle") else "middle"
    worst, second, best = view.cheques
    if best - second >= 5:
        return f"play {me.hand[-1]}"
    theirs = view.holding("dummy").hand
    dodges = [mine for mine in me.hand if second - worst >= 6 and 3 * sum(mine > n for n in theirs) > len(theirs)]
    return f"play {(dodges or me.hand)[0]}"


def forsale_duel(view):
    me = view.holding(view.to_move)
    if view.phase == "buying":
        low, high = view.properties
        limit = min(me.coins, (high - low) // 4 + max(0, high - 18) // 3)
        bid = view.highest_bid + 1
        return "pass" if bid > limit else f"bid {min(limit, bid + bid % 2)}"
    low, high = view.cheques
    skipped = (high - low) * len(me.hand) // 7
    return f"play {me.hand[min(skipped, len(me.hand) - 1)]}"


# Furnace: "The numbers"


def goods(words):
    return Goods(**{kind: int(n) for n, kind in re.findall(r"(\d+) (coal|iron|oil|token|money)", words)})


def effect_of(label):
    takes, _, gives = label.rpartition(" into ")
    limit = re.search(r"up to (\d+)", label.replace("twice", "2"))
    return Effect(goods(takes), goods(gives), int(limit[1]) if limit else 1)


@cache
def table(heading):
    """A table's numbers by row: the effect that its icon shows, or else its words."""
    body = re.search(f"<th>{heading}</th>.*?</tr>(.*?)</table>", strategy_sheet("furnace-solo").page, re.S)[1]
    rows = {}
    for head, cells in re.findall(r"<tr><th>(.*?)</th>(.*?)</tr>", body, re.S):
        icon = re.search(r'aria-label="(.*?)"', head)
        numbers = re.findall(r"<td>(.*?)</td>", cells.replace("\N{MINUS SIGN}", "-"))
        rows[effect_of(icon[1]) if icon else head] = [int(n) for n in numbers]
    return rows


def both_sides(company, column):
    return table("Basic side")[company.basic[0]][column] + table("Upgraded side")[company.upgraded[0]][column]


def upgrade_number(view, name):
    return table("Upgraded side")[view.deck[name].upgraded[0]][1 + view.round]


# "Keep a count"


def to_come(view):
    return [*view.pending, *(effect for name in unused(view) for effect in view.effects("player", name))]


def is_trade(effect):
    return not effect.is_extraction and not effect.is_sale


def pays(have, effect):
    return max(0, have.pays_for(effect.takes))  # a count may be below 0


def after(have, effect, times=1):
    return have + (effect.gives - effect.takes) * times


def count(view):
    have = view.player.stock
    for effect in to_come(view):
        if not is_trade(effect):
            have = after(have, effect, effect.limit)
    return have


def wanted(have, trade):
    [(taken, _)], [(given, _)] = trade.takes.items(), trade.gives.items()
    return getattr(have, given) < 0 or (pays(have, trade) and getattr(have, given) < getattr(have, taken))


def find_spare(view, set_aside=NOTHING):
    have = count(view) - set_aside
    for trade in filter(is_trade, to_come(view)):
        for _ in range(trade.limit):
            if wanted(have, trade) and pays(have, trade):
                have = after(have, trade)
    return have


def fit(spare, effect):
    if effect.is_extraction:
        return 2 * sum(min(getattr(effect.gives, kind), max(0, -getattr(spare, kind))) for kind in RESOURCES)
    return min(effect.limit, pays(spare, effect)) * (effect.gives.money or 2)


# "Bid"


def bid_score(view, spare, value, slot):
    lot, disc = view.row[slot - 1], Disc("player", value)
    company, leader = view.deck[lot.card], getattr(winning_disc(view, lot), "seat", None)
    stands = "loses" if leader == "player" else standing(with_disc(view, disc, slot), disc, slot)
    if stands == "loses":
        times = value + (view.player.capitalist == "bonus")
        if is_trade(company.compensation):
            times = min(times, pays(spare, company.compensation))
        score = times * table("Compensation")[company.compensation][view.round > 2]
    else:
        score = both_sides(company, 0) + sum(fit(spare, effect) for effect in company.effects(upgraded=True))
        score += both_sides(company, 1) if leader == "automa" else 0
    rows = dict(zip(("wins", "leads", "loses"), table("Disc table").values(), strict=True))
    return score + rows[stands][value - 1]


def bid(view):
    spare = find_spare(view)
    bids = sorted(move.numbers for move in view.legal_moves())  # `max` keeps the first of equals
    return "bid {} on {}".format(*max(bids, key=lambda numbers: bid_score(view, spare, *numbers)))


# "Produce"


def turn_of(view, name):
    """Sorts companies as "Extract, trade, sell" does."""
    effects, have, in_full = view.effects("player", name), view.player.stock, True
    for effect in effects:
        in_full = in_full and (effect.is_extraction or pays(have, effect) >= effect.limit)
        have = after(have, effect, effect.limit)
    price = max(effect.gives.money for effect in effects)
    return not all(effect.is_extraction for effect in effects), not in_full, price > 0, -price


def use(view):
    me, left = view.player, unused(view)
    if not left:
        return best_over(2, "rerun", {name: rerun_brings(view, name) for name in me.cards[1:]})
    if me.cards[0] not in left:
        return f"use {min(left, key=lambda name: turn_of(view, name))}"
    mines = [name for name in left[1:] if any(e.is_extraction and e.gives.coal for e in view.effects("player", name))]
    if me.stock.coal > me.stock.token or not mines:
        return f"use {me.cards[0]}"
    upgraded = [name for name in mines if name in me.upgraded]
    return f"use {upgraded[0] if upgraded else min(mines, key=lambda name: upgrade_number(view, name))}"


def rerun_brings(view, name):
    have = paid = view.player.stock - RERUN_PRICE
    for effect in view.effects("player", name):
        have = after(have, effect, 1 if effect.is_extraction else effect.most_with(have))
    change = have - paid
    return change.money + (2 * change.resources if view.round < 4 else 0)


def upgrade(view):
    spare = find_spare(view, upgrade_price(view))
    names = [name for name in view.player.upgradable if view.round < 4 or name not in view.used]
    scores = {name: upgrade_number(view, name) + fit(spare, view.deck[name].upgraded[0]) for name in names}
    return best_over(0, "upgrade", scores)


def best_over(floor, verb, scores):
    best = max(scores, key=scores.get, default=None)
    return f"{verb} {best}" if best and scores[best] > floor else "done"


def convert(view):
    effect, stock = view.offer.effect, view.player.stock
    times = effect.most_with(stock)
    if view.running == view.player.cards[0] and effect.takes.coal:
        times = min(times, pays(stock - Goods(coal=stock.token), effect))
    elif view.phase == "production" and is_trade(effect):
        times = next((n for n in range(times) if not wanted(after(count(view), effect, n), effect)), times)
    return f"convert {times}"


def furnace_solo(view):
    return {"bid": bid, "use": use, "upgrade": upgrade, "convert": convert}[view.awaits](view)


PLAYERS = {"forsale-solo": forsale_solo, "forsale-duel": forsale_duel, "furnace-solo": furnace_solo}
