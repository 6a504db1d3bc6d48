"""The notebooks that come with the kit."""

from importlib.metadata import files
from pathlib import Path

from ..rules.errors import GameError


def shipped_notebooks() -> list[Path]:
    """Those of the checkout that this code runs from, or else those that were installed with it."""
    checkout = Path(__file__).parents[2]
    if (checkout / "pyproject.toml").is_file() and (found := sorted(checkout.glob("notebooks/*.ipynb"))):
        return found
    installed = [Path(str(file.locate())) for file in files("forsale-furnace") or () if file.parent.name == "course"]
    if not installed:
        raise GameError("The course's notebooks are missing from this installation. Install forsale-furnace again.")
    return sorted(installed)
