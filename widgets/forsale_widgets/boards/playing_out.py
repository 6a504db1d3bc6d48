"""Playing a board's position to the end many times, with bots in every seat."""

from collections.abc import Callable
from typing import Any, NamedTuple

import forsale_furnace as ff
from forsale_furnace import State
from forsale_furnace.rules.names import Names
from forsale_furnace.rules.wording import capital, listed

from .session import Session

GAMES = 200
BOTS = ("random", "steady", "seasoned")  # the expert would take minutes
_STAND_IN = "seasoned"


class PlayOut(NamedTuple):
    """All that the work needs, so that it can go on while the board does."""

    view: State
    seat: str  # whose chance is wanted
    bots: tuple[str, ...]
    names: Names
    seed: str

    @classmethod
    def of(cls, session: Session, bot: str) -> "PlayOut":
        """`bot` plays for the people. A guest is not asked, since it may be keeping notes on the real game."""
        state, people = session.state, session.people or list(session.seats)
        bots = (bot if seat in people else str(s) if s in BOTS else _STAND_IN for seat, s in session.seats.items())
        seat = state.turn if state.turn in people else people[0]
        # A series of its own, which tells nothing of the deals and dice that the board has in store.
        return cls(state.view(session.viewer), seat, tuple(bots), session.names, f"{session.seed}/out")

    @property
    def obstacle(self) -> str:
        if self.view.produces_at_table:
            return "The kit cannot see your resources."
        return "" if self.view.to_move else "This game is over. Undo a move first."

    def chart(self, progress: Callable[[int, int], object]) -> Any:
        from forsale_furnace.analysis import intervals  # pandas and Altair load only if wanted

        from ..charts.many_games import leads

        games = ff.simulate(self.view, self.bots, GAMES, self.seed, progress=progress)
        rate, names = intervals.win_rate(int((games["winner"] == self.seat).sum()), GAMES), self.names
        title = f"Played out from here, {names[self.seat]} won {rate.value:.0%} of {GAMES} games"
        who = listed(f"{bot} for {names[seat]}" for seat, bot in zip(self.view.deciders, self.bots, strict=True))
        subtitle = f"The 95% interval is {rate.low:.0%} to {rate.high:.0%}. Each game had its own luck. Playing: {who}."
        return leads(games, self.seat, capital(title), subtitle)
