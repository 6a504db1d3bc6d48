"""Bring each language's catalogue up to date with the code and the notebooks, compile it, and say what it lacks.

python scripts/catalogue.py [NEW_LANGUAGE]
"""

import ast
import json
import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message, extract, mofile, pofile

from forsale_furnace.rules.language import DOMAIN, LOCALE

ROOT = Path(__file__).resolve().parents[1]
SOURCES = (
    "forsale_furnace/**/*.py",
    "widgets/**/*.py",
    "browser/*.py",
    "browser/page/*.py",
    "scripts/site/*.py",
    "notebooks/*.ipynb",
)
OWN_NAME, SWITCH = "English", "this language's own name, on the switch"
_CALLS = {"tr": (1,), "tr_n": (1, 2), "tr_in": ((1, "c"), 2)}  # where each has its words, as Babel writes that
# In a notebook's code: a comment, or a text with words that begins with a capital or a field.
WORDS_IN_CODE = re.compile(r'(?<=  # ).+|(?<=")(?:[A-Z][a-z]+ [^"\n]+|\{[^"\n]*[a-z] [a-z{][^"\n]*)(?=")')
_DATE = re.compile("^%[a-zA-Z].*")  # whose form is the language's own
_TAG_OR_OLD_FIELD = re.compile(r"</?[a-z]+[^>]*>|%(?:\(\w+\))?[sr]")  # argparse has the second kind
_IN_MARKDOWN = re.compile(r"\]\([^)]*\)|`+[^`]+`+|^#+ |\{[^{}]*\}", re.MULTILINE)  # links, code, headings, fields


def _calls(file, *_, **_options) -> Iterator[tuple]:
    """An extraction method for Babel. Its own misses calls within an f-string, and passes over a computed text."""
    for node in ast.walk(ast.parse(file.read())):
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in _CALLS:
            words = node.args[: len(_CALLS[name])]
            if not all(isinstance(each, ast.Constant) for each in words):
                raise SystemExit(f"{file.name}:{node.lineno}: {name} needs its words written out.")
            yield node.lineno, name, tuple(each.value for each in words), []


def _prose(file, *_, **_options) -> Iterator[tuple]:
    for number, cell in enumerate(json.load(file)["cells"], 1):
        source = "".join(cell["source"])
        for words in [source] if cell["cell_type"] == "markdown" else WORDS_IN_CODE.findall(source):
            yield number, "tr", (words,), []


def messages_in(path: Path) -> list[tuple]:
    """Return the line, the words, the comments and the context of each message in a file."""
    return sorted(extract.extract_from_file(_prose if path.suffix == ".ipynb" else _calls, path, _CALLS), key=_line)


def _line(found: tuple) -> int:
    return found[0]


def template() -> Catalog:
    """Return every message of the kit, in the order of its files."""
    found = Catalog()
    found.add(OWN_NAME, locations=[("scripts/catalogue.py", None)], context=SWITCH)
    for path in (path for pattern in SOURCES for path in sorted(ROOT.glob(pattern), key=Path.as_posix)):
        for _, words, _, context in messages_in(path):
            found.add(words, locations=[(path.relative_to(ROOT).as_posix(), None)], context=context)
    return found


def po_file(code: str) -> Path:
    return LOCALE / code / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(code: str) -> Catalog:
    return pofile.read_po(BytesIO(po_file(code).read_bytes()), abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    mofile.write_mo(content := BytesIO(), catalogue)
    return content.getvalue()


def _fields(words: str, message: Message) -> set:
    """Return what a translation must keep: a template's fields and tags, or a cell's links, code and headings."""
    if all(path.endswith(".ipynb") for path, _ in message.locations):
        return set(_IN_MARKDOWN.findall(words))
    parts = Formatter().parse(words)
    fields = {(name, _DATE.sub("", form), how) for _, name, form, how in parts if name is not None}
    return fields | {(tag,) for tag in _TAG_OR_OLD_FIELD.findall(words)}


def fault_of(source: Message, translations: tuple[str, ...]) -> str:
    if not all(translations):
        return "missing"
    english = source.id[-1] if source.pluralizable else source.id
    try:
        is_alike = all(_fields(words, source) == _fields(english, source) for words in translations)
    except ValueError:
        is_alike = False
    return "" if is_alike else "its fields differ"


def faults(catalogue: Catalog, wanted: Catalog) -> Iterator[str]:
    """Yield each entry that is missing, out of date or no longer used, or whose fields differ from the English."""
    for source in filter(lambda message: message.id, wanted):
        entry = catalogue.get(source.id, source.context)
        said = entry.string if entry else ""
        if entry and (entry.fuzzy or entry.id != source.id):
            yield f"out of date: {source.id!r}"
        elif fault := fault_of(source, (said,) if isinstance(said, str) else tuple(said)):
            yield f"{fault}: {source.id!r}"
    yield from (f"not used: {old.id!r}" for old in catalogue if old.id and not wanted.get(old.id, old.context))


def main() -> int:
    wanted, found, names = template(), [], {"en": OWN_NAME}
    for code in sorted({*sys.argv[1:], *(path.name for path in LOCALE.iterdir() if path.is_dir())}):
        po_file(code).parent.mkdir(parents=True, exist_ok=True)
        catalogue = read(code) if po_file(code).exists() else Catalog(code, fuzzy=False)
        catalogue.update(wanted, update_creation_date=False)
        for message in catalogue:
            message.flags &= {"fuzzy"}  # Babel takes "5% of" for a field
        with po_file(code).open("wb") as file:
            pofile.write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
        po_file(code).with_suffix(".mo").write_bytes(compiled(read(code)))
        found += [f"{code}: {fault}" for fault in faults(catalogue, wanted)]
        names[code] = catalogue.get(OWN_NAME, SWITCH).string or code
    (LOCALE / "languages.json").write_bytes(f"{json.dumps(names, indent=1, ensure_ascii=False)}\n".encode())
    print("\n".join(found) or "The catalogues are whole.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
