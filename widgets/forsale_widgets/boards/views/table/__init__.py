"""The table of a board: the position or a moment of the past, what can be clicked there, and the log."""

from dataclasses import replace

from forsale_furnace import Move
from forsale_furnace.art import scene_of
from forsale_furnace.art.scene import Scene
from forsale_furnace.rules.state import DRAW
from forsale_furnace.rules.wording import capital, listed

from ....common.panel import Panel
from ....games import CHOICES, COMPANIONS
from ....table.choices import Choice, Choices, Pick, rule_in_full
from ....table.widget import Table
from ...model import BoardModel, Change, Drawer
from .advice import with_advice
from .log import log

_WATCH_MS = 900
_FEW_STEPS = 7  # more than these get a screen of their own


class TableView:
    def __init__(self, model: BoardModel, panel: Panel) -> None:
        self._model = model
        self.table = Table(panel.guard(self._chosen), panel.guard(self._log_clicked))
        model.watch(self._draw)

    def _chosen(self, choice: Choice) -> None:
        value = choice.value
        if isinstance(value, Pick):
            self._model.pick(value.items)
        elif isinstance(value, Move):
            self._model.try_move(value)
        elif isinstance(value, list):
            self._model.play(*value)
        else:
            value()

    def _log_clicked(self, key: str) -> None:
        present = len(self._model.journal.entries)
        cursor = present if self._model.cursor is None else self._model.cursor
        self._model.show({"back": cursor - 1, "forward": cursor + 1}.get(key, int(key) if key.isdigit() else present))

    def _draw(self, change: Change) -> None:
        if change in (Change.OPENED, Change.CLOSED):
            return
        model, entries, news = self._model, self._model.journal.entries, ""
        if change is Change.WAITING:
            scene = self._scene()
            choices = Choices("The expert is thinking…", "Its first move may take a minute, while it gets ready.")
        elif model.cursor is not None:
            scene, choices = self._past(model.cursor)
        else:
            scene, choices = self._present()
            if change is not Change.MARKED and not model.session.dice:
                news = " ".join(entry.sentence for entry in entries if entry.ply > model.news_after)
        journal = log(entries, model.news_after, model.cursor)
        self.table.show(scene, choices, journal=journal, spoken=news, same_turn=change is Change.MARKED)

    def _scene(self) -> Scene:
        session = self._model.session
        return scene_of(session.state.view(session.viewer), session.names, session.viewer)

    def _present(self) -> tuple[Scene, Choices]:
        model, scene = self._model, self._scene()
        if model.session.dice:
            return self._beside_the_box(scene)
        if model.state.awaits == "play" and len(model.session.people) > 1 and not model.ready:
            return scene.only("market"), self._cover()
        return scene, self._asked()

    def _asked(self) -> Choices:
        model, state = self._model, self._model.state
        if state.to_move is None:
            return self._result()
        return with_advice(CHOICES[state.game](state.view(state.to_move), model.session.names, model.picked), model)

    def _beside_the_box(self, scene: Scene) -> tuple[Scene, Choices]:
        """First the steps for the real pieces, then what can be tapped; the opponent's side comes last."""
        model, companion = self._model, COMPANIONS[self._model.state.game]
        steps = companion.steps(model.session.states[model.news_after : model.session.at + 1])
        if len(steps) > _FEW_STEPS and not model.ready:
            done = {"go-on": Choice(model.go_on, "Done", look="primary")}
            prompt = "Carry these out on the table."
            return scene, Choices(prompt, buttons=done, lines=steps, checklist=True, on_top=True)
        entry, choices = companion.picker(model.state, model.picked) or ((), self._asked())
        rows = [tuple(zone for zone in zones if any(zone.groups)) for zones in (*scene.rows[1:], scene.rows[0])]
        if not (choices.lines or model.ready):
            choices = replace(choices, lines=steps, numbered=True)
        return scene._replace(rows=(*entry, *filter(None, rows))), replace(choices, on_top=True)

    def _cover(self) -> Choices:
        name = self._model.session.names[self._model.state.turn]
        ready = {"go-on": Choice(self._model.go_on, f"I am {name}", look="primary")}
        return Choices(f"Pass the screen to {name}.", "The others look away: the choice is secret.", buttons=ready)

    def _result(self) -> Choices:
        model, state, names = self._model, self._model.state, self._model.session.names
        verdict = "A draw" if state.winner == DRAW else f"{capital(names[state.winner or ''])} won"
        ties = [entry.sentence for entry in model.journal.entries if entry.event.kind.startswith("tie-")]
        buttons = {"again": Choice(model.new_game, "Play again")}
        if not state.produces_at_table:
            buttons = {
                "review": Choice(lambda: model.open(Drawer.REVIEW), "Review this game", look="primary")
            } | buttons
        scores = listed(f"{names[seat]} {score}" for seat, score in state.scores.items())
        return Choices(f"{verdict}.", " ".join([f"Final scores: {scores}.", *ties]), buttons=buttons)

    def _past(self, cursor: int) -> tuple[Scene, Choices]:
        model, session, entry = self._model, self._model.session, self._model.journal.entries[cursor]
        buttons = {
            "back": Choice(lambda: model.show(cursor - 1), "Back", repeats=True),
            "next": Choice(model.show_next, "Next", look="primary", repeats=True, timer=_WATCH_MS * model.watching),
            "skip": Choice(lambda: model.show(None), "Skip to the end" if model.state.winner else "Skip to now"),
        }
        if session.stop_from(entry.ply) not in (None, session.at):
            buttons["play-on"] = Choice(lambda: model.go_to(entry.ply), "Play on from here")
        scene = scene_of(model.journal.table_after(entry), session.names, session.viewer)
        scene = scene._replace(scores=tuple(score._replace(to_move=False) for score in scene.scores))
        # On top, "Next" stays under the pointer while the table changes shape.
        return scene, Choices(entry.sentence, rule_in_full(entry.event.rule), buttons=buttons, on_top=True, steady=True)
