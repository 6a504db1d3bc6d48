"""The Furnace strategy card, whole and then without each of its principles."""

from ...bots import Policy
from ...bots.seasoned.card import RuleOfThumb
from ...bots.seasoned.furnace import CARD, advise
from ...kernels.batch import Results
from ...kernels.furnace.layout import packed_rules
from ...kernels.furnace.play import batch
from ...kernels.furnace.play.game import run_of
from ...kernels.rng import seed_key
from ...rules.furnace.pieces import FurnaceOptions
from ...rules.games import FURNACE
from ...rules.language import tr
from ..tips import Followed, TipSet


def player(dropped: Followed) -> Policy:
    return lambda view, rng: advise(view, *dropped).move


def play(options: FurnaceOptions, dropped: Followed, games: int, seed: int) -> Results:
    """Return the results that `ff.simulate` would give for `player(dropped)`, from a kernel."""
    run = run_of("seasoned")
    run["without"] = sum(number for number, line in enumerate(CARD.lines, 1) if line.key in dropped)
    return batch.results_of(packed_rules(options), run, seed_key(seed), 0, games)


START = RuleOfThumb(
    "start",
    tr("The whole card"),
    tr("We start from {title}, as the bot seasoned plays it, and drop one principle at a time."),
)
ADVICE = TipSet(FURNACE, player, {"automa": None}, START, (), principles=CARD.lines, on_kernel=play)
