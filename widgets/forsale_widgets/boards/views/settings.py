"""The drawer for level, seed, options, seats, pace and tutor."""

from functools import partial

import ipywidgets as widgets

from forsale_furnace.rules.furnace.cards import Deck
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.levels import LEVELS, Level, level_of
from forsale_furnace.rules.names import NAMES
from forsale_furnace.rules.wording import listed
from forsale_furnace.storage.decks import read_deck
from forsale_furnace.storage.own_deck import as_dealt, deck_name, keep_deck, kept_deck, same_values, use_own_deck
from forsale_furnace.storage.text import MOST_BYTES
from forsale_furnace.studies.results import level_rates

from ...common.links import NO_JUDGE
from ...common.panel import Panel, close_all, row
from ...common.transfer import Upload
from ...table.choices import rule_in_full
from ..line import Change, NextGame
from ..model import BoardModel
from ..screen import Drawer, Pace
from ..session import GUEST, SITTERS, SeatPlayer, can_sit

_PACES = {"at once": Pace.AT_ONCE, "watch": Pace.WATCH, "step by step": Pace.STEP}
_PRODUCTION = {"tracked by the kit": "kit", "kept on my table": "table"}

_RATE = "<i>{bot}</i> {win_rate:.0%} ({low:.1%} to {high:.1%} of {games:,})"


def _rates(level: Level) -> str:
    rates = listed(_RATE.format_map(row) for row in level_rates(level) if row["bot"] != "random")
    return f"Games won at this level, with the other options at their defaults: {rates}."


class SettingsDrawer:
    def __init__(self, model: BoardModel, panel: Panel) -> None:
        self._model, self._panel = model, panel
        self._game_id = ""
        self._sitters: dict[str, SeatPlayer] = {}  # as last shown
        self._deck: Deck | None = None
        # As text, since a number box would cut a long seed short without a word.
        self.seed = widgets.Text(
            description="Seed", placeholder="fresh", tooltip="One seed always gives the same deals"
        )
        self.seed.layout.width = "150px"
        self._seed_note = widgets.HTML().add_class("ff-note")
        self.pace = widgets.Dropdown(description="Their moves", options=_PACES, value=model.screen.pace)
        self.tutor = widgets.Checkbox(
            description="Tutor: ask before a serious mistake", value=model.coach.tutor, indent=False
        )
        self.no_judge = widgets.HTML(NO_JUDGE).add_class("ff-note")
        self.short = widgets.Checkbox(
            description="Only the automa's bids and totals", value=model.screen.short, indent=False
        )
        for control in self.pace, self.tutor, self.short:
            panel.watch(control, lambda: model.prefer(self.pace.value, self.tutor.value, self.short.value))
        self.start = panel.button("Start a game with these", self._start)
        self.start.button_style = "primary"
        self.options: dict[str, widgets.Dropdown] = {}
        self.seats: dict[str, widgets.Dropdown] = {}
        self._dice = widgets.Dropdown(description="Dice and draws", options={"the kit's": "kit", "my own": "own"})
        self._deck_name = widgets.Label()
        self.deck_upload = Upload("Use my deck file…", panel.guard(self._keep), MOST_BYTES)
        self.standard = panel.button("Use the built-in deck", partial(self._choose, own=False))
        self.own = panel.button("Use my deck", partial(self._choose, own=True))
        self._deck_row = row(self._deck_name, self.standard, self.own, self.deck_upload)
        self._option_row, self._house_row, self._seat_row = row(), row(), row()
        self._levels: tuple[Level, ...] = ()
        self._house_label = widgets.Label("House rules:")
        self.level = widgets.Dropdown(description="Level").add_class("ff-level")
        self.rates = widgets.HTML().add_class("ff-note")
        panel.watch(self.level, self._set_level)
        for control in self.seed, self._dice:
            panel.watch(control, self._plan)
        self._is_filling = False  # the controls are being set from the game, not by the user
        self.box = widgets.VBox(
            [
                row(self.pace, self.tutor, self.short, self.no_judge),
                widgets.HTML("<b>For the next game</b>"),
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
        model.watch(self._changed)

    def _changed(self, change: Change) -> None:
        """Show the settings of a game that has just been put on the table."""
        session = self._model.line.session
        if change is Change.PREFERRED:
            self.short.value = self._model.screen.short
        if not self._model.screen.outdates(Drawer.SETTINGS, change):
            return
        if change is Change.OPENED or session.game_id != self._game_id:  # the deck may have been mended since
            self._use(self._model.line.next_options.named().get("deck"))
        self._is_filling = True
        try:
            self._fill()
        finally:
            self._is_filling = False

    def _fill(self) -> None:
        session = self._model.line.session
        if session.game_id == self._game_id:
            for seat, control in self.seats.items() if session.seats != self._sitters else ():
                control.value = self._offered(session.seats.get(seat, control.value))
            self._sitters = session.seats
            return
        self._sitters = session.seats
        self.short.layout.display = None if session.dice and self._model.line.has_deck else "none"
        self.tutor.layout.display, self.no_judge.layout.display = (
            (None, "none") if session.has_judge else ("none", None)
        )
        self._game_id, options = session.game_id, session.state.options
        close_all([*self.options.values(), *self.seats.values()])
        values = options.named()
        self.options = {
            name: widgets.Dropdown(
                description=about.label,
                options=_PRODUCTION if name == "production" else list(about.choices),
                value=values[name],
                tooltip=f"House rule. {about.house_rule}" if about.house_rule else rule_in_full(about.rule),
            )
            for name, about in options.described().items()
            if name != "deck" and (name != "production" or session.dice)
        }
        house = [control for name, control in self.options.items() if options.described()[name].house_rule]
        self._house_row.children = [self._house_label, *house]
        self._house_row.layout.display = None if house else "none"
        self._option_row.children = [control for control in self.options.values() if control not in house]
        for control in house:
            self._panel.watch(control, self._show_level)
        self._show_level()
        self.seats = {}
        self._seat(len(session.seats))
        if players := self.options.get("players"):
            self._panel.watch(players, lambda: self._seat(players.value))
        for control in self.options.values():
            self._panel.watch(control, self._plan)
        self.seed.value, self._seed_note.value = "", f"This game has seed {session.seed}."
        self._dice.value = session.dice or "kit"
        self._dice.layout.display = None if session.dice else "none"

    def _offered(self, sitter: SeatPlayer) -> SeatPlayer:
        return sitter if can_sit(sitter, self._model.line.state.game) else "steady"

    def _show_level(self) -> None:
        game, chosen = self._model.line.state.game, {name: control.value for name, control in self.options.items()}
        level, self._levels = level_of(game, chosen), ()  # so that the change below sets no option
        choices = [(str(each), each.key) for each in LEVELS.get(game, ())]
        self.level.options = [*choices, *[("My own house rules", "")] * (level is None)]
        self.level.value, self._levels = level.key if level else "", LEVELS.get(game, ())
        self.level.layout.display = None if choices else "none"
        self.rates.value = _rates(level) if level else ""

    def _set_level(self) -> None:
        for level in (level for level in self._levels if level.key == self.level.value):
            for name, value in level.house_rules.items():
                self.options[name].value = value

    def _seat(self, players: int) -> None:
        """A choice for each seat, keeping those already made."""
        sitters = self._model.line.session.seats | {seat: control.value for seat, control in self.seats.items()}
        close_all(self.seats.values())
        ours = ((sitter, sitter) for sitter in SITTERS if can_sit(sitter, self._model.line.state.game))
        options = [*ours, *((guest.name, guest) for guest in self._model.line.guests)]
        self.seats = {
            seat: widgets.Dropdown(
                description=NAMES[seat], options=options, value=self._offered(sitters.get(seat, GUEST))
            )
            for seat in (f"p{n}" for n in range(1, players + 1) if players > 1)
        }
        self._seat_row.children = [self._panel.watch(control, self._plan) for control in self.seats.values()]

    def _use(self, deck: Deck | None) -> None:
        self._deck = deck
        self._deck_row.layout.display = None if deck else "none"
        if deck:
            own = kept_deck().deck
            is_standard, is_own = deck == standard_deck(), bool(own and same_values(own, deck))
            self._deck_name.value = f"{deck_name(deck)}, {len(deck.cards)} cards"
            self.standard.layout.display = "none" if is_standard else None
            self.own.layout.display = None if own and not is_own else "none"

    def _keep(self, content: bytes) -> None:
        deck = read_deck(content)
        self._use(as_dealt(deck))  # first, so that it can be played with even if the profile cannot be saved
        self._panel.warn(keep_deck(deck))
        self._use(self._deck)
        self._model.line.keeps_deck = False

    def _choose(self, own: bool) -> None:
        if kept_deck().deck:
            use_own_deck(own)
            self._model.line.keeps_deck = False
        self._use(kept_deck().for_a_game(standard_deck()))

    def _plan(self) -> None:
        """So that New game takes these too."""
        if not self._is_filling:
            old, chosen = (
                self._model.line.session,
                {name.replace("-", "_"): each.value for name, each in self.options.items()},
            )
            seats = {seat: control.value for seat, control in self.seats.items()} or old.seats
            self._model.line.planned = NextGame(
                chosen, self.seed.value.strip() or None, seats, old.dice and self._dice.value
            )

    def _start(self) -> None:
        self._plan()
        if self._deck and (planned := self._model.line.planned):
            self._model.line.planned = planned._replace(options={**planned.options, "deck": self._deck})
        self._model.line.new_game()
