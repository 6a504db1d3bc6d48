"""Which edition of the kit this is. The browser's has no numba, no pandas and no threads, and brings its lookups."""

import os
from pathlib import Path

# The address of the site, which its page sets before Python starts. A test may name a folder instead.
SITE = os.environ.get("FORSALE_FURNACE_SITE", "")
IN_BROWSER = bool(SITE)


def shipped(name: str) -> bytes:
    """A file that was built with the site, such as a lookup. The page fetches it when it is first wanted."""
    if os.path.isdir(SITE):
        return (Path(SITE) / name).read_bytes()
    from forsale_page import fetch  # the page's own module

    return bytes(fetch(name).to_bytes())
