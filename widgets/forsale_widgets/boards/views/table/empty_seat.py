"""The question of who plays a seat, when a user's own bot has failed, or a saved game's bot is not to be had."""

from functools import partial

from forsale_furnace.rules.names import NAMES
from forsale_furnace.rules.spelling import one_line
from forsale_furnace.rules.wording import capital

from ....table.choices import Choice, Choices
from ...model import BoardModel
from ...session import GUEST, PERSON, can_sit

_STAND_INS = (PERSON, "steady", "seasoned", "expert")
_LONGEST_FAILURE = 240
_GONE = "A bot of your own sat there, and a save cannot hold a bot."
_NO_EXPERT = "That is the expert's seat, and in this game the expert needs the full kit."
_STOPPED = "The bot was stopped before it had moved."


def who_plays(model: BoardModel, seat: str) -> Choices:
    session, present = model.line.session, model.line.session.seats[seat]
    buttons = {}
    for number, guest in enumerate(model.line.guests):
        caption = "Ask it again" if guest == present else guest.name[:30]
        buttons[f"guest-{number}"] = Choice(partial(model.line.seat, seat, guest), caption, look="primary")
    for sitter in (sitter for sitter in _STAND_INS if can_sit(sitter, model.line.state.game)):
        buttons[sitter] = Choice(partial(model.line.seat, seat, sitter), capital(sitter))
    title = NAMES.title(seat) if len(session.seats) > 1 else "your seat"
    if not can_sit(present, model.line.state.game):
        return Choices(f"Who plays {title}?", _GONE if present == GUEST else _NO_EXPERT, buttons=buttons)
    failure = one_line(session.failure)
    failure = failure if len(failure) <= _LONGEST_FAILURE else f"{failure[:_LONGEST_FAILURE]}…"
    prompt = f"A bot did not move. The game is kept: who plays {title} now?"
    return Choices(prompt, buttons=buttons, lines=[failure or _STOPPED], roomy=True)
