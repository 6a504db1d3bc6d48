"""One card as a row of cells: how effects are spelt, and which cards a deck may hold."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from ..errors import DeckError, did_you_mean, quoted, with_accepted
from ..event import RESOURCES, Goods
from ..language import tr, tr_in
from ..move import card_id
from ..spelling import fold
from ..wording import sentences
from .cards import Card, Effect

COLUMNS = ("id", "start", "compensation", "basic", "upgraded", "note")
COLUMN_NAMES = {
    "id": tr_in("deck's column", "id"),
    "start": tr_in("deck's column", "start"),
    "compensation": tr_in("deck's column", "compensation"),
    "basic": tr_in("deck's column", "basic"),
    "upgraded": tr_in("deck's column", "upgraded"),
    "note": tr_in("deck's column", "note"),
}

# The kernels keep cards in fixed arrays of small integers.
MOST_AMOUNT = 99
MOST_LIMIT = 9
MOST_EFFECTS = 4
LONGEST_ID = 16
LONGEST_NOTE = 1000

_KINDS = (*RESOURCES, "money")
_JAPANESE = {"石炭": "coal", "鉄": "iron", "オイル": "oil", "石油": "oil", "お金": "money", "金": "money"}
_JAPANESE |= {"改善トークン": "token", "トークン": "token"}
JAPANESE_GOODS = f"(?:{'|'.join(_JAPANESE)})"
_THEN = re.compile("then|その後に?|そのあとに?|それから|そして|次に|つぎに|続いて")
_AND = re.compile("[+&と、・]| and ")
_AROUND_EFFECT = " ,;、。"
_ARROW = re.compile(r"[-=ー]{1,3} ?>|[→⇒⟶➔➜➝➞➡⇨]\ufe0f?")
_TIMES = "[x×✕✖*]"
_LIMIT = re.compile(rf"\(?(?:{_TIMES}|最大|(?=[0-9]{{1,9}}回)) ?([0-9]+)(?:回(?:まで)?)?\)?$")
_NUMBER = "-?[0-9][0-9.,]*"
_TERM = re.compile(rf"(?P<amount>{_NUMBER})? ?(?:[個つ枚]の? ?)?(?P<name>.*)")
_NAME_FIRST = re.compile(rf"(?P<name>[ぁ-ヿ一-鿿]+) ?{_TIMES}? ?(?P<amount>{_NUMBER}) ?[個つ枚]?")
_MULTIPLIED = re.compile(rf"{JAPANESE_GOODS} ?{_TIMES} ?([0-9]+)")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")

T = TypeVar("T")


def read_card(cells: Mapping[str, str], place: str) -> Card:
    """Return the card in a row, whose cells are given by column. An error starts with `place`, such as "Row 7"."""

    def read(column: str, reader: Callable[[str], T]) -> T:
        try:
            return reader(cells.get(column, ""))
        except DeckError as error:
            problem = tr("{place}, column {column}: {error}", place=place, column=COLUMN_NAMES[column], error=error)
            raise DeckError(problem) from None

    name, note = read("id", _id), read("note", _note)
    if not fold(cells.get("start", "")):
        compensation = read("compensation", _compensation)
        return Card(name, read("basic", _side), compensation=compensation, upgraded=read("upgraded", _side), note=note)
    start = read("start", _start)
    read("compensation", _empty_on_a_startup)
    read("upgraded", _empty_on_a_startup)
    return Card(name, read("basic", _side), start, note=note)


def card_cells(card: Card) -> list[str]:
    """Return a card as the cells of a row, in the order of `COLUMNS`."""
    start = Effect(Goods(), card.start)
    basic, upgraded = (" then ".join(map(str, side)) for side in (card.basic, card.upgraded))
    return [card.id, str(start), str(card.compensation or ""), basic, upgraded, card.note]


def _meant(text: object) -> str:
    return tr("Did you mean {text}?", text=quoted(text, 300))


def _id(cell: str) -> str:
    name = card_id(cell)
    if not name:
        raise DeckError(tr('the card has no id. Give it letters and digits, such as "C37".'))
    if not name.isalnum() or len(name) > LONGEST_ID or card_id(name) != name:
        mended = re.sub("[^A-Z0-9]", "", name)[:LONGEST_ID]
        problem = tr(
            "{text} is not an id, which is up to {most} letters and digits.", text=quoted(cell.strip()), most=LONGEST_ID
        )
        raise DeckError(sentences(problem, _meant(mended) if mended else ""))
    return name


def tidy_note(cell: str) -> str:
    lines = (" ".join(line.split()) for line in _UNPRINTABLE.sub("", cell).split("\n"))
    return "\n".join(filter(None, lines))


def _note(cell: str) -> str:
    note = tidy_note(cell)
    if len(note) > LONGEST_NOTE:
        raise DeckError(tr("the note has {n:,} characters, and the limit is {most:,}.", n=len(note), most=LONGEST_NOTE))
    return note


def _empty_on_a_startup(cell: str) -> None:
    if fold(cell):
        raise DeckError(
            tr(
                "a row with start is a start-up, which has no compensation and no upgraded side. "
                "Empty this cell, or empty start to make a company."
            )
        )


def _start(cell: str) -> Goods:
    text = fold(cell)
    if _ARROW.search(text) or _limit(text) or _THEN.search(text) or (goods := _goods(text)).money:
        raise DeckError(
            tr('{text} is not a start, which is resources alone, such as "1 coal + 1 iron".', text=quoted(text))
        )
    return goods


def _compensation(cell: str) -> Effect:
    text = fold(cell)
    if not text:
        raise DeckError(tr('a company needs a compensation, such as "2 coal", and a start-up needs a start.'))
    effect, *others = _side(text)
    if others:
        fault = tr("{text} is not allowed: a compensation is one effect.")
    elif effect.is_sale:
        fault = tr("{text} is not allowed: a compensation gives no money.")
    elif _limit(text):
        fault = tr("{text} is not allowed: a compensation has no limit, since the disc sets it.")
        fault = sentences(fault, _meant(effect._replace(limit=1)))
    elif effect.takes and len(effect.gives.items()) > 1:
        fault = tr("{text} is not allowed: a compensation that converts has one kind of output.")
    else:
        return effect
    raise DeckError(fault.format(text=quoted(text)))


def _side(cell: str) -> tuple[Effect, ...]:
    text = fold(cell)
    if not text:
        raise DeckError(tr('the card needs an effect here, such as "2 coal" or "1 oil -> 4 money x2".'))
    parts = [part.strip(_AROUND_EFFECT) for part in _THEN.split(text)]
    if len(parts) > MOST_EFFECTS:
        problem = tr("there are {n} effects, and the limit is {most} on each side of a card.")
        raise DeckError(problem.format(n=len(parts), most=MOST_EFFECTS))
    if not all(parts):
        raise DeckError(tr('{text} lacks an effect before or after "then".', text=quoted(text)))
    return tuple(map(read_effect, parts))


def _limit(text: str) -> re.Match[str] | None:
    """Return the limit that ends an effect. In 鉄×2 the number is the amount, as nothing else could be."""
    *before, after = _ARROW.split(text)
    if not (last := _MULTIPLIED.fullmatch(_AND.split(after)[-1].strip())):
        return _LIMIT.search(text)
    if before and last[1] != "1" and not _MULTIPLIED.search(before[0]):
        problem = tr('in {text}, the last number may be an amount or a limit. Write "2 iron", or else "1 iron x2".')
        raise DeckError(problem.format(text=quoted(text)))
    return None


def read_effect(text: str) -> Effect:
    limit = _limit(text)
    *before, after = _ARROW.split(text[: limit.start()] if limit else text)
    if len(before) > 1:
        raise DeckError(tr('{text} has more than one arrow. Put "then" between two effects.', text=quoted(text)))
    if not all(side.strip() for side in (*before, after)):
        raise DeckError(
            tr('{text} lacks goods on one side. A conversion is written "2 coal -> 1 oil x2".', text=quoted(text))
        )
    effect = Effect(_goods(before[0]) if before else Goods(), _goods(after))
    if effect.takes.money or (effect.is_sale and (effect.is_extraction or effect.gives.resources)):
        problem = tr('{text} is not allowed: money is only the sole output of a sale, as in "1 oil -> 4 money".')
        raise DeckError(problem.format(text=quoted(text)))
    if limit and effect.is_extraction:
        problem = tr("{text} is not allowed: only a conversion has a limit.", text=quoted(text))
        raise DeckError(sentences(problem, _meant(effect)))
    return effect._replace(limit=_number(limit[1], tr("a limit"), MOST_LIMIT)) if limit else effect


def _goods(text: str) -> Goods:
    amounts: dict[str, int] = {}
    for term in map(str.strip, _AND.split(text)):
        found = _NAME_FIRST.fullmatch(term) or _TERM.fullmatch(term)
        assert found
        number, name = found["amount"], found["name"]
        if not name:
            raise DeckError(tr('{text} lacks an amount and a kind, such as "2 coal".', text=quoted(text.strip())))
        if (kind := _JAPANESE.get(name, name.removesuffix("s"))) not in _KINDS:
            raise DeckError(_unknown_kind(term, name))
        name, example = (name, f"{name}1") if name in _JAPANESE else (kind, f"1 {kind}")
        if not number:
            raise DeckError(sentences(tr("{kind} has no amount.", kind=quoted(name)), _meant(example)))
        if kind in amounts:
            problem = tr("{text} names {kind} twice. Write it once, with the whole amount.")
            raise DeckError(problem.format(text=quoted(text.strip()), kind=name))
        amounts[kind] = _number(number, tr("an amount"), MOST_AMOUNT)
    return Goods(**amounts)


def _unknown_kind(term: str, kind: str) -> str:
    if re.search("[0-9]", kind):
        return tr(
            'cannot read {term}. Put "+" between goods, "->" in a conversion and "then" between effects, as in "1 '
            'token then 1 coal + 1 iron -> 4 money x2".',
            term=quoted(term),
        )
    problem = tr("there are no goods called {kind}.", kind=quoted(kind))
    hint = did_you_mean(kind, [*_KINDS, *_JAPANESE])
    return with_accepted(sentences(problem, hint), tr("coal, iron, oil, token or money"))


def _number(digits: str, what: str, most: int) -> int:
    if not re.fullmatch("[0-9]{1,9}", digits) or not 1 <= int(digits) <= most:
        raise DeckError(
            tr("{what} is a whole number from 1 to {most}, not {digits}.", what=what, most=most, digits=quoted(digits))
        )
    return int(digits)
