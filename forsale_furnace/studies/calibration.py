"""Whether the coach's chances come true: of the positions given 70%, are about 70% won?"""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..analysis.intervals import Z, win_rate

BANDS = 10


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
