"""The expert's win rates that are too slow to play on the spot, from the results file."""

from typing import Any, NamedTuple

from forsale_furnace import new_game
from forsale_furnace.analysis.intervals import Estimate
from forsale_furnace.studies.results import read_results


class Recorded(NamedTuple):
    options: dict[str, Any]
    rate: Estimate
    seed: int


def recorded(game: str, rival: str = "steady", **options: Any) -> list[Recorded]:
    """The largest sample for each set of options that agrees with those given. Solo games have no `rival` to choose."""
    start = new_game(game)
    found = {}
    for row in sorted(read_results(game, "rates"), key=lambda row: row["games"]):
        if row.get("deck") == "custom" or row.get("capitalist"):
            continue  # a deck or a capitalist that no option names
        played = {name: row.get(name, usual) for name, usual in vars(start.options).items()}
        agrees = all(str(played[name]) == str(value) for name, value in options.items())
        if agrees and (len(start.deciders) == 1 or row["opponent"] == rival):
            rate = Estimate(row["win_rate"], row["low"], row["high"], row["games"])
            found[tuple(map(str, played.values()))] = Recorded(played, rate, row["seed"])
    return list(found.values())
