"""Where the kit keeps what it can always build again."""

from __future__ import annotations

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    """It may not exist, or be writable."""
    chosen = os.environ.get("FORSALE_FURNACE_CACHE")
    return Path(os.path.expanduser(chosen)) if chosen else user_cache_path("forsale-furnace", appauthor=False)
