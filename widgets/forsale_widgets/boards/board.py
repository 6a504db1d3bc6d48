"""A game on its table, with the controls around it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from forsale_furnace import Move, State, write_record
from forsale_furnace.art import scene_of
from forsale_furnace.art.scene import Scene
from forsale_furnace.art.still import still
from forsale_furnace.rules.forsale.state import ForSale
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.state import DRAW
from forsale_furnace.rules.wording import capital, listed

from ..common.panel import Panel
from ..games.forsale.choices import forsale_choices
from ..games.furnace.choices import furnace_choices
from ..games.pickers import picker
from ..games.steps import instructions
from ..table.choices import Choice, Choices, Pick, rule_in_full
from ..table.widget import Table
from .journal import Journal
from .session import AT_ONCE, WATCH, Session, fresh_seed
from .views.autosave import Keeping
from .views.coach import Coaching
from .views.toolbar import Controls

_WATCH_MS = 900
_FEW_STEPS = 7  # more than these get a screen of their own


class Board(Panel):
    """Made by `board` and `companion`. Public: `state`, `record`, `play`, `undo`, `redo` and `new_game`."""

    def __init__(self, session: Session, *, pace: str = AT_ONCE, autosave: bool = True, own: bool = True) -> None:
        super().__init__()
        self._lock = threading.RLock()  # the coach answers from a thread
        self.pace = pace
        self._picked: tuple[Any, ...] = ()
        self.table = Table(self.guard(self._chosen), self.guard(self._journal_clicked))
        self.coaching = Coaching(self)
        self.keeping = Keeping(self, autosave)
        self.controls = Controls(self)
        self.arrange(self.keeping.banner, self.controls.toolbar, self.controls.above, self.table, self.controls.below)
        self.begin(session, own=own)
        if own:
            self.keeping.offer_to_resume()

    @property
    def state(self) -> State:
        return self.session.state

    @property
    def record(self) -> str:
        return write_record(self.state, seed=self.session.seed)

    def play(self, *moves: Move | str) -> None:
        """Make a move, and let chance and the bots answer."""
        with self._lock:
            session, start = self.session, self.session.at
            session.play(*moves)
            if "expert" in session.seats.values():
                waiting = Choices("The expert is thinking…", "Its first move may take a minute, while it gets ready.")
                self.table.show(self._scene(self.state), waiting, journal=self.journal.html(start, None))
            try:
                session.advance()
            finally:
                self.keeping.save(played=True)
                self._moved(start, paced=True)

    def undo(self) -> None:
        if self._picked and self.state.awaits != "bid":
            self._picked = self._picked[:-1]
            self.draw()
        else:
            self.travel(self.session.undo)

    def redo(self) -> None:
        self.travel(self.session.redo)

    def new_game(self, seed: int | None = None) -> None:
        """The same game, options and seats; without a seed, a fresh deal."""
        old = self.session
        self.begin(Session(old.states[0], fresh_seed() if seed is None else seed, old.seats, old.by_hand))

    def begin(self, session: Session, own: bool = True) -> None:
        """Put another game on the table. The one before stays saved. Only the user's `own` enter their history."""
        with self._lock:
            start = session.at
            session.advance()
            self.session, self.journal = session, Journal(session)
            self.keeping.begin(own)
            self.controls.begin()
            self._moved(start if start == 0 else self._last_stop(), paced=start == 0)

    def travel(self, go: Callable[[], object]) -> None:
        """Move along the game without playing."""
        with self._lock:
            go()
            self.keeping.save(played=False)
            self._moved(self._last_stop(), paced=False)

    def look_at(self, ply: int) -> None:
        """Show the table as it stood after that many moves."""
        self._step_to(max(0, sum(entry.ply <= ply for entry in self.journal.entries) - 1), watching=False)

    def _last_stop(self) -> int:
        return self.session.stop_before(self.session.at) or 0

    def _moved(self, since: int, paced: bool) -> None:
        self._since = since
        self._picked = ()
        self._ready = False  # past the cover of a secret sale, or a long list of steps
        self._watching = False
        self._cursor: int | None = None  # the log entry on show, when not at the present
        if paced and self.pace != AT_ONCE:
            people = self.session.people
            theirs = (n for n, e in enumerate(self.journal.entries) if e.ply > since and e.event.seat not in people)
            self._cursor, self._watching = next(theirs, None), self.pace == WATCH
        self.coaching.forget()
        self.draw()
        self.controls.moved()

    # Clicks

    def guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        def locked(*args: Any) -> None:
            with self._lock:
                callback(*args)

        return super().guard(locked)

    def _chosen(self, choice: Choice) -> None:
        value = choice.value
        if isinstance(value, Pick):
            self.pick(value.items)
        elif isinstance(value, Move):
            self.coaching.vet(value)
        elif isinstance(value, list):
            self.play(*value)
        else:
            value()

    def pick(self, items: tuple[Any, ...]) -> None:
        self._picked = items
        self.draw(same_turn=True)

    def _journal_clicked(self, key: str) -> None:
        present = len(self.journal.entries)
        cursor = present if self._cursor is None else self._cursor
        self._step_to({"back": cursor - 1, "forward": cursor + 1}.get(key, int(key) if key.isdigit() else present))

    def _step_to(self, entry: int | None, watching: bool = False) -> None:
        in_the_past = entry is not None and max(0, entry) < len(self.journal.entries)
        self._cursor = max(0, entry or 0) if in_the_past else None
        self._watching = watching
        self.draw()

    def to_the_present(self) -> None:
        if self._cursor is not None:
            self._step_to(None)

    def _go_on(self) -> None:
        self._ready = True
        self.draw()

    # Drawing

    def draw(self, same_turn: bool = False) -> None:
        entries = self.journal.entries
        scene, choices = self._present() if self._cursor is None else self._past(self._cursor)
        news = [entry.sentence for entry in entries if entry.ply > self._since] if self._cursor is None else []
        self.table.show(
            scene,
            choices,
            journal=self.journal.html(self._since, self._cursor),
            spoken="" if same_turn or self.session.by_hand else " ".join(news),
            same_turn=same_turn,
            timer=_WATCH_MS if self._watching and self._cursor is not None else 0,
        )
        self.controls.drawn(picking=bool(self._picked))

    def _scene(self, state: State) -> Scene:
        viewer = self.session.viewer
        return scene_of(state.view(viewer), self.session.names, viewer)

    def _present(self) -> tuple[Scene, Choices]:
        state, session = self.state, self.session
        scene = self._scene(state)
        if session.by_hand:
            return self._beside_the_box(scene)
        if state.awaits == "play" and len(session.people) > 1 and not self._ready:
            return scene.only("market"), self._cover()
        return scene, self._asked()

    def _asked(self) -> Choices:
        if self.state.to_move is None:
            return self._result()
        return self.coaching.added_to(self._moves(self.state.view(self.state.to_move)))

    def _beside_the_box(self, scene: Scene) -> tuple[Scene, Choices]:
        """First the steps for the real pieces, then what can be tapped; the opponent's side comes last."""
        steps = instructions(self.session.states[self._since : self.session.at + 1])
        if len(steps) > _FEW_STEPS and not self._ready:
            done = Choice(self._go_on, "Done", look="primary")
            return scene, Choices(
                "Carry these out on the table.", buttons=[done], lines=steps, checklist=True, on_top=True
            )
        entry, choices = picker(self.state, self._picked) or ((), self._asked())
        rows = [tuple(zone for zone in zones if any(zone.groups)) for zones in (*scene.rows[1:], scene.rows[0])]
        if not (choices.lines or self._ready):
            choices = replace(choices, lines=steps, numbered=True)
        return scene._replace(rows=(*entry, *filter(None, rows))), replace(choices, on_top=True)

    def _moves(self, view: State) -> Choices:
        if isinstance(view, Furnace):
            return furnace_choices(view, self._picked)
        assert isinstance(view, ForSale)
        return forsale_choices(view, self.session.names)

    def _cover(self) -> Choices:
        name = self.session.names[self.state.turn]
        ready = Choice(self._go_on, f"I am {name}", look="primary")
        return Choices(f"Pass the screen to {name}.", "The others look away: the choice is secret.", buttons=[ready])

    def _result(self) -> Choices:
        state, names = self.state, self.session.names
        verdict = "A draw" if state.winner == DRAW else f"{capital(names[state.winner or ''])} won"
        ties = [entry.sentence for entry in self.journal.entries if entry.event.kind.startswith("tie-")]
        buttons = [Choice(self.new_game, "Play again")]
        if self.coaching.knows_the_game:
            buttons.insert(0, Choice(self.controls.open_review, "Review this game", look="primary"))
        scores = listed(f"{names[seat]} {score}" for seat, score in state.scores.items())
        return Choices(f"{verdict}.", " ".join([f"Final scores: {scores}.", *ties]), buttons=buttons)

    def _past(self, cursor: int) -> tuple[Scene, Choices]:
        entries, session = self.journal.entries, self.session
        entry = entries[cursor]
        buttons = [
            Choice(lambda: self._step_to(cursor - 1), "Back", repeats=True),
            Choice(lambda: self._step_to(cursor + 1, self._watching), "Next", look="primary", repeats=True),
            Choice(self.to_the_present, "Skip to the end" if self.state.winner else "Skip to now"),
        ]
        if session.stop_from(entry.ply) not in (None, session.at):
            buttons.append(Choice(lambda: self.travel(lambda: session.go_to(entry.ply)), "Play on from here"))
        scene = scene_of(self.journal.table_after(entry), session.names, session.viewer)
        scene = scene._replace(scores=tuple(score._replace(to_move=False) for score in scene.scores))
        # On top, "Next" stays under the pointer while the table changes shape.
        return scene, Choices(entry.sentence, rule_in_full(entry.event.rule), buttons=buttons, on_top=True, steady=True)

    def still(self) -> str:
        return still(self.table.scene).img()

    def summary(self) -> str:
        return f"{self.state.title} board. {self.table.scene.stage}"

    def close(self) -> None:
        if hasattr(self, "controls"):
            self.controls.close()
        super().close()
