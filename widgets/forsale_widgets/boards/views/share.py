"""The drawer that gives a game as a link, a QR code or text, and the note on a game that came that way."""

from functools import partial
from html import escape

import ipywidgets as widgets

from forsale_furnace import GameError, State
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.names import NAMES
from forsale_furnace.rules.state import CHANCE
from forsale_furnace.storage.links import LONGEST_QUESTION, fragment_of, shared_text

from ...common.links import app_address
from ...common.panel import NO_FORMULAS, choice
from ...common.transfer import Copy
from ..line import Change
from ..saved import receivers_seats
from ..screen import Drawer
from ..session import PERSON
from . import View

_LONGEST_SCANNED = 1800  # characters. A denser code does not scan from a phone's screen
_NO_LINK = tr("This game is too big for a link, so send it as text.")
_NO_CODE = tr("This link is too long for a QR code.")
_ON_REAL_TABLE = tr("The sender's resources lie on a real table, so the coach cannot judge a move. Hint asks for them.")
_GONE_ON = tr("The shared game has gone on to your first choice, with its own luck. The coach judges your move.")
_TEXT = tr("The text opens with fw.board(text) in a notebook, or as a file with Upload, under Save and load.")


def _qr_code(link: str) -> str:
    import segno  # the browser edition fetches it only now

    address, slash, code = link.rpartition("/")
    # Compressed data has no pattern to avoid, so the slow search for the best mask is left out.
    made = segno.make([address + slash, code], micro=False, mask=2)  # type: ignore[arg-type]
    return f'<img alt="{tr("The link as a QR code")}" src="{made.svg_data_uri(light="#fff", omitsize=True)}">'


def _what_is_sent(state: State, seat: str) -> str:
    if state.to_move is None:
        return tr("The game is over, so your friend can look through it, and has no move to be judged.")
    if state.produces_at_table:
        return tr(
            "The kit does not know your resources and upgrades, so name them in the question. Your friend can enter "
            "them for a hint, but the coach cannot judge their move."
        )
    if state.to_move == CHANCE:
        return tr("Cards or dice come next, and your friend's are drawn afresh. The coach then judges their move.")
    if len(state.deciders) == 1:
        return tr("Your friend makes the next move, and the coach judges it.")
    return tr("Your friend moves for {who}, and the coach judges it. No secret choice is sent.", who=NAMES[seat])


class ShareDrawer(View):
    def build(self) -> None:
        self._state: State | None = None  # the position on show
        extents = [(tr("This position"), False), (tr("The whole game"), True)]
        self.whole = choice("", extents, not self.line.state.to_move)
        invitation = tr("A question, if you like ({most} characters at most)", most=LONGEST_QUESTION)
        self.question = widgets.Textarea(placeholder=invitation)
        self.link, self.text = Copy(label=tr("Copy link")), Copy(label=tr("Copy text"))
        self.sent, self.reach = widgets.HTML(), widgets.HTML().add_class("ff-note")
        self.code = widgets.HTML().add_class("ff-qr")
        for control in self.whole, self.question:
            self.panel.watch(control, self._fill)
        how = widgets.HTML(_TEXT).add_class("ff-note")
        self.box = widgets.VBox(
            [self.whole, self.question, self.sent, self.link, self.reach, self.code, self.text, how]
        ).add_class("ff-share")

    def changed(self, change: Change) -> None:
        if self.screen.drawer is not Drawer.SHARE or change is Change.WAITING:
            return
        cursor, session = self.screen.cursor, self.line.session
        state = session.state if cursor is None else session.states[self.line.journal.entries[cursor].ply]
        if state is not self._state or change is Change.DRAWER:
            self._state = state
            self._fill()

    def _fill(self) -> None:
        assert self._state
        state = self.line.state if self.whole.value else self._state
        seats = receivers_seats(state, self.line.session.seating["seats"].split())
        self.background.drop(self)
        try:
            text = shared_text(state, " ".join(seats), self.question.value, self.whole.value)
        except GameError as error:
            self.sent.value = f"<b>{escape(str(error))}</b>"
            self.link.text = self.text.text = self.reach.value = self.code.value = ""
            return
        address, fragment = app_address(), fragment_of(text)
        link = address.url + fragment if address.url and fragment else ""
        self.sent.value = _what_is_sent(state, state.deciders[seats.index(PERSON) if PERSON in seats else 0])
        self.link.text, self.text.text, self.code.value = link, text, ""
        self.reach.value = escape(_NO_LINK if address.url and not link else address.reach)
        if link and address.is_for_phones and len(link) > _LONGEST_SCANNED:
            self.code.value = _NO_CODE
        elif link and address.is_for_phones:
            self.background.run(self, lambda _: _qr_code(link), partial(setattr, self.code, "value"), lambda: None)


class SharedNote(View):
    """Shows the sender's question until the receiver moves, and again after Undo."""

    def build(self) -> None:
        self.box = widgets.HTML().add_class("ff-shared").add_class(NO_FORMULAS)

    def changed(self, _change: Change) -> None:
        shared, words, is_judged = self.line.session.shared, "", False
        if shared and self.line.session.is_as_shared and not self.coach.advice.comparison:
            question = tr("“{question}”", question=escape(shared.question))
            words, is_judged = f"<b>{question}</b> " * bool(shared.question), bool(self.coach.advice.doubt)
            words += "" if is_judged else self._what_to_do(shared.ply or 0)
        (self.panel.add_class if is_judged else self.panel.remove_class)("ff-answered")
        self.box.value, self.box.layout.display = words, None if words else "none"

    def _what_to_do(self, ply: int) -> str:
        session, state = self.line.session, self.line.state
        if state.to_move is None:
            return tr("This shared game is over. Step through it in the log.")
        if state.produces_at_table:
            return _ON_REAL_TABLE
        if any(earlier.awaits != "play" for earlier in session.states[ply : session.at]):
            return _GONE_ON
        return tr("Make your move in this shared game, and the coach judges it.")
