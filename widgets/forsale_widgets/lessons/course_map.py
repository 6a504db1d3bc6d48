"""How far a learner is: the grade of each rule, where to carry on, and the map that shows both."""

from collections import Counter
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from forsale_furnace import RULES
from forsale_furnace.art import COVERS
from forsale_furnace.art.svg import Art, beside
from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.storage import progress
from forsale_furnace.storage.progress import GUIDED, QUIZZES, LearnerProgress, ProgressEntry, ProgressParts, when
from forsale_furnace.storage.text import MOST_BYTES

from ..common.panel import Panel, row
from ..common.transfer import Download, Upload
from .sheet import Sheet, link
from .syllabus import PATHS, Section, chapters, rules_of, section_of

GRADES = {"new": tr_in("grade", "New"), "practised": tr("Practised"), "known": tr("Known")}


def grade(parts: ProgressParts, rule: str) -> str:
    if rule not in parts[progress.RULES]:
        return "new"
    return "known" if parts[progress.RULES][rule]["right"] >= progress.KNOWN_AFTER else "practised"


def _was_missed(entry: ProgressEntry) -> bool:
    return bool(entry["right"] < 1)


def is_learnt(parts: ProgressParts, rule: str) -> bool:
    """Return whether a rule was answered rightly in its lesson, and not missed since. A quiz is no lesson."""
    entry = parts[progress.RULES].get(rule)
    return entry is not None and progress.has_done_lesson(entry) and not _was_missed(entry)


def to_refresh(parts: ProgressParts, game: str) -> list[str]:
    """Return a game's rules with the missed ones first, then those not seen for longest, then those never seen."""
    entries = parts[progress.RULES]
    seen = [rule for rule in rules_of(game) if rule in entries]
    seen.sort(key=lambda rule: (not _was_missed(entries[rule]), when(entries[rule])))
    return seen + [rule for rule in rules_of(game) if rule not in seen]


def progress_key(game: str, seed: int | None) -> str:
    """Return the key under which the profile keeps a quiz or a guided game."""
    return game if seed is None else f"{game} {seed}"


class Stop(NamedTuple):
    """One item of a variant's course (a rule's lesson, a guided game or a quiz), with the learner's progress in it."""

    section: Section
    rule: str  # empty for a guided game or a quiz
    entry: ProgressEntry | None  # None until it is begun
    is_done: bool


def _stops(parts: ProgressParts, game: str) -> Iterator[Stop]:
    for section in (section for number in PATHS[game] for section in chapters()[number].sections):
        if section.call == "lesson":
            for rule in section.about:
                yield Stop(section, rule, parts[progress.RULES].get(rule), is_learnt(parts, rule))
        elif section.call == "quiz":
            entry = parts[QUIZZES].get(progress_key(game, section.seed))
            yield Stop(section, "", entry, bool(entry and len(entry["results"]) >= len(entry["rules"])))
        elif section.call == "guided_game":
            entry = parts[GUIDED].get(progress_key(section.about[0], section.seed))
            if entry or section.about == [game]:  # the base game's is there only for those who want it
                yield Stop(section, "", entry, bool(entry and entry["over"]))


def _links_onward(game: str, way: list[Stop], parts: ProgressParts) -> str:
    """Return a link to what is best done next, and one to the guided game or quiz that was last left half done."""
    lessons = [stop for stop in way if stop.rule and not stop.is_done]
    others = [stop for stop in way if not stop.rule and not stop.is_done]
    waiting = lessons + others
    if not any(stop.entry for stop in way):
        onward = link(way[0].section.notebook, tr("Begin here"), look="ff-onward")
    elif waiting:
        what = RULES[lessons[0].rule].title if lessons else others[0].section.heading
        onward = link(waiting[0].section.link, tr("Carry on here: {what}", what=what), waiting[0].rule, "ff-onward")
    elif stop := next((stop for stop in way if stop.rule and grade(parts, stop.rule) != "known"), None):
        onward = link(stop.section.link, tr("Practise: {title}", title=RULES[stop.rule].title), stop.rule, "ff-onward")
    else:
        onward = link(section_of("player_aid", game).link, tr("All done. Get the player aid"), look="ff-onward")
    begun = {when(stop.entry): stop for stop in others if stop.entry}
    if begun and (last := begun[max(begun)]) != waiting[0]:
        words = tr("Or carry on here: {heading}", heading=last.section.heading)
        onward += link(last.section.link, words, look="ff-half-done")
    return onward


def _cover(game: str) -> Art:
    return Art(beside(COVERS[game], 6).centred(42, 27, 84, 54), 84, 54)


def _pip(kind: str, title: str = "") -> str:
    return f'<i class="ff-pip ff-{kind}" title="{escape(title)}"></i>'


def _chapter(number: int, way: list[Stop], parts: ProgressParts) -> str:
    opening = chapters()[number].opening
    pips = "".join(
        _pip(grade(parts, stop.rule), RULES[stop.rule].title)
        if stop.rule
        else f'<i class="ff-goal" title="{escape(stop.section.heading)}">{"★" if stop.is_done else "☆"}</i>'
        for stop in way
        if stop.section.chapter == number
    )
    return f'<li>{link(opening.notebook, opening.heading)}<span aria-hidden="true">{pips}</span></li>'


def _variant(game: str, parts: ProgressParts) -> str:
    way = list(_stops(parts, game))
    count = Counter(grade(parts, stop.rule) for stop in way if stop.rule)
    tally = tr("{known} known, {practised} practised, {new} new").format_map(count)
    return (
        f'<div class="ff-variant" data-game="{game}"><header>{_cover(game).svg()}'
        f"<div><b>{GAMES[game].title}</b><small>{tally}</small></div></header>"
        f"<ul>{''.join(_chapter(number, way, parts) for number in PATHS[game])}</ul>"
        f"{_links_onward(game, way, parts)}</div>"
    )


class CourseMap(Panel):
    """The map of the three variants, with buttons that download, upload and reset the learner's progress."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("ff-lesson")
        self._progress, self._before_reset = LearnerProgress(self.warn), b""
        self.sheet, self.note = Sheet(seen=self.guard_keeping_alert(self._draw)), Sheet()
        self.download = Download(tr("Download"), self.guard(self._deliver))
        self.upload = Upload(tr("Upload…"), self.guard(self._receive), MOST_BYTES)
        self.reset = self.button(tr("Reset"), self._reset, tooltip=tr("Forget your answers, quizzes and guided games"))
        self.undo = self.button(tr("Undo the reset"), self._undo_reset, "undo")
        key = " ".join(f"{_pip(kind)} {words}" for kind, words in GRADES.items())
        goals = f'<i class="ff-goal">☆</i> {tr("Guided game, quiz")}'
        legend = Sheet(html=f'<span class="ff-note ff-key">{key} {goals}</span>')
        self.arrange(self.sheet, row(legend, self.download, self.upload, self.reset, self.undo), self.note)
        self._say("")

    def _draw(self) -> None:
        parts = self._progress.read()
        self.sheet.html = f'<div class="ff-map">{"".join(_variant(game, parts) for game in PATHS)}</div>'
        self.reset.disabled = not any(parts.values())

    def _say(self, words: str) -> None:
        self.note.html = f'<p class="ff-note" role="status">{escape(words)}</p>' if words else ""
        self.undo.layout.display = None if self._before_reset else "none"
        self._draw()

    def _deliver(self) -> None:
        self.download.deliver("forsale-furnace-progress.json", self._progress.download())

    def _receive(self, content: bytes) -> None:
        self._say("")
        if self._progress.upload(content):
            self._say(tr("That progress has been joined to what was here."))
        else:
            self._say(tr("That file adds nothing to your progress here."))

    def _reset(self) -> None:
        if kept := self._progress.reset():  # the second click of a double click finds nothing
            file, self._before_reset = kept
            self._say(tr("Every rule is new again. Your progress until now is kept as {file}.", file=file))

    def _undo_reset(self) -> None:
        if self._before_reset:
            self._progress.upload(self._before_reset)
            self._before_reset = b""
            self._say(tr("Your progress is back."))

    def still(self) -> str:
        def way(game: str) -> str:
            openings = (chapters()[number].opening for number in PATHS[game])
            return " → ".join(f'<a href="{each.notebook}">{escape(each.heading)}</a>' for each in openings)

        return "".join(f"<p>{_cover(game).img()} <b>{GAMES[game].title}:</b> {way(game)}</p>" for game in PATHS)

    def summary(self) -> str:
        return tr("The map of the course")
