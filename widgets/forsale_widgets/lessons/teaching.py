"""A lesson: one rule, its worked examples, and how to vary and deal its positions.

A lesson's function takes a setting, which is a few named values. It builds a position and yields questions about it.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from forsale_furnace import RULES
from forsale_furnace.rules.games import DUEL, GAMES
from forsale_furnace.rules.options import value_name

from .question import Question

Setting = dict[str, Any]
Questions = Iterator[Question]
Ask = Callable[..., Questions]
_MOST_DEALS = 2000


class Knob(NamedTuple):
    """A slider or a menu for one value of the setting. What it offers may depend on the rest of the setting."""

    name: str
    label: str
    values: Sequence[Any] | Callable[[Setting], Sequence[Any]]
    caption: Callable[[Any], str] = str
    kept: bool = False  # a fresh position leaves it as it is

    def within(self, setting: Setting) -> list[Any]:
        return list(self.values(setting) if callable(self.values) else self.values)


def rules_named(questions: Sequence[Question]) -> set[str]:
    return {event.rule for question in questions for event in question.at.events}


@dataclass(frozen=True)
class Lesson:
    rule: str
    ask: Ask
    examples: Sequence[Setting]
    knobs: Sequence[Knob]
    deal: Callable[[random.Random], Setting]  # what it leaves out, the knobs' values fill at random
    option: Knob | None  # the game option that flips this rule; its first value is the default
    in_log: bool  # whether a game's events ever name the rule
    apart_from: Sequence[str]  # rules that a fresh position keeps clear of

    def in_game(self, game: str) -> Lesson:
        """Return the lesson on that game's own table. The duel shares rules of the base game, but has two seats."""
        if game != DUEL or RULES[self.rule].section != "base":
            return self
        examples = [example | {"game": DUEL} for example in self.examples]
        return replace(self, examples=examples, deal=lambda rng: self.deal(rng) | {"game": DUEL})

    @property
    def controls(self) -> list[Knob]:
        return [*([self.option] if self.option else []), *self.knobs]

    def fitted(self, setting: Setting) -> Setting:
        """Return the setting with every control on a value that it can take."""
        setting = dict(setting)
        for knob in self.controls:
            if setting.get(knob.name, ...) not in (values := knob.within(setting)):
                setting[knob.name] = values[0]
        return setting

    def questions(self, setting: Setting) -> list[Question]:
        return list(self.ask(**self.fitted(setting)))

    def changed_by_option(self, setting: Setting) -> dict[Any, list[Question]]:
        """Return, for each other value of the option, the questions whose answers it changes."""
        if not self.option:
            return {}
        name, usual, changed = self.option.name, self.questions(setting), {}
        for value in self.option.within(setting):
            if value != setting[name]:
                pairs = zip(usual, self.questions(setting | {name: value}), strict=False)
                changed[value] = [other for question, other in pairs if question.right != other.right]
        return changed

    def comes_up_in(self, questions: Sequence[Question]) -> bool:
        return not self.in_log or self.rule in rules_named(questions)

    def matters(self, setting: Setting) -> bool:
        """Return whether a setting tests the rule: it applies, each trap is wrong, and its option changes an answer."""
        questions = self.questions(setting)
        caught = [question.trap in question.known_slips for question in questions if question.trap]
        return (
            self.comes_up_in(questions)
            and rules_named(questions).isdisjoint(self.apart_from)
            and bool(caught)
            and all(caught)
            and all(self.changed_by_option(setting).values())
        )

    def fresh(self, rng: random.Random, last: Setting | None = None) -> Setting:
        """Return another setting in which the rule matters, with the option and the kept knobs as in `last`.

        Where those allow no other, they go back to the values of the first example.
        """
        for like in [last or self.examples[0]] * _MOST_DEALS + [self.examples[0]] * _MOST_DEALS:
            setting = self.deal(rng) | {knob.name: like[knob.name] for knob in self.controls if knob.kept}
            for knob in self.knobs:
                if knob.name not in setting:
                    setting[knob.name] = rng.choice(knob.within(setting))
            if (setting := self.fitted(setting)) != last and self.matters(setting):
                return setting
        raise RuntimeError(f"No position was found in which {self.rule} matters.")


LESSONS: dict[str, Lesson] = {}


def teaches(
    rule: str,
    *examples: Mapping[str, Any],
    knobs: Sequence[Knob],
    deal: Callable[[random.Random], Setting] = lambda rng: {},
    option: bool = False,
    in_log: bool = True,
    apart_from: Sequence[str] = (),
) -> Callable[[Ask], Ask]:
    """Register the decorated function as the rule's lesson. A later example gives only what differs from the first."""

    def register(ask: Ask) -> Ask:
        flips = _option_of(rule) if option else None
        first = {**examples[0], **({flips.name: flips.within({})[0]} if flips else {})}
        settings = [{**first, **example} for example in examples]
        LESSONS[rule] = Lesson(rule, ask, settings, knobs, deal, flips, in_log, apart_from)
        return ask

    return register


def _option_of(rule: str) -> Knob:
    return next(
        Knob(name.replace("-", "_"), about.label, about.choices, value_name, kept=True)
        for game in GAMES.values()
        for name, about in game.options_type.described().items()
        if about.rule == rule
    )
