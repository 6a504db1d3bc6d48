"""Reviews of past games. One takes seconds, so the cache keeps it."""

import hashlib
import json

import pandas as pd

from ..analysis.progress import Progress
from ..rules.state import State
from ..storage import cache
from ..storage.records import write_record
from .reviews import COLUMNS, review


def remembered_review(state: State, progress: Progress | None = None) -> pd.DataFrame:
    name = f"reviews/{hashlib.sha256(write_record(state).encode()).hexdigest()[:32]}.json"
    recipe = cache.recipe_of("rules", "kernels", "bots", "coach")
    rows = cache.cached(name, recipe, lambda: json.dumps(review(state, progress=progress).to_dict("list")).encode())
    return pd.DataFrame(json.loads(rows)).astype(COLUMNS)
