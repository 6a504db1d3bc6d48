"""The editor's panel: it leads through the steps to the whole table, keeps the draft, and undoes."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple
from zlib import crc32

from forsale_furnace import State
from forsale_furnace.art import COVERS, scene_of, tile
from forsale_furnace.art.scene import Piece, Scene, Zone
from forsale_furnace.art.still import still
from forsale_furnace.rules.games import BASE
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.position import POSITIONS, root_position, without_history
from forsale_furnace.rules.position_lines import read_line, write_lines
from forsale_furnace.storage.designs import POSITION_SECTION, keep_design, kept_design
from forsale_furnace.storage.disk import warn_on_failure

from ..common.panel import Panel, close_all, row
from ..games.real_table import Picker
from ..table.choices import Choice, Choices, Pick, Picked
from ..table.widget import Table
from .overview import Way, contents, steps_of, whole_table
from .steps import Draft, StepDone, Typed, blank

TABLE, CONTENTS, GAME = "table", "contents", "game"  # the screens that are no step of a game's own
_RESUMED = tr("This is the position that you were setting up. Start afresh drops it.")


class _Place(NamedTuple):
    """All that Undo brings back, and that a reload keeps."""

    draft: Draft
    screen: str
    is_guided: bool  # whether a step leads to the next, and not back to the table


class Editor(Panel):
    """Sets up a position, starting from one of `origins`. It then calls `go_on` with its state, the way and the draft.

    With `leave`, it has a button that calls that. With `draft`, it shows that, and not the one that it last kept.
    """

    def __init__(
        self,
        origins: Mapping[str, State],
        go_on: Callable[[State, Way, Draft], object],
        seed: int | None = None,
        leave: Callable[[], object] | None = None,
        draft: Draft | None = None,
    ) -> None:
        super().__init__()
        self._drafts = {name: _draft_of(state) for name, state in origins.items()}
        self._go_on, self._seed = go_on, seed
        self._key = f"{crc32(repr([*map(_identity, self._drafts.values())]).encode()):08x}"
        self._earlier: list[_Place] = []
        self._picked: Picked = ()
        self.board: Any = None  # the one that has taken its place
        self.table = Table(self.on_click(self._clicked), framed=True)
        self.undo_button = self.button(tr("Undo"), self._undo, "undo")
        tip = tr("Undo brings this back.")
        buttons = [
            self.button(tr("Start afresh"), lambda: self._move_to(self._first_place()), "eraser", tip),
            self.undo_button,
            self.button(tr("Previous step"), self._step_back, "arrow-left"),
            self.button(tr("All steps"), partial(self._open, CONTENTS), "list"),
            self.button(tr("The table"), partial(self._open, TABLE), "th"),
            *([self.button(tr("Back to the game"), leave, "times")] if leave else []),
        ]
        self.add_class("ff-board").add_class("ff-editor").arrange(row(*buttons).add_class("ff-toolbar"), self.table)
        if draft:
            self._place = _Place(draft, TABLE, is_guided=False)
            self._draw()
        else:
            self._restore()

    @property
    def draft(self) -> Draft:
        return self._place.draft

    def _first_place(self) -> _Place:
        draft = next(iter(self._drafts.values()))
        if draft != blank(draft.start):
            return _Place(draft, TABLE, is_guided=False)
        return _Place(draft, GAME if len(self._drafts) > 1 else "position", is_guided=True)

    def _restore(self) -> None:
        """Show the draft that was last made from these origins. One that does not fit gives way to a fresh one."""
        with suppress(ValueError, LookupError, TypeError):  # the profile may have been edited, or the deck changed
            kept = kept_design(self._key, POSITION_SECTION)
            start = self._drafts[kept["origin"]].start
            readers = POSITIONS[start.game].readers(start)
            draft = Draft(start, dict(read_line(str(line), readers) for line in kept["lines"]))
            self._place = _Place(draft, str(kept["screen"]), bool(kept["guided"]))
            scene_of(draft.table)
            return self._draw(notice=_RESUMED * (_identity(draft) != _identity(self._first_place().draft)))
        self._place = self._first_place()
        self._draw()

    def _move_to(self, place: _Place, picked: Picked = ()) -> None:
        if place.draft != self.draft:
            self._earlier.append(self._place)
        self._show(place, picked)

    def _undo(self) -> None:
        if self._earlier:
            self._show(self._earlier.pop())

    def _show(self, place: _Place, picked: Picked = ()) -> None:
        was, self._place, self._picked = self._place, place, picked
        origin = next(name for name, draft in self._drafts.items() if _table_of(draft) == _table_of(place.draft))
        kept = {"origin": origin, "screen": place.screen, "guided": place.is_guided}
        with warn_on_failure(self.warn):  # first, so that what is shown has been kept
            keep_design(self._key, kept | {"lines": write_lines(place.draft.position)}, POSITION_SECTION)
        self._draw(same_turn=was.screen == place.screen)

    def _open(self, screen: str) -> None:
        self._show(self._place._replace(screen=screen))

    def _step_back(self) -> None:
        screens, here = self._screens(self.draft), self._place.screen
        self._open(screens[max(0, screens.index(here) - 1)] if here in screens else TABLE)

    def _screens(self, draft: Draft) -> list[str]:
        return [GAME] * (len(self._drafts) > 1) + [step.entries[0] for step in steps_of(draft)] + [TABLE]

    def _clicked(self, choice: Choice) -> None:
        match choice.value:
            case Pick(picked):
                self._picked = picked
                self._draw(same_turn=True)
            case Typed(draft, picked):
                self._move_to(self._place._replace(draft=draft), picked)
            case Draft():
                self._move_to(self._place._replace(draft=choice.value))
            case StepDone(draft):
                screens, here = self._screens(draft), self._place.screen
                screen = screens[screens.index(here) + 1] if self._place.is_guided and here in screens else TABLE
                self._move_to(_Place(draft, screen, self._place.is_guided and screen != TABLE))
            case action:
                action()

    def _draw(self, same_turn: bool = False, notice: str = "") -> None:
        draft, steps = self.draft, steps_of(self.draft)
        scene, screen = scene_of(draft.table), self._place.screen
        step = next((step for step in steps if step.entries[0] == screen), None)
        if step:
            (rows, choices), number = step.screen(draft, self._picked), steps.index(step)  # the round sets the rest
            onward = Choice(StepDone(draft), tr("Next") if self._place.is_guided else tr("Done"), look="primary")
            choices = choices.with_buttons({} if "next" in choices.buttons else {"next": onward})
            progress = tr("Step {number} of {steps}", number=number, steps=len(steps) - 1)
            scene = Scene(scene.cloth, step.title, (), rows, progress * bool(number))
        elif screen in (GAME, CONTENTS):
            rows, choices = self._games() if screen == GAME else contents(draft, self._open)
            scene = Scene(scene.cloth, tr("Set up a position"), (), rows)
        else:
            choices = whole_table(draft, scene, self._seed, self._open, self._leave_by)
            scene = scene._replace(scores=tuple(score._replace(to_move=False) for score in scene.scores))
        self.undo_button.disabled = not self._earlier
        self.table.show(scene, choices, notice=notice, same_turn=same_turn)

    def _games(self) -> Picker:
        pieces, choices = [], {}
        for name, origin in self._drafts.items():
            # Choosing the same game again loses nothing.
            draft = self.draft if _table_of(origin) == _table_of(self.draft) else origin
            pieces.append(Piece(f"start:{name}", tile(COVERS[draft.start.game])))
            choices[f"start:{name}"] = Choice(StepDone(draft), _title(draft.start))
        zone = Zone("picker:games", tr_in("to choose from", "Games"), (tuple(pieces),))
        return ((zone,),), Choices(tr("Which game is it?"), "", choices)

    def _leave_by(self, state: State, way: Way) -> None:
        self._go_on(state, way, self.draft)

    def give_way_to(self, board: Panel) -> None:
        """Show a board in the editor's place."""
        close_all(self.children[1:])
        self.board = board
        self.remove_class("ff-board").remove_class("ff-editor").arrange(board)

    def still(self) -> str:
        return still(self.table.scene).img()

    def summary(self) -> str:
        return tr("Position editor. {stage}", stage=self.table.scene.stage)


def _draft_of(state: State) -> Draft:
    """Return a game's last position with a decision, or a blank one. The editor always asks for the player's stock."""
    kept = {"production": "kit"} if state.produces_at_table else {}
    start = state.set_up(replace(state.options, **kept))
    position = root_position(without_history(state.view()))
    return Draft(start, position) if position else blank(start)


def _identity(draft: Draft) -> tuple[object, ...]:
    """Return what tells one origin from another. The deck is left out, so that mending a card loses no draft."""
    options = {name: value for name, value in draft.start.options.changes().items() if name != "deck"}
    return draft.start.game, options, write_lines(draft.position)


def _table_of(draft: Draft) -> tuple[str, int]:
    return draft.start.game, len(draft.start.seats)


def _title(start: State) -> str:
    return tr("{game}, {seats} seats", game=start.title, seats=len(start.seats)) if start.game == BASE else start.title
