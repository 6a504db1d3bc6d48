"""One game of the Furnace expert's, with the coach's and the card's word on each move."""

from dataclasses import replace
from functools import partial
from html import escape

from forsale_furnace import Move
from forsale_furnace.art import scene_of
from forsale_furnace.bots.seasoned.furnace import advise
from forsale_furnace.coach.hints import hint
from forsale_furnace.rules.arguments import whole
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.games import FURNACE
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.narration import move_in_words
from forsale_furnace.rules.wording import capital, sentences
from forsale_furnace.studies.seeded_games import decisions

from ...charts.look import full_stop
from ...common.panel import MOST_SEED, Panel
from ...games.furnace.choices import furnace_choices
from ...lessons.sheet import still_html
from ...table.choices import Choice, Choices
from ...table.widget import Table

_AGREES = tr("The strategy card agrees, by the principle “{title}”.")
_AS_GOOD = tr("The strategy card calls for {move}, which the coach finds as good.")
_DEPARTS = tr("Here the expert departs from the strategy card, which calls for {move}. {why}")
_WHERE = tr("Move {number} of {moves}. The expert sits in your seat.")
_RESULT = tr("The expert ends with {player}, and the automa with {automa}.")


def remarks_on(view: Furnace, move: Move) -> list[str]:
    """Return the coach's reason for a move, and what the strategy card says in its position."""
    verdicts, (advised, line) = {verdict.move: verdict for verdict in hint(view)}, advise(view)
    template = _AGREES if advised == move else _AS_GOOD if verdicts[advised].equal else _DEPARTS
    card = template.format(title=line.title, move=move_in_words(view, advised), why=verdicts[advised].why)
    return [verdicts[move].why, card]


class expert_game(Panel):
    """Step through a Furnace game of the expert's. Each move has the coach's reason, and the strategy card's advice.

    >>> import forsale_widgets as fw
    >>> fw.explore.expert_game(seed=1)
    <A game of the expert's>
    """

    def __init__(self, *, seed: int = 1) -> None:
        played = list(decisions(FURNACE, str(whole("seed", seed, 0, MOST_SEED))))
        super().__init__()
        self.moves = [(view, move) for view, move in played if len(view.legal_moves()) > 1]
        self.end = played[-1][0].play(played[-1][1])
        self.table = Table(self.on_click(lambda choice: choice.value()), framed=True)
        self.add_class("ff-board").add_class("ff-drill").arrange(self.table)
        self.go(0)

    def go(self, at: int) -> None:
        """Show the position before move `at`, counted from 0, or else the end. The coach is asked only now."""
        refusal = tr("This is the first move.") * (at == 0)
        buttons = {"back": Choice(partial(self.go, at - 1), tr("◀ Back"), refusal=refusal)}
        if at == len(self.moves):
            buttons["again"] = Choice(partial(self.go, 0), tr("From the start"))
            self.table.show(scene_of(self.end), Choices(_RESULT.format_map(self.end.scores), buttons=buttons))
            return
        (view, move), onward = self.moves[at], partial(self.go, at + 1)
        later = (n for n, (other, _) in enumerate(self.moves) if other.round > view.round)
        buttons["next"] = Choice(onward, tr("Next ▶"), look="primary")
        buttons["round"] = Choice(partial(self.go, next(later, len(self.moves))), tr("Skip the round"))
        offered = furnace_choices(view, picked=move.numbers[:1]).pieces.items()
        lit = {key: replace(c, value=onward, look="right") for key, c in offered if c.value == move or c.look}
        prompt, where = (
            full_stop(capital(move_in_words(view, move))),
            _WHERE.format(number=at + 1, moves=len(self.moves)),
        )
        self.table.show(scene_of(view), Choices(prompt, where, lit, buttons, remarks_on(view, move), steady=True))

    def summary(self) -> str:
        return tr("A game of the expert's")

    def still(self) -> str:
        """Return the first round with its remarks, since judging the whole game takes many seconds."""
        first = [(view, move) for view, move in self.moves if view.round == 1]
        said = ((full_stop(capital(move_in_words(*made))), sentences(*remarks_on(*made))) for made in first)
        items = "".join(f"<li><b>{move}</b> {escape(remarks)}</li>" for move, remarks in said)
        heading = tr("Round {round}", round=1)
        picture = still_html(f"<p><b>{heading}</b></p>", scene_of(self.moves[0][0]).only("row"))
        return f"{picture}<ol>{items}</ol><p>{_RESULT.format_map(self.end.scores)}</p>"
