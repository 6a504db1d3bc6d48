"""Whole numbers as people type them in a shell."""

import re

from ..rules.arguments import whole


def number(text: str) -> int:
    """Such as 10000, 10,000 or 1e4. argparse's message uses this function's name."""
    if re.fullmatch(r"[0-9.]+[eE][0-9]+", text):
        return whole(text, float(text), 0)
    return int(text.replace(",", "") if re.fullmatch(r"\d{1,3}(,\d{3})+", text) else text)
