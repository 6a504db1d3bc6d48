"""The map of the three variants, and the buttons that move or reset a learner's progress."""

from collections import Counter
from html import escape

from forsale_furnace import RULES
from forsale_furnace.art import COVERS
from forsale_furnace.art.svg import Art, beside
from forsale_furnace.rules.games import GAMES
from forsale_furnace.storage.progress import LearnerProgress, ProgressParts
from forsale_furnace.storage.text import MOST_BYTES

from ..common.panel import Panel, row
from ..common.transfer import Download, Upload
from .chapters import chapters, section_of
from .sheet import Sheet, link
from .standing import GRADE_WORDS, Grade, Stop, carry_on, grade, half_done, stops
from .syllabus import PATHS


def _cover(game: str) -> Art:
    return Art(beside(COVERS[game], 6).centred(42, 27, 84, 54), 84, 54)


def _pip(kind: Grade, title: str = "") -> str:
    return f'<i class="ff-pip ff-{kind.value}" title="{escape(title)}"></i>'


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
    way = stops(parts, game)
    count = Counter(grade(parts, stop.rule) for stop in way if stop.rule)
    tally = f"{count[Grade.KNOWN]} known, {count[Grade.PRACTISED]} practised, {count[Grade.NEW]} new"
    if not any(stop.entry for stop in way):
        onward = link(way[0].section.notebook, "Begin here", look="ff-onward")
    elif stop := carry_on(way):
        what = RULES[stop.rule].title if stop.rule else stop.section.heading
        onward = link(stop.section.link, f"Carry on here: {what}", stop.rule, "ff-onward")
    elif stop := next((stop for stop in way if stop.rule and grade(parts, stop.rule) is not Grade.KNOWN), None):
        onward = link(stop.section.link, f"Practise: {RULES[stop.rule].title}", stop.rule, "ff-onward")
    else:
        onward = link(section_of("player_aid", game).link, "All done. Get the player aid", look="ff-onward")
    if (left := half_done(way)) and left != carry_on(way):
        onward += link(left.section.link, f"Or carry on here: {left.section.heading}", look="ff-half-done")
    return (
        f'<div class="ff-variant" data-game="{game}"><header>{_cover(game).svg()}'
        f"<div><b>{GAMES[game].title}</b><small>{tally}</small></div></header>"
        f"<ul>{''.join(_chapter(number, way, parts) for number in PATHS[game])}</ul>{onward}</div>"
    )


class CourseMap(Panel):
    """Made by `progress`."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("ff-lesson")
        self._progress, self._before_reset = LearnerProgress(self.warn), b""
        self.sheet, self.note = Sheet(seen=self.quietly(self._draw)), Sheet()
        self.download = Download("Download", self.guard(self._deliver))
        self.upload = Upload("Upload…", self.guard(self._receive), MOST_BYTES)
        self.reset = self.button("Reset", self._reset, tooltip="Forget your answers, quizzes and guided games")
        self.undo = self.button("Undo the reset", self._undo_reset, "undo")
        key = " ".join(f"{_pip(kind)} {words}" for kind, words in GRADE_WORDS.items())
        legend = Sheet(html=f'<span class="ff-note ff-key">{key} <i class="ff-goal">☆</i> Guided game, quiz</span>')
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
            self._say("That progress has been joined to what was here.")
        else:
            self._say("That file adds nothing to your progress here.")

    def _reset(self) -> None:
        if kept := self._progress.reset():  # the second click of a double click finds nothing
            file, self._before_reset = kept
            self._say(f"Every rule is new again. Your progress until now is kept as {file}.")

    def _undo_reset(self) -> None:
        if self._before_reset:
            self._progress.upload(self._before_reset)
            self._before_reset = b""
            self._say("Your progress is back.")

    def still(self) -> str:
        def way(game: str) -> str:
            openings = (chapters()[number].opening for number in PATHS[game])
            return " → ".join(f'<a href="{each.notebook}">{escape(each.heading)}</a>' for each in openings)

        return "".join(f"<p>{_cover(game).img()} <b>{GAMES[game].title}:</b> {way(game)}</p>" for game in PATHS)

    def summary(self) -> str:
        return "The map of the course"
