"""The game's line: which game is on a board, and the commands that move it on or back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from forsale_furnace import Move, State
from forsale_furnace.rules.levels import Level
from forsale_furnace.storage.own_deck import kept_deck
from forsale_furnace.storage.saves import seated_record

from ..games.real_table import Dice
from .place import go_to_recount
from .session import Journal, SeatPlayer, Session


class Change(Enum):
    """What the views of a board are told."""

    BEGUN = auto()  # another game is on the table
    PLAYED = auto()
    TRAVELLED = auto()  # along the game, without playing
    WAITING = auto()  # for a slow bot's answer to a move
    SHOWN = auto()  # the same position, but other things to click
    MARKED = auto()  # the same things to click, so a click that is on its way still counts
    DRAWER = auto()  # one was opened or closed
    PREFERRED = auto()  # another pace, the tutor, or the short steps


class Notice(NamedTuple):
    """A word about the game as a whole, until the next move. It may come with a way to another game or line."""

    words: str
    caption: str = ""
    accept: Callable[[], object] | None = None
    stay: str = ""  # the caption for declining, where that is the likelier wish


class NextGame(NamedTuple):
    """What Settings has chosen for the next game."""

    options: Mapping[str, Any]  # by their fields
    seed: Any
    seats: Mapping[str, SeatPlayer]
    dice: Dice | None


class GameLine:
    """It calls `moved` when the position changes, with whether moves were played, and `tell` for a new notice.

    `expert_is_ready` is asked at the expert's turn, and at no other time.
    """

    news_after: int  # the ply after which the moves are news to the user
    came_from: State  # the position before the last undo, redo or jump

    def __init__(
        self,
        session: Session,
        keeps_deck: bool,
        moved: Callable[[Change, bool], None],
        tell: Callable[[Change], None],
        expert_is_ready: Callable[[str], bool],
    ) -> None:
        self.keeps_deck = keeps_deck  # for a new game, in place of the deck that the user's profile names
        self.guests = list(dict.fromkeys(session.guests))  # who may take a seat in any later game
        self.left: Session | None = None  # the line that the last move left behind
        self._moved, self._tell, self._expert_is_ready = moved, tell, expert_is_ready

    @property
    def state(self) -> State:
        return self.session.state

    @property
    def record(self) -> str:
        return seated_record(self.state, self.session.seed, self.session.seating)

    @property
    def news(self) -> list[State]:
        """The positions from the user's last decision to the present."""
        return self.session.states[self.news_after : self.session.at + 1]

    @property
    def has_deck(self) -> bool:
        return "deck" in self.state.options.described()

    @property
    def next_options(self) -> Any:
        """The options of a new game: this one's, with the user's deck as it is now."""
        options: Any = self.state.options
        if self.has_deck and not self.keeps_deck:
            return replace(options, deck=kept_deck().for_a_game(options.deck))
        return options

    def new_game(self, seed: int | None = None, level: Level | None = None) -> None:
        old = self.session
        changes, planned_seed, seats, dice = self.planned or NextGame({}, None, old.seats, old.dice)
        options = replace(self.next_options, **changes)
        start = old.state.set_up(level.applied(options) if level else options)
        self.begin(Session(start, planned_seed if seed is None else seed, seats, dice))

    def begin(self, session: Session) -> None:
        """Put another game or line on the table. Until its first move, one in mid-play can be had back."""
        old = self.session
        in_play = old.states[-1].to_move and (old.can_undo or old.can_redo)
        self.put_on_table(session, old if in_play else self.interrupted)

    def put_on_table(self, session: Session, interrupted: Session | None = None) -> None:
        go_to_recount(session)
        is_new = session.at == 0
        self._advance(session, tapped=False)
        self.session: Session = session
        self.journal, self.interrupted = Journal(session), interrupted
        self.planned: NextGame | None = None
        self.save_files: list[Path] = []  # those of this game that the autosave has written
        self.offer: Notice | None = None
        if interrupted:
            self.offer = Notice(
                "You left a game in mid-play.", "Go back to it", partial(self.put_on_table, interrupted)
            )
        self.news_after = 0 if is_new else session.last_stop
        self._moved(Change.BEGUN, is_new)

    def play(self, *moves: Move | str, tapped: bool = True) -> None:
        """Make the moves, and let chance and the bots answer."""
        start = self.session.at
        self._change(lambda session: session.play(*moves))
        self.news_after = start
        self._answer(Change.PLAYED, tapped)

    def seat(self, seat: str, player: SeatPlayer) -> None:
        """Go on with another player in a seat, or ask the same one again."""
        self.session.seats = self.session.seats | {seat: player}
        self.journal, self.left, self.offer, self.news_after = Journal(self.session), None, None, self.session.at
        self._answer(Change.PLAYED)

    @property
    def awaits_expert(self) -> bool:
        """Whether the game has stopped because the expert was not ready. The board is free meanwhile."""
        return self.state is self._held

    def let_expert_move(self) -> None:
        # If the user has not moved yet, the game has only been looked at.
        self._answer(Change.PLAYED if self.session.can_undo else Change.TRAVELLED)

    def _answer(self, change: Change, tapped: bool = True) -> None:
        """Let chance and the bots move. The views hear first if a slow bot is about to think."""
        session = self.session
        try:
            if not session.guests:
                session.advance(tapped, until_expert=True)
            is_slow = session.guests or (session.is_experts_turn and self._expert_is_ready(self.state.game))
            if is_slow and change is Change.PLAYED:
                self._moved(Change.WAITING, False)
            self._advance(session, tapped)
        finally:
            self._moved(change, True)

    def _advance(self, session: Session, tapped: bool) -> None:
        self._held: State | None = None
        session.advance(tapped, until_expert=True)
        if session.is_experts_turn and self._expert_is_ready(session.state.game):
            session.advance(tapped)
        elif session.is_experts_turn:
            self._held = session.state

    def _change(self, change: Callable[[Session], object]) -> None:
        """Change the line from the present on. One that is worth keeping is left behind whole."""
        old = self.session
        session = old.branch() if old.is_far_back else old
        change(session)
        self.left = self.offer = self.interrupted = None
        if session is not old:
            old.at = len(old.states) - 1
            self.session, self.journal, self.left = session, Journal(session), old

    def replace_with(self, states: Sequence[State], offer: Notice | None = None) -> None:
        """Take these positions as the game so far, as a mend does. Whoever calls this tells the views."""
        self._change(lambda session: session.take_line(states))
        self.offer, self.news_after = offer, self.session.last_stop

    def undo(self) -> None:
        self._travel(self.session.undo)

    def redo(self) -> None:
        self._travel(self.session.redo)

    def go_to(self, ply: int) -> None:
        """Play on from that move. The later ones wait for redo."""
        self._travel(partial(self.session.go_to, ply))

    def _travel(self, go: Callable[[], object]) -> None:
        self.came_from = self.state
        go()
        self.news_after = self.session.last_stop
        self._moved(Change.TRAVELLED, False)

    def propose(self, offer: Notice | None) -> None:
        self.offer = offer
        self._tell(Change.MARKED)
