"""The three charts of a game or a simulation, and which drawing each game has for them."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from forsale_furnace.analysis import rows
from forsale_furnace.analysis.rows import Row, column, grouped
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.state import DRAW, State
from forsale_furnace.rules.wording import capital, listed, sentences

from . import forsale, furnace, sankey, style
from .style import WIDTH, Chart, the

if TYPE_CHECKING:
    from typing_extensions import TypeIs

    from forsale_furnace.analysis.simulation import Simulation


class Drawings(NamedTuple):
    bids: Callable[[State, list[Row], int], Chart]
    income: Callable[[State, list[Row], int], tuple[Chart, str]]  # with its subtitle
    flows: Callable[[State, list[sankey.Link]], tuple[str, str]]  # the title and the subtitle
    resources: bool  # whether resources flow, or else money


_AUCTION = Drawings(forsale.auction_bids, forsale.income, forsale.flows, resources=False)
DRAWINGS = ByGame(
    "chart",
    {
        SOLO: _AUCTION._replace(bids=forsale.solo_bids),
        DUEL: _AUCTION,
        BASE: _AUCTION,
        FURNACE: Drawings(furnace.bids, furnace.income, furnace.flows, resources=True),
    },
)


def _is_simulation(game: rows.Game | Simulation) -> TypeIs[Simulation]:
    """Tell without loading NumPy or pandas, which the browser's edition lacks. So `simulations` is imported late."""
    module = sys.modules.get("forsale_furnace.analysis.simulation")
    return isinstance(game, getattr(module, "Simulation", ()))


@style.redrawable
def bids(game: rows.Game | Simulation, *, width: int = WIDTH) -> Chart:
    """Return an Altair chart of who bid what, and what came of it. `game` is a state, a record or a simulation.

    >>> import forsale_furnace as ff, forsale_widgets as fw
    >>> game = ff.new_game("forsale-solo").play("deal 3 14 27").play("high")
    >>> fw.charts.bids(game).title["text"]
    ["The player spent 4 of 16 coins while the dummy's bid moved between 3 and 4"]
    >>> fw.charts.bids(ff.simulation("forsale-solo", "steady", games=200)).title["text"]
    ["The player typically spends 11 of 16 coins, and the dummy's last bid is 2"]
    """
    if _is_simulation(game):
        from . import simulations

        if game.first(1).bids.empty:
            return style.no_bids(game.root, width)
        return simulations.finished(simulations.BIDS[game.game], game, width)
    state = rows.onlooker(game)
    table = rows.bids(state)
    if not table:
        return style.no_bids(state, width)
    return DRAWINGS[state.game].bids(state, table, width)


@style.redrawable
def income(game: rows.Game | Simulation, *, width: int = WIDTH) -> Chart:
    """Return an Altair chart of each seat's income by round. `game` is a state, a record or a simulation.

    >>> import forsale_furnace as ff, forsale_widgets as fw
    >>> game = ff.new_game("forsale-solo").play("deal 3 14 27").play("high")
    >>> fw.charts.income(game).title["text"]
    ['The player leads by 12 to 0']
    """
    if _is_simulation(game):
        from . import simulations

        return simulations.finished(simulations.income, game, width)
    state = rows.onlooker(game)
    table = rows.rounds(state)
    if not (table or state.is_from_position):
        return style.waiting(tr("No money has changed hands yet"), tr("Income will show here, round by round."), width)
    root, before = state.root, {"selling": state.rounds}  # periods before a phase's first round
    shown = [row | {"period": before.get(row["phase"], 0) + row["round"]} for row in table]
    if state.is_from_position:
        held: Row = {"period": before.get(root.phase, 0) + root.round - 1, "phase": root.phase}
        held |= {"round": tr("Held"), "income": 0}
        shown[:0] = [held | {"seat": seat, "score": score} for seat, score in root.scores.items()]
    chart, subtitle = DRAWINGS[state.game].income(state, shown, width)
    incomes = ((capital(the(seat)), listed(column(own, "income"))) for seat, own in grouped(table, "seat").items())
    figures = (tr("{who}, by round: {amounts}.", who=who, amounts=amounts) for who, amounts in incomes)
    return style.finish(chart, _standing(state), sentences(style.held(state), subtitle), width, sentences(*figures))


def _standing(state: State) -> str:
    scores = state.scores
    # The player's money may still lie on a real table, where the kit cannot see it.
    if state.produces_at_table and not any(event.kind == "count" for event in state.log):
        return tr("The automa has earned {money} so far", money=scores["automa"])
    first, second = sorted(scores, key=lambda seat: (seat != state.winner, -scores[seat]))[:2]
    if state.winner == DRAW:
        title = tr("The game was drawn at {score}")
    elif scores[first] == scores[second]:
        title = tr("{who} won the tie at {score}") if state.winner else tr("The lead is shared at {score}")
    elif state.winner:
        title = tr("{who} won by {score} to {other}")
    else:
        title = tr("You lead by {score} to {other}") if style.is_you(first) else tr("{who} leads by {score} to {other}")
    return title.format(who=capital(the(first)), score=scores[first], other=scores[second])


@style.redrawable
def flows(game: rows.Game | Simulation, *, width: int = WIDTH) -> Chart:
    """Return a Sankey diagram of Furnace's resources or For Sale's money. `game` is a state, a record or a simulation.

    >>> import forsale_furnace as ff, forsale_widgets as fw
    >>> game = ff.new_game("forsale-solo").play("deal 3 14 27").play("high")
    >>> fw.charts.flows(game).title["text"]
    ["The player's properties cost 4 in all, and have sold for 0"]
    """
    if _is_simulation(game):
        from . import simulations

        return simulations.finished(partial(simulations.flows, resources=DRAWINGS[game.game].resources), game, width)
    state = rows.onlooker(game)
    ledger, drawings = rows.flows(state), DRAWINGS[state.game]
    found = sankey.links(ledger, drawings.resources)
    if not found:
        return style.waiting(tr("Nothing has flowed yet"), tr("What each seat gains and spends will show here."), width)
    title, subtitle = drawings.flows(state, found)
    chart = sankey.diagram(ledger, state.seats, width, drawings.resources)
    return style.finish(chart, title, subtitle, width, sankey.described(found, state.seats))
