"""Where the course teaches each rule, and which rules each game needs, in the order of play."""

from __future__ import annotations

from urllib.parse import quote

# By notebook, and by the heading above the lesson's cell.
COURSE = {
    "02-for-sale-basics.ipynb": {
        "Bidding": "base.bid",
        "Dropping out": "base.pass",
        "The last one in": "base.win",
        "Selling up": "base.sell",
        "Counting up": "base.score",
        "Out of the box": "base.setup",
    },
    "03-for-sale-solo.ipynb": {
        "Three prices": "solo.buy-high solo.buy-middle solo.buy-low",
        "Running low": "solo.bid-floor solo.afford",
        "Selling blind": "solo.sell",
        "Three ways a sale can go": "solo.sell-high solo.sell-middle solo.sell-low",
        "The end": "solo.last-round solo.score",
        "Out of the box": "solo.setup",
    },
    "04-for-sale-for-two.ipynb": {
        "Head to head": "duel.auction",
        "The third cheque": "duel.sell",
        "Out of the box": "duel.setup",
    },
    "05-furnace-basics.ipynb": {
        "Your start-up": "furnace.setup",
        "The auction": "furnace.bid",
        "Winners and losers": "furnace.resolve",
        "Paid for losing": "furnace.compensation",
        "Running the works": "furnace.produce",
        "Better works": "furnace.upgrade",
        "Counting up": "furnace.score",
    },
    "06-furnace-capitalists.ipynb": {
        "Losing better": "capitalist.bonus",
        "Bidding anywhere": "capitalist.unbound",
        "One more bid": "capitalist.extra-disc",
        "Overtime": "capitalist.rerun",
        "Iron for tokens": "capitalist.iron-upgrade",
    },
    "07-furnace-solo-auction.ipynb": {
        "Whose turn": "automa.order",
        "The dummy bids": "dummy.place dummy.move-right",
        "The dummy wins": "dummy.discard",
        "The automa bids": "automa.place automa.clash",
        "The automa collects": "automa.resolve automa.compensation",
        "A capitalist for the automa": "automa.capitalist",
    },
    "08-furnace-solo-production.ipynb": {
        "One heap": "automa.resources",
        "First it upgrades": "automa.upgrade",
        "Then it extracts": "automa.extract",
        "Then it sells": "automa.sell automa.shortfall",
        "Where it left off": "automa.marker",
    },
}

# By game, and by the headings of its player aid.
_PARTS = {
    "forsale-base": {
        "Set-up": "base.setup",
        "Buying": "base.bid base.pass base.win",
        "Selling": "base.sell",
        "The end": "base.score",
    },
    "forsale-duel": {
        "Set-up": "duel.setup",
        "Buying": "duel.auction base.bid base.pass base.win",
        "Selling": "duel.sell base.sell",
        "The end": "base.score",
    },
    "forsale-solo": {
        "Set-up": "solo.setup",
        "Buying": "solo.buy-high solo.buy-middle solo.buy-low solo.bid-floor solo.afford",
        "Selling": "solo.sell solo.sell-high solo.sell-middle solo.sell-low solo.last-round",
        "The end": "solo.score",
    },
    "furnace-solo": {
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
}


def parts_of(game: str) -> dict[str, list[str]]:
    return {heading: rules.split() for heading, rules in _PARTS[game].items()}


def rules_of(game: str) -> list[str]:
    return [rule for rules in parts_of(game).values() for rule in rules]


def link_to(rule: str) -> str:
    """The address of a rule's lesson, from a notebook in the same folder."""
    return next(
        f"{notebook}#{quote(heading.replace(' ', '-'))}"
        for notebook, sections in COURSE.items()
        for heading, rules in sections.items()
        if rule in rules.split()
    )
