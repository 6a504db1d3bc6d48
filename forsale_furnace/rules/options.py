"""A game's options: how they are declared, checked and named."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from .arguments import as_whole, key_of
from .errors import OptionError, did_you_mean, quoted, with_accepted
from .language import ENGLISH, current, tr, tr_in
from .wording import listed, sentences

_VALUES = {
    "down": tr_in("option", "down"),
    "up": tr_in("option", "up"),
    "both": tr_in("option", "both"),
    "player": tr_in("option", "player"),
    "none": tr_in("option", "none"),
    "redraw": tr_in("option", "redraw"),
    "slide": tr_in("option", "slide"),
    "stop": tr_in("option", "stop"),
    "skip": tr_in("option", "skip"),
    "on": tr_in("option", "on"),
    "after": tr_in("option", "after"),
    "one": tr_in("option", "one"),
    "printed": tr_in("option", "printed"),
}


def value_name(value: object) -> str:
    """Return what an option's value is called on screen. In English that is the value as it is typed."""
    return _VALUES.get(str(value), str(value))


class Option(NamedTuple):
    """What boards, docs and errors need to know of one option."""

    label: str
    rule: str
    choices: Sequence[int] | Sequence[str]
    house_rule: str = ""  # what it does, if it is our own addition to the published variant

    @property
    def accepted(self) -> str:
        if len(self.choices) > 4:
            return tr("{least} to {most}", least=self.choices[0], most=self.choices[-1])
        return listed(self.choices, "or")


def option(default: Any, about: Option) -> Any:
    """Declare a field of an `Options` class. A default that takes time to make is given as a function."""
    return field(default_factory=default if callable(default) else lambda: default, metadata={"about": about})


@dataclass(frozen=True)
class Options:
    """A game's options. Each is spelt `bid_floor` in Python and `bid-floor` in records; both are accepted."""

    @classmethod
    def described(cls) -> dict[str, Option]:
        """Return each option's declaration, under its name in a record."""
        return {f.name.replace("_", "-"): f.metadata["about"] for f in fields(cls)}

    @classmethod
    def read_one(cls, typed_name: str, value: Any) -> tuple[str, Any]:
        """Return an option's field name and its checked value, from a name and a value as typed."""
        known = cls.described()
        name = key_of(typed_name)
        if name not in known:
            problem = tr("This game has no option {name}.", name=quoted(typed_name))
            raise OptionError(with_accepted(sentences(problem, did_you_mean(name, known)), known))
        about, meant = known[name], key_of(value) if isinstance(value, str) else as_whole(value)
        if isinstance(meant, str) and (digits := re.fullmatch("([-+]?) ?0*([0-9]{1,9})", meant)):
            meant = int(digits[1] + digits[2])
        if meant in about.choices:
            return name.replace("-", "_"), meant
        hint = did_you_mean(value, about.choices) if isinstance(about.choices[0], str) else ""
        problem = tr("Option {name} cannot be {value} (rule {rule}).", name=name, value=quoted(value), rule=about.rule)
        raise OptionError(with_accepted(sentences(problem, hint), about.accepted))

    def named(self) -> dict[str, Any]:
        """Return each option's value, under its name in a record."""
        return {name: getattr(self, name.replace("-", "_")) for name in self.described()}

    @classmethod
    def in_words(cls, name: str, value: object) -> str:
        """Return an option with a value, to be shown. Only in English do the typed names read as words."""
        label = name if current() == ENGLISH else cls.described()[name].label
        return tr_in("option", "{name} {value}", name=label, value=value_name(value))

    def changes(self) -> dict[str, Any]:
        """Return the options that differ from the defaults."""
        usual = type(self)().named()
        return {name: value for name, value in self.named().items() if value != usual[name]}

    def house_rules(self) -> dict[str, Any]:
        """Return the options that depart from the published variant."""
        described = self.described()
        return {name: value for name, value in self.changes().items() if described[name].house_rule}
