"""The game that is on a board, with the commands to play, undo, redo and start another game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from forsale_furnace import Move, State
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.language import tr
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
    NAVIGATED = auto()  # along the game, without playing
    WAITING = auto()  # for a slow bot's answer to a move
    SHOWN = auto()  # the same position, but other things to click
    MARKED = auto()  # the same things to click, so a click that is on its way still counts
    DRAWER = auto()  # one was opened or closed
    PREFERENCES_CHANGED = auto()  # another pace, the tutor, or the short steps


class Notice(NamedTuple):
    """A message shown beside the board until the next move, with an optional button that calls `accept`."""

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
    """Holds a board's `Session` and changes it. Calls `moved` after each new position, and `tell` for a new notice.

    `expert_is_ready` is asked at the expert's turn, and at no other time.
    """

    last_seen_ply: int  # the ply after which the moves are news to the user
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
        return self.session.states[self.last_seen_ply : self.session.at + 1]

    @property
    def has_deck(self) -> bool:
        return "deck" in self.state.options.described()

    @property
    def next_options(self) -> Any:
        """The options of a new game: this one's, with the user's deck as it is now."""
        options: Any = self.state.options
        if self.has_deck and not self.keeps_deck:
            otherwise = standard_deck() if self.session.shared else options.deck  # a sender's deck stays in their game
            return replace(options, deck=kept_deck().for_a_game(otherwise))
        return options

    def new_game(self, seed: int | None = None, level: Level | None = None) -> None:
        old = self.session
        changes, planned_seed, seats, dice = self.planned or NextGame({}, None, old.seats, old.dice)
        options = replace(self.next_options, **changes)
        start = old.state.set_up(level.applied(options) if level else options)
        self.begin(Session(start, planned_seed if seed is None else seed, seats, dice))

    def begin(self, session: Session) -> None:
        """Switch to `session`. If that interrupts a game, the user can return to it until the next move."""
        old = self.session
        in_play = old.states[-1].to_move and (old.can_undo or old.can_redo)
        self.load_session(session, old if in_play else self.interrupted)

    def load_session(self, session: Session, interrupted: Session | None = None) -> None:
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
                tr("You left a game in mid-play."), tr("Go back to it"), partial(self.load_session, interrupted)
            )
        self.last_seen_ply = 0 if is_new else session.last_stop
        self._moved(Change.BEGUN, is_new)

    def play(self, *moves: Move | str, tapped: bool = True) -> None:
        """Make the moves, and let chance and the bots answer."""
        start = self.session.at
        self._change(lambda session: session.play(*moves))
        self.last_seen_ply = start
        self._answer(Change.PLAYED, tapped)

    def seat(self, seat: str, player: SeatPlayer) -> None:
        """Go on with another player in a seat, or ask the same one again."""
        self.session.seats = self.session.seats | {seat: player}
        self.journal, self.left, self.offer, self.last_seen_ply = Journal(self.session), None, None, self.session.at
        self._answer(Change.PLAYED)

    @property
    def awaits_expert(self) -> bool:
        """Whether the game has stopped because the expert was not ready. The board is free meanwhile."""
        return self.state is self._held

    def let_expert_move(self) -> None:
        # If the user has not moved yet, the game has only been looked at.
        self._answer(Change.PLAYED if self.session.can_undo else Change.NAVIGATED)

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
        """Apply `change` to the session, or to a branch of it if `should_branch`. The old one then goes to `left`."""
        old = self.session
        session = old.branch() if old.should_branch else old
        change(session)
        self.left = self.offer = self.interrupted = None
        if session is not old:
            old.at = len(old.states) - 1
            self.session, self.journal, self.left = session, Journal(session), old

    def replace_with(self, states: Sequence[State], offer: Notice | None = None) -> None:
        """Replace the game's positions with `states`, as after a correction. The caller must notify the views."""
        self._change(lambda session: session.take_line(states))
        self.offer, self.last_seen_ply = offer, self.session.last_stop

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
        self.last_seen_ply = self.session.last_stop
        self._moved(Change.NAVIGATED, False)

    def propose(self, offer: Notice | None) -> None:
        self.offer = offer
        self._tell(Change.MARKED)
