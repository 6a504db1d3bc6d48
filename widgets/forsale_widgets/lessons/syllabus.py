"""Where the course teaches each rule, and which rules each game needs, in the order of play."""

from forsale_furnace.rules.games import BASE, DUEL, FURNACE, SOLO, ByGame

# Each notebook's lesson cells. The rules of one cell are joined by a plus.
_CELLS = {
    "02-for-sale-basics.ipynb": "base.bid base.pass base.win base.sell base.score base.setup",
    "03-for-sale-solo.ipynb": (
        "solo.buy-high+solo.buy-middle+solo.buy-low solo.bid-floor+solo.afford solo.sell "
        "solo.sell-high+solo.sell-middle+solo.sell-low solo.last-round+solo.score solo.setup"
    ),
    "04-for-sale-for-two.ipynb": "duel.auction duel.sell duel.setup",
    "05-furnace-basics.ipynb": (
        "furnace.setup furnace.bid furnace.resolve furnace.compensation furnace.produce furnace.upgrade furnace.score"
    ),
    "06-furnace-capitalists.ipynb": (
        "capitalist.bonus capitalist.unbound capitalist.extra-disc capitalist.rerun capitalist.iron-upgrade"
    ),
    "07-furnace-solo-auction.ipynb": (
        "automa.order dummy.place+dummy.move-right dummy.discard automa.place+automa.clash "
        "automa.resolve+automa.compensation automa.capitalist"
    ),
    "08-furnace-solo-production.ipynb": (
        "automa.resources automa.upgrade automa.extract automa.sell+automa.shortfall automa.marker"
    ),
}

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
            "The automa's production": (
                "automa.resources automa.upgrade automa.extract automa.sell automa.shortfall automa.marker"
            ),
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


def cell_id(rule: str) -> str:
    """Of the text above the cell whose first lesson is this rule's. JupyterLab finds a cell before it is drawn."""
    return rule.replace(".", "-")


def link_to(rule: str) -> str:
    """The address of a rule's lesson, from a notebook in the same folder."""
    cells = ((notebook, cell.split("+")) for notebook, cells in _CELLS.items() for cell in cells.split())
    return next(f"{notebook}#cell-id={cell_id(rules[0])}" for notebook, rules in cells if rule in rules)
