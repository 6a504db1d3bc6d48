"""The table of a board: the position or a moment of the past, what can be clicked there, and the log."""

from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

from forsale_furnace import Move
from forsale_furnace.art import scene_of
from forsale_furnace.art.scene import Scene
from forsale_furnace.rules.furnace.cards import Card
from forsale_furnace.rules.levels import level_of
from forsale_furnace.rules.narration import move_in_words
from forsale_furnace.rules.state import DRAW
from forsale_furnace.rules.wording import capital, listed
from forsale_furnace.storage.own_deck import deck_name, keep_card

from ....common.panel import Panel
from ....games import CHOICES
from ....games.furnace.pickers import MendedCard
from ....table.choices import Choice, Choices, Pick, rule_in_full
from ....table.markup import side_button
from ....table.widget import Table
from ...line import Change, Notice
from ...model import BoardModel
from ...screen import Drawer
from .advice import with_advice
from .beside_box import beside_the_box
from .counting import counting_screen
from .empty_seat import who_plays
from .log import log
from .mend import mend_screen

_WATCH_MS = 900


class TableView:
    def __init__(self, model: BoardModel, panel: Panel) -> None:
        self._model, self._line, self._screen = model, model.line, model.screen
        self.table = Table(
            panel.on_click(lambda choice: self._do(choice.value)), panel.on_click(self._side_clicked), framed=True
        )
        model.watch(self._draw)

    def _do(self, value: Any) -> None:
        if isinstance(value, MendedCard):
            self._mend_card(*value)
        elif isinstance(value, Pick):
            self._screen.pick(value.items)
        elif isinstance(value, Move):
            self._model.try_move(value)
        elif isinstance(value, list):
            self._line.play(*value)
        else:
            value()

    def _mend_card(self, card: Card, then: Any) -> None:
        """In this game first, so that play goes on even if the profile cannot be saved."""
        deck = self._line.state.options.named()["deck"]
        self._model.mend_card(card)
        self._do(then)
        word = keep_card(card, deck)
        self._line.propose(Notice(f"{self._line.offer.words} {word}" if self._line.offer else word))

    def _side_clicked(self, key: str) -> None:
        model, present = self._model, len(self._line.journal.entries)
        cursor = present if model.screen.cursor is None else model.screen.cursor
        match key.split(":"):
            case ["journal", "back" | "forward" as way]:
                model.screen.show(cursor + (1 if way == "forward" else -1))
            case ["journal", line] if line.isdigit():
                model.screen.show(int(line))
            case ["offer", "accept"] if model.line.offer and model.line.offer.accept:
                model.line.offer.accept()
            case ["offer", "dismiss"]:
                model.line.propose(None)

    def _draw(self, change: Change) -> None:
        if change in (Change.OPENED, Change.CLOSED) or (change is Change.PREFERRED and not self._line.session.dice):
            return
        model, entries, news = self._model, self._line.journal.entries, ""
        if change is Change.WAITING:
            scene = self._scene()
            choices = Choices("Your bot is thinking…" if model.line.session.guests else "The expert is thinking…")
        elif model.screen.cursor is not None:
            scene, choices = self._past(model.screen.cursor)
        else:
            scene, choices = self._present()
            if change is not Change.MARKED and not model.line.session.dice:
                news = " ".join(entry.sentence for entry in entries if entry.ply > model.line.news_after)
        side = _offer(model.line.offer) + log(
            entries, model.line.news_after, model.screen.cursor, model.line.state.options
        )
        scene = scene._replace(remark=_remark(model))
        self.table.show(scene, choices, side=side, spoken=news, same_turn=change is Change.MARKED)

    @property
    def _near(self) -> str | None:
        """Of several people, the one who is choosing a card to sell; otherwise the first."""
        state, people = self._line.state, self._line.session.people
        return state.turn if state.awaits == "play" and state.turn in people else next(iter(people), None)

    def _scene(self) -> Scene:
        session = self._line.session
        scene = scene_of(session.state.view(session.viewer), session.names, self._near)
        were = session.states[self._line.news_after].scores
        changes = (s if s.points is None else s._replace(change=s.points - were[s.seat]) for s in scene.scores)
        return scene._replace(scores=tuple(changes))

    def _present(self) -> tuple[Scene, Choices]:
        model, scene = self._model, self._scene()
        if model.line.awaits_expert:
            return scene, Choices("The expert is getting ready…", "It will then move by itself.")
        if seat := model.line.session.unfilled:
            return scene, who_plays(model, seat)
        if model.screen.mending:
            return mend_screen(model, model.screen.mending, scene)
        if model.coach.is_counting:
            return counting_screen(model, scene)
        if model.line.session.dice:
            return beside_the_box(model, scene, self._asked)
        screens = self._before_a_secret(scene)
        return screens[model.screen.passed] if model.screen.passed < len(screens) else (scene, self._asked())

    def _asked(self) -> Choices:
        model, state = self._model, self._line.state
        if state.to_move is None:
            return self._result()
        choices = with_advice(
            CHOICES[state.game](state.view(state.to_move), model.line.session.names, model.screen.picked), model
        )
        if not (model.coach.question and model.coach.is_waiting):
            return choices
        if move := model.coach.question.move:
            unchecked = {"unchecked": Choice(partial(model.line.play, move), "Play it now")}
            note = f"The tutor will check {move_in_words(state, move)} once it is ready."
            return replace(choices.with_buttons(unchecked), note=note)
        return replace(choices, note="You can play on while the coach gets ready.")

    def _before_a_secret(self, scene: Scene) -> list[tuple[Scene, Choices]]:
        """Where people share the screen: the sale that has just ended, for all to see, and then a cover."""
        model = self._model
        if model.line.state.awaits != "play" or len(model.line.session.people) < 2:
            return []
        name = model.line.session.names[model.line.state.turn]
        ready = {"go-on": Choice(model.screen.go_on, f"I am {name}", look="primary")}
        cover = Choices(f"Pass the screen to {name}.", "The others look away: the choice is secret.", buttons=ready)
        screens = [(scene.only("market", "last"), cover)]
        news = (entry for entry in model.line.journal.entries if entry.ply > model.line.news_after)
        if sales := [entry.sentence for entry in news if entry.event.kind == "sell"]:
            onward = {"go-on": Choice(model.screen.go_on, "Next sale", look="primary")}
            screens.insert(0, (scene.only("last"), Choices("The cards are turned up.", buttons=onward, lines=sales)))
        return screens

    def _result(self) -> Choices:
        model, state, names = self._model, self._line.state, self._line.session.names
        verdict = "A draw" if state.winner == DRAW else f"{capital(names[state.winner or ''])} won"
        ties = [entry.sentence for entry in model.line.journal.entries if entry.event.kind.startswith("tie-")]
        buttons = {"again": Choice(model.line.new_game, "Play again")}
        if model.line.session.can_review:
            buttons = {
                "review": Choice(lambda: model.screen.open(Drawer.REVIEW), "Review this game", look="primary")
            } | buttons
        scores = listed(f"{names[seat]} {score}" for seat, score in state.scores.items())
        return Choices(f"{verdict}.", " ".join([f"Final scores: {scores}.", *ties]), buttons=buttons)

    def _past(self, cursor: int) -> tuple[Scene, Choices]:
        model, session, entry = self._model, self._line.session, self._line.journal.entries[cursor]
        buttons = {
            "back": Choice(lambda: model.screen.show(cursor - 1), "Back", repeats=True),
            "next": Choice(
                model.screen.show_next, "Next", look="primary", repeats=True, timer=_WATCH_MS * model.screen.watching
            ),
            "skip": Choice(
                lambda: model.screen.show(None), "Skip to the end" if model.line.state.winner else "Skip to now"
            ),
        }
        if session.stop_from(entry.ply) not in (None, session.at):
            buttons["play-on"] = Choice(lambda: model.line.go_to(entry.ply), "Play on from here")
        scene = scene_of(model.line.journal.table_after(entry), session.names, self._near)
        scene = scene._replace(scores=tuple(score._replace(to_move=False) for score in scene.scores))
        note = rule_in_full(entry.event.rule, model.line.state.options)
        return scene, Choices(entry.sentence, note, buttons=buttons, on_top=bool(session.dice), steady=True)


def _remark(model: BoardModel) -> str:
    options = model.line.state.options.named()
    level = level_of(model.line.state.game, options)
    if not level and model.line.state.options.house_rules():  # there is room for three words at most
        return "Own variant" if "deck" in model.line.state.options.changes() else "House rules"
    remarks = (
        level.name if level and not level.is_published else "",
        deck_name(options["deck"]) if model.line.has_deck else "",
    )
    return " · ".join(filter(None, remarks))


def _offer(offer: Notice | None) -> str:
    if offer is None:
        return ""
    buttons = side_button("offer:dismiss", "OK")
    if offer.stay:
        buttons = side_button("offer:dismiss", offer.stay, "primary") + side_button("offer:accept", offer.caption)
    elif offer.accept:
        buttons = side_button("offer:accept", offer.caption, "primary") + side_button("offer:dismiss", "Not now")
    return (
        f'<div class="ff-offer" data-key="offer" role="status"><span>{escape(offer.words)}</span>'
        f'<span class="ff-buttons">{buttons}</span></div>'
    )
