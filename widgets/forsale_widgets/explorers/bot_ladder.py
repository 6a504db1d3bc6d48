"""A user's bots on a ladder beside the kit's."""

from __future__ import annotations

from typing import Any, NamedTuple

import pandas as pd

from forsale_furnace.analysis import intervals
from forsale_furnace.analysis.simulation import simulate
from forsale_furnace.bots import BOTS
from forsale_furnace.bots.entrants import Player, entrant
from forsale_furnace.rules.arguments import one_of, several
from forsale_furnace.rules.errors import OptionError, accepting
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from forsale_furnace.rules.state import DRAW
from forsale_furnace.storage.new_game import simulated_game

from ..charts import plots, style
from ..charts.style import Chart
from ..common.panel import choice
from .explorer import Finding, SlowExplorer, recorded

SIZES = (50, 100, 200, 500, 1000, 2000, 5000)
EXPERT = {"recorded": "Recorded games", "fresh": "A fresh sample"}
COLOURS = {"Yours": plots.GUEST_COLOUR, "The kit's": "#8A8A8A"}
MOST_BOTS = 20


class Terms(NamedTuple):
    expert_share: int  # a fresh sample of the expert has one game in so many
    draw: float  # as a share of a win


TERMS = ByGame("ladder", {SOLO: Terms(4, 0.0), DUEL: Terms(4, 0.5), BASE: Terms(4, 0.0), FURNACE: Terms(20, 0.0)})


class ladder(SlowExplorer):
    """Your bots beside the kit's, all on the same deals. Other keywords are the game's options.

    Where there are several seats, a bot takes each in turn and `steady` has the rest.
    """

    name = "ladder"

    def __init__(
        self, *bots: Player, game: str = SOLO, expert: str = "recorded", games: int = 200, seed: int = 1, **options: Any
    ) -> None:
        self._start = simulated_game(game, options)
        self._options = vars(self._start.options)
        self._terms = TERMS[self._start.game]
        self._bots = _named([each for bot in bots for each in several(bot)])
        expert = one_of("source of the expert's games called", expert, EXPERT)
        super().__init__(games, seed, SIZES)
        self._played: dict[tuple[str, int, int], pd.DataFrame] = {}
        self.start(expert=choice("Expert", [(label, key) for key, label in EXPERT.items()], expert))

    def answer(self) -> Finding:
        counts = dict.fromkeys(self._bots, self.games)
        if self.value("expert") == "fresh":
            counts["expert"] = max(2, self.games // self._terms.expert_share)
        wanted = [(name, games, self.seed) for name, games in counts.items()]
        self._played = {key: self._played[key] if key in self._played else self._play(*key[:2]) for key in wanted}
        played = {name: games for (name, _, _), games in self._played.items()}

        rows: list[tuple[Any, ...]] = []
        for name, games in played.items():
            gain = intervals.mean((games["lead"] - played["steady"]["lead"]).dropna())
            rows.append((name, *intervals.win_rate(games["won"].sum(), len(games)), *gain[:3], self.seed, "fresh"))
        if "expert" not in played:
            found = recorded(self._start.game, **self._options)
            rows += [("expert", *rate, None, None, None, seed, "recorded") for _, rate, seed in found[:1]]
        rates, gains = ["win_rate", "win_low", "win_high", "games"], ["gain", "gain_low", "gain_high"]
        table = pd.DataFrame(rows, columns=["bot", *rates, *gains, "seed", "source"])
        table = table.sort_values("win_rate", ascending=False, kind="stable", ignore_index=True)
        return Finding(table, _sentence(table), _chart(table, len(self._start.deciders) > 1, width=self.width))

    def _play(self, name: str, games: int) -> pd.DataFrame:
        """By seat and game: whether the bot won, and its lead over the best of the others."""
        game, deciders, frames = self._start.game, self._start.deciders, {}
        for place, seat in enumerate(deciders[:games]):
            bots = [self._bots.get(name, name) if other == seat else "steady" for other in deciders]
            # Each seat has deals of its own, so that no two games are tied together.
            count, seed = len(range(place, games, len(deciders))), f"{self.seed}/{seat}" if place else self.seed
            with self.waiting_for(name if name in BOTS else "Your bot") as progress:
                table = simulate(game, bots, count, seed, progress=progress, **self._options)
            rivals = table[[f"score_{other}" for other in self._start.seats if other != seat]].max(axis=1)
            won = (table["winner"] == seat) + (table["winner"] == DRAW) * self._terms.draw
            frames[seat] = pd.DataFrame({"won": won, "lead": table[f"score_{seat}"] - rivals})
        return pd.concat(frames)


def _named(bots: list[Player]) -> dict[str, Player]:
    if len(bots) > MOST_BOTS:
        raise OptionError(accepting(f"A ladder cannot hold {len(bots)} bots.", f"up to {MOST_BOTS}"))
    named: dict[str, Player] = {name: name for name in BOTS if name != "expert"}
    for bot in map(entrant, bots):
        if not bot.is_ours:
            named[bot.apart_from([*named, "expert"]).name] = bot
    return named


def _is_yours(table: pd.DataFrame) -> pd.Series[bool]:
    return ~table["bot"].isin(list(BOTS))


def _sentence(table: pd.DataFrame) -> str:
    yours = table[_is_yours(table)]
    row = (table[table["bot"] == "steady"] if yours.empty else yours).to_dict("records")[0]
    said = "{bot} wins {win_rate:.1%} ({win_low:.1%} to {win_high:.1%}) of {games:,} games."
    if not yours.empty:
        said += (
            " On the same deals its lead differs from steady's by {gain:+.1f} ({gain_low:+.1f} to {gain_high:+.1f})."
        )
    missing = "" if "expert" in table["bot"].to_numpy() else " No games of the expert are recorded for these options."
    return said.format_map({str(key): value for key, value in row.items()}) + missing


@style.drawn
def _chart(table: pd.DataFrame, against_steady: bool, *, width: int = style.WIDTH) -> Chart:
    yours, each = _is_yours(table), style.panel_width(width)
    rungs = table.assign(label=table["bot"], series=[list(COLOURS)[not mine] for mine in yours])
    panels = []
    for value, stem, axis, number in (
        ("win_rate", "win", "Games won", ".0%"),
        ("gain", "gain", "Lead, against steady's", "+.1f"),
    ):
        columns = {value: "value", f"{stem}_low": "low", f"{stem}_high": "high"}
        rows = rungs.rename(columns=columns).astype({"value": float, "low": float, "high": float})
        panels.append(plots.estimates(rows, axis, COLOURS, each, number, own_rows=True))
    if yours.any():
        best = table[yours].iloc[0]
        verdict = "beats" if best["gain_low"] > 0 else "trails" if best["gain_high"] < 0 else "cannot yet be told from"
        title = f"{best['bot'][:40]} {verdict} steady"
    elif table["win_low"].iloc[0] > table["win_high"].iloc[1]:
        title = f"{table['bot'].iloc[0].capitalize()} heads the ladder"
    else:
        title = "These games are too few to tell {} from {}".format(*table["bot"])
    subtitle = "Bars are 95% intervals: where two overlap, their order may be luck."
    subtitle += " The lead is compared game by game, on the same deals."
    subtitle += " Each bot plays against steady, in every seat by turns." * against_steady
    for row in table[table["bot"] == "expert"].to_dict("records"):
        subtitle += f" The expert's are {row['games']:,} {row['source']} games."
    words = " ".join(f"{row['bot']} won {row['win_rate']:.1%} of {row['games']:,}." for row in table.to_dict("records"))
    return style.finish(style.arranged(panels, width), title, subtitle, width, words)
