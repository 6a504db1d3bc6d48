"""What the capitalists, the rulings and the disputed card values change."""

from typing import Any

import ipywidgets as widgets
import pandas as pd

from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.rules.wording import counted, listed
from forsale_furnace.studies.furnace import what_if
from forsale_furnace.studies.furnace.what_if import ANY

from ...charts import style
from ...charts.style import WIDTH, Chart
from .. import plots
from ..explorer import Answer, pick_bot
from .explorer import FAST_BOTS, MONEY_COLOURS, FurnaceExplorer, estimate_in

_SERIES = dict(zip(("automa", "player"), MONEY_COLOURS, strict=True))
_PAIRED = "Each is the mean change between two games with the same deals and dice, with its 95% interval."


@style.drawn
def _changes(rows: pd.DataFrame, title: str, subtitle: str, sentence: str, *, width: int = WIDTH) -> Chart:
    rows = rows.assign(series=rows["measure"].map(_SERIES))
    return style.finish(
        plots.estimates(rows, "Change in final money", MONEY_COLOURS, width, reach=3), title, subtitle, width, sentence
    )


class Capitalists(FurnaceExplorer):
    """What each capitalist is worth to the seat that holds it."""

    name = "capitalists"

    def __init__(self, *, bot: str = "steady", games: int = 5000, seed: int = 1, **options: Any) -> None:
        player = pick_bot(bot, FAST_BOTS)
        super().__init__(games, seed, options)
        self.start(bot=player)

    def answer(self) -> Answer:
        table = what_if.capitalists(self.sample())
        own = table[table["holder"] == table["measure"]]
        own = own.assign(label=own["capitalist"].replace(ANY, "one at random"))
        overall = table[(table["holder"] == "automa") & (table["capitalist"] == ANY)].set_index("measure")
        money, wins = (estimate_in(overall.loc[measure]) for measure in ("automa", "wins"))
        each = own[(own["holder"] == "automa") & (own["capitalist"] != ANY)].sort_values("value", kind="stable")
        worst, best = each.iloc[0], each.iloc[-1]
        sentence = (
            f"In {self.games:,} pairs of games, a capitalist changed the automa's money by {money:+.1f} and the "
            f"{self.value('bot')} player's chance to win by {wins:+.1%}."
        )
        if best["low"] > worst["high"]:
            sentence += (
                f" Which one matters: {best['capitalist']} gave it {estimate_in(best):+.1f}, "
                f"and {worst['capitalist']} {estimate_in(worst):+.1f}."
            )
        title = f"To the automa, a capitalist is worth anything from {worst['value']:+.0f} to {best['value']:+.0f}"
        subtitle = f"What each does for the seat that holds it. {_PAIRED}"
        return Answer(table, sentence, _changes(own, title, subtitle, sentence, width=self.width))


class Rulings(FurnaceExplorer):
    """What it changes to turn each ruling that is an option the other way."""

    name = "rulings"

    def __init__(self, *, bot: str = "steady", games: int = 5000, seed: int = 1, **options: Any) -> None:
        player = pick_bot(bot, FAST_BOTS)
        super().__init__(games, seed, options)
        self.start(bot=player, capitalists=self.option("capitalists"))

    def answer(self) -> Answer:
        table = what_if.rulings(self.sample())
        rows = table[table["measure"] != "wins"]
        rows = rows.assign(label=rows["ruling"] + " " + rows["becomes"])
        automa = rows[rows["measure"] == "automa"]
        changes = (f"{estimate_in(r):+.1f} under {r['label']}" for _, r in automa.iterrows())
        sentence = f"In {self.games:,} pairs of games the automa's money changed by {listed(changes)}."
        title = f"None of these rulings moves the automa's mean by more than {automa['value'].abs().max():.1f}"
        return Answer(table, sentence, _changes(rows, title, _PAIRED, sentence, width=self.width))


class Disputed(FurnaceExplorer):
    """Whether the answers change when the cards whose note says "disputed" are read the other way."""

    name = "disputed-cards"

    def __init__(self, *, bot: str = "steady", games: int = 2000, seed: int = 1, **options: Any) -> None:
        player = pick_bot(bot, FAST_BOTS)
        super().__init__(games, seed, options)
        others = what_if.other_readings(self.options.deck)
        cards = [(f"all {len(others)}", tuple(others)), *((name, (name,)) for name in others)]
        self.start(cards=widgets.Dropdown(description="Read the other way", options=cards), bot=player)

    def answer(self) -> Answer:
        cards = self.value("cards")
        table, (now, then) = what_if.disputed(self.sample(), cards)
        money = estimate_in(table.iloc[0])
        which = cards[0] if len(cards) == 1 else counted(len(cards), "card")
        title = f"Read the other way, {which} would move the automa's mean by {money.value:+.1f}"
        order = f"stay {listed(now)}" if now == then else f"go from {listed(now)} to {listed(then)}"
        sentence = f"In {self.games:,} pairs of games the automa's money changed by {money:+.1f}."
        sentence += f" The worst devil cards {order}."
        if len(cards) == 1:
            sentence += f' The note on {cards[0]} says "{self.options.deck[cards[0]].note}".'
        if not cards:
            title = "No card of this deck has another reading"
            sentence = 'No note in this deck is like "disputed: basic may be 1 iron", so nothing changes.'
        return Answer(table, sentence, _shifts(table, title, sentence, width=self.width))


@style.drawn
def _shifts(table: pd.DataFrame, title: str, sentence: str, *, width: int = WIDTH) -> Chart:
    was_and_is = [f"{r.answer}: {r.standing:.0f} → {round(float(r.other))}" for r in table.itertuples()]  # type: ignore[arg-type]
    rows = table.assign(label=was_and_is if width > 450 else table["answer"], series="Change")
    chart = plots.estimates(rows, "Change, in money, pieces or points", {"Change": SEAT_COLOURS["automa"]}, width)
    subtitle = "Each answer with the deck as it stands, and as it may be. A gain is from winning that card in round 1."
    return style.finish(chart, title, subtitle, width, sentence)
