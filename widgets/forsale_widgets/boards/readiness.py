"""Whether a game's coach and expert have yet to be compiled. In the browser's edition they never have."""

from collections.abc import Callable

from forsale_furnace.storage import edition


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
