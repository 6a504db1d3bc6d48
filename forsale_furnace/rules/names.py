"""What the seats, the bots and the phases are called on screen. Logic goes by their ids, and never reads a name."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .language import tr, tr_in
from .wording import capital

_TITLES = {"player": tr("Player"), "dummy": tr("Dummy"), "automa": tr("Automa")}
_TITLES |= {f"p{n}": tr("Player {n}", n=n) for n in range(1, 7)}
_IN_SENTENCES = _TITLES | {"player": tr("the player"), "dummy": tr("the dummy"), "automa": tr("the automa")}
BOT_NAMES = {
    "random": tr_in("bot", "random"),
    "steady": tr_in("bot", "steady"),
    "seasoned": tr_in("bot", "seasoned"),
    "expert": tr_in("bot", "expert"),
}
PHASE_NAMES = {
    "setup": tr_in("phase", "setup"),
    "buying": tr_in("phase", "buying"),
    "selling": tr_in("phase", "selling"),
    "auction": tr_in("phase", "auction"),
    "resolution": tr_in("phase", "resolution"),
    "production": tr_in("phase", "production"),
    "over": tr_in("phase", "over"),
}


@dataclass(frozen=True)
class Names:
    """The seats' names for one reader. `names[seat]` fits within a sentence: "you", "the automa", "Player 2"."""

    you: tuple[str, ...] = ("player",)
    bots: Mapping[str, str] = field(default_factory=dict)  # their names, by seat
    one_rival: bool = False  # so a bot needs no number

    def __getitem__(self, seat: str) -> str:
        if seat in self.you:
            return tr("you")
        if seat in self.bots:
            return tr("the {name} bot", name=self.bots[seat]) if self.one_rival else self.title(seat)
        return _IN_SENTENCES[seat]

    def whose(self, seat: str) -> str:
        return tr("your") if seat in self.you else tr("{who}'s", who=self[seat])

    def title(self, seat: str, short: bool = False) -> str:
        """Return the heading over a seat's pieces: "You", "Automa", "Player 2 (steady)"."""
        if seat in self.you:
            return tr("You")
        if seat in self.bots and self.one_rival:
            return capital(tr("{name} bot", name=self.bots[seat]))
        if seat in self.bots and not short:
            return tr("{seat} ({bot})", seat=_TITLES[seat], bot=self.bots[seat])
        return _TITLES[seat]


NAMES = Names()
