"""Draw how well the coach's chances come true in each game, from the results that the strength benchmarks wrote.

python benchmarks/calibration.py [--quick]

The charts go into docs/images/, except with `--quick`. The status is 1 if a band is more than 5 points out.
"""

import argparse
import math
import sys
from pathlib import Path
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from forsale_furnace.analysis.intervals import Z, win_rate
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.rules.games import GAMES
from forsale_furnace.studies.results import read_results
from forsale_widgets.charts import pictures, style

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
BANDS = 10
ALLOWED = 0.05
WIDTH = 400


def bands(
    predicted: ArrayLike, won: ArrayLike, game_index: ArrayLike, seed: int, count: int = BANDS
) -> list[dict[str, Any]]:
    """Sort positions into `count` equal bands by their predicted chance, and return how often each band was won.

    Positions from one game share its result, so the 95% interval (`low`, `high`) counts games and not positions.
    """
    chances, results, games = np.asarray(predicted, float), np.asarray(won, float), np.asarray(game_index)
    band_of, rows = np.minimum(count - 1, (chances * count).astype(int)), []
    for band in np.unique(band_of).tolist():
        inside = band_of == band
        _, game_of, counts = np.unique(games[inside], return_inverse=True, return_counts=True)
        rate, positions = float(results[inside].mean()), int(inside.sum())
        misses = np.bincount(game_of, results[inside] - rate)
        reach = Z * math.sqrt(float(misses @ misses)) / positions
        # That estimate collapses where all games end alike, so it is never narrower than one position a game gives.
        plain = win_rate(rate * len(counts), len(counts))
        rows.append(
            {
                "band_low": band / count,
                "band_high": (band + 1) / count,
                "predicted": float(chances[inside].mean()),
                "won": rate,
                "low": max(0.0, min(plain.low, rate - reach)),
                "high": min(1.0, max(plain.high, rate + reach)),
                "positions": positions,
                "games": len(counts),
                "seed": seed,
            }
        )
    return rows


def chart(title: str, rows: pd.DataFrame, worst: float) -> alt.LayerChart:
    percent = {"axis": {"format": ".0%"}, "scale": {"domain": [0, 1]}}
    x, y = (
        alt.X("predicted:Q", title="Chance that the coach gave", **percent),
        alt.Y("won:Q", title="Games won", **percent),
    )
    ideal = pd.DataFrame({"predicted": [0, ALLOWED, 1 - ALLOWED, 1]}).eval("won = predicted")
    ideal = ideal.assign(low=(ideal.won - ALLOWED).clip(0, 1), high=(ideal.won + ALLOWED).clip(0, 1))
    reach, colour = {"y": alt.Y("low:Q", title="Games won"), "y2": "high:Q"}, SEAT_COLOURS["player"]
    layers = alt.layer(
        alt.Chart(ideal).mark_line(color=style.INK, strokeWidth=1, opacity=0.5).encode(x=x, y=y),
        alt.Chart(ideal).mark_area(color=style.INK, opacity=0.1).encode(x=x, **reach),
        alt.Chart(rows).mark_rule(color=colour, strokeWidth=1.5).encode(x=x, **reach),
        alt.Chart(rows).mark_circle(color=colour, size=45, opacity=1).encode(x=x, y=y),
    )
    subtitle = (
        f"{rows.positions.sum():,} positions with the expert playing on, in bands of ten points, with 95% intervals. "
        "Grey: within 5 points."
    )
    return style.finish(
        style.sized(layers, WIDTH, 320), f"{title}: at most {100 * worst:.1f} points out", subtitle, WIDTH
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--quick", action="store_true")
    args, errors = parser.parse_args(), []
    for game, kind in GAMES.items():
        rows = pd.DataFrame(read_results(game, "calibration"))
        errors.append((rows.won - rows.predicted).abs().max())
        print(f"{game}: at most {100 * errors[-1]:.1f} points out")
        if not args.quick:
            IMAGES.mkdir(exist_ok=True)
            pictures.save(chart(kind.title, rows, errors[-1]), IMAGES / f"calibration-{game}.svg")
    return int(max(errors) > ALLOWED)


if __name__ == "__main__":
    sys.exit(main())
