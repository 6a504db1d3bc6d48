"""A position, and a question about it whose answer the rules have worked out."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from forsale_furnace import Event, Move, State
from forsale_furnace.art.furnace import icons
from forsale_furnace.art.money import coin
from forsale_furnace.art.scene import Scene
from forsale_furnace.art.svg import Art
from forsale_furnace.rules.event import RESOURCES, Goods
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.state import DRAW
from forsale_furnace.rules.wording import sentences

from ..charts.figure import Figure, Said
from ..table.choices import Choice, Choices
from .layout import NAMES, Layout

S = TypeVar("S", bound=State)
_NUMBERS_OFFERED = 7


class Answer(NamedTuple):
    """An answer on offer: the piece with this key, or without a key a button."""

    value: Any
    caption: str = ""
    key: str = ""
    art: Art | None = None


class Slip(NamedTuple):
    """A wrong answer that learners often give, with the explanation to show for it."""

    answer: Any
    why: str
    holds: bool = True  # False where `why` is not true of the position, so that this answer has some other cause


class Reply(NamedTuple):
    """What the learner has picked once a click is made, and whether that is their whole answer."""

    picked: tuple[Any, ...]
    final: bool


class Position(NamedTuple):
    """The position that a question is about: its start state, layout and story, and the states that follow."""

    start: Any  # a state of any game
    layout: Layout
    story: str
    steps: Sequence[State] = ()  # what happens next: each has one more event

    @property
    def events(self) -> list[Event]:
        return [step.events[-1] for step in self.steps]

    @property
    def end(self) -> Any:
        return self.steps[-1] if self.steps else self.start

    def events_of(self, kind: str) -> list[Event]:
        return [event for event in self.events if event.kind == kind]

    def event(self, kind: str, seat: str | None = None) -> Event:
        return next(event for event in self.events_of(kind) if seat in (None, event.seat))


@dataclass(frozen=True)
class Question:
    """A question that one click answers."""

    at: Position
    prompt: str
    answers: Sequence[Answer]
    right: Any
    because: str  # said once it is answered
    hint: str  # said for a wrong answer that is no known slip
    trap: Slip | None = None  # a fresh position is one where this slip goes wrong
    slips: Sequence[Slip] = ()
    figure: Callable[[Sequence[Said]], Figure] | None = None  # draws the lesson's chart, given the answers to this

    def charted(self, draw: Callable[..., Figure], *facts: Any) -> Question:
        """Return the question with the lesson's chart, `draw(*facts)`, in which the answers to it are marked."""
        return replace(self, figure=lambda said: replace(draw(*facts), said=said))

    def said(self, picked: tuple[Any, ...]) -> Said:
        """Return the learner's picks as a chart marks them."""
        answer = self.answer(picked)
        words = next((each.caption for each in self.answers if each.value == answer), "")
        return Said(answer, self.right, picked, words)

    def accepts(self, answer: Any) -> bool:
        return bool(answer == self.right)

    @property
    def known_slips(self) -> list[Slip]:
        return [slip for slip in (self.trap, *self.slips) if slip and slip.holds and not self.accepts(slip.answer)]

    def why_not(self, answer: Any) -> str:
        return next((slip.why for slip in self.known_slips if slip.answer == answer), self.hint)

    def answer(self, picked: tuple[Any, ...]) -> Any:
        return picked[0]

    @property
    def solution(self) -> tuple[Any, ...]:
        """The picks that make the right answer."""
        return (self.right,)

    def played_as(self, picked: tuple[Any, ...]) -> Question:
        """Return the question with the steps that follow from the learner's own right answer."""
        return self

    def scene(self, picked: tuple[Any, ...] = ()) -> Scene:
        return self.at.layout.scene(self.at.start)

    def choices(self, picked: tuple[Any, ...] = (), wrong: Sequence[Any] = ()) -> Choices:
        return self._offer(lambda value: (Reply((value,), True), "wrong" * (value in wrong)))

    def _offer(self, reply: Callable[[Any], tuple[Reply, str]]) -> Choices:
        pieces, buttons = {}, {}
        for value, caption, key, art in self.answers:
            sent, look = reply(value)
            choice = Choice(sent, caption, look=look, art=art)
            if key:
                pieces[key] = choice
            else:
                buttons[f"answer:{value!r}"] = choice
        return Choices(self.prompt, "", pieces, buttons)


@dataclass(frozen=True)
class PickAll(Question):
    """A question whose answer is a set: the learner picks any number of pieces, then presses Check."""

    def why_not(self, answer: Any) -> str:
        extra, missing = len(answer - self.right), len(self.right - answer)
        faults = tr("(You have {extra} picked that should not be and {missing} missing.)")
        if not missing:
            faults = tr("(You have {extra} picked that should not be.)")
        elif not extra:
            faults = tr("(You have {missing} missing.)")
        return sentences(super().why_not(answer), faults.format(extra=extra, missing=missing))

    def answer(self, picked: tuple[Any, ...]) -> Any:
        return set(picked)

    @property
    def solution(self) -> tuple[Any, ...]:
        return tuple(sorted(self.right))

    def choices(self, picked: tuple[Any, ...] = (), wrong: Sequence[Any] = ()) -> Choices:
        offer = self._offer(lambda v: (Reply(tuple(sorted(set(picked) ^ {v})), False), "picked" * (v in picked)))
        check = Choice(Reply(picked, True), tr_in("answer", "Check"), look="primary")
        so_far = tr("{number} picked.", number=len(picked)) if picked else tr("None picked.")
        note = sentences(so_far, tr("Click to pick or unpick, then press Check."))
        return replace(offer.with_buttons({"check": check}), note=note)


@dataclass(frozen=True)
class AnyMove(Question):
    """A question to which several moves are right. The table goes on to show the one that was made."""

    outcomes: Mapping[Any, State] = field(default_factory=dict)  # the state after each right answer

    def accepts(self, answer: Any) -> bool:
        return answer in self.outcomes

    def played_as(self, picked: tuple[Any, ...]) -> Question:
        return replace(self, at=self.at._replace(steps=[self.outcomes[picked[0]]]), right=picked[0])


def how_many(
    at: Position,
    prompt: str,
    unit: str,
    right: int,
    because: str,
    hint: str,
    trap: Slip | None = None,
    slips: Sequence[Slip] = (),
    most: int | None = None,
) -> Question:
    """Ask for a number, offering those of the slips and some near the right one, or all up to `most`.

    `unit` chooses the picture beside each: "money", a resource, or "" for none.
    """
    offered = {right, *(slip.answer for slip in (trap, *slips) if slip)}
    rng = random.Random(f"{at.story}/{prompt}/{sorted(offered)}")
    first = max(0, right - rng.randrange(_NUMBERS_OFFERED))
    near = [n for n in (range(most + 1) if most else range(first, first + _NUMBERS_OFFERED)) if n not in offered]
    offered.update(near[: max(0, _NUMBERS_OFFERED - len(offered))])
    return Question(at, prompt, [number(n, unit) for n in sorted(offered)], right, because, hint, trap, slips)


def who_wins(at: Position, because: str, hint: str, trap: Slip | None, slips: Sequence[Slip]) -> Question:
    answers = [*seat_answers(at.end.seats), Answer(DRAW, tr("A draw"))]
    return Question(at, tr("Who wins?"), answers, at.end.winner, because, hint, trap, slips)


def number(n: int, unit: str = "") -> Answer:
    if unit == "money":
        return Answer(n, art=coin(n, 40)._replace(label=str(n)))
    return Answer(n, str(n), art=icons.resource(unit) if unit in (*RESOURCES, "mixed") else None)


def goods_answers(bundles: Iterable[Goods]) -> list[Answer]:
    return [Answer(goods, str(goods), art=icons.goods(goods)) for goods in sorted(set(bundles), key=str)]


def seat_answers(seats: Iterable[str]) -> list[Answer]:
    return [Answer(seat, NAMES.title(seat)) for seat in seats]


def played(state: S, moves: Iterable[Move | str]) -> S:
    for move in moves:
        state = state.play(move)
    return state
