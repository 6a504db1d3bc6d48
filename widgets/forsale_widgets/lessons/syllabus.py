"""Where the course teaches each rule, and which rules each game needs, in the order of play."""

from forsale_furnace import RULES
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, SOLO, ByGame

# By the section of the rulebook. There, an anchor with the rule's id stands above its lesson.
_NOTEBOOKS = {
    "base": "02-for-sale-basics.ipynb",
    "solo": "03-for-sale-solo.ipynb",
    "duel": "04-for-sale-for-two.ipynb",
    "furnace": "05-furnace-basics.ipynb",
    "capitalist": "06-furnace-capitalists.ipynb",
    "dummy": "07-furnace-solo-auction.ipynb",
    "automa": "07-furnace-solo-auction.ipynb",
}
_AUTOMA_PRODUCES = "automa.resources automa.upgrade automa.extract automa.sell automa.shortfall automa.marker"
_ELSEWHERE = dict.fromkeys(_AUTOMA_PRODUCES.split(), "08-furnace-solo-production.ipynb")

# By game, and by the headings of its player aid.
_PARTS = ByGame(
    "syllabus",
    {
        BASE: {
            "Set-up": "base.setup",
            "Buying": "base.bid base.pass base.win",
            "Selling": "base.sell",
            "The end": "base.score",
        },
        DUEL: {
            "Set-up": "duel.setup",
            "Buying": "duel.auction base.bid base.pass base.win",
            "Selling": "duel.sell base.sell",
            "The end": "base.score",
        },
        SOLO: {
            "Set-up": "solo.setup",
            "Buying": "solo.buy-high solo.buy-middle solo.buy-low solo.bid-floor solo.afford",
            "Selling": "solo.sell solo.sell-high solo.sell-middle solo.sell-low solo.last-round",
            "The end": "solo.score",
        },
        FURNACE: {
            "Set-up": "furnace.setup automa.capitalist",
            "Bidding": "furnace.bid automa.order dummy.place dummy.move-right automa.place automa.clash",
            "Resolving": "furnace.resolve furnace.compensation dummy.discard automa.resolve automa.compensation",
            "Your production": "furnace.produce furnace.upgrade",
            "The automa's production": _AUTOMA_PRODUCES,
            "The end": "furnace.score",
            "Capitalists": (
                "capitalist.bonus capitalist.unbound capitalist.extra-disc capitalist.rerun capitalist.iron-upgrade"
            ),
        },
    },
)


def parts_of(game: str) -> dict[str, list[str]]:
    return {heading: rules.split() for heading, rules in _PARTS[game].items()}


def rules_of(game: str) -> list[str]:
    return [rule for rules in parts_of(game).values() for rule in rules]


def link_to(rule: str) -> str:
    """The address of a rule's lesson, from a notebook in the same folder."""
    return f"{_ELSEWHERE.get(rule) or _NOTEBOOKS[RULES[rule].section]}#{rule}"
