"""Reviews of past games. One takes seconds, so the cache keeps it."""

import hashlib
import json

from ..analysis.progress import Progress
from ..rules.state import State
from ..storage import cache
from ..storage.edition import IN_BROWSER
from ..storage.records import write_record
from .reviews import Decision, judged_moves


def remembered_review(state: State, progress: Progress | None = None) -> list[Decision]:
    name = f"reviews/{hashlib.sha256(write_record(state).encode()).hexdigest()[:32]}.json"
    recipe = cache.recipe_of("rules", "kernels", "bots", "coach") + " with less effort" * IN_BROWSER
    rows = cache.cached(name, recipe, lambda: json.dumps(judged_moves(state, 0, progress, recall=True)).encode())
    return [Decision(*row) for row in json.loads(rows)]
