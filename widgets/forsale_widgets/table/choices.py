"""What can be clicked on a table, and what the table says about it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from forsale_furnace import RULES, Move, State
from forsale_furnace.art.svg import Art
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.names import Names
from forsale_furnace.rules.options import Options
from forsale_furnace.rules.rulebook import rule_under
from forsale_furnace.rules.wording import capital, sentences

Picked = tuple[Any, ...]
T = TypeVar("T")


class Pick(NamedTuple):
    """A click that is only part of a move, such as taking up a disc. It replaces what was picked before."""

    items: Picked


def tapped(picked: Picked) -> Picked:
    """Return the cards, digits and empty places (None) in `picked`, without any card search or card draft."""
    return tuple(item for item in picked if item is None or type(item) in (int, str))


class Picks(NamedTuple):
    """The clicks so far of a move that takes several, so that Undo can take back one at a time."""

    now: Picked = ()
    before: Picks | None = None

    @classmethod
    def leading_to(cls, picked: Picked) -> Picks:
        """Return the picks as if these items had been tapped from the left."""
        picks = cls()
        for count in (n for n, item in enumerate(picked, 1) if item is not None):
            picks = cls(picked[:count], picks)
        return picks

    @property
    def is_on_detour(self) -> bool:
        return self.now != tapped(self.now)

    def then(self, picked: Picked) -> Picks:
        """Return new picks with `picked` as the latest. A finished card search or edit is skipped by Undo."""
        last, is_on_detour = self, Picks(picked).is_on_detour
        while last.before and last.is_on_detour and not is_on_detour:
            last = last.before
        return last if last.now == picked else Picks(picked, last)


@dataclass(frozen=True)
class Choice:
    value: Any  # on a board: a Move, a list of Moves, a Pick, or a function to call
    caption: str = ""  # under a piece, or on a button
    detail: str = ""  # a smaller second line
    tip: str = ""  # shown while the pointer or the focus is on it
    refusal: str = ""  # why it is not allowed
    badge: str = ""  # the coach's figures
    look: str = ""  # any of "primary", "picked", "best", "right" and "wrong"
    art: Art | None = None  # a button's picture
    repeats: bool = False  # quick clicks all count, as on "Next"
    timer: int = 0  # it clicks itself after so many ms


@dataclass(frozen=True)
class Choices:
    prompt: str = ""
    note: str = ""  # under the prompt, until a tip takes its place
    pieces: Mapping[str, Choice] = field(default_factory=dict)  # by the key of a piece in the scene
    buttons: Mapping[str, Choice] = field(default_factory=dict)  # by an id, which for a move is its line in a record
    lines: Sequence[str] = ()  # a list with the prompt: steps to carry out, or the coach's reasons
    numbered: bool = False
    lead: str = ""  # said before the lines
    ticks: Sequence[Choice] = ()  # the lines once more, if they can be ticked off
    corner: Choice | None = None  # a button in the corner of a framed table
    on_top: bool = False  # the lines are to be read before the table is looked at
    roomy: bool = False  # they are all that there is to do, so a board gives them the most room
    is_hint: bool = False  # its later lines are left out where there is no room for them
    steady: bool = False  # the buttons come before the words, so they stay put as the words change

    def by_key(self) -> dict[str, Choice]:
        buttons = {button_key(name): button for name, button in self.buttons.items()}
        ticks = {f"step:{n}": tick for n, tick in enumerate(self.ticks)}
        return {**self.pieces, **buttons, **ticks} | ({"corner": self.corner} if self.corner else {})

    def each(self, change: Callable[[Choice], Choice]) -> Choices:
        pieces, buttons = (
            {key: change(choice) for key, choice in part.items()} for part in (self.pieces, self.buttons)
        )
        return replace(self, pieces=pieces, buttons=buttons)

    def with_buttons(self, more: Mapping[str, Choice]) -> Choices:
        return replace(self, buttons={**self.buttons, **more})


def button_key(name: str) -> str:
    return f"button:{name}"


def paged(
    items: Sequence[T], page: int, size: int, turn: Callable[[int], object]
) -> tuple[list[T], str, dict[str, Choice]]:
    """Return one page of `items`, a label such as "1 to 8 of 20", and paging buttons. A lone page gets neither."""
    last = max(0, (len(items) - 1) // size)
    page = max(0, min(page, last))
    shown = list(items[page * size : (page + 1) * size])
    if not last:
        return shown, "", {}
    buttons = {
        "back": Choice(partial(turn, page - 1), tr("◀ Back"), refusal=tr("This is the first page.") * (page == 0)),
        "more": Choice(partial(turn, page + 1), tr("More ▶"), refusal=tr("This is the last page.") * (page == last)),
    }
    span = tr("{first} to {last} of {total}", first=page * size + 1, last=page * size + len(shown), total=len(items))
    return shown, span, buttons


def refused(view: State, move: Move) -> Choice | None:
    """Return the choice for a move that a rule forbids, or None if the move is legal."""
    objection = view.why_not(move)
    if objection is None:
        return None
    reason, title = capital(objection.reason), RULES[objection.rule].title
    return Choice(move, refusal=tr("{reason}. (Rule: {title}.)", reason=reason, title=title))


def remarks(rule_id: str, options: Options | None = None) -> list[tuple[str, str]]:
    """Return (heading, text) pairs for a rule's ruling, departure and house-rule note, where it has them."""
    rule, published = rule_under(rule_id, options), RULES[rule_id]
    house_rule = tr("This game differs here from the published one.") * (rule != published)
    found = (tr("Our ruling:"), rule.ruling), (tr("Our departure:"), rule.departure), (tr("House rule:"), house_rule)
    return [(heading, words) for heading, words in found if words]


def rule_in_full(rule_id: str, options: Options | None = None) -> str:
    rule = rule_under(rule_id, options)
    notes = (part for remark in remarks(rule_id, options) for part in remark)
    return sentences(tr_in("heading", "{title}.", title=rule.title), rule.text, *notes)


def whose_turn(view: State, names: Names) -> str:
    return tr("Your turn") if view.turn in names.you else capital(tr("{who}'s turn", who=names[view.turn]))
