"""The table of a board: the position or a moment of the past, what can be clicked there, and the log."""

from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

from forsale_furnace import Move
from forsale_furnace.art import scene_of
from forsale_furnace.art.scene import Scene
from forsale_furnace.rules.furnace.cards import Card
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.levels import level_of
from forsale_furnace.rules.names import NAMES
from forsale_furnace.rules.narration import move_in_words
from forsale_furnace.rules.spelling import one_line
from forsale_furnace.rules.state import DRAW
from forsale_furnace.rules.wording import capital, listed, sentences
from forsale_furnace.storage.own_deck import deck_name, keep_card

from ....games import CHOICES
from ....games.furnace.pickers import MendedCard
from ....table.choices import Choice, Choices, Pick, rule_in_full
from ....table.markup import side_button
from ....table.widget import Table
from ...line import Change, GameLine, Notice
from ...screen import Drawer
from ...session import GUEST, PERSON, player_name
from .. import View
from .advice import comparison_screen, with_advice
from .beside_box import beside_the_box, counting_screen
from .log import log
from .mend import mend_screen

_WATCH_MS = 900
_STAND_INS = (PERSON, "steady", "seasoned", "expert")
_LONGEST_FAILURE = 240
_GONE = tr("A bot of your own sat there, and a save cannot hold a bot.")
_STOPPED = tr("The bot was stopped before it had moved.")


class TableView(View):
    def build(self) -> None:
        chosen = self.panel.on_click(lambda choice: self._do(choice.value))
        self.table = Table(chosen, self.panel.on_click(self._side_clicked), framed=True)

    def _do(self, value: Any) -> None:
        if isinstance(value, MendedCard):
            self._mend_card(*value)
        elif isinstance(value, Pick):
            self.screen.pick(value.items)
        elif isinstance(value, Move):
            self.model.try_move(value)
        elif isinstance(value, list):
            self.line.play(*value)
        else:
            value()

    def _mend_card(self, card: Card, then: Any) -> None:
        """Mend a card in this game and then in the profile, so that play goes on even if that cannot be saved."""
        deck = self.line.state.options.named()["deck"]
        self.model.mend_card(card)
        self._do(then)
        is_own = not self.line.session.shared  # or the sender's whole deck might become the user's
        word = keep_card(card, deck) if is_own else tr("Card {id} is changed only in this shared game.", id=card.id)
        self.line.propose(Notice(sentences(self.line.offer.words, word) if self.line.offer else word))

    def _side_clicked(self, key: str) -> None:
        present = len(self.line.journal.entries)
        cursor = present if self.screen.cursor is None else self.screen.cursor
        match key.split(":"):
            case ["journal", "back" | "forward" as way]:
                self.screen.show(cursor + (1 if way == "forward" else -1))
            case ["journal", entry] if entry.isdigit():
                self.screen.show(int(entry))
            case ["offer", "accept"] if self.line.offer and self.line.offer.accept:
                self.line.offer.accept()
            case ["offer", "dismiss"]:
                self.line.propose(None)

    def changed(self, change: Change) -> None:
        if change is Change.DRAWER or (change is Change.PREFERENCES_CHANGED and not self.line.session.dice):
            return
        entries, cursor, news = self.line.journal.entries, self.screen.cursor, ""
        if change is Change.WAITING:
            thinking = tr("Your bot is thinking…") if self.line.session.guests else tr("The expert is thinking…")
            scene, choices = self._scene(), Choices(thinking)
        else:
            scene, choices = self._present() if cursor is None else self._past(cursor)
            choices = self.screen.explained(choices)
            if cursor is None and change is not Change.MARKED and not self.line.session.dice:
                news = sentences(*(entry.sentence for entry in entries if entry.ply > self.line.last_seen_ply))
        side = _offer(self.line.offer) + log(entries, self.line.last_seen_ply, cursor, self.line.state.options)
        if self.coach.advice.comparison and cursor is None:
            side = news = ""  # the log is of the real game
        else:
            scene = scene._replace(remark=_remark(self.line))
        self.table.show(scene, choices, side=side, spoken=news, same_turn=change is Change.MARKED)

    @property
    def _near(self) -> str | None:
        """The seat at the near edge: the person who is choosing a card to sell, or else the first person."""
        state, people = self.line.state, self.line.session.people
        return state.turn if state.awaits == "play" and state.turn in people else next(iter(people), None)

    def _scene(self) -> Scene:
        session = self.line.session
        scene = scene_of(session.state.view(session.viewer), session.names, self._near)
        were = session.states[self.line.last_seen_ply].scores
        changes = (s if s.points is None else s._replace(change=s.points - were[s.seat]) for s in scene.scores)
        return scene._replace(scores=tuple(changes))

    def _present(self) -> tuple[Scene, Choices]:
        if comparison := self.coach.advice.comparison:
            return comparison_screen(self.model, comparison)
        scene = self._scene()
        if self.line.awaits_expert:
            return scene, Choices(tr("The expert is getting ready…"), tr("It will then move by itself."))
        if seat := self.line.session.unfilled:
            return scene, _who_plays(self.line, seat)
        if self.screen.mending:
            return mend_screen(self.model, self.screen.mending, scene)
        if self.coach.is_counting:
            return counting_screen(self.model, scene)
        if self.line.session.dice:
            return beside_the_box(self.model, scene, self._asked)
        screens = self._before_a_secret(scene)
        return screens[self.screen.passed] if self.screen.passed < len(screens) else (scene, self._asked())

    def _asked(self) -> Choices:
        state = self.line.state
        if state.to_move is None:
            return self._result()
        plain = CHOICES[state.game](state.view(state.to_move), self.line.session.names, self.screen.picked)
        choices = with_advice(plain, self.model)
        if not (self.coach.question and self.coach.is_waiting):
            return choices
        if move := self.coach.question.move:
            unchecked = {"unchecked": Choice(partial(self.line.play, move), tr("Play it now"))}
            note = tr("The tutor will check {move} once it is ready.", move=move_in_words(state, move))
            return replace(choices.with_buttons(unchecked), note=note)
        return replace(choices, note=tr("You can play on while the coach gets ready."))

    def _before_a_secret(self, scene: Scene) -> list[tuple[Scene, Choices]]:
        """Return the screens before a secret choice among several people: the last sale's outcome, then a cover."""
        if self.line.state.awaits != "play" or len(self.line.session.people) < 2:
            return []
        name = self.line.session.names[self.line.state.turn]
        ready = {"go-on": Choice(self.screen.go_on, tr("I am {name}", name=name), look="primary")}
        note = tr("The others look away: the choice is secret.")
        cover = Choices(tr("Pass the screen to {name}.", name=name), note, buttons=ready)
        screens = [(scene.only("market", "last"), cover)]
        news = (entry for entry in self.line.journal.entries if entry.ply > self.line.last_seen_ply)
        if sales := [entry.sentence for entry in news if entry.event.kind == "sell"]:
            onward = {"go-on": Choice(self.screen.go_on, tr("Next sale"), look="primary")}
            outcome = Choices(tr("The cards are turned up."), buttons=onward, lines=sales)
            screens.insert(0, (scene.only("last"), outcome))
        return screens

    def _result(self) -> Choices:
        state, names = self.line.state, self.line.session.names
        verdict = tr("A draw.") if state.winner == DRAW else capital(tr("{who} won.", who=names[state.winner or ""]))
        ties = [entry.sentence for entry in self.line.journal.entries if entry.event.kind.startswith("tie-")]
        review = Choice(partial(self.screen.open, Drawer.REVIEW), tr("Review this game"), look="primary")
        buttons = {"review": review} if self.line.session.can_review else {}
        buttons["again"] = Choice(self.line.new_game, tr("Play again"))
        scores = listed(tr_in("final", "{name} {score}", name=names[seat], score=n) for seat, n in state.scores.items())
        return Choices(verdict, sentences(tr("Final scores: {scores}.", scores=scores), *ties), buttons=buttons)

    def _past(self, cursor: int) -> tuple[Scene, Choices]:
        screen, session, entry = self.screen, self.line.session, self.line.journal.entries[cursor]
        skip = tr("Skip to the end") if session.state.winner else tr("Skip to now")
        timer = _WATCH_MS * screen.watching
        buttons = {
            "back": Choice(lambda: screen.show(cursor - 1), tr("Back"), repeats=True),
            "next": Choice(screen.show_next, tr("Next"), look="primary", repeats=True, timer=timer),
            "skip": Choice(lambda: screen.show(None), skip),
        }
        if session.stop_from(entry.ply) not in (None, session.at):
            buttons["play-on"] = Choice(lambda: self.line.go_to(entry.ply), tr("Play on from here"))
        scene = scene_of(self.line.journal.table_after(entry), session.names, self._near)
        scene = scene._replace(scores=tuple(score._replace(to_move=False) for score in scene.scores))
        note = rule_in_full(entry.event.rule, self.line.state.options)
        return scene, Choices(entry.sentence, note, buttons=buttons, on_top=bool(session.dice), steady=True)


def _remark(line: GameLine) -> str:
    """Return the words beside the round that name a start from a position, the level, the house rules or the deck."""
    options = line.state.options
    level = None if line.state.is_from_position else level_of(line.state.game, options.named())
    if not level and options.house_rules():  # there is room for three words at most
        return tr("Own variant") if "deck" in options.changes() else tr("House rules")
    level_name = level.name if level and not level.is_published else ""
    deck = deck_name(options.named()["deck"]) if line.has_deck else ""
    return " · ".join(filter(None, (level_name, deck))) or tr("Position") * line.state.is_from_position


def _offer(offer: Notice | None) -> str:
    if offer is None:
        return ""
    buttons = side_button("offer:dismiss", tr("OK"))
    if offer.stay:
        buttons = side_button("offer:dismiss", offer.stay, "primary") + side_button("offer:accept", offer.caption)
    elif offer.accept:
        buttons = side_button("offer:accept", offer.caption, "primary") + side_button("offer:dismiss", tr("Not now"))
    return (
        f'<div class="ff-offer" data-key="offer" role="status"><span>{escape(offer.words)}</span>'
        f'<span class="ff-buttons">{buttons}</span></div>'
    )


def _who_plays(line: GameLine, seat: str) -> Choices:
    """Ask who is to play a seat whose bot has failed, or is not to be had."""
    session, present = line.session, line.session.seats[seat]
    buttons = {}
    for number, guest in enumerate(line.guests):
        caption = tr("Ask it again") if guest == present else guest.name[:30]
        buttons[f"guest-{number}"] = Choice(partial(line.seat, seat, guest), caption, look="primary")
    for player in _STAND_INS:
        buttons[player] = Choice(partial(line.seat, seat, player), capital(player_name(player)))
    title = NAMES.title(seat) if len(session.seats) > 1 else tr("your seat")
    if present == GUEST:
        return Choices(tr("Who plays {seat}?", seat=title), _GONE, buttons=buttons)
    failure = one_line(session.failure)
    failure = failure if len(failure) <= _LONGEST_FAILURE else f"{failure[:_LONGEST_FAILURE]}…"
    prompt = tr("A bot did not move. The game is kept: who plays {seat} now?", seat=title)
    return Choices(prompt, buttons=buttons, lines=[failure or _STOPPED], roomy=True)
