"""What the experts look up. It takes seconds to work out, so it is kept in the cache."""

import io
import threading
from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....rules.language import tr
from ....storage.cache import cached, source_digest
from ....storage.edition import IN_BROWSER, shipped
from ...batch import Floats
from . import duel, solo
from .hand_values import deal_chances, solve_duel, solve_solo
from .hands import FIRST

if not IN_BROWSER:
    from tqdm import tqdm

Arrays = dict[str, NDArray[Any]]

_COARSE, _FINE = 64, 4096  # steps to 1 money in a download; powers of two, so that rounding is the only error
_CHUNK = 4096  # patterns between two steps of the progress bar
_BAR = "{l_bar}{bar}| " + tr("{remaining} left")
_FITS, _FITTED_GAMES = 3, 30_000
_STAKES, _SAMPLES_EACH, _ROLLOUTS = 32, 16, 32

_loaded: dict[str, Arrays] = {}
_building = threading.Lock()


def solo_lookups() -> Arrays:
    """Return `hands`, `worth`, and `plans` by [the bid's floor, its step - 1]."""
    return built_once("forsale-solo", _build_solo)


def duel_lookups() -> Arrays:
    """Return `hands`, and `plans` for refunds rounded down and up."""
    return built_once("forsale-duel", _build_duel)


def to_ship() -> dict[str, bytes]:
    """Return the files that the browser edition brings, by the names that `shipped` is asked for."""
    return {"lookups/forsale-solo.npz": pack(solo_lookups()), "lookups/forsale-duel.npz": pack(duel_lookups())}


def built_once(name: str, build: Callable[[], Arrays]) -> Arrays:
    """Return a lookup from memory or from the cache, or else build and save it. A browser downloads it."""

    def packed() -> bytes:
        np.savez(buffer := io.BytesIO(), allow_pickle=False, **build())
        return buffer.getvalue()

    with _building:
        if name not in _loaded and IN_BROWSER:
            _loaded[name] = unpack(shipped(f"lookups/{name}.npz"))
        elif name not in _loaded:
            content = cached(f"lookups/{name}.bin", source_digest("rules", "kernels"), packed)
            with np.load(io.BytesIO(content)) as archive:
                _loaded[name] = dict(archive)
        return _loaded[name]


def _hand_values(
    solve: Callable[[Floats, int, int, int, Floats], None], cards: int, deals: Floats, game: str
) -> Floats:
    lookup = np.zeros((FIRST[cards + 1], 3), np.float32)
    chunks = [
        (size, start, min(start + _CHUNK, int(FIRST[size + 1])))
        for size in range(1, cards + 1)
        for start in range(FIRST[size], FIRST[size + 1], _CHUNK)
    ]
    doing = tr("Solving the sales of {game}, once", game=game)
    for size, start, stop in tqdm(chunks, doing, leave=False, bar_format=_BAR):
        solve(lookup, size, start, stop, deals)
    return lookup


def _build_solo() -> Arrays:
    hands = _hand_values(solve_solo, solo.ROUNDS, deal_chances(solo=True), tr("For Sale solo"))
    cards = np.arange(solo.HIGHEST_CARD + 1)
    deals = np.array(list(combinations(cards[1:], 3))).ravel()
    # Each fit is made on the hands that the rule buys with the fit before.
    worth: Floats = np.outer([0.4, -0.3], cards.astype(float))
    for _ in tqdm(range(_FITS), tr("Fitting what each property is worth"), leave=False, bar_format=_BAR):
        games = solo.sample_hands(hands, worth, solo.plan_coins(worth, solo.AS_PUBLISHED, deals), _FITTED_GAMES)
        held = (games[:, :2, None].astype(np.int64) >> cards & 1).reshape(len(games), -1).astype(float)
        # A slight pull towards the last fit settles cards that a hand never holds, such as the dummy's 1.
        fit = np.linalg.solve(held.T @ held + np.eye(worth.size), held.T @ games[:, 2] + worth.ravel())
        worth = fit.reshape(worth.shape).round(4)
    plans = np.array([[solo.plan_coins(worth, (floor, step), deals) for step in (1, 2, 3)] for floor in (0, 1)])
    return {"hands": hands, "worth": worth, "plans": plans}


def _build_duel() -> Arrays:
    hands = _hand_values(solve_duel, duel.ROUNDS, deal_chances(solo=False), tr("For Sale for two"))
    sampled = [duel.sample_stakes(hands, left, _STAKES * _SAMPLES_EACH, _ROLLOUTS) for left in range(duel.ROUNDS)]
    stakes = np.sort(sampled).reshape(-1, _STAKES, _SAMPLES_EACH).mean(axis=2)
    return {"hands": hands, "plans": np.array([duel.plan_coins(stakes, up) for up in (False, True)])}


def _steps(name: str) -> int:
    return _COARSE if name == "hands" else _FINE  # the hand values are nearly all of the size


def pack(arrays: Arrays) -> bytes:
    """Return lookups as compressed bytes: rounded, stored as differences, and grouped by byte position."""
    planes = {}
    for name, values in arrays.items():
        changes = np.diff(np.rint(values * _steps(name)), axis=0, prepend=0).astype("<i4")
        unsigned = (changes << 1 ^ changes >> 31).astype("<i4")  # a small fall has no high bits either
        planes[name] = np.ascontiguousarray(unsigned[..., None].view(np.uint8).T)
    np.savez_compressed(buffer := io.BytesIO(), allow_pickle=False, **planes)
    return buffer.getvalue()


def unpack(content: bytes) -> Arrays:
    arrays = {}
    with np.load(io.BytesIO(content)) as planes:
        for name in planes:
            unsigned = np.ascontiguousarray(planes[name].T).view("<i4")[..., 0]
            arrays[name] = np.cumsum(unsigned >> 1 ^ -(unsigned & 1), axis=0) / _steps(name)
    return arrays | {"hands": arrays["hands"].astype(np.float32)}
