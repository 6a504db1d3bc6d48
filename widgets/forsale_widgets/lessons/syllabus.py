"""Which rules each game needs, in the order of play, and the way through the course to each variant."""

from forsale_furnace.rules.games import BASE, DUEL, FURNACE, SOLO, ByGame

PATHS = {SOLO: (2, 3), DUEL: (2, 4), FURNACE: (5, 6, 7, 8, 9)}  # the notebooks' numbers

_RULES = ByGame(
    "syllabus",
    {
        BASE: "base.setup base.bid base.pass base.win base.sell base.score",
        DUEL: "duel.setup duel.auction base.bid base.pass base.win duel.sell base.sell base.score",
        SOLO: (
            "solo.setup solo.buy-high solo.buy-middle solo.buy-low solo.bid-floor solo.afford "
            "solo.sell solo.sell-high solo.sell-middle solo.sell-low solo.last-round solo.score"
        ),
        FURNACE: (
            "furnace.setup automa.capitalist "
            "furnace.bid automa.order dummy.place dummy.move-right automa.place automa.clash "
            "furnace.resolve furnace.compensation dummy.discard automa.resolve automa.compensation "
            "furnace.produce furnace.upgrade "
            "automa.resources automa.upgrade automa.extract automa.sell automa.shortfall automa.marker furnace.score "
            "capitalist.bonus capitalist.unbound capitalist.extra-disc capitalist.rerun capitalist.iron-upgrade"
        ),
    },
)


def rules_of(game: str) -> list[str]:
    return _RULES[game].split()
