"""A learner's progress through the course, in the profile: their answers, their quizzes and their guided games.

Each entry has the time of its last change.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from ..rules.errors import SaveError
from ..rules.language import tr
from .disk import warn_on_failure
from .profile import (
    FORMAT,
    NEVER,
    TICK,
    as_dict,
    editing,
    keep_aside,
    parse_profile,
    read_profile,
    stamp_after,
    time_in,
)
from .text import Warn

RULES, QUIZZES, GUIDED = "rules", "quizzes", "guided"
ProgressEntry = dict[str, Any]
ProgressParts = dict[str, dict[str, ProgressEntry]]

KNOWN_AFTER = 2  # positions in a row without a slip
_SECTION = "course"
_MOST_SITTINGS = 50  # a sitting is a quiz or a guided game. A program may make any number, and the profile has a limit
_FIELDS: dict[str, dict[str, Any]] = {
    RULES: {"right": int},
    QUIZZES: {"seed": int, "scope": int, "rules": [str], "results": [bool]},
    GUIDED: {"record": str, "at": int, "step": int, "over": bool},
}


def when(entry: ProgressEntry) -> datetime:
    return time_in(entry["when"])


def has_done_lesson(entry: ProgressEntry) -> bool:
    """Return whether the rule was ever answered rightly in its lesson. In an older entry, any right answer counts."""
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


def _split_damaged(section: Any) -> tuple[ProgressParts, list[str]]:
    """Return the entries that are whole, and the names of the others."""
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
    """Return the time of a rule's last wrong answer. If none is stored and `right` is 1, assume just before `when`."""
    if entry["right"] < 1:
        return when(entry)
    return when(entry) - TICK if entry["right"] == 1 and "slipped" not in entry else time_in(entry.get("slipped"))


def _last_known(entry: ProgressEntry) -> tuple[datetime, int]:
    """Return when a rule last counted as known and its streak of right answers, or (NEVER, 1) if it is not known."""
    return (time_in(entry.get("known", entry["when"])), entry["right"]) if entry["right"] >= KNOWN_AFTER else (NEVER, 1)


def _text(moment: datetime) -> str | None:
    return moment.isoformat() if moment > NEVER else None


def _joined_rule(one: ProgressEntry, other: ProgressEntry) -> ProgressEntry:
    """Join two entries of one rule. It is known if either side knew it after the latest slip of both."""
    last, slip = max(when(one), when(other)), max(_last_slip(one), _last_slip(other))
    known, row = max(_last_known(one), _last_known(other))
    joined: ProgressEntry = {"right": int(slip < last), "when": _text(last), "slipped": _text(slip)}
    joined["lesson"] = has_done_lesson(one) or has_done_lesson(other)
    return joined | {"right": row, "known": _text(known)} if known > slip else joined


def _length(part: str, sitting: ProgressEntry) -> int:
    return len(sitting["results" if part == QUIZZES else "record"])


def _joined(part: str, ours: ProgressEntry, theirs: ProgressEntry) -> ProgressEntry:
    """Return two entries merged, in either order. Of two quizzes or guided games, a begun one wins, then the later."""

    def rank(sitting: ProgressEntry) -> tuple[bool, datetime, str]:
        is_begun = bool(sitting["results"]) if part == QUIZZES else sitting.get("begun") is not False
        return is_begun, when(sitting), json.dumps(sitting, sort_keys=True)

    if part != RULES:
        return max(ours, theirs, key=rank)
    joined = _joined_rule(ours, theirs)
    return next((entry for entry in (ours, theirs) if _joined_rule(entry, entry) == joined), joined)


def _file(section: Any) -> bytes:
    return f"{json.dumps({'format': FORMAT, _SECTION: section}, indent=2)}\n".encode()


class LearnerProgress:
    """The progress in the profile, read afresh each time, since each notebook has a kernel of its own.

    Trouble with the profile goes to `warn`, and the course goes on. Only `reset` and `upload` raise.
    """

    def __init__(self, warn: Warn) -> None:
        self._warn = warn
        self._seen: dict[tuple[str, str], str] = {}  # the time of each sitting, as this page last had it

    def read(self) -> ProgressParts:
        parts, damaged = _split_damaged({})
        with warn_on_failure(self._warn):
            parts, damaged = _split_damaged(read_profile().get(_SECTION, {}))
            if damaged:
                with self._editing():
                    pass  # which reports the damage, and leaves it out
        return parts

    def resume_entry(self, part: str, key: str) -> ProgressEntry | None:
        """Return a quiz or a guided game that this page will go on with, or None if it was never begun."""
        sitting = self.read()[part].get(key)
        self._seen[part, key] = sitting["when"] if sitting else ""
        return sitting

    def put(self, part: str, key: str, **entry: Any) -> None:
        """Save an entry, unless another page has meanwhile saved more progress in the same quiz or guided game."""
        with warn_on_failure(self._warn), self._editing() as parts:
            old = parts[part].get(key)
            is_stale = old and self._seen.get((part, key)) not in (None, old["when"])
            if not (old and is_stale and _length(part, old) > _length(part, entry)):
                self._seen[part, key] = stamp_after(old and old["when"])
                parts[part][key] = entry | {"when": self._seen[part, key]}

    def answer(self, rule: str, is_right: bool, is_fresh: bool, in_lesson: bool) -> None:
        """Save an answer, and update the rule's streak. Unless `is_fresh`, a right answer raises it to 1 at most."""
        with warn_on_failure(self._warn), self._editing() as parts:
            old = parts[RULES].get(rule)
            row = max(0, old["right"]) if old else 0
            parts[RULES][rule] = {
                "right": (row + 1 if is_fresh else max(row, 1)) * is_right,
                "when": stamp_after(old and old["when"]),
                "slipped": _text(_last_slip(old)) if old else None,
                "lesson": (in_lesson and is_right) or bool(old and has_done_lesson(old)),
            }

    def drop_damaged(self, part: str, key: str) -> None:
        """Report and drop an entry that has the right shape, but does not open."""
        with warn_on_failure(self._warn), self._editing(key) as parts:
            parts[part].pop(key, None)

    def download(self) -> bytes:
        return _file(_split_damaged(read_profile().get(_SECTION, {}))[0])

    def upload(self, content: bytes) -> bool:
        """Join a download, or a whole profile, to what is here. Return whether that added anything."""
        profile = parse_profile(content, tr("That file"), tr("That file does not open, so nothing was taken from it."))
        if _SECTION not in profile:
            raise SaveError(tr("That file holds no progress. Choose one that Download made."))
        theirs, damaged = _split_damaged(profile[_SECTION])
        if damaged:
            raise SaveError(
                tr("That file is damaged at “{entry}”, so nothing was taken from it.", entry=damaged[0][:60])
            )
        with self._editing() as parts:
            before = dict(parts)
            for part, ours in before.items():
                joined = {key: _joined(part, ours.get(key, entry), entry) for key, entry in theirs[part].items()}
                parts[part] = ours | joined
        return parts != before

    def reset(self) -> tuple[str, bytes] | None:
        """Empty the progress. Return the name and the content of the file that keeps it, unless it was empty."""
        with self._editing() as parts:
            if not any(parts.values()):
                return None
            content = _file(parts)
            parts.update({part: {} for part in parts})
            return keep_aside("progress-reset.json", content), content

    @contextmanager
    def _editing(self, *also_damaged: str) -> Iterator[ProgressParts]:
        """Yield the whole entries to be changed in place, then write them. Any others are reported and put aside."""
        with editing() as profile:
            section = profile.get(_SECTION, {})
            parts, damaged = _split_damaged(section)
            if damaged := [*also_damaged, *damaged]:
                kept = keep_aside("progress-damaged.json", _file(section))
                problem = tr("Your progress is damaged at “{entry}”. It is kept as {file}, and the rest goes on.")
                self._warn(problem.format(entry=damaged[0][:60], file=kept))
            yield parts
            for part in QUIZZES, GUIDED:
                parts[part] = dict(sorted(parts[part].items(), key=lambda item: when(item[1]))[-_MOST_SITTINGS:])
            profile[_SECTION] = as_dict(section) | parts
