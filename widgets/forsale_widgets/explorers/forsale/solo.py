"""Buying in For Sale solo: how the player moves the dummy's bid, what a purchase costs, and what makes it hard."""

from functools import lru_cache, partial
from typing import Any

import altair as alt
import ipywidgets as widgets
import numpy as np
import pandas as pd

from forsale_furnace import new_game
from forsale_furnace.analysis import intervals
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.bots import BOTS
from forsale_furnace.bots.entrants import Player
from forsale_furnace.kernels.batch import BOTS as FAST_BOTS
from forsale_furnace.rules.forsale.solo import CHOICES
from forsale_furnace.rules.games import SOLO
from forsale_furnace.rules.language import tr, tr_in, tr_n
from forsale_furnace.rules.wording import capital, sentences
from forsale_furnace.studies.forsale import economics
from forsale_furnace.studies.results import expert_rates

from ...charts import plots, style
from ...charts.plots import BOT_COLOURS, GUEST_COLOUR
from ...charts.style import ACTIONS, Chart, tips
from ..bot_explorer import ForSaleExplorer
from ..explorer import Finding, bot_name, slider
from ..layers import coloured, curves, dashed_line, in_words, series, side_by_side, x_axis, zero_line

CHOICE_COLOURS = {"low": "#D5C6EE", "middle": "#CC79A7", "high": "#7A4FC7"}
PLAYERS = (*BOTS, *economics.HABITS)
ROUNDS = 10

_purchases = lru_cache(maxsize=8)(economics.purchase_costs)  # the Round slider needs no new games


class _SoloExplorer(ForSaleExplorer):
    def start_with(self, options: dict[str, Any], **controls: widgets.ValueWidget) -> None:
        """Start with these controls, and one for each of the game's options."""
        offered = self.offer(new_game(SOLO, **options).options)

        def keep_above_the_floor(_change: object = None) -> None:
            offered["opening_bid"].min = offered["bid_floor"].value

        offered["bid_floor"].observe(keep_above_the_floor, "value")
        keep_above_the_floor()
        self.start(**controls, **offered)


class dummy_bid(_SoloExplorer):
    """Show the dummy's bid by round in For Sale solo, when `player` is a bot or a habit such as "always high".

    >>> import forsale_widgets as fw
    >>> fw.explore.dummy_bid("always low", games=200).table.bid[:4].tolist()
    [3.0, 2.0, 1.0, 0.0]
    """

    def __init__(
        self,
        player: Player = "steady",
        *,
        bot: Player | None = None,  # as the other explorers call the player
        games: int | None = None,
        seed: int = 1,
        **options: Any,
    ) -> None:
        super().__init__(player if bot is None else bot, PLAYERS, games, seed)
        self.start_with(options, player=self.who)

    def answer(self) -> Finding:
        player, options, played = self.value("player"), self.chosen, self.play(SOLO)
        table = economics.bid_by_round(played).assign(player=player, **options, seed=self.seed)
        spent = intervals.mean(played.paid[:, 0].sum(axis=1))
        sentence = tr(
            "In {games:,} games, {bot} meets a mean bid of {mean:.2f}, spends {spent:.1f} of its {coins}, and "
            "wins {win_rate:.1%}.",
            games=spent.games,
            bot=_called(player),
            mean=intervals.mean(played.bid.mean(axis=1)),
            spent=spent,
            coins=tr_n("{n} coin", "{n} coins", options["coins"]),
            win_rate=played.win_rate,
        )
        return Finding(table, sentence, partial(_bid_chart, table, player))


def _called(player: str) -> str:
    return (
        tr_in("habit", "“{name}”", name=capital(bot_name(player))) if player in economics.HABITS else bot_name(player)
    )


def _bid_chart(table: pd.DataFrame, player: str, width: int) -> Chart:
    x, grey = x_axis(tr("Round of buying"), 1, ROUNDS), SEAT_COLOURS["dummy"]
    y = alt.Y("value:Q", title=tr("Coins"), axis=style.whole_numbers(), scale={"padding": 16, "nice": False})
    bids = series(table, tr("The dummy's bid"), "round", "bid")
    spread = table.rename(columns={"round": "x"}).melt("x", list(table.filter(like="at_")), "at", "share")
    spread = spread.assign(value=spread["at"].str.removeprefix("at_").astype(int))[spread["share"] >= 0.002]
    discs = (
        alt.Chart(spread)
        .mark_circle(opacity=0.3, color=grey)
        .encode(
            x=x,
            y=y,
            size=alt.Size("share:Q", scale={"domain": [0, 1], "range": [0, 800]}, legend=None),
            tooltip=tips(x=tr("Round"), value=style.TITLES["bid"], share=tr("Share of games") + "|.1%"),
        )
    )
    price = style.layered(discs, *curves(bids, x, y, {tr("The dummy's bid"): grey}, ".2f"))
    shares = table.melt("round", list(CHOICES), "choice", "share")
    shares = shares.assign(order=shares["choice"].map(CHOICES.index), choice=shares["choice"].map(ACTIONS))
    bars = (
        alt.Chart(shares)
        .mark_bar()
        .encode(
            x=alt.X("round:O", title=tr("Round of buying")),
            y=alt.Y("share:Q", title=tr("Share of games"), axis={"format": "%"}, scale={"domain": [0, 1]}),
            color=coloured("choice", {ACTIONS[key]: colour for key, colour in CHOICE_COLOURS.items()}),
            order=alt.Order("order:Q"),
            tooltip=tips("round", choice=tr("Choice"), share=tr_in("fraction", "Share") + "|.1%"),
        )
    )
    first, last, trough, peak = table["bid"].iloc[0], table["bid"].iloc[-1], table["bid"].min(), table["bid"].max()
    if peak >= max(first, last) + 0.5:
        title = tr("{bot} drives the bid from {first:.0f} up to {peak:.1f}, and ends at {last:.1f}")
    elif trough <= min(first, last) - 0.3:
        title = tr("{bot} presses the bid from {first:.0f} down to {trough:.1f}, then lets it rise to {last:.1f}")
    elif abs(last - first) < 0.05:
        title = tr("{bot} leaves the bid where it began, at {first:.0f}")
    elif last < first:
        title = tr("{bot} moves the bid down from {first:.0f} to {last:.1f}")
    else:
        title = tr("{bot} moves the bid up from {first:.0f} to {last:.1f}")
    title = title.format(bot=capital(_called(player)), first=first, last=last, trough=trough, peak=peak)
    subtitle = tr(
        "The line is the mean of {games:,} games; discs show how often each bid came up, and bars which card was "
        "taken.",
        games=table["games"].iloc[0],
    )
    chart = side_by_side([price, bars], width, 200, "independent")
    return style.finish(chart, title, subtitle, width, in_words(bids, ".1f"))


class purchase_cost(_SoloExplorer):
    """Show what taking middle or high in `round`, in place of low, changes by the end of a game of For Sale solo.

    >>> import forsale_widgets as fw
    >>> fw.explore.purchase_cost(round=3, games=200).table.choice.unique().tolist()
    ['middle', 'high']
    """

    def __init__(
        self, round: int = 1, *, bot: Player = "steady", games: int | None = None, seed: int = 1, **options: Any
    ) -> None:
        super().__init__(bot, FAST_BOTS, games, seed)
        self.start_with(options, round=slider(tr("Round"), "round", round, 1, ROUNDS), bot=self.who)

    def answer(self) -> Finding:
        options, number = self.chosen, self.value("round")
        table = _purchases(self.games, self.seed, self.player, **options).assign(**options, seed=self.seed)
        if table.empty or number not in table["round"].to_numpy():
            sentence = tr(
                "In round {number}, fewer than two of {games:,} games leave the player the price of high.",
                number=number,
                games=self.games,
            )
            return Finding(table, sentence, partial(style.waiting, tr("The player cannot afford to choose"), sentence))
        high = table[(table["round"] == number) & (table["choice"] == "high")].iloc[0]
        sentence = tr(
            "In round {number}, high costs {now:.1f} coins on the spot. By the end it has changed the lead by "
            "{lead:+.1f} against low, over the {games:,} games in which it could be afforded.",
            number=number,
            now=-high["now"],
            lead=intervals.Estimate(*high[["lead", "lead_low", "lead_high", "games"]]),
            games=high["games"],
        )
        return Finding(table, sentence, partial(_cost_chart, table, number, self.bot_name))


def _cost_chart(table: pd.DataFrame, number: int, bot: str, width: int) -> Chart:
    colours = {ACTIONS[choice]: CHOICE_COLOURS[choice] for choice in ("high", "middle")}
    leads = series(table, table["choice"].map(ACTIONS), "round", "lead")
    x, y = x_axis(tr("Round of the purchase"), 1, ROUNDS), alt.Y("value:Q", title=tr("Final lead, against low"))
    lines = curves(leads, x, y, colours, "+.2f", ("square", "circle"))
    by_round = style.layered(zero_line(), dashed_line(x, number), *lines)
    chosen = table[table["round"] == number]
    labels = {"now": tr("Price now"), "later": tr("Coins later"), "cheques": tr("Cheques"), "lead": tr("In all")}
    names = chosen["choice"].map(ACTIONS)
    account = pd.concat(series(chosen, names, "round", key).assign(label=labels[key]) for key in labels)
    each = style.panel_width(width)
    axis = tr("Round {number}: gain against low", number=number)
    split = plots.estimates(account, axis, colours, each).properties(height=200)
    pays = table[(table["choice"] == "high") & (table["lead_low"] > 0)]["round"].tolist()
    if not pays:
        title = tr("Bought blindly, the high card pays in no round")
    elif len(pays) == ROUNDS:
        title = tr("Bought blindly, the high card pays in every round")
    elif pays == [ROUNDS]:
        title = tr("Bought blindly, the high card pays only in the last round")
    elif pays == list(range(pays[0], ROUNDS + 1)):
        title = tr("Bought blindly, the high card pays only from round {round} on", round=pays[0])
    else:
        title = tr("Bought blindly, the high card pays in {pays} of the {rounds} rounds", pays=len(pays), rounds=ROUNDS)
    subtitle = tr(
        "Each game is played three times from the same deals, with one purchase changed. {bot} makes all the "
        "other moves. Bands and bars are 95% intervals.",
        bot=capital(bot),
    )
    chart = style.arranged([style.sized(by_round, each, 200), split], width)
    return style.finish(chart, title, subtitle, width, in_words(leads, "+.1f"))


class solo_difficulty(_SoloExplorer):
    """Show how the coins, the opening bid and the bid floor set `bot`'s chance to win For Sale solo.

    >>> import forsale_widgets as fw
    >>> fw.explore.solo_difficulty(coins=12, games=200).table.option.unique().tolist()
    ['bid_floor', 'coins', 'opening_bid']
    """

    def __init__(self, bot: Player = "steady", *, games: int | None = None, seed: int = 1, **options: Any) -> None:
        super().__init__(bot, FAST_BOTS, games, seed)
        self.start_with(options, bot=self.who)

    def answer(self) -> Finding:
        bot, options = self.value("bot"), self.chosen
        values = {
            "coins": sorted({*range(0, 41, 4), options["coins"]}),
            "opening_bid": list(range(options["bid_floor"], 11)),
            "bid_floor": [0, 1] if options["opening_bid"] else [0],
        }
        rows = []
        for name, tried in values.items():
            fresh = economics.difficulty(name, tried, self.player, self.games, self.seed, **options)
            rows += [(name, value, bot, *rate, self.seed) for value, rate in zip(tried, fresh, strict=True)]
            others = {other: value for other, value in options.items() if other != name}
            rows += [(name, found[name], "expert", *rate, seed) for found, rate, seed in expert_rates(SOLO, **others)]
        table = pd.DataFrame(rows, columns=["option", "value", "bot", "win_rate", "low", "high", "games", "seed"])
        table = table.sort_values(["option", "bot", "value"], ignore_index=True)

        floor, floors = options["bid_floor"], table[table["option"] == "bid_floor"]
        rates = {(who, value): intervals.Estimate(*rate) for _, value, who, *rate, _ in floors.itertuples(index=False)}
        words = tr("In {games:,} games, {bot} wins {rate:.1%}.")
        if other := rates.get((bot, 1 - floor)):
            words = tr("In {games:,} games, {bot} wins {rate:.1%}; with a floor of {floor} it would win {other:.1%}.")
        sentence = words.format(
            games=self.games, bot=self.bot_name, rate=rates[bot, floor], floor=1 - floor, other=other
        )
        if expert := rates.get(("expert", floor)):
            won = tr("The expert won {rate:.1%} of {games:,} recorded games.", rate=expert, games=expert.games)
            sentence = sentences(sentence, won)
        return Finding(table, sentence, partial(_difficulty_chart, table, bot, options))


def _difficulty_chart(table: pd.DataFrame, bot: str, options: dict[str, int], width: int) -> Chart:
    lines = table.rename(columns={"value": "x", "win_rate": "value"}).assign(series=table["bot"].map(bot_name))
    bots = [bot, "expert"] if "expert" in table["bot"].to_numpy() else [bot]
    colours = {bot_name(name): BOT_COLOURS.get(name, GUEST_COLOUR) for name in bots}
    y = alt.Y("value:Q", title=tr("Games won"), axis={"format": "%"}, scale={"domain": [0, 1]})
    panels = []
    for option, x in ("coins", x_axis(tr("Coins"), 0, 40)), ("opening_bid", x_axis(tr("Opening bid"), 0, 10)):
        layers = curves(lines[lines["option"] == option], x, y, colours, ".1%")
        panels.append(style.layered(dashed_line(x, options[option]), *layers))
    by_coins = lines[lines["option"] == "coins"]
    own = by_coins[by_coins["bot"] == bot]
    if own["value"].max() < 0.5:
        title = tr("No purse gives {bot} an even chance", bot=bot_name(bot))
    else:
        even = round(float(np.interp(0.5, own["value"].cummax(), own["x"])))  # between the purses that were played
        coins = tr_n("{n} coin", "{n} coins", even)
        title = tr("{bot} reaches an even chance with about {coins}", bot=capital(bot_name(bot)), coins=coins)
    subtitle = tr("Each panel moves one setting and holds the others. The dashed lines are where the controls stand.")
    subtitle = sentences(subtitle, tr("The expert's games are recorded, not fresh.") * ("expert" in bots))
    return style.finish(side_by_side(panels, width, 210), title, subtitle, width, in_words(by_coins, ".0%"))
