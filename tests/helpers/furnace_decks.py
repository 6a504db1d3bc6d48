"""Random Furnace decks and options, for the tests of the kernels and the expert."""

from any_options import any_options

from forsale_furnace.rules.event import RESOURCES, Goods
from forsale_furnace.rules.furnace.cards import Card, Deck, Effect
from forsale_furnace.rules.furnace.deck import standard_deck


def random_deck(rng, most=4, limit=4, effects=2, companies=30):
    """`most` bounds the amounts, `limit` the limits and `effects` the effects on a side."""

    def goods(kinds=2):
        return Goods(**{kind: rng.randint(1, most) for kind in rng.sample(RESOURCES, rng.randint(1, kinds))})

    def price():
        return Goods(**{kind: rng.randint(1, max(1, most // 2)) for kind in rng.sample(RESOURCES, rng.randint(1, 2))})

    def effect():
        kind = rng.randrange(3)
        if kind == 0:
            return Effect(Goods(), goods())
        return Effect(price(), goods() if kind == 1 else Goods(money=rng.randint(1, most)), rng.randint(1, limit))

    def side():
        return tuple(effect() for _ in range(rng.randint(1, effects)))

    def compensation():
        return Effect(Goods(), goods()) if rng.random() < 0.5 else Effect(price(), goods(1))

    cards = [Card(f"S{n}", side(), start=goods(4)) for n in range(rng.randint(2, 5))]
    cards += [Card(f"C{n}", side(), compensation=compensation(), upgraded=side()) for n in range(companies)]
    rng.shuffle(cards)
    return Deck("custom", tuple(cards))


def random_options(rng):
    """Half have the standard deck; the rest run from the smallest deck to the largest that a file may hold."""
    options = any_options("furnace-solo", rng.choice)
    sizes = rng.choice(
        [None, None, None, {"companies": 24}, {}, {"most": 99, "limit": 9, "effects": 4, "companies": 495}]
    )
    return options if sizes is None else options | {"deck": random_deck(rng, **sizes)}


def with_effects(change, but=()):
    """The standard deck with each effect changed, except on the cards named."""
    cards = (
        card
        if card.id in but
        else card._replace(basic=(*map(change, card.basic),), upgraded=(*map(change, card.upgraded),))
        for card in standard_deck().cards
    )
    return Deck("custom", tuple(cards))


def without_sales(but=()):
    return with_effects(lambda effect: effect._replace(gives=Goods(coal=1)) if effect.is_sale else effect, but)
