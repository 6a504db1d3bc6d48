"""Explorers of a disc's chance to win a card, in one position and over many auctions."""

from fractions import Fraction
from functools import partial
from typing import Any

import altair as alt
import pandas as pd

from forsale_furnace.analysis import tables
from forsale_furnace.analysis.simulation import simulation
from forsale_furnace.art.furnace.faces import face
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.bots.entrants import Player
from forsale_furnace.rules.arguments import as_whole, whole
from forsale_furnace.rules.errors import GameError, OptionError
from forsale_furnace.rules.furnace.pieces import AUTOMA, PLAYER, SLOTS, FurnaceOptions
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.games import FURNACE
from forsale_furnace.rules.language import tr, tr_in, tr_n
from forsale_furnace.rules.move import Move
from forsale_furnace.rules.narration import move_in_words
from forsale_furnace.rules.wording import listed, sentences
from forsale_furnace.storage.new_game import read_options
from forsale_furnace.studies.furnace.disc_odds import exact_chance, fates, simulated_chances

from ...charts import style
from ...charts.style import Chart, tips
from ...common.panel import MOST_SEED, row
from ..bot_explorer import FurnaceExplorer
from ..explorer import MOST_GAMES, Explorer, Finding, estimate_in, slider
from ..layers import coloured, estimate_tips

# Moves on the readable rules for one bid: unasked, unasked with four discs still to place, and on request.
_MOVES_LATE, _MOVES_EARLY, _MOVES_ON_REQUEST = 1500, 10, 100_000
# The capitalists that change where a disc may go.
_BIDDING: dict[tuple[str, str | None], str] = {
    (PLAYER, "unbound"): tr("You are Unbound: any disc may go on any card, and a later one may still get it for you."),
    (PLAYER, "extra-disc"): tr("You have an extra 2."),
    (AUTOMA, "unbound"): tr("The automa is Unbound: any of its discs may go on any card."),
    (AUTOMA, "extra-disc"): tr("The automa has an extra 2."),
}
_BLUE = SEAT_COLOURS[PLAYER]


class disc_odds(Explorer):
    """Show the player's chance to get the card after each legal bid, at their `bid`th bid in a game of Furnace.

    `game` is a state or a record. Without one, `steady` plays one from `seed`, under the options given.

    >>> import forsale_widgets as fw
    >>> fw.explore.disc_odds(bid=3, games=200).table.columns.tolist()
    ['disc', 'slot', 'card', 'value', 'low', 'high', 'games', 'exact']
    """

    def __init__(
        self, game: tables.Game | None = None, *, bid: int = 2, games: int = 5000, seed: int = 1, **options: Any
    ) -> None:
        if game is None:
            checked: dict[str, Any] = {"capitalists": "none"} | read_options(FurnaceOptions, options.items())
            game = simulation(FURNACE, "steady", 1, whole("seed", seed, 0, MOST_SEED), **checked).record(0)
        elif options:
            raise OptionError(
                tr("A game brings its own options, so leave out {options}, or the game.", options=listed(options))
            )
        state = tables.onlooker(game)
        self._positions = [at for at in state.positions() if isinstance(at, Furnace) and at.awaits == "bid"]
        if not self._positions:
            raise GameError(tr("This needs a game of furnace-solo that has reached the player's first bid."))
        most = len(self._positions)
        which = slider(tr("Your bid number"), "bid", min(2, most) if as_whole(bid) == 2 else bid, 1, most)
        which.continuous_update = False
        super().__init__(whole("games", games, FurnaceExplorer.fewest_games, MOST_GAMES), seed)
        self._exact: dict[tuple[int, Move], Fraction | None] = {}
        self.work_out = self.button(tr("Work out one more exactly"), self._work_out, "calculator")
        self.start(row(self.work_out), bid=which)

    def _work_out(self) -> None:
        number = self.value("bid")
        state = self._positions[number - 1]
        doubts = (self.table["value"] - 0.5).abs()[self.table["exact"].isna()]
        for index in doubts.nsmallest(1).index:  # the closest call first
            move = state.legal_moves()[index]
            self._exact[number, move] = exact_chance(state, move, _MOVES_ON_REQUEST)
            if self._exact[number, move] is None:
                words = tr("The chance after {move} takes over {most:,} moves to work out, so it stays simulated.")
                raise GameError(words.format(move=move_in_words(state, move), most=_MOVES_ON_REQUEST))
        self.refresh()

    def answer(self) -> Finding:
        number = self.value("bid")
        state = self._positions[number - 1]
        effort = _MOVES_EARLY if len(state.discs(PLAYER)) > 3 else _MOVES_LATE
        for move in state.legal_moves():
            if (number, move) not in self._exact:
                self._exact[number, move] = exact_chance(state, move, effort)
        exact = [self._exact[number, move] for move in state.legal_moves()]
        self.work_out.layout.display = None if None in exact else "none"
        table = simulated_chances(state, self.games, self.seed)
        table["exact"] = pd.Series([None if chance is None else float(chance) for chance in exact], dtype=float)
        known = table[table["exact"].between(0, 1, inclusive="neither")]
        inside = int(known["exact"].between(known["low"], known["high"]).sum())
        index = int((table["exact"].fillna(table["value"]) - 0.5).abs().to_numpy().argmin())
        open_bid, chance = table.iloc[index], exact[index]
        bid = tr("a {disc} on slot {slot}", disc=open_bid["disc"], slot=open_bid["slot"])
        words = tr("In {games:,} auctions played out from {bid}, you got the card in {rate:.1%}.")
        if chance is not None:
            words = tr(
                "In {games:,} auctions played out from {bid}, you got the card in {rate:.1%}; the exact chance is "
                "{fraction}, or {chance:.1%}."
            )
        best = open_bid["value"] if chance is None else float(chance)
        facts = {"games": self.games, "bid": bid, "rate": estimate_in(open_bid), "fraction": chance, "chance": best}
        check = tr(
            "The exact chance lies within the simulated 95% interval for {inside} of {bids} that may go either way; "
            "about 19 in 20 should.",
            inside=inside,
            bids=tr_n("{n} bid", "{n} bids", len(known)),
        )
        sentence = sentences(words.format(**facts), check if len(known) else "")
        title = tr("Round {round}: after {bid}, you get that card {chance:.0%} of the time", round=state.round, **facts)
        return Finding(table, sentence, partial(_grid, state, table, title, sentence))


def _grid(state: Furnace, table: pd.DataFrame, title: str, sentence: str, width: int) -> Chart:
    roomy = width >= style.SIDE_BY_SIDE
    cells = table.assign(
        row=[tr("Your {disc}", disc=disc) for disc in table["disc"]],
        face=[face(state.deck[card]) for card in table["card"]],
        chance=table["exact"].fillna(table["value"]),
        big=["?" if pd.isna(chance) else f"{chance:.1%}" if roomy else f"{chance:.0%}" for chance in table["exact"]],
        small=[tr("simulated {rate:.1%}", rate=rate) if roomy else f"{rate:.1%}" for rate in table["value"]],
    )
    lying = pd.DataFrame(
        [
            (tr("On the card"), slot, disc.seat, disc.value, (place - (len(lot.discs) - 1) / 2) * (28 if roomy else 17))
            for slot, lot in enumerate(state.row, 1)
            for place, disc in enumerate(lot.discs)
        ],
        columns=["row", "slot", "seat", "disc", "shift"],
    )
    rows, seats = [tr("On the card"), *dict.fromkeys(cells["row"])], (*state.seats, "dummy")
    place: dict[str, Any] = {
        "x": alt.X("slot:O", title=tr("Slot"), scale={"domain": list(SLOTS), "type": "band", "paddingInner": 0.05}),
        "y": alt.Y("row:N", title=None, scale={"domain": rows, "type": "band", "paddingInner": 0.08}),
    }
    facts = tips("disc", "slot", face=tr("Card"), big=tr("Exact"))
    base = alt.Chart(cells).encode(**place, tooltip=facts + estimate_tips(tr("Simulated"), ".1%"))
    discs = alt.Chart(style.named(lying)).encode(**place, tooltip=tips("slot", "seat", "disc"))
    shift = alt.ExprRef("datum.shift")
    chart = style.layered(
        base.mark_rect(color=_BLUE, cornerRadius=6).encode(
            opacity=alt.Opacity("chance:Q", scale={"domain": [0, 1], "range": [0.06, 0.6]}, legend=None)
        ),
        base.mark_text(dy=-6, fontSize=14, fontWeight="bold").encode(text=alt.Text("big:N")),
        base.mark_text(dy=11, fontSize=10).encode(text=alt.Text("small:N")),
        discs.mark_point(filled=True, opacity=1, size=560 if roomy else 280, xOffset=shift).encode(
            color=style.seat_colour(seats), shape=style.seat_shape(seats)
        ),
        discs.mark_text(color="white", fontWeight="bold", dx=shift, dy=0.5).encode(text=alt.Text("disc:Q")),
    )
    notes = (_BIDDING.get((seat, state.firm(seat).capitalist), "") for seat in state.seats)
    reading = tr(
        "Your chance to get the card, if steady places your other discs. Bold figures are exact. A gap is not legal."
    )
    subtitle = sentences(reading, *notes)
    return style.finish(style.sized(chart, width, 48 * len(rows), room=72), title, subtitle, width, sentence)


class disc_fates(FurnaceExplorer):
    """Show how often each of `bot`'s discs wins or is compensated, and what bidding later does for it.

    >>> import forsale_widgets as fw
    >>> fw.explore.disc_fates(games=200).table.query("turn == 0").value.round(1).tolist()
    [0.1, 0.2, 0.6, 1.0]
    """

    default_games = 20_000, 200

    def __init__(self, *, bot: Player = "random", games: int | None = None, seed: int = 1, **options: Any) -> None:
        super().__init__(bot, games, seed, options)
        self.start(bot=self.who, **self.offer(self.options, "capitalists", "automa_clash"))

    def answer(self) -> Finding:
        table = fates(self.sample())
        overall = table[table["turn"] == 0]
        rates = listed(tr("with a {disc:.0f} in {rate:.1%}", rate=estimate_in(r), **r) for _, r in overall.iterrows())
        words = tr("In {games:,} auctions the {bot} player won a card {rates}.")
        sentence = words.format(games=self.games, bot=self.bot_name, rates=rates)
        return Finding(table, sentence, partial(_fates, table, sentence))


def _fates(table: pd.DataFrame, sentence: str, width: int) -> Chart:
    overall, leading = table[table["turn"] == 0], table[table["turn"] > 0]
    wins, loses = tr_in("a card", "Wins"), tr("Is compensated")
    facts = tips("disc") + estimate_tips(wins, ".1%", tr_in("how many", "Auctions"))
    share: dict[str, Any] = {"scale": {"domain": [0, 1]}, "axis": {"format": "%", "tickCount": 4}}
    won = overall.assign(fate=wins, wins=True, start=0.0, end=overall["value"])
    lost = overall.assign(fate=loses, wins=False, start=overall["value"], end=1.0)
    parts = pd.concat([won, lost])
    parts = parts.assign(middle=(parts["start"] + parts["end"]) / 2, part=parts["end"] - parts["start"])
    bars = alt.Chart(parts).encode(x=alt.X("disc:O", title=tr("Disc"), scale={"paddingInner": 0.2}), tooltip=facts)
    shares = style.layered(
        bars.mark_bar().encode(
            y=alt.Y("start:Q", title=tr("Share of auctions"), **share),
            y2=alt.Y2("end:Q"),
            color=coloured("fate", {wins: _BLUE, loses: "#A9CFE5"}),
        ),
        bars.transform_filter("datum.part > 0.07")
        .mark_text(fontWeight="bold")
        .encode(
            y=alt.Y("middle:Q"),
            text=alt.Text("part:Q", format=".0%"),
            color=alt.ColorValue("#123", condition={"test": "datum.wins", "value": "white"}),
        ),
    )
    # Side by side within a turn, since all four discs may be equally safe.
    lines = alt.Chart(leading.assign(at=leading["turn"] + 0.19 * (leading["disc"] - 2.5))).encode(
        x=alt.X(
            "at:Q", title=tr("Your turn in the auction"), scale={"domain": [0.5, 4.5], "nice": False, "zero": False}
        ).axis(values=[1, 2, 3, 4], format="d"),
        y=alt.Y("value:Q", title=tr_in("a card", "Chance to win"), **share),
        tooltip=facts + tips(turn=tr("Turn")),
    )
    by_turn = style.layered(
        lines.mark_line(color=_BLUE, opacity=0.5).encode(detail=alt.Detail("disc:O")),
        lines.mark_rule(color=_BLUE, strokeWidth=2).encode(y=alt.Y("low:Q"), y2=alt.Y2("high:Q")),
        lines.mark_circle(color=_BLUE, size=230, opacity=1),
        lines.mark_text(color="white", fontWeight="bold", dy=0.5).encode(text=alt.Text("disc:O")),
    )
    each = style.panel_width(width)
    panels = [
        style.sized(shares, each, 200, tr("Wherever it is placed"), 60),
        style.sized(by_turn, each, 200, tr("Placed where it leads"), 60),
    ]
    low, high = overall.iloc[0], overall.iloc[-1]
    words = tr("A {high:.0f} wins {often:.0%} of the time and a {low:.0f} wins {seldom:.0%}")
    title = words.format(high=high["disc"], often=high["value"], low=low["disc"], seldom=low["value"])
    subtitle = tr("A disc that leads can still be beaten by a higher one that a rival has yet to place.")
    return style.finish(style.arranged(panels, width), title, subtitle, width, sentence)
