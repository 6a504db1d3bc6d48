"""The designer of variants: change any options and card values, compare with the published game, and play."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from html import escape
from typing import Any
from zlib import crc32

import ipywidgets as widgets

from forsale_furnace import GameError, State, new_game
from forsale_furnace.analysis.comparison import Pairs
from forsale_furnace.analysis.simulation import Simulation, simulation
from forsale_furnace.art.furnace.faces import in_signs
from forsale_furnace.art.palette import SLATE_CLOTH
from forsale_furnace.art.scene import Scene
from forsale_furnace.bots import BOTS
from forsale_furnace.bots.entrants import Entrant, Player
from forsale_furnace.rules.arguments import one_of
from forsale_furnace.rules.furnace.cards import Card, Deck
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.games import DUEL, FURNACE, SOLO
from forsale_furnace.rules.language import tr, tr_in, tr_n
from forsale_furnace.rules.options import value_name
from forsale_furnace.rules.rulebook import RULES
from forsale_furnace.rules.wording import listed, sentences
from forsale_furnace.storage.decks import deck_file, read_deck
from forsale_furnace.storage.designs import keep_design, kept_design
from forsale_furnace.storage.disk import warn_on_failure
from forsale_furnace.storage.new_game import simulated_game
from forsale_furnace.storage.own_deck import built_in_if_same, is_alike
from forsale_furnace.storage.records import write_record
from forsale_furnace.storage.text import MOST_BYTES

from ..boards.board import Board
from ..boards.opening import board
from ..common.panel import Panel, choice, close_all, row
from ..common.transfer import Download, Upload
from ..games.furnace.card_editor import CardDraft, editor
from ..table.widget import Table
from .bot_explorer import BotExplorer
from .design_answers import ANSWERS
from .explorer import Finding

_DECK, _NOT_OFFERED = "deck", ("deck", "production")
_MOST_NAMED = 4  # changed cards
_CARDS = tr("The cards that you change here stay here, and in the games that you start from here.")


class CardPage(Panel):
    """The card editor for one card of a variant. It calls `done` with the card, changed or not."""

    def __init__(self, card: Card, done: Callable[[Card], object]) -> None:
        super().__init__()
        self._card, self._done = card, done
        self.table = Table(self.on_click(lambda choice: choice.value()), framed=True)
        self.add_class("ff-board").add_class("ff-gallery")
        self.arrange(self.table)
        self._draw(CardDraft.of(card))

    def _draw(self, draft: CardDraft | None) -> None:
        if draft is None:
            self._done(self._card)
            return
        rows, choices = editor(draft, partial(partial, self._draw), partial(partial, self._done))
        buttons = {key: button for key, button in choices.buttons.items() if key != "tick"}  # there is no box to check
        choices = replace(choices, prompt=tr("Tap a line, an amount on it, and a new number."), buttons=buttons)
        self.table.show(Scene(SLATE_CLOTH, tr("Your variant's card"), (), rows), choices)


class variant(BotExplorer):
    """Open a designer that compares your variant of `game` with the published one, on the same deals and dice.

    Other keywords are its first options. `options` has them as they now stand, for `ff.compare`, `fw.board` or
    `fw.player_aid`. The design is kept in your profile, and the same call brings it back.

    >>> import forsale_widgets as fw
    >>> fw.explore.variant("forsale-solo", bid_step=2, games=200).options["bid_step"]
    2
    """

    default_games = 5000, 20

    def __init__(
        self, game: str = FURNACE, *, bot: Player = "seasoned", games: int | None = None, seed: int = 1, **options: Any
    ) -> None:
        first = simulated_game(one_of(tr("variant"), game, (FURNACE, SOLO, DUEL)), options)
        super().__init__(bot, BOTS, games, seed, tr("Both players") if len(first.deciders) > 1 else tr("Player"))
        changes = [f"{name}={value}" for name, value in first.options.changes().items()]
        if _DECK in first.options.changes():
            changes.append(f"{crc32(write_record(first).encode()):08x}")
        self._key = " ".join([first.game, *changes])
        first = self._restored(first)
        self._kept = first.options.named()
        self._published, self._deck = new_game(first.game), first.options.named().get(_DECK)
        described = first.options.described().items()
        self._about = {name.replace("-", "_"): about for name, about in described if name not in _NOT_OFFERED}
        self._played = lru_cache(maxsize=2)(self._play)  # the published games, and the last others
        self._options = self.offer(first.options, *self._about)
        self.board: Board | None = None
        self._before_reset: dict[str, Any] | None = None
        self.add_class("ff-designer")
        self._lay_out(next(iter(first.options.changes()), "").replace("-", "_"))

    def _restored(self, first: State) -> State:
        try:
            kept = {name: value for name, value in kept_design(self._key).items() if name in first.options.described()}
            return simulated_game(first.game, first.options.named() | kept)
        except GameError as error:
            self.warn(sentences(tr("Your design does not open, so this is the one that the call names."), str(error)))
            return first

    def _keep_design(self, variant: State) -> None:
        options = variant.options.named()
        with warn_on_failure(self.warn):
            if changes := {name: value for name, value in options.items() if value != self._kept[name]}:
                keep_design(self._key, changes)
            self._kept = options

    def _lay_out(self, first: str) -> None:
        names = sorted(self._about, key=lambda name: not self._about[name].house_rule)
        topics = [(self._about[name].label, name) for name in names]
        topics += [(tr("A card's values"), _DECK)] * bool(self._deck)
        self.topic = widgets.Dropdown(
            description=tr_in("what to change", "Change"), options=topics, value=first or names[0]
        )
        self._cards = self._card_controls(self._deck) if self._deck else row()
        self._note, self._changes = widgets.HTML().add_class("ff-note"), widgets.HTML().add_class("ff-changes")
        self.play = self.button(tr("Play this variant"), self._open_board, "play")
        self.play.button_style = "primary"
        self.reset = self.button(tr("Reset"), self._reset)
        self.undo = self.button(tr("Undo the reset"), self._undo, "undo")
        self._page = widgets.VBox()
        show = choice("", [(label, key) for key, (label, _) in ANSWERS.items()], "result")
        self.start(bot=self.who, show=show, **self._options)
        _, seen, *below = self.children
        seen.children, below[-1].children = [show], (self.who, *below[-1].children)
        for control in self._options.values():
            control.description = ""
        controls = row(self.watch(self.topic, self._show_topic), *self._options.values(), self._cards)
        actions = row(self._changes, self.undo, self.reset, self.play)  # Undo must not appear under a double click
        self._design = widgets.VBox([controls, self._note, actions, seen, *below])
        self.arrange(self._design, self._page)
        self._show_topic()
        self._show(None)

    def _card_controls(self, deck: Deck) -> widgets.HBox:
        self.card = widgets.Dropdown()
        self.edit = self.button(tr("Edit it"), self._edit, "pencil")
        saving = Download(
            tr("Save the deck"), self.guard(lambda: saving.deliver("my-deck.csv", deck_file(self._in_use)))
        )
        self.upload = Upload(
            tr("Open a deck…"), self.guard(lambda file: self._use(read_deck(file, self.warn))), MOST_BYTES
        )
        self._list_cards(deck)
        return row(self.card, self.edit, saving, self.upload).add_class("ff-cards")

    def _list_cards(self, deck: Deck) -> None:
        place = min(self.card.index or 0, len(deck.cards) - 1)
        effects = (in_signs(card.effects(True), "; ") for card in deck.cards)
        self.card.options = [(f"{card.id}: {each}", card.id) for card, each in zip(deck.cards, effects, strict=True)]
        self.card.index = place

    @property
    def options(self) -> dict[str, Any]:
        return self.chosen | ({_DECK: self._deck} if self._deck else {})

    @property
    def _in_use(self) -> Deck:
        return self._deck or standard_deck()

    def _show_topic(self) -> None:
        topic = self.topic.value
        for name, control in (self._options | {_DECK: self._cards}).items():
            control.layout.display = None if name == topic else "none"
        note = _CARDS
        if about := self._about.get(topic):
            words = about.house_rule or RULES[about.rule].ruling or RULES[about.rule].text
            usual = getattr(self._published.options, topic)
            note = sentences(words, tr("The default is {value}.", value=value_name(usual)))
        self._note.value = escape(note)

    def _describe(self, variant: State) -> None:
        said = [
            variant.options.in_words(name, value) for name, value in variant.options.changes().items() if name != _DECK
        ]
        ours = {card.id: card for card in standard_deck().cards}
        cards = [card.id for card in self._in_use.cards if card.id not in ours or not is_alike(card, ours[card.id])]
        named = [tr("card {card}", card=card) for card in cards]
        said += named if len(cards) <= _MOST_NAMED else [tr("{cards} changed cards", cards=len(cards))]
        if self._in_use != standard_deck() and (not cards or len(self._in_use.cards) != len(ours)):
            said.append(tr_n("a deck of {n} card", "a deck of {n} cards", len(self._in_use.cards)))
        changes = tr("<b>Your variant:</b> {changes}", changes=escape(listed(said)))
        self._changes.value = changes if said else tr("<b>Your variant:</b> nothing is changed yet")
        self._before_reset = None if said else self._before_reset
        self.reset.disabled, self.undo.layout.display = not said, None if self._before_reset else "none"

    def _reset(self) -> None:
        self._before_reset = self._before_reset or self.options
        self._choose(vars(self._published.options))

    def _undo(self) -> None:
        if self._before_reset:
            self._choose(self._before_reset)

    def _choose(self, wanted: dict[str, Any]) -> None:
        with self.paused():
            for name, control in self._options.items():
                control.value = wanted[name]
        self._use(wanted.get(_DECK))

    def _use(self, deck: Deck | None) -> None:
        self._deck = deck and built_in_if_same(deck)
        if deck:
            self._list_cards(deck)
        self._show(None)
        self.refresh()

    # What it does

    def _play(self, start: State, player: str | Entrant, games: int, seed: int) -> Simulation:
        with self.waiting_for(str(player)) as progress:
            return simulation(start, [player] * len(start.deciders), games, seed, progress=progress)

    def answer(self) -> Finding:
        variant = new_game(self._published.game, **self.options)
        self._describe(variant)
        self._keep_design(variant)
        starts = self._published, variant
        pairs = Pairs(*(self._played(start, self.player, self.games, self.seed) for start in starts))
        return ANSWERS[self.value("show")][1](pairs)

    # The pages that take the design's place

    def _show(self, page: widgets.Widget | None) -> None:
        close_all(part for part in self._page.children if part is not page and part is not self.board)
        self._page.children = [page] if page else []
        self._design.layout.display = "none" if page else None
        (self.remove_class if page else self.add_class)("ff-explorer")

    def _edit(self) -> None:
        self.editor = CardPage(self._in_use[self.card.value], self.guard(self._keep))
        self._show(self.editor)

    def _keep(self, card: Card) -> None:
        self._use(self._in_use.with_card(card))

    def _open_board(self) -> None:
        """Show a board for the variant. Its unfinished game goes on where it was left; any other stays saved."""
        start, old = new_game(self._published.game, **self.options), self.board and self.board.model.line.state
        if not (old and old.to_move and old.options == start.options):
            close_all(filter(None, [self.board]))
            self.board = board(start.game, opponent=self.player if len(start.deciders) > 1 else None, **self.options)
            self.back = self.button(
                tr_in("button", "Design"), partial(self._show, None), "chevron-left", tr("Back to the design")
            )
            self.board.toolbar.box.children = self.back, *self.board.toolbar.box.children
        self._show(self.board)

    def close(self) -> None:
        close_all(filter(None, [getattr(self, "board", None)]))
        super().close()
