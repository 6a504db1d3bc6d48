"""What the user is designing, in the profile: variants with their options and decks, and drafts of positions."""

from typing import Any

from ..rules.furnace.cards import Deck
from ..rules.furnace.deck import STANDARD, standard_deck
from .decks import read_deck, write_deck
from .profile import as_dict, editing, remembered, stamp_after, time_in

SECTION, POSITION_SECTION = "designs", "positions"
_MOST = 20


def kept_design(key: str, section: str = SECTION) -> dict[str, Any]:
    """Return a design's options by their names. Raise a GameError if the profile or the deck does not open."""
    design = _designs(remembered(section)).get(key, {})
    options = {name: value for name, value in design.items() if name != "when"}
    if isinstance(options.get("deck"), list):
        options["deck"] = read_deck("\n".join(map(str, options["deck"])))
    return options


def keep_design(key: str, changes: dict[str, Any], section: str = SECTION) -> None:
    """Change only these options of a design, so that what another page has chosen of the rest stands."""
    if isinstance(deck := changes.get("deck"), Deck):
        changes = changes | {"deck": STANDARD if deck == standard_deck() else write_deck(deck).split("\n")}
    with editing() as profile:
        designs = _designs(profile.get(section))
        old = designs.get(key, {})
        profile[section] = joined_designs(designs, {key: old | changes | {"when": stamp_after(old.get("when"))}})


def joined_designs(ours: Any, theirs: Any) -> dict[str, Any]:
    """Return the latest designs of both sections. Of two with one key, the later stays."""
    every = [*_designs(ours).items(), *_designs(theirs).items()]
    every.sort(key=lambda each: (time_in(each[1].get("when")), repr(each)), reverse=True)
    latest: dict[str, Any] = {}
    for key, design in every:
        latest.setdefault(key, design)
    return dict(list(latest.items())[:_MOST])


def _designs(section: Any) -> dict[str, dict[str, Any]]:
    return {key: each for key, each in as_dict(section).items() if isinstance(each, dict)}
