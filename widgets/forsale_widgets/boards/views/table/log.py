"""The log beside a board: every event with its rule."""

from collections.abc import Sequence
from html import escape

from forsale_furnace import RULES
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.options import Options

from ....table.choices import rule_in_full
from ....table.markup import UNFOLDS
from ...session import JournalEntry

_HEADINGS = {
    "setup": tr("Setting up"),
    "buying": tr("Buying, round {round}"),
    "selling": tr("Selling, round {round}"),
    "auction": tr("Auction, round {round}"),
    "resolution": tr("Resolution, round {round}"),
    "production": tr("Production, round {round}"),
    "over": tr("Game over"),
}
_WAYS = ("back", tr("Step back"), tr("◀ Step")), ("forward", tr("Step forward"), tr("Step ▶"))
_STEPS = (
    f'<div class="ff-journal-steps" data-key="steps"><b>{tr("Log")}</b>'
    + "".join(
        f'<button type="button" class="ff-choice" data-key="journal:{key}" data-repeats '
        f'aria-label="{label}">{words}</button>'
        for key, label, words in _WAYS
    )
    + "</div>"
)


def log(entries: Sequence[JournalEntry], fresh_from: int, current: int | None, options: Options) -> str:
    """Return the log as HTML. Entries of moves after `fresh_from` stand out, as does the one at `current`."""
    lines, heading = [], ""
    for n, (ply, _, event, sentence) in enumerate(entries):
        stage = _HEADINGS[event.phase].format(round=event.round)
        stage = tr("The position") if not ply and entries[0].event.kind == "position" else stage
        if heading != stage:
            heading = stage
            lines.append(f'<li class="ff-round">{stage}</li>')
        look = "ff-current" if n == current else "ff-fresh" if ply > fresh_from else ""
        colour = f' style="--seat:{SEAT_COLOURS[event.seat]}"' if event.seat else ""
        # The rule's text is long, so only the lines in view carry it.
        tip = f' title="{escape(rule_in_full(event.rule, options))}"' if look else ""
        lines.append(
            f'<li data-key="journal:{n}" class="{look}"{colour}{tip}>{escape(sentence)} '
            f"<i>{escape(RULES[event.rule].title)}</i></li>"
        )
    log = f'<ol class="ff-log" data-key="log" tabindex="0" aria-label="{tr("Log")}">{"".join(lines)}</ol>'
    return f'<div class="ff-journal" data-key="journal"{UNFOLDS}>{log}{_STEPS}</div>'
