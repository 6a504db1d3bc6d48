"""The Settings drawer, and saving the pace, tutor and step length in the user's profile."""

from functools import partial
from typing import Any

import ipywidgets as widgets

from forsale_furnace.rules.arguments import key_of
from forsale_furnace.rules.furnace.cards import Deck
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.levels import LEVELS, Level, level_of
from forsale_furnace.rules.names import NAMES
from forsale_furnace.rules.options import Option, value_name
from forsale_furnace.rules.wording import listed, sentences
from forsale_furnace.storage import own_deck
from forsale_furnace.storage.decks import read_deck
from forsale_furnace.storage.disk import warn_on_failure
from forsale_furnace.storage.profile import remember, remembered
from forsale_furnace.storage.text import MOST_BYTES
from forsale_furnace.studies.results import level_rates

from ...common.panel import close_all, row
from ...common.transfer import Upload
from ...games.real_table import FULL, SHORT
from ...table.choices import rule_in_full
from ..line import Change, NextGame
from ..screen import Drawer, Pace
from ..session import GUEST, PLAYER_NAMES, SeatPlayer, player_name
from . import View

_PACES = {tr("at once"): Pace.AT_ONCE, tr("watch"): Pace.WATCH, tr("step by step"): Pace.STEP}
_DICE = {tr("the kit's"): "kit", tr("my own"): "own"}
_PRODUCTIONS = {"kit": tr("tracked by the kit"), "table": tr("kept on my table")}
_RATE = tr("<i>{bot}</i> {win_rate:.0%} ({low:.1%} to {high:.1%} of {games:,})")


def _rates(level: Level) -> str:
    rows = (row for row in level_rates(level) if row["bot"] != "random")
    rates = listed(_RATE.format_map({**row, "bot": player_name(row["bot"])}) for row in rows)
    return tr("Games won at this level, with the other options at their defaults: {rates}.", rates=rates)


def _option_control(about: Option, value: object) -> widgets.Dropdown:
    tip = sentences(tr("House rule."), about.house_rule) if about.house_rule else rule_in_full(about.rule)
    options = [(_PRODUCTIONS.get(str(each), value_name(each)), each) for each in about.choices]
    return widgets.Dropdown(description=about.label, options=options, value=value, tooltip=tip)


class SettingsDrawer(View):
    def build(self) -> None:
        self._game_id = ""
        self._players: dict[str, SeatPlayer] = {}  # as last shown
        self._deck: Deck | None = None
        # As text, since a number box would cut a long seed short without a word.
        self.seed = widgets.Text(description=tr("Seed"), placeholder=tr_in("seed", "fresh"), layout={"width": "150px"})
        self.seed.tooltip = tr("One seed always gives the same deals")
        self._seed_note = widgets.HTML().add_class("ff-note")
        self.pace = widgets.Dropdown(description=tr("Their moves"), options=_PACES, value=self.screen.pace)
        checkbox = partial(widgets.Checkbox, indent=False)
        self.tutor = checkbox(description=tr("Tutor: ask before a serious mistake"), value=self.coach.tutor)
        self.short = checkbox(description=tr("Only the automa's bids and totals"), value=self.screen.short)
        for control in self.pace, self.tutor, self.short:
            self.panel.watch(control, lambda: self.model.prefer(self.pace.value, self.tutor.value, self.short.value))
        self.start = self.panel.button(tr("Start a game with these"), self._start)
        self.start.button_style = "primary"
        self.options: dict[str, widgets.Dropdown] = {}
        self.seats: dict[str, widgets.Dropdown] = {}
        self._dice = widgets.Dropdown(description=tr("Dice and draws"), options=_DICE)
        self._deck_name = widgets.Label()
        self.deck_upload = Upload(tr("Use my deck file…"), self.panel.guard(self._keep), MOST_BYTES)
        self.standard = self.panel.button(tr("Use the built-in deck"), partial(self._choose, own=False))
        self.own = self.panel.button(tr("Use my deck"), partial(self._choose, own=True))
        self._deck_row = row(self._deck_name, self.standard, self.own, self.deck_upload)
        self._option_row, self._house_row, self._seat_row = row(), row(), row()
        self._levels: tuple[Level, ...] = ()
        self._house_label = widgets.Label(tr("House rules:"))
        self.level = widgets.Dropdown(description=tr("Level")).add_class("ff-level")
        self.rates = widgets.HTML().add_class("ff-note")
        self.panel.watch(self.level, self._set_level)
        for control in self.seed, self._dice:
            self.panel.watch(control, self._plan)
        self.box = widgets.VBox(
            [
                row(self.pace, self.tutor, self.short),
                widgets.HTML(f"<b>{tr('For the next game')}</b>"),
                row(self.level),
                self.rates,
                self._house_row,
                self._option_row,
                self._seat_row,
                self._deck_row,
                row(self.seed, self._seed_note),
                row(self._dice, self.start),
            ]
        )

    def changed(self, change: Change) -> None:
        """Show the settings of a game that has just been put on the table."""
        session = self.line.session
        if change is Change.PREFERENCES_CHANGED:
            self.short.value = self.screen.short
        if not self.screen.drawer_needs_refresh(Drawer.SETTINGS, change):
            return
        if change is Change.DRAWER or session.game_id != self._game_id:  # the deck may have been mended since
            self._use(self.line.next_options.named().get("deck"))
        planned = self.line.planned
        self._fill()
        self.line.planned = planned  # setting the controls from the game is no choice of the user's

    def _fill(self) -> None:
        session = self.line.session
        if session.game_id == self._game_id:
            for seat, control in self.seats.items() if session.seats != self._players else ():
                control.value = self._offered(session.seats.get(seat, control.value))
            self._players = session.seats
            return
        self._players = session.seats
        self.short.layout.display = None if session.dice and self.line.has_deck else "none"
        self._game_id, options = session.game_id, session.state.options
        close_all([*self.options.values(), *self.seats.values()])
        values = options.named()
        self.options = {
            name: _option_control(about, values[name])
            for name, about in options.described().items()
            if name != "deck" and (name != "production" or session.dice)
        }
        house = [control for name, control in self.options.items() if options.described()[name].house_rule]
        self._house_row.children = [self._house_label, *house]
        self._house_row.layout.display = None if house else "none"
        self._option_row.children = [control for control in self.options.values() if control not in house]
        for control in house:
            self.panel.watch(control, self._show_level)
        self._show_level()
        self.seats = {}
        self._seat(len(session.seats))
        if players := self.options.get("players"):
            self.panel.watch(players, lambda: self._seat(players.value))
        for control in self.options.values():
            self.panel.watch(control, self._plan)
        self.seed.value, self._seed_note.value = "", tr("This game has seed {seed}.", seed=session.seed)
        self._dice.value = session.dice or "kit"
        self._dice.layout.display = None if session.dice else "none"

    def _offered(self, player: SeatPlayer) -> SeatPlayer:
        return "steady" if player == GUEST else player

    def _show_level(self) -> None:
        game, chosen = self.line.state.game, {name: control.value for name, control in self.options.items()}
        level, self._levels = level_of(game, chosen), ()  # so that the change below sets no option
        choices = [(str(each), each.key) for each in LEVELS.get(game, ())]
        self.level.options = [*choices, *[(tr("My own house rules"), "")] * (level is None)]
        self.level.value, self._levels = level.key if level else "", LEVELS.get(game, ())
        self.level.layout.display = None if choices else "none"
        self.rates.value = _rates(level) if level else ""

    def _set_level(self) -> None:
        for level in (level for level in self._levels if level.key == self.level.value):
            for name, value in level.house_rules.items():
                self.options[name].value = value

    def _seat(self, number: int) -> None:
        """Show a choice for each seat, and keep those already made."""
        players = self.line.session.seats | {seat: control.value for seat, control in self.seats.items()}
        close_all(self.seats.values())
        options: list[tuple[str, object]] = [(player_name(name), name) for name in PLAYER_NAMES]
        options += [(guest.name, guest) for guest in self.line.guests]
        self.seats = {
            seat: widgets.Dropdown(
                description=NAMES[seat], options=options, value=self._offered(players.get(seat, GUEST))
            )
            for seat in (f"p{n}" for n in range(1, number + 1) if number > 1)
        }
        self._seat_row.children = [self.panel.watch(control, self._plan) for control in self.seats.values()]

    def _use(self, deck: Deck | None) -> None:
        self._deck = deck
        self._deck_row.layout.display = None if deck else "none"
        if deck:
            own = own_deck.kept_deck().deck
            is_standard, is_own = deck == standard_deck(), bool(own and own_deck.same_values(own, deck))
            self._deck_name.value = tr("{deck}, {cards} cards", deck=own_deck.deck_name(deck), cards=len(deck.cards))
            self.standard.layout.display = "none" if is_standard else None
            self.own.layout.display = None if own and not is_own else "none"

    def _keep(self, content: bytes) -> None:
        notices: list[str] = []
        deck = read_deck(content, notices.append)
        self._use(own_deck.built_in_if_same(deck))  # first, so that it is playable even if the profile cannot be saved
        self.panel.warn(sentences(*notices, own_deck.keep_deck(deck)))
        self._use(self._deck)
        self.line.keeps_deck = False

    def _choose(self, own: bool) -> None:
        if own_deck.kept_deck().deck:
            own_deck.use_own_deck(own)
            self.line.keeps_deck = False
        self._use(own_deck.kept_deck().for_a_game(standard_deck()))

    def _plan(self, **more_options: Any) -> None:
        """Store the chosen options, seed, seats and dice in `line.planned`, for the next new game."""
        old, options = self.line.session, {name.replace("-", "_"): each.value for name, each in self.options.items()}
        seats = {seat: control.value for seat, control in self.seats.items()} or old.seats
        seed = self.seed.value.strip() or None
        self.line.planned = NextGame(options | more_options, seed, seats, old.dice and self._dice.value)

    def _start(self) -> None:
        self._plan(**{"deck": self._deck} if self._deck else {})
        self.line.new_game()


class Preferences(View):
    """It keeps the pace, the tutor and the length of the steps in the user's profile.

    Boards and companions each have their own, since a pace that suits a screen is a nuisance beside a box.
    """

    def build(self) -> None:
        self._section = "companion" if self.line.session.dice else "board"
        kept = {}
        with warn_on_failure(self.panel.warn):
            kept = remembered(self._section)
        pace = next((pace for pace in Pace if pace.value == key_of(kept.get("pace"))), self.screen.pace)
        self.model.prefer(pace, kept.get("tutor") is True, key_of(kept.get("steps")) == SHORT)
        if self.line.has_deck and (problem := own_deck.kept_deck().problem):
            self.panel.warn(problem)
        self._kept = self._chosen()

    def _chosen(self) -> dict[str, Any]:
        steps = SHORT if self.screen.short else FULL
        return {"pace": self.screen.pace.value, "tutor": self.coach.tutor, "steps": steps}

    def changed(self, change: Change) -> None:
        if change is not Change.PREFERENCES_CHANGED:
            return
        chosen = self._chosen()
        with warn_on_failure(self.panel.warn):
            # Only what was changed here, so that another page's choice of the rest stands.
            remember(self._section, **dict(chosen.items() - self._kept.items()))
            self._kept = chosen
