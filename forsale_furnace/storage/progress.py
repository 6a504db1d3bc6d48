"""A learner's progress through the course, in the profile: their answers, their quizzes and their guided games.

Each entry has the time of its last change.
"""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from ..rules.errors import SaveError
from .profile import FORMAT, keep_aside, parse_profile, remembered_as_is, revise

RULES, QUIZZES, GUIDED = "rules", "quizzes", "guided"
Entry = dict[str, Any]
Parts = dict[str, dict[str, Entry]]

_SECTION = "course"
_MOST_SITTINGS = 50  # quizzes, and guided games. A program may make any number, and the profile has a limit
_FIELDS: dict[str, dict[str, Any]] = {
    RULES: {"right": int},
    QUIZZES: {"seed": int, "scope": int, "rules": [str], "results": [bool]},
    GUIDED: {"record": str, "at": int, "step": int, "over": bool},
}


def when(entry: Entry) -> datetime:
    moment = datetime.fromisoformat(entry["when"])
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _fits(value: Any, kind: Any) -> bool:
    if isinstance(kind, list):
        return isinstance(value, list) and all(type(item) is kind[0] for item in value)
    return type(value) is kind


def _is_whole(part: str, entry: Any) -> bool:
    try:
        return bool(when(entry)) and all(_fits(entry[name], kind) for name, kind in _FIELDS[part].items())
    except (ValueError, TypeError, KeyError):
        return False


def _sifted(section: Any) -> tuple[Parts, list[str]]:
    """The entries that are whole, and the names of the others."""
    if not isinstance(section, dict):
        return {part: {} for part in _FIELDS}, [_SECTION]
    parts, damaged = Parts(), list[str]()
    for part in _FIELDS:
        entries = section.get(part, {})
        if not isinstance(entries, dict):
            entries, damaged = {}, [*damaged, part]
        parts[part] = {key: entry for key, entry in entries.items() if _is_whole(part, entry)}
        damaged += [key for key in entries if key not in parts[part]]
    return parts, damaged


def _joined(part: str, ours: Entry, theirs: Entry) -> Entry:
    """A few clicks on a new computer, before the upload, must not outweigh the evenings in it."""
    older, newer = sorted((ours, theirs), key=when)
    if part == RULES:
        return newer | {"right": max(older["right"], newer["right"])} if newer["right"] > 0 else newer
    return max(newer, older, key=lambda entry: len(entry["results" if part == QUIZZES else "record"]))


def _file(section: Any) -> bytes:
    return f"{json.dumps({'format': FORMAT, _SECTION: section}, indent=2)}\n".encode()


def _set_aside(section: Any, why: str) -> str:
    return keep_aside(f"progress-{why}.json", _file(section))


class Progress:
    """Reads the profile afresh each time, since each notebook has a kernel of its own.

    Trouble with the profile goes to `warn`, and the course goes on. Only `reset` and `upload` raise.
    """

    def __init__(self, warn: Callable[[str], object]) -> None:
        self._warn = warn

    def read(self) -> Parts:
        try:
            parts, damaged = _sifted(remembered_as_is(_SECTION))
        except SaveError as error:
            self._warn(str(error))
            return _sifted({})[0]
        if damaged:
            self._try(lambda parts: parts)
        return parts

    def put(self, part: str, key: str, **entry: Any) -> None:
        stamped = entry | {"when": datetime.now(UTC).isoformat()}
        self._try(lambda parts: parts | {part: parts[part] | {key: stamped}})

    def give_up_on(self, part: str, key: str) -> None:
        """For an entry that has the right shape, but does not open."""
        self._try(lambda parts: parts | {part: {k: entry for k, entry in parts[part].items() if k != key}}, key)

    def download(self) -> bytes:
        return _file(_sifted(remembered_as_is(_SECTION))[0])

    def upload(self, content: bytes) -> bool:
        """Join a download, or a whole profile, to what is here. Gives whether that added anything."""
        profile = parse_profile(content, "That file", "That file does not open, so nothing was taken from it.")
        if _SECTION not in profile:
            raise SaveError("That file holds no progress. Choose one that Download made.")
        theirs, damaged = _sifted(profile[_SECTION])
        if damaged:
            raise SaveError(f"That file is damaged at “{damaged[0][:60]}”, so nothing was taken from it.")
        news = []

        def joined(ours: Parts) -> Parts:
            both = {
                part: have | {key: _joined(part, have.get(key, entry), entry) for key, entry in theirs[part].items()}
                for part, have in ours.items()
            }
            news.append(both != ours)
            return both

        self._change(joined)
        return news[0]

    def reset(self) -> str:
        """Gives the file that keeps what there was."""
        kept = []

        def emptied(parts: Parts) -> Parts:
            kept.append(_set_aside(parts, "reset"))
            return {part: {} for part in parts}

        self._change(emptied)
        return kept[0]

    def _try(self, change: Callable[[Parts], Parts], *damaged: str) -> None:
        try:
            self._change(change, *damaged)
        except SaveError as error:
            self._warn(str(error))

    def _change(self, change: Callable[[Parts], Parts], *also_damaged: str) -> None:
        def changed(section: Any) -> dict[str, Any]:
            parts, damaged = _sifted(section)
            if damaged := [*also_damaged, *damaged]:
                kept = _set_aside(section, "damaged")
                self._warn(
                    f"Your progress is damaged at “{damaged[0][:60]}”. It is kept as {kept}, and the rest goes on."
                )
            parts = change(parts)
            for part in QUIZZES, GUIDED:
                parts[part] = dict(sorted(parts[part].items(), key=lambda item: when(item[1]))[-_MOST_SITTINGS:])
            return (section if isinstance(section, dict) else {}) | parts

        revise(_SECTION, changed)
