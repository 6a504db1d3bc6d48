"""A game in progress: who sits where, the seed, undo and redo, and its events in words. No widget is involved."""

import secrets
from collections.abc import Mapping, Sequence
from copy import copy
from itertools import accumulate, combinations, islice, permutations
from typing import NamedTuple

from forsale_furnace import BotError, Event, Move, OptionError, State, bot, narrate
from forsale_furnace.bots import BOTS
from forsale_furnace.bots.entrants import Chooser, Entrant, Player, name_or_entrant
from forsale_furnace.rules.arguments import bad_argument, one_of, record_seed
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.names import BOT_NAMES, Names
from forsale_furnace.rules.state import CHANCE
from forsale_furnace.rules.wording import listed, sentences
from forsale_furnace.storage.links import Shared
from forsale_furnace.storage.saves import Saved

from ..games import COMPANIONS
from ..games.real_table import Dice

PERSON = "person"
PLAYER_NAMES = (PERSON, *BOTS)
_SHOWN_NAMES = BOT_NAMES | {PERSON: tr("person")}
GUEST = "guest"  # a user's own bot, as a save names it: no file can hold the bot itself
SeatPlayer = str | Entrant
_LONGEST_NAME = 20  # of a guest, over its pieces
_MIN_UNDOS_TO_BRANCH = 3  # decisions taken back that are worth keeping


def seated(
    state: State,
    players: Sequence[Player] | None = None,
    opponent: Player | None = None,
    were: Sequence[SeatPlayer] | None = None,
) -> dict[str, SeatPlayer]:
    """Return who plays each seat: `players`, or else `opponent` against one person, or else those who `were` there."""
    rival = _seat_player("opponent", "steady" if opponent is None else opponent)
    if isinstance(rival, Entrant) and len(state.deciders) == 1:
        raise OptionError(
            tr("A solo game has no opponent's seat. To have your bot play in yours, give seats=[my_bot].")
        )
    if players is not None:
        # One bot in two seats is one guest, and two bots of one name are told apart.
        known: dict[int, SeatPlayer] = {}
        for given in (given for given in players if id(given) not in known):
            player = _seat_player("player", given)
            names = [*map(str, known.values())]
            known[id(given)] = player if isinstance(player, str) else player.with_unique_name(names)
        taken = [known[id(given)] for given in players]
    elif were and opponent is None:
        taken = list(were)
    else:
        yours = were.index(PERSON) if were and PERSON in were else 0
        taken = [PERSON if seat == yours else rival for seat in range(len(state.deciders))]
    if len(taken) != len(state.deciders):
        wanted = tr("a list with one entry for each of {seats}", seats=listed(state.deciders))
        raise bad_argument("seats", list(map(str, taken)), wanted)
    return dict(zip(state.deciders, taken, strict=True))


def player_name(player: SeatPlayer) -> str:
    """Return what a seat's player is called on screen."""
    return _SHOWN_NAMES.get(str(player), str(player))


def _seat_player(noun: str, given: Player) -> SeatPlayer:
    is_bot = isinstance(given, Entrant) or callable(getattr(given, "choose", given))
    found = name_or_entrant(given) if is_bot and not isinstance(given, str) else one_of(noun, given, PLAYER_NAMES)
    return found if isinstance(found, str) else found.with_unique_name(PLAYER_NAMES)


def _sample_moves(state: State) -> list[Move]:
    """Return the legal moves; or for chance, enough of its moves to tell whether it has a choice."""
    if state.to_move != CHANCE:
        return list(state.legal_moves())
    pool, wanted = state.chance_pool()
    draws = permutations if isinstance(pool[0], str) else combinations  # named cards lie in an order
    return list(dict.fromkeys(map(state.chance_move, islice(draws(pool, wanted), 6))))


def _placed(state: State, roll: Move) -> State:
    """Return the position that a roll leads to, without its history, so that two can be compared."""
    state = state.play(roll)
    if state.awaits == "draw" and len(draws := _sample_moves(state)) == 1:
        state = state.play(draws[0])
    return state.but(history=(), events=())


class Session:
    """One sequence of a game's positions, with its seats and seed. `states[at]` is current; later ones are for redo."""

    def __init__(
        self,
        state: State,
        seed: int | None,
        seats: Mapping[str, SeatPlayer],
        dice: Dice | None = None,
        *,
        own: bool = True,
        game_id: str | None = None,
        saved: Saved | None = None,
        shared: Shared | None = None,
    ) -> None:
        self.own = own and not shared  # whether it enters the user's history
        self.shared = shared
        self.game_id = game_id or secrets.token_hex(6)
        self.saved = saved  # the save that it takes up
        seed = record_seed(seed)  # or the game could not be saved
        self.seed = secrets.randbelow(1_000_000) if seed is None else seed
        self.seats = dict(seats)
        self.dice: Dice | None = dice or ("kit" if state.produces_at_table else None)  # None without a real box
        self._entered = COMPANIONS[state.game].entered(self.dice) if self.dice else ()
        self.place = str(saved.board.get("place", "")) if saved else ""  # beside a real box, within the present move
        self._failure: tuple[State, str] | None = None  # a guest's last
        self._guests: dict[int, tuple[Entrant, Chooser]] = {}  # by ply: each as it was after its move there
        self._is_retrying = False  # the user went back in order to try another move, not to undo a slip
        self.take_line(state.positions())

    def take_line(self, states: Sequence[State]) -> None:
        self.states, self.at = list(states), len(states) - 1
        self._skipped_plies = self._skipped_questions()  # and the plies inside a click that made several moves

    def _skipped_questions(self) -> set[int]:
        return {ply for ply, state in enumerate(self.states[:-1]) if self.only_answer(state)}

    @property
    def state(self) -> State:
        return self.states[self.at]

    @property
    def seating(self) -> dict[str, str]:
        players = (GUEST if isinstance(player, Entrant) else player for player in self.seats.values())
        seating = {"seats": " ".join(players)} | ({"dice": self.dice} if self.dice else {})
        return seating | (self.shared.settings if self.shared else {})

    @property
    def is_as_shared(self) -> bool:
        """Whether someone sent this game, and the user has not decided anything in it since."""
        ply = self.shared.ply if self.shared else None
        return ply is not None and ply <= self.at and not any(map(self.is_stop, range(ply, self.at)))

    @property
    def people(self) -> list[str]:
        return [seat for seat, player in self.seats.items() if player == PERSON]

    @property
    def viewer(self) -> str | None:
        """The seat whose hidden cards may be shown: the only person's, or None if there is not exactly one person."""
        return self.people[0] if len(self.people) == 1 else None

    @property
    def names(self) -> Names:
        rivals = (seat for seat in self.seats if seat not in (*self.people, "player"))
        bots = {seat: player_name(self.seats[seat])[:_LONGEST_NAME] for seat in rivals}
        return Names(("player", self.viewer or "player"), bots, one_rival=len(self.seats) == 2 and bool(self.viewer))

    @property
    def guests(self) -> list[Entrant]:
        return [player for player in self.seats.values() if isinstance(player, Entrant)]

    @property
    def unfilled(self) -> str | None:
        """The seat that holds the game up, because its player is not to be had or its bot has not moved."""
        seat = self.state.to_move
        gone = (other for other, player in self.seats.items() if seat and player == GUEST)
        return next(gone, seat if seat in self.seats and seat not in self.people else None)

    @property
    def can_review(self) -> bool:
        return not self.state.produces_at_table

    @property
    def failure(self) -> str:
        """What went wrong with a guest in this position."""
        return self._failure[1] if self._failure and self._failure[0] is self.state else ""

    def forced(self, state: State) -> Move | None:
        """Return a person's only move, if clicking it is a chore: a pass without coins, or the last card to use."""
        if self.seats.get(state.to_move or "") != PERSON or state.awaits not in ("bid", "use"):
            return None
        if self.shared and self.shared.ply == len(state.history):  # it was sent in order to be looked at
            return None
        moves = state.legal_moves()
        return moves[0] if len(moves) == 1 and moves[0].verb in ("pass", "use") else None

    def only_answer(self, state: State) -> Move | None:
        """Return the only answer to a question beside a real box, if it has but one. A final count never has."""
        if not self.dice or state.awaits in ("money", "resources") or not self.waits(state):
            return None
        moves = _sample_moves(state)
        if state.awaits == "roll":  # every face may lead to the one card that has room
            return moves[0] if all(_placed(state, move) == _placed(state, moves[0]) for move in moves) else None
        return moves[0] if len(moves) == 1 else None

    def waits(self, state: State) -> bool:
        """Whether the game stops here for the user."""
        if state.to_move == CHANCE:
            return state.awaits in self._entered
        return self.seats.get(state.to_move or "") == PERSON and self.forced(state) is None

    def play(self, *moves: Move | str) -> None:
        """Make all the moves, or none if one is illegal. They are undone together."""
        states = list(accumulate(moves, State.play, initial=self.state))
        start, self.at = self.at, self.at + len(moves)
        self.states[start:] = states
        if self.shared and start < (self.shared.ply or 0):  # the question was about another line
            self.shared = Shared(None)
        self._skipped_plies = {ply for ply in self._skipped_plies if ply < start} | set(range(start + 1, self.at))
        self._is_retrying = False

    def branch(self) -> "Session":
        """Return another line of the same game, from the present. A retry of a finished game is not the user's own."""
        other = copy(self)
        other.states, other._skipped_plies = self.states[: self.at + 1], set(self._skipped_plies)
        other.own, other.saved = self.own and not self._result_stands, None
        return other

    @property
    def _result_stands(self) -> bool:
        """Whether the game was finished and its result must be kept. In a companion, undoing the end corrects it."""
        corrects = self.state.produces_at_table or (self.dice and not self._is_retrying)
        return self.states[-1].to_move is None and not corrects

    def automatic_move(self, tapped: bool) -> Move | None:
        """Return the move that is made without the user, if there is one now.

        Chance and the bots go by the seed and the position alone, so undo cannot reroll. A question with one answer is
        skipped only for a user who `tapped`: a program gives every answer itself.
        """
        state = self.state
        if state.to_move is None or self.waits(state):
            return self.only_answer(state) if tapped else None
        if state.to_move == CHANCE:
            return state.seeded_chance(self.seed)
        player, seed = self.seats[state.to_move], f"{self.seed}/{self.at}"
        if isinstance(player, str):
            return None if player == GUEST else self.forced(state) or bot(player, seed).choose(state)
        return self._guests_move(player, seed)

    def _guests_move(self, guest: Entrant, seed: str) -> Move | None:
        """Return the move of a user's bot, or None if it fails. It remembers only its seat's moves in this line."""
        state, earlier = self.state, {ply: each for ply, each in self._guests.items() if ply < self.at}
        own = (was for ply, (who, was) in earlier.items() if who == guest and self.states[ply].to_move == state.to_move)
        try:
            seated = guest.renewed_chooser(seed, next(reversed(list(own)), None))
            move = guest.moved(state, seated).history[-1].move
        except (BotError, OptionError) as error:
            self._failure = state, error.problem if isinstance(error, BotError) else str(error)
            return None
        self._guests = earlier | {self.at: (guest, seated)}
        return move

    @property
    def has_expert(self) -> bool:
        return "expert" in self.seats.values()

    @property
    def is_experts_turn(self) -> bool:
        return self.seats.get(self.state.to_move or "") == "expert"

    def advance(self, tapped: bool = False, until_expert: bool = False) -> None:
        while not (until_expert and self.is_experts_turn) and (move := self.automatic_move(tapped)):
            is_answer = self.waits(self.state)
            self.play(move)
            self._skipped_plies |= {self.at - 1} if is_answer else set()

    def is_stop(self, ply: int) -> bool:
        """Whether the user decides at this ply, so that undo and redo stop there."""
        return ply not in self._skipped_plies and self.waits(self.states[ply])

    def stop_before(self, ply: int) -> int | None:
        return next((n for n in range(ply - 1, -1, -1) if self.is_stop(n)), None)

    def stop_from(self, ply: int) -> int | None:
        return next((n for n in range(ply, len(self.states)) if self.is_stop(n)), None)

    @property
    def last_stop(self) -> int:
        """The ply of the user's last decision, or 0."""
        return self.stop_before(self.at) or 0

    @property
    def taken_back(self) -> int:
        """How many of the user's decisions wait for redo."""
        return sum(map(self.is_stop, range(self.at, len(self.states) - 1)))

    @property
    def should_branch(self) -> bool:
        """Whether a move now would leave behind a line worth keeping: a long one, or a finished game."""
        return self.can_redo and (self._result_stands or self.taken_back >= _MIN_UNDOS_TO_BRANCH)

    @property
    def is_recounting(self) -> bool:
        """Whether the final count of a game beside a real box has been taken back."""
        return self.can_redo and self.state.awaits in ("money", "resources")

    @property
    def can_undo(self) -> bool:
        return self.stop_before(self.at) is not None

    @property
    def can_redo(self) -> bool:
        return self.at < len(self.states) - 1

    def undo(self) -> None:
        if self.can_undo:
            self.at = self.last_stop

    def redo(self) -> None:
        self.at = self.stop_from(self.at + 1) or len(self.states) - 1
        self._is_retrying &= self.can_redo

    def go_to(self, ply: int) -> None:
        """Go to the user's first decision from that move on, or else their last."""
        self._skipped_plies, self._is_retrying = self._skipped_questions(), True
        stops = (self.stop_from(ply), self.stop_before(ply), self.at)
        self.at = next(stop for stop in stops if stop is not None)


class JournalEntry(NamedTuple):
    ply: int  # the event belongs to the move that led to `states[ply]`
    number: int  # its place among that move's events
    event: Event
    sentence: str


class Journal:
    """Every event of a session in words, and the table as it stood after each."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._told: list[tuple[State, list[JournalEntry]]] = []

    @property
    def entries(self) -> list[JournalEntry]:
        """The entries up to the present. Each move is put into words once."""
        session = self._session
        for ply, state in enumerate(session.states[: session.at + 1]):
            if ply >= len(self._told) or self._told[ply][0] is not state:
                self._told[ply:] = [(state, self._tell(ply))]
        return [entry for _, entries in self._told[: session.at + 1] for entry in entries]

    def _tell(self, ply: int) -> list[JournalEntry]:
        session, names = self._session, self._session.names
        before = session.states[ply - 1]
        forced = ply > 0 and before.to_move != CHANCE and (session.forced(before) or session.only_answer(before))
        only_move = tr("It was the only move.") if forced else ""
        return [
            JournalEntry(ply, n, event, sentences(narrate(event, names), only_move * (n == 0)))
            for n, event in enumerate(session.states[ply].events)
        ]

    def table_after(self, entry: JournalEntry) -> State:
        """Return the position just after an entry, as the people at this screen may see it."""
        states = self._session.states
        state = (
            states[entry.ply - 1].steps(states[entry.ply].history[-1].move)[entry.number] if entry.ply else states[0]
        )
        # Once a sale is being paid out, all its cards are face up.
        return state if entry.event.kind == "sell" else state.view(self._session.viewer)
