"""Text as people save and paste it: bytes become text here alone, and the talk around a pasted text is removed."""

import math
import os
import re
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from ..rules.errors import GameError, cause_of, did_you_mean, quoted
from ..rules.language import tr, tr_in
from ..rules.spelling import one_line
from ..rules.wording import sentences
from .csv_text import SEPARATORS

MOST_BYTES = 2**20

Source = str | bytes | bytearray | memoryview
Warn = Callable[[str], object]  # takes a sentence for the user
_Parsed = TypeVar("_Parsed")

_UTF_8 = ["ascii", "utf_8"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# A few bytes cannot tell code pages apart, so each language names only those that its readers use.
_CODE_PAGES = tr_in("code pages", "cp1252 cp932").split()
_NOTICES = {
    "cp1252": tr("This file was read as Western text (Windows 1252). If a note looks garbled, save the file as UTF-8."),
    "cp932": tr("This file was read as Japanese text (Windows 932). If a note looks garbled, save the file as UTF-8."),
}
_OTHER_NOTICE = tr("This file was read as {encoding}. If a note looks garbled, save the file as UTF-8.")
_NOT_TEXT = {
    b"PK\x03\x04": tr("a spreadsheet, a document or a zip file"),
    b"\xd0\xcf\x11\xe0": tr("an Office file"),
    b"{\\rtf": tr("rich text"),
    b"%PDF": tr("a PDF"),
}
_DAMAGE = re.compile("\0|^ï»¿")  # the second is UTF-8's mark, in a file that did not go on as UTF-8
_LINE_END = re.compile("\r\n?|[\x85\u2028\u2029]")
# Left over from copying: byte order marks, a terminal's colours, and the Ctrl+Z with which old tools end a file.
_LITTER = re.compile(r"\ufeff|\x1b\[[0-9;]*m|\x1a\Z")


def read_file(path: str | os.PathLike[str], error: type[GameError]) -> bytes:
    """Return a file's bytes, but no more of them than `decode` needs in order to refuse it."""
    file = Path(os.path.expanduser(path))
    try:
        with file.open("rb") as stream:
            return stream.read(MOST_BYTES + 1)
    except FileNotFoundError:
        alike = [other.name for other in file.parent.glob("*") if other.suffix == file.suffix]
        missing = tr("There is no file {path}.") if file.is_absolute() else tr("There is no file {path} in {folder}.")
        missing = missing.format(path=quoted(path, 300), folder="" if file.is_absolute() else Path.cwd())
        raise error(sentences(missing, did_you_mean(file.name, alike))) from None
    except (OSError, ValueError) as problem:
        cause = tr("it is a folder") if os.path.isdir(file) else cause_of(problem)
        raise error(tr("Cannot read {path}: {cause}.", path=quoted(path, 300), cause=cause)) from None


def parse_file(path: str | os.PathLike[str], parse: Callable[[bytes], _Parsed], error: type[GameError]) -> _Parsed:
    """Return what `parse` makes of a file. An error in its content begins with the file's name."""
    content = read_file(path, error)
    try:
        return parse(content)
    except error as problem:
        raise error(tr("{file}: {problem}", file=one_line(Path(path).name), problem=problem)) from None


def decode(source: Source, error: type[GameError], warn: Warn | None = None) -> str:
    """Return a file's text, with plain line ends. `warn` is told the encoding, if that is not Unicode."""
    if not isinstance(source, Source):
        problem = tr("Expected the text or the bytes of a file, not {type} {value}.")
        raise error(problem.format(type=type(source).__name__, value=quoted(source)))
    if len(source) > MOST_BYTES or (isinstance(source, str) and len(source.encode(errors="replace")) > MOST_BYTES):
        raise error(tr("The file is larger than the limit of 1 MB."))
    text = source if isinstance(source, str) else _text_of(bytes(source), error, warn)
    text = _LITTER.sub("", _LINE_END.sub("\n", text))
    if damage := _DAMAGE.search(text):
        line = text.count("\n", 0, damage.start()) + 1
        raise error(
            tr("Line {line}: this is not plain text, or the file is damaged. Save it as UTF-8 text or CSV.", line=line)
        )
    return text


def _text_of(data: bytes, error: type[GameError], warn: Warn | None) -> str:
    from charset_normalizer import from_bytes  # late, so that importing the kit loads only the standard library

    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise error(tr("This file is {kind}, not plain text. Save it as UTF-8 text or CSV.", kind=kind))
    # Almost any bytes pass for UTF-16, but a true one has a zero byte in each line end, digit and Latin letter.
    encodings = [*_UTF_8, *(_WIDE if b"\0" in data else ()), *_CODE_PAGES]
    # It weighs the whole file, since one note may be all that tells, and drops no reading for being messy.
    readings = from_bytes(data, steps=1, chunk_size=MOST_BYTES, threshold=math.inf, cp_isolation=encodings)
    if not readings:
        raise error(tr("This file is not text in a known encoding, or is damaged. Save it as UTF-8 text or CSV."))
    # Sound UTF-8 comes first. `readings.best()` would go by the language, which is English whatever the notes are in.
    best = min(readings, key=lambda r: (r.encoding not in _UTF_8 or "\0" in str(r), r.chaos, len(str(r))))
    if warn and best.encoding in _CODE_PAGES:
        warn(_NOTICES.get(best.encoding, _OTHER_NOTICE).format(encoding=best.encoding))
    return str(best)


# Text as it comes out of a forum or a chat: in a code fence or a quotation, with talk around it.
#
# The talk is blanked and not cut, so that an error still names the right line.

IsOurs = Callable[[str], bool]  # whether a line plainly belongs to the file, as talk would not
_Parts = list[tuple[str, bool]]  # each with whether it is inside a fence or a quotation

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
    """Return pasted text without its code fence, quote marks and chat. A file that starts outside them stays whole."""
    for split in _by_quotation, _by_fence:
        parts = list(split(text))
        if any(is_inside for _, is_inside in parts):
            ours = [any(map(is_ours, part.split("\n"))) for part, _ in parts]
            if True in ours and parts[ours.index(True)][1]:
                text = "".join(_without_talk(parts, ours, is_ours, error))
    return _LAST_FENCE.sub("", text)


def _without_talk(parts: _Parts, ours: list[bool], is_ours: IsOurs, error: type[GameError]) -> Iterator[str]:
    above = 0
    for (part, is_inside), has_ours in zip(parts, ours, strict=True):
        lines = part.split("\n")
        if has_ours and not is_inside:
            number, line = next((number, line) for number, line in enumerate(lines, above + 1) if is_ours(line))
            problem = tr(
                "Line {number}: {text} stands outside the code fence or quotation that holds the rest. "
                "Move it inside, or put # before it."
            )
            raise error(problem.format(number=number, text=quoted(line.strip())))
        yield part if has_ours else "\n" * (len(lines) - 1)
        above += len(lines) - 1


def _by_quotation(text: str) -> Iterator[tuple[str, bool]]:
    """Yield runs of lines, each with whether it is quoted."""
    for is_quoted, lines in groupby(text.split("\n"), lambda line: bool(_QUOTATION.match(line))):
        yield _QUOTATION.sub("", "\n".join(lines)) + "\n", is_quoted


def _by_fence(text: str) -> Iterator[tuple[str, bool]]:
    """Yield the text between the fences, each part with whether it is inside one."""
    start, kind = 0, None
    while fence := next(
        (f for f in (_CLOSINGS[kind] if kind else _OPENING).finditer(text, start) if f.lastgroup), None
    ):
        yield text[start : fence.start()] + "\n" * fence[0].count("\n"), bool(kind)
        start, kind = fence.end(), None if kind else fence.lastgroup
    yield text[start:], bool(kind)
