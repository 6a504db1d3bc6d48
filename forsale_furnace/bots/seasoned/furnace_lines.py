"""The words of Furnace's strategy card. `furnace.py` plays them, and the tables are in `seasoned_numbers.py`."""

from ...kernels.seasoned_numbers import A_PIECE
from .card import Line

COUNT = Line(
    "count",
    "Count",
    "For each resource, take what you hold. Add what your unused effects will extract this round, and take off what "
    "your unused sales need at full limit. Below 0, you lack it.",
)
SPARE = Line(
    "spare",
    "Spare",
    "Now make your unused trades in your head, oldest card first, each while it is wanted, your count can pay and "
    "its limit allows. What is left is your spare.",
)
WANTED = Line(
    "wanted",
    "Wanted trades",
    "A trade turns resources into others. It is wanted if you lack its output, or if your count can pay for it and "
    "shows less output than input.",
)
FIT = Line(
    "fit",
    "Fit",
    f"How well an effect suits your spare, up to its limit. Sale: the money that you could make. Trade: {A_PIECE} for "
    f"each time that you could pay. Extraction: {A_PIECE} for each lacking piece that it gives.",
)
WORTH = Line(
    "worth",
    "Price the row",
    "Once a round, note each company's worth: both its “You” numbers, plus the fit of both its sides.",
)
BID = Line(
    "bid",
    "Place the disc that scores most",
    "A disc that would be on top scores the company's worth, plus both its “Automa” numbers if it takes the lead "
    "from the automa. A disc that would lose scores the compensation's number times the disc; for a trade, only as "
    "many times as your spare pays. Either way, add the number from the disc table. Of equal bids, take the lowest "
    "disc, then the leftmost card.",
)
COMPENSATION = Line("compensation", "Take all compensation", "Make a compensation's trade as often as you can.")
COAL = Line(
    "coal",
    "Coal, then the start-up",
    "Until you hold more coal than tokens, use a company that extracts coal, if you have one: an upgraded one first, "
    "or else the lowest Upgrade number this round. Then use the start-up, keeping back a coal for each token, its "
    "new one too.",
)
UPGRADE = Line(
    "upgrade",
    "Upgrade what fits",
    "Set an upgrade's cost aside and find your spare. Score each upgraded side: this round's Upgrade number plus its "
    "fit. Upgrade the best, if above 0, and repeat. In round 4 leave out companies that you have used.",
)
ORDER = Line(
    "order",
    "Extract, trade, sell",
    "Each time, use the first of these that you have: a company that only extracts; one that you can run in full, "
    "counting its own gains; any other. Within each, those with no sale come first, then the most money for a single "
    "sale. In production, a tie goes to the oldest card.",
)
CONVERT = Line(
    "convert",
    "Sell all, trade what is wanted",
    "Sell as often as you can. Trade one at a time, while it is wanted.",
)
CAPITALISTS = {
    line.key: line
    for line in (
        Line(
            "rerun",
            "Rerun",
            "At the end, set 2 coal aside and imagine each company run as far as you can. Score its money and, "
            f"before round 4, +{A_PIECE} a piece gained and −{A_PIECE} a piece used. Rerun the best as usual, if over "
            f"{A_PIECE}.",
        ),
        Line(
            "bonus",
            "Bonus",
            "A losing disc counts 1 higher, but not in the disc table.",
        ),
        Line("unbound", "Unbound", "On a company that you lead already, or in a tie, score a disc as one that loses."),
        Line("extra-disc", "Extra disc", "Score your second 2 as you do the first."),
        Line("iron-upgrade", "Iron upgrade", "With no token left, go on upgrading with iron, by the same rule."),
    )
}
COUNTING, BIDDING, PRODUCING = (COUNT, WANTED, SPARE, FIT), (WORTH, BID, COMPENSATION), (COAL, UPGRADE, ORDER, CONVERT)
