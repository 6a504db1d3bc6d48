"""What a learner's progress means: how well each rule is known, where to carry on, and what to refresh."""

from enum import Enum
from typing import NamedTuple

from forsale_furnace.storage.progress import (
    GUIDED,
    KNOWN_AFTER,
    QUIZZES,
    RULES,
    ProgressEntry,
    ProgressParts,
    has_done_lesson,
    when,
)

from .chapters import Section, chapters
from .syllabus import PATHS, rules_of


class Grade(Enum):
    NEW = "new"
    PRACTISED = "practised"
    KNOWN = "known"


GRADE_WORDS = {Grade.NEW: "New", Grade.PRACTISED: "Practised", Grade.KNOWN: "Known"}


def grade(parts: ProgressParts, rule: str) -> Grade:
    if rule not in parts[RULES]:
        return Grade.NEW
    return Grade.KNOWN if parts[RULES][rule]["right"] >= KNOWN_AFTER else Grade.PRACTISED


def was_missed(parts: ProgressParts, rule: str) -> bool:
    """The last time that it was asked."""
    return rule in parts[RULES] and parts[RULES][rule]["right"] < 1


def is_learnt(parts: ProgressParts, rule: str) -> bool:
    """Whether its lesson has been answered rightly, and it has not been missed since. A quiz is no lesson."""
    return rule in parts[RULES] and has_done_lesson(parts[RULES][rule]) and not was_missed(parts, rule)


def sitting_key(game: str, seed: int | None) -> str:
    """Under which a call's quiz or guided game is kept."""
    return game if seed is None else f"{game} {seed}"


def to_refresh(parts: ProgressParts, game: str) -> list[str]:
    """The missed rules, then those not seen for longest. One that was never learnt cannot be refreshed, so is last."""
    seen = [rule for rule in rules_of(game) if rule in parts[RULES]]
    seen.sort(key=lambda rule: (not was_missed(parts, rule), when(parts[RULES][rule])))
    return seen + [rule for rule in rules_of(game) if rule not in seen]


class Stop(NamedTuple):
    """A rule, a guided game or a quiz on the way through a variant."""

    section: Section
    rule: str
    entry: ProgressEntry | None  # None until it is begun
    is_done: bool


def stops(parts: ProgressParts, game: str) -> list[Stop]:
    found = []
    for section in (section for number in PATHS[game] for section in chapters()[number].sections):
        if section.call == "lesson":
            found += [Stop(section, rule, parts[RULES].get(rule), is_learnt(parts, rule)) for rule in section.about]
        elif section.call == "quiz":
            entry = parts[QUIZZES].get(sitting_key(game, section.seed))
            found.append(Stop(section, "", entry, bool(entry and len(entry["results"]) >= len(entry["rules"]))))
        elif section.call == "guided_game":
            entry = parts[GUIDED].get(sitting_key(section.about[0], section.seed))
            if entry or section.about == [game]:  # the base game's is there only for those who want it
                found.append(Stop(section, "", entry, bool(entry and entry["over"])))
    return found


def carry_on(way: list[Stop]) -> Stop | None:
    """The first lesson that is not learnt; or else the first guided game or quiz that is not finished."""
    waiting = [stop for stop in way if not stop.is_done]
    return next(iter([stop for stop in waiting if stop.rule] or waiting), None)


def half_done(way: list[Stop]) -> Stop | None:
    """The guided game or quiz that was last left unfinished."""
    begun = {when(stop.entry): stop for stop in way if stop.entry and not (stop.rule or stop.is_done)}
    return begun[max(begun)] if begun else None
