"""Shares a tournament's games among processes, and goes on when a bot ends one."""

from collections import deque
from collections.abc import Callable, Generator
from contextlib import ExitStack
from functools import reduce
from itertools import cycle
from pathlib import Path

from ...bots.entrants import bot_error
from ...rules.errors import GameError, quoted
from ...rules.language import tr
from ...rules.state import State
from ...rules.wording import sentences
from . import games
from .games import Fault, Outcome, Plan
from .processes import Process, awaited

MOST_STRIKES = 3  # games in which a bot runs out of time or ends its process. It then forfeits the rest
_GAMES_AT_A_TIME, _MOST_BATCHES = 12, 2000


class Referee:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.first_faults: dict[str, Fault] = {}

    def load(self, files: dict[str, Path]) -> None:
        """Run each file once. A bot whose file does not load forfeits every game."""
        waiting = deque(files)
        while waiting:
            with Process(games.LOADING_SECONDS) as process:
                loaded: bytes | str | None = b""
                while waiting and loaded is not None:
                    name = waiting.popleft()
                    loaded = awaited(process.submit(games.load, name, files[name], self.plan.seed))
                    if isinstance(loaded, bytes):
                        self.plan.bots[name] = loaded
                        continue
                    ending = tr("It took too long.") if process.last_log()[1] else tr("It ended its process.")
                    problem = tr("{file} did not load.", file=quoted(files[name].name))
                    self._note(Fault(0, 0, name, sentences(problem, loaded or ending)))
                    self.plan.forfeits[name] = 0

    def outcomes(self, deals: int, cores: int, meanwhile: Callable[[], object]) -> Generator[list[Outcome]]:
        """Yield each deal's outcomes, by match.

        Only the earliest strike counts, and all play after it starts again, so the number of cores changes nothing.
        """
        done, size = 0, max(1, _GAMES_AT_A_TIME // len(self.plan.matches), deals // _MOST_BATCHES)
        while batches := [range(first, min(first + size, deals)) for first in range(done, deals, size)]:
            with ExitStack() as stack:
                processes = [stack.enter_context(Process(self.plan.seconds)) for _ in batches[:cores]]
                for process in processes:
                    process.submit(self.plan.take_over)
                running = deque((its, its.submit(games.play, batch)) for its, batch in zip(cycle(processes), batches))
                while running:
                    process, future = running.popleft()
                    if (played := awaited(future, meanwhile)) is None:
                        self._strike(*process.last_log())
                        break
                    outcomes, faults = played
                    self._note(*faults)
                    done += len(outcomes)
                    yield from outcomes

    def _note(self, *faults: Fault) -> None:
        for fault in faults:
            self.first_faults[fault.bot] = min(fault, self.first_faults.get(fault.bot, fault))

    def _strike(self, log: list[str], timed_out: bool) -> None:
        """Blame the bot that was to move when a process ended. The log has the deal and match, and then the moves."""
        plan, (heading, *moves) = self.plan, log or ["0 0"]
        (deal, match), state = map(int, heading.split()), reduce(State.play, moves, plan.start.root)
        name = dict(zip(plan.start.deciders, plan.matches[match], strict=True)).get(state.to_move or "") or ""
        if not isinstance(plan.bots.get(name), bytes) or (deal, match, name) in plan.strikes:
            raise GameError(
                tr("A process of the tournament ended while none of your bots was thinking. Is memory short?")
            )
        what = tr("{bot}, took more than {seconds:g} s for a move.") if timed_out else tr("{bot}, ended its process.")
        self._note(Fault(deal, match, name, *games.described(bot_error(name, state, what, deal, seconds=plan.seconds))))
        plan.strikes.append((deal, match, name))
        if sum(strike[2] == name for strike in plan.strikes) == MOST_STRIKES:
            plan.forfeits[name] = deal
