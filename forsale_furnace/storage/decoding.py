"""Files as people save them. This is the one place where bytes become text."""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..rules.errors import GameError, nearest, quoted
from ..rules.spelling import one_line

MOST_BYTES = 2**20

Source = str | bytes | bytearray | memoryview

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet, a document or a zip file",
    b"\xd0\xcf\x11\xe0": "an Office file",
    b"{\\rtf": "rich text",
    b"%PDF": "a PDF",
}
_LINE_END = re.compile("\r\n?|[\x85\u2028\u2029]")
# Left over from copying: byte order marks and a terminal's colours.
_LITTER = re.compile(r"\ufeff|\x1b\[[0-9;]*m")

# What each Windows code page makes of the other's text.
_ODD_IN_WESTERN = re.compile(r"[‚ƒ†‡ˆ‰‹›˜¤¦¨¬¯¸]|[^\x00-\x7f\xa0][^\x00-\x7f\xa0À-ÿ]|[^\x00-\x7f\xa0À-ÿ][À-ÿ]")
_ODD_IN_JAPANESE = re.compile(
    r"[\x80\ue000-\uf8ff]|(?<![｡-ﾟ])[｡-ﾟ](?![｡-ﾟ])|[A-Za-z][一-\ufaff]|[一-\ufaff][a-z]",
)


def read_file(path: str | os.PathLike[str], error: type[GameError]) -> bytes:
    """A file's bytes, but no more of them than `decode` needs in order to refuse it."""
    file = Path(os.path.expanduser(path))
    try:
        with file.open("rb") as stream:
            return stream.read(MOST_BYTES + 1)
    except FileNotFoundError:
        alike = [other.name for other in file.parent.glob("*") if other.suffix == file.suffix]
        place = "" if file.is_absolute() else f" in {Path.cwd()}"
        raise error(f"There is no file {quoted(path, 300)}{place}.{nearest(file.name, alike)}") from None
    except (OSError, ValueError) as problem:
        cause = "it is a folder" if os.path.isdir(file) else getattr(problem, "strerror", None) or str(problem)
        raise error(f"Cannot read {quoted(path, 300)}: {cause.lower()}.") from None


@contextmanager
def naming(path: str | os.PathLike[str], error: type[GameError]) -> Iterator[None]:
    """An error in a file's content begins with the file's name."""
    try:
        yield
    except error as problem:
        raise error(f"{one_line(Path(path).name)}: {problem}") from None


def decode(source: Source, error: type[GameError]) -> str:
    """The text of a file in any usual encoding, with plain line ends and no byte order mark."""
    if not isinstance(source, Source):
        raise error(f"Expected the text or the bytes of a file, not {type(source).__name__} {quoted(source)}.")
    if len(source) > MOST_BYTES or (isinstance(source, str) and len(source.encode(errors="replace")) > MOST_BYTES):
        raise error("The file is larger than the limit of 1 MB.")
    text = source if isinstance(source, str) else _decoded(bytes(source), error)
    # Old Windows tools end a file with Ctrl+Z.
    text = _LITTER.sub("", _LINE_END.sub("\n", text.removeprefix("\ufeff"))).rstrip("\x1a")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise error(f"Line {line}: this is not plain text, or the file is damaged. Save it as UTF-8 text or CSV.")
    return text


def _decoded(data: bytes, error: type[GameError]) -> str:
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise error(f"This file is {kind}, not plain text. Save it as UTF-8 text or CSV.")
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None) or _unmarked_utf16(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as problem:
        if not encoding and (text := _from_windows(data)):
            return text
        line = data[: problem.start].decode(problem.encoding, "replace").count("\n") + 1
        raise error(f"Line {line}: these bytes are not text in a known encoding. Save the file as UTF-8.") from None


def _unmarked_utf16(data: bytes) -> str | None:
    """Our files are mostly ASCII, which UTF-16 pads with zeros on one side."""
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) * 10 <= len(data):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _from_windows(data: bytes) -> str | None:
    """Many files are valid in both the Japanese and the Western code page, so take the less odd reading."""
    readings = []
    for encoding, oddity in ("cp932", _ODD_IN_JAPANESE), ("cp1252", _ODD_IN_WESTERN):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        readings.append((len(oddity.findall(text)), text))
    return min(readings, key=lambda reading: reading[0])[1] if readings else None
