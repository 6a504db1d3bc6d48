"""Whether a game's coach and expert have yet to be compiled. In the browser's edition they never have."""

from collections.abc import Callable
from typing import TypeVar

from forsale_furnace.storage import edition

from ..common.background import Background, Guard

T = TypeVar("T")


def is_ready(game: str) -> bool:
    if edition.IN_BROWSER:
        return True
    from forsale_furnace.coach.warming import waiting

    return waiting.is_ready(game)


def wait_for(game: str, report: Callable[[float], object] = lambda _: None) -> None:
    """`report` hears the share that is done."""
    if not is_ready(game):
        from forsale_furnace.coach.warming import waiting

        waiting.wait_for(game, report)


class PatientBackground(Background):
    """The work of owners of the `coached` types waits until the game is ready, and so compiles nothing again."""

    def __init__(self, guard: Guard, game: Callable[[], str], coached: tuple[type, ...]) -> None:
        super().__init__(guard)
        self._game, self._coached = game, coached

    def run(
        self,
        owner: object,
        work: Callable[[Callable[[], None]], T],
        done: Callable[[T], object],
        failed: Callable[[], object],
    ) -> None:
        game = self._game()

        def when_ready(checkpoint: Callable[[], None]) -> T:
            wait_for(game, lambda _: checkpoint())
            return work(checkpoint)

        super().run(owner, when_ready if isinstance(owner, self._coached) else work, done, failed)
