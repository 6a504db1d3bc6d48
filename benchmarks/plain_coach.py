"""How often a hint of the browser's edition agrees with the full kit's. It prints the table of docs/coach.md.

python benchmarks/plain_coach.py
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from forsale_furnace.bots import seasoned
from forsale_furnace.coach.hints import hint
from forsale_furnace.rules.games import DUEL, GAMES, SOLO
from forsale_furnace.storage.edition import IN_BROWSER
from forsale_furnace.studies.seeded_games import decisions

PLAYED = 20  # games of `seasoned`, in each variant


def hints(game: str, seed: int) -> list[list]:
    views = (view for number in range(PLAYED) for view, _ in decisions(game, f"plain/{number}", seasoned.choose))
    return [hint(view, seed) for view in views if len(view.legal_moves()) > 1]


def main() -> None:
    from forsale_furnace.analysis.intervals import win_rate
    from forsale_furnace.kernels.forsale.search.lookups import to_ship

    with tempfile.TemporaryDirectory() as site:
        for name, content in to_ship().items():
            (Path(site) / name).parent.mkdir(exist_ok=True)
            (Path(site) / name).write_bytes(content)
        for game in SOLO, DUEL:
            said = subprocess.check_output(
                [sys.executable, __file__, game], env=os.environ | {"FORSALE_FURNACE_SITE": site}
            )
            # With other dice than the browser's, or the two would share their luck.
            pairs = [
                (full[0], next(row for row in full if str(row.move) == move))
                for full, move in zip(hints(game, 1), json.loads(said), strict=True)
            ]
            same, equal = sum(best is row for best, row in pairs), sum(row.equal for _, row in pairs)
            rates = (win_rate(count, len(pairs)) for count in (same, equal))
            shares = " | ".join(f"{rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%})" for rate in rates)
            worst = max(best.win_chance - row.win_chance for best, row in pairs)
            print(f"| {GAMES[game].title} | {len(pairs)} | {shares} | {100 * worst:.1f} points |")


if __name__ == "__main__":
    print(json.dumps([str(rows[0].move) for rows in hints(sys.argv[1], 0)])) if IN_BROWSER else main()
