"""What a learner's progress means: how well each rule is known, where to carry on, and what to refresh."""

from enum import Enum
from typing import NamedTuple

from forsale_furnace.storage.progress import GUIDED, QUIZZES, RULES, Entry, Parts, Progress, when

from .chapters import Section, chapters
from .syllabus import PATHS, rules_of

_KNOWN_AFTER = 2  # positions in a row without a slip


class Grade(Enum):
    NEW = "new"
    PRACTISED = "practised"
    KNOWN = "known"


GRADE_WORDS = {Grade.NEW: "New", Grade.PRACTISED: "Practised", Grade.KNOWN: "Known"}


def grade(parts: Parts, rule: str) -> Grade:
    if rule not in parts[RULES]:
        return Grade.NEW
    return Grade.KNOWN if parts[RULES][rule]["right"] >= _KNOWN_AFTER else Grade.PRACTISED


def was_missed(parts: Parts, rule: str) -> bool:
    """The last time that it was asked."""
    return rule in parts[RULES] and parts[RULES][rule]["right"] < 1


def note_answer(progress: Progress, rule: str, is_right: bool, is_fresh: bool) -> None:
    """A worked example can be learnt by heart, so it counts only as the first of a row."""
    row = max(0, progress.read()[RULES].get(rule, {}).get("right", 0))
    progress.put(RULES, rule, right=(row + 1 if is_fresh else max(row, 1)) * is_right)


def sitting_key(game: str, seed: int | None) -> str:
    """Under which a call's quiz or guided game is kept."""
    return game if seed is None else f"{game} {seed}"


def to_refresh(parts: Parts, game: str) -> list[str]:
    """The missed rules, then those not seen for longest. One that was never learnt cannot be refreshed, so is last."""
    seen = [rule for rule in rules_of(game) if rule in parts[RULES]]
    seen.sort(key=lambda rule: (not was_missed(parts, rule), when(parts[RULES][rule])))
    return seen + [rule for rule in rules_of(game) if rule not in seen]


class Stop(NamedTuple):
    """A rule, a guided game or a quiz on the way through a variant."""

    section: Section
    rule: str
    entry: Entry | None  # None until it is begun
    is_done: bool


def stops(parts: Parts, game: str) -> list[Stop]:
    found = []
    for section in (section for number in PATHS[game] for section in chapters()[number].sections):
        if section.call == "lesson":
            found += [Stop(section, rule, parts[RULES].get(rule), rule in parts[RULES]) for rule in section.about]
        elif section.call == "quiz":
            entry = parts[QUIZZES].get(sitting_key(game, section.seed))
            found.append(Stop(section, "", entry, bool(entry and len(entry["results"]) >= len(entry["rules"]))))
        elif section.call == "guided_game":
            entry = parts[GUIDED].get(sitting_key(section.about[0], section.seed))
            if entry or section.about == [game]:  # the base game's is there only for those who want it
                found.append(Stop(section, "", entry, bool(entry and entry["over"])))
    return found


def carry_on(way: list[Stop]) -> Stop | None:
    """What was left half done; or else the first thing to do, from the notebook last worked in. None at the end."""
    waiting = [stop for stop in way if not stop.is_done]
    if begun := [(when(stop.entry), n) for n, stop in enumerate(way) if stop.entry]:
        last = way[max(begun)[1]]
        later = [stop for stop in waiting if stop.section.chapter >= last.section.chapter]
        waiting = [last] if last in waiting else later or waiting
    return waiting[0] if waiting else None
