"""What the capitalists, the rulings and the disputed card values change."""

from functools import partial
from typing import Any

import altair as alt
import ipywidgets as widgets
import pandas as pd

from forsale_furnace.art.furnace.faces import face, in_brief, note_in_words
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.bots.entrants import Player
from forsale_furnace.rules.furnace.pieces import CAPITALISTS
from forsale_furnace.rules.language import tr, tr_in, tr_n
from forsale_furnace.rules.wording import listed, sentences
from forsale_furnace.studies.furnace import what_if
from forsale_furnace.studies.furnace.what_if import ANY, BUT_UNBOUND
from forsale_furnace.studies.furnace.what_if import other_deck as other_deck

from ...charts import plots, style
from ...charts.look import labelled, titled
from ...charts.style import Chart
from ..bot_explorer import FurnaceExplorer, OneBotExplorer
from ..explorer import Finding, estimate_in
from ..layers import MONEY_COLOURS, MONEY_OF

_AXES = {
    what_if.MONEY: tr("Change in money"),
    what_if.PIECES: tr("Change in resources"),
    what_if.PERCENT: tr("Change in percentage points"),
}
_ANSWERS = {  # by their names in the table
    "Automa's money": MONEY_OF["automa"],
    f"Games over {what_if.RICH}, %": tr("Games over {score}, %", score=what_if.RICH),
    "Earned in round 4": tr("Earned in round 4"),
    "Resources unsold": tr("Resources unsold"),
    "Worth of its rules": tr("Worth of its rules"),
    "Wins of your 3, %": tr("Wins of your 3, %"),
    "Worth of a capitalist": tr("Worth of a capitalist"),
    "Player's money": MONEY_OF["player"],
}
_CAPITALISTS = {
    "rerun": tr_in("capitalist", "rerun"),
    "bonus": tr_in("capitalist", "bonus"),
    "unbound": tr_in("capitalist", "unbound"),
    "extra-disc": tr_in("capitalist", "extra-disc"),
    "iron-upgrade": tr_in("capitalist", "iron-upgrade"),
    ANY: tr("one at random"),
}
_HELD_BY = {"automa": tr("Held by the automa"), "player": tr("Held by the player")}
_PAIRED = tr("Each is the mean change between two games with the same deals and dice, with its 95% interval.")


class capitalists(OneBotExplorer):
    """Show what each capitalist is worth to the seat that holds it, when `bot` is the player.

    >>> import forsale_widgets as fw
    >>> fw.explore.capitalists(games=200).table.holder.unique().tolist()
    ['player', 'automa']
    """

    offered = ()

    def answer(self) -> Finding:
        table = what_if.capitalists(self.sample())
        its = table[table["holder"] == "automa"]
        money, wins = (
            {row["capitalist"]: estimate_in(row) for _, row in its[its["measure"] == measure].iterrows()}
            for measure in ("automa", "wins")
        )
        each = [estimate for name, estimate in money.items() if name in CAPITALISTS]
        pairs, worst, best = sorted(estimate.games for estimate in each), min(each).value, max(each).value
        sentence = tr(
            "In {games:,} pairs of games, {fewest:,} to {most:,} for each capitalist, giving the automa one at "
            "random changed its money by {money:+.1f}, and the {bot} player's chance to win by {wins:+.1f} "
            "percentage points. That is an average of two things: Unbound changed it by {unbound:+.1f}, and the "
            "other four by {others:+.1f}.",
            games=self.games,
            fewest=pairs[0],
            most=pairs[-1],
            money=money[ANY],
            bot=self.bot_name,
            wins=wins[ANY].in_points,
            unbound=wins["unbound"].in_points,
            others=wins[BUT_UNBOUND].in_points,
        )
        title = tr(
            "To the automa, a capitalist is worth anything from {worst:+.0f} to {best:+.0f}", worst=worst, best=best
        )
        table = table[table["capitalist"] != BUT_UNBOUND].reset_index(drop=True)
        return Finding(table, sentence, partial(_capitalists, table, title, sentence))


def _capitalists(table: pd.DataFrame, title: str, sentence: str, width: int) -> Chart:
    rows = table.assign(label=table["capitalist"].map(_CAPITALISTS), series=table["holder"].map(_HELD_BY))
    own = rows[rows["holder"] == rows["measure"]]
    wins = rows[(rows["holder"] == "automa") & (rows["measure"] == "wins")]
    each, colours = style.panel_width(width), {name: SEAT_COLOURS[seat] for seat, name in _HELD_BY.items()}
    money = plots.estimates(own, tr("Change in money"), colours, each, reach=3)
    wins = wins.assign(**{name: 100 * wins[name] for name in ("value", "low", "high")})
    chance = plots.estimates(wins, tr("Change in percentage points"), colours, each, reach=3, own_rows=True)
    panels = [
        money.properties(title=titled(tr("Its holder's money")), height=270),
        chance.properties(title=titled(tr("The player's chance to win")), height=270 if each < width else 160),
    ]
    share = tr("Each capitalist has about a fifth of the {pairs:,} pairs.", pairs=rows["games"].max())
    subtitle = sentences(_PAIRED, share)
    return style.finish(style.arranged(panels, width), title, subtitle, width, sentence)


class rulings(OneBotExplorer):
    """Show how each seat's money changes if a ruling goes the other way, when `bot` is the player.

    >>> import forsale_widgets as fw
    >>> fw.explore.rulings(games=200).table.ruling.unique().tolist()
    ['automa-clash', 'shortfall', 'marker']
    """

    def answer(self) -> Finding:
        table = what_if.rulings(self.sample())
        rows = table[table["measure"] != "wins"]
        labels = [self.options.in_words(*change) for change in zip(rows["ruling"], rows["becomes"], strict=True)]
        rows = rows.assign(label=labels, series=rows["measure"].map(MONEY_OF))
        automa = rows[rows["measure"] == "automa"]
        changes = listed(tr("{change:+.1f} under {label}", change=estimate_in(r), **r) for _, r in automa.iterrows())
        words = tr("In {games:,} pairs of games the automa's money changed by {changes}.")
        sentence, most = words.format(games=self.games, changes=changes), automa["value"].abs().max()
        title = tr("None of these rulings moves the automa's mean by more than {most:.1f}", most=most)
        return Finding(table, sentence, partial(_rulings, rows, title, sentence))


def _rulings(rows: pd.DataFrame, title: str, sentence: str, width: int) -> Chart:
    chart = plots.estimates(rows, tr("Change in final money"), MONEY_COLOURS, width, reach=3)
    return style.finish(chart, title, _PAIRED, width, sentence)


class disputed_cards(FurnaceExplorer):
    """Show how the main answers about the automa change when the cards noted as "disputed" are read the other way.

    >>> import forsale_widgets as fw
    >>> fw.explore.disputed_cards(games=200).table.answer[0]
    "Automa's money"
    """

    default_games = 2000, 100

    def __init__(self, *, bot: Player = "steady", games: int | None = None, seed: int = 1, **options: Any) -> None:
        super().__init__(bot, games, seed, options)
        others = what_if.other_readings(self.options.deck)
        cards = [
            (tr("all {cards}", cards=len(others)), tuple(others)),
            *((in_brief(self.options.deck[name]), (name,)) for name in others),
        ]
        self.start(cards=widgets.Dropdown(description=tr("Read the other way"), options=cards), bot=self.who)

    def answer(self) -> Finding:
        cards = self.value("cards")
        table, (now, then) = what_if.disputed(self.sample(), cards)
        brief = {card.id: in_brief(card) for card in self.options.deck.cards}
        old, new = listed(map(brief.get, now)), listed(name if name in now else brief[name] for name in then)
        money = estimate_in(table.iloc[0])
        which = brief[cards[0]] if len(cards) == 1 else tr_n("{n} card", "{n} cards", len(cards))
        title = tr(
            "Read the other way, {cards} would move the automa's mean by {money.value:+.1f}", cards=which, money=money
        )
        order = (
            tr("The worst devil cards stay {old}.")
            if now == then
            else tr("The worst devil cards go from {old} to {new}.")
        )
        words = tr("In {games:,} pairs of games the automa's money changed by {money:+.1f}.")
        sentence = sentences(words.format(games=self.games, money=money), order.format(old=old, new=new))
        if len(cards) == 1:
            card = self.options.deck[cards[0]]
            sentence = sentences(
                sentence, face(card), tr('The note on {id} says "{note}".', id=card.id, note=note_in_words(card))
            )
        if not cards:
            title = tr("No card of this deck has another reading")
            sentence = tr('No note in this deck is like "disputed: basic may be 1 iron", so nothing changes.')
        rows = table.replace({"answer": _ANSWERS | {f"Gain from {name}": brief[name] for name in cards}})
        return Finding(table, sentence, partial(_shifts, rows, title, sentence))


def _shifts(table: pd.DataFrame, title: str, sentence: str, width: int) -> Chart:
    was_and_is = [labelled(r["answer"], f"{r['standing']:.0f} → {round(r['other'])}") for _, r in table.iterrows()]
    change = tr_in("difference", "Change")
    rows = table.assign(label=was_and_is if width > 450 else table["answer"], series=change)
    colour, room = {change: SEAT_COLOURS["automa"]}, plots.room_for(rows["label"], width, 0.49)
    chart = alt.VConcatChart()
    chart.vconcat = [
        plots.estimates(rows[rows["unit"] == unit], axis, colour, width, reach=1, room=room)
        for unit, axis in _AXES.items()
    ]
    subtitle = tr(
        "Each answer with the deck as it stands, and as it may be. A card's is the gain from winning it in round 1."
    )
    return style.finish(chart, title, subtitle, width, sentence)
