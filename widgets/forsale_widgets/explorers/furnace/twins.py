"""What the automa's rules and each company are worth to it, from pairs of games that differ in just that."""

from functools import lru_cache, partial
from html import escape
from typing import Any

import altair as alt
import ipywidgets as widgets
import numpy as np
import pandas as pd

from forsale_furnace import art
from forsale_furnace.analysis import intervals
from forsale_furnace.analysis.progress import Progress
from forsale_furnace.art.furnace.faces import face, in_brief, note_in_words, sales_of
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.bots.entrants import Player
from forsale_furnace.kernels.furnace.play import experiments
from forsale_furnace.rules.furnace.pieces import ROUNDS
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.wording import listed, sentences
from forsale_furnace.studies.furnace import twins
from forsale_furnace.studies.furnace.income import SEATS, Sample, estimate_row
from forsale_furnace.studies.furnace.twins import same_cards as same_cards
from forsale_furnace.studies.furnace.twins import with_card as with_card

from ...charts import plots, style
from ...charts.style import Chart, tips
from ...common.panel import row
from ..bot_explorer import FurnaceExplorer
from ..explorer import Finding, bot_name, estimate_in, slider
from ..layers import coloured, estimate_tips

_RULES = {
    "domain": [tr("By the player's rules"), tr("By the automa's rules")],
    "range": [SEAT_COLOURS[seat] for seat in SEATS],
}
_FIRMS, _EXPERT = ("Player's cards", "Automa's cards"), "Automa's cards, expert producing"
_OWNERS = {  # as on the axis
    _FIRMS[1]: tr_in("cards; a line for each word", "Automa's"),
    _EXPERT: tr_in("cards; a line for each word", "Automa's expert producing"),
    _FIRMS[0]: tr_in("cards; a line for each word", "Player's"),
}
_MOST_SALES = 14  # rows in the chart; the table has all
EXPERT_GAMES = 100

_MOST_CARDS = 36  # rows in the chart; the table has all
HIGH_PRICE = 3  # money for one resource
_PRICE_COLOURS = {
    tr("Pays {price} or more a resource", price=HIGH_PRICE): SEAT_COLOURS["automa"],
    tr("Pays less"): "#E8A672",
    tr("Sells nothing"): SEAT_COLOURS["dummy"],
}

# One sample holds every round and card, so choosing among them plays no games.
_ranking = lru_cache(maxsize=2)(twins.devil_cards)


class equal_resources(FurnaceExplorer):
    """Show what the automa's cards and `bot`'s earn with the same discs, by each seat's rules.

    >>> import forsale_widgets as fw
    >>> fw.explore.equal_resources(games=200).table.value[:4].round().tolist()
    [48.0, 84.0, 49.0, 91.0]
    """

    file_name = "same-cards"

    def __init__(self, *, bot: Player = "steady", games: int | None = None, seed: int = 1, **options: Any) -> None:
        super().__init__(bot, games, seed, options)
        self._by_expert: dict[Sample, list[tuple[int, int]]] = {}
        asking = self.expert_row(tr("Let the expert produce in {games} games", games=EXPERT_GAMES), self._ask_expert)
        self.start(asking, bot=self.who, **self.offer(self.options, "capitalists"))

    def _ask_expert(self, progress: Progress) -> None:
        pairs = self._by_expert.setdefault(self.sample()._replace(games=0), [])
        sample = self.sample()._replace(games=max(self.games, len(pairs) + EXPERT_GAMES))
        for done in range(EXPERT_GAMES):
            progress(done, EXPERT_GAMES)
            pairs.append(twins.swap_for_the_expert(sample, len(pairs)))

    def answer(self) -> Finding:
        sample = self.sample()
        played = twins.swap(sample)
        firms = pd.DataFrame(
            estimate_row(intervals.mean(played.money[:, cards, rules]), sells="", cards=name, rules=seat)
            for cards, name in enumerate(_FIRMS)
            for rules, seat in enumerate(SEATS)
        )
        sales = twins.earnings_by_sale(sample, played)
        mine, theirs, as_player, own = firms["value"]
        worth = intervals.mean(played.money[:, 1, 1] - played.money[:, 1, 0])
        sentence = tr(
            "In {games:,} pairs of games the automa's cards earned {own:.1f} by its own rules and {as_player:.1f} by "
            "the player's, so its rules are worth {worth:.1f}. The {bot} player's cards earned {mine:.1f}, and "
            "{theirs:.1f} by the automa's rules.",
            games=self.games,
            own=own,
            as_player=as_player,
            worth=worth,
            bot=self.bot_name,
            mine=mine,
            theirs=theirs,
        )
        if pairs := self._by_expert.get(sample._replace(games=0)):
            automa, expert = np.array(pairs).T
            both = zip(SEATS, (expert, automa), strict=True)
            rows = [estimate_row(intervals.mean(money), sells="", cards=_EXPERT, rules=seat) for seat, money in both]
            firms = pd.concat([firms, pd.DataFrame(rows)], ignore_index=True)
            words = tr("With the expert producing, in {games:,} games, its rules are worth {worth:.1f}.")
            sentence = sentences(sentence, words.format(games=len(pairs), worth=intervals.mean(automa - expert)))
        words = tr("The same cards earn {own:.0f} by the automa's rules, and {as_player:.0f} for a {bot} player")
        title = words.format(own=own, as_player=as_player, bot=bot_name(experiments.producer_for(sample.bot)))
        table = pd.concat([firms, sales], ignore_index=True) if len(sales) else firms
        sales = sales.assign(sells=[sales_of(self.options.deck[cards.split()[0]]) for cards in sales["cards"]])
        return Finding(table, sentence, partial(_both_ways, firms, sales, title, sentence))


def _both_ways(firms: pd.DataFrame, sales: pd.DataFrame, title: str, sentence: str, width: int) -> Chart:
    names = dict(zip(SEATS, _RULES["domain"], strict=True))
    firms, sales = (table.assign(rules=table["rules"].map(names)) for table in (firms, sales))
    wide = width >= style.SIDE_BY_SIDE
    colour = alt.Color("rules:N", scale=_RULES, legend={"columns": 2 if wide else 1})
    facts = tips(cards=tr("Cards"), rules=tr("Rules")) + estimate_tips(tr("Mean"), ".1f", tr("Games"))
    whole = alt.Chart(firms.assign(cards=firms["cards"].map(_OWNERS))).encode(
        x=alt.X("cards:N", title=tr("Whose cards"), sort=list(_OWNERS.values()), scale={"paddingInner": 0.25}).axis(
            labelExpr="split(datum.value, ' ')"
        ),
        xOffset=alt.XOffset("rules:N", scale={"domain": _RULES["domain"][::-1]}),
        y=alt.Y("value:Q", title=tr("Final money"), scale={"domainMax": 1.1 * firms["high"].max() + 1}),
        tooltip=facts,
    )
    totals = style.layered(
        whole.mark_bar(cornerRadiusEnd=3).encode(color=colour),
        whole.mark_rule().encode(y=alt.Y("low:Q"), y2=alt.Y2("high:Q")),
        whole.mark_text(dy=-10, fontWeight="bold", fontSize=13).encode(
            y=alt.Y("high:Q"), text=alt.Text("value:Q", format=".0f")
        ),
    )
    by_rules = sales.groupby("sells", sort=False)["value"]
    order = list((by_rules.last() - by_rules.first()).sort_values(ascending=False, kind="stable").index[:_MOST_SALES])
    each = alt.Chart(sales[sales["sells"].isin(order)]).encode(
        y=alt.Y("sells:N", title=None, sort=order, axis={"labelLimit": 130, "labelOpacity": 1, "grid": True}),
        x=alt.X("value:Q", title=tr("Money from one such card in a game")),
        tooltip=tips(sells=tr("Sale")) + facts,
    )
    cards = style.layered(
        each.mark_line(color=style.INK, opacity=0.25, strokeWidth=4).encode(detail=alt.Detail("sells:N")),
        each.mark_point(filled=True, size=100, opacity=1).encode(
            color=colour, shape=alt.Shape("rules:N", scale={"domain": _RULES["domain"], "range": ["circle", "square"]})
        ),
    )
    left = width * 2 // 5 if wide else width
    panels = [
        style.sized(totals, left, 230, tr("The whole firm"), style.AXIS_ROOM if wide else 124),
        style.sized(cards, width - left - 24 if wide else width, 230, tr("The automa's cards, by their sale"), 124),
    ]
    subtitle = tr(
        "Each pair of games has the same deals, dice and discs. Only the rules of compensation and production swap."
    )
    return style.finish(style.arranged(panels, width), title, subtitle, width, sentence)


class devil_cards(FurnaceExplorer):
    """Rank the companies by what the automa gains from winning each in `round`. Click one to see it.

    >>> import forsale_widgets as fw
    >>> fw.explore.devil_cards(games=200).table.card[0]
    'C08'
    """

    def __init__(
        self, *, round: int = 1, bot: Player = "steady", games: int | None = None, seed: int = 1, **options: Any
    ) -> None:
        won_in = slider(tr("Won in round"), "round", round, 1, ROUNDS)
        super().__init__(bot, games, seed, options)
        cards = [
            (tr_in("in a ranking", "the first"), ""),
            *((in_brief(self.options.deck[card]), card) for card in self.options.deck.companies),
        ]
        self.detail = widgets.HTML()
        self.picture.on_click(self.guard(self._clicked))
        card = widgets.Dropdown(description=tr("Card"), options=cards)
        self.start(row(self.detail), round=won_in, bot=self.who, card=card)

    def _clicked(self, datum: dict[str, Any]) -> None:
        if datum.get("card") in self.options.deck.companies:
            self.controls["card"].value = datum["card"]

    def answer(self) -> Finding:
        table, turn = _ranking(self.sample()).copy(), self.value("round")
        ranked = table[table["round"] == turn]
        cards = [self.options.deck[name] for name in ranked["card"]]
        ranked = ranked.assign(label=list(map(in_brief, cards)), face=list(map(face, cards)))
        card = self.value("card") or ranked["card"].iloc[0]
        self.detail.value = self._figures(card, table[table["card"] == card])
        best, worst = ranked.iloc[0], ranked.iloc[-1]
        sentence = tr(
            "Won in round {round}, {best} is worth {most:+.1f} to the automa, in {pairs:,} pairs from "
            "{games:,} games. Last of the {cards} is {worst}, at {least:+.1f}.",
            round=turn,
            best=best["label"],
            most=estimate_in(best),
            pairs=best["games"],
            games=self.games,
            cards=len(ranked),
            worst=worst["label"],
            least=estimate_in(worst),
        )
        title = tr("In round {turn}, no company adds to the automa's money", turn=turn)
        if devils := list(ranked["label"][ranked["value"] > 0].iloc[:3]):
            title = tr("In round {turn}, keep {devils} from the automa", turn=turn, devils=listed(devils))
        return Finding(table, sentence, partial(_ranked, ranked, card, title, sentence))

    def _figures(self, name: str, rounds: pd.DataFrame) -> str:
        card = self.options.deck[name]
        rows = "".join(
            f"<tr><td>{r['round']}</td><td>{estimate_in(r):+.1f}</td><td>{r['rank']}</td><td>{r['games']:,}</td></tr>"
            for _, r in rounds.iterrows()
        )
        heads = "".join(
            f"<th>{head}</th>" for head in (tr("Won in round"), tr("The automa gains"), tr("Rank"), tr("Pairs"))
        )
        caption = escape(
            tr("{name}, basic and upgraded", name=name) + (f" ({note_in_words(card)})" if card.note else "")
        )
        pictures = f"<span>{art.card_picture(card)} {art.card_picture(card, upgraded=True)}</span>"
        table = f"<table><caption>{caption}</caption><tr>{heads}</tr>{rows}</table>"
        return f'<div class="ff-card-figures">{pictures}{table}</div>'


def _ranked(ranked: pd.DataFrame, chosen: str, title: str, sentence: str, width: int) -> Chart:
    subtitle = tr(
        "Its money with the card, less the same game without. By each id is its sale or production. Click a row."
    )
    if len(ranked) > _MOST_CARDS:
        ranked = pd.concat([ranked.head(_MOST_CARDS // 2), ranked.tail(_MOST_CARDS // 2)])
        cut = tr("These are the first and last {cards}; the CSV has all.", cards=_MOST_CARDS // 2)
        subtitle = sentences(subtitle, cut)
    ranked = ranked.assign(
        kind=[list(_PRICE_COLOURS)[(price < HIGH_PRICE) + (price == 0)] for price in ranked["price"]],
        end=ranked[["value", "high"]].max(axis=1).clip(lower=0),
        chosen=ranked["card"] == chosen,
    )
    least, most = min(0, ranked[["value", "low"]].min().min()), ranked["end"].max()
    scale = {"domain": [least, most + 0.2 * (most - least) + 1], "nice": False}
    each, labels = style.panel_width(width), plots.labels_within(ranked["label"], 156)

    def panel(part: pd.DataFrame) -> Chart:
        base = alt.Chart(part).encode(
            y=alt.Y("label:N", title=None, scale=style.in_order(part["label"], 0.2)).axis(
                **labels, labelAlign="left", labelPadding=158, labelOpacity=1
            ),
            tooltip=tips(rank=tr("Rank"), face=tr("Card")) + estimate_tips(tr("Gain"), "+.1f", tr("Pairs")),
        )
        x = alt.X("value:Q", title=tr("Money that the automa gains"), scale=scale, axis={"grid": True, "tickCount": 4})
        layers = style.layered(
            base.mark_bar(cornerRadiusEnd=2).encode(
                x=x, color=coloured("kind", _PRICE_COLOURS, legend={"columns": 3 if each < width else 1})
            ),
            base.mark_rule().encode(x=alt.X("low:Q"), x2=alt.X2("high:Q")),
            base.mark_text(align="left", dx=4).encode(x=alt.X("end:Q"), text=alt.Text("value:Q", format="+.0f")),
            # Over the whole row, so that a short bar is as easy to click as a long one.
            base.mark_bar(fill=style.INK, cursor="pointer", cornerRadius=3, aria=False).encode(
                x=style.fixed("X", -161),
                x2=style.fixed("X2", "width"),
                opacity=alt.OpacityValue(0.001, condition={"test": "datum.chosen", "value": 0.12}),
            ),
        )
        return style.sized(layers, each, (24 if "labelExpr" in labels else 19) * len(part), room=161)

    half = -(-len(ranked) // 2)
    chart = style.arranged([panel(ranked[:half]), panel(ranked[half:])], width) if each < width else panel(ranked)
    order = listed(f"{r.card} {r.value:+.0f}" for r in ranked.itertuples())
    return style.finish(chart, title, subtitle, width, sentences(sentence, tr("In order: {order}.", order=order)))
