"""Correcting a card or move that was entered wrongly. The game is replayed, keeping later moves that still fit."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from forsale_furnace import Move, State
from forsale_furnace.rules.furnace.cards import Card
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.narration import move_in_words
from forsale_furnace.rules.state import CHANCE
from forsale_furnace.rules.wording import listed, sentences
from forsale_furnace.storage.own_deck import built_in_if_same

from ..games import COMPANIONS
from ..table.choices import Picked, Picks
from .session import Session

_ROUNDS = {"setup": tr("the set-up"), "buying": tr("buying round {round}"), "selling": tr("selling round {round}")}
_NAMES = {
    "high": tr("took the highest"),
    "middle": tr("took the middle one"),
    "low": tr("took the lowest"),
    "play": tr("played {first}"),
    "flip": tr("dummy flipped {items}"),
    "bid": tr("your {first} on card {slot}"),
    "use": tr("used {first}"),
    "rerun": tr("used {first} again"),
    "upgrade": tr("upgraded {first}"),
    "money": tr("counted {first} money"),
    "resources": tr("counted {first} resources"),
    "draw": tr("automa drew {first}"),
}
_ROLLS = {"dummy": tr("dummy rolled {first}"), "automa": tr("automa rolled {first}")}


class MadeMove(NamedTuple):
    """A move of the line that is being mended, and the position in which it was made."""

    state: State
    move: Move

    @property
    def name(self) -> str:
        if self.move.verb in ("convert", "done"):
            return move_in_words(self.state, self.move)
        first, *others = items_of(self.move) or ("",)
        name = _ROLLS[self.state.turn] if self.move.verb == "roll" else _NAMES.get(self.move.verb, "{move}")
        return name.format(move=self.move, first=first, slot="".join(map(str, others)), items=listed([first, *others]))


def moves_of(session: Session) -> list[MadeMove]:
    return [MadeMove(state, turn.move) for state, turn in zip(session.states, session.state.history, strict=False)]


def round_name(state: State) -> str:
    return _ROUNDS.get(state.phase, tr("round {round}")).format(round=state.round)


def items_of(move: Move) -> Picked:
    return move.names or move.numbers


def _renamed(move: Move, names: Mapping[Any, Any]) -> Move:
    return Move(move.verb, *(tuple(names.get(item, item) for item in part) for part in (move.numbers, move.names)))


def _decision_key(state: State) -> tuple[object, ...]:
    """Return a key that matches a decision in the old game with the same decision in its replay."""
    offer = getattr(state, "offer", None)
    dealt = [name for turn in state.history if turn.seat == CHANCE for name in turn.move.names] if offer else []
    card = offer and (dealt.index(offer.card) if offer.card in dealt else offer.card)  # no mend renames the root's
    return state.phase, state.round, state.awaits, state.turn, card


def replaced(line: Sequence[MadeMove], ply: int, move: Move) -> tuple[list[MadeMove], list[MadeMove]]:
    """Return the line with this move at that ply, and the other entries that had to give up a card for it.

    A replaced card is the same real card, so later moves follow it. If the new one was entered elsewhere and there is
    no other copy, the two change places.
    """
    (state, old), moves = line[ply], [made.move for made in line]
    moves[ply], swapped = move, []
    naming = COMPANIONS[state.game].cards.get(move.verb)
    if naming is not None:
        had, has = Counter(items_of(old)), Counter(items_of(move))
        pairs = list(zip((had - has).elements(), (has - had).elements(), strict=True))
        entries = [n for n, made in enumerate(line) if made.move.verb == move.verb]
        copies = Counter(line[entries[0]].state.chance_pool()[0])
        for freed, taken in pairs:
            if sum(items_of(moves[n]).count(taken) for n in entries) > copies[taken]:
                other = max(n for n in entries if n != ply and taken in items_of(moves[n]))
                items = list(items_of(moves[other]))
                items[items.index(taken)] = freed
                moves[other] = state.chance_move(items)
                swapped.append(MadeMove(line[other].state, moves[other]))
        # Furnace's cards keep their slots, where For Sale's have no order.
        names = dict(zip(old.names, move.names, strict=True) if move.names else pairs)
        names |= {taken: freed for freed, taken in pairs}
        moves = [_renamed(each, names) if each.verb in naming else each for each in moves]
    return [MadeMove(made.state, each) for made, each in zip(line, moves, strict=True)], swapped


class Replay:
    """The game played again with a change. It stops for the user where an old move no longer fits, or is lacking."""

    def __init__(self, old: Session, options: Any, ply: int | None = None, move: Move | None = None) -> None:
        line = moves_of(old)
        self.waiting, self.swapped = (line, []) if ply is None or move is None else replaced(line, ply, move)
        self.dropped: list[MadeMove] = []
        self.draft = Session(old.state.but(options=options).root, old.seed, old.seats, old.dice)
        self._end, self._moment = old.state, COMPANIONS[old.state.game].moment
        self.go_on()

    def go_on(self, *moves: Move) -> None:
        draft = self.draft
        draft.play(*moves)
        while self.waiting:
            state = draft.state
            self._drop([made for made in self.waiting if self._is_past(made)])
            here = (made for made in self.waiting if self._moment(made.state) == self._moment(state))
            due = [made for made in here if _decision_key(made.state) == _decision_key(state)]
            due = due if state.phase == "production" else due[:1]  # there, the order is the player's own
            if kept := next((made for made in due if not state.why_not(made.move)), None):
                self.waiting = [made for made in self.waiting if made is not kept]
                draft.play(kept.move)
                continue
            self._drop(due[:1])
            if move := draft.automatic_move(tapped=True):
                draft.play(move)
            elif self._has_caught_up:
                self._drop(self.waiting)
            else:
                break
        draft.advance(tapped=True)

    @property
    def report(self) -> str:
        swap = tr("That card was entered in {round} too, so the two have changed places.")
        said = [tr("Mended."), *(swap.format(round=round_name(made.state)) for made in self.swapped)]
        if not self.dropped:
            return sentences(*said, tr("All later moves stand."))
        as_entered = (MadeMove(state, self._end.history[len(state.history)].move) for state, _ in self.dropped)
        lost = (tr("“{move}” in {round}", move=made.name, round=round_name(made.state)) for made in as_entered)
        moves = tr_in("between moves", "; ").join(lost)
        return sentences(*said, tr("These later moves no longer fitted: {moves}. All others stand.", moves=moves))

    def _is_past(self, made: MadeMove) -> bool:
        return self._moment(made.state) < self._moment(self.draft.state)

    @property
    def _has_caught_up(self) -> bool:
        """Whether the draft has reached the old line's present, so that whatever comes now is new play."""
        state, end = self.draft.state, self._end
        here = [
            sum(self._moment(s) == self._moment(end) for s in line) for line in (self.draft.states, end.positions())
        ]
        return self._moment(state) > self._moment(end) or here[0] >= here[1]

    def _drop(self, gone: Sequence[MadeMove]) -> None:
        self.dropped += gone
        self.waiting = [made for made in self.waiting if not any(made is each for each in gone)]


@dataclass(eq=False)
class Mending:
    """A correction of an earlier entry, while it is being made. The game changes only when it is complete."""

    page: int  # a ply of the round on show
    options: Any  # the game's, with any card that has been mended meanwhile
    picks: Picks  # what was half entered at the present
    ply: int | None = None  # the entry that is being replaced
    replay: Replay | None = None
    answers: list[Move] = field(default_factory=list)  # those that the replay has had

    def position_to_answer(self, session: Session) -> State:
        """Return the position whose move is to be entered now."""
        if self.replay:
            return self.replay.draft.state
        line = moves_of(session)
        state, move = line[self.ply or 0]
        if move.verb not in COMPANIONS[state.game].cards:
            return state
        # Any card of the deck may be the right one, also one that was entered elsewhere by a slip.
        return next(made.state for made in line if made.move.verb == move.verb).but(options=self.options)

    def answer(self, session: Session, move: Move) -> Replay:
        """Take the move that replaces the entry, or later one that the replay asks for, and return the replay."""
        if self.replay:
            self.replay.go_on(move)
        else:
            self.replay = Replay(session, self.options, self.ply, move)
        self.answers.append(move)
        return self.replay


def with_card(options: Any, card: Card) -> Any:
    return replace(options, deck=built_in_if_same(options.deck.with_card(card)))
