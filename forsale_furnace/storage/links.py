"""A game to send to someone: its text, and a link that holds that text in its fragment."""

import re
import zlib
from base64 import b32decode, b32encode
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from ..rules.errors import GameError, RecordError
from ..rules.furnace.cards import CUSTOM, Deck
from ..rules.language import tr
from ..rules.position import without_history
from ..rules.spelling import one_line
from ..rules.state import State
from .own_deck import built_in_if_same
from .records import write_record
from .text import Source

VERSION = "1"
LONGEST_QUESTION = 200
LONGEST_CODE = 8000  # the characters after the version
_MOST_UNPACKED = 2**16  # bytes

_Given = TypeVar("_Given")
# Base 32 has no sign that a chat program would drop or take for markup, and a QR code packs its capitals tightly.
_LINK = re.compile(r"#link\b/?(?P<version>[0-9]{,9})/?(?P<code>[A-Za-z0-9]*)")
_GAME_LINE = re.compile(r"^[^\w#\n]*game\W+f(or|ur)", re.MULTILINE | re.IGNORECASE)
_CUT = tr("This link is cut short or garbled, so it does not open. Copy all of it, or ask for it again.")
_TOO_BIG = tr("This link is too big to open. Ask for the game as text.")
_NEWER = tr(
    "This link was made by a newer version of the kit. Upgrade forsale-furnace to open it, or ask for the text."
)


def is_shared(settings: Mapping[str, str]) -> bool:
    """Return whether a board's settings are those of a game that someone has sent."""
    return "shared" in settings or "question" in settings


class Shared(NamedTuple):
    """The mark of a game that someone has sent."""

    ply: int | None  # the number of moves that were sent. None once the receiver has replaced any of them
    question: str = ""

    @classmethod
    def read(cls, settings: Mapping[str, str], state: State) -> "Shared | None":
        """Return the mark in a board's settings, if any. A question that was typed alone is about the last position."""
        if not is_shared(settings):
            return None
        moves = str(settings.get("shared", len(state.history)))
        ply = int(moves) if re.fullmatch("[0-9]{1,9}", moves) else None
        return cls(ply, one_line(str(settings.get("question", "")))[:LONGEST_QUESTION])

    @property
    def settings(self) -> dict[str, str]:
        moves = "earlier" if self.ply is None else str(self.ply)
        return {"shared": moves} | ({"question": self.question} if self.question else {})


def shared_text(state: State, seats: str, question: str = "", history: bool = True) -> str:
    """Return a record to send, with who plays each seat. It has no secret choice, no seed and no note on a card."""
    if len(question := one_line(question)) > LONGEST_QUESTION:
        problem = tr(
            "The question has {n} characters, and the limit is {most}.", n=len(question), most=LONGEST_QUESTION
        )
        raise GameError(problem)
    options: Any = state.options
    if "deck" in options.described():
        deck = Deck(CUSTOM, tuple(card._replace(note="") for card in options.deck.cards))
        state = state.but(options=replace(options, deck=built_in_if_same(deck)))
    public = state.view().positions()[-1] if history else without_history(state.view())
    settings = Shared(len(public.history), question).settings | {"seats": seats}
    return "".join(f"# board {name} {value}\n" for name, value in settings.items()) + write_record(public)


def fragment_of(text: str) -> str:
    """Return the end of a link that holds this text, from its # on, or "" if the text is too big for one."""
    code = b32encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    return f"#link/{VERSION}/{code}" if len(code) <= LONGEST_CODE and len(text.encode()) <= _MOST_UNPACKED else ""


def unpacked(given: _Given) -> _Given | str:
    """Return the text in a link, whatever stands around the link. Anything else comes back as it was given."""
    if not isinstance(given, Source):
        return given
    text = given if isinstance(given, str) else bytes(given).decode(errors="replace")
    if not (link := _LINK.search(text)) or _GAME_LINE.search(text):  # a record's comment may name a link
        return given
    if link["version"] != VERSION:
        raise RecordError(_NEWER if int(link["version"] or 0) > int(VERSION) else _CUT)
    if len(code := link["code"]) > LONGEST_CODE:
        raise RecordError(_TOO_BIG)
    stream = zlib.decompressobj()
    try:
        content = stream.decompress(b32decode(code + "=" * (-len(code) % 8), casefold=True), _MOST_UNPACKED + 1)
    except (ValueError, zlib.error):
        raise RecordError(_CUT) from None
    if len(content) > _MOST_UNPACKED:
        raise RecordError(_TOO_BIG)
    if not stream.eof:  # which is reached only after zlib's checksum
        raise RecordError(_CUT)
    # Whatever a link holds, this line marks it as someone else's game.
    return content.decode(errors="replace") + "\n# board question\n"
