"""A learner's progress through the course, in the profile: their answers, their quizzes and their guided games.

Each entry has the time of its last change.
"""

import json
from collections.abc import Callable
from datetime import datetime
from typing import Any

from ..rules.errors import SaveError
from .profile import FORMAT, NEVER, TICK, keep_aside, parse_profile, remembered_as_is, revise, stamp_after, time_in

RULES, QUIZZES, GUIDED = "rules", "quizzes", "guided"
ProgressEntry = dict[str, Any]
ProgressParts = dict[str, dict[str, ProgressEntry]]

KNOWN_AFTER = 2  # positions in a row without a slip
_SECTION = "course"
_MOST_SITTINGS = 50  # quizzes, and guided games. A program may make any number, and the profile has a limit
_FIELDS: dict[str, dict[str, Any]] = {
    RULES: {"right": int},
    QUIZZES: {"seed": int, "scope": int, "rules": [str], "results": [bool]},
    GUIDED: {"record": str, "at": int, "step": int, "over": bool},
}


def when(entry: ProgressEntry) -> datetime:
    return time_in(entry["when"])


def has_done_lesson(entry: ProgressEntry) -> bool:
    """Whether the rule was ever answered rightly in its own lesson. An entry that does not say is taken at its word."""
    return entry.get("lesson", entry["right"] > 0) is True


def _fits(value: Any, kind: Any) -> bool:
    if isinstance(kind, list):
        return isinstance(value, list) and all(type(item) is kind[0] for item in value)
    return type(value) is kind


def _is_whole(part: str, entry: Any) -> bool:
    try:
        return when(entry) > NEVER and all(_fits(entry[name], kind) for name, kind in _FIELDS[part].items())
    except (TypeError, KeyError):
        return False


def _sifted(section: Any) -> tuple[ProgressParts, list[str]]:
    """The entries that are whole, and the names of the others."""
    if not isinstance(section, dict):
        return {part: {} for part in _FIELDS}, [_SECTION]
    parts, damaged = ProgressParts(), list[str]()
    for part in _FIELDS:
        entries = section.get(part, {})
        if not isinstance(entries, dict):
            entries, damaged = {}, [*damaged, part]
        parts[part] = {key: entry for key, entry in entries.items() if _is_whole(part, entry)}
        damaged += [key for key in entries if key not in parts[part]]
    return parts, damaged


def _last_slip(entry: ProgressEntry) -> datetime:
    """Where the entry does not say, a row of one may have followed a slip at once."""
    if entry["right"] < 1:
        return when(entry)
    return when(entry) - TICK if entry["right"] == 1 and "slipped" not in entry else time_in(entry.get("slipped"))


def _last_known(entry: ProgressEntry) -> tuple[datetime, int]:
    """When the row was last long enough, and its length then."""
    return (time_in(entry.get("known", entry["when"])), entry["right"]) if entry["right"] >= KNOWN_AFTER else (NEVER, 1)


def _text(moment: datetime) -> str | None:
    return moment.isoformat() if moment > NEVER else None


def _joined_rule(one: ProgressEntry, other: ProgressEntry) -> ProgressEntry:
    """The latest slip ends every row before it. Without one, a first click on a new computer undoes no known rule."""
    last, slip = max(when(one), when(other)), max(_last_slip(one), _last_slip(other))
    known, row = max(_last_known(one), _last_known(other))
    joined: ProgressEntry = {"right": int(slip < last), "when": _text(last), "slipped": _text(slip)}
    joined["lesson"] = has_done_lesson(one) or has_done_lesson(other)
    return joined | {"right": row, "known": _text(known)} if known > slip else joined


def _length(part: str, sitting: ProgressEntry) -> int:
    return len(sitting["results" if part == QUIZZES else "record"])


def _joined(part: str, ours: ProgressEntry, theirs: ProgressEntry) -> ProgressEntry:
    """The same whichever is ours. Of two quizzes or guided games the later stays, unless it has only been dealt."""

    def rank(sitting: ProgressEntry) -> tuple[bool, datetime, str]:
        is_begun = bool(sitting["results"]) if part == QUIZZES else sitting.get("begun") is not False
        return is_begun, when(sitting), json.dumps(sitting, sort_keys=True)

    if part != RULES:
        return max(ours, theirs, key=rank)
    joined = _joined_rule(ours, theirs)
    return next((entry for entry in (ours, theirs) if _joined_rule(entry, entry) == joined), joined)


def _file(section: Any) -> bytes:
    return f"{json.dumps({'format': FORMAT, _SECTION: section}, indent=2)}\n".encode()


def _set_aside(section: Any, why: str) -> str:
    return keep_aside(f"progress-{why}.json", _file(section))


class LearnerProgress:
    """Reads the profile afresh each time, since each notebook has a kernel of its own.

    Trouble with the profile goes to `warn`, and the course goes on. Only `reset` and `upload` raise.
    """

    def __init__(self, warn: Callable[[str], object]) -> None:
        self._warn = warn
        self._seen: dict[tuple[str, str], str] = {}  # the time of each sitting, as this page last had it

    def read(self) -> ProgressParts:
        try:
            parts, damaged = _sifted(remembered_as_is(_SECTION))
        except SaveError as error:
            self._warn(str(error))
            return _sifted({})[0]
        if damaged:
            self._try(lambda parts: parts)
        return parts

    def take_up(self, part: str, key: str) -> ProgressEntry | None:
        """A quiz or a guided game that this page will go on with, if it was begun."""
        sitting = self.read()[part].get(key)
        self._seen[part, key] = sitting["when"] if sitting else ""
        return sitting

    def put(self, part: str, key: str, **entry: Any) -> None:
        """Keep an entry. A sitting that another page has meanwhile taken further stays as it is."""

        def changed(old: ProgressEntry | None) -> ProgressEntry:
            is_stale = old and self._seen.get((part, key)) not in (None, old["when"])
            if old and is_stale and _length(part, old) > _length(part, entry):
                return old
            self._seen[part, key] = stamp_after(old and old["when"])
            return entry | {"when": self._seen[part, key]}

        self._update(part, key, changed)

    def answer(self, rule: str, is_right: bool, is_fresh: bool, in_lesson: bool) -> None:
        """A worked example can be learnt by heart, so it counts only as the first of a row."""

        def changed(old: ProgressEntry | None) -> ProgressEntry:
            row = max(0, old["right"]) if old else 0
            return {
                "right": (row + 1 if is_fresh else max(row, 1)) * is_right,
                "when": stamp_after(old and old["when"]),
                "slipped": _text(_last_slip(old)) if old else None,
                "lesson": (in_lesson and is_right) or bool(old and has_done_lesson(old)),
            }

        self._update(RULES, rule, changed)

    def _update(self, part: str, key: str, change: Callable[[ProgressEntry | None], ProgressEntry]) -> None:
        self._try(lambda parts: parts | {part: parts[part] | {key: change(parts[part].get(key))}})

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

        def joined(ours: ProgressParts) -> ProgressParts:
            both = {
                part: have | {key: _joined(part, have.get(key, entry), entry) for key, entry in theirs[part].items()}
                for part, have in ours.items()
            }
            news.append(both != ours)
            return both

        self._change(joined)
        return news[0]

    def reset(self) -> tuple[str, bytes] | None:
        """Gives the name and the content of the file that keeps what there was, if there was anything."""
        kept: list[tuple[str, bytes] | None] = []

        def emptied(parts: ProgressParts) -> ProgressParts:
            kept.append((_set_aside(parts, "reset"), _file(parts)) if any(parts.values()) else None)
            return {part: {} for part in parts}

        self._change(emptied)
        return kept[0]

    def _try(self, change: Callable[[ProgressParts], ProgressParts], *damaged: str) -> None:
        try:
            self._change(change, *damaged)
        except SaveError as error:
            self._warn(str(error))

    def _change(self, change: Callable[[ProgressParts], ProgressParts], *also_damaged: str) -> None:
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
