"""A player for each strategy card, written by a model from the printed cards alone, without sight of the bot.

Where one of these and the bot `seasoned` differ, the card does not say what the bot does. Comments in quotes name
the card's paragraphs.
"""

from forsale_furnace.rules.event import NOTHING, RESOURCES, Goods
from forsale_furnace.rules.furnace import auction, production, resolution
from forsale_furnace.rules.furnace.pieces import AUTOMA, PLAYER, SLOTS, Disc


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


# Furnace


def kinds(goods):
    return {kind for kind in RESOURCES if getattr(goods, kind)}


def sales(effects):
    return [effect for effect in effects if effect.is_sale]


def balance(view, stock):
    # "Compare your stock with all that your unused sales could take": return what piles up, and what you lack.
    effects = [effect for card in production.unused(view) for effect in view.effects(PLAYER, card)]
    demand = sum((sale.takes * sale.limit for sale in sales([*effects, *view.pending])), NOTHING)
    spare = {kind: getattr(stock, kind) - getattr(demand, kind) for kind in RESOURCES}
    return {kind for kind in spare if spare[kind] > 0}, {kind for kind in spare if spare[kind] < 0}


def stars(view, card):
    # "Stars"
    sold = sales(card.effects(True))
    total = any(effect.is_extraction for effect in card.basic)
    total += any(sale.gives.money >= 3 * sale.takes.resources for sale in sold)
    total += 2 * any(len(kinds(sale.takes)) == 2 for sale in sold)
    # "Feed your firm"
    piling, lacking = balance(view, view.player.stock)
    total += 3 * any(kinds(effect.gives) & lacking for effect in card.basic)
    total += 3 * (view.round >= 3 and any(kinds(sale.takes) & piling for sale in sold))
    return total


def bid(view):
    stock = view.player.stock
    # "Ties: lowest disc, then leftmost card": min and max keep the first of equals.
    bids = sorted({(disc, slot) for slot in SLOTS for disc in auction.legal_discs(view, PLAYER, slot)})
    card = {slot: view.deck[view.row[slot - 1].card] for slot in SLOTS}
    star = {slot: stars(view, card[slot]) for slot in SLOTS}

    def standing(disc, slot):
        mine = Disc(PLAYER, disc)
        return auction.standing(auction.with_disc(view, mine, slot), mine, slot)

    def times(disc, slot):
        effect, worth = card[slot].compensation, resolution.worth(view, Disc(PLAYER, disc))
        return worth if effect.is_extraction else min(worth, stock.pays_for(effect.takes))

    def leader(slot):
        return getattr(resolution.winning_disc(view, view.row[slot - 1]), "seat", None)

    leading = [b for b in bids if standing(*b) != "loses" and leader(b[1]) != PLAYER]
    if view.round < 3:
        # "Open low"
        opening = not any(disc.seat == PLAYER for lot in view.row for disc in lot.discs)
        affordable = [b for b in bids if times(*b)]
        if opening and affordable:
            return min(affordable, key=lambda b: star[b[1]])
        # "Deny the automa"
        for disc, slot in leading:
            if leader(slot) == AUTOMA and star[slot]:
                return disc, slot
    # "Win for sure"
    most = max((star[slot] for _, slot in leading), default=0)
    for disc, slot in leading:
        if star[slot] == most and standing(disc, slot) == "wins":
            return disc, slot
    # "Get paid for losing"
    _, lacking = balance(view, stock)
    return max(bids, key=lambda b: (times(*b), bool(kinds(card[b[1]].compensation.gives) & lacking), star[b[1]]))


def run(effects, stock):
    """Return whether the effects all run to their limits, top to bottom, and the money that they earn."""
    fully, before = True, stock.money
    for effect in effects:
        count = 1 if effect.is_extraction else effect.most_with(stock)
        fully = fully and count == effect.limit
        stock = stock - effect.takes * count + effect.gives * count
    return fully, stock.money - before


def use(view):
    stock, unused, startup = view.player.stock, production.unused(view), view.player.cards[0]
    effects = {card: view.effects(PLAYER, card) for card in view.player.cards}
    # "Keep coal"
    if startup in unused:
        extractors = [card for card in unused if any(e.is_extraction and e.gives.coal for e in effects[card])]
        return f"use {extractors[0] if extractors and not stock.coal else startup}"

    # "Extract, trade, sell"
    def order(card):
        prices = [sale.gives.money for sale in sales(effects[card])]
        return run(effects[card], stock)[0], not prices, max(prices, default=0)

    if unused:
        return f"use {max(unused, key=order)}"
    # "Extract, trade, sell": "Finally, rerun your best-earning sale"
    earns = {card: run(sales(effects[card]), stock - production.RERUN_PRICE)[1] for card in view.player.cards[1:]}
    best = max(earns, key=earns.get)
    return f"rerun {best}" if earns[best] else "done"


def upgrade(view):
    # "Build, then cash in"
    stock = view.player.stock
    sides = [(card, effect) for card in view.player.upgradable for effect in view.deck[card].upgraded]
    held = [(c, min(getattr(stock, kind) for kind in kinds(e.gives))) for c, e in sides if e.is_extraction]
    if view.round < 3 and held:
        return f"upgrade {min(held, key=lambda pair: pair[1])[0]}"
    piling, _ = balance(view, stock)
    earns = [(c, e.most_with(stock) * e.gives.money) for c, e in sides if e.is_sale and kinds(e.takes) & piling]
    return f"upgrade {max(earns, key=lambda pair: pair[1])[0]}" if earns else "done"


def convert(view):
    stock, effect = view.player.stock, view.offer.effect
    # "Get paid for losing": "Take it all"
    if view.offer.disc:
        return effect.most_with(stock)
    # "Keep coal"
    if view.deck[view.offer.card].is_startup:
        return effect.most_with(stock - Goods(coal=min(stock.coal, stock.token)))
    # "Extract, trade, sell"
    if effect.is_sale:
        return effect.most_with(stock)
    for count in range(effect.most_with(stock)):
        piling, lacking = balance(view, stock - effect.takes * count + effect.gives * count)
        if not (kinds(effect.takes) & piling or kinds(effect.gives) & lacking):
            return count
    return effect.most_with(stock)


def furnace_solo(view):
    if view.awaits == "bid":
        return "bid {} on {}".format(*bid(view))
    if view.awaits == "convert":
        return f"convert {convert(view)}"
    return upgrade(view) if view.awaits == "upgrade" else use(view)


PLAYERS = {"forsale-solo": forsale_solo, "forsale-duel": forsale_duel, "furnace-solo": furnace_solo}
