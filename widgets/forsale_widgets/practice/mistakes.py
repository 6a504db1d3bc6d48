"""A panel that sets the mistakes of the user's own games as puzzles, and brings them back after growing intervals."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise

from forsale_furnace import Move, State
from forsale_furnace.art.palette import GREEN_CLOTH
from forsale_furnace.art.scene import Scene
from forsale_furnace.coach import report
from forsale_furnace.coach.hints import hint
from forsale_furnace.coach.reviews import remembered_review
from forsale_furnace.rules.games import game_named
from forsale_furnace.rules.language import tr, tr_n
from forsale_furnace.rules.narration import move_in_words
from forsale_furnace.rules.wording import sentences
from forsale_furnace.storage.profile import NEVER
from forsale_furnace.storage.saves import saved_games
from forsale_furnace.storage.schedule import Schedule
from forsale_furnace.studies.puzzles import Puzzle

from ..boards.results import results, reviewable
from ..common.background import Steps
from ..table.choices import Choice, Choices
from .puzzle_panel import Puzzles
from .solved import Solved, digest

MOST_GAMES = 20  # in which new mistakes are sought
_NONE = tr("There is no mistake left to practise. Finish a game on a board, and its mistakes will come back here.")
_ABOUT = tr("The mistakes of the games that you finish on the boards come back here, as puzzles.")
_SEARCHING = tr("The coach is going through your games…")
_REVIEWING = tr("Moves judged in this game: {judged} of {total}.")
_NEW = tr("In one of your games, {move} was a mistake here. Find the best move.")
_DUE = tr("Due now: {due}. In one of your games, {move} was a mistake here. Find the best move again.")
_TALLY = tr("Due now: {due}. Still to return: {waiting}. Right for good: {learnt}.")


class Mistakes(Puzzles):
    """Puzzles from the mistakes in the user's finished games."""

    def __init__(self, game: str | None) -> None:
        super().__init__()
        self.game, self._solved = game, Solved(self.warn)
        self._played: dict[str, tuple[State, Move]] = {}  # the position and the move of each mistake, by its key
        self._seen: set[str] = set()  # in this round of them
        self.another()

    def _games(self) -> Iterator[tuple[State, str]]:
        return reviewable(results(saved_games(self.game)[0], with_positions=True))

    def _schedule(self) -> Schedule:
        """Return the standings of this panel's mistakes, which leaves out those of deleted games and other kinds."""
        return {key: standing for key, standing in self._solved.mistakes.items() if key in self._played}

    def _due(self) -> Schedule:
        return {key: each for key, each in self._schedule().items() if not (each.is_learnt or each.days_left)}

    def _look_up_tried(self) -> Steps[None]:
        """Find the mistakes that were tried before, however old their games are. That needs no review."""
        wanted = set(self._solved.mistakes).difference(self._played)
        for game, seat in self._games():
            if wanted.issubset(self._played):
                return
            yield
            for before, after in pairwise(game.positions()):
                if before.to_move == seat and (key := digest(before)) in wanted:
                    self._played.setdefault(key, (before, after.history[-1].move))

    def _untried(self, checkpoint: Callable[[], None]) -> Steps[str | None]:
        """Return the key of the next new mistake: latest game first, costliest mistake first."""
        known = self._seen.union(self._solved.mistakes)

        def advance(judged: int, total: int) -> None:
            checkpoint()
            self._say(Choices(_SEARCHING, _REVIEWING.format(judged=judged, total=total)))

        for game, seat in islice(self._games(), MOST_GAMES):
            review, positions = (yield from remembered_review(game, advance)), game.positions()
            for made in report.mistakes([made for made in review if made.seat == seat]):
                if (key := digest(positions[made.ply])) not in known:
                    self._played[key] = positions[made.ply], game.history[made.ply].move
                    return key
        return None

    def _find(self, checkpoint: Callable[[], None]) -> Steps[tuple[str, Puzzle] | None]:
        """Return the next mistake's key and puzzle. Those that are due come before new ones."""
        if not self._seen:
            yield from self._look_up_tried()
        while True:
            due = {key: standing for key, standing in self._due().items() if key not in self._seen}
            # An older profile may have hundreds without a date, which must not keep the last game waiting.
            dated = (key for key in due if due[key].when > NEVER)
            key = next(dated, None) or (yield from self._untried(checkpoint)) or next(reversed(due), None)
            if key is None:
                return None
            state, played = self._played[key]
            verdicts = hint(state)
            if not any(verdict.equal for verdict in verdicts if verdict.move == played):
                return key, Puzzle(state.view(state.to_move), verdicts)
            self._seen.add(key)  # a later release's coach finds no fault with it
            del self._played[key]

    def another(self) -> None:
        self._say(Choices(_SEARCHING))
        failed = partial(self._say, Choices(buttons={"another": Choice(self.another, tr("Look again"))}))
        self.background.run(self, self._find, self._found, failed)

    def _found(self, found: tuple[str, Puzzle] | None) -> None:
        (self.remove_class if found else self.add_class)("ff-no-puzzle")
        if found:
            self._key, puzzle = found
            self._seen.add(self._key)
            played, due = move_in_words(*self._played[self._key]), self._due()
            self.begin(puzzle, (_DUE if self._key in due else _NEW).format(move=played, due=len(due)))
            return
        schedule, skipped = self._schedule(), self._played.keys() - self._solved.mistakes
        days = min((standing.days_left for standing in schedule.values() if standing.days_left), default=0)
        self._seen, is_open = set(), bool(skipped or self._due())
        if is_open:
            prompt = tr("That was the last one. Those that you missed or skipped will come again.")
        elif days:
            prompt = tr_n(
                "Nothing is due. The next returns in {n} day.", "Nothing is due. The next returns in {n} days.", days
            )
        else:
            prompt = _NONE
        again = {"another": Choice(self.another, tr("Go round again") if is_open else tr("Look again"))}
        self._say(Choices(prompt, self._tally() if schedule else "", buttons=again))

    def _tally(self) -> str:
        standings = self._schedule().values()
        waiting, learnt = sum(each.days_left > 0 for each in standings), sum(each.is_learnt for each in standings)
        return _TALLY.format(due=len(standings) - waiting - learnt, waiting=waiting, learnt=learnt)

    def _say(self, choices: Choices) -> None:
        self.table.show(Scene(GREEN_CLOTH, tr("My mistakes"), (), ()), choices)

    def tried_first(self, is_right: bool) -> None:
        self._solved.note_try(self._key, is_right)

    def _solution(self) -> Choices:
        told, standing = super()._solution(), self._solved.mistakes.get(self._key)
        if standing is None:  # the profile could not be saved
            return told
        if days := standing.days_left:
            words = tr_n("This one returns in {n} day.", "This one returns in {n} days.", days)
        else:
            words = tr("This one is right for good.") if standing.is_learnt else tr("This one stays due.")
        return replace(told, prompt=sentences(told.prompt, words))

    def summary(self) -> str:
        return tr("Your mistakes, as puzzles")

    def still(self) -> str:
        return f"<p>{_ABOUT}</p>"


def mistakes(game: str | None = None) -> Mistakes:
    """Return puzzles made of the mistakes in your finished games, or only in those of one `game`.

    A mistake that you put right at the first try returns after 1, 3, 7 and 21 days. A miss starts that again.

    >>> import forsale_widgets as fw
    >>> fw.mistakes("forsale-solo")
    <Your mistakes, as puzzles>
    """
    return Mistakes(None if game is None else game_named(game).game)
