"""Text as it comes out of a forum or a chat: in a code fence or a quotation, with talk around it.

The talk is blanked and not cut, so that an error still names the right line.
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from ..rules.errors import GameError, quoted
from .csv_text import SEPARATORS

IsOurs = Callable[[str], bool]  # whether a line plainly belongs to the file, as talk would not

_QUOTATION = re.compile(r"^[^\S\n]*(?:>[ \xa0]?)+", re.MULTILINE)
# A fence means nothing within a quoted cell, and opens nothing within a comment.
_CELL = rf'(?<=[{SEPARATORS}])"[^"]*(?:""[^"]*)*"(?=[^\S\n]*(?:[{SEPARATORS}#\n]|\Z))'
_LANGUAGE = r"(?:[^\S\n]*(?:[\w.+{}-]+(?: [\w-]+=\S+)*)[^\S\n]*$)?"  # one word, which no file of ours begins with
_FENCES = {  # how each opens, and how it closes
    "ticks": (f"[`｀]{{3,}}{_LANGUAGE}", "[`｀]{3,}"),
    "tildes": (rf"^[^\S\n]*~{{3,}}{_LANGUAGE}", r"^[^\S\n]*~{3,}"),
    "tag": (r"\[c(?:ode)?(?:=\w+)?\]", r"\[/c(?:ode)?\]"),
    "tick": (r"\A\s*`(?!`)(?=[^`]*`\s*\Z)", "`"),
}
_FLAGS = re.MULTILINE | re.IGNORECASE
_OPENING = re.compile(
    "|".join([_CELL, r"^[^\S\n]*[#＃].*", *(f"(?P<{kind}>{start})" for kind, (start, _) in _FENCES.items())]), _FLAGS
)
_CLOSINGS = {kind: re.compile(f"{_CELL}|(?P<end>{end})", _FLAGS) for kind, (_, end) in _FENCES.items()}
_LAST_FENCE = re.compile(r"^[^\S\n]*`{3,}\s*\Z", re.MULTILINE)  # when the copying began below the first


def unwrapped(text: str, is_ours: IsOurs, error: type[GameError]) -> str:
    """The file within a paste. Text that begins outside any fence or quotation is no paste, and stays whole."""
    for split in _by_quotation, _by_fence:
        parts = list(split(text))
        if any(is_inside for _, is_inside in parts):
            ours = [any(map(is_ours, part.split("\n"))) for part, _ in parts]
            if True in ours and parts[ours.index(True)][1]:
                text = "".join(_kept(parts, ours, is_ours, error))
    return _LAST_FENCE.sub("", text)


def _kept(parts: list[tuple[str, bool]], ours: list[bool], is_ours: IsOurs, error: type[GameError]) -> Iterator[str]:
    above = 0
    for (part, is_inside), has_ours in zip(parts, ours, strict=True):
        lines = part.split("\n")
        if has_ours and not is_inside:
            number, line = next((number, line) for number, line in enumerate(lines, above + 1) if is_ours(line))
            raise error(
                f"Line {number}: {quoted(line.strip())} stands outside the code fence or quotation that holds the "
                "rest. Move it inside, or put # before it."
            )
        yield part if has_ours else "\n" * (len(lines) - 1)
        above += len(lines) - 1


def _by_quotation(text: str) -> Iterator[tuple[str, bool]]:
    """Runs of lines, each with whether it is quoted."""
    for is_quoted, lines in groupby(text.split("\n"), lambda line: bool(_QUOTATION.match(line))):
        yield _QUOTATION.sub("", "\n".join(lines)) + "\n", is_quoted


def _by_fence(text: str) -> Iterator[tuple[str, bool]]:
    """The text between the fences, each part with whether it is inside one."""
    start, kind = 0, None
    while fence := next(
        (f for f in (_CLOSINGS[kind] if kind else _OPENING).finditer(text, start) if f.lastgroup), None
    ):
        yield text[start : fence.start()] + "\n" * fence[0].count("\n"), bool(kind)
        start, kind = fence.end(), None if kind else fence.lastgroup
    yield text[start:], bool(kind)
